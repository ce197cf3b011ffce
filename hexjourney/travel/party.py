"""A party: who travels together, where they are and what time it is for them."""

from typing import Annotated, ClassVar

from pydantic import Field

from hexjourney.characters.character import Character
from hexjourney.characters.harm import Harm
from hexjourney.characters.items import Gear
from hexjourney.core.calendar import DAY_MINUTES, MORNING, PART_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import Page, Stamp
from hexjourney.core.prompts import PARTY_SIDE, Actor
from hexjourney.core.records import Record, Ref, Value

CharacterId = Annotated[str, Ref("character")]
Minutes = Annotated[int, Field(ge=0)]
FIRST_MORNING = MORNING * PART_MINUTES


class Carrier(Value):
    """A pack animal or a boat. Overland, the walkers carry a boat and its cargo between them."""

    id: str
    name: str = Field(min_length=1)
    boat: bool = False
    capacity: int = Field(20, ge=0, le=100_000)
    inventory: tuple[Gear, ...] = ()
    left_behind: bool = False


class TimedCondition(Value):
    """Something that holds for a party until its time runs out. Rules find it by `key`."""

    key: str
    name: str
    amount: int = 0
    minutes_left: int = Field(ge=1)


class Party(Record):
    """Characters who travel together. `hex` is where they truly are, and `believed` where a lost party thinks it is."""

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
    minute: int = Field(FIRST_MORNING, ge=0, description="Its clock. Only `travel.clock` moves it")
    time_out: dict[str, Minutes] = Field({}, description="How long since each character slept in a haven")
    rested: Minutes = Field(0, description="Unbroken rest, towards a day of healing")
    roamed: Minutes = Field(0, description="Other time, towards a day without healing")
    conditions: tuple[TimedCondition, ...] = ()
    reminded: tuple[str, ...] = Field((), description="The reminders that have come up")
    seed: int = Field(0, ge=0, description="Decides the dice of time that is not played out. 0 until it is needed")
    weather: str = "clear"
    wi: int = Field(-3, title="Running WI")
    route: tuple[Hex, ...] = Field((), description="The hexes still to enter")
    aim: str = Field("fastest", description="The kind of route")
    past: dict[str, str] = Field({}, description="Each party that its people were in, and the id where that ended")

    @property
    def lost(self) -> bool:
        return self.believed is not None

    @property
    def supposed(self) -> Hex:
        """The hex where the players would say that they are."""
        return self.hex if self.believed is None else self.believed

    @property
    def with_it(self) -> list[Carrier]:
        return [carrier for carrier in self.carriers if not carrier.left_behind]

    @property
    def has_boat(self) -> bool:
        return any(carrier.boat and not carrier.left_behind for carrier in self.carriers)

    def days_out(self, character_id: str) -> int:
        """The whole days since a character slept in a haven."""
        return self.time_out.get(character_id, 0) // DAY_MINUTES

    def condition(self, key: str) -> int:
        """The amount of a timed condition, or 0 if it does not hold."""
        for condition in self.conditions:
            if condition.key == key:
                return condition.amount
        return 0

    def with_condition(self, condition: TimedCondition) -> "Party":
        """The party with this condition in place of any that has its key."""
        others = [each for each in self.conditions if each.key != condition.key]
        return self.but(conditions=(*others, condition))

    @property
    def actor(self) -> Actor:
        return Actor(self.id, self.name, PARTY_SIDE)

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.id, self.minute, self.map, self.hex)

    def remembers(self, page: Page) -> bool:
        """Whether a page is in its journal, which goes back through every split and join."""
        return page.stamp.party in ("", self.id) or page.id < self.past.get(page.stamp.party, "")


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


def unattached(campaign: Campaign) -> list[Character]:
    """The characters who are in no party."""
    taken = {id for party in campaign.all(Party) for id in party.members}
    return [character for character in campaign.all(Character) if character.id not in taken]
