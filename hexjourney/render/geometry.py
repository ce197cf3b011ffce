"""Where hexes fall on a picture."""

import math
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QPointF, QRect, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from hexjourney.core.hexes import DIRECTIONS, SQRT3, Bounds, Hex, Layout

Array = NDArray[Any]
# From a hex's centre to the middle of a side.
APOTHEM = SQRT3 / 2
STEPS = np.array(DIRECTIONS)
T = TypeVar("T")
_ELEMENT = np.dtype([("kind", ">i4"), ("point", ">f8", 2)])


class View(NamedTuple):
    """A rectangle of pixels, counted from the map's origin at `scale` pixels to a hex radius.

    `ratio` is the pixels in one of the viewer's points, which sets the size of text and the level of detail.
    """

    scale: float
    left: int
    top: int
    width: int
    height: int
    ratio: float = 1

    @property
    def detail(self) -> float:
        """A hex's radius as the viewer sees it."""
        return self.scale / self.ratio

    @property
    def hair(self) -> float:
        """One point, in hex radii."""
        return self.ratio / self.scale

    def rect(self, margin: float = 0) -> QRectF:
        """The rectangle that it shows, in hex radii."""
        scale = self.scale
        shown = QRectF(self.left / scale, self.top / scale, self.width / scale, self.height / scale)
        return shown.adjusted(-margin, -margin, margin, margin)

    def part(self, rect: QRect) -> "View":
        return View(self.scale, self.left + rect.x(), self.top + rect.y(), rect.width(), rect.height(), self.ratio)

    def transform(self) -> QTransform:
        """The transform from hex radii to its own pixels."""
        return QTransform(self.scale, 0, 0, self.scale, -self.left, -self.top)


def axial(hexes: Iterable[Hex]) -> Array:
    """Hexes as an array with q and r on its last axis, which is how this package passes many at once."""
    return np.fromiter(chain.from_iterable(hexes), np.int64).reshape(-1, 2)


def marked(layout: Layout, area: Bounds, mask: Array) -> Array:
    """The hexes that a mask over `area` marks, in the order of `array[mask]`."""
    rows, columns = mask.nonzero()
    return np.stack(layout.to_axial(columns + area.left, rows + area.top), -1)


def centres(layout: Layout, hexes: Array) -> Array:
    points: Array = hexes[..., :1] * layout.centre(Hex(1, 0)) + hexes[..., 1:] * layout.centre(Hex(0, 1))
    return points


def corner_offsets(layout: Layout) -> Array:
    return np.array(layout.corners(Hex(0, 0)))


def inside(points: Array, rect: QRectF) -> Array:
    """Whether each point lies in a rectangle."""
    x, y = points[..., 0], points[..., 1]
    found: Array = (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())
    return found


def values_at(cells: Array, layout: Layout, bounds: Bounds, hexes: Array, outside: int) -> Array:
    """Look hexes up in an array over `bounds`. One beyond them gives `outside`."""
    columns, rows = layout.to_grid(hexes[..., 0], hexes[..., 1])
    columns, rows = columns - bounds.left, rows - bounds.top
    held = (columns >= 0) & (columns < bounds.columns) & (rows >= 0) & (rows < bounds.rows)
    return np.where(held, cells[np.where(held, rows, 0), np.where(held, columns, 0)], outside)


def noise(hexes: Array, salt: int | Array = 0) -> Array:
    """A number from 0 to 1 that depends only on the hex, so that the map is drawn the same every time."""
    mixed = (hexes[..., 0] * 374761393 + hexes[..., 1] * 668265263 + (salt + 1) * 1442695041) & 0xFFFFFFFF
    mixed = ((mixed ^ (mixed >> 13)) * 1274126177) & 0xFFFFFFFF
    found: Array = ((mixed ^ (mixed >> 16)) & 0xFFFF) / 0x10000
    return found


def polylines(points: Array) -> QPainterPath:
    """One path of many lines, from an array of [line, point, x and y]. Where they overlap, it fills once."""
    elements = np.ones(points.shape[:2], _ELEMENT)
    elements["kind"][:, 0] = 0
    elements["point"] = points
    path = QPainterPath()
    if elements.size:
        # Qt's stream format (a count, the elements, a start and a fill rule) spares a call for each point.
        stream = QByteArray(elements.size.to_bytes(4) + elements.tobytes() + bytes(4) + (1).to_bytes(4))
        QDataStream(stream) >> path
    return path


def extent(layout: Layout, bounds: Bounds) -> QRectF:
    """The smallest rectangle that holds these hexes whole."""
    # The second column and row may be the shifted ones.
    left = bounds.left
    top = bounds.top
    right = bounds.right - 1
    bottom = bounds.bottom - 1
    columns, rows = (left, min(left + 1, right), right), (top, min(top + 1, bottom), bottom)
    xs, ys = zip(*(layout.centre(layout.hex(column, row)) for column in columns for row in rows), strict=True)
    dx, dy = (1, APOTHEM) if layout.flat else (APOTHEM, 1)
    return QRectF(QPointF(min(xs) - dx, min(ys) - dy), QPointF(max(xs) + dx, max(ys) + dy))


def covering(layout: Layout, rect: QRectF) -> Bounds:
    """The columns and rows of every hex that touches a rectangle."""
    dx, dy = (1.5, SQRT3) if layout.flat else (SQRT3, 1.5)
    left, top = math.floor(rect.left() / dx), math.floor(rect.top() / dy)
    right, bottom = math.ceil(rect.right() / dx), math.ceil(rect.bottom() / dy)
    return Bounds(left, top, right - left + 1, bottom - top + 1)


def hexagon(layout: Layout, at: Hex, size: float = 1) -> QPolygonF:
    """A hex's outline in hex radii, shrunk about its centre by `size`."""
    x, y = layout.centre(at)
    return QPolygonF([QPointF(x + (cx - x) * size, y + (cy - y) * size) for cx, cy in layout.corners(at)])


def cut(cells: Array, bounds: Bounds, area: Bounds, outside: int) -> Array:
    """The part of an array over `bounds` that covers `area`, which may reach beyond it."""
    part = area.overlap(bounds)
    if part == area:
        return cells[bounds.slices(area)]
    padded = np.full((area.rows, area.columns), outside, cells.dtype)
    if part.columns and part.rows:
        padded[area.slices(part)] = cells[bounds.slices(part)]
    return padded


def beside(cells: Array, layout: Layout, area: Bounds, side: int) -> Array:
    """Each hex's neighbour on one side, from an array over `area.grown(1)`."""
    found = np.empty((area.rows, area.columns), cells.dtype)
    for first in (0, 1):
        column, row = (area.left + first, area.top) if layout.flat else (area.left, area.top + first)
        q, r = layout.to_axial(column, row)
        to_column, to_row = layout.to_grid(q + DIRECTIONS[side].q, r + DIRECTIONS[side].r)
        x, y = 1 + to_column - column, 1 + to_row - row
        alternate = np.s_[:, first::2] if layout.flat else np.s_[first::2, :]
        found[alternate] = cells[y : y + area.rows, x : x + area.columns][alternate]
    return found


def by_identity(build: Callable[..., T]) -> Callable[..., T]:
    """Cache for the last few calls with the very same arguments, which may be too long to hash each frame."""
    recent: list[tuple[tuple[object, ...], T]] = []

    def cached(*parts: object) -> T:
        for earlier, result in tuple(recent):
            if all(
                a is b or (isinstance(a, Layout | Bounds | float) and a == b)
                for a, b in zip(parts, earlier, strict=True)
            ):
                return result
        result = build(*parts)
        recent[:] = [(parts, result), *recent[:3]]
        return result

    return cached
