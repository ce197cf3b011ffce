"""A GM-only hex gives the players what they would get if its disguise were true."""

from random import Random

import pytest

from hexjourney.core.hexes import Bounds, Hex, Layout, line, neighbour, within
from hexjourney.operations.revealing import reveal_all
from hexjourney.presentation.players.key import known_sections
from hexjourney.presentation.players.view import player_view
from hexjourney.rulebooks.journey.travel.depth import DepthChoice
from hexjourney.travel import roster
from hexjourney.travel.knowledge import SEEN, set_thing
from hexjourney.travel.routing import plan_route
from hexjourney.world.disguise import outward_value, outward_values
from hexjourney.world.features import Edge, Feature
from hexjourney.world.maps import paint, set_values
from tests.spoilers import add, add_to_key, drawn
from tests.travelling import HOME, NORTH, SOUTH, Dice, Land

NEXT = neighbour(HOME, SOUTH)


def disguise(land, hexes, terrain):
    paint(land.draft, land.map_id, hexes, terrain)
    set_values(land.draft, land.map, "secret", hexes, 1)
    set_values(land.draft, land.map, "danger", hexes, 3)


def given(land):
    return drawn(player_view(land.draft, land.id)), land.journal(players=True)


@pytest.mark.parametrize("truth", ["mountains", "lake", "desert"])
def test_resting_and_scouting_beside_one_tell_nothing(truth):
    plain, secret = Land(), Land()
    disguise(secret, [NEXT], truth)
    add(secret.draft, Feature, hex=NEXT, icon="city", name="CANARY", visibility="landmark")
    secret.zone("canary", NEXT)
    for land in plain, secret:
        land.zone("moor", NEXT, Hex(9, 3))
        land.take("rest")
        land.take("scout", Dice(Awareness=20))
    assert given(plain) == given(secret)
    assert ", south " in given(secret)[1]
    assert "The scouts make out: Moor." in given(secret)[1]


def test_a_plain_that_passes_for_a_mountain_hides_what_is_behind_it():
    plain, secret = Land("mountains"), Land("mountains")
    disguise(secret, [NEXT], "plains")
    for land in plain, secret:
        land.take("scout", Dice(Awareness=30))
    assert given(plain) == given(secret)


def test_a_rumour_of_one_stays_a_rumour_when_it_is_in_sight():
    land, far = Land(), neighbour(NEXT, SOUTH)
    disguise(land, [far], "hills")
    city = add(land.draft, Feature, hex=far, icon="city", name="Ys", visibility="landmark")
    set_thing(land.draft, land.id, land.map_id, city.id, "rumoured")
    for at in NEXT, far:
        roster.put_at(land.draft, land.party, land.map_id, at)
        assert player_view(land.draft, land.id).land.things.rumours == ("Ys",)
    assert "Here, in a GM-only hex: Ys." in land.journal() and "Ys" not in land.journal(players=True)


def test_a_large_area_is_mapped_whole_with_whatever_runs_through_it():
    centre, (plain, secret) = Hex(20, 10), [Land(size=(40, 40)) for _ in range(2)]
    area = list(within(centre, 14))
    disguise(secret, area, "desert")
    for side in range(6):
        add(secret.draft, Edge, hex=Hex(20, 4), side=side, kind="wall")
    secret.path("road", centre, Hex(20, 4), name="CANARY")
    secret.path("trail", Hex(20, 24), Hex(20, 12), name="CANARY")
    for land in plain, secret:
        for row in range(-7, 28):
            for side in 1, 2:
                add(land.draft, Edge, hex=Hex(24, row), side=side, kind="cliff")
        for side in range(6):
            add(land.draft, Edge, hex=Hex(20, 25), side=side, kind="cliff")
        land.path("road", Hex(3, 10), centre)
        land.path("road", centre, Hex(37, 10))
        land.path("river", Hex(18, 28), Hex(18, 9))
        reveal_all(land.draft, land.id, land.map, SEEN)
    assert given(plain) == given(secret)


@pytest.mark.parametrize("layout", [Layout(), Layout("pointy", "odd")])
def test_a_hexs_disguise_is_the_same_however_much_of_the_map_is_read(layout):
    land, random = Land(size=(60, 60), layout=layout), Random(1)
    hexes = [layout.hex(column, row) for column in range(1, 61) for row in range(1, 61)]
    for terrain in "forest", "hills":
        paint(land.draft, land.map_id, random.sample(hexes, 1200), terrain)
    inner = Bounds(8, 1, 44, 50)
    disguise(land, [at for at in hexes if inner.holds(*layout.to_grid(*at))], "desert")
    whole = outward_values(land.draft, land.map, "terrain", land.map.bounds)
    assert set(whole.ravel()) == {1, 2, 3}
    for at in random.sample(hexes, 40):
        column, row = layout.to_grid(*at)
        assert outward_value(land.draft, land.map, "terrain", at) == whole[row - 1, column - 1]


@pytest.mark.parametrize("aim", ["fastest", "safest", "easiest"])
def test_a_route_does_not_bend_for_one_unless_it_cannot_be_crossed(aim):
    land, goal = Land(), Hex(5, 7)
    straight = plan_route(land.draft, land.party, goal, aim)
    disguise(land, [Hex(5, 4), Hex(5, 5)], "mountains")
    add(land.draft, Edge, hex=Hex(5, 4), side=SOUTH, kind="cliff")
    assert plan_route(land.draft, land.party, goal, aim) == straight == tuple(line(NEXT, goal))
    paint(land.draft, land.map_id, [Hex(5, 4)], "lake")
    assert Hex(5, 4) not in plan_route(land.draft, land.party, goal, aim)


def test_a_lost_party_is_told_what_is_underfoot_and_not_that_it_has_arrived():
    land = Land()
    paint(land.draft, land.map_id, [HOME], "swamp")
    add(land.draft, Feature, hex=NEXT, icon="tower", name="Old Tower", visibility="landmark")
    add(land.draft, Feature, hex=HOME, icon="inn", name="The Heron")
    roster.set_believed(land.draft, land.party, NEXT)
    here = player_view(land.draft, land.id).here
    assert (here.hex, here.terrain, here.names) == (NEXT, "Swamp", ("The Heron",))
    land.draft.put(DepthChoice(depth="deep"))
    asides = {entry.title: entry.aside for entry in known_sections(player_view(land.draft, land.id))[0].entries}
    assert asides["Old Tower"] == "Plains · nearby"


def test_a_secret_does_not_decide_whether_a_landmark_is_noticed_or_how_exploring_goes():
    plain, secret, far = Land(), Land(), neighbour(NEXT, SOUTH)
    add(secret.draft, Feature, hex=far, icon="cave", visibility="secret")
    add(secret.draft, Feature, hex=NEXT, icon="cave", visibility="hidden", tn=99)
    for name in "crypt", "vault", "pit", "well":
        secret.zone(name, NEXT, visibility="secret")
    asked = []
    for land in plain, secret:
        add_to_key(land.draft, far, "Landmark: A gallows")
        land.take("travel", side=SOUTH)
        land.take("explore", dice := Dice())
        land.take("travel", side=NORTH)
        asked.append(dice.asked)
    assert given(plain) == given(secret) and asked[0] == asked[1]
    assert "In the distance: A gallows." in given(plain)[1]
