"""Writing a generated world into a campaign."""

import re
from itertools import pairwise

import numpy as np

from hexjourney.core import layers
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import place_id
from hexjourney.world.features import Feature, HexKey, Label, MapPath
from hexjourney.world.generation.land import Ground, by_ground
from hexjourney.world.generation.places import NEAR, PlannedPlace
from hexjourney.world.generation.world import World
from hexjourney.world.maps import HexMap, Numbering, new_map, palette_number
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import OPEN_GROUND, Link, Zone, ZoneLinks

_MOST_OFFSET = 2


def add_map(draft: Draft, world: World, name: str = "") -> HexMap:
    """Add a new map that holds the world."""
    bounds = world.recipe.bounds
    hex_map = new_map(draft, name or world.name, bounds.columns, bounds.rows, world.recipe.layout)
    digits = max(2, len(str(max(bounds.columns, bounds.rows))))
    draft.put(hex_map.but(bounds=bounds, numbering=Numbering(digits=digits)))
    write_world(draft, hex_map.id, world)
    return draft.get(HexMap, hex_map.id)


def write_world(draft: Draft, map_id: str, world: World) -> None:
    """Write the world's free hexes, and all that stands on them, onto a map."""
    _paint(draft, map_id, world)
    hex_map = draft.get(HexMap, map_id)
    for path in world.paths:
        draft.put(
            MapPath(
                id=draft.new_id(), map=map_id, kind=path.kind, hexes=path.hexes, name=path.name,
                waypoints=(*path.hexes[:-1:4], path.hexes[-1]),
            )
        )  # fmt: skip
    for place in world.places:
        _write_place(draft, hex_map, place)
    for tract in world.tracts:
        size = "large" if tract.great else "medium"
        draft.put(Label(id=draft.new_id(), map=map_id, hex=tract.hex, text=tract.name, size=size))


def _paint(draft: Draft, map_id: str, world: World) -> None:
    grounds = world.grounds
    area = world.recipe.bounds
    terrains = {}
    for number in np.flatnonzero(np.bincount(grounds[world.free])).tolist():
        name = Ground(number).name
        if (terrain := draft.find(Terrain, name)) is None:
            raise Refusal(f"The generator needs the terrain “{name.replace('_', ' ')}”, which this campaign lacks.")
        terrains[name] = terrain
    numbers = by_ground(grounds, {name: palette_number(draft, map_id, name) for name in terrains})
    # Terrain already says most of the climate. The offsets go halfway from there to what was simulated.
    ti = (world.ti - by_ground(grounds, {name: terrain.ti for name, terrain in terrains.items()})) / 2
    hi = (world.hi - by_ground(grounds, {name: terrain.hi for name, terrain in terrains.items()})) / 2
    hi[grounds >= Ground.lake] = 0
    hex_map = draft.get(HexMap, map_id)
    layers.write(draft, hex_map.layer("terrain"), area, numbers, world.free)
    for layer, offsets in ((hex_map.layer("ti"), ti), (hex_map.layer("hi"), hi), (hex_map.layer("wi"), world.wi)):
        layers.write(draft, layer, area, np.rint(offsets).clip(-_MOST_OFFSET, _MOST_OFFSET), world.free)


def _write_place(draft: Draft, hex_map: HexMap, place: PlannedPlace) -> None:
    map_id = hex_map.id
    at = place.hex
    key_id = place_id(map_id, at)
    draft.put(
        Feature(id=draft.new_id(), map=map_id, hex=at, icon=place.icon, name=place.name, visibility=place.visibility)
    )
    if not place.key:
        return
    near = f"{place.near.name} ([[{hex_map.number(place.near.hex)}]])" if place.near else ""
    near = re.sub("^The ", "the ", near)
    draft.put(HexKey(id=key_id, map=map_id, hex=at, title=place.name, text=place.key.replace(NEAR, near)))
    nodes = [OPEN_GROUND]
    for planned in place.zones:
        zone = Zone(
            id=draft.new_id(), map=map_id, name=planned.name, hexes=(at,), notes=planned.notes.replace(NEAR, near),
            haven=planned.haven, danger=planned.danger,
            obstacles=(planned.obstacle,) if draft.find(Obstacle, planned.obstacle) else (),
        )  # fmt: skip
        if planned.hidden:
            zone = zone.but(visibility="hidden", tn=planned.hidden)
        nodes.append(draft.put(zone).id)
    links = tuple(Link(start=start, end=end) for start, end in pairwise(nodes))
    draft.put(ZoneLinks(id=key_id, map=map_id, hex=at, links=links))
