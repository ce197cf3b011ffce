"""Merges what an import brings with what the GM already has."""
