"""The Journey RPG."""
