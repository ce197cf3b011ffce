"""Journey's own widgets. The only part of the rulebook that imports Qt."""
