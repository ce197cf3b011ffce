"""The Journey character sheet, and the pools that follow from it."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Dice, Pool, pool
from hexjourney.core.errors import Refusal
from hexjourney.core.records import Record, Value
from hexjourney.rulebooks.journey.items import ActionType
from hexjourney.rulebooks.journey.powers import Power
from hexjourney.rulebooks.journey.ranks import ranked

ATTRIBUTES = (
    "strength",
    "dexterity",
    "constitution",
    "intelligence",
    "perception",
    "wisdom",
    "charisma",
    "luck",
    "spirit",
)
# Each trait and skill with the attribute that it is rolled with.
TRAITS = {
    "health": "constitution",
    "vitality": "constitution",
    "speed": "dexterity",
    "reflex": "dexterity",
    "acumen": "perception",
    "movement": "",
    "endurance": "",
}
SKILLS = {
    "initiative": "perception",
    "melee": "strength",
    "parry": "strength",
    "ranged": "dexterity",
    "dodge": "dexterity",
    "firearm": "perception",
    "block": "constitution",
    "tumble": "dexterity",
    "climb": "strength",
    "swim": "strength",
    "navigation": "intelligence",
    "mobility": "dexterity",
    "survival": "wisdom",
    "awareness": "perception",
    "cunning": "dexterity",
    # The Endurance Position under its older name, since Endurance is also a trait.
    "fortitude": "constitution",
}
Rank = Annotated[int, Field(ge=0, le=60)]
# A human's comfortable TI.
HOMELANDS = {"Temperate": (-2, 4), "Arctic": (-4, 3), "Desert": (0, 6)}
_Index = Annotated[int, Field(ge=-20, le=20)]


def _in_order(band: tuple[int, int]) -> tuple[int, int]:
    if band[0] > band[1]:
        raise Refusal("A band's lower end cannot be above its upper end.")
    return band


Band = Annotated[tuple[_Index, _Index], AfterValidator(_in_order)]


class Skill(Value):
    """A skill that the GM adds, or a weapon's own."""

    name: str = Field(min_length=1)
    attribute: str = ""
    rank: Rank = 1
    position: str = Field("", description="The Party Position that it can stand in for")
    action: ActionType = "medium"
    minutes: int = Field(0, ge=0, le=1440, description="How long it takes, if longer than an action")
    ongoing: bool = Field(False, description="Takes effect at the start of the user's next turn")


class Talent(Value):
    """Changes the type of one kind of action, such as drawing a weapon for free."""

    name: str = Field(min_length=1)
    changes: Literal["attack", "draw", "find", "move", "block", "parry", "dodge", "tumble", "first aid", "power"] = (
        "draw"
    )
    action: ActionType = "free"


def _checks_of(ranks: dict[str, int], pools: dict[str, str], skills: tuple[Skill, ...]) -> dict[str, Pool]:
    """Every pool of a sheet, by lower-case name."""

    def rolled(rank: int, attribute: str) -> Pool:
        return ranked(rank) + checks[attribute] if attribute in checks else ranked(rank)

    typed = {name: pool(text) for name, text in pools.items()}
    checks = {name: typed.get(name, ranked(ranks.get(name, 0))) for name in ATTRIBUTES}
    named = {name: rolled(ranks.get(name, 0), root) for name, root in (TRAITS | SKILLS).items()}
    added = {skill.name.lower(): rolled(skill.rank, skill.attribute) for skill in skills}
    return checks | named | added | typed


class JourneySheet(Record):
    """A character's numbers in Journey, under their id. `ranks` and `pools` are keyed by lower-case name.

    A typed pool replaces the ranks' dice.
    """

    KIND: ClassVar[str] = "journey_sheet"
    ranks: dict[str, Rank] = {}
    pools: dict[str, Dice] = {}
    skills: tuple[Skill, ...] = ()
    talents: tuple[Talent, ...] = ()
    powers: tuple[Power, ...] = ()
    age: Literal["young", "adult", "old"] = "adult"
    explorer: bool = Field(False, description="Bears road wear better")
    species: str = "Human"
    ti_band: Band = Field(HOMELANDS["Temperate"], title="Comfortable TI")
    hi_band: Band = Field((-3, 3), title="Comfortable HI")

    @cached_property
    def checks(self) -> dict[str, Pool]:
        return _checks_of(self.ranks, self.pools, self.skills)

    def check(self, name: str, attribute: str = "") -> Pool:
        """The pool for an attribute, trait or skill. An unknown skill rolls `attribute` alone."""
        return self.checks.get(name.lower()) or self.checks.get(attribute) or ranked(0)

    @cached_property
    def hit_points(self) -> int:
        return max(1, self.check("health").maximum)

    @property
    def wound_limit(self) -> int:
        return max(1, self.check("health").average)

    @cached_property
    def full_energy(self) -> int:
        return max(1, self.check("vitality").maximum)

    @cached_property
    def endurance(self) -> int:
        """The capacity to carry."""
        best = max(self.check("strength").maximum, self.check("constitution").maximum)
        return best + self.ranks.get("endurance", 0)


# A character begins as an ordinary person, and not with no dice at all.
ORDINARY_PERSON = JourneySheet.model_construct(
    id="", ranks=dict.fromkeys((*ATTRIBUTES, "movement"), 3) | {"health": 2, "vitality": 2}
)


def sheet_of(campaign: Campaign, character: str) -> JourneySheet:
    """A character's sheet, or an ordinary person's if they have none."""
    return campaign.find(JourneySheet, character) or ORDINARY_PERSON
