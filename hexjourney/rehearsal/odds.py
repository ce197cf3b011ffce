"""Figures with their uncertainty. Every interval is 95%."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_Z = 1.959964


def percent(share: float) -> str:
    """Write a share as a percentage. Only the certain is called 0% or 100%."""
    if 0 < share < 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.0%}"


class Chance(NamedTuple):
    """The share of trials in which something happened, with Wilson's interval, which stays honest near 0 and 1."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, happened: Iterable[object]) -> "Chance":
        flags = [bool(each) for each in happened]
        runs = len(flags)
        hits = flags.count(True)
        middle = (hits + _Z**2 / 2) / (runs + _Z**2)
        half = _Z * math.sqrt(hits * (runs - hits) / runs + _Z**2 / 4) / (runs + _Z**2)
        return cls(hits / runs, middle - half if hits else 0.0, middle + half if hits < runs else 1.0)

    @property
    def interval(self) -> str:
        return f"{math.floor(100 * self.low)}–{math.ceil(100 * self.high)}%"

    def __str__(self) -> str:
        return f"{percent(self.share)} ({self.interval})"


class Spread(NamedTuple):
    """The mean and the range of a number over the trials.

    `margin` is the mean's. Eight trials in ten fall from `low` to `high`.
    """

    mean: float
    margin: float
    low: float
    median: float
    high: float

    @classmethod
    def of(cls, values: Iterable[float]) -> "Spread":
        ordered = sorted(values)
        runs = len(ordered)
        mean = math.fsum(ordered) / len(ordered)
        variance = math.fsum([(value - mean) ** 2 for value in ordered]) / max(1, runs - 1)
        return cls(mean, _Z * math.sqrt(variance / runs), *deciles(ordered))

    def __str__(self) -> str:
        return f"{self.mean:.1f} ± {self.margin:.1f}"

    @property
    def usual(self) -> str:
        low, high = (f"{round(value, 1):g}" for value in (self.low, self.high))
        return low if low == high else f"{low} to {high}"


def deciles(ordered: Sequence[float]) -> tuple[float, float, float]:
    """The first, the fifth and the ninth."""
    last = len(ordered) - 1
    return ordered[round(0.1 * last)], ordered[round(0.5 * last)], ordered[round(0.9 * last)]
