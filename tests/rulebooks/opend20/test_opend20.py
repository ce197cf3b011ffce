import pytest

from hexjourney.characters.harm import harm_of
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance
from hexjourney.rulebooks.opend20 import declaring
from hexjourney.rulebooks.opend20.sheet import OpenD20Rules, OpenD20Sheet, OpenD20Weapon, counts_of
from tests.rulebooks.table import Table

SWORD, TRIP = OpenD20Weapon(name="Sword", initiative=2), OpenD20Weapon(name="Trip", manoeuvre=True)
NOVICE = OpenD20Sheet(
    id="", size="large", reflex=1, defense=5, heavy_weapons=2, skills={"Sword": 5, "Grapple": 5, "Trip": 3},
    weapons=(SWORD, TRIP),
)  # fmt: skip
PALADIN = NOVICE.but(
    defense=8, heavy_weapons=5, skills={"Sword": 10, "Grapple": 10, "Trip": 5},
    weapons=(SWORD.but(bonus=1, both_hands=True),),
)  # fmt: skip
QUICK = NOVICE.but(reflex=2)


def duel(ada=NOVICE, defense=5, **more):
    foe = OpenD20Sheet(id="", vitality=30, defense=defense, weapons=(SWORD,))
    return Table("opend20", {"Ada": ada}, {"Foe": foe}).begin(**more)


def counts(t):
    return [slot.at for slot in t.view.order.slots if slot.who == "Ada" and slot.at is not None]


def test_combat_score_and_attack_bonuses():
    assert [NOVICE.combat_score.total, *(NOVICE.attack_bonus(each).total for each in NOVICE.weapons)] == [3, 8, 6]
    assert (
        PALADIN.attack_bonus(PALADIN.weapons[0]).explain()
        == "Sword 10 + 7 Combat Score + 1 item + 5 Heavy Weapons = 23"
    )


@pytest.mark.parametrize(
    ("ada", "defense", "face", "damage"),
    [(NOVICE, 5, 10, 3), (NOVICE, 5, 7, 0), (PALADIN, 8, 10, 13), (PALADIN, 8, 20, 23)],
)
def test_damage_is_the_margin(ada, defense, face, damage):
    t = duel(ada, defense).set("Foe", "defense", 15 if ada is NOVICE else 20)
    t.do("Sword", "Foe").do("Sword", "Ada", gait="stay")
    assert (t.view.order.now, counts(t)) == (4, [4])
    assert t.do("Attack", "Foe", face).gauge("Foe") == 30 - damage


def test_the_counts_of_a_rank():
    assert [counts_of(rank) for rank in (-1, 0, 4, 5, 8)] == [(0,), (0,), (4,), (5, 0), (8, 6, 4, 2, 0)]
    assert NOVICE.but(reflex=9).rank(SWORD, 1).total == 8
    assert [NOVICE.rank(SWORD, hexes).total for hexes in range(3)] == [2, 4, 2]


@pytest.mark.parametrize(("inputs", "first", "second"), [({"attacks": 2}, 4, 4), ({"split": "+6/+2"}, 6, 2)])
def test_8_splits_over_two_attacks(inputs, first, second):
    t = duel(QUICK).do("Sword", "Foe", **inputs).do("Sword", "Ada")
    assert counts(t) == [5, 0] and t.action("Attack").label == f"Attack: Sword +{first}"
    t.do("Attack", "Foe", 1).do("Forgo")
    assert t.action("Attack").label == f"Attack: Sword +{second}"
    assert (t.view.order.now, t.view.seconds) == (0, 10) and "lost" in t.action("Wait").reason


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"split": "6 4"}, r"comes to \+10, and there is \+8"),
        ({"split": "4 4", "defense": 1}, r"there is \+6"),
        ({"split": "12 -4"}, "None can be below 0"),
        ({"split": "six"}, "such as 6 2"),
        ({"attacks": 3}, "rank 5 allows 2 attacks"),
        ({"attacks": 0}, "at least one attack"),
        ({"defense": 2}, "invests 4 points.*Combat Score is 3"),
        ({"initiative": 1}, "invests 5 points"),
    ],
)
def test_an_illegal_declaration_is_refused_with_the_reason(inputs, reason):
    t = duel(QUICK)
    with pytest.raises(Refusal, match=reason):
        t.run(declaring.declare.call(fight=t.fight.id, who="Ada", target=t.who("Foe").id, **inputs))


def test_investing_buys_defense_and_initiative_for_one_round():
    t = duel(PALADIN).do("Sword", "Foe", defense=1, initiative=1, attacks=2)
    assert (t.gauge("Ada", "defense"), counts(t)) == (19, [5, 0])
    t.do("No attack")
    assert t.action("Attack").label == "Attack: Sword +8"
    assert t.do("Forgo").do("Forgo").gauge("Ada", "defense") == 18


@pytest.mark.parametrize("board", [False, True])
@pytest.mark.parametrize(
    ("gait", "feet", "count"), [("walk", 25, 7), ("walk", 40, 5), ("charge", 40, 7), ("run", 25, 5), ("dodge", 25, 5)]
)
def test_movement_on_each_tick_and_the_delay_of_running(board, gait, feet, count):
    t = duel(NOVICE.but(reflex=6), distance=feet, board=board).do("Sword", "Foe", gait=gait).do("No attack")
    assert (t.acting, t.view.order.now) == ("Ada", count)


def test_an_attack_delayed_past_0_is_lost_and_count_0_has_no_movement():
    t = duel(distance=65).do("Sword", "Foe", gait="walk").do("No attack")
    assert t.view.order.title == "Round 2: declarations" and t.who("Ada").hex == (10, 0)
    assert "Ada loses an attack, with no foe in reach." in t.log


@pytest.mark.parametrize(("knife", "column", "bonus"), [(False, 1, 0), (True, 1, 4), (False, 0, 8), (False, -1, 4)])
def test_range_bands(knife, column, bonus):
    t = duel(NOVICE.but(weapons=(SWORD.but(knife=knife),))).do("Sword", "Foe").do("No attack")
    t.put("Ada", column)
    assert f": +{bonus} at" in t.action("Attack").targets[0].detail


def test_crowding_enters_the_foes_hex():
    t = duel(board=True).do("Crowd", "Foe").do("Sword", "Foe").do("Sword", "Ada")
    assert t.who("Ada").hex == t.who("Foe").hex


def test_stepping_stops_on_every_count_and_a_course_can_change():
    t = duel(distance=100).do("Stop at every count", by="").do("Sword", "Foe", gait="dodge").do("No attack")
    assert (t.view.order.now, t.acting, t.who("Ada").hex, t.gauge("Ada", "defense")) == (10, "", (2, 0), 17)
    t.do("Give ground", by="Ada").do("Next count", by="")
    assert (t.view.order.now, t.who("Ada").hex, t.gauge("Ada", "defense")) == (9, (1, 0), 15)


def test_dragging_sets_a_course_that_outlasts_the_declaration():
    t = duel(board=True, distance=30)
    t.run(t.system.move(t.draft, t.fight, "Ada", Hex(-2, 1)).call).do("Sword", "Foe").do("No attack")
    assert t.who("Ada").hex == (-2, 1)


def test_the_countdown_can_start_with_everyone_repeating():
    t = duel(QUICK).do("Sword", "Foe", split="6 2").do("Count down", by="")
    t.do("Forgo").do("Forgo").do("Forgo").do("Count down", by="")
    assert t.view.order.title == "Round 2: count 5" and t.action("Attack").label.endswith("+6")
    assert t.do("Set the count", count=1).acting == "Foe" and counts(t) == [1]


def test_a_manoeuvre_hinders_and_does_no_damage():
    t = duel().do("Trip", "Foe").do("No attack").do("Attack", "Foe", 20)
    assert (t.gauge("Foe"), t.gauge("Foe", "defense"), t.card("Foe").conditions) == (30, 13, ("Hindered",))


def test_a_heavy_weapon_wounds_and_damage_past_vitality_does_too():
    t = duel(NOVICE.but(weapons=(SWORD.but(heavy=True),))).do("Sword", "Foe").do("No attack").do("Attack", "Foe", 18)
    assert (t.gauge("Foe"), t.gauge("Foe", "wound points")) == (19, 8)
    assert t.damage("Foe", 27).card("Foe").token.state == "down" and t.view.result == "won"
    assert t.damage("Foe", 1).card("Foe").token.state == "dead"


def test_the_surprised_lose_the_round_and_their_defense_ranks():
    t = duel(surprised=("foes",)).do("Sword", "Foe")
    assert (t.view.order.now, t.gauge("Foe", "defense")) == (4, 10)
    assert t.do("Forgo").gauge("Foe", "defense") == 15 and distance(t.who("Ada").hex, t.who("Foe").hex) == 1


def test_harm_carries_back_and_only_rest_mends_wound_points():
    t = duel().damage("Ada", 22).close()
    t.pass_days(1, "none")
    assert harm_of(t.draft, "Ada").down and t.report("Ada").notes == ["WP 0/10"]
    t.pass_days(2, "haven")
    t.begin()
    assert (t.gauge("Ada"), t.gauge("Ada", "wound points"), t.card("Ada").token.state) == (12, 4, "up")


@pytest.mark.parametrize(("toss", "first"), [(1, "Ada"), (2, "Foe")])
def test_a_toss_settles_a_tie_between_the_sides(toss, first):
    t = Table("opend20", {"Ada": NOVICE}, {"Foe": NOVICE}).begin()
    assert t.do("Sword", "Foe").do("Sword", "Ada", toss).acting == first


@pytest.mark.parametrize(("rule", "first"), [("the party", "Ada"), ("the foes", "Foe")])
def test_a_house_rule_can_settle_ties_with_no_toss(rule, first):
    t = Table("opend20", {"Ada": NOVICE}, {"Foe": NOVICE}, OpenD20Rules(ties=rule)).begin()
    assert t.do("Sword", "Foe").do("Sword", "Ada").acting == first


def test_a_house_rule_lets_a_manoeuvre_deal_its_margin():
    t = duel()
    t.draft.put(OpenD20Rules(manoeuvres_hurt=True))
    t.do("Trip", "Foe").do("No attack").do("Attack", "Foe", 12)
    assert t.gauge("Foe") == 27 and "Hindered" in t.card("Foe").conditions


def test_a_house_rule_loses_an_attack_that_finds_nobody_in_reach():
    t = duel(distance=60)
    assert counts(t.do("Sword", "Foe", gait="walk").do("No attack")) == [1]
    t = duel(distance=60)
    t.draft.put(OpenD20Rules(slips=False))
    assert "Ada loses an attack, with no foe in reach." in t.do("Sword", "Foe", gait="walk").do("No attack").log


def test_a_foe_who_is_too_far_to_walk_to_is_charged():
    assert counts(duel(distance=90).do("Sword", "Foe").do("No attack")) == [2]


@pytest.mark.parametrize(("gait", "hexes"), [("stay", 0), ("walk", 20), ("charge", 40)])
def test_a_repeated_declaration_moves_as_it_did(gait, hexes):
    t = duel(distance=300).do("Sword", "Foe", gait=gait).do("No attack").do("Count down", by="")
    assert distance(t.who("Ada").hex, Hex(0, 0)) == hexes


def test_a_repeated_split_that_is_no_longer_allowed_keeps_its_weapon():
    t = duel(QUICK.but(weapons=(TRIP, SWORD))).do("Sword", "Foe", attacks=2).do("No attack")
    t.do("Forgo").do("Forgo").put("Foe", 4)
    assert t.do("Count down", by="").action("Attack").label == "Attack: Sword +8"
