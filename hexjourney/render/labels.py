"""Which names are shown at a zoom, and where. No two overlap, and the answer does not depend on the viewport."""

import math
import textwrap
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from hexjourney.core.hexes import Bounds, Hex, Layout
from hexjourney.presentation.scene import Mark, Outline, Scene, SceneLine, Shading, Text
from hexjourney.render.features import icon_size, icons_of, occupied, shown_icons, thinned
from hexjourney.render.geometry import Array, View, axial, by_identity, centres, extent
from hexjourney.render.lettering import INK, SECRET, Words
from hexjourney.render.surface import Surface

_LINE_LENGTH = 18
_PATH_LENGTH = 30
_MOST_LINES = 4
# How far from a hex's centre, in radii, a label is clear of the hex's icon.
_CLEAR = 0.46


class _NameStyle(NamedTuple):
    """How one kind of name is written.

    Text is `share` of a hex's radius high, within limits, and is shown from a radius of `least` points.
    """

    least: float
    share: float
    smallest: int
    largest: int
    bold: bool = False
    italic: bool = False
    spaced: bool = False


# In order of who keeps its place.
_STYLES = {
    "city": _NameStyle(0, 0.44, 13, 32, bold=True),
    "large": _NameStyle(0, 0.62, 14, 52, spaced=True),
    "town": _NameStyle(4, 0.38, 12, 28, bold=True),
    "medium": _NameStyle(4, 0.46, 12, 36, italic=True),
    "region": _NameStyle(1.5, 0.44, 12, 36, spaced=True),
    "village": _NameStyle(6.5, 0.34, 11, 24, bold=True),
    "small": _NameStyle(11, 0.33, 12, 24),
    "place": _NameStyle(14, 0.32, 12, 22, italic=True),
    "path": _NameStyle(12, 0.32, 12, 24, italic=True),
    "zone": _NameStyle(14, 0.32, 12, 24, italic=True),
}
_RANKS = {name: rank for rank, name in enumerate(_STYLES)}
_BY_RANK = list(_STYLES.values())
_PATH = _RANKS["path"]
_SIZING = np.array([(style.least, style.share, style.smallest, style.largest) for style in _STYLES.values()])
_ICON_STYLES = {"capital": "city", "city": "city", "town": "town", "castle": "village", "village": "village"}


class _MapName(NamedTuple):
    """A name to be written on the map. `mark` is the index of the icon that it names, or -1."""

    x: float
    y: float
    rank: int
    mark: int
    text: str
    colour: str
    secret: bool = False
    angle: float = 0

    def words(self, size: int) -> Words:
        style = _BY_RANK[self.rank]
        text = f"({self.text})" if self.secret and self.mark < 0 else self.text
        lines = _wrapped(text.upper() if style.spaced else text, _PATH_LENGTH if self.rank == _PATH else _LINE_LENGTH)
        colour = SECRET if self.secret else self.colour
        return Words(lines, size, colour, style.bold, style.italic, style.spaced, self.angle)


class _MapNames(NamedTuple):
    """Names, with a row of `table` for each: its x, y, rank, mark and length."""

    names: list[_MapName]
    table: Array

    @classmethod
    def of(cls, names: list[_MapName]) -> "_MapNames":
        rows = [(name.x, name.y, name.rank, name.mark, len(name.text)) for name in names]
        return cls(names, np.array(rows, np.float64).reshape(-1, 5))


@by_identity
def _of_marks(marks: tuple[Mark, ...], layout: Layout) -> _MapNames:
    points = icons_of(marks, layout).points.tolist()
    return _MapNames.of(
        [
            _MapName(x, y, _RANKS[_ICON_STYLES.get(mark.icon, "place")], index, mark.name, INK, mark.secret)
            for index, (mark, (x, y)) in enumerate(zip(marks, points, strict=True))
            if mark.name
        ]
    )


@by_identity
def _of_texts(texts: tuple[Text, ...], layout: Layout) -> _MapNames:
    points = centres(layout, axial(text.hex for text in texts)).tolist()
    return _MapNames.of(
        [
            _MapName(x + text.dx, y + text.dy, _RANKS[text.size], -1, text.text, INK, text.secret)
            for text, (x, y) in zip(texts, points, strict=True)
        ]
    )


@by_identity
def _of_shapes(lines: tuple[SceneLine, ...], outlines: tuple[Outline, ...], layout: Layout) -> _MapNames:
    names = []
    for line in lines:
        if line.name and len(line.hexes) > 1:
            x, y, angle = _along(line.hexes, layout)
            colour = "#28566f" if line.kind == "river" else "#5c3a1c"
            names.append(_MapName(x, y, _PATH, -1, line.name, colour, line.secret, angle))
    for area in outlines:
        if area.name and area.hexes:
            x, y = _middle(centres(layout, axial(area.hexes)))
            names.append(_MapName(x, y, _RANKS["zone"], -1, area.name, _dark(area.colour), area.secret))
    return _MapNames.of(names)


@lru_cache(20_000)
def _along(hexes: tuple[Hex, ...], layout: Layout) -> tuple[float, float, float]:
    """A spot beside a level stretch near the middle of a path, and the slope there."""
    span = min(2, len(hexes) - 1)
    points = centres(layout, axial(hexes))
    run = points[span:] - points[:-span]
    slope = np.arctan(run[:, 1] / (run[:, 0] + 1e-9))
    best = int(np.argmin(abs(slope) + abs(np.linspace(-1, 1, len(slope))) * 1.5))
    x, y = points[best : best + span + 1].mean(0).tolist()
    angle = float(slope[best])
    return x + 0.55 * math.sin(angle), y - 0.55 * math.cos(angle), round(math.degrees(angle))


@by_identity
def _of_regions(regions: Shading | None, bounds: Bounds, layout: Layout) -> _MapNames:
    names = []
    if regions:
        # A sample of a huge map is enough to find the middle of a region.
        stride = max(bounds.columns, bounds.rows) // 200 + 1
        sample = regions.values[::stride, ::stride]
        rows, columns = sample.nonzero()
        numbers = sample[rows, columns]
        hexes = np.stack(layout.to_axial(columns * stride + bounds.left, rows * stride + bounds.top), -1)
        for band in regions.bands:
            if band.name and (mine := numbers == band.value).any():
                x, y = _middle(centres(layout, hexes[mine]))
                names.append(_MapName(x, y, _RANKS["region"], -1, band.name, _dark(band.colour)))
    return _MapNames.of(names)


def _middle(points: Array) -> list[float]:
    """The point nearest to the middle of them all."""
    middle: list[float] = points[np.argmin(((points - points.mean(0)) ** 2).sum(1))].tolist()
    return middle


def _dark(colour: str) -> str:
    hue = QColor(colour).hslHueF()
    saturation = QColor(colour).hslSaturationF()
    return QColor.fromHslF(max(hue, 0), saturation, 0.24).name()


@lru_cache(20_000)
def _wrapped(text: str, length: int) -> tuple[str, ...]:
    lines = [part for line in text[:400].splitlines() for part in textwrap.wrap(line, length)] or [""]
    if len(lines) > _MOST_LINES:
        lines = lines[:_MOST_LINES]
        lines[-1] += "…"
    return tuple(lines)


class LabelLayout:
    """The names at one zoom. Each is placed when it is first wanted, after any that outrank it nearby."""

    def __init__(
        self, detail: float, layout: Layout, bounds: Bounds, marks: tuple[Mark, ...], *groups: _MapNames
    ) -> None:
        self._detail = detail
        self._layout = layout
        self._names = [name for group in groups for name in group.names]
        table = np.concatenate([group.table for group in groups])
        points = table[:, :2]
        rank, mark, length = table[:, 2:].astype(np.int64).T
        icons = icons_of(marks, layout)
        least, share, smallest, largest = _SIZING[rank].T
        order = np.flatnonzero((least <= detail) & np.append(shown_icons(icons, detail), True)[mark])
        # Ties are broken by place, which scatters them and so keeps each chain of neighbours short.
        order = order[np.argsort(rank[order] + (points[order] @ (12.9898, 78.233) * 43.758) % 1, kind="stable")]
        if detail < 14:
            width, height = (130, 52) if detail < 6.5 else (90, 36)
            order = thinned(points, order, (width / detail, height / detail))
        self._order = order
        self._points = points[order]
        self._sizes = (share * detail).clip(smallest, largest).round()[order]
        self._drops = np.append(icon_size(icons.size, detail) * 0.33, 0)[mark[order]]
        # No label reaches further from its anchor than this, in whichever of its places it lands.
        lines = np.minimum(length[order] // 9 + 1, _MOST_LINES)
        sloping = rank[order] == _PATH
        wide = (np.minimum(length[order], np.where(sloping, _PATH_LENGTH, _LINE_LENGTH)) + 3) * 0.6
        tall = lines * 1.1 + 1 + np.where(sloping, wide, 0)
        self._reach = np.stack([wide, tall], 1) * (self._sizes / detail)[:, None]
        self._reach[:, 1] += np.where(sloping, 1.1, np.maximum(self._drops * 1.4, _CLEAR))
        # One near the edge of the map is pushed inwards.
        whole = extent(layout, bounds)
        self._edges = whole.left() - 0.4, whole.right() + 0.4
        near_edge = abs(self._points[:, 0] - whole.center().x()) + self._reach[:, 0] > whole.width() / 2
        self._reach[near_edge, 0] *= 2
        self._furthest = float(self._reach[:, 0].max(initial=0))
        self._by_x = np.argsort(self._points[:, 0])
        self._xs = self._points[self._by_x, 0]
        self._occupied = occupied(marks)
        self._placed: dict[int, tuple[Words, QRectF] | None] = {}

    def within(self, rect: QRectF) -> list[tuple[Words, QRectF]]:
        """The labels that touch a rectangle, and their boxes, in hex radii."""
        gap = abs(self._points - (rect.center().x(), rect.center().y())) - self._reach
        near = np.flatnonzero((gap[:, 0] < rect.width() / 2) & (gap[:, 1] < rect.height() / 2))
        return [found for found in map(self._place, near.tolist()) if found and found[1].intersects(rect)]

    def _place(self, index: int) -> tuple[Words, QRectF] | None:
        if index in self._placed:
            return self._placed[index]
        name = self._names[self._order[index]]
        words = name.words(int(self._sizes[index]))
        size = words.box() * (1 / self._detail)
        width = size.width()
        height = size.height()
        drop = float(self._drops[index])
        if drop:
            shifts = [drop + height / 2, -drop * 1.4 - height / 2]
        elif name.rank == _PATH:
            shifts = [0, 1.1]
        else:
            shifts = [0, height * 0.5, -height * 0.5, _CLEAR + height / 2, -_CLEAR - height / 2]
        left = max(min(name.x - width / 2, self._edges[1] - width, name.x), min(self._edges[0], name.x), name.x - width)
        boxes = [QRectF(left, name.y + shift - height / 2, width, height) for shift in shifts]
        rivals = self._rivals(index, boxes[-2].united(boxes[-1]))
        free = [box for box in boxes if not any(box.intersects(rival) for rival in rivals)]
        own = self._layout.hex_at(name.x, name.y) if drop else None
        # The name of a path or a zone is worth less than an icon that it would hide.
        last_resort = free[0] if free and name.rank < _PATH else None
        chosen = next((box for box in free if not self._covers_icon(box, own)), last_resort)
        found = self._placed[index] = (words, chosen) if chosen else None
        return found

    def _covers_icon(self, box: QRectF, own: Hex | None) -> bool:
        if self._detail < 12:
            return False
        layout = self._layout
        grown = box.adjusted(-0.42, -0.42, 0.42, 0.42)
        steps = math.ceil(box.width() / 1.5)
        under = (layout.hex_at(box.x() + box.width() * step / steps, box.center().y()) for step in range(steps + 1))
        return any(at != own and at in self._occupied and grown.contains(*layout.centre(at)) for at in under)

    def _rivals(self, index: int, rect: QRectF) -> list[QRectF]:
        """The boxes of the names near a rectangle that outrank this one."""
        first, last = self._xs.searchsorted((rect.left() - self._furthest, rect.right() + self._furthest))
        near = self._by_x[first:last]
        near = near[near < index]
        gap = abs(self._points[near] - (rect.center().x(), rect.center().y())) - self._reach[near]
        near = near[(gap[:, 0] < rect.width() / 2) & (gap[:, 1] < rect.height() / 2)]
        return [found[1] for found in map(self._place, near.tolist()) if found]


_label_layout = by_identity(LabelLayout)


def labels_in(scene: Scene, view: View) -> list[tuple[Words, QRectF]]:
    layout = scene.layout
    labels = _label_layout(
        float(view.detail),
        layout,
        scene.bounds,
        scene.marks,
        _of_marks(scene.marks, layout),
        _of_texts(scene.texts, layout),
        _of_shapes(scene.lines, scene.outlines, layout),
        _of_regions(scene.regions, scene.bounds, layout),
    )
    return labels.within(view.rect(20 * view.hair))


def paint_labels(surface: Surface, scene: Scene) -> None:
    for words, box in labels_in(scene, surface.view):
        surface.words(words, box.center().x(), box.center().y())
