"""File > Export."""
