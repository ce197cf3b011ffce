"""What Journey adds to an item, and the weapons, shield and armour that a character has ready."""

from typing import ClassVar, Literal

from pydantic import Field

from hexjourney.characters.character import Character
from hexjourney.characters.inventory import held
from hexjourney.characters.items import Gear
from hexjourney.core.dice import DiceOrBlank
from hexjourney.core.records import Value
from hexjourney.core.rulebook_numbers import Numbers

ActionType = Literal["full", "long", "medium", "short", "quick", "instant", "free"]
AttackSkill = Literal["melee", "ranged", "firearm"]


class JourneyWeapon(Value):
    attack: AttackSkill = Field("melee", title="Attack skill")
    skill: str = Field("swords", description="The weapon's own skill, which rolls its damage")
    damage: DiceOrBlank = Field("", description="A pool that replaces the skill's")
    action: ActionType = "medium"
    reach: int = Field(5, ge=5, le=5000, title="Reach (feet)", description="For a ranged attack, its range")


class Armour(Value):
    rating: int = Field(1, ge=0, le=99, title="Armor Rating")
    absorbs: int = Field(1, ge=0, le=99)
    covers: Literal["torso", "head", "arms", "legs"] = "torso"


class JourneyItem(Numbers):
    RULEBOOK: ClassVar[str] = "journey"
    hit_points: int = Field(0, ge=0, le=10_000, description="What it can take when it blocks or parries")
    weapon: JourneyWeapon | None = None
    armour: Armour | None = None
    warmth: int = Field(0, ge=0, le=10, description="Widens the TI band downward")
    shade: int = Field(0, ge=0, le=10, description="Widens the TI band upward")
    humidity: int = Field(0, ge=0, le=10, description="Widens the HI band both ways")


def is_broken(gear: Gear) -> bool:
    return gear.damage > 0 and 0 < JourneyItem.of(gear.item).hit_points <= gear.damage


def usable_weapon(gear: Gear) -> JourneyWeapon | None:
    """A stack's numbers as a weapon, unless it is none or is broken."""
    return None if is_broken(gear) else JourneyItem.of(gear.item).weapon


def held_shield(character: Character) -> Gear | None:
    return next((gear for gear in held(character) if gear.item.use == "shield" and not is_broken(gear)), None)


def worn_armour(character: Character, covers: str = "torso") -> tuple[int, int]:
    """The Armor Rating and the damage absorbed of the best piece worn there. Layers do not add up."""
    worn = (gear for gear in character.inventory if gear.place == "worn" and not is_broken(gear))
    pieces = (JourneyItem.of(gear.item).armour for gear in worn)
    return max(((piece.rating, piece.absorbs) for piece in pieces if piece and piece.covers == covers), default=(0, 0))
