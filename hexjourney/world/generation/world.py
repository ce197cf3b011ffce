"""Generating a whole map as plain data. It touches no campaign, so it can run in a thread."""

from dataclasses import dataclass

import numpy as np

from hexjourney.core.hexes import Hex
from hexjourney.core.layers import Mask
from hexjourney.world.features import PathKind
from hexjourney.world.generation import places
from hexjourney.world.generation.grid import CellGrid, Field, amount_where
from hexjourney.world.generation.land import Ground, Grounds, cover, raise_land
from hexjourney.world.generation.places import PlannedPlace
from hexjourney.world.generation.recipe import Recipe, Report
from hexjourney.world.generation.rivers import run_rivers
from hexjourney.world.generation.roads import lay_roads
from hexjourney.world.generation.surroundings import Surroundings, fit_land
from hexjourney.world.generation.tracts import Tract, name_tracts
from hexjourney.world.generation.words import NameMaker
from hexjourney.world.maps import check_size


@dataclass(frozen=True)
class PlannedPath:
    kind: PathKind
    hexes: tuple[Hex, ...]
    name: str = ""


@dataclass(frozen=True, eq=False)
class World:
    """A generated map. Its arrays cover the recipe's bounds: `ti` and `hi` are whole indices, and `wi` an offset."""

    recipe: Recipe
    name: str
    free: Mask
    grounds: Grounds
    height: Field
    ti: Field
    hi: Field
    wi: Field
    paths: list[PlannedPath]
    places: list[PlannedPlace]
    tracts: list[Tract]


def generate(recipe: Recipe, report: Report = lambda _: None, around: Surroundings | None = None) -> World:
    """Make a map, or refill a part of one. `report` hears the fraction done, and may raise to cancel."""
    check_size(recipe.bounds.columns, recipe.bounds.rows)
    grid = CellGrid(recipe)
    name_maker = NameMaker(recipe.random("words"))
    free = around.free if around else np.ones(grid.shape, np.bool_)
    # New places keep their distance from those that a refill spares.
    room = free & ~grid.spread(around.places, 2) if around else free
    name = name_maker.name("{realm}")
    land = raise_land(grid, report)
    decided = fit_land(grid, land, around) if around else None
    report(0.35)
    streams, lakes = run_rivers(grid, land, free, around is None, report)
    rivers = grid.mark([cell for stream in streams for cell in stream])
    grounds = cover(grid, land, lakes, rivers)
    if decided is not None:
        grounds = np.where((decided > 0) & ~lakes, decided, grounds)
    report(0.6)
    settlements = places.choose_settlements(grid, grounds, rivers, room)
    places.farm(grid, grounds, land.temperature > -2.5, settlements)
    stretches = lay_roads(grid, grounds, rivers, free, list(settlements), report)
    roads = grid.mark([cell for stretch, _, _ in stretches for cell in stretch])
    wilds = places.choose_wilds(grid, grounds, room & ~roads & ~grid.spread(grid.mark(list(settlements)), 2))
    report(0.88)
    planned = places.describe_places(grid, name_maker, grounds, rivers, settlements, wilds)
    report(0.94)
    paths = []
    for stream in streams:
        river_name = name_maker.name("{river}") if len(stream) > grid.grain else ""
        paths.append(PlannedPath("river", tuple(map(grid.hex, stream)), river_name))
    crossings: dict[int, PlannedPlace] = {}
    for stretch, start, goal in stretches:
        # A keep has only a trail, unless it leads to a town.
        ends = {settlements[start], settlements[goal]}
        paved = "town" in ends or "keep" not in ends
        paths.append(PlannedPath("road" if paved else "trail", tuple(map(grid.hex, stretch))))
        for cell in stretch:
            if rivers.item(cell) and cell not in settlements:
                crossings.setdefault(cell, PlannedPlace(grid.hex(cell), "bridge" if "town" in ends else "ford"))
    tracts = name_tracts(grid, name_maker, grounds, grid.mark([*settlements, *wilds]), room)
    # The weather is changeable on a wet coast and settled in a rain shadow.
    stormy = grid.spread(grounds >= Ground.sea, 2) & (land.wetness > 0.7) & ~land.sea
    settled = (land.wetness < 0.12) & ~land.sea
    wi = amount_where(stormy, 1) - amount_where(settled, 1)
    hi = ((land.wetness - 0.5) * 6).astype(np.float32)
    planned += crossings.values()
    return World(recipe, name, free, grounds, land.height, land.temperature, hi, wi, paths, planned, tracts)
