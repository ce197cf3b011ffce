"""Damage on the road is the combat system's, and it reaches the helpless."""

import pytest

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat import road_harm
from hexjourney.combat.fight import Combatant, roster
from hexjourney.combat.health import body_of, health_named
from hexjourney.combat.systems import system_named
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.procedures import run_through
from hexjourney.operations import fights, overrules
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.energy import Vigour
from hexjourney.rulebooks.journey.travel.meetings import choices
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.holders import stock
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.world.obstacles import Effect, Obstacle
from hexjourney.world.tables import Entry, Table
from hexjourney.world.terrain import Terrain
from tests.fighting import against, plain_move
from tests.health.bodies import RULEBOOKS, in_each_rulebook, land_of, report
from tests.journey_records import Health, health_of
from tests.travelling import HOME, READY, Dice, seeded


def hurt(draft, id, points, dice=None):
    road_harm.hurt(draft, dice or Dice(), draft.get(Character, id), points, ())


def collapse(draft, *ids):
    for id in ids:
        draft.put(Vigour(id=id, energy=0, exhaustion=14, collapsed=True))


def meet(land, obstacle):
    land.run(procedures.overrule_obstacle, how="insert", obstacle=obstacle)


@pytest.mark.parametrize(("check", "wounds"), [(6, 1), (5, 2)])
def test_six_damage_to_ten_hit_points_is_one_wound_or_two(check, wounds):
    draft = land_of("journey").draft
    hurt(draft, "ansa", 6, Dice(Health=check))
    assert health_of(draft, "ansa") == Health(lost=6, wounds=wounds)


@pytest.mark.parametrize(
    ("rulebook", "summary"),
    [
        ("jorune", "Stamina 4/10 · 1 wound, untreated"),
        ("indivisible", "Wounds 6/14"),
        ("opend20", "Vitality 0/10 · WP 7/9"),
    ],
)
def test_six_points_on_each_house_scale(rulebook, summary):
    draft = land_of(rulebook).draft
    hurt(draft, "ansa", 6)
    assert report(draft, "ansa").summary == summary
    assert [name for name in RULEBOOKS if draft.find(health_named(name).HARM, "ansa")] == [rulebook]


@in_each_rulebook
def test_a_fall_of_thirty_kills_and_no_shipped_hazard_fells_the_unhurt(rulebook):
    start = land_of(rulebook).draft
    harmful = (each for each in start.all(Obstacle) if each.kind != "discovery" and each.effect.hit_points)
    worst = max(pool(each.effect.hit_points).maximum for each in harmful)
    for id in "ansa", "corvin", "dunya", "fenna":
        fallen, grazed = Draft(start), Draft(start)
        hurt(fallen, id, 30)
        hurt(grazed, id, worst, Dice(Health=2))
        assert (report(fallen, id).state, report(grazed, id).state) == ("Dead", "")


@in_each_rulebook
@pytest.mark.parametrize("amount", [3, 9, 16, 60])
def test_the_same_damage_does_the_same_in_a_fight_and_out_of_one(rulebook, amount):
    road = land_of(rulebook).draft
    fight = Draft(road)
    run_through(fight, seeded(1), against(system=rulebook))
    run_through(fight, Dice(), overrules.damage.call(fight=fights.open_fight(fight, "").id, who="ansa", amount=amount))
    in_a_fight = report(fight, "ansa").summary
    health_named(rulebook).damage(road, Dice(), body_of(road, road.get(Character, "ansa")), amount)
    assert report(road, "ansa").summary == in_a_fight


def test_someone_felled_alone_in_journey_bleeds_until_it_is_settled():
    draft = land_of("journey").draft
    hurt(draft, "ansa", 10, Dice(Health=10, Stay_conscious=2, Bleeding=[2, 2, 2]))
    assert health_of(draft, "ansa") == Health(lost=10, wounds=6, dead=True)


@in_each_rulebook
def test_a_hazard_reaches_the_helpless_unless_their_bearer_escapes(rulebook):
    land = land_of(rulebook)
    collapse(land.draft, "ansa", "corvin")
    land.set(carried={"corvin": "dunya"}, absent=("brannoch",))
    meet(land, "avalanche")
    land.meet("face")
    assert [id for id in READY if report(land.draft, id).share < 1] == ["ansa"]


@in_each_rulebook
def test_creatures_fall_on_a_party_with_nobody_on_their_feet(rulebook):
    land = land_of(rulebook)
    collapse(land.draft, *READY)
    land.draft.put(land.draft.get(Obstacle, "wolves").but(reaction="hostile"))
    meet(land, "wolves")
    assert [option.id for option in choices(land.draft, land.party) if not option.reason] == ["maul"]
    land.meet("maul")
    assert report(land.draft, "ansa").share < 1
    land.meet("on")
    assert open_watch(land.draft, land.id) is None


@in_each_rulebook
@pytest.mark.parametrize("action", ["forage", "scout"])
def test_those_who_are_knocked_out_find_nothing(rulebook, action):
    land = land_of(rulebook)
    draft = land.draft
    land.set(members=("ansa",))
    draft.put(Obstacle(id="rocks", name="Rocks", kind="hazard", skill="climb", tn=99, effect=Effect(hit_points="11")))
    draft.put(Table(id="rocks", name="Rocks", entries=(Entry(obstacle="rocks"),)))
    draft.put(draft.get(Terrain, "farmland").but(table="rocks"))
    known = knowledge_of(draft, land.id, land.map_id)
    land.set(minute=land.party.minute + 240)
    rations = stock(draft, land.party, "ration")
    land.take(action, Dice(Room=[1] + [2] * 20))
    land.meet("face", Dice(Stay_conscious=2, Bleeding=7))
    assert harm_of(draft, "ansa").down
    land.meet("on")
    assert (land.party.hex, stock(draft, land.party, "ration")) == (HOME, rations)
    assert knowledge_of(draft, land.id, land.map_id) == known


@in_each_rulebook
@pytest.mark.parametrize("system", RULEBOOKS)
def test_the_collapsed_and_the_down_take_no_turn_in_any_fight(rulebook, system):
    draft, roller = land_of(rulebook).draft, seeded(3)
    collapse(draft, "ansa")
    health_named(rulebook).set_share(draft, body_of(draft, draft.get(Character, "corvin")), 0)
    run_through(draft, roller, against(count="2", system=system, distance=5))
    said = {line.key for _, line in draft.lines}
    assert {"fight.collapsed", "fight.already_down"} <= said
    for _ in range(25):
        fight = fights.open_fight(draft, "")
        acting = system_named(system).acting(draft, fight)
        assert acting != "ansa" and not (acting == "corvin" and harm_of(draft, "corvin").down)
        if call := plain_move(draft, fight):
            run_through(draft, roller, call)
    assert {"ansa", "corvin"} <= {who.id for who in roster(draft, fight)}


@pytest.mark.parametrize("rulebook", RULEBOOKS[1:])
def test_exhaustion_and_load_tell_in_the_round_systems(rulebook):
    def first_round(exhaustion, weight):
        draft = land_of(rulebook).draft
        ansa = draft.get(Character, "ansa")
        anvil = ansa.inventory[0].but(id="99", place="loose", item=ansa.inventory[0].item.but(weight=weight))
        draft.put(ansa.but(inventory=(*ansa.inventory, anvil)))
        draft.put(Vigour(id="ansa", energy=0, exhaustion=exhaustion))
        run_through(draft, seeded(1), against(count="1", characters=("ansa",), system=rulebook, distance=5))
        if rulebook == "opend20":
            for _ in range(2):
                run_through(draft, seeded(1), plain_move(draft, fights.open_fight(draft, "")))
        return draft.get(Combatant, "ansa").slowed, repr(draft.lines)

    fresh, tired, laden = first_round(0, 0), first_round(8, 0), first_round(0, 20)
    assert (fresh[0], tired[0], laden[0]) == (0, 2, 3)
    assert len({fresh[1], tired[1], laden[1]}) == 3
