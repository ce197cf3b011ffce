"""Spells and powers."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.core.dice import DiceOrBlank
from hexjourney.core.records import Prose, Record
from hexjourney.rulebooks.journey.items import ActionType


def effect_text(modifier: int, speed: int, holds: bool) -> str:
    """What a condition does, such as `-2 SPD`."""
    parts = (modifier and f"{modifier:+} to rolls", speed and f"{speed:+} SPD", holds and "cannot move")
    return ", ".join(part for part in parts if part)


def condition_text(name: str, modifier: int, speed: int, holds: bool) -> str:
    """A condition with what it does, such as `Chilled (-2 SPD)`."""
    does = effect_text(modifier, speed, holds)
    return f"{name} ({does})" if does else name


class Power(Record):
    """A spell or power."""

    KIND: ClassVar[str] = "power"
    name: str = Field(min_length=1)
    action: ActionType = "medium"
    rank: int = Field(0, ge=0, le=60)
    mental: bool = True
    ongoing: bool = Field(False, description="Takes effect at the start of the user's next turn")
    target: Literal["foe", "ally", "self"] = "foe"
    reach: int = Field(60, ge=0, le=5000, title="Range (feet)")
    attack: DiceOrBlank = Field("", title="Attack pool")
    resisted_by: str = Field("reflex", description="The trait that resists it")
    damage: DiceOrBlank = ""
    heals: DiceOrBlank = ""
    armour_applies: bool = False
    condition: str = Field("", description="The name of its timed effect")
    ticks: int = Field(0, ge=0, le=100_000, description="How long the effect lasts")
    modifier: int = Field(0, ge=-20, le=20, title="To rolls", description="Added to attacks, defences and skills")
    speed: int = Field(0, ge=-40, le=40, title="To SPD", description="Added to SPD while the effect lasts")
    holds: bool = Field(False, title="Cannot move", description="The effect keeps its target in place")
    notes: Annotated[str, Prose] = ""

    @property
    def summary(self) -> str:
        parts = [
            f"{self.action.title()}, ongoing" if self.ongoing else self.action.title(),
            f"rank {self.rank}" if self.mental else "physical",
            "self" if self.target == "self" else f"{self.reach}\u00a0ft",
        ]
        if self.attack:
            parts.append(f"{self.attack} against {self.resisted_by.title()}" if self.resisted_by else self.attack)
        if self.damage:
            parts.append(f"{self.damage} damage, less armour" if self.armour_applies else f"{self.damage} damage")
        if self.heals:
            parts.append(f"heals {self.heals}")
        if self.condition:
            condition = condition_text(self.condition, self.modifier, self.speed, self.holds)
            parts.append(f"{condition} for {self.ticks} ticks" if self.ticks else condition)
        return " · ".join(parts)
