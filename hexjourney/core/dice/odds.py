"""The odds of a pool's totals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from hexjourney.core.dice.pools import Pool
from hexjourney.core.dice.rolls import throw
from hexjourney.core.dice.terms import MAX_SIDES
from hexjourney.core.dice.ways import Ways, ways_face_by_face, ways_of_sum, ways_of_term

MAX_TOTALS = MAX_SIDES
_MOST_CRITICAL_WORK = 100_000


@dataclass(frozen=True, slots=True)
class Odds:
    """The totals that can come up, in order, and the ways of each, which add up to `outcomes`."""

    totals: NDArray[np.int64]
    ways: Ways
    outcomes: float

    def between(self, low: int, high: int) -> float:
        """The chance of a total from `low` to `high`."""
        start, stop = self.totals.searchsorted((low, high + 1))
        return float(self.ways[start:stop].sum()) / self.outcomes


def _step(dice: Pool) -> int:
    """The distance that all of a pool's totals are a multiple of apart."""
    return math.gcd(*(term.times for term in dice.terms)) or 1


def has_exact_odds(dice: Pool, crits: bool = False) -> bool:
    """Whether a pool's odds can be counted quickly. If not, they are estimated from a sample of throws."""
    span = dice.maximum - dice.minimum
    if span // _step(dice) >= MAX_TOTALS:
        return False
    sides = dice.matching_sides
    if not crits or len(sides) < 2:
        return True
    placings = math.prod(math.comb(term.count + 2, 2) for term in dice.terms if term.can_match)
    work = sides[0] * placings * (len(set(sides)) + 1) * (1 + sum(sides) // 1000)
    return work <= _MOST_CRITICAL_WORK


# Few are kept, as the largest take 16 MB each.
@lru_cache(maxsize=16)
def odds_of(dice: Pool, crits: bool = False) -> Odds:
    """The odds of each total of a pool."""
    if not has_exact_odds(dice, crits):
        return _estimated(dice, crits)
    step = _step(dice)
    if crits and len(dice.matching_sides) > 1:
        throws = [ways_face_by_face([term for term in dice.terms if term.can_match], crits=True)]
        throws += [ways_of_term(term, step) for term in dice.terms if not term.can_match]
    else:
        throws = [ways_of_term(term, step) for term in dice.terms]
    ways = ways_of_sum(throws)
    places = np.flatnonzero(ways)
    return Odds(dice.minimum + places * step, ways[places], float(ways.sum()))


def _estimated(dice: Pool, crits: bool) -> Odds:
    random = Random(0)
    sample = [throw(dice, random, crits).total for _ in range(min(4000, 80_000 // len(dice.sides)))]
    totals, counts = np.unique(sample, return_counts=True)
    return Odds(totals, counts.astype(np.float64), len(sample))


@lru_cache(maxsize=16)
def totals_of(dice: Pool) -> Sequence[int]:
    """Every total that a pool can give with no critical, in order: a d66 has no 17."""
    if dice.special and has_exact_odds(dice):
        return tuple(odds_of(dice, False).totals.tolist())
    return range(dice.minimum, dice.maximum + 1, _step(dice))


@lru_cache(maxsize=1024)
def chances(dice: Pool, crits: bool = True) -> dict[int, float]:
    """The chance of each total that can come up, in order."""
    odds = odds_of(dice, crits)
    return dict(zip(odds.totals.tolist(), (odds.ways / odds.outcomes).tolist(), strict=True))


@lru_cache(maxsize=4096)
def chance_to_meet(dice: Pool, against: Pool, crits: bool = True) -> float:
    """The chance that `dice` equal or beat `against`, which may be a plain number."""
    mine = odds_of(dice, crits)
    theirs = odds_of(against, crits)
    ways_up_to = np.concatenate(([0], theirs.ways.cumsum()))
    ways_met = ways_up_to[theirs.totals.searchsorted(mine.totals, side="right")]
    return min(1.0, float((mine.ways / mine.outcomes) @ (ways_met / theirs.outcomes)))
