"""Whether someone is down or dead, whichever rulebook's harm did it."""

from typing import ClassVar

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Record


class Harm(Record):
    """Its id is its combatant's, which for a character is the character's. Each rulebook counts its own wounds."""

    KIND: ClassVar[str] = "harm"
    unconscious: bool = False
    dead: bool = False
    laid_up: str = Field("", description="The rulebook whose wounds keep them down")


def harm_of(campaign: Campaign, character: str) -> Harm:
    return campaign.find(Harm, character) or Harm(id=character)
