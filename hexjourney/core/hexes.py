"""Hex geometry on axial coordinates. Columns and rows appear only through a `Layout`."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

SQRT3 = math.sqrt(3)
Point = tuple[float, float]
# The conversions are plain arithmetic, so they serve one hex or a whole array of them.
Ints = TypeVar("Ints", int, NDArray[Any])


class Hex(NamedTuple):
    q: int
    r: int


# Sides are numbered clockwise, from north on a flat map and from north-west on a pointy one.
DIRECTIONS = (Hex(0, -1), Hex(1, -1), Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0))
_COMPASS = {
    "flat": ("north", "north-east", "south-east", "south", "south-west", "north-west"),
    "pointy": ("north-west", "north-east", "east", "south-east", "south-west", "west"),
}


def neighbour(at: Hex, side: int) -> Hex:
    dq, dr = DIRECTIONS[side % 6]
    return Hex(at[0] + dq, at[1] + dr)


def neighbours(at: Hex) -> list[Hex]:
    q, r = at
    return [Hex(q + dq, r + dr) for dq, dr in DIRECTIONS]


def opposite(side: int) -> int:
    return (side + 3) % 6


def distance(a: Hex, b: Hex) -> int:
    dq, dr = a[0] - b[0], a[1] - b[1]
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def side_towards(start: Hex, goal: Hex) -> int:
    """The side of `start` that faces `goal` most directly."""
    dq, dr = goal[0] - start[0], goal[1] - start[1]
    return math.floor(math.atan2(1.5 * dq, -SQRT3 * (dr + dq / 2)) / (math.pi / 3) + 0.500001) % 6


def nearest(q: float, r: float) -> Hex:
    """The whole hex that holds a fractional position."""
    whole_q = round(q)
    whole_r = round(r)
    whole_s = round(-q - r)
    off_q = abs(whole_q - q)
    off_r = abs(whole_r - r)
    off_s = abs(whole_s + q + r)
    if off_q > off_r and off_q > off_s:
        return Hex(-whole_r - whole_s, whole_r)
    if off_r > off_s:
        return Hex(whole_q, -whole_q - whole_s)
    return Hex(whole_q, whole_r)


def line(start: Hex, end: Hex) -> list[Hex]:
    """Adjacent hexes from `start` to `end`, both included."""
    steps = distance(start, end) or 1
    dq, dr = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
    # The nudge keeps a line that runs along an edge on one side of it.
    q, r = start[0] + 1e-6, start[1] + 2e-6
    return [nearest(q + dq * i, r + dr * i) for i in range(distance(start, end) + 1)]


def within(centre: Hex, radius: int) -> Iterator[Hex]:
    for dq in range(-radius, radius + 1):
        for dr in range(max(-radius, -dq - radius), min(radius, radius - dq) + 1):
            yield Hex(centre[0] + dq, centre[1] + dr)


def outline(hexes: Iterable[Hex]) -> list[tuple[Hex, int]]:
    """Each (hex, side) on the border of an area."""
    area = set(hexes)
    return [(at, side) for at in sorted(area) for side in range(6) if neighbour(at, side) not in area]


@dataclass(frozen=True, slots=True)
class Layout:
    """How hexes sit on the page. Points are in hex radii (centre to corner), with y pointing down.

    `shifted` says which columns sit lower (flat) or which rows sit further right (pointy).
    """

    orientation: Literal["flat", "pointy"] = "flat"
    shifted: Literal["odd", "even"] = "even"

    @property
    def flat(self) -> bool:
        return self.orientation == "flat"

    def side_name(self, side: int) -> str:
        return _COMPASS[self.orientation][side % 6]

    def to_grid(self, q: Ints, r: Ints) -> tuple[Ints, Ints]:
        """Convert axial coordinates to (column, row)."""
        even = 1 if self.shifted == "even" else 0
        return (q, r + ((q + even) >> 1)) if self.flat else (q + ((r + even) >> 1), r)

    def to_axial(self, column: Ints, row: Ints) -> tuple[Ints, Ints]:
        """Convert a column and row to (q, r)."""
        even = 1 if self.shifted == "even" else 0
        return (column, row - ((column + even) >> 1)) if self.flat else (column - ((row + even) >> 1), row)

    def hex(self, column: int, row: int) -> Hex:
        return Hex(*self.to_axial(column, row))

    def centre(self, at: Hex) -> Point:
        q, r = at
        return (1.5 * q, SQRT3 * (r + q / 2)) if self.flat else (SQRT3 * (q + r / 2), 1.5 * r)

    def hex_at(self, x: float, y: float) -> Hex:
        if self.flat:
            return nearest(x / 1.5, y / SQRT3 - x / 3)
        return nearest(x / SQRT3 - y / 3, y / 1.5)

    def corners(self, at: Hex) -> list[Point]:
        """A hex's corners, clockwise, so that side n runs from corner n to corner n + 1."""
        x, y = self.centre(at)
        first = -120 if self.flat else -150
        angles = (math.radians(first + 60 * corner) for corner in range(6))
        return [(x + math.cos(angle), y + math.sin(angle)) for angle in angles]


LAYOUTS = (Layout("flat", "even"), Layout("flat", "odd"), Layout("pointy", "even"), Layout("pointy", "odd"))


@dataclass(frozen=True, slots=True)
class Bounds:
    """A rectangle of columns and rows. Arrays over it are indexed [row - top, column - left]."""

    left: int
    top: int
    columns: int
    rows: int

    @classmethod
    def around(cls, columns: Iterable[int] | NDArray[Any], rows: Iterable[int] | NDArray[Any]) -> "Bounds":
        xs, ys = (part if isinstance(part, np.ndarray) else np.array(list(part)) for part in (columns, rows))
        left, top = int(xs.min()), int(ys.min())
        return cls(left, top, int(xs.max()) - left + 1, int(ys.max()) - top + 1)

    @property
    def right(self) -> int:
        """One past the last column."""
        return self.left + self.columns

    @property
    def bottom(self) -> int:
        """One past the last row."""
        return self.top + self.rows

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.columns and 0 <= row - self.top < self.rows

    def overlap(self, other: "Bounds") -> "Bounds":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Bounds(left, top, max(0, right - left), max(0, bottom - top))

    def grown(self, margin: int) -> "Bounds":
        return Bounds(self.left - margin, self.top - margin, self.columns + 2 * margin, self.rows + 2 * margin)

    def slices(self, part: "Bounds") -> tuple[slice, slice]:
        """Where `part` lies in an array over these bounds."""
        row, column = part.top - self.top, part.left - self.left
        return slice(row, row + part.rows), slice(column, column + part.columns)
