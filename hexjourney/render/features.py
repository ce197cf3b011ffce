"""Feature icons, and the small signs and numbers that sit in a hex."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetricsF

from hexjourney.core.hexes import Bounds, Hex, Layout
from hexjourney.presentation.scene import Mark, Scene, Shading, Veil
from hexjourney.render.art import Drawing, icon_drawing, shipped_drawing
from hexjourney.render.geometry import Array, axial, by_identity, centres, inside, marked, noise
from hexjourney.render.lettering import INK, Words, font
from hexjourney.render.surface import Surface, tinted

# The least radius, in points, at which each icon is shown.
_SHOWN_FROM = {"capital": 0, "city": 0.9, "town": 3, "castle": 4.5, "volcano": 4.5, "port": 6, "village": 6}
_OTHERS_FROM = 6.5
_SIZES = {"capital": 1.6, "city": 1.55, "town": 1.45, "village": 1.4, "bridge": 0.95, "ford": 0.9, "marker": 1}


class Icons(NamedTuple):
    """A scene's marks as arrays, in its order."""

    hexes: Array
    points: Array
    size: Array
    least: Array
    secret: Array
    picture: Array
    drawings: list[Drawing]


@by_identity
def icons_of(marks: tuple[Mark, ...], layout: Layout) -> Icons:
    hexes = axial(mark.hex for mark in marks)
    pictures: dict[tuple[str, object], int] = {}
    picture = np.array([pictures.setdefault((mark.icon, mark.image), len(pictures)) for mark in marks], np.int64)
    firsts = [marks[index] for index in np.unique(picture, return_index=True)[1].tolist()]
    size = np.array([_SIZES.get(mark.icon, 1.25) for mark in firsts]).take(picture)
    least = np.array([_SHOWN_FROM.get(mark.icon, _OTHERS_FROM) for mark in firsts], np.float64).take(picture)
    points = centres(layout, hexes)
    crowds = Counter(mark.hex for mark in marks)
    if len(crowds) < len(marks):
        _spread_crowds(marks, crowds, points, size)
    secret = np.array([mark.secret for mark in marks], np.bool_)
    return Icons(hexes, points, size, least, secret, picture, [icon_drawing(it.icon, it.image) for it in firsts])


def _spread_crowds(marks: tuple[Mark, ...], crowds: Counter[Hex], points: Array, size: Array) -> None:
    """Shrink the icons that share a hex, and set them in a ring."""
    seen = Counter[Hex]()
    for index, mark in enumerate(marks):
        if (crowd := crowds[mark.hex]) > 1:
            angle = np.pi * (0.9 + 2 * seen[mark.hex] / crowd)
            points[index] += np.cos(angle) * 0.42, np.sin(angle) * 0.36
            size[index] *= 0.72 if crowd == 2 else 0.58
            seen[mark.hex] += 1


@by_identity
def occupied(marks: tuple[Mark, ...]) -> frozenset[Hex]:
    return frozenset(mark.hex for mark in marks)


def thinned(points: Array, order: Array, cell: tuple[float, float]) -> Array:
    """Those of the indices in `order` that come first in their cell of a grid."""
    x, y = np.floor(points[order] / cell).astype(np.int64).T
    kept: Array = order[np.sort(np.unique(x * 4_000_037 + y, return_index=True)[1])]
    return kept


@by_identity
def shown_icons(icons: Icons, detail: float) -> Array:
    """Whether each icon is drawn at this zoom."""
    shown: Array = icons.least <= detail
    if detail < _OTHERS_FROM * 1.5:
        order = np.flatnonzero(shown)
        order = order[np.argsort(icons.least[order] + noise(icons.hexes[order]) / 10)]
        cell = (20 if detail >= _OTHERS_FROM else 44) / detail
        shown = np.zeros_like(shown)
        shown[thinned(icons.points, order, (cell, cell))] = True
    return shown


def icon_size(size: Array, detail: float) -> Array:
    """The size of icons at a zoom, in hex radii. From afar an icon is bigger than its hex."""
    return size * max(1, min(22, 13 + detail * 0.7) / detail)


def paint_icons(surface: Surface, scene: Scene) -> None:
    view = surface.view
    icons = icons_of(scene.marks, scene.layout)
    near = np.flatnonzero(shown_icons(icons, view.detail) & inside(icons.points, view.rect(1.2 + 20 * view.hair)))
    points = icons.points[near] - (0, 0.06)
    sizes = icon_size(icons.size[near], view.detail)
    keys = icons.picture[near] * 1000 + (icons.size[near] * 100).astype(np.int64)
    for key, first in zip(*np.unique(keys, return_index=True), strict=True):
        surface.stamp(icons.drawings[key // 1000], float(sizes[first]), points[keys == key])
    if (secret := icons.secret[near]).any():
        corners = points[secret] + sizes[secret, None] * (0.36, -0.26)
        surface.stamp(shipped_drawing("signs/secret"), _sign_size(surface) * 1.1, corners)


def _sign_size(surface: Surface) -> float:
    return min(max(0.27, 8 * surface.view.hair), 20 * surface.view.hair)


@by_identity
def _keyed_points(keyed: frozenset[Hex], layout: Layout) -> Array:
    return centres(layout, axial(sorted(keyed)))


def paint_signs(surface: Surface, scene: Scene, area: Bounds) -> None:
    """Paint a page on each keyed hex, and a tick on each explored one."""
    layout = scene.layout
    size = _sign_size(surface)
    dx, dy = (0.74, 0) if layout.flat else (0.68, 0.2)
    if scene.keyed:
        points = _keyed_points(scene.keyed, layout)
        surface.stamp(shipped_drawing("signs/keyed"), size, points[inside(points, surface.view.rect(2))] + (-dx, dy))
    if scene.veil is not None and scene.grid:
        explored = marked(layout, area, scene.veil[scene.bounds.slices(area)] == Veil.EXPLORED)
        surface.stamp(shipped_drawing("signs/explored"), size, centres(layout, explored) + np.array((dx, dy)))


def paint_numbers(surface: Surface, scene: Scene, area: Bounds) -> None:
    assert scene.number
    view = surface.view
    layout = scene.layout
    hexes = marked(layout, area, scene.terrain[scene.bounds.slices(area)] >= 0)
    points = centres(layout, hexes) - (0, 0.63 if layout.flat else 0.6)
    near = inside(points, view.rect(0.7))
    figures = font(round(max(8, min(view.detail * 0.21, 8 + view.detail * 0.08)) * view.ratio), serif=False)
    half = QFontMetricsF(figures).horizontalAdvance("0") / 2
    painter = surface.in_pixels()
    painter.setFont(figures)
    painter.setPen(tinted(INK, min(0.62, 0.2 + view.detail * 0.011)))
    for at, (x, y) in zip(hexes[near].tolist(), surface.to_pixels(points[near]).tolist(), strict=True):
        text = scene.number(Hex(*at))
        painter.drawText(QPointF(x - half * len(text), y), text)


def paint_values(surface: Surface, scene: Scene, area: Bounds, overlay: Shading) -> None:
    """Write an overlay's value in each hex, so that it can be read without its colours."""
    part = scene.bounds.slices(area)
    with_icons = occupied(scene.marks)
    size = round(min(26, max(10, surface.view.detail * 0.42)))
    for band in overlay.bands:
        hexes = marked(scene.layout, area, (overlay.values[part] == band.value) & (scene.terrain[part] >= 0))
        words = Words((band.name,), size, bold=True)
        for at, (x, y) in zip(hexes.tolist(), centres(scene.layout, hexes).tolist(), strict=True):
            surface.words(words, x + 0.68 if Hex(*at) in with_icons else x, y)
