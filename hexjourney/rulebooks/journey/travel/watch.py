"""A party's latest watch: its rooms, how far it has got, and the obstacle that it stands at."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import Field

from hexjourney.characters.creatures import Group
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.records import FieldsOf, Record, Value
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.travel.energy import able, is_down
from hexjourney.rulebooks.journey.travel.hours import watch_at
from hexjourney.rulebooks.journey.travel.land import JourneyObstacle, Position
from hexjourney.rulebooks.journey.travel.party import Action, JourneyParty, change_journey_party, journey_party
from hexjourney.rulebooks.journey.travel.positions import roll_position
from hexjourney.travel.clock import Clock
from hexjourney.travel.party import Party
from hexjourney.world.features import PathKind
from hexjourney.world.obstacles import Obstacle, Reaction


@dataclass(slots=True)
class PartySpot:
    """The fields of a party that say where it is."""

    hex: Hex
    zone: str = ""
    believed: Hex | None = None
    entered: int | None = None

    @classmethod
    def of(cls, party: Party) -> "PartySpot":
        return cls(party.hex, party.zone, party.believed, party.entered)


@dataclass(slots=True)
class Room:
    """One of a watch's chances of an obstacle.

    `obstacle` is its static one, and `forks` name the ways not taken. `outcome` is blank until it is behind.
    """

    hex: Hex
    zone: str
    name: str
    obstacle: Obstacle | None = None
    forks: tuple[str, ...] = ()
    met: str = ""
    kind: str = ""
    outcome: str = ""


class Climb(Value):
    """One character's progress through a composite obstacle."""

    progress: int = 0
    checks: int = 0
    falls: int = 0
    spent: int = 0
    dry_after: int | None = Field(None, description="The last check that their energy paid for in full")
    helper: str = ""
    hauled: bool = False


class Meeting(Value):
    """An obstacle in the party's way, and how things stand with it.

    `caught` is that the world beat the party's Position. `done` leaves only going on. It is `met` once the party does
    something about it. Until then the players' journal has no word of it, so the GM can skip it or draw again.
    """

    obstacle: Obstacle
    static: bool = False
    met: bool = False
    caught: bool = False
    done: str = ""
    foes: tuple[Group, ...] = ()
    feet: int = Field(30, ge=5, le=1000, title="Distance (feet)")
    reaction: Reaction = "wary"
    noticed: bool = False
    surprised: Literal["nobody", "party", "foes"] = "nobody"
    tried: tuple[str, ...] = ()
    climbs: dict[str, Climb] = {}

    @property
    def numbers(self) -> JourneyObstacle:
        return JourneyObstacle.of(self.obstacle)


class Watch(Record):
    """A party's latest watch, under its id.

    One with no `action` holds an obstacle that the GM brought in between watches.
    `goal` is where a move ends. `notable` means that something happened which should halt a march.
    """

    KIND: ClassVar[str] = "watch"
    number: int
    action: Action | Literal[""]
    title: str
    origin: PartySpot
    goal: PartySpot | None = None
    way: PathKind | None = None
    open: bool = True
    rooms: tuple[Room, ...] = ()
    count: Sum | None = None
    index: int = 0
    meeting: Meeting | None = None
    positions: dict[Position, int] = {}
    special: tuple[str, int] = ("", 0)
    sentry: str = ""
    down: tuple[str, ...] = Field((), description="Who was already down as it began")
    overruled: bool = Field(False, description="The GM had it go ahead with nobody on their feet")
    delay: int = 0
    notable: bool = False


_BLANK = Watch.model_construct(id="", number=0, action="", title="", origin=PartySpot(Hex(0, 0)))


def new_watch(campaign: Campaign, party: Party, action: Action | Literal[""], title: str) -> Watch:
    down = tuple([id for id in party.members if is_down(campaign, id)])
    number = watch_at(party.minute)
    return _BLANK.but(id=party.id, number=number, action=action, title=title, origin=PartySpot.of(party), down=down)


def scene_of(party_id: str, number: int) -> str:
    """The name under which a watch undoes whole."""
    return f"watch:{party_id}:{number}"


def open_watch(campaign: Campaign, party_id: str) -> Watch | None:
    """The party's watch, while an obstacle holds it up."""
    watch = campaign.find(Watch, party_id)
    return watch if watch and watch.open else None


class Turn:
    """A watch in hand, inside one procedure. Whatever it changes is in the draft at once."""

    def __init__(self, clock: Clock, watch: Watch) -> None:
        self.clock = clock
        self.draft = clock.draft
        self.roller = clock.roller
        self.watch = self.draft.put(watch)
        self.draft.scene(scene_of(watch.id, watch.number))
        self.draft.stamp = self.party.stamp

    @property
    def felled(self) -> bool:
        """Whether nobody is on their feet, and the GM has not overruled that."""
        return not (self.watch.overruled or able(self.draft, self.party))

    @property
    def party(self) -> Party:
        return self.draft.get(Party, self.watch.id)

    @property
    def own(self) -> JourneyParty:
        return journey_party(self.draft, self.watch.id)

    @property
    def room(self) -> Room:
        return self.watch.rooms[self.watch.index]

    @property
    def meeting(self) -> Meeting:
        assert self.watch.meeting is not None
        return self.watch.meeting

    def note(self, **changes: FieldsOf[Watch]) -> None:
        self.watch = self.draft.put(self.watch.but(**changes))

    def note_meeting(self, **changes: FieldsOf[Meeting]) -> None:
        self.note(meeting=self.meeting.but(**changes))

    def note_own(self, **changes: FieldsOf[JourneyParty]) -> JourneyParty:
        return change_journey_party(self.draft, self.watch.id, **changes)

    def note_party(self, **changes: FieldsOf[Party]) -> Party:
        return self.draft.put(self.party.but(**changes))

    def stand_at(self, spot: PartySpot) -> None:
        party = self.note_party(hex=spot.hex, zone=spot.zone, believed=spot.believed, entered=spot.entered)
        self.draft.stamp = party.stamp

    def position(self, position: Position) -> int:
        """The party's result in a Position, rolled when it is first needed and at most once a watch."""
        if position not in self.watch.positions:
            result = roll_position(self.draft, self.roller, self.party, position)
            self.note(positions={**self.watch.positions, position: result})
        return self.watch.positions[position]
