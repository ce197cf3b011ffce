"""Elevation, temperature and humidity, and the terrain that follows from them."""

import math
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexjourney.core.layers import Mask
from hexjourney.world.generation.grid import CellGrid, Field, amount_where, best_spaced, rank_shares
from hexjourney.world.generation.recipe import Report, Shape


class Ground(IntEnum):
    """The terrains that the generator makes, each named for the id of a shipped one."""

    farmland = auto()
    plains = auto()
    scrub = auto()
    coast = auto()
    hills = auto()
    forest = auto()
    pine_forest = auto()
    forested_hills = auto()
    deep_forest = auto()
    jungle = auto()
    swamp = auto()
    desert = auto()
    badlands = auto()
    tundra = auto()
    mountains = auto()
    glacier = auto()
    volcanic = auto()
    lake = auto()
    sea = auto()
    ocean = auto()


Grounds = NDArray[np.uint8]
_SEA_SHARE: dict[Shape, float] = {"coast": 0.27, "island": 0.48, "archipelago": 0.6, "inland sea": 0.2}


def by_ground(grounds: Grounds, values: dict[str, float], otherwise: float = 0) -> Field:
    """A number for each hex, looked up by the name of its terrain."""
    return np.array([otherwise, *(values.get(ground.name, otherwise) for ground in Ground)], np.float32)[grounds]


@dataclass
class Landforms:
    """A map's relief and climate. `height` is below 0 at sea, `temperature` is in TI, and `wetness` about 0 to 1."""

    height: Field
    sea: Mask
    hills: Mask
    mountains: Mask
    temperature: Field
    wetness: Field


def raise_land(grid: CellGrid, report: Report) -> Landforms:
    recipe = grid.recipe
    sea, rise = _coasts(grid)
    report(0.1)
    ridges = _ridges(grid)
    belts = rank_shares(grid.noise("belts", grid.grain * 3.6, 0.4, 3))
    inland = np.minimum(rise * 2.5, 1)
    relief = rank_shares(ridges * 1.3 + belts * 0.5 + inland * 0.4 + grid.noise("knolls", 3.5) * 0.3, ~sea)
    report(0.2)
    rugged = recipe.ruggedness / 50
    mountains = ~sea & (relief > 1 - 0.115 * rugged)
    hills = ~sea & ~mountains & (relief > 1 - 0.27 * rugged - 0.02)
    # The bumps make rivers wander, and turn them in from the edge of the map.
    bumps = (grid.noise("valleys", 3 + grid.grain / 5, 0.7) + 1) * (0.9 / math.sqrt(grid.grain * 2))
    bumps += amount_where(~grid.inner(1), 0.08)
    above_sea = 0.001 + rise + relief * relief * relief * 0.3 + np.maximum(bumps, 0)
    height = np.where(sea, rise - 0.001, above_sea).astype(np.float32)
    _, south = grid.across()
    latitudes = min(4.6, 0.3 + math.sqrt(grid.size) / 5.5)
    warmth = (recipe.climate - 50) / 9 + recipe.random("warmth").uniform(-0.2, 0.9)
    temperature = warmth + south * latitudes + grid.noise("warmth", grid.grain * 2.5, 0.55) * 2
    temperature -= amount_where(hills, 0.4) + amount_where(mountains, relief * 1.6)
    report(0.27)
    high_ground = amount_where(hills, 0.25) + amount_where(mountains, 1)
    rain = _rain(grid, sea, high_ground) + grid.noise("rain", grid.grain * 1.5, 0.6) * 0.9
    rain += grid.noise("rain belts", grid.size / 2.5, octaves=2) * min(1.3, grid.size / 200)
    wetness = rank_shares(rain, ~sea) + (recipe.wetness - 50) / 90
    return Landforms(height, sea, hills, mountains, temperature.astype(np.float32), wetness.astype(np.float32))


def _ridges(grid: CellGrid) -> Field:
    """How near each hex is to a ridge, where a noise crosses zero. Dividing by its slope keeps them of one width."""
    breadth = grid.grain * 2.8
    smooth = np.pad(grid.noise("ridges", breadth, 0.45, 2), 1, "edge")
    steepness = np.abs(smooth[2:, 1:-1] - smooth[:-2, 1:-1]) + np.abs(smooth[1:-1, 2:] - smooth[1:-1, :-2])
    return rank_shares(-np.abs(grid.noise("ridges", breadth, 0.45)) / (steepness * breadth + 0.5))


def _coasts(grid: CellGrid) -> tuple[Mask, Field]:
    """Where the sea is, and how far each hex is above it (up to 1) or below it (down to -1)."""
    recipe = grid.recipe
    chance = grid.recipe.random("shape")
    usual: list[Shape] = ["coast", "coast", "coast", "island", "inland sea"]
    if grid.size < 18:
        usual = ["coast"]
    elif grid.size > 120:
        usual = ["coast", "island", "island"]
    drawn = chance.choice(usual)
    shape = drawn if recipe.shape == "any" else recipe.shape
    x, y = grid.across()
    east, south = chance.choice([(1, 0.3), (1, -0.4), (0.3, 1), (-0.4, 1), (0.7, 0.7), (0.7, -0.7)])
    slope = (x * east + y * south) * chance.choice((-1, 1))
    out = x * x + y * y
    rim = np.maximum(np.maximum(np.abs(x), np.abs(y)) - 0.7, 0) / 0.3
    if shape == "island":
        form = out * -0.36 - rim * rim * 0.45
    elif shape == "archipelago":
        # A second noise hides the lattice of the first, which shows when the sea is this high.
        form = rim * rim * -0.4 + grid.noise("islands", grid.size / 3.1, octaves=2)
    elif shape == "inland sea":
        form = np.minimum(out, 0.8) * 0.55 + slope * 0.12
    else:
        form = slope * (0.36 if shape == "coast" else 0.8)
    breadth = grid.size / (4.5 if shape == "archipelago" else 2.3)
    level = rank_shares(form + grid.noise("land", breadth, 0.55))
    share = min(0.92, _SEA_SHARE.get(shape, 0) * recipe.sea_level / 50)
    sea = level < share
    # A puddle of sea in one hex reads as a mistake.
    sea &= grid.count(sea) > 1
    sea &= grid.count(sea) > 0
    rise = np.where(sea, (level - share) / (share or 1), np.maximum(level - share, 0) / (1 - share))
    return sea, rise.astype(np.float32)


def _rain(grid: CellGrid, sea: Mask, barrier: NDArray[Any]) -> Field:
    """Blow the prevailing wind across the map. It takes up water at sea and drops it on high ground."""
    rain = np.empty(grid.shape, np.float32)
    air = np.full(grid.rows, 0.7, np.float32)
    step = 1 / grid.grain
    direction = grid.recipe.random("wind").choice((1, 1, -1))
    for column in range(grid.columns)[::direction]:
        air[1:-1] = (air[:-2] + air[1:-1] + air[2:]) / 3
        rain[:, column] = air
        air += np.where(sea[:, column], (1 - air) * (2 * step), (0.6 - air) * (0.5 * step))
        air *= 1 - barrier[:, column] * min(0.6, 2.4 * step)
    return rain


def cover(grid: CellGrid, land: Landforms, lakes: Mask, rivers: Mask) -> Grounds:
    """The terrain of every hex, before anyone farms it."""
    heat = land.temperature
    hills = land.hills
    mountains = land.mountains
    patches = grid.noise("patches", max(3.0, grid.grain / 2.5), 0.55)
    wet = land.wetness + patches * 0.3 + amount_where(rivers | grid.spread(lakes), 0.07)
    low = rank_shares(land.height, ~land.sea) + patches * 0.5 < 0.26
    shore = grid.spread(land.sea) & ~land.sea
    wooded = wet > 0.52
    parched = wet < 0.02 + np.clip(heat - 0.8, -2, 3) * 0.11
    offshore = ~grid.spread(~land.sea, 1 + int(min(grid.grain / 7, 5)))
    deep = land.height < (-0.25 if grid.size > 60 else 0)
    # The first that fits a hex has it.
    rules: list[tuple[Ground, Mask]] = [
        (Ground.ocean, offshore & deep),
        (Ground.sea, land.sea),
        (Ground.lake, lakes),
        (Ground.volcanic, _volcanoes(grid, land)),
        (Ground.glacier, (heat < -6) | (mountains & (heat < -3.2) & (grid.count(mountains) > 4))),
        (Ground.mountains, mountains),
        (Ground.badlands, hills & parched & (heat > 0)),
        (Ground.forested_hills, hills & (wet > 0.58) & (heat > -3.4)),
        (Ground.hills, hills),
        (Ground.tundra, heat + wet * 2.4 < -1.9),
        (Ground.swamp, low & (wet > 0.74) & (patches < 0) & (heat > -2.2)),
        (Ground.jungle, wooded & (heat > 3)),
        (Ground.pine_forest, (wet > 0.42) & (heat < -0.8)),
        (Ground.deep_forest, (wet > 0.8) & ~shore),
        (Ground.coast, shore & (patches > -0.02) & (wet < 0.7)),
        (Ground.forest, wooded),
        (Ground.desert, parched & (heat > 1) & ~rivers),
        (Ground.scrub, wet < 0.15 + np.clip(heat, -1, 4) * 0.06),
    ]
    grounds = np.full(grid.shape, Ground.plains, np.uint8)
    for ground, where in reversed(rules):
        grounds[where] = ground
    return grounds


def _volcanoes(grid: CellGrid, land: Landforms) -> Mask:
    most = int(grid.size / 90 + grid.recipe.random("volcanoes").random() * 0.9)
    cones = grid.mark(
        best_spaced(grid, amount_where(land.mountains, grid.scatter("volcanoes")), most, int(grid.grain * 2))
    )
    return grid.spread(cones, int(0.4 + grid.grain / 12)) & land.mountains
