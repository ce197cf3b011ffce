"""A party: who travels together, where they are and what time it is for them."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from hexjourney.characters.harm import Harm
from hexjourney.characters.items import Gear
from hexjourney.characters.sheet import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import Page, Stamp
from hexjourney.core.prompts import PARTY_SIDE, Actor
from hexjourney.core.records import Record, Ref, Settings, Value
from hexjourney.world.routes import Aim
from hexjourney.world.terrain import Position

Action = Literal["travel", "explore", "forage", "scout", "camp", "rest"]
Depth = Literal["lacking", "shallow", "moderate", "deep"]
DEPTHS: tuple[Depth, ...] = get_args(Depth)
CharacterId = Annotated[str, Ref("character")]


class DepthChoice(Settings):
    KIND: ClassVar[str] = "depth_choice"
    depth: Depth = "moderate"


class Carrier(Value):
    """A pack animal or a boat. Overland, the walkers carry a boat and its cargo between them."""

    id: str
    name: str = Field(min_length=1)
    boat: bool = False
    capacity: int = Field(20, ge=0, le=100_000)
    inventory: tuple[Gear, ...] = ()
    left_behind: bool = False


class Party(Record):
    """`hex` is where it truly is. While it is lost, `believed` is where it thinks it is."""

    KIND: ClassVar[str] = "party"
    name: str = Field(min_length=1)
    members: tuple[CharacterId, ...] = ()
    absent: tuple[CharacterId, ...] = ()
    carriers: tuple[Carrier, ...] = ()
    carried: dict[str, str] = Field({}, description="Each casualty, and their bearer: blank is everyone")
    map: Annotated[str, Ref("map")]
    hex: Hex
    believed: Hex | None = None
    zone: Annotated[str, Ref("zone")] = Field("", description="Blank on open ground")
    entered: int | None = Field(None, ge=0, le=5, description="The side it came in by, which tells its river bank")
    watch: int = Field(2, ge=0, description="Watches since midnight of the first day")
    haven_watch: int = Field(2, description="When it last slept in a haven")
    weather: str = "clear"
    wi: int = Field(-3, title="Running WI")
    camp: Literal["none", "open", "hidden"] = "none"
    sentry: CharacterId = Field("", description="Blank takes turns")
    roles: dict[Position, CharacterId] = Field({}, description="Who alone uses a skill for a Position; blank is nobody")
    routine: tuple[Action, Action, Action, Action, Action, Action] = (
        "camp", "camp", "travel", "travel", "travel", "camp",
    )  # fmt: skip
    route: tuple[Hex, ...] = Field((), description="The hexes still to enter")
    aim: Aim = "fastest"
    water_days: int = Field(5, ge=0, le=100, description="How much water each takes on where it is free")
    acclimated: int = Field(0, ge=0, description="Its comfort bands are wider until this watch")
    acclimation: int = Field(0, ge=0, description="By how much")
    tracking: bool = Field(False, description="It has the first move on the next creature")
    searching: int = Field(0, ge=0, description="Watches still needed to explore this hex")
    rested: int = Field(0, ge=0, description="Watches of unbroken rest, towards a day of healing")
    roamed: int = Field(0, ge=0, description="Other watches, towards a day without healing")
    past: dict[str, str] = Field({}, description="Each party that its people were in, and the id where that ended")

    @property
    def lost(self) -> bool:
        return self.believed is not None

    @property
    def supposed(self) -> Hex:
        """Where the players would say that they are."""
        return self.hex if self.believed is None else self.believed

    @property
    def with_it(self) -> list[Carrier]:
        return [carrier for carrier in self.carriers if not carrier.left_behind]

    @property
    def has_boat(self) -> bool:
        return any(carrier.boat and not carrier.left_behind for carrier in self.carriers)

    @property
    def actor(self) -> Actor:
        return Actor(self.id, self.name, PARTY_SIDE)

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.id, self.watch, self.map, self.hex)

    def remembers(self, page: Page) -> bool:
        """Whether a page is in its journal, which goes back through every split and join."""
        return page.stamp.party in ("", self.id) or page.id < self.past.get(page.stamp.party, "")


def depth_of(campaign: Campaign) -> Depth:
    return campaign.settings(DepthChoice).depth


def members_of(campaign: Campaign, party: Party) -> list[Character]:
    return [character for id in party.members if (character := campaign.find(Character, id))]


def present(campaign: Campaign, party: Party) -> list[Character]:
    """The living members who are with the party, casualties included."""
    return [
        character
        for id in party.members
        if id not in party.absent
        and (character := campaign.find(Character, id))
        and not ((harm := campaign.find(Harm, id)) and harm.dead)
    ]
