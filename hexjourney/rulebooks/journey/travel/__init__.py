"""Journey's travel: watches, energy, rooms and obstacles."""
