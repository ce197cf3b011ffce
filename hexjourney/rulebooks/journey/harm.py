"""The hit points and wounds that someone has lost in Journey, in a fight or on the road."""

from typing import ClassVar

from pydantic import Field

from hexjourney.characters.harm import unhurt
from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Record


class JourneyHarm(Record):
    """Someone's lost hit points and wounds, under their combatant's id."""

    KIND: ClassVar[str] = "journey_harm"
    lost: int = Field(0, ge=0, title="Hit points lost")
    wounds: int = Field(0, ge=0)


def injuries_of(campaign: Campaign, id: str) -> JourneyHarm:
    return campaign.find(JourneyHarm, id) or unhurt(JourneyHarm, id)
