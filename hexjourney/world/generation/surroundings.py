"""What a refill must fit into: the land around the selection, and whatever it spares."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Bounds, Hex
from hexjourney.core.layers import Mask
from hexjourney.world.clips import Area, standing_in
from hexjourney.world.features import Feature, HexKey, MapPath
from hexjourney.world.generation.grid import CellGrid, rank_shares
from hexjourney.world.generation.land import Ground, Grounds, Landforms
from hexjourney.world.maps import HexMap, masked
from hexjourney.world.terrain import BLANK, Terrain
from hexjourney.world.zones import Zone

_HILLS = (Ground.hills, Ground.forested_hills, Ground.badlands)
_MOUNTAINS = (Ground.mountains, Ground.volcanic)


@dataclass(frozen=True, eq=False)
class Surroundings:
    """A selection to refill, and the land around it.

    The arrays cover `bounds`: the selection and a rim round it.
    `grounds` is 0 where a hex is unpainted or of her own terrain. `dials` would make more of the same land.
    """

    bounds: Bounds
    selected: Mask
    free: Mask
    places: Mask
    grounds: Grounds
    dials: dict[str, int]


def survey(campaign: Campaign, hex_map: HexMap, area: Area, spared: Iterable[Hex] = ()) -> Surroundings:
    """Read a selection's surroundings. Its free hexes have no key, feature, label, zone, path or edge."""
    bounds = area.bounds.grown(1).overlap(hex_map.bounds)

    def marked(hexes: Iterable[Hex]) -> Mask:
        return Area(hex_map.layout, *masked(hex_map, hexes)).over(bounds)

    things = standing_in(campaign, hex_map, Area.box(hex_map.layout, bounds))
    places = marked(thing.hex for thing in things if isinstance(thing, HexKey | Feature))
    written = [*spared, *(thing.hex for thing in things)]
    written += [at for zone in campaign.tagged(Zone, hex_map.id) for at in zone.hexes]
    written += [at for path in campaign.tagged(MapPath, hex_map.id) for at in path.hexes]
    selected = area.over(bounds)
    free = selected & ~marked(written)
    if not free.any():
        raise Refusal("Every selected hex has a key, feature, label, zone, path or edge, and a refill spares those.")
    cells = layers.read(campaign, hex_map.layer("terrain"), bounds)
    terrains = [BLANK, *(campaign.find(Terrain, swatch.terrain) or BLANK for swatch in hex_map.palette)]
    grounds = np.array([Ground.__members__.get(terrain.id, 0) for terrain in terrains], np.uint8)[cells]
    dry = (grounds > 0) & (grounds < Ground.lake)
    dials = {}
    if dry.any():
        ti, hi = np.array([(terrain.ti, terrain.hi) for terrain in terrains])[cells[dry]].mean(axis=0)
        high = np.isin(grounds[dry], _HILLS + _MOUNTAINS).mean()
        # A painted plain says little about what she wants of it, so it does not rule out every hill.
        guesses = {"climate": 50 + 12 * ti, "wetness": 45 + 12 * hi, "ruggedness": max(25, 170 * high)}
        dials = {name: min(max(round(guess), 0), 100) for name, guess in guesses.items()}
    return Surroundings(bounds, selected, free, places, grounds, dials)


def _reaching_in(grid: CellGrid, around: Surroundings) -> Grounds:
    """Grow each terrain at the edge of the free hexes a ragged way into them, so that no seam shows."""
    depth = min(8, 1 + int(grid.size / 7))
    grounds = np.where(around.free, 0, around.grounds).astype(np.uint8)
    # Fields belong to a village, and do not spread without one.
    grounds[grounds == Ground.farmland] = Ground.plains
    # A spared hex reaches one hex at most, or a few roads would keep the whole selection as it was.
    reach = np.where(around.selected, 1, depth + 0.5)
    reach[grounds == 0] = 0
    step_cost = 0.4 + 1.2 * rank_shares(grid.noise("seam", 4)) + 0.2 * grid.scatter("seam")
    for _ in range(2 * depth):
        for ground, left in list(zip(grid.beside(grounds), grid.beside(reach), strict=True)):
            taken = around.free & (left - step_cost > reach)
            grounds[taken] = ground[taken]
            reach[taken] = (left - step_cost)[taken]
    return grounds


def fit_land(grid: CellGrid, land: Landforms, around: Surroundings) -> Grounds:
    """The terrain that the surroundings decide, and 0 elsewhere. `land` is reshaped to agree, for the rivers."""
    decided = _reaching_in(grid, around)
    if grid.recipe.shape == "as painted":
        water = around.grounds >= Ground.lake
        decided[(decided >= Ground.lake) & (around.grounds > 0)] = 0
        decided[water] = around.grounds[water]
    known = decided > 0
    land.sea = np.where(known, decided >= Ground.lake, land.sea)
    land.hills = np.where(known, np.isin(decided, _HILLS), land.hills)
    land.mountains = np.where(known, np.isin(decided, _MOUNTAINS), land.mountains)
    lift = np.where(known & land.hills, 0.1, 0) + np.where(known & land.mountains, 0.3, 0)
    height = np.abs(land.height) + lift + 0.001
    shore = land.sea & known
    for _ in range(6):
        shore = grid.spread(shore)
        height[shore] *= 0.8
    land.height = np.where(land.sea, -height, height).astype(np.float32)
    return decided
