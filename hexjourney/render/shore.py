"""Coastlines. The land reaches a little way into each water hex beside it, so that no coast is straight."""

import numpy as np
from PySide6.QtGui import QColor

from hexjourney.core.hexes import Bounds
from hexjourney.presentation.scene import ABSENT, Scene
from hexjourney.render.geometry import STEPS, Array, beside, centres, corner_offsets, cut, marked, noise, values_at
from hexjourney.render.ground import DETAILED, LAND, SHALLOWS, WATER, curve_points, kinds, sides
from hexjourney.render.surface import Surface, tinted

BANK = "#44606b"
# How many half waves roughen a stretch of coast, and how high they are.
_WAVES = ((1, 0.1), (2, 0.09), (3, 0.07), (5, 0.05))


def terrain_at(scene: Scene, hexes: Array) -> Array:
    return values_at(scene.terrain, scene.layout, scene.bounds, hexes, ABSENT)


class Shores:
    """One stretch of coast for each water hex and the side of it that faces land."""

    def __init__(self, scene: Scene, hexes: Array, side: Array) -> None:
        offsets = corner_offsets(scene.layout)
        centre = centres(scene.layout, hexes)
        self._hexes = hexes
        self._side = side
        self._ends = []
        for corner, turn in ((side, -1), ((side + 1) % 6, 1)):
            third = hexes + STEPS[(side + turn) % 6]
            bay = kinds(scene, terrain_at(scene, third)) == LAND
            # In a bay the coast crosses the line from the corner to the centre; off a cape, the next side.
            outward = np.where(bay[:, None], -offsets[corner], offsets[(corner + turn) % 6] - offsets[corner])
            # The three hexes at a corner have the same sum from whichever of them it is seen.
            depth = np.where(bay, 0.26, 0.07) + 0.24 * noise(hexes * 2 + STEPS[side] + third)
            self._ends.append((centre + offsets[corner], outward, depth, bay))

    def line(self, further: float = 0, points: int = 13) -> Array:
        """The waterline, or a line `further` out to sea."""
        (a, a_out), (b, b_out) = (
            (corner + outward * np.minimum(depth + further * np.where(bay, 1.15, 1), 0.98)[:, None], outward)
            for corner, outward, depth, bay in self._ends
        )
        pull = np.hypot(*(b - a).T)[:, None] * (0.36, -0.36)
        t = np.linspace(0, 1, points)[:, None]
        controls = (a, a - a_out[:, ::-1] * -pull, b - b_out[:, ::-1] * pull, b)
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        curve: Array = np.sum([point[:, None] * weight for point, weight in zip(controls, weights, strict=True)], 0)
        ripple = np.zeros((len(a), points, 1))
        # Out at sea only the long waves are left.
        for waves, height in _WAVES[:2] if further else _WAVES:
            strength = noise(self._hexes, self._side * 8 + waves) - 0.5
            ripple += strength[:, None, None] * height * np.sin(waves * np.pi * t)
        seaward = (self._ends[1][0] - self._ends[0][0])[:, None, ::-1] * (-1, 1)
        curve += ripple * np.sin(np.pi * t) * seaward * max(0, 1 - further * 1.5)
        return curve

    def band(self, line: Array, overlap: float = 0) -> Array:
        """The polygon between the hex's side and a line."""
        a = self._ends[0][0]
        b = self._ends[1][0]
        inland = (b - a)[:, ::-1] * (overlap, -overlap)
        return np.concatenate([line, np.stack([b, b + inland, a + inland, a], 1)], 1)


def paint_shores(surface: Surface, scene: Scene, area: Bounds) -> None:
    layout = scene.layout
    view = surface.view
    kind = kinds(scene, cut(scene.terrain, scene.bounds, area.grown(1), ABSENT))
    water = kind[1:-1, 1:-1] == WATER
    if not water.any():
        return
    found = [marked(layout, area, water & (beside(kind, layout, area, side) == LAND)) for side in range(6)]
    hexes = np.concatenate(found)
    side = np.repeat(np.arange(6), [len(part) for part in found])
    if not len(hexes):
        return
    if view.detail < DETAILED:
        if not scene.soft:
            surface.stroke(sides(scene, hexes, side), tinted(BANK, 0.75), view.hair)
        return
    shores = Shores(scene, hexes, side)
    points = curve_points(view.detail, 25)
    for further in (0.2,) if view.detail < 14 else (0.36, 0.15):
        surface.fill(shores.band(shores.line(further, points)), tinted(SHALLOWS, 0.24))
    waterline = shores.line(0, points)
    bands = shores.band(waterline, 0.12 if scene.soft else 1.2 / view.scale)
    land = terrain_at(scene, hexes + STEPS[side])
    # np.unique would import numpy.ma, which slows the first frame.
    for number in sorted(set(land.tolist())):
        surface.fill(bands[land == number], QColor(scene.looks[number].colour))
    surface.stroke(waterline, QColor(BANK), max(view.hair, 0.032))
