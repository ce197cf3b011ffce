import pytest

from hexjourney.characters.harm import harm_of
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.operations import overrules
from hexjourney.rulebooks.indivisible import turns
from hexjourney.rulebooks.indivisible.sheet import Attack, IndivisibleRules, IndivisibleSheet
from tests.rulebooks.table import Table


def sheet(*attacks, **fields):
    return IndivisibleSheet(id="", attacks=attacks or (Attack(name="Hit", direction="none"),), **fields)


BOW, LANTERN = {"name": "Bow", "attribute": "agility", "skill": "d8"}, {"name": "Lantern", "attribute": "wisdom"}
ZEBEI = sheet(
    Attack(**BOW, direction="up", range="short", heavy=True),
    Attack(**BOW, range="medium", accurate=True),
    Attack(**BOW, direction="down", range="medium", combo=1),
    agility="d8", intellect="d4", defense=8,
)  # fmt: skip
DHAR = sheet(
    Attack(name="Sword", charged=True),
    Attack(name="Sword", direction="down", range="self", charge=1),
    physique="d8", soak=4,
)  # fmt: skip
RAZMI = sheet(Attack(**LANTERN, range="medium", combo=1), agility="d4", wisdom="d8", defense=4)
GHOST = sheet(
    Attack(name="Lick", direction="none", skill="d4"), physique="d4", intellect="d4", soak=1, wounds=8, swarm=True
)
AHP = sheet(
    Attack(name="Acid Spit", direction="none", range="short", attribute="agility"),
    Attack(name="Harpoon Hair", direction="none", skill="d8"),
    physique="d8", agility="d8", intellect="d4", defense=8, wounds=12,
)  # fmt: skip


def test_the_three_rounds_of_the_design_log_die_for_die():
    t = Table("indivisible", {"Zebei": ZEBEI, "Dhar": DHAR, "Razmi": RAZMI}, {"Ghost": (GHOST, 3), "Ahp": (AHP, 2)})
    t.begin("8 4", *["2 1"] * 7, distance=30)
    rolled = []

    def attack(who, label, target, *answers, leaves, then):
        assert t.acting == who
        t.do(label, target, *answers)
        rolled.append(next(line for line in reversed(t.log) if " shows " in line).split(": ")[1].split()[0])
        assert t.gauge(target) == leaves
        hand(then)

    def hand(to):
        """The last to act in a round is not picked: the turn passes to them."""
        if f"The turn passes to {to}." not in t.log[-2:]:
            call = turns.hand_over.call(fight=t.fight.id, who=t.view.acting, target=t.who(to).id)
            assert next(slot.pick for slot in t.view.order.slots if slot.who == t.who(to).id) == call
            t.run(call)
        assert t.acting == to

    def step(column):
        t.run(t.system.move(t.draft, t.fight, t.view.acting, Hex(column, 0)).call)

    attack("Zebei", "Down", "Ahp 1", "6 4 1", leaves=8, then="Razmi")
    attack("Razmi", "Neutral", "Ahp 1", "7 3 2", leaves=2, then="Ghost 1")
    assert t.card("Ahp 1").conditions == ("Combo 2",)
    for then in "Ghost 2", "Ghost 3", "Ahp 1":
        t.do("Move to", "Zebei").do("Move to", "Zebei")
        hand(then)
    assert t.card("Ahp 1").conditions == ()
    t.do("Move to", "Dhar")
    attack("Ahp 1", "Acid Spit", "Dhar", "none", "5 1", leaves=13, then="Ahp 2")
    t.do("Move to", "Dhar")
    attack("Ahp 2", "Acid Spit", "Dhar", "none", "5 3", leaves=12, then="Dhar")
    t.do("Down: Sword")
    step(3)
    hand("Dhar")

    assert t.view.order.now == 2
    attack("Dhar", "Neutral: Sword (area)", "Ahp 2", "8 5 2", leaves=6, then="Zebei")
    assert t.card("Ahp 1").token.state == "dead"
    attack("Zebei", "Up", "Ghost 1", "8 4 4", leaves=0, then="Razmi")
    attack("Razmi", "Neutral", "Ahp 2", "5 3 2", leaves=3, then="Ghost 2")
    attack("Ghost 2", "Lick", "Zebei", "none", "2 4 1", leaves=14, then="Ghost 3")
    attack("Ghost 3", "Lick", "Zebei", "none", "5 4 3", leaves=11, then="Ahp 2")
    attack("Ahp 2", "Harpoon Hair", "Dhar", "block", "2 1 1", leaves=12, then="Ghost 2")

    assert t.view.order.now == 3
    attack("Ghost 2", "Lick", "Zebei", "none", "1 3 3", leaves=11, then="Ghost 3")
    attack("Ghost 3", "Lick", "Zebei", "none", "6 4 4", leaves=7, then="Ahp 2")
    attack("Ahp 2", "Harpoon Hair", "Dhar", "8 1 2", leaves=11, then="Dhar")
    attack("Dhar", "Neutral", "Ahp 2", "1 1", leaves=3, then="Razmi")
    assert any(line.startswith("Dhar fumbles") for line in t.log)
    attack("Razmi", "Neutral", "Ghost 3", "6 6 1", leaves=3, then="Zebei")
    step(-2)
    attack("Zebei", "Neutral", "Ghost 3", "8 7 1", leaves=0, then="Zebei")
    assert "Ghost 3 takes 8 damage (Highest die 8 + 1 Combo - 1 Soak = 8)." in t.log

    assert rolled == [
        "2d8+d4", "d8+d6+d4", "d8+d6", "d8+d6", "d8+d6+d4", "2d8+d4", "d8+d6+d4", "d6+2d4", "d6+2d4", "2d8+d4",
        "d6+2d4", "d6+2d4", "2d8+d4", "d8+d6", "d8+d6+d4", "2d8+d4",
    ]  # fmt: skip
    assert {card.token.name: card.gauges[0].value for card in t.view.cards} == {
        "Zebei": 7, "Dhar": 11, "Razmi": 14, "Ghost 1": 0, "Ghost 2": 8, "Ghost 3": 0, "Ahp 1": 0, "Ahp 2": 3,
    }  # fmt: skip


def duel(*attacks, foe=None, **more):
    """Ada has the turn, and Bo and the foe have still to act."""
    party = {"Ada": sheet(*attacks), "Bo": sheet()}
    t = Table("indivisible", party, {"Foe": foe or sheet()}, IndivisibleRules(offer_block="nobody"))
    return t.begin("6 6", "1 1", "1 1", **more)


def test_launch_lowers_defense_until_the_targets_turn_unless_it_flies():
    for flying in False, True:
        t = duel(Attack(name="Lift", launch=True), foe=sheet(flying=flying)).do("Neutral", "Foe", "4 3 1")
        t.do("Hand over to Bo").do("Hit", "Foe", "2 2 1")
        assert "a Score of 4 against Defense 4." in next(line for line in t.log if line.startswith("Bo hits"))
        assert t.acting == "Foe" and t.card("Foe").conditions == ("Airborne",) * flying


def test_slow_takes_the_next_minor_action_and_a_major_can_still_be_traded():
    t = duel(Attack(name="Chill", slow=True)).do("Neutral", "Foe", "4 3 1").do("Hand over to Foe")
    assert t.action("Hit").inputs == ()
    assert t.do("Fall back").acting == "Bo"


def test_poison_bites_past_soak_and_wanes():
    t = duel(Attack(name="Sting", poison=2), foe=sheet(soak=9)).do("Neutral", "Foe", "4 3 1")
    assert t.gauge("Foe") == 14
    assert t.do("Hand over to Foe").gauge("Foe") == 12 and t.card("Foe").conditions == ("Poison 1",)


def test_the_turn_passes_on_when_poison_defeats_its_taker():
    t = Table("indivisible", {"Ada": sheet(), "Bo": sheet()}, {"Foe": (sheet(wounds=1), 2)}).begin("6 6", *["1 1"] * 3)
    t.do("Tokens", by="Foe 1", poison=1).do("Hand over to", "Foe 1")
    assert (t.card("Foe 1").token.state, t.acting) == ("dead", "Foe 2")


def test_a_grapple_holds_until_the_grappler_is_damaged():
    t = duel(Attack(name="Coil", grapple=True)).do("Neutral", "Foe", "4 3 1")
    assert t.action("Block", by="Foe").reason == "Foe is grappled, and cannot Block."
    assert t.do("Hand over to Foe").acting == "Bo"
    assert t.damage("Ada", 1).card("Foe").conditions == ()


def test_swarm_grows_the_skill_die_up_to_a_d12():
    t = Table("indivisible", {"Ada": sheet()}, {"Ghost": (GHOST, 7)}).begin("1 1", "6 4", *["1 1"] * 6)
    assert t.action("Lick").targets[0].detail.endswith("d12+2d4 against Defense 6.")


def test_an_attack_can_come_first_and_keep_the_minor_action_for_a_move():
    t = duel().do("Hit", "Foe", "3 3", focused=False)
    assert t.action("Hit").reason == "Ada has no Major action left."
    assert t.do("Fall back").who("Ada").hex == (-3, 0)


def test_a_hand_over_to_someone_who_has_acted_is_refused_with_the_reason():
    t = duel().do("Hand over to", "Bo")
    assert [target.label for target in t.action("Hand over to").targets] == ["Foe"]
    with pytest.raises(Refusal, match="Ada has had a turn this round, and others have not"):
        t.run(turns.hand_over.call(fight=t.fight.id, who="Bo", target="Ada"))
    with pytest.raises(Refusal, match="not Ada's turn"):
        t.run(turns.hand_over.call(fight=t.fight.id, who="Ada", target=t.who("Foe").id))


def test_removing_whoever_is_acting_skips_and_repeats_nobody():
    t = duel()
    t.run(overrules.remove.call(fight=t.fight.id, who="Ada"))
    assert (t.acting, t.view.order.now) == ("Bo", 1)
    assert t.do("Hand over to", "Foe").view.order.now == 1


def test_the_surprised_miss_the_first_round_and_cannot_block():
    t = Table("indivisible", {"Ada": sheet()}, {"Foe": sheet()}).begin("1 1", surprised=("party",))
    t.do("Hit", "Ada", "6 6 1")
    assert t.gauge("Ada") == 10 and t.action("Open with Ada")


def test_harm_and_iddhi_carry_back_and_the_defeated_get_up_as_days_pass():
    t = duel().set("Ada", "iddhi", 3).damage("Ada", 27).close()
    assert harm_of(t.draft, "Ada").down and t.report("Ada").summary == "Wounds 0/14 · Laid up"
    t.pass_days(2, "camp")
    assert not harm_of(t.draft, "Ada").down
    t.begin("6 6", "1 1", "1 1")
    assert (t.gauge("Ada"), t.gauge("Ada", "iddhi")) == (8, 3)
