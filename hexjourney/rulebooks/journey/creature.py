"""The Journey sheet of a creature: one line of pools."""

from typing import ClassVar

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Dice, DiceOrBlank
from hexjourney.core.records import Record
from hexjourney.rulebooks.journey.items import AttackSkill
from hexjourney.rulebooks.journey.powers import Power


class JourneyCreature(Record):
    """A creature's numbers in Journey, under its id."""

    KIND: ClassVar[str] = "journey_creature"
    health: Dice = "d6+d4"
    speed: Dice = "4"
    acumen: Dice = "3"
    weight: int = Field(0, ge=0, le=1000)
    movement: Dice = "d6"
    initiative: Dice = "d6"
    attack: Dice = "d6+d4"
    attack_skill: AttackSkill = "melee"
    reach: int = Field(5, ge=5, le=5000, title="Reach (feet)", description="For a ranged attack, its range")
    damage: Dice = "d6"
    dodge: Dice = "d6"
    block: DiceOrBlank = ""
    parry: DiceOrBlank = ""
    reflex: Dice = "d6"
    awareness: Dice = "d6+d4"
    mobility: Dice = "d6+d4"
    armor_rating: int = Field(0, ge=0, le=99, title="Armor Rating")
    absorbs: int = Field(0, ge=0, le=99)
    minor: bool = Field(True, description="Drops at 0 hit points, with no check")
    powers: tuple[Power, ...] = ()


ORDINARY_CREATURE = JourneyCreature.model_construct(id="")


def pools_of(campaign: Campaign, creature: str) -> JourneyCreature:
    """A creature's sheet, or an ordinary one if it has none."""
    return campaign.find(JourneyCreature, creature) or ORDINARY_CREATURE
