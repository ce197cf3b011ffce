"""What is laid over whole hexes or along their sides: regions, zones, overlays, the veil, cliffs and walls."""

import numpy as np
from PySide6.QtGui import QColor

from hexjourney.core.hexes import Bounds, Layout, outline
from hexjourney.presentation.scene import Outline, Scene, SceneBarrier, Shading, Veil
from hexjourney.render.geometry import Array, axial, beside, by_identity, centres, cut, inside, marked, noise, values_at
from hexjourney.render.ground import DETAILED, sides
from hexjourney.render.lettering import HALO, SECRET
from hexjourney.render.mosaic import packed
from hexjourney.render.surface import Surface, tinted

_VEILS = {Veil.UNKNOWN: ("#2b2d3a", 0.46), Veil.SEEN: ("#2b2d3a", 0.18)}


def paint_shading(surface: Surface, scene: Scene, area: Bounds, shading: Shading, opacity: float) -> None:
    if shading.bands:
        values = [band.value for band in shading.bands]
        low = min(values) - 1
        colours = np.zeros(max(values) - low + 2, np.uint32)
        colours[np.array(values) - low] = [packed(band.colour, opacity) for band in shading.bands]
        cells = shading.values[scene.bounds.slices(area)].astype(np.int32) - low
        _wash(surface, scene, area, colours.take(cells, mode="clip"))


def _wash(surface: Surface, scene: Scene, area: Bounds, colours: Array) -> None:
    """Lay a colour over each hex that is drawn."""
    colours[scene.terrain[scene.bounds.slices(area)] < 0] = 0
    if colours.any():
        surface.cells(colours, scene.layout, area)


def _rims(scene: Scene, area: Bounds, cells: Array) -> tuple[Array, Array]:
    """Each hex and side where a value other than 0 meets a different one."""
    grown = cut(cells, scene.bounds, area.grown(1), 0)
    here = grown[1:-1, 1:-1]
    found = [
        marked(scene.layout, area, (here != 0) & (beside(grown, scene.layout, area, side) != here)) for side in range(6)
    ]
    return np.concatenate(found), np.repeat(np.arange(6), [len(part) for part in found])


def _dashed(lines: Array, dashes: int, share: float) -> Array:
    """Cut each line into dashes, which fill this share of it."""
    t = ((np.arange(dashes)[:, None] + 0.5 + np.array([-0.5, 0.5]) * share) / dashes).reshape(-1, 1)
    cut_up: Array = (lines[:, :1] * (1 - t) + lines[:, 1:] * t).reshape(-1, 2, 2)
    return cut_up


def paint_regions(surface: Surface, scene: Scene, area: Bounds, regions: Shading) -> None:
    view = surface.view
    if view.detail < DETAILED:
        paint_shading(surface, scene, area, regions, 0.14)
    if view.detail >= 2:
        hexes, side = _rims(scene, area, regions.values)
        numbers = values_at(regions.values, scene.layout, scene.bounds, hexes, 0)
        for band in regions.bands:
            if (mine := numbers == band.value).any():
                lines = sides(scene, hexes[mine], side[mine])
                if view.detail >= DETAILED:
                    inner = sides(scene, hexes[mine], side[mine], 0.84)
                    surface.fill(np.concatenate([lines, inner[:, ::-1]], 1), tinted(band.colour, 0.28))
                surface.stroke(lines, tinted(band.colour, 0.9), max(view.hair * 1.2, 0.03))


def paint_veil(surface: Surface, scene: Scene, area: Bounds, veil: Array) -> None:
    colours = np.array([packed(*_VEILS[grade]) if grade in _VEILS else 0 for grade in Veil], np.uint32)
    if not scene.soft:
        _wash(surface, scene, area, colours.take(veil[scene.bounds.slices(area)], mode="clip"))


def paint_secret_hexes(surface: Surface, scene: Scene, area: Bounds, secret: Array) -> None:
    is_secret = secret[scene.bounds.slices(area)] != 0
    _wash(surface, scene, area, np.where(is_secret, np.uint32(packed(SECRET, 0.2)), np.uint32(0)))
    if surface.view.detail >= DETAILED:
        lines = _dashed(sides(scene, *_rims(scene, area, secret)), 4, 0.4)
        surface.stroke(lines, QColor(SECRET), max(surface.view.hair * 1.6, 0.05))


@by_identity
def _borders(outlines: tuple[Outline, ...], layout: Layout) -> tuple[Array, Array, Array, Array]:
    """Every side on the border of an outline: its hex, its side, its outline's index and its hex's centre."""
    rows = [(*at, side, index) for index, area in enumerate(outlines) for at, side in outline(area.hexes)]
    table = np.array(rows, np.int64).reshape(-1, 4)
    return table[:, :2], table[:, 2], table[:, 3], centres(layout, table[:, :2])


def paint_outlines(surface: Surface, scene: Scene) -> None:
    hexes, side, index, points = _borders(scene.outlines, scene.layout)
    near = inside(points, surface.view.rect(1.5))
    width = max(surface.view.hair * 1.4, 0.06)
    for number in sorted(set(index[near].tolist())):
        area = scene.outlines[number]
        mine = near & (index == number)
        lines = sides(scene, hexes[mine], side[mine])
        if surface.view.detail >= DETAILED:
            surface.stroke(lines, tinted(HALO, 0.55), width * 2.2)
        surface.stroke(_dashed(lines, 4, 0.3) if area.secret else lines, QColor(area.colour), width)


@by_identity
def _barriers(barriers: tuple[SceneBarrier, ...]) -> tuple[Array, Array, Array]:
    """Each barrier's hex, its side, and whether it is a wall."""
    return (
        axial(barrier.hex for barrier in barriers),
        np.array([barrier.side for barrier in barriers]),
        np.array([barrier.kind == "wall" for barrier in barriers]),
    )


def paint_barriers(surface: Surface, scene: Scene) -> None:
    view = surface.view
    hexes, side, wall = _barriers(scene.barriers)
    near = inside(centres(scene.layout, hexes), view.rect(2))
    hexes = hexes[near]
    side = side[near]
    wall = wall[near]
    lines = sides(scene, hexes, side)
    if view.detail < DETAILED:
        surface.stroke(lines, QColor("#40352b"), view.hair * 1.4)
        return
    start = lines[:, :1]
    along = lines[:, 1:] - lines[:, :1]
    outward = along[..., ::-1] * (1, -1)
    t = np.linspace(0, 1, 9)
    rough = noise(hexes[:, None], side[:, None] * 9 + np.arange(9))
    # The ends are not roughened, so that one side's cliff meets the next.
    between_ends = t % 1 > 0
    brink = start + along * t[:, None] + outward * np.where(between_ends, (rough - 0.5) * 0.09, 0)[..., None]
    foot = brink + outward * (0.15 + np.where(between_ends, 0.12 * rough[:, ::-1], 0))[..., None]
    brink = brink[~wall]
    foot = foot[~wall]
    surface.fill(np.concatenate([brink, foot[:, ::-1]], 1), tinted("#8a7155", 0.75))
    surface.stroke(np.stack([brink, foot], 2).reshape(-1, 2, 2), QColor("#40352b"), max(view.hair * 0.8, 0.024))
    surface.stroke(brink, QColor("#40352b"), max(view.hair * 1.6, 0.055))
    walls = lines[wall]
    towers = walls.reshape(-1, 1, 2) + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * 0.105
    surface.stroke(walls, QColor("#40352b"), 0.16)
    surface.stroke(walls, QColor("#ddd7c8"), 0.095)
    surface.stroke(_dashed(walls, 6, 0.2), QColor("#7d7566"), 0.045)
    surface.fill(towers, QColor("#ece6d6"))
    surface.stroke(towers, QColor("#40352b"), max(view.hair, 0.035))
