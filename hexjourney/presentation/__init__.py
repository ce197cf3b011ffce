"""Plain scenes and documents, for the GM and for the players."""
