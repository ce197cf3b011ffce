"""Health goes from one rulebook to another, and a unique foe's from one fight to the next."""

from itertools import permutations
from random import Random

import pytest

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.harm import harm_of
from hexjourney.combat import road_harm
from hexjourney.combat.carrying import CreatureWounds, FormerWounds
from hexjourney.combat.conditions import condition_texts
from hexjourney.combat.fight import roster
from hexjourney.combat.health import health_named, share_left
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.draft import Draft
from hexjourney.core.procedures import run_through
from hexjourney.operations import fights, overrules
from hexjourney.operations.health import change_rulebook, put_state, set_gauges
from hexjourney.operations.timekeeping import clock_for
from hexjourney.rulebooks.journey.combat import skills
from hexjourney.rulebooks.journey.combat.rules import JourneyRules
from hexjourney.rulebooks.journey.combat.stats import stats_of
from hexjourney.travel.clock import Activity
from tests.fighting import against
from tests.health.bodies import RULEBOOKS, in_each_rulebook, land_of, report
from tests.travelling import READY, Dice, seeded

each_pair = pytest.mark.parametrize(("home", "other"), list(permutations(RULEBOOKS, 2)))


def harms(draft, id):
    return {name: harm for name in RULEBOOKS if (harm := draft.find(health_named(name).HARM, id))}


def begin(draft, system, creature="bandit"):
    run_through(draft, seeded(1), against(creature, "1", system=system))
    return fights.open_fight(draft, "")


def close(draft):
    run_through(draft, seeded(1), fights.close.call(fight=fights.open_fight(draft, "").id))


def battered(rulebook, seed):
    draft, random = land_of(rulebook).draft, Random(seed)
    for id in READY:
        for _ in range(random.randint(1, 3)):
            road_harm.hurt(draft, seeded(random.random()), draft.get(Character, id), random.randint(1, 7), ())
    return draft


@each_pair
def test_a_fight_in_another_system_neither_heals_nor_leaves_a_second_health(home, other):
    for seed in range(3):
        draft = battered(home, seed)
        living = [id for id in READY if not harm_of(draft, id).dead]
        before = {id: (harms(draft, id), report(draft, id)) for id in living}
        begin(draft, other)
        for id in living:
            was, now = before[id][1], report(draft, id)
            assert list(harms(draft, id)) == [other]
            assert was.share - 0.15 <= now.share <= max(was.share, 0.12) and bool(now.state) == bool(was.state)
        close(draft)
        assert {id: (harms(draft, id), report(draft, id)) for id in living} == before
        assert not draft.all(FormerWounds)


@each_pair
def test_harm_and_death_in_another_system_come_home(home, other):
    draft = land_of(home).draft
    fight = begin(draft, other)
    for id, amount in ("ansa", 5), ("corvin", 99):
        run_through(draft, Dice(), overrules.damage.call(fight=fight.id, who=id, amount=amount))
    there = report(draft, "ansa").share
    close(draft)
    assert there - 0.11 <= report(draft, "ansa").share <= there < 1
    assert (report(draft, "corvin").state, report(draft, "dunya").share) == ("Dead", 1)
    assert {name for id in READY for name in harms(draft, id)} == {home}


@in_each_rulebook
def test_a_tour_of_the_rulebooks_heals_nobody_and_ends_as_it_began(rulebook):
    draft = battered(rulebook, 4)
    before = {id: (harms(draft, id), report(draft, id)) for id in READY}
    for name in *(name for name in RULEBOOKS if name != rulebook), rulebook:
        change_rulebook(draft, name)
        for id in READY:
            assert list(harms(draft, id)) == [name]
            assert report(draft, id).share <= max(0.12, before[id][1].share)
    assert {id: (harms(draft, id), report(draft, id)) for id in READY} == before


def test_a_change_of_rulebook_in_mid_fight_waits_for_the_fight():
    draft = land_of("journey").draft
    fight = begin(draft, "journey")
    run_through(draft, Dice(), overrules.damage.call(fight=fight.id, who="ansa", amount=5))
    change_rulebook(draft, "indivisible")
    assert report(draft, "ansa").brief == "5/10"
    close(draft)
    assert (report(draft, "ansa").summary, list(harms(draft, "ansa"))) == ("Wounds 7/14", ["indivisible"])


@in_each_rulebook
def test_a_unique_foe_keeps_its_harm_heals_by_the_clock_and_stays_dead(rulebook):
    land = land_of(rulebook)
    draft, health = land.draft, health_named(rulebook)

    def met_after(days, system=rulebook):
        later = Draft(draft)
        later.put(land.party.but(minute=land.party.minute + days * DAY_MINUTES))
        return share_left(later, health_named(system), roster(later, begin(later, system, "kraken"))[-1])

    kraken = roster(draft, begin(draft, rulebook, "kraken"))[-1]
    health.set_share(draft, kraken, 0.3)
    left = share_left(draft, health, kraken)
    close(draft)
    assert met_after(0) == left < met_after(3) < met_after(8) == 1
    assert 0 < met_after(0, "jorune" if rulebook == "journey" else "journey") <= left
    fight = begin(draft, rulebook, "kraken")
    run_through(draft, Dice(), overrules.damage.call(fight=fight.id, who=fight.combatants[-1], amount=999))
    close(draft)
    assert draft.get(Creature, "kraken").dead and not draft.all(CreatureWounds)


def test_journeys_conditions_and_trauma_outlast_a_fight_and_tell_in_the_next():
    land = land_of("journey")
    draft = land.draft
    draft.put(JourneyRules(trauma=True))
    fight = begin(draft, "journey")
    for text, ticks in ("Cursed", 0), ("Chilled", 1200), ("Dazzled", 10):
        run_through(
            draft, Dice(), skills.add_condition.call(fight=fight.id, who="ansa", text=text, ticks=ticks, modifier=-1)
        )
    run_through(draft, Dice(), overrules.damage.call(fight=fight.id, who="ansa", amount=5))
    run_through(draft, Dice(), overrules.withdraw.call(fight=fight.id, who="ansa", how="fled"))
    close(draft)
    assert condition_texts(draft, "ansa") == ["Trauma: head", "Cursed (-1 to rolls)", "Chilled (-1 to rolls)"]
    assert stats_of(draft, roster(draft, begin(draft, "journey"))[0]).modifier == -2
    close(draft)
    for minutes, left in (9, 3), (1, 2), (7 * DAY_MINUTES, 1):
        clock_for(draft, Dice()).advance(land.id, land.party.minute + minutes, Activity(rest="camp", fed=True))
        assert len(condition_texts(draft, "ansa")) == left
    assert "Cursed" not in land.journal(players=True)


def test_someone_raised_under_another_rulebook_does_not_get_back_the_wounds_that_killed_them():
    land = land_of("journey")
    land.run(set_gauges, who="ansa", values={"wounds": 6})
    change_rulebook(land.draft, "jorune")
    assert report(land.draft, "ansa").state == "Dead"
    put_state(land.draft, harm_of(land.draft, "ansa").but(dead=False), down_is_ticked=False)
    change_rulebook(land.draft, "journey")
    _, wounds = report(land.draft, "ansa").gauges
    assert report(land.draft, "ansa").state == "Unconscious" and wounds.value < wounds.high
