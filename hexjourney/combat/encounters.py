"""Saved encounters, and whether fights use the board."""

from typing import Annotated, ClassVar

from pydantic import Field

from hexjourney.characters.creatures import Creature, Group
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.core.records import Prose, Record, Settings
from hexjourney.core.rules_choice import WrittenFor

MAX_COMBATANTS = 200
USUAL_FEET = 30


class CombatChoice(Settings):
    KIND: ClassVar[str] = "combat_choice"
    board: bool = Field(True, title="Fights begin with the battle board on")


class Encounter(Record):
    KIND: ClassVar[str] = "encounter"
    name: str = Field(min_length=1)
    written_for: WrittenFor = ""
    system: str = Field("", title="Combat system", description="Another rulebook's, for this encounter alone")
    groups: tuple[Group, ...] = Field((), title="Foes")
    distance: int = Field(USUAL_FEET, ge=5, le=1000, title="Distance (feet)")
    notes: Annotated[str, Prose] = ""


def head_count(campaign: Campaign, encounter: Encounter) -> tuple[int, int]:
    """Count the fewest and the most foes that can turn up."""
    fewest = 0
    most = 0
    for group in encounter.groups:
        creature = campaign.find(Creature, group.creature)
        count = pool(group.count)
        if creature and not creature.dead:
            fewest += max(0, min(count.minimum, 1) if creature.unique else count.minimum)
            most += max(0, min(count.maximum, 1) if creature.unique else count.maximum)
    return fewest, most
