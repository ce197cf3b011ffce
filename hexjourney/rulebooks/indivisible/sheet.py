"""The Indivisible sheet, the harm that goes with it, and the house rules."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.characters.harm import unhurt
from hexjourney.combat.points import PointsLost
from hexjourney.core.campaign import Campaign
from hexjourney.core.records import HouseRules, Record, Value

Die = Literal["d4", "d6", "d8", "d10", "d12"]
Attribute = Literal["physique", "vitality", "agility", "intellect", "wisdom", "will"]
MOST_TOKENS = 999
_Number = Annotated[int, Field(ge=0, le=9)]


class IndivisibleRules(HouseRules):
    KIND: ClassVar[str] = "indivisible_rules"
    TITLE: ClassVar[str] = "Indivisible"
    move: int = Field(3, ge=1, le=30, title="Hexes in a Move")
    short: int = Field(3, ge=1, le=200, title="Short range, in hexes")
    medium: int = Field(6, ge=1, le=200, title="Medium range, in hexes")
    accurate: Die = Field("d4", title="The die that Accurate adds")
    airborne: int = Field(2, ge=0, le=20, title="Defense lost while Airborne")
    offer_block: Literal["the party", "everyone", "nobody"] = Field(
        "the party", title="Who is asked to Block before an attack"
    )
    round_seconds: int = Field(6, ge=1, le=600, title="Seconds in a round")
    road_damage: int = Field(140, ge=1, le=1000, title="Wounds lost to a hazard or a fall (% of its damage)")
    road_healing: int = Field(1, ge=0, le=999, title="Wounds regained in a day on the move")
    camp_healing: int = Field(4, ge=0, le=999, title="Wounds regained in a day's rest in camp")
    haven_healing: int = Field(8, ge=0, le=999, title="Wounds regained in a day's rest in a haven")


class Attack(Value):
    name: str = Field(min_length=1)
    direction: Literal["neutral", "up", "down", "none"] = "neutral"
    range: Literal["melee", "short", "medium", "self"] = "melee"
    attribute: Attribute = "physique"
    skill: Die = Field("d6", title="Skill die")
    combo: _Number = Field(0, description="Tokens put on the target. Each adds 1 to later damage")
    charge: _Number = Field(0, description="Charge tokens gained")
    poison: _Number = Field(0, description="Damage at the start of the target's turn, falling by 1 each time")
    heavy: bool = Field(False, description="Damage is both kept dice")
    accurate: bool = Field(False, description="Adds a die, and keeps three")
    charged: bool = Field(False, description="Spend a Charge token to strike an area")
    launch: bool = Field(False, description="The target is Airborne")
    slow: bool = Field(False, description="The target loses its next Minor action")
    grapple: bool = Field(False, description="The target cannot act until the grappler is damaged")

    @property
    def title(self) -> str:
        return self.name if self.direction == "none" else f"{self.direction.title()}: {self.name}"

    @property
    def keywords(self) -> list[str]:
        flags = ("heavy", "accurate", "charged", "launch", "slow", "grapple")
        counted = [f"{name.title()} {n}" for name in ("combo", "charge", "poison") if (n := getattr(self, name))]
        return [name.title() for name in flags if getattr(self, name)] + counted

    def hexes(self, rules: IndivisibleRules) -> int:
        return {"melee": 1, "short": rules.short, "medium": rules.medium, "self": 0}[self.range]


class IndivisibleSheet(Record):
    """A character's or creature's numbers in Indivisible, under its id."""

    KIND: ClassVar[str] = "indivisible_sheet"
    physique: Die = "d6"
    vitality: Die = "d6"
    agility: Die = "d6"
    intellect: Die = "d6"
    wisdom: Die = "d6"
    will: Die = "d6"
    iddhi: Die | Literal["none"] = Field("d4", title="Iddhi die")
    defense: int = Field(6, ge=0, le=99)
    soak: int = Field(2, ge=0, le=99)
    wounds: int = Field(14, ge=1, le=999)
    swarm: bool = Field(False, description="Its melee skill die grows for each of its kind on the same target")
    flying: bool = Field(False, description="Keeps its Airborne token")
    attacks: tuple[Attack, ...] = Field((), max_length=20)

    def sides(self, attribute: Attribute) -> int:
        return sides_of(getattr(self, attribute))


class IndivisibleHarm(PointsLost):
    """The Wounds that someone has lost and the Iddhi that they hold, under their combatant's id."""

    KIND: ClassVar[str] = "indivisible_harm"
    lost: int = Field(0, ge=0, le=999, title="Wounds lost")
    iddhi: int = Field(0, ge=0, le=MOST_TOKENS, title="Iddhi in hand")


def sides_of(die: Die) -> int:
    return int(die[1:])


TEMPLATES = {
    "Fighter": IndivisibleSheet(
        id="", physique="d8", vitality="d8", wisdom="d4", soak=3,
        attacks=(
            Attack(name="Cut", charged=True),
            Attack(name="Rising blow", direction="up", launch=True),
            Attack(name="Gather strength", direction="down", range="self", charge=1),
        ),
    ),
    "Archer": IndivisibleSheet(
        id="", agility="d8", intellect="d4", will="d8", defense=8,
        attacks=(
            Attack(name="Steady shot", range="medium", attribute="agility", accurate=True),
            Attack(name="Full draw", direction="up", range="short", attribute="agility", heavy=True),
            Attack(name="Pinning shot", direction="down", range="medium", attribute="agility", combo=1),
        ),
    ),
    "Mystic": IndivisibleSheet(
        id="", agility="d4", wisdom="d8", will="d8", defense=5,
        attacks=(
            Attack(name="Spark", range="medium", attribute="wisdom", combo=1),
            Attack(name="Updraught", direction="up", range="medium", attribute="wisdom", launch=True),
            Attack(name="Chill touch", direction="down", attribute="wisdom", slow=True),
        ),
    ),
    "Minion": IndivisibleSheet(
        id="", physique="d4", vitality="d4", intellect="d4", wisdom="d4", will="d4", iddhi="none", soak=1, wounds=8,
        swarm=True, attacks=(Attack(name="Strike", direction="none"),),
    ),
    "Brute": IndivisibleSheet(
        id="", physique="d10", vitality="d10", agility="d4", intellect="d4", iddhi="none", soak=3, wounds=24,
        attacks=(Attack(name="Smash", direction="none", heavy=True),),
    ),
}  # fmt: skip


def sheet_of(campaign: Campaign, source: str) -> IndivisibleSheet:
    """Find someone's sheet. A sheet that is deleted in mid-fight gives way to the usual template."""
    return campaign.find(IndivisibleSheet, source) or TEMPLATES["Fighter"]


def harm_in(campaign: Campaign, id: str) -> IndivisibleHarm:
    return campaign.find(IndivisibleHarm, id) or unhurt(IndivisibleHarm, id)
