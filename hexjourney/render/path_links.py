"""Every step of a scene's paths, as arrays."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hexjourney.core.hexes import Hex, Layout
from hexjourney.presentation.scene import Scene, SceneLine
from hexjourney.render.geometry import Array, axial, by_identity, centres, inside, noise
from hexjourney.render.surface import Surface

KINDS = ("canyon", "river", "border", "road", "trail")
CANYON, RIVER, BORDER, ROAD, TRAIL = range(5)


class Links(NamedTuple):
    """Every step of every path. `flow` is how many hexes of river lie upstream."""

    hexes: Array
    points: Array
    kind: Array
    secret: Array
    flow: Array


@lru_cache(20_000)
def _steps(hexes: tuple[Hex, ...]) -> Array:
    along = axial(hexes)
    return np.stack([along[:-1], along[1:]], 1)


def _flows(line: SceneLine, mouths: dict[Hex, int]) -> Array:
    """How many hexes of river lie upstream of each step. `mouths` has the length of each river that joins."""
    if line.kind != "river":
        return np.zeros(len(line.hexes) - 1)
    return np.cumsum([1 + mouths.get(at, 0) for at in line.hexes[:-1]])


@by_identity
def links_of(lines: tuple[SceneLine, ...], layout: Layout) -> Links:
    lines = tuple(line for line in lines if len(line.hexes) > 1)
    mouths: dict[Hex, int] = {}
    for line in lines:
        if line.kind == "river":
            mouths[line.hexes[-1]] = max(mouths.get(line.hexes[-1], 0), len(line.hexes))
    flows = [_flows(line, mouths) for line in lines]
    hexes = np.concatenate([np.zeros((0, 2, 2), np.int64), *(_steps(line.hexes) for line in lines)])
    counts = [len(flow) for flow in flows]
    return Links(
        hexes,
        _eased(centres(layout, hexes), hexes),
        np.repeat(np.array([KINDS.index(line.kind) for line in lines], np.int8), counts),
        np.repeat(np.array([line.secret for line in lines], np.bool_), counts),
        np.concatenate([[], *flows]).astype(np.int64),
    )


def _eased(points: Array, hexes: Array) -> Array:
    """Round off the bends, for a view too distant to draw curves."""
    joined = np.flatnonzero((hexes[:-1, 1] == hexes[1:, 0]).all(1))
    points += np.stack([noise(hexes, 3), noise(hexes, 4)], -1) * 0.7 - 0.35
    bends = (points[joined, 0] + 3 * points[joined, 1] + points[joined + 1, 1]) / 5
    points[joined, 1] = points[joined + 1, 0] = bends
    return points


def links_in_view(surface: Surface, scene: Scene) -> Links:
    links = links_of(scene.lines, scene.layout)
    near = np.flatnonzero(inside(links.points[:, 0], surface.view.rect(5)))
    return Links(*(part[near] for part in links))
