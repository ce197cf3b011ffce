"""Where people live and what lies in the wilds: places, names, zones and draft keys."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hexjourney.core.hexes import Hex
from hexjourney.core.layers import Mask
from hexjourney.world.features import Visibility
from hexjourney.world.generation.grid import CellGrid, amount_where, best_spaced
from hexjourney.world.generation.land import Ground, Grounds, by_ground
from hexjourney.world.generation.words import NameMaker, shipped_lists

# A million hexes could hold far more, but no GM could read them.
_MOST_SETTLEMENTS = 420
_MOST_WILD = 900
_HABITABILITY = {
    "plains": 1, "coast": 0.9, "forest": 0.65, "scrub": 0.6, "hills": 0.6, "pine_forest": 0.45,
    "forested_hills": 0.35, "jungle": 0.3, "tundra": 0.25, "desert": 0.15, "badlands": 0.1, "swamp": 0.1,
}  # fmt: skip
_SETTLEMENTS = ("town", "village", "village", "keep", "village", "inn", "village")


class PlannedZone(NamedTuple):
    """A zone of a place. `hidden` is the TN to find it, or 0."""

    name: str
    haven: bool = False
    danger: int = 0
    hidden: int = 0
    notes: str = ""
    obstacle: str = ""


@dataclass(frozen=True)
class PlannedPlace:
    """A settlement, a crossing or a place in the wilds.

    `key` holds `NEAR` wherever it links to the place at `near`, whose number depends on the map.
    """

    hex: Hex
    icon: str
    name: str = ""
    visibility: Visibility = "open"
    key: str = ""
    zones: tuple[PlannedZone, ...] = ()
    near: "PlannedPlace | None" = None


NEAR = "{near}"


def _wanted(grid: CellGrid, room: Mask, hexes_each: float, most: int, dial: float) -> tuple[int, int]:
    """Work out how many places to make, and how far apart."""
    area = int(np.count_nonzero(room))
    count = int(np.ceil(min(most, 1 + area / (hexes_each + grid.size / 2)) * dial))
    return count, max(3, int(np.sqrt(area / (count or 1)) * 0.62))


def choose_settlements(grid: CellGrid, grounds: Grounds, rivers: Mask, free: Mask) -> dict[int, str]:
    """The kind of settlement in each chosen cell. The best places get the towns."""
    # A name on the rim would hang off the map.
    room = free & grid.inner(1 if grid.size < 18 else 2)
    habitability = amount_where(room, by_ground(grounds, _HABITABILITY))
    watered = amount_where(rivers, 0.55) + amount_where(grid.spread(grounds >= Ground.lake), 0.35)
    peopled = grid.noise("peopled", grid.grain * 4, 0.5, 2)
    merit = habitability * (1.2 + watered + 0.7 * grid.scatter("settlements") + peopled)
    count, gap = _wanted(grid, habitability > 0, 62, _MOST_SETTLEMENTS, grid.recipe.settlement / 50)
    cells = best_spaced(grid, merit, count, gap)
    return {cell: _SETTLEMENTS[number % len(_SETTLEMENTS)] for number, cell in enumerate(cells)}


def farm(grid: CellGrid, grounds: Grounds, mild: Mask, settlements: dict[int, str]) -> None:
    """Turn the good land round towns and villages into fields."""
    towns = grid.mark([cell for cell, kind in settlements.items() if kind == "town"])
    villages = grid.mark([cell for cell, kind in settlements.items() if kind == "village"])
    homes = towns | villages
    scatter = grid.scatter("fields")
    close = grid.spread(homes, 1 + int(grid.grain / 28))
    fields = homes | (close & (scatter < 0.7)) | grid.spread(towns) | (grid.spread(towns, 2) & (scatter < 0.4))
    grounds[fields & mild & np.isin(grounds, (Ground.plains, Ground.forest, Ground.scrub))] = Ground.farmland


def choose_wilds(grid: CellGrid, grounds: Grounds, room: Mask) -> dict[int, str]:
    """The kind of wild place in each chosen cell, with each kind used about as often."""
    room = room & grid.inner(1) & (grounds < Ground.lake) & (grounds != Ground.farmland)
    cells = best_spaced(grid, amount_where(room, grid.scatter("wilds")), *_wanted(grid, room, 20, _MOST_WILD, 1))
    kinds = {name: kind.get("ground") for name, kind in shipped_lists("places").items() if name not in _SETTLEMENTS}
    used = dict.fromkeys(kinds, 0)
    chance = grid.recipe.random("wilds")
    placed = {}
    for cell in cells:
        ground = Ground(grounds.item(cell)).name
        fitting = [name for name, only in kinds.items() if only is None or ground in only]
        placed[cell] = min(fitting, key=lambda name: used[name] + 1.5 * chance.random())
        used[placed[cell]] += 1
    return placed


def describe_places(
    grid: CellGrid,
    name_maker: NameMaker,
    grounds: Grounds,
    rivers: Mask,
    settlements: dict[int, str],
    wilds: dict[int, str],
) -> list[PlannedPlace]:
    """Name each place, and draft its key and zones."""

    def named(cell: int, kind: str) -> PlannedPlace:
        if any(grounds.item(other) > Ground.lake for other in grid.neighbours(cell)):
            ending = "{shore_end}"
        elif rivers.item(cell):
            ending = "{river_end}"
        else:
            ending = "{inland_end}"
        names = shipped_lists("places")[kind].get("names", ["{stem}" + ending])
        return PlannedPlace(grid.hex(cell), kind, name_maker.name(*names))

    places = [named(cell, kind) for cell, kind in (wilds | settlements).items()]
    q, r = np.array([place.hex for place in places[: len(wilds)]], np.int64).reshape(-1, 2).T
    written = []
    for place in places:
        dq, dr = q - place.hex.q, r - place.hex.r
        apart = dq * dq + dq * dr + dr * dr
        others = np.flatnonzero(apart)
        nearest_wild = places[others[apart[others].argmin()]] if others.size else None
        written.append(_keyed(name_maker, place, nearest_wild))
    return written


def _keyed(name_maker: NameMaker, place: PlannedPlace, near: PlannedPlace | None) -> PlannedPlace:
    kind = shipped_lists("places")[place.icon]
    monsters = shipped_lists("words")["monster"]
    monster = name_maker.deal(list(monsters))
    known = {"name": place.name, "near": NEAR if near else "the far hills", "monster": monster}
    key = "\n\n".join(name_maker.write(name_maker.deal(lines), **known) for lines in kind["key"])
    zones = tuple(
        planned._replace(
            notes=name_maker.write(planned.notes, **known), obstacle=planned.obstacle.format(monster=monsters[monster])
        )
        for planned in (PlannedZone(**zone) for zone in kind["zones"])
    )
    visibility = kind.get("visibility", "landmark" if key.startswith("Landmark") else "open")
    return PlannedPlace(place.hex, kind["icon"], place.name, visibility, key, zones, near)
