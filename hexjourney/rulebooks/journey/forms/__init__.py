"""Journey's pages of the Library. The only part of the rulebook that imports Qt."""
