from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import LAYOUTS, Hex, distance, line, neighbours, within
from hexjourney.rulebooks.journey.travel.land import JourneyTerrain
from hexjourney.rulebooks.journey.travel.roads import step_costs
from hexjourney.world.features import Edge, Feature
from hexjourney.world.maps import paint, terrain_at
from hexjourney.world.routes import Traveller, find_route, within_steps
from hexjourney.world.ways import barriers
from tests.travelling import HOME, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, Land

FAR = Hex(9, 2)


def route(land, aim="fastest", goal=FAR, multiplier=2, **traveller):
    costs = step_costs(land.draft, aim, multiplier, traveller.get("boat", False))
    return find_route(land.draft, land.map, HOME, goal, Traveller(**traveller, costs=costs))


@given(st.sampled_from(LAYOUTS), st.randoms(use_true_random=False))
def test_the_route_of_least_energy_costs_what_a_plain_search_finds(layout, random):
    start, goal = layout.hex(2, 3), layout.hex(random.randint(1, 12), random.randint(5, 10))
    land = Land(layout=layout, at=start)
    hexes = [layout.hex(column, row) for column in range(1, 13) for row in range(1, 11)]
    for terrain, count in ("glacier", 40), ("hills", 30), ("sea", 12):
        paint(land.draft, land.map_id, set(random.sample(hexes, count)) - {start, goal}, terrain)
    ground = {at: each for at in hexes if not (each := terrain_at(land.draft, land.map, at)).water}
    graph = nx.DiGraph(
        [
            (a, b, {"weight": 1 + 2 * JourneyTerrain.of(ground[b]).energy})
            for a in ground
            for b in neighbours(a)
            if b in ground
        ]
    )
    if start in graph and goal in graph and nx.has_path(graph, start, goal):
        found = find_route(
            land.draft, land.map, start, goal, Traveller(costs=step_costs(land.draft, "easiest", 2, False))
        )
        assert nx.path_weight(graph, [start, *found], "weight") == nx.dijkstra_path_length(graph, start, goal)


def test_each_aim_takes_its_own_way():
    land = Land("farmland")
    paint(land.draft, land.map_id, line(Hex(6, 2), Hex(8, 2)), "volcanic")
    assert route(land) == line(Hex(6, 2), FAR)
    assert len(route(land, "safest")) == len(route(land, "easiest")) == 5
    land.path("road", HOME, FAR)
    assert route(land, "easiest") == line(Hex(6, 2), FAR)


def test_a_hidden_trail_helps_only_once_it_is_found():
    land = Land("glacier")
    bend = Hex(5, 4)
    trails = [land.path("road", *ends, visibility="hidden") for ends in ((HOME, bend), (bend, Hex(7, 2)))]
    assert bend not in route(land, "easiest", Hex(7, 2), multiplier=4)
    assert len(route(land, "easiest", Hex(7, 2), multiplier=4, found=frozenset(each.id for each in trails))) > 2


def test_a_long_detour_is_found_beyond_the_first_area_searched():
    land = Land(size=(120, 120), at=Hex(60, 30))
    paint(land.draft, land.map_id, line(Hex(61, -40), Hex(61, 70)), "sea")
    found = find_route(land.draft, land.map, Hex(60, 30), Hex(62, 30))
    assert Hex(61, 71) in found
    assert all(distance(a, b) == 1 for a, b in pairwise(found))


def test_water_needs_a_boat_and_walls_a_gate():
    land = Land()
    paint(land.draft, land.map_id, neighbours(FAR), "lake")
    with pytest.raises(Refusal, match="cut 0907 off"):
        route(land)
    assert len(route(land, boat=True)) == 4
    land = Land()
    for side in range(6):
        land.draft.put(Edge(id=f"wall{side}", map=land.map_id, hex=FAR, side=side, kind="wall"))
    with pytest.raises(Refusal, match="walls"):
        route(land)
    land.path("road", FAR, Hex(9, 1))
    assert route(land)[-2] == Hex(9, 1)


def test_reach_is_counted_in_watches():
    land = Land()
    assert within_steps(land.draft, land.map, HOME, 2) == {at: distance(HOME, at) for at in within(HOME, 2)}
    paint(land.draft, land.map_id, [Hex(6, 2)], "sea")
    assert within_steps(land.draft, land.map, HOME, 3)[Hex(7, 2)] == 3


def test_a_river_is_crossed_only_from_one_bank_to_the_other():
    land = Land()
    land.path("river", Hex(5, 0), Hex(5, 5))

    def met(entered, leaving, boat=False):
        return [
            (each.obstacle, each.ease) for each in barriers(land.draft, land.map_id, HOME, entered, leaving, boat, ())
        ]

    assert met(NORTH_WEST, SOUTH_EAST) == [("river_ford", 0)]
    assert met(NORTH_EAST, SOUTH_EAST) == met(NORTH, SOUTH) == met(NORTH_WEST, SOUTH) == []
    assert met(NORTH_WEST, SOUTH_EAST, boat=True) == []
    ford = land.draft.put(Feature(id="f", map=land.map_id, hex=HOME, icon="ford"))
    assert met(NORTH_WEST, SOUTH_EAST) == [("river_ford", 3)]
    land.draft.put(ford.but(icon="bridge"))
    assert met(NORTH_WEST, SOUTH_EAST) == []
