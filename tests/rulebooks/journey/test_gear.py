import pytest

from hexjourney.characters.character import Character
from hexjourney.characters.items import Container, Gear
from hexjourney.combat import road_harm
from hexjourney.operations import fights, overrules
from hexjourney.rulebooks.journey.harm import JourneyHarm
from hexjourney.rulebooks.journey.items import JourneyWeapon
from hexjourney.rulebooks.journey.sheet import Talent
from tests.journey_records import journey_item
from tests.scripted import Script

PACK = Gear(id="1", item=journey_item(id="pack", name="Pack", container=Container()), place="worn")
HAMMER = Gear(
    id="2", item=journey_item(id="hammer", name="Hammer", weight=10, weapon=JourneyWeapon()), place="packed", inside="1"
)
DAGGER = Gear(id="3", item=journey_item(id="dagger", name="Dagger", weapon=JourneyWeapon()), place="ready")
BOW = Gear(
    id="4",
    item=journey_item(id="bow", name="Bow", hands=2, weapon=JourneyWeapon(attack="ranged", reach=60)),
    place="held",
)


def places(fight):
    return {gear.item.name: gear.place for gear in fight.draft.get(Character, "ann").inventory}


def test_finding_is_ongoing_and_weight_changes_as_it_comes_to_hand(duel, hero):
    fight = duel(hero(PACK, HAMMER))
    fight.do("Find", "Hammer")
    assert (fight.ticks["Ann"], places(fight)["Hammer"]) == (10 + 16 + 4, "packed")
    fight.do("Other", ticks=99)
    assert (places(fight)["Hammer"], fight.action("Attack").cost.total) == ("held", 18)


def test_with_no_hand_free_what_was_found_takes_an_instant_to_pick_up(duel, hero):
    fight = duel(hero(PACK, HAMMER, BOW))
    fight.do("Find", "Hammer")
    fight.do("Other", ticks=99)
    assert "needs a free hand" in fight.action("Draw").reason
    fight.do("Drop", "Bow")
    assert fight.action("Draw").cost.terms[0] == ("Instant", 2)


@pytest.mark.parametrize(("talents", "tick"), [((), 14), ((Talent(name="Quick draw"),), 10)])
def test_drawing_is_quick_unless_a_talent_makes_it_free(duel, hero, talents, tick):
    fight = duel(hero(DAGGER, talents=talents))
    fight.do("Draw", "Dagger")
    assert (fight.ticks["Ann"], places(fight)) == (tick, {"Dagger": "held"})


def test_dropping_a_pack_is_free_out_of_turn_and_speeds_its_owner_at_once(duel, hero):
    fight = duel(hero(PACK, HAMMER))
    fight.do("Other", action="short")
    fight.do("Drop", "Pack", by="Ann")
    assert (places(fight), fight.ticks["Ann"], fight.acting) == ({}, 20, "Bob")
    fight.do("Other", ticks=99)
    assert fight.action("Attack").cost.total == 12
    fight.do("Pick up", "Pack")
    assert places(fight) == {"Pack": "worn", "Hammer": "packed"}


@pytest.mark.parametrize(
    ("loser", "answers", "kept"), [("Bob", (), True), ("Ann", ("take",), True), ("Ann", ("leave",), False)]
)
def test_dropped_gear_is_never_silently_lost(duel, hero, loser, answers, kept):
    fight = duel(hero(PACK, HAMMER))
    fight.do("Drop", "Pack")
    fight.gm(overrules.withdraw, loser, how="fled")
    fight.run(fights.close.call(fight=fight.id), *answers)
    assert bool(places(fight)) == kept
    assert ("Ann recovers Pack." if kept else "Left on the field: Pack, Hammer.") in fight.log


@pytest.mark.parametrize(("rest", "left"), [("none", 3), ("camp", 2), ("haven", 1)])
def test_a_days_rest_removes_wounds(duel, hero, rest, left):
    draft = duel(hero()).draft
    draft.put(JourneyHarm(id="ann", wounds=3))
    road_harm.pass_day(draft, Script(), draft.get(Character, "ann"), (), rest)
    assert draft.get(JourneyHarm, "ann").wounds == left
