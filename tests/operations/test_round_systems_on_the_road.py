"""Jorune, Indivisible and OpenD20 between the watches of a journey."""

import pytest

from hexjourney.combat.systems import system_named
from hexjourney.core.procedures import run_through
from hexjourney.core.rules_choice import RulesChoice
from hexjourney.operations import fights, overrules
from hexjourney.rulebooks.jorune.sheet import JoruneRules
from hexjourney.rulebooks.jorune.wounds import JoruneHarm, Wound, harm_in
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.energy import is_down
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY
from hexjourney.rulebooks.journey.travel.supplies import top_up
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.holders import SUPPLIES
from tests.health.bodies import report
from tests.travel.test_meetings import facing
from tests.travelling import READY, Dice, Land, seeded


@pytest.mark.parametrize("name", ["jorune", "indivisible", "opend20"])
def test_an_ambush_is_fought_in_the_campaigns_system_and_its_harm_comes_back(name):
    land, system, roller = facing("bandits", people=READY), system_named(name), seeded(1)
    draft = land.draft
    draft.put(RulesChoice(rulebook=name))
    run_through(draft, roller, procedures.meet(draft, Dice(Awareness=2), party=land.id, choice="ambush"))
    fight = fights.open_fight(draft, land.id)
    cards = system.view(draft, fight).cards
    assert {(card.token.side, "Surprised" in card.conditions) for card in cards} == {("party", False), ("foes", True)}
    run_through(draft, roller, overrules.damage.call(fight=fight.id, who="corvin", amount=21))
    run_through(draft, roller, overrules.withdraw.call(fight=fight.id, who="foes", how="fled"))
    run_through(draft, roller, fights.close.call(fight=fight.id))
    assert is_down(draft, "corvin") and report(draft, "ansa").share == 1
    assert open_watch(draft, land.id) is None


@pytest.mark.parametrize(("tends", "grade", "stamina"), [(False, "major", 8), (True, "minor", 3)])
def test_a_week_of_watches_festers_a_wound_or_mends_one_that_is_tended(tends, grade, stamina):
    land = Land("farmland", READY)
    land.draft.put(RulesChoice(rulebook="jorune"))
    land.draft.put(JoruneRules(tends=tends))
    land.draft.put(JoruneHarm(id="corvin", wounds=(Wound(),)))
    land.take("camp")
    for _ in range(7 * WATCHES_A_DAY):
        for use in SUPPLIES:
            top_up(land.draft, land.id, use, 1)
        land.take("rest", Dice(**{"First aid for Corvin Ashlock": 1}))
    assert [(each.grade, each.stamina) for each in harm_in(land.draft, "corvin").wounds] == [(grade, stamina)]
