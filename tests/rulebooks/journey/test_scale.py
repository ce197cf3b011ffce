import pytest

from hexjourney.combat.morale import MoraleRules
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import wording
from hexjourney.operations import overrules
from hexjourney.rulebooks.journey.combat import system, turns
from hexjourney.rulebooks.journey.powers import Power
from hexjourney.rulebooks.journey.sheet import Skill


def test_initiative_is_taken_from_twenty(bout, plain):
    party, foes = [plain(name) for name in ("Eric", "Lisa", "Jon", "Tom")], [plain(name) for name in "ABCD"]
    fight = bout(party, foes, (7, 9, 3, 5, 1, 3, 12, 6))
    assert list(fight.ticks.values()) == [13, 11, 17, 15, 19, 17, 8, 14]
    assert (fight.acting, fight.scale.now) == ("C", 8)


def test_ticks_below_and_at_zero_both_work_and_can_be_shifted(bout, plain):
    fight = bout([plain("Ann")], [plain("Bob")], (23, 20))
    assert fight.ticks == {"Ann": -3, "Bob": 0}
    fight.do("Pass")
    assert (fight.acting, fight.scale.now) == ("Bob", 0)
    fight.do("Condition", text="Dazed", ticks=6)
    fight.do("Pass")
    fight.run(turns.shift.call(fight=fight.id))
    assert (fight.ticks, fight.scale.effects[0].until) == ({"Ann": 0, "Bob": 3}, 5)
    assert system.view(fight.draft, fight.fight).seconds == 2


def test_someone_dropped_in_a_tie_still_acts_and_pays_for_the_reaction_too(bout, plain):
    fight = bout([plain("Ann")], [plain("Bob", minor=True, health="d8+2"), plain("Cy")], (3, 3, 1))
    fight.do("Attack", "Bob", 9, "dodge", 2, 10, 8)
    assert fight.harm("Bob").down and fight.acting == "Bob"
    fight.do("Attack", "Ann", 9, "none", 1, 8)
    assert fight.harm("Ann").lost == 1
    assert fight.ticks["Bob"] == 17 + 4 + 12


def test_the_fight_is_not_over_until_the_last_foe_has_struck_back(bout, plain):
    fight = bout([plain("Ann")], [plain("Bob")], (3, 3))
    fight.do("Attack", "Bob", 9, "none", 20, 1)
    assert fight.harm("Bob").dead and system.outcome(fight.draft, fight.fight) is None
    fight.do("Attack", "Ann", 9, "none", 1, 8)
    assert system.outcome(fight.draft, fight.fight) == "won"


def test_the_gm_picks_the_order_within_a_tie(bout, plain):
    fight = bout([plain("Ann")], [plain("Bob")], (3, 3))
    fight.do("Act first", by="Bob")
    assert fight.acting == "Bob"


@pytest.mark.parametrize(("passes", "order"), [(0, ["B", "C", "D"]), (1, ["C", "D"]), (2, ["D"])])
def test_removing_whoever_is_acting_skips_and_repeats_nobody(bout, plain, passes, order):
    fight = bout([plain("A"), plain("B")], [plain("C"), plain("D")], (5, 5, 5, 4))
    for _ in range(passes):
        fight.do("Pass")
    fight.gm(overrules.remove, fight.acting)
    acted = []
    while fight.scale.now <= 16:
        acted.append(fight.acting)
        fight.do("Pass")
    assert acted == order


@pytest.mark.parametrize(("roll", "tick"), [(4, 16), (25, 10)])
def test_a_latecomer_lands_by_the_best_opening_roll(duel, roll, tick):
    fight = duel()
    fight.run(overrules.add.call(fight=fight.id, source="bob", side="foes"), roll)
    assert fight.ticks["Bob 2"] == tick


def test_the_surprised_cannot_react_until_their_first_turn(duel):
    fight = duel(setup={"surprised": ("foes",)})
    assert ("Bob", "Defence") not in fight.do("Attack", "Bob", 9, 1, 8)
    assert ("Ann", "Defence") in fight.do("Attack", "Ann", 9, "none", 1, 8)
    assert ("Bob", "Defence") in fight.do("Attack", "Bob", 9, "none", 1, 8)


SPELL = Power(id="p", name="Doom", ongoing=True, damage="d4")


def test_a_dodge_breaks_off_a_spell(bout, plain):
    fight = bout([plain("Jon", powers=(SPELL,), weight=5)], [plain("Bob")], (2, 1))
    fight.do("Doom", "Bob")
    fight.gm(overrules.set_gauge, "Bob", gauge="tick", value=22)
    assert (fight.ticks["Jon"], fight.scale.now) == (30, 22)
    fight.do("Attack", "Jon", 5, "dodge", 9)
    assert (fight.acting, fight.scale.now, fight.harm("Bob").lost) == ("Jon", 27, 0)


def test_an_ongoing_spell_takes_effect_as_its_casters_turn_begins(duel, plain):
    fight = duel(plain("Ann", powers=(SPELL,)))
    fight.do("Doom", "Bob")
    assert fight.harm("Bob").lost == 0
    fight.do("Other", "", 3, 8, action="full")
    assert (fight.acting, fight.scale.now, fight.harm("Bob").lost) == ("Ann", 22, 3)


def test_a_skill_of_two_minutes_is_240_ticks_and_ongoing(duel, hero):
    ann = hero(skills=(Skill(name="Lockpicking", rank=3, minutes=2),))
    fight = duel(ann)
    fight.do("Skill", "Lockpicking", needs=4)
    assert (fight.ticks["Ann"], list(fight.scale.ongoing)) == (250, ["ann"])
    fight.do("Skill", "Mobility", 4, takes=1, unit="hours")
    assert fight.ticks["Bob"] == 7215
    assert "Ann rolls 4 for Lockpicking against 4: success" in fight.log


def test_a_timed_condition_ends_on_its_tick(duel):
    fight = duel()
    fight.do("Condition", by="Bob", text="Dazed", ticks=5)
    fight.do("Pass")
    assert [bar.end for bar in system.view(fight.draft, fight.fight).order.stretches] == [15]
    fight.do("Pass")
    assert not fight.scale.effects and "Bob: Dazed ends." in fight.log


def test_a_waiter_steps_in_one_tick_ahead_of_whoever_is_next(duel):
    fight = duel()
    fight.do("Wait")
    assert (fight.ticks, fight.action("Wait").reason) == ({"Bob": 15}, "Everyone else is waiting or down.")
    fight.do("Step in now", by="Ann")
    assert (fight.acting, fight.ticks["Ann"], fight.scale.now) == ("Ann", 14, 15)
    fight.do("Pass")
    assert (fight.acting, fight.ticks) == ("Bob", {"Bob": 15, "Ann": 18})


def test_a_waiter_steps_in_on_the_next_tick_and_never_in_the_past(bout, plain):
    fight = bout([plain("Ann"), plain("Al")], [plain("Bob"), plain("Cy")], (10, 10, 5, 5))
    for label in "Wait", "Wait", "Pass":
        fight.do(label)
    fight.do("Step in now", by="Ann")
    fight.do("Step in next tick", by="Al")
    assert (fight.ticks["Ann"], fight.ticks["Al"], fight.acting) == (15, 16, "Ann")


def test_waiters_come_back_when_nobody_else_is_left_on_the_scale(bout, plain):
    fight = bout([plain("Ann")], [plain("Bob"), plain("Cy")], (10, 9, 8))
    fight.do("Wait")
    fight.do("Wait")
    fight.do("Flee")
    assert fight.ticks == {"Ann": 13, "Bob": 13}


def test_a_free_action_keeps_the_turn_and_a_reaction_costs_ticks_out_of_turn(duel):
    fight = duel()
    fight.do("Other", text="shouts", action="free")
    fight.do("Reaction", by="Bob", text="flinches", action="instant")
    assert (fight.acting, fight.ticks) == ("Ann", {"Ann": 10, "Bob": 17})
    with pytest.raises(Refusal, match="not Bob's turn"):
        fight.gm(turns.wait, "Bob")


@pytest.mark.parametrize(
    ("answers", "result"), [(("roll", "1 2", "fled"), "won"), (("roll", "4 4"), None), (("surrendered",), "won")]
)
def test_morale_is_offered_once_when_half_of_the_foes_are_down(bout, plain, answers, result):
    fight = bout([plain("Ann")], [plain("Bob"), plain("Cy")], (10, 5, 4))
    fight.draft.put(MoraleRules())
    fight.do("Attack", "Bob", 9, "none", 20, 1, *answers)
    assert system.outcome(fight.draft, fight.fight) == result
    assert fight.fight.morale_tested


def test_what_the_gm_types_stays_out_of_the_players_log(duel):
    fight = duel()
    fight.do("Condition", text="CANARY", ticks=3)
    fight.do("Other", text="CANARY", action="quick", ongoing=True)
    assert fight.log.count("CANARY") == 4
    assert not any("CANARY" in wording(line, players=True) for _, line in fight.draft.lines)
