"""Watches, energy, weather, rooms and obstacles."""
