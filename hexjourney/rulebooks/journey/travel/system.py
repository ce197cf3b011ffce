"""Journey's travel, under the names of `TravelRules`."""

from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Record
from hexjourney.rulebooks.journey.travel.energy import Vigour, exhaustion_penalty
from hexjourney.rulebooks.journey.travel.readings import Reading
from hexjourney.rulebooks.journey.travel.watch import Watch

FATIGUE: tuple[type[Record], ...] = (Vigour,)
TRANSIENT: tuple[type[Record], ...] = (Reading, Watch)


def speed_penalty(campaign: Campaign, character: str) -> int:
    return exhaustion_penalty(campaign, character)


def has_collapsed(campaign: Campaign, character: str) -> bool:
    vigour = campaign.find(Vigour, character)
    return vigour is not None and vigour.collapsed
