"""Skyrealms of Jorune: advantage and declarations."""
