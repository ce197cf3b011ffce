from itertools import pairwise

import pytest

from hexjourney.app.samples import SAMPLES, stock_sample
from hexjourney.app.session import Session
from hexjourney.combat.encounters import Encounter
from hexjourney.core import hexes
from hexjourney.core.references import broken_links
from hexjourney.operations.starting_library import stock_library
from hexjourney.render.art import ICONS
from hexjourney.travel.party import Party
from hexjourney.world.features import Edge, Feature, HexKey, MapPath
from hexjourney.world.keys import key_at, read_number
from hexjourney.world.maps import HexMap, terrain_at
from hexjourney.world.merged_tables import static_obstacles
from hexjourney.world.table_faults import all_faults
from hexjourney.world.zone_graph import zone_graph
from hexjourney.world.zones import SIDES
from tests.links import targets


@pytest.fixture
def campaign(request):
    with Session(None) as session:
        with session.edit("Start") as draft:
            stock_library(draft)
            stock_sample(draft, request.param)
        yield session.campaign


@pytest.mark.parametrize("campaign", SAMPLES, indirect=True)
def test_a_sample_is_whole(campaign):
    (hex_map,), (party,) = campaign.all(HexMap), campaign.all(Party)
    assert broken_links(campaign) == []
    assert not list(all_faults(campaign))
    assert {feature.icon for feature in campaign.all(Feature)} <= set(ICONS)
    assert len(party.members) == 4
    assert any(zone.haven for zone in zone_graph(campaign, hex_map.id, party.hex).zones.values())
    for key in campaign.all(HexKey):
        assert all(read_number(hex_map, link) for link in targets(key.text))
        graph = zone_graph(campaign, hex_map.id, key.hex)
        assert not graph.unreachable() and not graph.inescapable()
    for path in campaign.all(MapPath):
        assert all(hexes.distance(a, b) == 1 for a, b in pairwise(path.hexes))
        assert path.kind == "river" or not any(terrain_at(campaign, hex_map, at).water for at in path.hexes)


@pytest.mark.parametrize("campaign", SAMPLES[:1], indirect=True)
def test_the_road_east_meets_four_bandits_and_then_a_cliff(campaign):
    (hex_map,), (party,) = campaign.all(HexMap), campaign.all(Party)
    road = next(path.hexes for path in campaign.all(MapPath) if path.name == "The King's Road")
    assert road[0] == party.hex
    assert len(campaign.all(HexKey)) == 30
    assert key_at(campaign, hex_map.id, road[2]).title == "The Toll"
    way_in, way_out = (SIDES[hexes.side_towards(road[2], road[n])] for n in (1, 3))
    way = zone_graph(campaign, hex_map.id, road[2]).cheapest(way_in, way_out, ())
    (obstacle,) = (each for zone in way.zones for each in static_obstacles(campaign, zone))
    encounter = campaign.get(Encounter, obstacle.encounter)
    assert encounter.name == "Bandits on the road"
    assert [(group.creature, group.count) for group in encounter.groups] == [("bandit", "4")]
    assert (road[3], hexes.side_towards(road[3], road[2])) in {(edge.hex, edge.side) for edge in campaign.all(Edge)}
