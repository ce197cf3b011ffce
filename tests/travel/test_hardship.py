"""Hunger, thirst and cold kill within their ranges, and nothing is done with nobody on their feet."""

import pytest

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.characters.inventory import consume
from hexjourney.combat import road_harm
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.hexes import neighbour
from hexjourney.operations.timekeeping import clock_for
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.energy import Vigour, able, full_energy, is_down
from hexjourney.rulebooks.journey.travel.hours import start_of
from hexjourney.rulebooks.journey.travel.meetings import choices
from hexjourney.rulebooks.journey.travel.supplies import top_up
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.climate import WeatherRules, sky_of
from hexjourney.travel.clock import Activity
from hexjourney.travel.holders import SUPPLIES
from hexjourney.travel.party import present
from hexjourney.world.features import Edge
from hexjourney.world.obstacles import Effect, Obstacle
from tests.health.bodies import in_each_rulebook, land_of
from tests.journey_records import health_of, journey_harm
from tests.travel.test_meetings import NEXT, facing
from tests.travelling import HOME, NORTH, SOUTH, Dice, Land, walker, watch_of

ROCKFALL = Obstacle(id="rocks", name="Rockfall", kind="hazard", skill="climb", effect=Effect(hit_points="12"))


def days_to_die(land, given):
    """Each one's day of death, resting in the open with only these supplies."""
    for who in present(land.draft, land.party):
        for use in SUPPLIES:
            who = consume(who, use, 999)[0]
        land.draft.put(who)
    start, deaths = land.party.minute, {}
    while present(land.draft, land.party) and land.party.minute < 60 * DAY_MINUTES:
        for use in given:
            top_up(land.draft, land.id, use, 1)
        land.take("rest")
        for id in land.party.members:
            assert land.draft.get(Vigour, id).exhaustion <= full_energy(land.draft, land.draft.get(Character, id))
            if harm_of(land.draft, id).dead:
                deaths.setdefault(id, (land.party.minute - start) / DAY_MINUTES)
    return [deaths.get(id, 60) for id in land.party.members]


@pytest.mark.parametrize(
    ("given", "least", "most", "cause"),
    [(["water"], 20, 45, "Hunger"), (["ration"], 3, 8, "Thirst"), ([], 3, 8, "Thirst")],
)
@in_each_rulebook
def test_going_without_kills_within_its_range(given, least, most, cause, rulebook):
    land = land_of(rulebook, "plains")
    land.set(minute=start_of(2 if given else 3))
    land.draft.put(WeatherRules(rise=0))
    assert all(least <= days <= most for days in days_to_die(land, given))
    assert f"{cause} wounds Ansa" in land.journal(players=True)


@in_each_rulebook
def test_the_unsheltered_freeze_within_two_days(rulebook):
    land = land_of(rulebook, "plains")
    land.draft.put(WeatherRules(rise=0, spring=0, dark=0, afternoon=0))
    land.draft.put(land.map.but(ti=-12))
    assert sky_of(land.draft, land.party).ti.total == -12
    assert all(0.5 <= days <= 2 for days in days_to_die(land, SUPPLIES))
    assert "The cold wounds Ansa" in land.journal()


def test_the_starved_are_up_within_four_days_of_food_and_shelter():
    land = Land()
    land.draft.put(Vigour(id="ada", energy=0, exhaustion=360, collapsed=True, hungry=360))
    clock_for(land.draft, Dice()).advance(land.id, land.party.minute + 4 * DAY_MINUTES, Activity(rest="camp", fed=True))
    assert not is_down(land.draft, "ada")


@in_each_rulebook
def test_those_whom_hardship_has_felled_are_up_within_four_days_too(rulebook):
    land = land_of(rulebook)
    road_harm.waste(land.draft, land.draft.get(Character, "ansa"), "Hunger", 5)
    land.draft.put(Vigour(id="ansa", energy=0, exhaustion=12, collapsed=True, hungry=22))
    clock_for(land.draft, Dice()).advance(land.id, land.party.minute + 4 * DAY_MINUTES, Activity(rest="camp", fed=True))
    assert "ansa" in [each.id for each in able(land.draft, land.party)]


def test_work_collapses_but_never_wounds():
    land = facing("cliff", people=[walker("ada", load=11)])
    land.meet("average")
    land.meet("on")
    assert (land.draft.get(Vigour, "ada").exhaustion, health_of(land.draft, "ada").wounds) == (12, 0)


def test_a_move_ends_where_the_last_of_them_falls():
    land = Land("farmland")
    land.draft.put(ROCKFALL)
    land.zone("scree", HOME, bars=(SOUTH,), obstacles=("rocks",))
    land.take("travel", side=SOUTH)
    land.meet("face", Dice(Climb=2, Stay_conscious=2, Bleeding=5))
    land.meet("on")
    assert (land.party.hex, land.party.zone, watch_of(land.party)) == (HOME, "scree", 3)


def test_those_who_collapse_at_the_top_of_a_cliff_are_over_it():
    land = Land("farmland", [walker("ada", load=9)])
    land.draft.put(Edge(id="e", map=land.map_id, hex=NEXT, side=NORTH, kind="cliff"))
    land.take("travel", side=SOUTH)
    land.meet("average")
    land.meet("on")
    assert (land.party.hex, is_down(land.draft, "ada")) == (NEXT, True)


def test_one_who_falls_senseless_is_hauled_over_at_a_cost():
    land = facing("cliff", people=[walker("ada"), walker("bo", pools={"vitality": "2d12"})])
    land.meet("roll:ada", Dice(Climb=2, Hit_points=12, Stay_conscious=2, Bleeding=5))
    land.meet("average")
    assert [option.label for option in choices(land.draft, land.party)] == ["Haul Ada across", "Turn back"]
    land.meet("on")
    assert "Bo hauls Ada across, for 2 energy." in land.journal()


def test_the_helpless_make_no_use_of_a_find_but_the_gm_can_move_them():
    land = Land("farmland")
    journey_harm(id="ada", lost=12, down=True).put(land.draft)
    land.draft.put(Obstacle(id="o", name="Cache", kind="discovery", effect=Effect(rations="3")))
    land.run(procedures.overrule_obstacle, how="insert", obstacle="o")
    assert [option.id for option in choices(land.draft, land.party) if not option.reason] == ["on"]
    land.meet("on")
    land.take("travel", side=SOUTH, force=True)
    assert (land.party.hex, open_watch(land.draft, land.id)) == (neighbour(HOME, SOUTH), None)
