"""Saved encounters, and whether fights use the board."""

from typing import Annotated, ClassVar

from pydantic import Field

from hexjourney.characters.creatures import Group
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
