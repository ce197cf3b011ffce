"""The party's own map, as a scene. Its bounds and its palette come from what the party knows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.hexes import Bounds, Hex, distance
from hexjourney.core.layers import Cells
from hexjourney.presentation.map_scene import look_of
from hexjourney.presentation.players.chart import Chart, chart_of
from hexjourney.presentation.players.things import KnownThings, known_things
from hexjourney.presentation.scene import ABSENT, GRID_INK, Look, Mark, Outline, Scene, Text
from hexjourney.world.disguise import outward_value, outward_values
from hexjourney.world.maps import HexMap
from hexjourney.world.terrain import BLANK, Terrain

PARCHMENT = "#ece3ca"
UNEXPLORED = "Unexplored"


class Land(NamedTuple):
    """A map as the players know it. `terrains` names each of the scene's looks."""

    scene: Scene
    terrains: tuple[str, ...]
    things: KnownThings

    def terrain_name(self, at: Hex) -> str:
        """The name of a hex's terrain, or blank if it is not mapped."""
        scene = self.scene
        column, row = scene.layout.to_grid(*at)
        number = scene.terrain.item(row - scene.bounds.top, column - scene.bounds.left) if scene.holds(at) else ABSENT
        return "" if number == ABSENT else self.terrains[number]


@derived
def known_land(campaign: Campaign, party_id: str, map_id: str, deep: bool, all_land: bool) -> Land:
    chart = chart_of(campaign, party_id, map_id, all_land)
    things = known_things(campaign, party_id, map_id, all_land)
    hex_map = chart.map
    taken = {mark.hex for mark in things.marks}
    landmarks = {note.hex: note.name for note in things.notes[::-1] if note.landmark and note.hex not in taken}
    marks = things.marks + tuple(Mark(at, "marker", name) for at, name in sorted(landmarks.items()))
    bounds = _bounds(chart, [*chart.fillings, *(mark.hex for mark in marks)])
    terrain, looks, names = _ground(campaign, chart, bounds)
    wide = tuple(zone for zone in things.zones if len(zone.hexes) > 1)
    numbered = HexMap.model_construct(id="", name="", bounds=bounds, layout=hex_map.layout, numbering=hex_map.numbering)
    scene = Scene(
        hex_map.layout,
        bounds,
        terrain,
        looks,
        marks=marks,
        # An outline would give the grid away, so a deep map has only the zone's name.
        texts=things.texts + tuple(Text(_middle(zone), zone.name) for zone in wide if deep),
        lines=things.lines,
        barriers=things.barriers,
        outlines=() if deep else wide,
        number=None if deep else numbered.number,
        grid="" if deep else GRID_INK,
        soft=deep,
        paper=PARCHMENT,
        # A map of which they know nothing would still have its name to give away.
        title=hex_map.name if bounds.columns else UNEXPLORED,
    )
    return Land(scene, names, things)


def _middle(zone: Outline) -> Hex:
    q, r = np.mean(zone.hexes, 0).round().astype(int).tolist()
    return min(zone.hexes, key=lambda at: distance(at, Hex(q, r)))


def _bounds(chart: Chart, others: list[Hex]) -> Bounds:
    """The bounds of the charted land and these other hexes, which are empty if nothing is known."""
    columns = (np.flatnonzero(chart.grades.any(0)) + chart.area.left).tolist()
    rows = (np.flatnonzero(chart.grades.any(1)) + chart.area.top).tolist()
    xs, ys = chart.grid_of(others)
    columns, rows = columns + xs.tolist(), rows + ys.tolist()
    return Bounds.around(columns, rows).grown(1) if columns else Bounds(0, 0, 0, 0)


def _ground(campaign: Campaign, chart: Chart, bounds: Bounds) -> tuple[Cells, tuple[Look, ...], tuple[str, ...]]:
    hex_map = chart.map
    part = chart.area.overlap(bounds)
    # One more than each palette number, so that 0 is unknown.
    cells = np.zeros((bounds.rows, bounds.columns), np.int16)
    if part.columns and part.rows:
        known = chart.grades[chart.area.slices(part)] > 0
        cells[bounds.slices(part)] = (outward_values(campaign, hex_map, "terrain", part) + 1) * known
    for at, seen in chart.fillings.items():
        column, row = hex_map.layout.to_grid(*at)
        number = outward_value(campaign, hex_map, "terrain", seen.true)
        cells[row - bounds.top, column - bounds.left] = number + 1
    palette = [BLANK, *(campaign.find(Terrain, swatch.terrain) or BLANK for swatch in hex_map.palette)]
    used = {n: palette[n - 1] for n in np.flatnonzero(np.bincount(cells.ravel())).tolist() if n}
    kinds = sorted({kind.id: kind for kind in used.values()}.values(), key=lambda it: (it.name, it.colour, it.glyph))
    places = {kind.id: place for place, kind in enumerate(kinds)}
    renumbered = np.full(len(palette) + 1, ABSENT, np.int16)
    renumbered[list(used)] = [places[kind.id] for kind in used.values()]
    # The renderer wants a look even when nothing is drawn with it.
    looks = tuple(look_of(campaign, kind) for kind in kinds or [BLANK])
    return renumbered.take(cells), looks, tuple(kind.name for kind in kinds)


def holding(scene: Scene, at: Hex) -> Scene:
    """The scene, grown if need be to hold a hex and its neighbours."""
    old = scene.bounds
    around = Bounds(*scene.layout.to_grid(*at), 1, 1).grown(1)
    if old.overlap(around) == around:
        return scene
    areas = [around, old] if old.columns else [around]
    bounds = Bounds.around(
        (x for area in areas for x in (area.left, area.right - 1)),
        (y for area in areas for y in (area.top, area.bottom - 1)),
    )
    terrain = np.full((bounds.rows, bounds.columns), ABSENT, np.int16)
    if old.columns:
        terrain[bounds.slices(old)] = scene.terrain
    return replace(scene, bounds=bounds, terrain=terrain)


def unexplored(scene: Scene) -> Scene:
    """What stands for a map of which nothing is known."""
    bounds = Bounds(0, 0, 9, 5)
    return replace(
        scene,
        bounds=bounds,
        terrain=np.full((bounds.rows, bounds.columns), ABSENT, np.int16),
        texts=(Text(scene.layout.hex(4, 2), UNEXPLORED, "large"),),
    )
