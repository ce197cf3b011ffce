"""The odds of a table's rows, and dice that give any odds."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from hexjourney.core.dice import MAX_SIDES, odds_of, pool, totals_of
from hexjourney.world.tables import Entry, Table

_REAL_DICE = (4, 6, 8, 10, 12, 20, 100, 1000, 10_000, 100_000, MAX_SIDES)


class RowRange(NamedTuple):
    """Totals that all lead to one row, which is None for a gap."""

    low: int
    high: int
    row: int | None


def span_of(entry: Entry) -> tuple[int, int] | None:
    """A row's totals, or None if they are blank or backwards."""
    if entry.low is None or (entry.high is not None and entry.high < entry.low):
        return None
    return entry.low, entry.low if entry.high is None else entry.high


def totals_within(totals: Sequence[int], low: int, high: int) -> tuple[int, int] | None:
    """The first and last of the dice's totals from `low` to `high`, or None if they have none there."""
    start = bisect_left(totals, low)
    stop = bisect_right(totals, high)
    return (totals[start], totals[stop - 1]) if start < stop else None


def runs_of(table: Table) -> list[RowRange]:
    """Every total of a table's dice, in order. Where rows overlap, the one that starts lower has them."""
    totals = totals_of(pool(table.dice))
    spans = sorted((span[0], row, span[1]) for row, entry in enumerate(table.entries) if (span := span_of(entry)))
    runs = []
    free = 0
    for low, row, high in spans:
        start = bisect_left(totals, low, free)
        stop = bisect_right(totals, high, free)
        if start < stop:
            if start > free:
                runs.append(RowRange(totals[free], totals[start - 1], None))
            runs.append(RowRange(totals[start], totals[stop - 1], row))
            free = stop
    if free < len(totals):
        runs.append(RowRange(totals[free], totals[-1], None))
    return runs


def row_at(runs: Sequence[RowRange], total: int) -> int | None:
    """The row for a total. An average that the dice cannot show, such as a d66's 38, goes to the row below it."""
    index = bisect_right(runs, total, key=lambda run: run.low)
    return runs[index - 1].row if index and total <= runs[-1].high else None


def row_chances(table: Table) -> list[float]:
    """Each row's chance on one throw, before conditions. They sum to less than 1 if there is a gap."""
    if not table.dice:
        weights = [entry.weight or 0 for entry in table.entries]
        total = sum(weights) or 1
        return [weight / total for weight in weights]
    dice = pool(table.dice)
    odds = [0.0] * len(table.entries)
    totals = totals_of(dice)
    for low, high, row in runs_of(table):
        if row is None:
            continue
        if len(dice.sides) == 1:
            odds[row] = (bisect_right(totals, high) - bisect_left(totals, low)) / len(totals)
        else:
            odds[row] = odds_of(dice, False).between(low, high)
    return odds


def _faces_needed(odds: Sequence[float]) -> int:
    """The fewest equal faces that give these odds exactly, or the largest die if none do."""
    rarest = min(chance for chance in odds if chance)
    for times in range(1, 101):
        faces = round(min(times / rarest, MAX_SIDES))
        if all(math.isclose(chance * faces, round(chance * faces), abs_tol=1e-6) for chance in odds):
            return faces
    return MAX_SIDES


def fitted_die(odds: Sequence[float]) -> tuple[int, list[RowRange]]:
    """A real die and the rows' faces on it, for odds that sum to 1. Spare faces are rolled again."""
    faces = _faces_needed(odds)
    fitting = [sides for sides in _REAL_DICE if sides >= faces]
    sides = min((sides for sides in fitting if sides <= 100), key=lambda n: n % faces / n, default=fitting[0])
    used = sides - sides % faces
    runs = []
    low = 1
    for row, so_far in enumerate(accumulate(odds)):
        if (high := round(so_far * used)) >= low:
            runs.append(RowRange(low, high, row))
            low = high + 1
    return sides, runs


def percent(chance: float) -> str:
    if 0 < chance < 0.001:
        return "<0.1%"
    return f"{chance * 100:.1f}".removesuffix(".0") + "%"
