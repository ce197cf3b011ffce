"""Format 1 kept Journey's numbers in the shared records."""

import json

import pytest

from hexjourney.app.session import Session
from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.items import Item
from hexjourney.characters.sheets import sheets_of
from hexjourney.combat.encounters import CombatChoice, Encounter
from hexjourney.core.kinds import kind_named
from hexjourney.core.rules_choice import listed, rulebook_name
from hexjourney.operations.starting_library import starting_library
from hexjourney.rulebooks.journey.creature import pools_of
from hexjourney.rulebooks.journey.items import JourneyItem
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.storage.conversion import Conversion
from hexjourney.storage.library_update import released_library
from tests.journey_records import Health, health_of
from tests.storage import old_files


@pytest.fixture
def old(tmp_path):
    return old_files.copied(old_files.FIXTURE, tmp_path)


def test_the_released_sheets_and_items_convert_to_those_that_ship():
    kinds = ("character", "journey_sheet", "creature", "journey_creature", "item", "encounter")
    converted = Conversion(1, released_library(1), update_library=False).records
    old = {key: kind_named(key[0]).model_validate_json(text) for key, (_, text) in converted.items() if key[0] in kinds}
    assert old == {(record.KIND, record.id): record for record in starting_library() if record.KIND in kinds}


def test_her_own_numbers_move_to_journeys_records(old):
    pike = {"id": "pike", "name": "Pike", "hit_points": 7, "weapon": {"hands": 2, "reach": 10}}
    hero = {"name": "Hero", "ranks": {"luck": 9}, "age": "old", "inventory": [{"id": "1", "item": pike}]}
    old_files.change(old, "character", "901", hero)
    old_files.change(old, "harm", "901", {"lost": 3, "wounds": 2, "unconscious": True})
    old_files.change(old, "item", "pike", pike)
    old_files.change(old, "creature", "902", {"name": "Imp", "health": "3d4", "minor": False, "unique": True})
    with Session(old) as session:
        campaign = session.campaign
        (gear,) = campaign.get(Character, "901").inventory
        assert gear.item == campaign.get(Item, "pike")
        assert (gear.item.hands, JourneyItem.of(gear.item).hit_points, JourneyItem.of(gear.item).weapon.reach) == (
            2,
            7,
            10,
        )
        assert (sheet_of(campaign, "901").ranks, sheet_of(campaign, "901").age) == ({"luck": 9}, "old")
        assert health_of(campaign, "901") == Health(lost=3, wounds=2, down=True)
        assert (pools_of(campaign, "902").health, pools_of(campaign, "902").minor) == ("3d4", False)
        assert campaign.get(Creature, "902").unique


def test_the_chosen_combat_system_becomes_the_rulebook_and_what_she_made_stays_listed(old):
    old_files.change(old, "combat_choice", "settings", {"system": "opend20", "board": False})
    old_files.change(old, "creature", "903", {"name": "Crugar", "system": "jorune"})
    old_files.change(old, "jorune_sheet", "903", {"aim": 15})
    old_files.change(old, "encounter", "904", {"name": "Crugar camp", "system": "jorune"})
    assert json.loads(old_files.stored(old)["combat_choice", "settings"])["system"] == "opend20"
    with Session(old) as session:
        campaign = session.campaign
        assert (rulebook_name(campaign), campaign.settings(CombatChoice).board) == ("opend20", False)
        shown = {record.id for kind in (Creature, Encounter) for record in listed(campaign, kind)}
        assert shown >= {"903", "904", "wolf", "levy_spear", "press_gang"}
        assert shown.isdisjoint({"dock_bravo", "claim_jumpers"})
        assert list(sheets_of(campaign, campaign.get(Creature, "903"))) == ["jorune"]
