"""The dice that a rank gives."""

from functools import lru_cache

from hexjourney.core.dice import Pool, pool_of


@lru_cache(maxsize=256)
def ranked(rank: int) -> Pool:
    """The dice for a rank: a d12 for every six, and one die for the rest."""
    twelves, rest = divmod(max(0, rank), 6)
    return pool_of((12,) * twelves + ((2 * rest,) if rest else ()))
