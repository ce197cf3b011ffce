"""The procedure runner, and the changes that span maps, travel and fights."""
