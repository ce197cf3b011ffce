"""What every rulebook knows of someone's health: whether they are down or dead, and their conditions."""

from functools import lru_cache
from typing import Any, ClassVar

from pydantic import Field

from hexjourney.core.campaign import Campaign, R
from hexjourney.core.records import Record, Value

MOST_MINUTES = 1_000_000_000


class Condition(Value):
    """Something that stays with a person. `numbers` are for the system that gave it, and `effect` words them."""

    name: str = Field(min_length=1)
    minutes_left: int = Field(0, ge=0, le=MOST_MINUTES, title="Minutes left (0 for no end)")
    effect: str = ""
    numbers: dict[str, int] = {}

    @property
    def text(self) -> str:
        return f"{self.name} ({self.effect})" if self.effect else self.name


class Harm(Record):
    """Whether someone is down or dead, and their conditions.

    Its id is its combatant's, which for a character is the character's. One rulebook at a time counts their wounds, in
    a record of its own, and says here what those come to.
    """

    KIND: ClassVar[str] = "harm"
    down: bool = Field(False, title="Unconscious")
    dead: bool = False
    conditions: tuple[Condition, ...] = ()
    rulebook: str = Field("", description="Whose rules count their wounds during a fight. Blank for the campaign's")


@lru_cache(maxsize=1024)
def _blank(kind: type[Record], id: str) -> Any:
    return kind(id=id)


def unhurt(kind: type[R], id: str) -> R:
    """The harm, of any kind, of someone who has none. A rehearsal asks for it at every turn."""
    harm: R = _blank(kind, id)
    return harm


def harm_of(campaign: Campaign, character: str) -> Harm:
    return campaign.find(Harm, character) or unhurt(Harm, character)
