"""What must be redrawn when one scene follows another."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from hexjourney.core.hexes import Bounds, Hex
from hexjourney.presentation.scene import Outline, Scene, SceneLine, Shading
from hexjourney.render.geometry import Array, axial, extent


class SceneDifference(NamedTuple):
    """The rectangles that differ, in hex radii. `spreads` means that names or rivers may also have moved elsewhere."""

    rects: list[QRectF]
    spreads: bool


def difference(old: Scene, new: Scene) -> SceneDifference | None:
    """What differs between two scenes, or None if nothing can be kept."""
    shared = min(len(old.looks), len(new.looks))
    if _setting(old) != _setting(new) or old.looks[:shared] != new.looks[:shared]:
        return None
    arrays = [(old.terrain, new.terrain), (old.veil, new.veil), (old.secret, new.secret)]
    arrays += [(_values(old.overlay), _values(new.overlay)), (_values(old.regions), _values(new.regions))]
    areas = [_differing(new.bounds, *pair) for pair in arrays]
    # A region's name moves with its middle.
    spreads = areas[-1] is not None
    for part in ("marks", "texts", "lines", "outlines", "barriers", "keyed"):
        before = getattr(old, part)
        after = getattr(new, part)
        if before is not after and before != after:
            if part not in ("barriers", "keyed"):
                spreads = True
            if len(hexes := axial(_hexes(set(before) ^ set(after)))):
                areas.append(Bounds.around(*new.layout.to_grid(hexes[:, 0], hexes[:, 1])))
    # A hex's shore, paths and blur depend on its neighbours.
    return SceneDifference([extent(new.layout, area).adjusted(-2.5, -2.5, 2.5, 2.5) for area in areas if area], spreads)


def _setting(scene: Scene) -> tuple[object, ...]:
    """Everything whose change means a whole new picture."""
    layout = scene.layout
    bounds = scene.bounds
    corners = (layout.hex(bounds.left, bounds.top), layout.hex(bounds.right, bounds.top + 1))
    numbers = scene.number and [scene.number(at) for at in corners]
    return (
        layout, bounds, numbers, scene.grid, scene.soft, scene.backdrop, scene.veil is None,
        _bands(scene.overlay), _bands(scene.regions),
    )  # fmt: skip


def _values(shading: Shading | None) -> Array | None:
    return shading.values if shading else None


def _bands(shading: Shading | None) -> object:
    return shading and shading.bands


def _differing(bounds: Bounds, old: Array | None, new: Array | None) -> Bounds | None:
    if old is new:
        return None
    changed = np.not_equal(0 if old is None else old, 0 if new is None else new)
    rows = np.flatnonzero(changed.any(1))
    if not len(rows):
        return None
    return Bounds.around(np.flatnonzero(changed[rows[0] : rows[-1] + 1].any(0)) + bounds.left, rows + bounds.top)


def _hexes(things: set[tuple[Hex, ...]]) -> Iterator[Hex]:
    for thing in things:
        if isinstance(thing, SceneLine | Outline):
            yield from thing.hexes
        else:
            yield thing if isinstance(thing, Hex) else thing[0]
