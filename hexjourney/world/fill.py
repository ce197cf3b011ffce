"""The hexes that a stroke of the brush or a flood fill covers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Bounds, Hex, Layout, line, within
from hexjourney.core.layers import Mask
from hexjourney.world.clips import Area
from hexjourney.world.maps import HexMap, swatch_at

# A hex's six neighbours, once the array is sheared into axial coordinates.
_ADJACENT = np.array([[0, 1, 1], [1, 1, 1], [1, 1, 0]], np.bool_)


def pieces(layout: Layout, area: Bounds, mask: Mask) -> NDArray[Any]:
    """Number each connected piece of a mask from 1. Unmarked cells are 0."""
    from scipy import ndimage

    lines = mask.T if layout.flat else mask
    count, length = lines.shape
    first = area.left if layout.flat else area.top
    if layout.shifted == "even":
        first += 1
    shifts = np.arange(first, first + count) >> 1
    starts = (shifts[-1] - shifts).tolist()
    sheared = np.zeros((count, length + starts[0]), np.bool_)
    for index, start in enumerate(starts):
        sheared[index, start : start + length] = lines[index]
    labels = np.empty(sheared.shape, np.int32)
    ndimage.label(sheared, _ADJACENT, output=labels)
    straight = np.stack([labels[index, start : start + length] for index, start in enumerate(starts)])
    return straight.T if layout.flat else straight


def like_terrain(campaign: Campaign, hex_map: HexMap, at: Hex, area: Bounds) -> Mask:
    """Which hexes of an area have the same terrain as this one, whatever an imported file called them."""
    cells = layers.read(campaign, hex_map.layer("terrain"), area)
    swatch = swatch_at(campaign, hex_map, at)
    numbers = [n for n, other in enumerate(hex_map.palette, 1) if swatch and other.terrain == swatch.terrain] or [0]
    like: Mask = cells == numbers[0] if len(numbers) == 1 else np.isin(cells, numbers)
    return like


def patch(campaign: Campaign, hex_map: HexMap, at: Hex) -> Area:
    """The unbroken stretch of one terrain that holds this hex."""
    column, row = hex_map.layout.to_grid(*at)
    # Most patches are small, so look nearby before reading the whole map.
    near = Bounds(column, row, 1, 1).grown(40)
    for area in (near.overlap(hex_map.bounds), hex_map.bounds):
        labels = pieces(hex_map.layout, area, like_terrain(campaign, hex_map, at, area))
        mask = np.ascontiguousarray(labels == labels[row - area.top, column - area.left])
        inner = mask[area.slices(near.grown(-1).overlap(area))]
        if area == hex_map.bounds or np.count_nonzero(inner) == np.count_nonzero(mask):
            break
    return Area(hex_map.layout, area, mask)


def rim(mask: Mask) -> Mask:
    """The marked cells that have an unmarked one, or the array's edge, in the square around them."""
    inner = np.pad(mask, 1)
    inner = inner[:-2] & inner[1:-1] & inner[2:]
    return mask & ~(inner[:, :-2] & inner[:, 1:-1] & inner[:, 2:])


def stroke(hex_map: HexMap, start: Hex, end: Hex, radius: int) -> Area:
    """The map's hexes that are within a radius of the line between two hexes."""
    layout = hex_map.layout
    centres = np.array(list(line(start, end)))
    around = np.array(list(within(Hex(0, 0), radius)))
    columns, rows = layout.to_grid(*((centres[:, axis, None] + around[:, axis]).ravel() for axis in (0, 1)))
    bounds = Bounds.around(columns, rows).overlap(hex_map.bounds)
    inside = (bounds.left <= columns) & (columns < bounds.right) & (bounds.top <= rows) & (rows < bounds.bottom)
    mask = np.zeros((bounds.rows, bounds.columns), np.bool_)
    mask[rows[inside] - bounds.top, columns[inside] - bounds.left] = True
    return Area(layout, bounds, mask)
