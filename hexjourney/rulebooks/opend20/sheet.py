"""The OpenD20 sheet and the numbers that follow from it, the harm that goes with it, and the house rules."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.characters.harm import unhurt
from hexjourney.core.campaign import Campaign
from hexjourney.core.records import HouseRules, Record, Value
from hexjourney.core.sums import Sum

Rank = Annotated[int, Field(ge=0, le=99)]
Share = Annotated[int, Field(ge=0, le=100)]
SIZES = {"tiny": -2, "small": -1, "medium": 0, "large": 1, "huge": 2, "gargantuan": 3}
TICKS = 10
TOP_RANK = 8
SYNERGY = 5
# Points of Combat Score for each +1.
FOR_DEFENSE = 2
FOR_INITIATIVE = 5


class OpenD20Rules(HouseRules):
    KIND: ClassVar[str] = "opend20_rules"
    TITLE: ClassVar[str] = "OpenD20"
    base_defense: Rank = Field(10, title="Defense before ranks")
    surprise_bares: bool = Field(True, title="The surprised lose their Defense ranks")
    ties: Literal["a toss", "the party", "the foes"] = Field("a toss", title="Who wins a tie on one count")
    slips: bool = Field(True, title="An attack with no foe in reach waits for the next count")
    dodging: Rank = Field(2, title="Defense gained on a tick of dodging")
    hindered: Rank = Field(2, title="Defense lost to a manoeuvre, until the next round ends")
    manoeuvres_hurt: bool = Field(False, title="A manoeuvre also deals its margin as damage")
    heavy_margin: int = Field(5, ge=1, le=99, title="Margin for each wound point from a heavy weapon")
    road_damage: int = Field(200, ge=1, le=1000, title="Damage from a hazard or a fall (% of what is written)")
    road_vitality: Share = Field(25, title="Vitality regained in a day on the move (%)")
    rest_vitality: Share = Field(100, title="Vitality regained in a day of rest (%)")
    camp_wounds: Rank = Field(1, title="Wound points regained in a day's rest in camp")
    haven_wounds: Rank = Field(2, title="Wound points regained in a day's rest in a haven")


class OpenD20Weapon(Value):
    """A weapon, or a manoeuvre such as a trip."""

    name: str = Field(min_length=1)
    skill: str = Field("", description="One of the sheet's combat skills. Blank for the one with this weapon's name")
    bonus: int = Field(0, ge=-20, le=20, title="Item bonus")
    initiative: int = Field(0, ge=-4, le=4, description="It applies at prime range")
    prime: int = Field(1, ge=1, le=200, title="Prime (hexes)")
    far: int = Field(2, ge=1, le=400, title="Far (hexes)")
    both_hands: bool = Field(False, description="Adds the ranks in Heavy Weapons")
    heavy: bool = Field(False, description="Also deals wound points")
    knife: bool = Field(False, description="Is -4 in the same hex, in place of -8")
    manoeuvre: bool = Field(False, description="Hinders the target, in place of dealing damage")

    @property
    def reach(self) -> int:
        return max(self.prime, self.far)

    def band(self, hexes: int) -> tuple[str, int]:
        """The range band's name, and what it adds to the attack."""
        if not hexes:
            return "same hex", -4 if self.knife else -8
        return ("prime range", 0) if hexes <= self.prime else ("far range", -4)


class OpenD20Sheet(Record):
    """A character's or creature's numbers in OpenD20, under its id."""

    KIND: ClassVar[str] = "opend20_sheet"
    vitality: int = Field(12, ge=1, le=9999)
    wound_points: int = Field(10, ge=1, le=9999)
    size: Literal["tiny", "small", "medium", "large", "huge", "gargantuan"] = "medium"
    reflex: int = Field(0, ge=0, le=20, title="Reflex synergy")
    defense: Rank = Field(0, title="Defense ranks")
    heavy_weapons: Rank = Field(0, title="Heavy Weapons ranks")
    skills: dict[Annotated[str, Field(min_length=1)], Rank] = Field({}, title="Other combat skills, and their ranks")
    weapons: tuple[OpenD20Weapon, ...] = Field((), max_length=20, title="Weapons and manoeuvres")

    @cached_property
    def combat_score(self) -> Sum:
        ranks = [("Defense", self.defense), ("Heavy Weapons", self.heavy_weapons), *self.skills.items()]
        return Sum.of(*((name, rank // SYNERGY) for name, rank in ranks))

    def attack_bonus(self, weapon: OpenD20Weapon) -> Sum:
        skill = weapon.skill or weapon.name
        ranks = next((rank for name, rank in self.skills.items() if name.casefold() == skill.casefold()), 0)
        heavy = self.heavy_weapons if weapon.both_hands else 0
        return Sum.of(
            (skill, ranks), ("Combat Score", self.combat_score.total), ("item", weapon.bonus), ("Heavy Weapons", heavy)
        )

    def rank(self, weapon: OpenD20Weapon, hexes: int, invested: int = 0, slowed: int = 0) -> Sum:
        """The initiative rank, against a target so many hexes away."""
        return Sum.of(
            (self.size.title(), SIZES[self.size]),
            ("Reflex", self.reflex),
            ("weapon at prime range", weapon.initiative if 0 < hexes <= weapon.prime else 0),
            ("invested", invested),
            ("exhaustion and load", -slowed),
        ).at_most(TOP_RANK)


class OpenD20Harm(Record):
    """The vitality and wound points that someone has lost, under their combatant's id."""

    KIND: ClassVar[str] = "opend20_harm"
    vitality: int = Field(0, ge=0, le=9999, title="Vitality lost")
    wounds: int = Field(0, ge=0, le=9999, title="Wound points lost")

    def left(self, sheet: OpenD20Sheet) -> tuple[int, int]:
        """The vitality and wound points that are left."""
        return max(0, sheet.vitality - self.vitality), max(0, sheet.wound_points - self.wounds)


def counts_of(rank: int) -> tuple[int, ...]:
    """The counts on which a rank acts."""
    return tuple(range(rank, -1, rank - TICKS)) if rank > 0 else (0,)


TEMPLATES = {
    "Fighter": OpenD20Sheet(
        id="", vitality=16, wound_points=12, reflex=1, defense=5, skills={"Sword": 6, "Trip": 5},
        weapons=(OpenD20Weapon(name="Sword", initiative=2), OpenD20Weapon(name="Trip", far=1, manoeuvre=True)),
    ),
    "Archer": OpenD20Sheet(
        id="", reflex=2, defense=4, skills={"Bow": 7, "Knife": 5},
        weapons=(
            OpenD20Weapon(name="Bow", initiative=1, prime=12, far=30),
            OpenD20Weapon(name="Knife", initiative=4, far=1, knife=True),
        ),
    ),
    "Duellist": OpenD20Sheet(
        id="", reflex=3, defense=5, skills={"Rapier": 10}, weapons=(OpenD20Weapon(name="Rapier", initiative=3),)
    ),
    "Minion": OpenD20Sheet(
        id="", vitality=4, wound_points=6, reflex=1, defense=1, skills={"Club": 3},
        weapons=(OpenD20Weapon(name="Club", initiative=1),),
    ),
    "Brute": OpenD20Sheet(
        id="", vitality=24, wound_points=16, size="large", defense=2, heavy_weapons=3, skills={"Maul": 5},
        weapons=(OpenD20Weapon(name="Maul", both_hands=True, heavy=True),),
    ),
}  # fmt: skip


def sheet_of(campaign: Campaign, source: str) -> OpenD20Sheet:
    """Find someone's sheet. A sheet that is deleted in mid-fight gives way to the usual template."""
    return campaign.find(OpenD20Sheet, source) or TEMPLATES["Fighter"]


def harm_in(campaign: Campaign, id: str) -> OpenD20Harm:
    return campaign.find(OpenD20Harm, id) or unhurt(OpenD20Harm, id)
