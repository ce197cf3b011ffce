"""The land itself: colour, terrain glyphs and the grid."""

import math

import numpy as np
from PySide6.QtGui import QColor

from hexjourney.core.hexes import Bounds
from hexjourney.presentation.scene import ABSENT, Look, Scene
from hexjourney.render.art import BOLD, CLEARINGS, FULL, terrain_drawing
from hexjourney.render.geometry import (
    Array,
    View,
    beside,
    by_identity,
    centres,
    corner_offsets,
    covering,
    cut,
    marked,
    noise,
)
from hexjourney.render.mosaic import as_image, mosaic, packed
from hexjourney.render.surface import Surface, tinted

# The least radius, in points, at which the map has glyphs, shallows and curves.
DETAILED = 6.5
_FULL_GLYPHS = 23
SHALLOWS = "#f2fbf6"
NOTHING, LAND, WATER = range(3)


def _paler(colour: str) -> str:
    pairs = zip(bytes.fromhex(QColor(colour).name()[1:]), bytes.fromhex(SHALLOWS[1:]), strict=True)
    return "#" + bytes((3 * deep + pale) // 4 for deep, pale in pairs).hex()


@by_identity
def _tables(looks: tuple[Look, ...]) -> tuple[Array, Array, Array]:
    """Give arrays, by terrain number, of colours, colours near a shore, and kinds.

    The last entry of each serves `ABSENT`.
    """
    return (
        np.array([*(packed(look.colour) for look in looks), 0], np.uint32),
        np.array([*(packed(_paler(look.colour)) for look in looks), 0], np.uint32),
        np.array([*(WATER if look.water else LAND for look in looks), NOTHING], np.uint8),
    )


def curve_points(detail: float, finest: int) -> int:
    """How many points make a smooth curve across a hex at this zoom."""
    if detail < 14:
        return 5
    return 11 if detail < 50 else finest


def kinds(scene: Scene, terrain: Array) -> Array:
    """Whether each terrain number is `LAND`, `WATER` or neither."""
    return _tables(scene.looks)[2].take(terrain, mode="wrap")


def _shallow(scene: Scene, area: Bounds) -> Array:
    """Which hexes are water beside land."""
    kind = kinds(scene, cut(scene.terrain, scene.bounds, area.grown(1), ABSENT))
    land = kind == LAND
    near: Array = np.logical_or.reduce([beside(land, scene.layout, area, side) for side in range(6)])
    near &= kind[1:-1, 1:-1] == WATER
    return near


def paint_colours(surface: Surface, scene: Scene, area: Bounds) -> None:
    colours, shallows, _ = _tables(scene.looks)
    detail = surface.view.detail
    if scene.soft and detail >= 3:
        _paint_soft(surface, scene, colours)
        return
    terrain = scene.terrain[scene.bounds.slices(area)]
    cells = colours.take(terrain, mode="wrap")
    if 1.2 <= detail < DETAILED:
        near = _shallow(scene, area)
        cells[near] = shallows.take(terrain[near], mode="wrap")
    surface.cells(cells, scene.layout, area)


def _soft_scale(detail: float) -> float:
    """The pixels to a hex radius at which the ground is blurred."""
    if detail >= 14:
        return 6
    return 3 if detail >= 6 else 1.5


def _paint_soft(surface: Surface, scene: Scene, colours: Array) -> None:
    """Blur land into land and water into water, and fade both out where the known world ends."""
    scale = _soft_scale(surface.view.detail)
    rect = surface.view.rect(3)
    reach = round(scale / 2)
    view = View(scale, *(math.floor(n * scale) for n in (rect.x(), rect.y(), rect.width(), rect.height())))
    area = covering(scene.layout, view.rect())
    terrain = mosaic(cut(scene.terrain, scene.bounds, area, ABSENT) + 1, scene.layout, area, view) - 1
    kind = kinds(scene, terrain)
    channels = colours.take(terrain, mode="wrap").view(np.uint8).reshape(*terrain.shape, 4)
    land, water = (_blurred(np.where((kind == one)[..., None], channels, 0), reach) for one in (LAND, WATER))
    wet = np.where(kind == NOTHING, water[..., 3] > land[..., 3], kind == WATER)
    blend = np.where(wet[..., None], water, land)
    opacity = ((land[..., 3:] + water[..., 3:]) / 255 * 1.5 - 0.3).clip(0, 1)
    pixels = (blend * (255 * opacity / blend[..., 3:].clip(1e-3)) + 0.5).astype(np.uint8)
    surface.in_radii().drawImage(view.rect(), as_image(pixels).copy())


def _blurred(channels: Array, reach: int) -> Array:
    blurred: Array = channels.astype(np.float32)
    for axis in (0, 1, 0, 1):
        blurred = np.sum([np.roll(blurred, by, axis) for by in range(-reach, reach + 1)], 0) / (2 * reach + 1)
    return blurred


def paint_glyphs(surface: Surface, scene: Scene, area: Bounds, occupied: Array) -> None:
    """Paint each hex's terrain glyph. `occupied` holds the hexes whose glyphs must make way."""
    layout = scene.layout
    terrain = scene.terrain[scene.bounds.slices(area)]
    clearing = np.zeros(terrain.shape, np.bool_)
    columns, rows = layout.to_grid(occupied[:, 0], occupied[:, 1])
    held = (columns >= area.left) & (columns < area.right) & (rows >= area.top) & (rows < area.bottom)
    clearing[rows[held] - area.top, columns[held] - area.left] = True
    drawn = (terrain >= 0) & (terrain < len(scene.looks)) & ~_shallow(scene, area)
    hexes = marked(layout, area, drawn)
    chance = noise(hexes)
    points = centres(layout, hexes)
    full = FULL if surface.view.detail >= _FULL_GLYPHS else BOLD
    clearings = CLEARINGS[layout.orientation]
    variants = (*full, *clearings)
    chosen = np.where(clearing[drawn], len(full) + chance * len(clearings), chance * len(full)).astype(np.int64)
    keys = terrain[drawn].astype(np.int64) * len(variants) + chosen
    if scene.soft:
        points += np.stack([noise(hexes, 1), noise(hexes, 2)], -1) * 0.5 - 0.25
    for key in np.flatnonzero(np.bincount(keys)).tolist():
        number, variant = divmod(key, len(variants))
        if art := terrain_drawing(scene.looks[number], variants[variant], None if scene.soft else layout):
            surface.stamp(*art, points[keys == key])


def sides(scene: Scene, hexes: Array, side: int | Array, size: float = 1) -> Array:
    """The two ends of one side of each hex, drawn in towards its centre by `size`."""
    offsets = corner_offsets(scene.layout) * size
    ends: Array = centres(scene.layout, hexes)[:, None] + np.stack([offsets[side], offsets[(side + 1) % 6]], -2)
    return ends


def paint_grid(surface: Surface, scene: Scene, area: Bounds) -> None:
    view = surface.view
    layout = scene.layout
    drawn = cut(scene.terrain, scene.bounds, area.grown(1), ABSENT) >= 0
    here = drawn[1:-1, 1:-1]
    # Each hex draws three sides, and the others only where no neighbour will.
    own = centres(layout, marked(layout, area, here))[:, None] + corner_offsets(layout)[:4]
    rim = [sides(scene, marked(layout, area, here & ~beside(drawn, layout, area, side)), side) for side in (3, 4, 5)]
    width = max(view.hair * 0.7, 1 / view.scale, 0.012)
    colour = tinted(scene.grid, min(0.3, view.detail * 0.011 - 0.01))
    surface.stroke(own, colour, width)
    surface.stroke(np.concatenate(rim), colour, width)
