"""Where people live and what lies in the wilds: places, names, zones and draft keys."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hexjourney.core.hexes import Hex
from hexjourney.core.layers import Mask
from hexjourney.world.features import Visibility
from hexjourney.world.generation.grid import Grid, amount_where, spaced
from hexjourney.world.generation.land import Ground, Grounds, by_ground
from hexjourney.world.generation.words import Writer, shipped_lists

# A million hexes could hold far more, but no GM could read them.
_MOST_SETTLEMENTS = 420
_MOST_WILD = 900
_LIVING = {
    "plains": 1, "coast": 0.9, "forest": 0.65, "scrub": 0.6, "hills": 0.6, "pine_forest": 0.45,
    "forested_hills": 0.35, "jungle": 0.3, "tundra": 0.25, "desert": 0.15, "badlands": 0.1, "swamp": 0.1,
}  # fmt: skip
_SETTLEMENTS = ("town", "village", "village", "keep", "village", "inn", "village")


class Part(NamedTuple):
    """A zone of a site. `hidden` is the TN to find it, or 0."""

    name: str
    haven: bool = False
    danger: int = 0
    hidden: int = 0
    notes: str = ""
    obstacle: str = ""


@dataclass(frozen=True)
class Site:
    """A settlement, a crossing or a place in the wilds.

    `key` holds `NEAR` wherever it links to the place at `near`, whose number depends on the map.
    """

    hex: Hex
    icon: str
    name: str = ""
    visibility: Visibility = "open"
    key: str = ""
    parts: tuple[Part, ...] = ()
    near: "Site | None" = None


NEAR = "{near}"


def _wanted(grid: Grid, room: Mask, hexes_each: float, most: int, dial: float) -> tuple[int, int]:
    """How many sites, and how far apart."""
    area = int(np.count_nonzero(room))
    count = int(np.ceil(min(most, 1 + area / (hexes_each + grid.size / 2)) * dial))
    return count, max(3, int(np.sqrt(area / (count or 1)) * 0.62))


def place_settlements(grid: Grid, grounds: Grounds, rivers: Mask, free: Mask) -> dict[int, str]:
    """The kind of settlement in each chosen cell. The best places get the towns."""
    # A name on the rim would hang off the map.
    room = free & grid.inner(1 if grid.size < 18 else 2)
    living = amount_where(room, by_ground(grounds, _LIVING))
    watered = amount_where(rivers, 0.55) + amount_where(grid.spread(grounds >= Ground.lake), 0.35)
    merit = living * (1.2 + watered + 0.7 * grid.scatter("settlements") + grid.noise("peopled", grid.grain * 4, 0.5, 2))
    cells = spaced(grid, merit, *_wanted(grid, living > 0, 62, _MOST_SETTLEMENTS, grid.recipe.settlement / 50))
    return {cell: _SETTLEMENTS[number % len(_SETTLEMENTS)] for number, cell in enumerate(cells)}


def farm(grid: Grid, grounds: Grounds, mild: Mask, settlements: dict[int, str]) -> None:
    """Turn the good land round towns and villages into fields."""
    towns, villages = (grid.mark([c for c, kind in settlements.items() if kind == k]) for k in ("town", "village"))
    homes = towns | villages
    luck = grid.scatter("fields")
    close = grid.spread(homes, 1 + int(grid.grain / 28))
    fields = homes | (close & (luck < 0.7)) | grid.spread(towns) | (grid.spread(towns, 2) & (luck < 0.4))
    grounds[fields & mild & np.isin(grounds, (Ground.plains, Ground.forest, Ground.scrub))] = Ground.farmland


def place_wilds(grid: Grid, grounds: Grounds, room: Mask) -> dict[int, str]:
    """The kind of wild place in each chosen cell, with each kind used about as often."""
    room = room & grid.inner(1) & (grounds < Ground.lake) & (grounds != Ground.farmland)
    cells = spaced(grid, amount_where(room, grid.scatter("wilds")), *_wanted(grid, room, 20, _MOST_WILD, 1))
    kinds = {name: kind.get("ground") for name, kind in shipped_lists("sites").items() if name not in _SETTLEMENTS}
    used = dict.fromkeys(kinds, 0)
    chance = grid.recipe.random("wilds")
    placed = {}
    for cell in cells:
        ground = Ground(grounds.item(cell)).name
        fitting = [name for name, only in kinds.items() if only is None or ground in only]
        placed[cell] = min(fitting, key=lambda name: used[name] + 1.5 * chance.random())
        used[placed[cell]] += 1
    return placed


def write_sites(
    grid: Grid, writer: Writer, grounds: Grounds, rivers: Mask, settlements: dict[int, str], wilds: dict[int, str]
) -> list[Site]:
    """Name each place, and draft its key and zones."""

    def titled(cell: int, kind: str) -> Site:
        if any(grounds.item(other) > Ground.lake for other in grid.neighbours(cell)):
            ending = "{shore_end}"
        elif rivers.item(cell):
            ending = "{river_end}"
        else:
            ending = "{inland_end}"
        names = shipped_lists("sites")[kind].get("names", ["{stem}" + ending])
        return Site(grid.hex(cell), kind, writer.name(*names))

    sites = [titled(cell, kind) for cell, kind in (wilds | settlements).items()]
    q, r = np.array([site.hex for site in sites[: len(wilds)]], np.int64).reshape(-1, 2).T
    written = []
    for site in sites:
        dq, dr = q - site.hex.q, r - site.hex.r
        apart = dq * dq + dq * dr + dr * dr
        others = np.flatnonzero(apart)
        nearest_wild = sites[others[apart[others].argmin()]] if others.size else None
        written.append(_keyed(writer, site, nearest_wild))
    return written


def _keyed(writer: Writer, site: Site, near: Site | None) -> Site:
    kind = shipped_lists("sites")[site.icon]
    monsters = shipped_lists("words")["monster"]
    monster = writer.deal(list(monsters))
    known = {"name": site.name, "near": NEAR if near else "the far hills", "monster": monster}
    key = "\n\n".join(writer.write(writer.deal(lines), **known) for lines in kind["key"])
    parts = tuple(
        part._replace(notes=writer.write(part.notes, **known), obstacle=part.obstacle.format(monster=monsters[monster]))
        for part in (Part(**zone) for zone in kind["zones"])
    )
    visibility = kind.get("visibility", "landmark" if key.startswith("Landmark") else "open")
    return Site(site.hex, kind["icon"], site.name, visibility, key, parts, near)
