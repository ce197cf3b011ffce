"""The tools that edit the map."""
