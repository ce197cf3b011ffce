"""The terrain that the players are shown: a GM-only hex passes for the land around it."""

import numpy as np

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import DIRECTIONS, Bounds
from hexjourney.core.layers import Cells
from hexjourney.world.maps import HexMap

# How many hexes into a GM-only area the land around it reaches. Further in, the map is blank.
DEPTH = 3
_NONE = -1


def outward_terrain(campaign: Campaign, hex_map: HexMap, area: Bounds) -> Cells:
    """Palette numbers over a part of the map, or -1 for a blank.

    It goes by the true neighbours, known or not: a disguise that changed as the party explored would be noticed.
    """
    around = area.grown(DEPTH + 1)
    part = around.overlap(hex_map.bounds)
    secret = layers.read(campaign, hex_map.layer("secret"), part) != 0
    cells = np.full((around.rows, around.columns), _NONE, np.int16)
    cells[around.slices(part)] = np.where(secret, _NONE, layers.read(campaign, hex_map.layer("terrain"), part))
    waiting = np.zeros(cells.shape, bool)
    waiting[around.slices(part)] = secret
    for _ in range(DEPTH if secret.any() else 0):
        shown = np.lib.stride_tricks.sliding_window_view(cells != _NONE, (3, 3))
        rows, columns = np.nonzero(waiting[1:-1, 1:-1] & (cells[1:-1, 1:-1] == _NONE))
        bordering = shown[rows, columns].any((1, 2))
        rows, columns = rows[bordering] + 1, columns[bordering] + 1
        q, r = hex_map.layout.to_axial(columns + around.left, rows + around.top)
        beside = (hex_map.layout.to_grid(q + dq, r + dr) for dq, dr in DIRECTIONS)
        near = np.array([cells[y - around.top, x - around.left] for x, y in beside])
        votes = (near[:, None] == near).sum(0) * (near != _NONE)
        cells[rows, columns] = near[votes.argmax(0), np.arange(len(rows))]
    return cells[around.slices(area)]
