"""Journey's fields leave the land's records and the party's, and keep their values."""

import json

from hexjourney.core.kinds import kind_named
from hexjourney.migrations import journey_party, land_numbers
from hexjourney.migrations.converter import Converter
from hexjourney.rulebooks.journey.travel.land import (
    JourneyEffect,
    JourneyObstacle,
    JourneyPlace,
    JourneyRow,
    JourneyTerrain,
    WorldPositions,
)
from hexjourney.rulebooks.journey.travel.party import JourneyParty


def converted(kind, fields):
    changes = Converter([land_numbers, journey_party]).apply({(kind, fields["id"]): json.dumps(fields)})
    return {kind: kind_named(kind).model_validate_json(text) for (kind, _), text in changes.items()}


def test_a_terrain_keeps_its_energy_forage_and_positions_and_is_as_rough():
    old = {"id": "fen", "name": "Fen", "colour": "#000000", "energy": 3, "forage_tn": 9, "positions": {"cunning": 2}}
    terrain = converted("terrain", old)["terrain"]
    assert terrain.roughness == 3
    assert JourneyTerrain.of(terrain) == JourneyTerrain(energy=3, forage_tn=9, positions=WorldPositions(cunning=2))


def test_a_key_a_templates_zone_and_a_row_keep_their_positions():
    positions = {"positions": {"survival": -1}}
    key = converted("key", {"id": "m/1,1", "map": "m", "hex": [1, 1], **positions})["key"]
    zone = {"id": "z", "map": "", "name": "Pit", "hexes": [[0, 0]], **positions}
    template = converted("zone_template", {"id": "t", "name": "Pit", "zones": [zone]})["zone_template"]
    table = converted("table", {"id": "t", "name": "T", "entries": [{"position": "cunning"}, {}]})["table"]
    assert JourneyPlace.of(key).positions.survival == JourneyPlace.of(template.zones[0]).positions.survival == -1
    assert [JourneyRow.of(row).position for row in table.entries] == ["cunning", "awareness"]


def test_the_obstacles_of_an_open_watch_keep_their_numbers():
    effect = {"energy": "d4", "watches": 2, "rations": "1"}
    cliff = {"id": "c", "name": "Cliff", "position": "mobility", "ctn": 80, "energy": 2, "watches": 1, "effect": effect}
    room = {"hex": [1, 1], "zone": "", "name": "Cliff", "obstacle": cliff}
    old = {"id": "p", "number": 3, "action": "travel", "title": "", "origin": {"hex": [1, 1]}}
    watch = converted("watch", old | {"rooms": [room], "meeting": {"obstacle": cliff}})["watch"]
    obstacle = watch.meeting.obstacle
    assert watch.rooms[0].obstacle == obstacle
    assert JourneyObstacle.of(obstacle) == JourneyObstacle(position="mobility", ctn=80, energy=2, watches=1)
    assert (JourneyEffect.of(obstacle.effect), obstacle.effect.rations) == (JourneyEffect(energy="d4", watches=2), "1")


def test_changed_rules_of_roads_and_fords_part_ways():
    records = converted("way_rules", {"id": "settings", "road_rooms": 5, "ford": 1})
    assert (records["road_rules"].road_rooms, records["way_rules"].ford) == (5, 1)


def test_a_party_keeps_its_camp_routine_and_roles():
    own = {
        "camp": "hidden", "sentry": "bo", "roles": {"survival": "bo"}, "routine": ["rest"] * 5 + ["travel"],
        "water_days": 9, "tracking": True, "searching": 2,
    }  # fmt: skip
    records = converted("party", {"id": "p", "name": "Us", "map": "m", "hex": [1, 1], **own})
    assert records["journey_party"] == JourneyParty(id="p", **own)
