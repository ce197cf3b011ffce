"""The procedure runner, and what joins travel to fights."""
