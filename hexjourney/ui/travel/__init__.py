"""Play mode: the party, its watches and its obstacles."""
