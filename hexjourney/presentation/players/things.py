"""The features, zones, paths and marked lines that a party knows, each where the party has drawn it.

Everything is sorted by what it shows, so that no order depends on an id or on a secret neighbour.
"""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.hexes import Hex, neighbour
from hexjourney.presentation.map_scene import image_of
from hexjourney.presentation.players.chart import Chart, ChartSpot, chart_of
from hexjourney.presentation.scene import Mark, Outline, SceneBarrier, SceneLine, Text
from hexjourney.text.document import Runs
from hexjourney.text.parsing import public_name
from hexjourney.travel.knowledge import path_visibility
from hexjourney.world.disguise import is_open, reaches_the_open
from hexjourney.world.disguised_ways import cut_paths, hidden_edges
from hexjourney.world.features import Edge, Feature, HexKey, Label, MapPath, features_by_hex, paths_by_hex
from hexjourney.world.keys import Thing, things
from hexjourney.world.zones import Zone, zones_by_hex

Placed = TypeVar("Placed", Label, Edge, HexKey)


class Note(NamedTuple):
    """One marked line of the key. `name` is its first phrase."""

    hex: Hex
    name: str
    text: str
    landmark: bool
    runs: Runs


class KnownThings(NamedTuple):
    marks: tuple[Mark, ...]
    texts: tuple[Text, ...]
    lines: tuple[SceneLine, ...]
    barriers: tuple[SceneBarrier, ...]
    zones: tuple[Outline, ...]
    notes: tuple[Note, ...]
    rumours: tuple[str, ...]


@derived
def known_things(campaign: Campaign, party_id: str, map_id: str, all_land: bool) -> KnownThings:
    chart = chart_of(campaign, party_id, map_id, all_land)
    labels = {label.id: (spot, label) for spot, label in [*chart.contents(_labels(campaign, map_id))][::-1]}.values()
    texts = (Text(spot.drawn, public_name(it.text), it.size, it.dx, it.dy) for spot, it in labels if not it.secret)
    return KnownThings(
        _marks(campaign, chart),
        tuple(sorted(texts)),
        _lines(campaign, chart),
        _barriers(campaign, chart),
        _zones(campaign, chart),
        _notes(campaign, chart),
        _rumours(campaign, chart),
    )


def _by_hex(records: Iterable[Placed]) -> dict[Hex, list[Placed]]:
    found: dict[Hex, list[Placed]] = {}
    for record in records:
        found.setdefault(record.hex, []).append(record)
    return found


@derived
def _labels(campaign: Campaign, map_id: str) -> dict[Hex, list[Label]]:
    return _by_hex(campaign.tagged(Label, map_id))


@derived
def _edges(campaign: Campaign, map_id: str) -> dict[Hex, list[Edge]]:
    return _by_hex(campaign.tagged(Edge, map_id))


@derived
def _marked_lines(campaign: Campaign, map_id: str) -> dict[Hex, tuple[Thing, ...]]:
    return {key.hex: marked for key in campaign.tagged(HexKey, map_id) if (marked := things(key))}


@derived
def _places(campaign: Campaign, map_id: str) -> dict[str, tuple[Hex, Feature | Thing]]:
    """Each thing that has one hex, by its id."""
    places: dict[str, tuple[Hex, Feature | Thing]] = {it.id: (it.hex, it) for it in campaign.tagged(Feature, map_id)}
    return places | {it.id: (at, it) for at, marked in _marked_lines(campaign, map_id).items() for it in marked}


def _revealed(campaign: Campaign, chart: Chart) -> list[tuple[Hex, Feature | Thing]]:
    """What the party knows the place of, though it has not mapped the land there."""
    places = _places(campaign, chart.map.id)
    told = (places[id] for id, grade in chart.knowledge.things.items() if grade in ("seen", "visited") and id in places)
    return [(at, it) for at, it in told if not chart.grade(at) and is_open(campaign, chart.map, at)]


def _marks(campaign: Campaign, chart: Chart) -> tuple[Mark, ...]:
    drawn = {it.id: (at, it) for at, it in _revealed(campaign, chart) if isinstance(it, Feature)}
    for spot, it in chart.contents(features_by_hex(campaign, chart.map.id)):
        if chart.knows(it.id, it.visibility, spot):
            drawn.setdefault(it.id, (spot.drawn, it))
    marks = (
        Mark(at, it.icon, public_name(it.name), False, image_of(campaign, it.picture)) for at, it in drawn.values()
    )
    return tuple(sorted(marks, key=itemgetter(0, 1, 2)))


def _notes(campaign: Campaign, chart: Chart) -> tuple[Note, ...]:
    drawn = {it.id: (at, it) for at, it in _revealed(campaign, chart) if isinstance(it, Thing)}
    for spot, it in chart.contents(_marked_lines(campaign, chart.map.id)):
        if chart.knows(it.id, it.visibility, spot):
            drawn.setdefault(it.id, (spot.drawn, it))
    notes = {Note(at, it.name, it.text, it.visibility == "landmark", it.runs) for at, it in drawn.values()}
    return tuple(sorted(notes))


def _shift(spot: ChartSpot) -> Hex:
    return Hex(spot.drawn[0] - spot.true[0], spot.drawn[1] - spot.true[1])


def _lines(campaign: Campaign, chart: Chart) -> tuple[SceneLine, ...]:
    """Give the paths that the party knows.

    A path is cut into the stretches that lie on mapped land, so nothing shows where it goes from there.
    """
    paths: dict[str, MapPath] = {}
    seen: dict[tuple[str, Hex], dict[Hex, Hex]] = {}
    for spot, path in chart.contents(paths_by_hex(campaign, chart.map.id), gm_only=True):
        if chart.has_ground(spot) and chart.knows(path.id, path_visibility(path.visibility), spot):
            paths[path.id] = path
            seen.setdefault((path.id, _shift(spot)), {})[spot.true] = spot.drawn
    cut = cut_paths(campaign, chart.map, chart.knowledge.found)
    lines = []
    for (id, _), drawn in seen.items():
        path = paths[id]
        runs = [
            tuple(drawn[at] for at in run)
            for stretch in cut.get(id, [path.hexes])
            for shown, run in groupby(stretch, drawn.__contains__)
            if shown
        ]
        longest = max(runs, key=len, default=())
        lines += [
            SceneLine(path.kind, run, public_name(path.name) if run is longest else "") for run in runs if len(run) > 1
        ]
    return tuple(sorted(lines))


def _barriers(campaign: Campaign, chart: Chart) -> tuple[SceneBarrier, ...]:
    hidden = hidden_edges(campaign, chart.map)
    found = (
        SceneBarrier(spot.drawn, edge.side, edge.kind)
        for spot, edge in chart.contents(_edges(campaign, chart.map.id), gm_only=True)
        if chart.has_ground(spot)
        and edge.id not in hidden
        and chart.map.holds(neighbour(spot.true, edge.side))
        and (chart.grade(beyond := neighbour(spot.drawn, edge.side)) or beyond in chart.fillings)
    )
    return tuple(sorted(found))


def _zones(campaign: Campaign, chart: Chart) -> tuple[Outline, ...]:
    zones: dict[str, tuple[Zone, dict[Hex, Hex]]] = {}
    for spot, zone in chart.contents(zones_by_hex(campaign, chart.map.id), gm_only=True):
        if not zone.destroyed and chart.knows(zone.id, zone.visibility, spot):
            zones.setdefault(zone.id, (zone, {}))[1].setdefault(spot.true, spot.drawn)
    outlines = (
        Outline(tuple(sorted(set(drawn.values()))), zone.colour, public_name(zone.name))
        for zone, drawn in zones.values()
        if reaches_the_open(campaign, chart.map, zone)
    )
    return tuple(sorted(outlines))


def _rumours(campaign: Campaign, chart: Chart) -> tuple[str, ...]:
    """Name the things that the party has heard of. By name alone: a rumour gives a direction, and never a hex."""
    known = chart.knowledge
    places = _places(campaign, chart.map.id)
    names = []
    for id, grade in known.things.items():
        if grade == "rumoured" and id not in known.unplaced:
            it = places[id][1] if id in places else campaign.find(Zone, id) or campaign.find(MapPath, id)
            if isinstance(it, Feature):
                names.append(name_of(it))
            elif it:
                names.append(it.name or (it.kind.capitalize() if isinstance(it, MapPath) else ""))
    return tuple(sorted(map(public_name, names)))


def name_of(feature: Feature | Mark) -> str:
    return feature.name or icon_name(feature.icon)


def icon_name(icon: str) -> str:
    return icon.replace("_", " ").capitalize()
