"""The house defaults over many seeded watches."""

from collections import Counter

import pytest

from hexjourney.core.calendar import Calendar
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import neighbour
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.energy import Vigour
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY, start_of
from hexjourney.rulebooks.journey.travel.supplies import top_up
from hexjourney.rulebooks.journey.travel.watch import Watch, open_watch
from hexjourney.world.maps import HexMap
from tests.travelling import HOME, SOUTH, Land, seeded, walker

POOLS = ("d6+d4", "d6+d6", "d8+d4", "d8+d6")


def party_in(terrain, load=3, **options):
    return Land(terrain, [walker(f"w{n}", dice, load) for n, dice in enumerate(POOLS)], **options)


@pytest.mark.parametrize(
    ("terrain", "weather", "rooms", "veers"),
    [
        ("plains", (27, 44, 11, 14, 3), 1.4, 4),
        ("forest", (24, 43, 12, 16, 5), 2.5, 12),
        ("jungle", (9, 34, 16, 24, 16), 4.2, 31),
    ],
)
def test_weather_rooms_and_veers_agree_with_the_table(terrain, weather, rooms, veers):
    land, roller, count = party_in(terrain), seeded(5), 1000
    land.draft.put(land.draft.get(HexMap, land.map_id).but(ti=-3 * (terrain == "jungle")))
    start, skies, total, lost = land.draft, Counter(), 0, 0
    sky = {"weather": "clear", "wi": -3}
    for _ in range(count):
        land.draft = Draft(start)
        land.set(minute=start_of(4), **sky)
        skies[sky["weather"]] += 1
        land.take("travel", roller, side=SOUTH)
        total, lost = total + len(land.draft.get(Watch, land.id).rooms), lost + land.party.lost
        sky = {"weather": land.party.weather, "wi": land.party.wi}
    shares = [100 * skies[kind] / count for kind in ("clear", "cloudy", "fog", "rain", "storm")]
    assert shares == pytest.approx(weather, abs=7)
    assert total / count == pytest.approx(rooms, abs=0.2)
    assert 100 * lost / count == pytest.approx(veers, abs=3.5)


def ten_days(land, hexes, seed):
    """The day of the first collapse, if any, and the obstacles met."""
    start, roller, met = land.draft, seeded(seed), 0
    land.draft = Draft(start)
    try:
        for hour in range(10 * WATCHES_A_DAY):
            land.set(hex=HOME, believed=None)
            for use in "ration", "water":
                top_up(land.draft, land.id, use, 2 * (hour % WATCHES_A_DAY == 0))
            land.take("travel" if hour % WATCHES_A_DAY < hexes else "camp", roller, side=SOUTH)
            while open_watch(land.draft, land.id):
                met += 1
                land.run(procedures.overrule_obstacle, roller, how="skip")
            if any(each.collapsed for each in land.draft.all(Vigour)):
                return hour // WATCHES_A_DAY + 1, met
        return None, met
    finally:
        land.draft = start


@pytest.mark.parametrize(
    ("terrain", "season", "load", "hexes", "collapses"),
    [
        ("forest", "spring", 3, 3, range(1)),
        ("mountains", "winter", 3, 2, range(3)),
        ("desert", "summer", 3, 2, range(5, 9)),
        ("mountains", "spring", 9, 2, range(8, 9)),
    ],
)
def test_the_balance_of_ten_days(terrain, season, load, hexes, collapses):
    land = party_in(terrain, load)
    land.draft.put(Calendar(first_season=season))
    # They set out after the meal. With the meal between two marches, the desert is just bearable.
    land.set(minute=start_of(3))
    days = [day for seed in range(8) if (day := ten_days(land, hexes, seed)[0])]
    assert len(days) in collapses
    assert load < 9 or max(days) <= 4


def test_the_wild_brings_about_an_obstacle_a_day_and_a_road_fewer():
    land = party_in("forest", wild=True)
    wild = sum(ten_days(land, 3, seed)[1] for seed in range(12)) / 120
    land.path("road", HOME, neighbour(HOME, SOUTH))
    road = [ten_days(land, 3, seed) for seed in range(12)]
    assert 0.7 < wild < 1.3
    assert 0.35 < sum(met for _, met in road) / 120 < 0.7
    assert not any(day for day, _ in road)
