"""The Jorune sheet, the house rules, and the check that every skill uses."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Roll, pool
from hexjourney.core.prompts import Actor, Roller
from hexjourney.core.records import HouseRules, Record, Value
from hexjourney.core.roles import Role

Band = Literal["close", "normal", "long"]
BANDS: tuple[Band, ...] = ("close", "normal", "long")
D20 = pool("d20")
Rank = Annotated[int, Field(ge=0, le=40)]
Bonus = Annotated[int, Field(ge=-20, le=20)]


class JoruneRules(HouseRules):
    KIND: ClassVar[str] = "jorune_rules"
    TITLE: ClassVar[str] = "Skyrealms of Jorune"
    by_post: bool = Field(False, title="Play by post: declare in any order")
    top_bonus: Rank = Field(2, title="Bonus to attack and defend at advantage 20 or more")
    aim_bonus: Rank = Field(2, title="Bonus for each successful Aim")
    to_manoeuvre: Rank = Field(6, title="Advantage needed to Move, Aim, Advance or Withdraw")
    to_half_move: Rank = Field(16, title="Advantage needed for a half move with an action")
    prone: Rank = Field(5, title="Advantage lost while prone")
    gifted: Rank = Field(17, title="Agility or Strength that adds 1 to advantage")
    feeble: Rank = Field(5, title="Agility or Strength that takes 1 from advantage")
    off_band: Rank = Field(2, title="Melee penalty for each band from the weapon's own reach")
    partial_cover: Rank = Field(4, title="Ranged penalty against partial cover")
    minor_from: Rank = Field(6, title="Injury total for a minor wound")
    major_from: Rank = Field(9, title="Injury total for a major wound")
    critical_from: Rank = Field(12, title="Injury total for a critical wound")
    death_from: Rank = Field(14, title="Injury total for death")
    critical_stamina: int = Field(16, ge=8, le=99, title="Stamina lost to a critical wound")
    road_damage: int = Field(100, ge=1, le=1000, title="Stamina lost to a hazard or a fall (% of its damage)")
    camp_recovery: Rank = Field(2, title="Stamina lost to hardship that a day's rest in camp restores")
    haven_recovery: Rank = Field(4, title="The same, in a haven")
    tends: bool = Field(True, title="The best healer treats wounds after a fight and on each day of rest")
    round_seconds: int = Field(2, ge=1, le=600, title="Seconds in a round")


class JoruneWeapon(Value):
    """One of a sheet's attacks. A dysha is a ranged attack."""

    name: str = Field(min_length=1)
    reach: Band | Literal["ranged", "dysha"] = "normal"
    range: int = Field(30, ge=2, le=2000, title="Range (yards)", description="Of a ranged weapon or a dysha")
    skill: Rank = Field(10, description="It hits on a d20 at or under this")
    level: int = Field(1, ge=1, le=3, description="The rounds for which it can be aimed")
    weight: Literal["medium", "light", "heavy"] = Field("medium", description="Moves a wound a step down or up")
    injury: Bonus = Field(0, description="Added to the 2d6")

    @property
    def melee(self) -> bool:
        return self.reach in BANDS

    @property
    def hexes(self) -> int:
        return 1 if self.melee else hexes_in(self.range)


class JoruneSheet(Record):
    """A character's or creature's numbers in Jorune, under its id."""

    KIND: ClassVar[str] = "jorune_sheet"
    constitution: int = Field(11, ge=1, le=99, description="Also its stamina. From 15, superficial wounds are ignored")
    agility: Rank = Field(10, description="Rolled to evade")
    strength: Rank = 10
    aim: Rank = 10
    speed: int = Field(10, ge=2, le=200, title="Speed (yards)")
    advantage: Bonus = Field(0, description="From skill level, aiming and limilates")
    defence: Rank = Field(8, description="Rolled to block or dodge a melee blow")
    first_aid: Rank = Field(0, description="Treats superficial and minor wounds. 0 is untrained")
    medicine: Rank = Field(0, description="Treats major and critical wounds. 0 is untrained")
    armour: Rank = Field(0, title="Armour value", description="An injury total must exceed it")
    armour_steps: int = Field(0, ge=0, le=2, description="By which it lessens a wound")
    injury: Bonus = Field(0, title="Injury bonus", description="Added to every injury roll")
    weapons: tuple[JoruneWeapon, ...] = Field((), max_length=20, title="Weapons and dyshas")

    def hexes(self, *, half: bool = False) -> int:
        whole = hexes_in(self.speed)
        return max(1, whole // 2 if half else whole)


def hexes_in(yards: int) -> int:
    return yards * 3 // 5


TEMPLATES = {
    "Fighter": JoruneSheet(
        id="", constitution=13, agility=11, strength=13, first_aid=9, medicine=4, armour=4, injury=1,
        weapons=(
            JoruneWeapon(name="Sword", skill=13, level=2),
            JoruneWeapon(name="Knife", reach="close", weight="light"),
        ),
    ),
    "Archer": JoruneSheet(
        id="", agility=14, aim=14, speed=12, first_aid=11, medicine=4, armour=3,
        weapons=(
            JoruneWeapon(name="Bow", reach="ranged", range=60, skill=12, level=2),
            JoruneWeapon(name="Knife", reach="close", weight="light"),
        ),
    ),
    "Weaver": JoruneSheet(
        id="", constitution=10, strength=8, aim=13, first_aid=14, medicine=12,
        weapons=(
            JoruneWeapon(name="Searing bolt", reach="dysha", range=20, skill=12, level=2),
            JoruneWeapon(name="Staff", reach="long", skill=8, weight="light"),
        ),
    ),
    "Minion": JoruneSheet(
        id="", constitution=9, defence=6, weapons=(JoruneWeapon(name="Club", skill=9, weight="light"),)
    ),
    "Brute": JoruneSheet(
        id="", constitution=16, agility=12, strength=17, speed=16, defence=5, armour=4,
        weapons=(JoruneWeapon(name="Teeth and claws", reach="close", skill=12),),
    ),
}  # fmt: skip


def sheet_of(campaign: Campaign, source: str) -> JoruneSheet:
    """Find someone's sheet. A sheet that is deleted in mid-fight gives way to the usual template."""
    return campaign.find(JoruneSheet, source) or TEMPLATES["Fighter"]


def best_face(rank: int) -> int:
    """The highest face that passes a check: a 1 always does, and a 20 never."""
    return min(19, max(1, rank))


def check(
    roller: Roller, key: str, what: str, actor: Actor, rank: int, about: str = "", *, role: Role = "deed"
) -> tuple[Roll, bool]:
    """Roll a d20 against a rank. Returns the roll, and whether it passed."""
    hint = f"{about} {best_face(rank)} or less succeeds.".strip()
    roll = roller.roll(key, what, actor, D20, role=role, crits=False, hint=hint)
    return roll, roll.total <= best_face(rank)
