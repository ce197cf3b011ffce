"""The procedure runner, and what joins watches to fights."""
