"""Characters, creatures and their gear, and what a rulebook supplies to give them numbers."""
