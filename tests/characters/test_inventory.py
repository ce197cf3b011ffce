from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexjourney.characters import inventory
from hexjourney.characters.character import Character
from hexjourney.characters.items import Item
from hexjourney.core.campaign import Snapshot
from hexjourney.core.errors import Refusal
from hexjourney.operations.starting_library import starting_library
from hexjourney.rulebooks.journey.items import usable_weapon, worn_armour
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.load import load_of

ITEMS = {record.id: record for record in starting_library() if isinstance(record, Item)}
READY = {record.id: record for record in starting_library() if isinstance(record, Character)}


def stack(character, item):
    return next(gear.id for gear in character.inventory if gear.item.id == item)


@pytest.mark.parametrize("who", READY.values(), ids=READY)
def test_a_ready_character_has_five_days_supplies_and_under_half_a_load(who):
    assert (inventory.supply(who, "ration"), inventory.supply(who, "water")) == (5, 5)
    assert load_of(who.inventory, 0.5) < sheet_of(Snapshot(starting_library()), who.id).endurance / 2
    assert any(map(usable_weapon, inventory.held(who)))


def test_supplies_stack_and_run_out():
    who = inventory.give(READY["ansa"], ITEMS["ration"], 2)
    assert len(who.inventory) == len(READY["ansa"].inventory)
    who, eaten = inventory.consume(who, "ration", 10)
    assert (eaten, inventory.supply(who, "ration")) == (7, 0)


def test_hands_and_slots_are_limited():
    who = READY["brannoch"]
    with pytest.raises(Refusal, match="needs a hand free"):
        inventory.move(who, stack(who, "dagger"), "held")
    belt = stack(who, "belt_loop")
    for item in ("torch", "sling"):
        who = inventory.give(who, ITEMS[item], 1, "packed", belt)
    with pytest.raises(Refusal, match="no free slot"):
        inventory.move(who, stack(who, "rope"), "packed", belt)


def test_only_the_best_worn_armour_counts():
    who = inventory.give(READY["brannoch"], ITEMS["mail"])
    assert worn_armour(who) == (4, 3)
    assert worn_armour(inventory.move(who, stack(who, "mail"), "worn")) == (6, 3)


def test_a_pack_changes_hands_with_its_contents():
    giver, taker = inventory.hand_over(READY["ansa"], READY["corvin"], stack(READY["ansa"], "backpack"))
    assert (inventory.supply(giver, "water"), inventory.supply(taker, "water")) == (0, 10)
    assert load_of(taker.inventory, 0.5) == pytest.approx(2.7 + 0.9)


def _goods(pair):
    return Counter(item for who in pair for gear in who.inventory for item in [gear.item.id] * gear.count)


@given(st.lists(st.tuples(st.integers(0, 30), st.sampled_from(["held", "worn", "loose", "packed", "give", "swap"]))))
def test_moving_gear_about_never_makes_or_loses_any(steps):
    pair = start = READY["ansa"], READY["dunya"]
    for pick, place in steps:
        who, other = pair
        if place == "swap" or not who.inventory:
            pair = other, who
            continue
        gear, bag = who.inventory[pick % len(who.inventory)], who.inventory[pick // 3 % len(who.inventory)]
        with suppress(Refusal):
            if place == "give":
                pair = inventory.hand_over(who, other, gear.id, 1 + pick % 2)
            else:
                pair = inventory.move(who, gear.id, place, bag.id), other
    assert _goods(pair) == _goods(start)
    for who in pair:
        assert len({gear.id for gear in who.inventory}) == len(who.inventory)
        assert sum(gear.item.hands for gear in inventory.held(who)) <= 2
        assert all(inventory.free_slots(who, bag.id) >= 0 for bag in inventory.containers(who))
