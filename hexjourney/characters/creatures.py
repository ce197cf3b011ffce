"""A creature, as every rulebook knows one."""

from typing import Annotated, ClassVar

from pydantic import Field

from hexjourney.core.dice import Dice
from hexjourney.core.records import Prose, Record, Ref, Value
from hexjourney.core.rules_choice import WrittenFor


class Creature(Record):
    """A kind of foe, or a unique one, in the library.

    Each rulebook keeps its sheet as a record with the creature's id.
    """

    KIND: ClassVar[str] = "creature"
    name: str = Field(min_length=1)
    written_for: WrittenFor = ""
    unique: bool = Field(False, description="Stays dead once killed")
    dead: bool = False
    loot: tuple[Annotated[str, Ref("item")], ...] = ()
    notes: Annotated[str, Prose] = ""


class Group(Value):
    creature: Annotated[str, Ref("creature")]
    count: Dice = "1"
