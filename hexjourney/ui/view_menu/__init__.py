"""The View menu's commands for the map, and the minimap."""
