"""Dice: their one notation, rolling them, reading real ones, and their odds."""

from hexjourney.core.dice.notation import ANY_DIE, DICE_IN_PROSE, Dice, DiceOrBlank, pool
from hexjourney.core.dice.odds import MAX_TOTALS, chance_to_meet, chances, has_exact_odds, odds_of, totals_of
from hexjourney.core.dice.pools import MAX_DICE, Pool, pool_of
from hexjourney.core.dice.real import example_faces, read_roll
from hexjourney.core.dice.rolls import Roll, take_average, throw
from hexjourney.core.dice.terms import DIGIT_DICE, MAX_SIDES

__all__ = [
    "ANY_DIE",
    "DICE_IN_PROSE",
    "DIGIT_DICE",
    "MAX_DICE",
    "MAX_SIDES",
    "MAX_TOTALS",
    "Dice",
    "DiceOrBlank",
    "Pool",
    "Roll",
    "chance_to_meet",
    "chances",
    "example_faces",
    "has_exact_odds",
    "odds_of",
    "pool",
    "pool_of",
    "read_roll",
    "take_average",
    "throw",
    "totals_of",
]
