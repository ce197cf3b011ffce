"""What gear weighs on the one who carries it."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from hexjourney.characters.character import Character
from hexjourney.characters.items import Gear
from hexjourney.core.campaign import Campaign
from hexjourney.core.records import HouseRules


class LoadRules(HouseRules):
    KIND: ClassVar[str] = "load_rules"
    TITLE: ClassVar[str] = "Load"
    worn_factor: float = Field(0.5, ge=0, le=1, title="Share of a worn item's weight that counts")


def share_of(gear: Gear, inventory: Sequence[Gear], worn_factor: float) -> float:
    """How much of a stack's weight counts, where it is."""
    if gear.place == "packed":
        for other in inventory:
            if other.id == gear.inside and other.item.container:
                return other.item.container.factor
    return worn_factor if gear.place == "worn" else 1.0


def load_of(inventory: Sequence[Gear], worn_factor: float) -> float:
    """The weight that counts of all that is carried. Journey's Weight is this rounded down."""
    total = sum(gear.item.weight * gear.count * share_of(gear, inventory, worn_factor) for gear in inventory)
    # Tenths do not add up exactly in binary, and 2.9999 must not round down to 2.
    return round(total, 6)


def load_carried(campaign: Campaign, character: Character) -> float:
    return load_of(character.inventory, campaign.settings(LoadRules).worn_factor)
