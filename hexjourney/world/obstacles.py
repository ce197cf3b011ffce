"""Obstacles: what a party can meet on its way."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.characters.creatures import Group
from hexjourney.core.dice import DiceOrBlank
from hexjourney.core.records import Prose, Record, Ref
from hexjourney.core.rulebook_numbers import Extensible

Reaction = Literal["hostile", "unfriendly", "wary", "curious", "friendly"]


class Effect(Extensible):
    """What a hazard or a fall takes, or a discovery gives."""

    HOST: ClassVar[str] = "effect"
    hit_points: DiceOrBlank = ""
    rations: DiceOrBlank = ""
    water: DiceOrBlank = ""


class Obstacle(Extensible, Record):
    KIND: ClassVar[str] = "obstacle"
    HOST: ClassVar[str] = "obstacle"
    name: str = Field(min_length=1)
    kind: Literal["creature", "hazard", "composite", "discovery", "text"] = "text"
    text: Annotated[str, Prose] = ""
    groups: tuple[Group, ...] = Field((), title="Creatures")
    encounter: Annotated[str, Ref("encounter")] = Field("", title="Saved encounter")
    reaction: Reaction | Literal["rolled"] = "rolled"
    skill: str = Field("", description="The skill, trait or attribute that each character checks")
    tn: int = Field(7, ge=0, le=99, title="TN")
    effect: Effect = Field(default_factory=Effect)
    reveals: int = Field(0, ge=0, le=10, description="A discovery shows the land this many hexes around")
