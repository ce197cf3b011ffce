"""Play mode: the party, its travel and its obstacles."""
