"""A character, as every rulebook knows one."""

from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import Field

from hexjourney.characters.items import Gear
from hexjourney.core.prompts import PARTY_SIDE, Actor
from hexjourney.core.records import Prose, Record, Ref


class Character(Record):
    """A member of a party, or someone who could be.

    Each rulebook keeps its sheet as a record with the character's id.
    """

    KIND: ClassVar[str] = "character"
    name: str = Field(min_length=1)
    portrait: Annotated[str, Ref("picture")] = ""
    inventory: tuple[Gear, ...] = ()
    notes: Annotated[str, Prose] = ""

    @cached_property
    def actor(self) -> Actor:
        return Actor(self.id, self.name, PARTY_SIDE)
