import pytest

from hexjourney.core.calendar import DAY_MINUTES, Calendar, Reminder, date_text
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import LAYOUTS, Bounds, Hex, neighbour, opposite
from hexjourney.operations import parties
from hexjourney.operations.parties import roll_rumour
from hexjourney.rulebooks.journey.sheet import Skill
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.burdens import Burden, burdens
from hexjourney.rulebooks.journey.travel.depth import DepthChoice
from hexjourney.rulebooks.journey.travel.energy import Vigour, maximum_energy, vigour_of
from hexjourney.rulebooks.journey.travel.forecast import forecast
from hexjourney.rulebooks.journey.travel.hours import start_of
from hexjourney.rulebooks.journey.travel.positions import roll_position
from hexjourney.rulebooks.journey.travel.supplies import top_up
from hexjourney.rulebooks.journey.travel.watch import Watch
from hexjourney.travel import roster
from hexjourney.travel.climate import WeatherRules, percent, sky_of
from hexjourney.travel.holders import stock
from hexjourney.travel.knowledge import EXPLORED, SEEN, UNKNOWN, VISITED, grade_at, knowledge_of
from hexjourney.travel.party import Carrier, Party, present
from hexjourney.world.features import Edge, Feature
from hexjourney.world.maps import paint
from hexjourney.world.zones import SIDES, Link, ZoneLinks
from tests.journey_records import Health, health_of, journey_harm
from tests.travelling import HOME, NORTH, NORTH_WEST, SOUTH, SOUTH_EAST, Dice, Land, cover, walker, watch_of

NEXT = neighbour(HOME, SOUTH)


def vigour(land, id="ada"):
    return vigour_of(land.draft, next(each for each in present(land.draft, land.party) if each.id == id))


def rooms(land):
    return land.draft.get(Watch, land.id).rooms


def grade(land, at):
    return grade_at(land.draft, land.id, land.map, at)


def afternoon(*arguments, **options):
    """After the day's meal, so that only the watch itself counts."""
    land = Land(*arguments, **options)
    land.set(minute=start_of(3))
    return land


def test_a_specialist_replaces_a_lower_party_roll():
    jon = walker("jon", skills=(Skill(name="Tracking", rank=6, position="awareness"),))
    land = Land(people=[jon, walker("lisa"), walker("tom")])
    assert roll_position(land.draft, Dice(Awareness=[2, 4, 3], Tracking=9), land.party, "awareness") == 9
    assert roll_position(land.draft, Dice(Awareness=[2, 4, 3], Tracking=1), land.party, "awareness") == 4
    land.set_own(roles={"awareness": ""})
    assert roll_position(land.draft, Dice(Awareness=[2, 4, 3], Tracking=9), land.party, "awareness") == 4
    land.draft.put(Vigour(id="tom", energy=0, exhaustion=8))
    assert roll_position(land.draft, Dice(Cunning=[5, 6, 6]), land.party, "cunning") == 4


def test_multipliers_and_readings():
    assert [Burden(load, 12).multiplier for load in (2.9, 3, 6, 9, 12)] == [1, 2, 3, 4, 4]
    assert (WeatherRules().degrees(4), WeatherRules(scale="Celsius").degrees(4), percent(-5)) == (
        "90 °F",
        "32 °C",
        "0%",
    )


def test_the_calendar_turns_cycles_seasons_and_years():
    land = Land()
    assert date_text(land.draft, start_of(2)) == "Morning, 1 Early Spring, year 1"
    assert date_text(land.draft, start_of(6 * 30 * 4 + 5)) == "Dusk, 1 Mid Summer, year 1"
    land.draft.put(Calendar(first_season="winter", cycle_names=("Thaw",)))
    assert date_text(land.draft, 90 * DAY_MINUTES) == "Night, 1 Thaw, year 2"


def test_forest_in_rain_with_navigation_10_has_three_rooms():
    land = afternoon("forest")
    land.set(weather="rain")
    land.take("travel", Dice(Navigation=10), side=SOUTH)
    assert "hex TN 6. Rooms: 3." in land.journal()
    assert ("relief", -1) in land.draft.get(Watch, land.id).count.terms
    assert (land.party.hex, watch_of(land.party), land.party.lost) == (NEXT, 4, False)


def test_a_farmland_road_through_two_zones_has_two_rooms():
    land = afternoon("farmland")
    land.path("road", HOME, NEXT)
    land.zone("gate", HOME, bars=(SOUTH,))
    land.zone("orchard", NEXT, bars=(NORTH,))
    land.take("travel", side=SOUTH)
    assert [room.name for room in rooms(land)] == ["Gate", "Orchard"]


def test_a_zone_across_the_road_is_crossed_once():
    land = afternoon("farmland")
    land.zone("cutting", NEXT, bars=(NORTH, SOUTH))
    land.take("travel", side=SOUTH)
    land.take("travel", side=SOUTH)
    assert "Cutting" not in [room.name for room in rooms(land)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("start", [(3, 3), (4, 4), (3, 4), (-3, -2), (-2, -3)])
def test_each_neighbour_is_one_watch_away_and_the_opposite_step_returns(layout, start):
    land = Land("farmland", layout=layout, at=layout.hex(3, 3))
    land.draft.put(land.map.but(bounds=Bounds(-6, -6, 14, 14)))
    cover(land.draft, "farmland")
    home, reached = layout.hex(*start), set()
    land.set(hex=home)
    for side in range(6):
        land.draft.delete(Vigour, "ada")
        before = watch_of(land.party)
        land.take("travel", side=side)
        reached.add(land.party.hex)
        assert watch_of(land.party) == before + 1
        land.take("travel", side=opposite(side))
        assert land.party.hex == home
    assert len(reached - {home}) == 6


@pytest.mark.parametrize(
    ("terrain", "way", "cost"), [("plains", "", 3), ("hills", "", 5), ("hills", "road", 3), ("glacier", "trail", 5)]
)
def test_travel_costs_the_terrain_times_the_load(terrain, way, cost):
    land = afternoon(terrain, [walker("ada", load=3, ti_band=(-9, 9))])
    if way:
        land.path(way, HOME, NEXT)
    land.take("travel", side=SOUTH)
    assert vigour(land).energy == 12 - cost


def test_heat_and_dry_air_cost_energy_and_double_the_water():
    land = Land("desert", [walker("ada", ti_band=(-2, 1))])
    for use in "ration", "water":
        top_up(land.draft, land.id, use, 4)
    land.draft.put(Vigour(id="ada", energy=8))
    land.take("travel", side=SOUTH)
    # Awake 1, desert 2, three points of heat 2 and dry air 1; the meal gives 4.
    assert vigour(land).energy == 8 - 6 + 4
    assert (stock(land.draft, land.party, "ration"), stock(land.draft, land.party, "water")) == (3, 2)


def test_going_without_exhausts_then_wounds_and_stops_recovery():
    land = Land()
    for _ in range(7):
        land.take("rest")
    assert (vigour(land).exhaustion, vigour(land).energy, health_of(land.draft, "ada").wounds) == (4, 12, 1)


def test_collapse_lasts_until_below_half_and_a_casualty_can_be_carried():
    land = afternoon("hills", [walker("ada"), walker("bo")])
    land.draft.put(Vigour(id="ada", energy=1, exhaustion=10))
    land.take("travel", side=SOUTH)
    assert vigour(land).collapsed
    with pytest.raises(Refusal, match="Ada cannot walk"):
        land.take("travel", side=SOUTH)
    land.set(carried={"ada": ""})
    assert burdens(land.draft, land.party)["bo"].load == 6
    land.take("travel", side=SOUTH)
    assert (vigour(land).exhaustion, vigour(land).collapsed) == (11, True)
    land.draft.put(vigour(land).but(exhaustion=6))
    land.take("camp")
    assert (vigour(land).collapsed, land.party.carried) == (False, {})


@pytest.mark.parametrize(
    ("age", "explorer", "most"), [("adult", False, 8), ("young", False, 10), ("young", True, 10), ("old", False, 6)]
)
def test_road_wear_after_two_weeks(age, explorer, most):
    who = walker("ada", age=age, explorer=explorer)
    land = Land(people=[who])
    assert maximum_energy(land.draft, land.party.but(time_out={"ada": 14 * DAY_MINUTES}), who.shared).total == most


def test_a_camp_is_rolled_once_and_its_sentry_gains_less():
    land, dice = afternoon(people=[walker("ada"), walker("bo")]), Dice()
    land.set_own(sentry="bo")
    for id in "ada", "bo":
        land.draft.put(Vigour(id=id, energy=0))
    land.take("camp", dice)
    land.take("rest", dice)
    assert (vigour(land).energy, vigour(land, "bo").energy, land.own.camp) == (8, 6, "hidden")
    assert dice.asked.count(("Ada", "Cunning")) == 1
    assert "(d20)" in land.journal()


def test_bad_weather_halves_a_rest_outside_camp():
    land = afternoon()
    land.set(weather="storm")
    land.draft.put(Vigour(id="ada", energy=0))
    land.take("rest", Dice(Endurance=2))
    assert vigour(land).energy == 1


def test_days_in_a_haven_heal_and_end_road_wear():
    land = Land()
    land.zone("inn", HOME, haven=True)
    with pytest.raises(Refusal, match="not in a haven"):
        land.run(procedures.stay, days=2)
    land.set(zone="inn", time_out={"ada": 33 * DAY_MINUTES})
    land.draft.put(Vigour(id="ada", energy=0, exhaustion=9))
    journey_harm(id="ada", lost=9, wounds=5).put(land.draft)
    land.run(procedures.stay, days=2)
    assert (vigour(land), watch_of(land.party), land.party.days_out("ada")) == (Vigour(id="ada", energy=12), 14, 0)
    assert health_of(land.draft, "ada") == Health(wounds=1)


def test_foraging_and_rivers_fill_the_packs():
    land = afternoon("forest")
    land.take("forage", Dice(Survival=7))
    assert (stock(land.draft, land.party, "ration"), stock(land.draft, land.party, "water")) == (6, 6)
    land = afternoon("desert")
    land.take("forage", Dice(Survival=11))
    assert (stock(land.draft, land.party, "ration"), stock(land.draft, land.party, "water")) == (4, 0)
    land.path("river", HOME, NEXT)
    land.take("travel", side=SOUTH)
    assert stock(land.draft, land.party, "water") == 5


def test_the_weather_remembers_and_falls_as_snow_in_the_cold():
    land = afternoon("glacier")
    land.take("rest", Dice(Weather_check=10))
    assert (land.party.weather, land.party.wi) == ("clear", -2)
    land.take("rest", Dice(Weather_check=10, New_weather=12))
    assert (land.party.weather, land.party.wi) == ("rain", -3)
    assert sky_of(land.draft, land.party).name == "snow"
    sky = sky_of(land.draft, land.party.but(weather="storm"))
    assert (sky.name, sky.danger) == ("blizzard", 3)


def test_a_lost_party_maps_what_it_sees_where_it_believes_until_it_scouts():
    land = afternoon("forest")
    land.take("travel", Dice(Navigation=7, **{"Veer (1 is left)": 1}), side=SOUTH)
    true, beyond = neighbour(HOME, SOUTH_EAST), Hex(7, 2)
    assert (land.party.hex, land.party.believed, grade(land, beyond)) == (true, NEXT, UNKNOWN)
    assert (NEXT, true, VISITED) in knowledge_of(land.draft, land.id, land.map_id).sightings
    heard = land.journal(players=True)
    assert "Travel south" in heard
    assert not any(word in heard for word in ("lost", "veer", land.map.number(true), "south-east"))
    land.take("scout")
    assert (land.party.lost, grade(land, true), grade(land, beyond)) == (False, VISITED, SEEN)


def test_a_veer_into_water_keeps_the_party_in_place_and_a_known_road_ends_being_lost():
    land = afternoon("forest")
    paint(land.draft, land.map_id, [neighbour(HOME, SOUTH_EAST)], "lake")
    land.path("road", neighbour(HOME, NORTH), neighbour(HOME, NORTH_WEST))
    land.take("travel", Dice(Navigation=2, **{"Veer (1 is left)": 1}), side=SOUTH)
    assert (land.party.hex, land.party.believed) == (HOME, NEXT)
    land.take("travel", Dice(Navigation=8), side=NORTH)
    assert not land.party.lost


def test_mountains_hide_what_lies_behind_them():
    land = afternoon("hills")
    paint(land.draft, land.map_id, [Hex(5, 4)], "mountains")
    land.take("travel", side=SOUTH)
    assert (grade(land, Hex(5, 4)), grade(land, Hex(5, 5)), grade(land, Hex(7, 3))) == (SEEN, UNKNOWN, SEEN)


def test_exploring_takes_watches_and_finds_what_awareness_meets():
    land = afternoon("forest")
    for id, tn in ("cache", 7), ("crypt", 8):
        land.draft.put(Feature(id=id, map=land.map_id, hex=HOME, icon="ruin", name=id, visibility="hidden", tn=tn))
    land.take("explore", Dice(Mobility=5))
    assert (land.own.searching, grade(land, HOME)) == (1, VISITED)
    land.take("explore", Dice(Awareness=7))
    assert (grade(land, HOME), knowledge_of(land.draft, land.id, land.map_id).found) == (EXPLORED, {"cache"})
    assert "crypt" not in land.journal(players=True)


def test_a_rumour_names_a_place_and_eases_the_search():
    land = afternoon("plains")
    land.draft.put(Feature(id="c", map=land.map_id, hex=HOME, icon="ruin", name="A crypt", visibility="hidden", tn=9))
    land.run(roll_rumour)
    assert "A rumour tells of A crypt" in land.journal(players=True)
    land.take("explore", Dice(Awareness=7))
    assert "c" in knowledge_of(land.draft, land.id, land.map_id).found


def test_at_deep_depth_the_party_picks_its_way_zone_by_zone():
    land = afternoon("farmland")
    land.draft.put(DepthChoice(depth="deep"))
    for id, danger in ("bridge", 0), ("marsh", 2):
        land.zone(id, HOME, bars=(SOUTH,), danger=danger)
    land.zone("tower", HOME)
    links = (Link(start="marsh", end="tower", hidden=True), Link(start="open", end="marsh"))
    land.draft.put(ZoneLinks(id=f"{land.map_id}/5,2", map=land.map_id, hex=HOME, links=links))
    with pytest.raises(Refusal, match="No known link"):
        land.take("explore", to="tower")
    land.take("explore", to="marsh")
    land.take("explore", to="tower")
    land.take("travel", Dice(Which_way=["open", "bridge"]), side=SOUTH)
    assert [room.name for room in rooms(land)][:2] == ["Marsh", "Bridge"]
    assert SIDES[SOUTH] not in land.journal()


@pytest.mark.parametrize("fault", ["water", "edge", "load", "wall"])
def test_an_impossible_move_says_why_costs_nothing_and_can_be_overruled(fault):
    land = afternoon(people=[walker("ada", load=13 * (fault == "load"))], at=Hex(5, 7) if fault == "edge" else HOME)
    paint(land.draft, land.map_id, [NEXT] * (fault == "water"), "sea")
    if fault == "wall":
        land.draft.put(Edge(id="w", map=land.map_id, hex=NEXT, side=NORTH, kind="wall"))
    before = land.party
    why = {"water": "no boat", "edge": "off the map", "load": "more than an Endurance of 12", "wall": "A wall"}
    with pytest.raises(Refusal, match=why[fault]):
        land.take("travel", side=SOUTH)
    assert (land.party, vigour(land).energy) == (before, 12)
    land.take("travel", side=SOUTH, force=True)
    assert land.party.hex == neighbour(before.hex, SOUTH)
    assert "The GM overrules" in land.journal()


def test_a_boat_bears_the_load_afloat_and_is_one_overland():
    land = afternoon(people=[walker("ada", load=7)])
    land.set(carriers=(Carrier(id="b", name="Boat", boat=True),))
    assert burdens(land.draft, land.party)["ada"].load == 11
    paint(land.draft, land.map_id, [NEXT], "lake")
    land.take("travel", side=SOUTH)
    assert vigour(land).energy == 10


@pytest.mark.parametrize(
    ("special", "energy", "count"), [("", 9, 3), ("Trailblaze", 9, 3), ("Conceal Trail", 8, 2), ("Track", 8, 3)]
)
def test_specials_cost_energy_and_have_their_effect(special, energy, count):
    land = afternoon("hills", [walker("ada", explorer=True)])
    land.take("travel", Dice(Navigation=8), side=SOUTH, special=special)
    assert (vigour(land).energy, len(rooms(land)), land.own.tracking) == (energy, count, special == "Track")


def test_acclimating_spares_exposure_for_a_day():
    land = afternoon("plains", [walker("ada", explorer=True, ti_band=(-2, 1))])
    land.take("scout", special="Acclimate")
    assert (vigour(land).energy, land.party.condition("acclimated")) == (9, 1)
    for left in 1, 1, 1, 1, 0:
        land.take("camp")
        assert land.party.condition("acclimated") == left
    assert "Acclimate wears off." in land.journal()


def test_a_march_keeps_the_routine_and_halts_for_a_reminder_and_at_its_goal():
    land, goal = Land("farmland", size=(20, 20)), Hex(5, 9)
    for use in "ration", "water":
        top_up(land.draft, land.id, use, 5)
    land.draft.put(Reminder(id="r", text="The fair", minute=start_of(7)))
    land.run(procedures.set_out, goal=goal)
    assert (watch_of(land.party), land.party.hex, land.own.camp) == (7, Hex(5, 5), "hidden")
    land.run(procedures.march)
    assert (watch_of(land.party), land.party.hex, land.party.route) == (15, goal, ())


def test_a_march_halts_before_anyone_is_exhausted():
    land = afternoon("hills", [walker("ada", load=9)])
    land.run(procedures.set_out, goal=Hex(5, 6))
    assert (land.party.hex, vigour(land).exhaustion) == (NEXT, 0)
    assert "would exhaust Ada" in land.journal()


@pytest.mark.parametrize(
    ("depth", "asked", "watch", "rations"), [("lacking", [], 9, 5), ("shallow", ["Navigation", "Survival"], 11, 3)]
)
def test_the_lighter_depths_cover_a_route_at_once(depth, asked, watch, rations):
    land, dice = Land("forest"), Dice(Navigation=6, Survival=2)
    top_up(land.draft, land.id, "ration", 5)
    land.draft.put(DepthChoice(depth=depth))
    land.run(procedures.set_out, dice, goal=Hex(5, 6))
    assert (land.party.hex, watch_of(land.party), [what for who, what in dice.asked if who != "The clock"]) == (
        Hex(5, 6),
        watch,
        asked,
    )
    assert (stock(land.draft, land.party, "ration"), vigour(land).energy, grade(land, Hex(5, 5))) == (
        rations,
        12,
        VISITED,
    )


def test_split_parties_keep_their_own_clocks_and_knowledge_until_they_join():
    land = afternoon(people=[walker("ada"), walker("bo")])
    other = roster.split_party(land.draft, land.party, "Scouts", ["bo"])
    land.take("travel", side=SOUTH)
    assert (land.party.members, watch_of(land.draft.get(Party, other.id))) == (("ada",), 3)
    assert [grade_at(land.draft, other.id, land.map, at) for at in (NEXT, Hex(5, 4))] == [SEEN, UNKNOWN]
    parties.join(land.draft, Dice(), party=other.id, other=land.id)
    (joined,) = land.draft.all(Party)
    assert (joined.members, watch_of(joined), grade_at(land.draft, other.id, land.map, Hex(5, 4))) == (
        ("bo", "ada"),
        4,
        SEEN,
    )


@pytest.mark.parametrize(("water", "days"), [("lake", 5), ("sea", 0)])
def test_a_lake_gives_water_from_its_shore(water, days):
    land = afternoon()
    paint(land.draft, land.map_id, [NEXT], water)
    land.take("rest")
    assert stock(land.draft, land.party, "water") == days


def test_a_march_takes_a_special_on_its_first_watch():
    land = afternoon(people=[walker("ada", explorer=True)])
    land.run(procedures.set_out, goal=Hex(5, 4), special="Track")
    assert (land.party.hex, land.own.tracking, land.journal().count("tries Track")) == (Hex(5, 4), True, 1)


def test_a_forecast_counts_the_cliff_on_the_way():
    land = afternoon(people=[walker("ada", load=5.9, pools={"vitality": "d8+d6"})])
    land.draft.put(Edge(id="e", map=land.map_id, hex=NEXT, side=NORTH, kind="cliff"))
    expected = forecast(land.draft, land.party, (NEXT,))
    assert (expected.spent, expected.exhaustion) == ({"ada": 24 + 3}, {"ada": 10 + 3})


def test_camping_does_not_heal_the_wounds_of_thirst():
    land = Land("desert")
    for _ in range(6 * 3):
        land.take("camp")
    assert health_of(land.draft, "ada").wounds == 2


def test_the_journal_says_when_supplies_raise_a_multiplier():
    land = afternoon("forest", people=[walker("ada", load=2.9)])
    land.take("forage", Dice(Survival=5))
    assert land.journal().count("raise Ada's multiplier to 2") == 1
