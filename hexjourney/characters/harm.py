"""Whether someone is down or dead, whichever rulebook's harm did it."""

from functools import lru_cache
from typing import Any, ClassVar

from pydantic import Field

from hexjourney.core.campaign import Campaign, R
from hexjourney.core.records import Record


class Harm(Record):
    """Its id is its combatant's, which for a character is the character's. Each rulebook counts its own wounds."""

    KIND: ClassVar[str] = "harm"
    unconscious: bool = False
    dead: bool = False
    laid_up: str = Field("", description="The rulebook whose wounds keep them down")


@lru_cache(maxsize=1024)
def _blank(kind: type[Record], id: str) -> Any:
    return kind(id=id)


def unhurt(kind: type[R], id: str) -> R:
    """The harm, of any kind, of someone who has none. A rehearsal asks for it at every turn."""
    harm: R = _blank(kind, id)
    return harm


def harm_of(campaign: Campaign, character: str) -> Harm:
    return campaign.find(Harm, character) or unhurt(Harm, character)
