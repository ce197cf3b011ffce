"""A party in a campaign of any rulebook."""

import pytest

from hexjourney.characters.character import Character
from hexjourney.combat.health import report_of
from hexjourney.operations.health import change_rulebook
from tests.travelling import READY, Land

RULEBOOKS = ("journey", "jorune", "indivisible", "opend20")
in_each_rulebook = pytest.mark.parametrize("rulebook", RULEBOOKS)


def land_of(rulebook, terrain="farmland", people=READY):
    land = Land(terrain, people)
    change_rulebook(land.draft, rulebook)
    return land


def report(campaign, id):
    return report_of(campaign, campaign.get(Character, id))
