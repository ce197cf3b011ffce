import json
import zlib
from dataclasses import astuple, replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexjourney.core import hexes, layers
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import LAYOUTS, Bounds
from hexjourney.core.references import broken_links
from hexjourney.render.art import ICONS
from hexjourney.world.clips import Area
from hexjourney.world.features import Feature, HexKey, MapPath
from hexjourney.world.fill import pieces
from hexjourney.world.generation.grid import CellGrid
from hexjourney.world.generation.land import Ground, _rain
from hexjourney.world.generation.recipe import Recipe
from hexjourney.world.generation.surroundings import survey
from hexjourney.world.generation.words import shipped_lists
from hexjourney.world.generation.world import generate
from hexjourney.world.generation.writing import add_map, write_world
from hexjourney.world.keys import key_at, read_number, things
from hexjourney.world.maps import HexMap, new_map, palette_number, terrain_at, value_at
from hexjourney.world.terrain import Terrain
from hexjourney.world.zone_graph import zone_graph
from tests.links import targets

USUAL = Recipe(7, Bounds(1, 1, 40, 30))
dial = st.sampled_from([0, 20, 50, 80, 100])
recipes = st.builds(
    Recipe,
    st.integers(0, 10**6),
    st.builds(Bounds, st.integers(-3, 3), st.integers(-3, 3), st.integers(1, 45), st.integers(1, 35)),
    st.sampled_from(LAYOUTS),
    st.sampled_from(["any", "coast", "island", "archipelago", "inland sea", "inland"]),
    *[dial] * 5,
)


def cell(world, at):
    column, row = world.recipe.layout.to_grid(*at)
    assert world.recipe.bounds.holds(column, row)
    return row - world.recipe.bounds.top, column - world.recipe.bounds.left


def share(world, *grounds):
    return np.isin(world.grounds, grounds).mean()


def test_a_seed_gives_the_same_map_everywhere():
    world = generate(USUAL)
    written = json.dumps([astuple(each) for each in (*world.paths, *world.places, *world.tracts)]).encode()
    assert zlib.crc32(world.grounds.tobytes() + written) == 4198782580
    assert not np.array_equal(world.grounds, generate(replace(USUAL, seed=8)).grounds)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("corner", [(1, 1), (-2, 5), (4, -4)])
def test_the_grid_agrees_with_hex_geometry(layout, corner):
    grid = CellGrid(Recipe(1, Bounds(*corner, 5, 4), layout))
    cells = {grid.hex(index): index for index in range(20)}
    for at, index in cells.items():
        assert grid.neighbours(index) == [cells[other] for other in hexes.neighbours(at) if other in cells]
    assert sorted(np.flatnonzero(grid.count(grid.mark([7])))) == sorted(grid.neighbours(7))


@given(recipes)
def test_rivers_run_downhill_to_water_and_roads_keep_to_land(recipe):
    world, grid = generate(recipe), CellGrid(recipe)
    rivers = [path.hexes for path in world.paths if path.kind == "river"]
    standing = {place.hex for place in world.places}
    for path in world.paths:
        assert all(hexes.distance(a, b) == 1 for a, b in pairwise(path.hexes))
        if path.kind == "river":
            assert all(world.height[cell(world, a)] >= world.height[cell(world, b)] for a, b in pairwise(path.hexes))
            row, column = mouth = cell(world, path.hexes[-1])
            joins = sum(path.hexes[-1] in other for other in rivers) > 1
            assert world.grounds[mouth] >= Ground.lake or joins or grid.on_rim(row * grid.columns + column)
        else:
            assert all(world.grounds[cell(world, at)] < Ground.lake for at in path.hexes)
            assert standing >= {at for river in rivers for at in river if at in path.hexes}
    assert all(world.grounds[cell(world, at)] < Ground.lake for at in standing)


@pytest.mark.parametrize("seed", range(6))
def test_roads_join_the_settlements_of_an_inland_map(seed):
    world = generate(replace(USUAL, seed=seed, shape="inland"))
    roads = nx.Graph(step for path in world.paths if path.kind != "river" for step in pairwise(path.hexes))
    homes = {place.hex for place in world.places if place.icon in ("town", "village", "castle", "inn")}
    assert len(homes) > 5
    assert homes <= nx.node_connected_component(roads, min(homes))


@pytest.mark.parametrize(("columns", "rows", "kinds"), [(12, 10, 7), (40, 30, 11)])
def test_every_seed_is_varied(columns, rows, kinds):
    for seed in range(25):
        world = generate(Recipe(seed, Bounds(1, 1, columns, rows)))
        assert len(np.unique(world.grounds)) >= kinds
        assert sum(bool(place.key) for place in world.places) >= 4
        assert {"river"} <= {path.kind for path in world.paths}


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("sea_level", [Ground.plains], [Ground.sea, Ground.ocean]),
        ("ruggedness", [Ground.plains], [Ground.mountains]),
        ("climate", [Ground.tundra, Ground.glacier], [Ground.jungle, Ground.desert]),
        ("wetness", [Ground.scrub, Ground.desert], [Ground.deep_forest, Ground.swamp]),
        ("settlement", [Ground.plains], [Ground.farmland]),
    ],
)
def test_each_dial_does_what_it_says(name, low, high):
    least, most = (generate(replace(USUAL, **{name: value})) for value in (0, 100))
    assert share(least, *low) > share(most, *low)
    assert share(most, *high) > share(least, *high) + 0.02


def test_a_range_casts_a_rain_shadow():
    grid = CellGrid(USUAL)
    wall = np.zeros(grid.shape, np.float32)
    wall[:, 19:21] = 1
    rain = _rain(grid, np.zeros(grid.shape, np.bool_), wall)
    lee, windward = sorted((rain[15, 17], rain[15, 22]))
    assert lee < windward * 0.7


def test_a_written_map_is_ready_to_play(session):
    with session.edit("Generate") as draft:
        hex_map = add_map(draft, generate(replace(USUAL, bounds=Bounds(1, 1, 60, 50))))
    campaign = session.campaign
    keys = campaign.tagged(HexKey, hex_map.id)
    assert len({key.title for key in keys}) == len(keys) > 30
    for key in keys:
        graph = zone_graph(campaign, hex_map.id, key.hex)
        assert things(key) and "{" not in key.text + "".join(zone.notes for zone in graph.zones.values())
        assert all(key_at(campaign, hex_map.id, read_number(hex_map, link)).title for link in targets(key.text))
        assert len(graph.zones) > 1 and not graph.unreachable()
    for feature in campaign.tagged(Feature, hex_map.id):
        zones = zone_graph(campaign, hex_map.id, feature.hex).zones.values()
        assert feature.icon not in ("town", "village", "castle", "inn") or any(zone.haven for zone in zones)
        assert feature.icon != "lair" or any(zone.obstacles for zone in zones)
    assert broken_links(campaign) == []


def test_every_kind_of_site_has_art():
    assert {kind["icon"] for kind in shipped_lists("places").values()} <= set(ICONS)


def test_the_indices_follow_the_climate(session):
    def mean_ti(climate):
        with session.edit("Generate") as draft:
            hex_map = add_map(draft, generate(replace(USUAL, climate=climate)))
        row = [hex_map.numbered(column, 15) for column in range(1, 41)]
        campaign = session.campaign
        return np.mean([terrain_at(campaign, hex_map, at).ti + value_at(campaign, hex_map, "ti", at) for at in row])

    assert mean_ti(0) < -2 < mean_ti(50) < 2 < mean_ti(100)


def test_a_refill_spares_what_she_wrote_and_what_is_not_selected(session):
    with session.edit("Generate") as draft:
        hex_map = add_map(draft, generate(USUAL))
    campaign, area = session.campaign, Bounds(6, 5, 24, 20)
    before = layers.read(campaign, hex_map.layer("terrain"), hex_map.bounds)
    written = {record for kind in (HexKey, Feature, MapPath) for record in campaign.all(kind)}
    around = survey(campaign, hex_map, Area(hex_map.layout, area, np.tri(20, 24, 8, dtype=np.bool_)))
    area, free = around.bounds, around.free
    world = generate(Recipe(3, area, shape="inland", climate=0), around=around)
    with session.edit("Refill") as draft:
        write_world(draft, hex_map.id, world)
    changed = before != layers.read(campaign, hex_map.layer("terrain"), hex_map.bounds)
    assert changed.sum() == (changed[hex_map.bounds.slices(area)] & free).sum() > 50
    assert written < {record for kind in (HexKey, Feature, MapPath) for record in campaign.all(kind)}
    for at in [key.hex for key in written if isinstance(key, HexKey)]:
        column, row = hex_map.numbers(at)
        assert not changed[row - 1, column - 1]
    assert all(free[cell(world, at)] for path in world.paths for at in path.hexes)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_refill_carries_on_the_land_around_it_and_keeps_the_coast(session, layout):
    area, sea = Bounds(5, 5, 20, 20), Bounds(20, 1, 11, 30)
    with session.edit("Paint") as draft:
        hex_map = new_map(draft, "Dunes", 30, 30, layout)
        for terrain, part in (("desert", hex_map.bounds), ("sea", sea)):
            layers.write(draft, hex_map.layer("terrain"), part, palette_number(draft, hex_map.id, terrain))
    around = survey(session.campaign, session.campaign.get(HexMap, hex_map.id), Area.box(layout, area))
    assert around.dials["climate"] > 70 > 30 > around.dials["wetness"]
    grounds = generate(Recipe(3, around.bounds, layout, "as painted", wetness=90), around=around).grounds[1:-1, 1:-1]
    assert (grounds[:, 15:] == Ground.sea).all()
    assert (grounds[:, :15] < Ground.sea).all()
    assert (grounds[:, 0] == Ground.desert).mean() > 0.8
    assert (grounds[7:13, 7:13] == Ground.desert).mean() < 0.2


@pytest.mark.parametrize("seed", range(12))
def test_roads_join_all_the_settlements_of_one_landmass(seed):
    world = generate(replace(USUAL, seed=seed, shape="inland sea"))
    lands = pieces(world.recipe.layout, world.recipe.bounds, world.grounds < Ground.lake)
    towns, roads = [place.hex for place in world.places if place.icon in ("town", "village", "keep", "inn")], nx.Graph()
    roads.add_nodes_from(towns)
    for path in world.paths:
        if path.kind != "river":
            nx.add_path(roads, path.hexes)
    assert nx.number_connected_components(roads) == len({lands[cell(world, at)] for at in towns})


def test_a_deleted_terrain_is_named_and_nothing_changes(session):
    with session.edit("Delete") as draft:
        draft.delete(Terrain, "mountains")
    with pytest.raises(Refusal, match="mountains"), session.edit("Generate") as draft:
        add_map(draft, generate(USUAL))
    assert len(session.campaign.all(HexMap)) == 1


def test_progress_only_rises():
    heard = []
    generate(USUAL, heard.append)
    assert heard == sorted(heard) and len(heard) > 10 and 0.9 < heard[-1] <= 1
