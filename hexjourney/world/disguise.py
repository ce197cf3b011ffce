"""The land that the players are shown: a GM-only hex passes for the land around it.

Whatever the players learn from outside such a hex, by map, sight or scouting, is read from here.
"""

from collections.abc import Collection
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import DIRECTIONS, Bounds, Hex
from hexjourney.core.layers import Cells
from hexjourney.world.maps import HexMap, LayerName, value_at
from hexjourney.world.terrain import BLANK, Terrain
from hexjourney.world.zones import Zone

_FIRST_REACH = 3
_NONE = -32768


def is_gm_only(campaign: Campaign, hex_map: HexMap, at: Hex) -> bool:
    return bool(value_at(campaign, hex_map, "secret", at))


def is_open(campaign: Campaign, hex_map: HexMap, at: Hex) -> bool:
    """Whether a hex is on the map, and is not GM-only."""
    return hex_map.holds(at) and not is_gm_only(campaign, hex_map, at)


def gm_only_among(campaign: Campaign, hex_map: HexMap, hexes: Collection[Hex]) -> set[Hex]:
    """Those of many hexes that are GM-only."""
    area = layers.stored_area(campaign, hex_map.layer("secret"))
    if not area.columns:
        return set()
    q, r = np.fromiter(chain.from_iterable(hexes), np.int64).reshape(-1, 2).T
    columns, rows = hex_map.layout.to_grid(q, r)
    held = np.flatnonzero((columns >= area.left) & (columns < area.right) & (rows >= area.top) & (rows < area.bottom))
    secret = layers.read(campaign, hex_map.layer("secret"), area)[rows[held] - area.top, columns[held] - area.left]
    found = held[secret != 0]
    return set(map(Hex, q[found].tolist(), r[found].tolist()))


def reaches_the_open(campaign: Campaign, hex_map: HexMap, zone: Zone) -> bool:
    """Whether a zone is part of the disguise, as one that lies wholly in GM-only hexes is not."""
    return any(is_open(campaign, hex_map, at) for at in zone.hexes)


def outward_terrain(campaign: Campaign, hex_map: HexMap, at: Hex) -> Terrain:
    number = outward_value(campaign, hex_map, "terrain", at)
    return (campaign.find(Terrain, hex_map.palette[number - 1].terrain) if number else None) or BLANK


def outward_value(campaign: Campaign, hex_map: HexMap, name: LayerName, at: Hex) -> int:
    column, row = hex_map.layout.to_grid(*at)
    if layers.cell(campaign, hex_map.layer("secret"), column, row) and hex_map.holds(at):
        return int(outward_values(campaign, hex_map, name, Bounds(column, row, 1, 1)).item())
    return layers.cell(campaign, hex_map.layer(name), column, row)


def outward_values(campaign: Campaign, hex_map: HexMap, name: LayerName, area: Bounds) -> Cells:
    """One layer over a part of the map, with each GM-only hex given the commonest value beside it.

    It goes by the true neighbours, known or not: a disguise that changed as the party explored would be noticed.
    """
    if not layers.read(campaign, hex_map.layer("secret"), area).any():
        return layers.read(campaign, hex_map.layer(name), area)
    reach = _FIRST_REACH
    while True:
        around = area.grown(reach).overlap(hex_map.bounds)
        whole = around == hex_map.bounds
        if whole and not layers.read(campaign, hex_map.layer(name), around).any():
            return layers.read(campaign, hex_map.layer(name), area)
        # Within so many rings, nothing outside `around` can have had a say.
        rings = around.rows * around.columns if whole else reach
        cells = _spread(campaign, hex_map, name, around, rings)[around.slices(area)]
        if whole or _NONE not in cells:
            return np.where(cells == _NONE, 0, cells).astype(np.int16)
        reach = max(4 * reach, min(area.rows, area.columns))


def _spread(campaign: Campaign, hex_map: HexMap, name: LayerName, area: Bounds, rings: int) -> Cells:
    """Fill the GM-only hexes of an area from the outside in, a ring at a time."""
    secret = layers.read(campaign, hex_map.layer("secret"), area) != 0
    true = layers.read(campaign, hex_map.layer(name), area)
    cells = np.pad(np.where(secret, _NONE, true).astype(np.int16), 1, constant_values=_NONE)
    waiting = np.pad(secret, 1)
    rimmed = area.grown(1)

    def beside(places: NDArray[Any]) -> NDArray[Any]:
        rows, columns = np.divmod(places, rimmed.columns)
        q, r = hex_map.layout.to_axial(columns + rimmed.left, rows + rimmed.top)
        grids = (hex_map.layout.to_grid(q + dq, r + dr) for dq, dr in DIRECTIONS)
        return np.array([(y - rimmed.top) * rimmed.columns + x - rimmed.left for x, y in grids])

    shown = cells != _NONE
    touched = np.zeros_like(secret)
    for down, across in np.ndindex(3, 3):
        touched |= shown[down : down + area.rows, across : across + area.columns]
    ring = np.flatnonzero(np.pad(secret & touched, 1))
    for _ in range(rings):
        neighbours = beside(ring)
        near = cells.take(neighbours)
        bordering = (near != _NONE).any(0)
        if not bordering.any():
            break
        votes = np.where(near == _NONE, 0, (near[:, None] == near).sum(0))
        cells.put(ring[bordering], near[votes.argmax(0), np.arange(len(ring))][bordering])
        waiting.put(ring[bordering], False)
        # Sorting is several times quicker than `np.unique`.
        reached = np.sort(neighbours[waiting.take(neighbours) & bordering])
        ring = reached[np.diff(reached, prepend=-1) != 0]
    return cells[1:-1, 1:-1]
