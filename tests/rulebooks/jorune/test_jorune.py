import pytest

from hexjourney.characters.harm import harm_of
from hexjourney.combat import staging
from hexjourney.combat.rounds import outcome, rounds_as_text
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import Call, procedure, run_through
from hexjourney.operations import fights
from hexjourney.rulebooks.jorune import care, turns
from hexjourney.rulebooks.jorune.sheet import JoruneRules, JoruneSheet, JoruneWeapon
from hexjourney.rulebooks.jorune.state import JoruneRound
from hexjourney.rulebooks.jorune.wounds import JoruneHarm, Wound, harm_in, step_name, steps_of
from tests.rulebooks import table

SWORD, BOW = JoruneWeapon(name="Sword"), JoruneWeapon(name="Bow", reach="ranged", level=2)
MINOR, MAJOR = Wound(), Wound(grade="major", stamina=8)


class Table(table.Table):
    def run(self, call, *answers):
        """Goes straight on to the next round, whose advantage rolls are the last of the answers."""
        return super().run(Call("test.and_next_round", {"call": call}), *answers)


@procedure("test.and_next_round")
def and_next_round(draft, roller, /, *, call):
    run_through(draft, roller, call)
    fight = fights.open_fight(draft, "")
    over = fight and draft.get(JoruneRound, fight.id).queue == () and not outcome(draft, fight)
    return turns.next_round.call(fight=fight.id) if over else None


def sheet(**fields):
    return JoruneSheet(**{"id": "", "constitution": 12, "weapons": (SWORD, BOW)} | fields)


def duel(*records, ada=None, foe=None):
    return Table("jorune", {"Ada": ada or sheet()}, {"Foe": foe or sheet()}, *records)


def hurt(*wounds, **more):
    return JoruneHarm(id="Ada", wounds=wounds, **more)


def open_to(t):
    return {label for label in ("Attack: Sword", "Attack: Bow", "Defend", "Evade") if not t.action(label).reason}


def test_14_with_a_minor_wound_after_evading_is_7():
    t = duel(hurt(MINOR)).begin(3, 10).do("Evade").do("Hold", "", 14, 20)
    assert t.card("Ada").gauges[1].detail == "d20 14 - 2 wounds - 5 evaded = 7: shoot or defend"
    assert open_to(t) == {"Defend", "Evade", "Attack: Bow"}


@pytest.mark.parametrize(
    ("total", "opens", "defends", "needs"),
    [(0, 1, None, 0), (5, 1, None, 0), (6, 3, False, 10), (10, 3, False, 10), (11, 4, False, 10), (15, 4, False, 10),
     (16, 4, True, 10), (19, 4, True, 10), (20, 4, True, 12)],
)  # fmt: skip
def test_each_total_falls_in_its_row(total, opens, defends, needs):
    t = duel().begin(1, 20).set("Foe", "advantage", 30).set("Ada", "advantage", total)
    assert len(open_to(t)) == opens and "Evade" in open_to(t)
    if needs:
        assert t.action("Attack: Bow").targets[0].detail.endswith(f"{needs}.")
        assert t.do("Attack: Bow", "Foe").view.order.slots[0].note == "attack" + ", defend" * defends


def test_characteristics_the_sheet_and_lying_prone_change_advantage():
    t = duel(ada=sheet(agility=17, strength=5, advantage=2)).begin(1, 20).do("Prone").do("Hold").do("Hold", "", 10, 20)
    assert t.card("Ada").gauges[1].detail.startswith("d20 10 + 2 sheet + 1 Agility - 1 Strength - 5 prone = 7")


def test_a_minor_and_a_major_wound_cost_6_advantage_and_all_12_stamina():
    t = duel().begin(1, 20).do("Add wound", "Minor").do("Add wound", "Major")
    assert "Ada is on 0 stamina, and -6 to advantage." in t.log
    assert (t.card("Ada").token.state, t.view.result) == ("down", "lost")


@pytest.mark.parametrize(
    ("guard", "weapon", "dice", "asked", "stamina"),
    [
        ("Defend", "Sword", [11], ["Attack"], 12),
        ("Defend", "Sword", [10, 8], ["Attack", "Defend"], 12),
        ("Defend", "Sword", [10, 9, "3 3"], ["Attack", "Defend", "Injury"], 8),
        ("Defend", "Bow", [10, "3 3"], ["Attack", "Injury"], 8),
        ("Evade", "Bow", [10, 10], ["Attack", "Evade"], 12),
        ("Evade", "Sword", [10, 11, "4 5"], ["Attack", "Evade", "Injury"], 4),
    ],
)
def test_a_defence_is_rolled_only_against_a_melee_hit_and_an_evasion_against_any(guard, weapon, dice, asked, stamina):
    t = duel().begin(6, 12).do(guard).do(f"Attack: {weapon}", "Ada", *dice, 10, 10)
    assert [what for _, what in t.script.asked[:-2]] == asked and t.gauge("Ada") == stamina


def test_a_1_always_hits_and_a_20_always_misses():
    for skill, face, verb in (0, 1, "hits"), (40, 20, "misses"):
        t = duel(foe=sheet(weapons=(SWORD.but(skill=skill),))).begin(1, 12).do("Hold")
        t.do("Attack", "Ada", face, *["1 1"] * (face == 1), 10, 10)
        assert any(line.startswith(f"Foe {verb} Ada") for line in t.log)


@pytest.mark.parametrize(
    ("total", "weight", "steps", "wound"),
    [(5, "medium", 0, "superficial"), (6, "medium", 0, "minor"), (8, "medium", 0, "minor"), (9, "medium", 0, "major"),
     (11, "medium", 0, "major"), (12, "medium", 0, "critical"), (13, "medium", 0, "critical"),
     (14, "medium", 0, "death"), (14, "light", 0, "critical"), (2, "light", 0, "superficial"),
     (2, "light", 1, "no wound"), (12, "heavy", 0, "death"), (20, "heavy", 2, "major")],
)  # fmt: skip
def test_the_grade_of_a_wound(total, weight, steps, wound):
    assert step_name(steps_of(total, SWORD.but(weight=weight), sheet(armour_steps=steps), JoruneRules())[2]) == wound


@pytest.mark.parametrize("ada", [sheet(armour=5), sheet(constitution=15)])
def test_armour_that_is_not_exceeded_or_a_hard_constitution_leaves_no_wound(ada):
    t = duel(ada=ada).begin(1, 12).do("Hold").do("Attack: Sword", "Ada", 2, "2 3", 10, 10)
    assert t.gauge("Ada") == ada.constitution


def test_the_higher_advantage_acts_first_and_a_critical_wound_stops_the_answer():
    t = duel(ada=sheet(constitution=30)).begin(11, 12).do("Attack: Sword", "Foe").do("Attack: Sword", "Ada", 2, "6 6")
    assert (t.gauge("Ada"), t.view.result) == (14, "lost")


def test_an_attack_on_someone_who_has_fallen_can_turn_to_another():
    t = (
        Table("jorune", {"Ada": sheet(), "Bo": sheet()}, {"Foe": (sheet(), 2)})
        .begin(11, 12, 1, 2)
        .do("Hold")
        .do("Hold")
    )
    t.do("Attack: Sword", "Foe 1").do("Attack: Sword", "Foe 1", 2, "6 6", t.who("Foe 2").id, 2, "6 6")
    assert t.view.result == "won"


def test_an_illegal_declaration_is_refused_with_the_reason():
    t = duel().begin(10, 12)
    mine = {"fight": t.fight.id, "who": "Ada", "target": t.who("Foe").id}
    for call, reason in (
        (turns.declare.call(**mine, act="attack"), "A melee attack needs advantage 11, and Ada has 10"),
        (turns.declare.call(**mine, act="move"), "in melee, and must Withdraw first"),
        (turns.declare.call(**mine, act="defend", half="away"), "A half move with an action needs advantage 16"),
        (turns.declare.call(fight=t.fight.id, who=t.who("Foe").id, act="evade"), "from the lowest advantage up"),
    ):
        with pytest.raises(Refusal, match=reason):
            t.run(call)


def test_by_post_anyone_declares_and_the_silent_repeat_or_evade():
    t = duel().begin(11, 12).do("Play by post", by="").do("Attack: Sword", "Ada", by="Foe")
    t.do("Attack: Sword", "Foe", 20, 20, 15, 10).do("Resolve", "", 20, 10, 10, by="")
    assert t.log[t.log.index("—— Round 2 ——") + 3 :][:2] == ["Foe will evade.", "Ada will attack Foe."]


def test_a_round_as_text_holds_only_what_the_players_may_read():
    t = duel().begin(1, 12)
    staging.rename(t.draft, t.who("Foe").id, "CANARY", "A stranger")
    t.do("Hold").do("Attack: Sword", "Ada", 2, "3 3", 10, 10).draft.bind_journal()
    texts = rounds_as_text(t.draft, t.fight)
    assert texts[1].endswith("A stranger will attack Ada.\nA stranger hits Ada.\nAda takes a minor wound.")
    assert texts[2].startswith("—— Round 2 ——\nAda has advantage 8: shoot or defend.")


def test_cover_hinders_or_stops_a_ranged_attack_but_not_a_blow():
    t = duel().begin(11, 12).do("Cover", "Partial", by="Foe")
    assert "Skill 10 - 4 partial cover = 6" in t.action("Attack: Bow").targets[0].detail
    t.do("Cover", "Full", by="Foe")
    assert (t.action("Attack: Bow").reason, t.action("Attack: Sword").reason) == ("Foe is in full cover.", "")


def test_aim_stacks_for_as_many_rounds_as_the_weapons_level():
    t = duel().begin(6, 20, distance=60)
    for _ in range(2):
        t.do("Aim", "Bow").do("Hold", "", 10, 6, 20)
    assert "no more rounds" in t.action("Aim").targets[0].reason
    t.do("Attack: Bow", "Foe").do("Hold", "", 15, 6, 20)
    assert "Ada misses Foe with Bow: 15 against Skill 10 + 4 aim = 14." in t.log and not t.card("Ada").conditions


@pytest.mark.parametrize("board", [False, True])
def test_advance_and_withdraw_cross_the_bands_and_leave_the_melee(board):
    t = duel().begin(11, 20, board=board)
    t.do("Advance", "Foe").do("Hold", "", 11, 20)
    assert "- 2 at close reach" in t.action("Attack: Sword").targets[0].detail
    stood = t.who("Foe").hex
    t.do("Advance", "Foe").do("Hold", "", 11, 20)
    assert t.who("Ada").hex == stood != t.who("Foe").hex
    for ends in "to normal reach.", "to long reach.", "leaves the melee.":
        assert t.do("Withdraw").do("Hold", "", 11, 20).log[-4].endswith(ends)
    assert not t.action("Move to").reason


def test_a_move_is_its_speed_and_a_half_move_goes_with_an_attack_from_16():
    t = duel().begin(15, 20, distance=50).do("Move to", "Foe").do("Hold", "", 15, 20)
    assert t.who("Ada").hex == (6, 0) and "20 feet away" in t.action("Attack: Sword").reason
    t.set("Ada", "advantage", 16).do("Attack: Sword", "Foe")
    assert t.view.order.slots[0].note == "half move, attack"
    assert t.do("Hold", "", 20, 10, 10).who("Ada").hex == (9, 0)


def test_lowering_advantage_takes_back_a_declaration_that_it_no_longer_allows():
    t = duel().begin(11, 12).do("Attack: Sword", "Foe").set("Ada", "advantage", 4)
    assert (t.acting, open_to(t)) == ("Ada", {"Evade"})


def test_surprise_gives_a_free_unopposed_attack():
    t = duel().begin(distance=30, surprised=("foes",))
    assert t.view.order.title == "Surprise" and open_to(t) == {"Attack: Sword", "Attack: Bow"}
    t.do("Attack: Sword", "Foe", 5, "3 3", 10, 10)
    assert (t.gauge("Foe"), t.view.order.now) == (8, 1)


def test_launtra_closes_light_wounds_for_good_and_only_lends_the_rest():
    t = Table("jorune", {"Ada": sheet(constitution=8), "Bo": sheet()}, {"Foe": sheet()}, hurt(MINOR, MAJOR))
    t.begin(1, 2).do("Launtra", "", 20, by="Ada")
    assert (t.gauge("Ada"), t.card("Ada").token.state) == (1, "up")
    t.close()
    assert harm_in(t.draft, "Ada") == hurt(MAJOR) and harm_of(t.draft, "Ada").down


def test_launtra_wears_off_after_five_minutes():
    t = duel(hurt(MAJOR), JoruneRules(round_seconds=300)).begin(1, 20).do("Launtra")
    assert t.gauge("Ada") == 9 and t.do("Hold").do("Hold", "", 1, 20).gauge("Ada") == 4


def test_an_untreated_wound_festers_each_week_to_death():
    t = duel(hurt(MINOR))
    t.pass_days(6, "none")
    assert t.report("Ada").summary == "Stamina 8/12 · 1 wound, untreated"
    t.pass_days(1, "none")
    assert harm_in(t.draft, "Ada").wounds == (MAJOR,)
    t.pass_days(7, "camp")
    assert harm_of(t.draft, "Ada").down
    t.pass_days(10_000, "none")
    assert harm_of(t.draft, "Ada").dead


def test_the_best_healer_treats_after_a_fight_and_rest_halves_and_heals():
    party = {"Ada": sheet(first_aid=5), "Bo": sheet(first_aid=12, medicine=3)}
    t = Table("jorune", party, {"Foe": sheet()}, hurt(Wound(grade="superficial", stamina=2), MAJOR))
    t.begin(1, 2, 3).close(12, 4)
    assert t.script.asked == [("Bo", "First aid for Ada"), ("Bo", "Medicine for Ada")]
    t.run(care.treat.call(who="Ada", company=["Ada", "Bo"]), 3)
    t.pass_days(30, "none")
    assert harm_in(t.draft, "Ada").penalty == 5
    t.pass_days(1, "camp")
    assert harm_in(t.draft, "Ada").penalty == 2
    t.pass_days(6, "haven", 13, 12, 3)
    assert [wound.stamina for wound in harm_in(t.draft, "Ada").wounds] == [1, 4]
    t.draft.put(harm_in(t.draft, "Ada").but(arrigish=True))
    t.pass_days(7, "camp", 20, 20)
    assert [wound.stamina for wound in harm_in(t.draft, "Ada").wounds] == [1]


def test_care_that_can_do_nothing_is_refused():
    t = duel(hurt(MAJOR), ada=sheet(first_aid=15))
    with pytest.raises(Refusal, match="Nobody who is on their feet has"):
        t.run(care.treat.call(who="Ada", company=["Ada"]))
    with pytest.raises(Refusal, match="would close none"):
        t.run(care.use_launtra.call(who="Ada"))
