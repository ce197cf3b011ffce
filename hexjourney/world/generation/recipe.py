"""What the GM asks of the generator."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from hexjourney.core.hexes import Bounds, Layout

MAX_SEED = 999_999_999
# "as painted" is for a refill: it keeps the water that is there, and adds no sea.
Shape = Literal["any", "as painted", "coast", "island", "archipelago", "inland sea", "inland"]
Report = Callable[[float], object]


@dataclass(frozen=True)
class Recipe:
    """The settings of a map, with dials from 0 to 100. One recipe gives one map, on any machine."""

    seed: int
    bounds: Bounds
    layout: Layout = field(default_factory=Layout)
    shape: Shape = "any"
    sea_level: int = 50
    ruggedness: int = 50
    climate: int = 50
    wetness: int = 50
    settlement: int = 50

    def random(self, purpose: str) -> Random:
        """A stream for one purpose, so that turning one dial leaves the rest of the map recognisable."""
        return Random(f"{self.seed} {purpose}")


def fresh_seed() -> int:
    """A random seed that is short enough to note down."""
    return Random().randrange(1, 1_000_000)
