"""One clock: a span gives the same whether it is passed whole or in pieces, at every depth."""

from itertools import pairwise
from random import Random

import pytest

from hexjourney.characters.harm import Condition, Harm
from hexjourney.core.calendar import DAY_MINUTES, Reminder, date_text
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.kinds import all_kinds
from hexjourney.operations import parties
from hexjourney.operations.health import change_rulebook
from hexjourney.operations.timekeeping import clock_for
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.depth import DEPTHS, DepthChoice
from hexjourney.rulebooks.journey.travel.energy import Vigour
from hexjourney.rulebooks.journey.travel.hours import start_of
from hexjourney.rulebooks.journey.travel.party import change_journey_party
from hexjourney.rulebooks.journey.travel.supplies import top_up
from hexjourney.rulebooks.journey.travel.waiting import wait_by_routine
from hexjourney.travel.clock import Activity, Clock, Listener
from hexjourney.travel.dates import MAX_DAYS, skip_excess
from hexjourney.travel.holders import SUPPLIES, stock
from hexjourney.travel.listeners import around
from hexjourney.travel.party import Party, TimedCondition
from hexjourney.travel.roster import split_party
from tests.health.bodies import RULEBOOKS
from tests.journey_records import health_of, journey_harm
from tests.travel.test_meetings import facing
from tests.travelling import HOME, READY, SOUTH, Dice, Land, seeded, walker, watch_of

BOOKKEEPING = ("counter", "watch", "journal")


def worn_party(depth, random):
    """Hurt, tired and short of supplies, with reminders to come."""
    land = Land(random.choice(("plains", "desert", "tundra", "forest")), READY, size=(12, 20))
    draft = land.draft
    draft.put(DepthChoice(depth=depth))
    journey_harm(id="ansa", lost=6, wounds=3).put(draft)
    draft.put(Vigour(id="brannoch", energy=1, exhaustion=random.randint(0, 5)))
    draft.put(Harm(id="corvin", conditions=(Condition(name="Fever", minutes_left=700),)))
    change_rulebook(draft, random.choice(RULEBOOKS))
    draft.put(land.party.with_condition(TimedCondition(key="acclimated", name="Salve", amount=1, minutes_left=1000)))
    for number in range(4):
        draft.put(Reminder(id=f"r{number}", text=f"Event {number}", minute=random.randrange(500, 3 * DAY_MINUTES)))
    return land


def outcome(land, play):
    """Every record after this play, and the reminders that came up. The land is left as it was."""
    start = land.draft
    land.draft = Draft(start)
    play()
    records = {name: land.draft.all(kind) for name, kind in all_kinds().items() if name not in BOOKKEEPING}
    reminders = [line for line in land.journal().splitlines() if line.startswith("Reminder")]
    land.draft = start
    assert len(reminders) == 4
    return records, reminders


def pass_as(how, land, ends):
    clock = clock_for(land.draft, seeded(3))
    for end in ends:
        if how == "routine":
            wait_by_routine(clock, land.id, end)
        else:
            clock.advance(land.id, end, how)


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("how", ["routine", Activity(), Activity(rest="camp"), Activity(rest="haven", brief=True)])
def test_a_span_cut_at_any_minutes_gives_the_same(depth, how):
    random = Random(f"{depth} {how}")
    land = worn_party(depth, random)
    land.set_own(routine=("camp", "rest", "travel", "forage", "scout", "camp"))
    end = random.randrange(4 * DAY_MINUTES, 7 * DAY_MINUTES)
    cuts = sorted(random.sample(range(land.party.minute, end), 25))
    whole = outcome(land, lambda: pass_as(how, land, [end]))
    assert whole == outcome(land, lambda: pass_as(how, land, [*cuts, end]))
    assert whole[0]["party"][0].minute == end
    assert whole[0]["vigour"] != land.draft.all(Vigour)


@pytest.mark.parametrize("depth", DEPTHS)
def test_days_in_a_haven_and_setting_the_date_give_the_same_in_pieces(depth):
    land = worn_party(depth, Random(depth))

    def stay(*spans):
        dice = seeded(1)
        for days in spans:
            land.run(procedures.stay, dice, days=days, force=True)

    def set_clock(*minutes):
        dice = seeded(1)
        for minute in minutes:
            land.run(parties.set_clock, dice, minute=minute)

    assert outcome(land, lambda: stay(6)) == outcome(land, lambda: stay(1, 3, 2))
    whole = outcome(land, lambda: set_clock(start_of(30)))
    assert whole == outcome(land, lambda: set_clock(start_of(3), start_of(11), start_of(30)))


@pytest.mark.parametrize("depth", ["lacking", "shallow"])
@pytest.mark.parametrize("seed", range(4))
def test_a_trip_gives_the_same_in_any_legs(depth, seed):
    random = Random(seed)
    land = worn_party(depth, random)
    for use in SUPPLIES:
        top_up(land.draft, land.id, use, 14)

    def travel(*rows):
        dice = seeded(seed)
        for row in rows:
            land.run(procedures.set_out, dice, goal=Hex(5, row))

    whole = outcome(land, lambda: travel(13))
    assert whole == outcome(land, lambda: travel(*sorted(random.sample(range(3, 13), 4)), 13))
    assert whole[0]["party"][0].hex == Hex(5, 13)


def test_a_rulebook_of_its_own_hears_the_minutes_that_it_asks_for():
    land = Land()
    turns, stretches = [], []
    every_turn = Listener(lambda stretch: turns.append(stretch.end), every=10)
    torch = Listener(lambda stretch: stretches.append((stretch.start, stretch.end)), due=lambda draft, party: 497)
    Clock(land.draft, Dice(), around(every_turn, torch)).advance(land.id, 505, Activity())
    assert turns == [490, 500]
    assert stretches == list(pairwise((480, 490, 497, 500, 505)))
    assert not land.draft.all(Vigour)


def supplied(land):
    for use in SUPPLIES:
        top_up(land.draft, land.id, use, 5)
    return land


@pytest.mark.parametrize(("minutes", "ends"), [(3, 3), (120, 3), (121, 4), (239, 4)])
def test_odd_minutes_keep_the_watches_and_the_one_meal(minutes, ends):
    land = supplied(Land("farmland"))
    clock_for(land.draft, Dice()).advance(land.id, land.party.minute + minutes, Activity())
    land.take("travel", side=SOUTH)
    assert (watch_of(land.party), stock(land.draft, land.party, "ration")) == (ends, 4)


def test_a_fight_between_watches_takes_its_minutes():
    land = Land("forest")
    land.run(procedures.overrule_obstacle, how="insert", obstacle="bandits")
    land.run(procedures.return_from_fight, seconds=125, result="won")
    assert date_text(land.draft, land.party.minute) == "Morning (08:03), 1 Early Spring, year 1"


@pytest.mark.parametrize(("minutes", "ends"), [(2, 4), (239, 4), (250, 5), (400, 6)])
def test_a_fight_counts_towards_its_watch_unless_it_outlasts_it(minutes, ends):
    land = facing("bandits")
    land.run(procedures.return_from_fight, seconds=60 * minutes, result="won")
    assert watch_of(land.party) == ends


def test_a_short_fight_does_not_break_a_day_of_rest():
    land = supplied(Land("forest"))
    journey_harm(id="ada", wounds=2).put(land.draft)
    land.run(procedures.overrule_obstacle, how="insert", obstacle="bandits")
    land.run(procedures.return_from_fight, seconds=30, result="won")
    for _ in range(6):
        land.take("camp")
    assert health_of(land.draft, "ada").wounds == 1


def test_a_far_date_is_set_with_its_reminders_and_no_road_wear():
    land = Land(people=[walker("ada")])
    land.draft.put(Reminder(id="comet", text="The comet", minute=9000 * DAY_MINUTES))
    land.run(parties.set_clock, minute=999_999 * DAY_MINUTES)
    assert "Reminder: The comet (Night, 1 Early Spring, year 26)" in land.journal()
    assert (land.party.minute, land.party.days_out("ada"), land.party.hex) == (999_999 * DAY_MINUTES, 0, HOME)


def test_a_party_that_waits_forages_by_its_routine():
    land = Land("forest", [walker("ada"), walker("bo")])
    other = split_party(land.draft, land.party, "Foragers", ["bo"])
    change_journey_party(land.draft, other.id, routine=("camp", "forage", "forage", "travel", "travel", "camp"))
    land.run(parties.set_clock, minute=land.party.minute + 4 * DAY_MINUTES)
    land.run(parties.join, other=other.id)
    (joined,) = land.draft.all(Party)
    assert stock(land.draft, joined, "ration") > 0
    assert (joined.hex, joined.days_out("ada"), joined.days_out("bo")) == (HOME, 0, 4)


def test_a_members_condition_runs_down_through_time_that_is_not_played():
    land = Land()
    land.draft.put(Harm(id="ada", conditions=(Condition(name="Curse", minutes_left=400 * DAY_MINUTES),)))
    skip_excess(clock_for(land.draft, Dice()), land.party, land.party.minute + (MAX_DAYS + 399) * DAY_MINUTES)
    assert [each.minutes_left for each in land.draft.get(Harm, "ada").conditions] == [DAY_MINUTES]
