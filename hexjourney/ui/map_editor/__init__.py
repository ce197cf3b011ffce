"""Prepare mode: the tools, the hex panel, the maps and the search."""
