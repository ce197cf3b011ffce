"""Names for the great seas, ranges, woods and wastes."""

import math
from dataclasses import dataclass

import numpy as np

from hexjourney.core.hexes import Hex, distance
from hexjourney.core.layers import Mask
from hexjourney.world.generation.grid import CellGrid, Field, amount_where, best_spaced
from hexjourney.world.generation.land import Ground, Grounds
from hexjourney.world.generation.words import NameMaker

# Each is named from the word list of the same name.
_FAMILIES = {
    "sea": (Ground.sea, Ground.ocean),
    "range": (Ground.mountains, Ground.volcanic, Ground.glacier),
    "wood": (Ground.forest, Ground.deep_forest, Ground.pine_forest, Ground.forested_hills, Ground.jungle),
    "marsh": (Ground.swamp,),
    "waste": (Ground.desert, Ground.badlands),
    "snow": (Ground.tundra,),
    "lake": (Ground.lake,),
    "grass": (Ground.plains, Ground.scrub),
}


@dataclass(frozen=True)
class Tract:
    """A named stretch of one kind of land or water. A great one has a larger label."""

    hex: Hex
    name: str
    great: bool


def _depth(grid: CellGrid, area: Mask) -> Field:
    """How much of the area surrounds each hex, in a box as wide as a name."""
    down = max(1, int(min(grid.size / 28, 3 + grid.size / 80)))
    across = 2 * down
    sums = np.pad(area, ((down + 1, down), (across + 1, across))).cumsum(0, np.int32).cumsum(1, np.int32)
    tall = 2 * down + 1
    wide = 2 * across + 1
    inside = sums[tall:, wide:] - sums[:-tall, wide:] - sums[tall:, :-wide] + sums[:-tall, :-wide]
    return amount_where(area, inside.astype(np.float32) / np.float32(tall * wide))


def name_tracts(grid: CellGrid, name_maker: NameMaker, grounds: Grounds, busy: Mask, free: Mask) -> list[Tract]:
    """Name the tracts. Each name sits deep in its own, clear of the `busy` hexes and of the other names."""
    margin = max(2, grid.columns // 9)
    room = free & ~grid.spread(busy) & grid.inner(1 + grid.rows // 20)
    room[:, :margin] = room[:, -margin:] = False
    # Open water is a better place for a name than the shallows.
    scatter = grid.scatter("tracts") * 0.05 + _depth(grid, grounds == Ground.ocean)
    each = 1 + int(math.sqrt(grid.size) / 5.5)
    gap = max(4, int(grid.size / (6.5 if grid.size < 100 else 8)))
    tracts: list[Tract] = []
    for family, members in _FAMILIES.items():
        depth = _depth(grid, np.isin(grounds, members))
        is_common = family in ("sea", "grass")
        least_depth = 0.7 if is_common else 0.35
        merit = amount_where(room & (depth > least_depth), depth + scatter)
        most = (each + 1) // 2 if is_common else each
        for cell in best_spaced(grid, merit, most, max(8, int(grid.size / 3.2))):
            if all(distance(grid.hex(cell), other.hex) >= gap for other in tracts):
                great = grid.size > 18 and (family in ("sea", "range") or (grid.size > 60 and family == "waste"))
                tracts.append(Tract(grid.hex(cell), name_maker.name(f"{{{family}}}"), great))
    return tracts
