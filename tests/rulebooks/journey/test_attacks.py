import pytest

from hexjourney.characters.character import Character
from hexjourney.characters.items import Gear
from hexjourney.combat import staging
from hexjourney.combat.conditions import condition_texts
from hexjourney.core.dice import pool
from hexjourney.core.hexes import Hex, neighbour
from hexjourney.operations import fights, overrules
from hexjourney.rulebooks.journey.combat import system
from hexjourney.rulebooks.journey.combat.rules import JourneyRules
from hexjourney.rulebooks.journey.combat.stats import Stats
from hexjourney.rulebooks.journey.items import Armour, JourneyWeapon
from hexjourney.rulebooks.journey.powers import Power
from hexjourney.rulebooks.journey.sheet import Talent
from tests.journey_records import journey_harm, journey_item
from tests.scripted import Script

SWORD = Gear(id="1", item=journey_item(id="sword", name="Sword", hit_points=10, weapon=JourneyWeapon()), place="held")
SHIELD = Gear(id="2", item=journey_item(id="shield", name="Shield", hit_points=10, use="shield"), place="held")


def test_a_hit_beats_the_dodge_and_the_armour(duel):
    fight = duel(armor_rating=4, absorbs=3)
    fight.do("Attack", "Bob", 8, "dodge", 6, 6, 8)
    assert (fight.harm("Bob").lost, fight.ticks) == (3, {"Ann": 22, "Bob": 19})


@pytest.mark.parametrize(("rating", "answers"), [(0, (6, "dodge", 6)), (4, (4,))])
def test_a_tie_with_the_defence_or_the_armour_misses(duel, rating, answers):
    fight = duel(armor_rating=rating)
    fight.do("Attack", "Bob", *answers)
    assert fight.harm("Bob").lost == 0


def test_damage_that_is_all_absorbed_triggers_nothing(duel):
    fight = duel(armor_rating=2, absorbs=2)
    assert ("Bob", "Health") not in fight.do("Attack", "Bob", 9, "none", 2)


def test_seven_of_eight_hit_points_is_one_wound(duel):
    fight = duel()
    fight.do("Attack", "Bob", 9, "none", 7, 7)
    assert (fight.harm("Bob").lost, fight.harm("Bob").wounds) == (7, 1)


def test_all_three_wound_triggers_add_up_and_kill_at_the_limit(duel):
    fight = duel()
    fight.do("Attack", "Bob", 9, "none", 8, 7)
    harm = fight.harm("Bob")
    assert (harm.lost, harm.wounds, harm.dead) == (8, 4, True)


def test_at_zero_hit_points_each_action_needs_a_check_and_each_hit_is_a_wound(duel):
    fight = duel(health="d20")
    fight.gm(overrules.set_gauge, "Bob", gauge="hit points", value=1)
    fight.do("Attack", "Bob", 9, "none", 1, 20, 1)
    assert (fight.harm("Bob").wounds, fight.harm("Bob").down) == (1, False)
    fight.gm(overrules.damage, "Bob", 20, amount=1)
    assert fight.do("Pass", "", 1) == [("Bob", "Stay conscious")]
    assert (fight.harm("Bob").wounds, fight.harm("Bob").down) == (2, True)


@pytest.fixture
def fallen(bout, plain):
    """Bob is down with 3 wounds of 10, and his turn is next. Cy is his friend."""
    fight = bout([plain("Ann")], [plain("Bob", health="d20", minor=True), plain("Cy")], (10, 9, 8))
    fight.gm(overrules.damage, "Bob", 20, amount=20)
    return fight


@pytest.mark.parametrize(("roll", "wounds", "bleeding", "left"), [(4, 4, True, 0), (5, 3, False, 0), (9, 3, False, 1)])
def test_the_unconscious_bleed_stabilise_or_wake(fallen, roll, wounds, bleeding, left):
    fallen.do("Pass", "", roll)
    harm = fallen.harm("Bob")
    assert (harm.wounds, bool(fallen.scale.bleeding), 20 - harm.lost) == (wounds, bleeding, left)
    assert (harm.down, fallen.ticks["Bob"], fallen.acting) == (not left, 31, "Cy")


def test_first_aid_is_full_and_ongoing(fallen):
    fallen.do("Other", "", 1, ticks=99)
    fallen.gm(overrules.set_gauge, "Bob", gauge="tick", value=50)
    fallen.do("First aid", "Bob")
    assert (fallen.acting, fallen.scale.now, fallen.scale.bleeding) == ("Cy", 32, ())


def test_bleeding_is_settled_before_the_fight_closes(fallen):
    fallen.gm(overrules.withdraw, "Cy", how="fled")
    assert fallen.run(fights.close.call(fight=fallen.id), *[1] * 7) == [("Bob", "Bleeding")] * 7
    assert "Bob dies." in fallen.log


class Watching(Script):
    def choose(self, key, what, actor, options, *, role="deed", hint=""):
        self.options = {option.id: option for option in options}
        return super().choose(key, what, actor, options)


def defences(fight, *, roll=11, **inputs):
    script = Watching(roll, "none", 1, 8)
    fight.action("Attack").aimed("ann").with_arguments(**inputs).run(fight.draft, script)
    return {id: round(option.chance, 2) for id, option in script.options.items() if option.chance is not None}


@pytest.mark.parametrize(
    ("side", "skill", "chances"),
    [
        ("front", "melee", {"dodge": 0.5, "block": 0.5, "parry": 0.5}),
        ("shield side", "melee", {"dodge": 0.5, "block": 0.5}),
        ("weapon side", "melee", {"dodge": 0.5, "parry": 0.5}),
        ("rear", "melee", {"dodge": 0.4}),
        ("front", "ranged", {"dodge": 0.5, "block": 0.5}),
        ("front", "firearm", {"block": 0.5}),
    ],
)
def test_facing_and_the_kind_of_attack_pick_the_defences(bout, plain, hero, side, skill, chances):
    fight = bout([hero(SWORD, SHIELD)], [plain("Bob", attack_skill=skill)], (1, 10))
    assert defences(fight, side=side) == chances


@pytest.mark.parametrize(
    ("turn", "open"), [(1, "dodge block parry"), (2, "dodge parry"), (3, "dodge"), (4, "dodge block")]
)
def test_on_the_board_the_side_follows_from_the_hexes(bout, plain, hero, turn, open):
    fight = bout([hero(SWORD, SHIELD)], [plain("Bob")], (1, 10), board=True)
    ann = fight.who("Ann")
    staging.put_at(fight.draft, fight.ids["Bob"], neighbour(ann.hex, ann.facing + turn))
    assert list(defences(fight)) == open.split()


def test_a_block_damages_the_shield_until_it_breaks(bout, plain, hero):
    fight = bout([hero(SWORD, SHIELD)], [plain("Bob", speed="40")], (1, 30))
    fight.do("Attack", "Ann", 5, "block", 7, 8)
    assert fight.draft.get(Character, "ann").inventory[1].damage == 6
    fight.do("Attack", "Ann", 5, "block", 5, 9)
    assert "Ann's Shield breaks." in fight.log
    assert "block" not in defences(fight)


def test_a_talent_changes_the_type_of_an_action(duel, hero):
    fight = duel(hero(SWORD, talents=(Talent(name="Flurry", changes="attack", action="short"),)))
    assert fight.action("Attack").cost.total == 8


def test_a_power_is_resisted_at_no_cost_and_may_ignore_armour(duel, plain):
    bolt = Power(id="p", name="Bolt", attack="d20", damage="d8", condition="Shocked", ticks=30)
    fight = duel(plain("Ann", powers=(bolt,), acumen="40"), armor_rating=15, absorbs=5)
    fight.do("Bolt", "Bob", 11, 11)
    assert (fight.harm("Bob").lost, fight.ticks["Bob"]) == (0, 15)
    fight.do("Other", action="full")
    fight.do("Bolt", "Bob", 11, 3, 3, 8)
    assert (fight.harm("Bob").lost, fight.scale.effects[0].until) == (3, 46)


def test_healing_wakes_the_unconscious(bout, plain):
    mend = Power(id="p", name="Mend", target="ally", heals="d8")
    fight = bout([plain("Ann", powers=(mend,)), plain("Al", health="d20", minor=True)], [plain("Bob")], (10, 1, 5))
    fight.gm(overrules.damage, "Al", 20, amount=20)
    fight.do("Mend", "Al", 6)
    assert (fight.harm("Al").lost, fight.harm("Al").down, fight.scale.bleeding) == (14, False, ())


def test_a_failed_tumble_offers_a_quick_attack_that_allows_no_defence(duel):
    fight = duel(setup={"board": True})
    asked = fight.do("Tumble past", "Bob", 3, 5, "attack", 8, 2, 8)
    assert ("Ann", "Defence") not in asked
    assert (fight.ticks, fight.harm("Ann").lost, fight.who("Ann").hex) == ({"Ann": 18, "Bob": 19}, 2, Hex(2, 0))


def test_a_good_tumble_gets_behind_for_nothing(duel):
    assert len(duel().do("Tumble past", "Bob", 6, 5)) == 2


@pytest.mark.parametrize(("feet", "tick"), [(10, 14), (20, 18), (35, 22), (65, 26), (200, 26)])
@pytest.mark.parametrize("board", [True, False])
def test_the_distance_picks_the_move(duel, board, feet, tick):
    fight = duel(setup={"distance": feet, "board": board})
    assert fight.action("Attack").reason == f"Bob is {feet} feet away, and this reaches 5."
    fight.do("Move to", "Bob")
    assert fight.ticks["Ann"] == tick


def test_a_blocked_hex_stops_a_shot_and_lengthens_a_walk(duel, plain):
    fight = duel(plain("Ann", attack_skill="ranged", reach=100), setup={"distance": 20, "board": True})
    staging.set_blocked(fight.draft, fight.id, {Hex(1, 0)}, True)
    assert fight.action("Attack").reason == "Bob is out of sight."
    assert system.move(fight.draft, fight.fight, fight.ids["Ann"], Hex(2, 0)).label == "Short move, 15 ft"
    assert system.move(fight.draft, fight.fight, fight.ids["Ann"], Hex(1, 0)).reason


TRAUMA = [JourneyRules(trauma=True)]


def test_trauma_comes_from_a_heavy_blow_and_from_being_bloodied(duel):
    fight = duel(records=TRAUMA)
    fight.do("Attack", "Bob", 9, "none", 5, 8, 12, 3)
    assert condition_texts(fight.draft, fight.ids["Bob"]) == ["Trauma: head", "Trauma: left leg"]


def test_a_called_shot_meets_that_places_armour_and_deals_trauma_not_damage(bout, plain, hero):
    mail = Gear(id="1", item=journey_item(id="mail", name="Mail", armour=Armour(rating=6, absorbs=3)), place="worn")
    fight = bout([hero(mail)], [plain("Bob")], (1, 10), TRAUMA)
    fight.do("Attack", "Ann", 2, "none", 15, aim="head")
    assert (condition_texts(fight.draft, "ann"), fight.harm("Ann").lost) == (["Trauma: head"], 0)


def test_a_called_shot_is_one_rank_lower(hero):
    arm = Stats(*hero(SWORD, pools={}, ranks={"melee": 3, "strength": 2}), 0.5, 0).arms[0]
    assert (arm.attack, arm.called) == (pool("d6+d4"), pool("2d4"))


def test_a_defence_with_no_chance_is_not_asked_for(duel):
    fight = duel(dodge="d6")
    assert ("Bob", "Defence") not in fight.do("Attack", "Bob", 7, 1, 8)
    assert fight.ticks["Bob"] == 15 and "no defence that could meet it" in fight.log


def test_by_a_house_rule_the_defence_is_chosen_first_and_paid_for_even_against_a_miss(duel):
    fight = duel(records=[JourneyRules(defend_first=True)], armor_rating=10)
    asked = fight.do("Attack", "Bob", "dodge", 5, 2)
    assert asked == [("Bob", "Defence"), ("Ann", "Attack"), ("Bob", "Dodge")]
    assert (fight.ticks["Bob"], fight.harm("Bob").lost) == (19, 0)


def test_a_reaction_at_zero_hit_points_needs_a_check_like_any_action(duel):
    fight = duel(health="d20")
    fight.gm(overrules.set_gauge, "Bob", gauge="hit points", value=0)
    fight.gm(overrules.set_gauge, "Bob", gauge="wounds", value=2)
    assert fight.do("Reaction", "", 2, by="Bob") == [("Bob", "Stay conscious")]
    assert fight.do("Attack", "Bob", 9, "dodge", 9, 1)[-1] == ("Bob", "Stay conscious")
    assert fight.harm("Bob").down


def test_a_condition_changes_rolls_and_speed_until_it_ends(duel, plain):
    hex = Power(id="p", name="Hex", condition="Slowed", ticks=20, modifier=-2, speed=-5)
    fight = duel(plain("Ann", powers=(hex,)), speed="5")
    fight.do("Hex", "Bob")
    attack = fight.action("Attack")
    assert attack.cost.total == 12 and "Melee d20-2" in attack.detail
    assert "Slowed (-2 to rolls, -5 SPD) until tick 30" in fight.log
    fight.do("Other", action="full")
    fight.do("Other", action="full")
    assert (fight.acting, fight.action("Attack").cost.total) == ("Bob", 9)


def test_someone_who_is_held_cannot_move_until_freed(duel):
    fight = duel(setup={"distance": 30, "board": True})
    fight.do("Condition", text="Netted", holds=True)
    dragged = system.move(fight.draft, fight.fight, fight.ids["Ann"], Hex(1, 0))
    reasons = {fight.action(label).reason for label in ("Move to", "Fall back", "Tumble past", "Flee")}
    assert reasons == {dragged.reason} == {"Ann cannot move: Netted."}
    fight.do("End condition", "Netted (cannot move)")
    fight.do("Move to", "Bob")


def test_editing_the_list_of_powers_does_not_change_the_one_being_cast(duel, plain):
    slow, other = Power(id="a", name="Slow", ongoing=True, condition="Slowed"), Power(id="b", name="Burn", damage="9")
    fight = duel(plain("Ann", powers=(slow,)))
    fight.do("Slow", "Bob")
    plain("Ann", powers=(other, slow)).put(fight.draft)
    fight.do("Other", action="full")
    assert "Ann completes Slow on Bob" in fight.log


def test_someone_woken_from_outside_the_fight_does_not_bleed_as_it_closes(fallen):
    journey_harm(id=fallen.ids["Bob"], wounds=fallen.harm("Bob").wounds).put(fallen.draft)
    assert fallen.run(fights.close.call(fight=fallen.id)) == []
