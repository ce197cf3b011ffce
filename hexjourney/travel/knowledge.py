"""What a party knows of a map.

Each hex has a grade. A thing (a feature, zone, path, link or part of a key) is known by its visibility and
its hex's grade, unless the party's `Knowledge` says otherwise. A lost party's sightings wait in an overlay.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.records import Record, Ref
from hexjourney.travel.party import Party
from hexjourney.world.features import Visibility
from hexjourney.world.maps import HexMap, masked

UNKNOWN, SEEN, VISITED, EXPLORED = range(4)
GRADES = ("unknown", "seen", "visited", "explored")
ThingGrade = Literal["unknown", "rumoured", "seen", "visited"]
_THING_GRADES: tuple[ThingGrade, ...] = get_args(ThingGrade)


class Sighting(NamedTuple):
    """A hex that a lost party saw: it is `true`, and they drew it at `believed`."""

    believed: Hex
    true: Hex
    grade: int


class Withdrawn(NamedTuple):
    """How a party knew a marked line, before unknown words were joined to it. It was not `placed` if they were lost."""

    words: str
    grade: ThingGrade
    placed: bool


class Knowledge(Record):
    """What one party knows of one map. Its id is also the name of its layer of grades.

    `unplaced` things were found while lost: they show only through `sightings`.
    `unseen` things came to a hex after the party saw it, so that its grade does not tell of them.
    `withdrawn` lines are known again once they read as they did.
    """

    KIND: ClassVar[str] = "knowledge"
    party: Annotated[str, Ref("party")]
    map: Annotated[str, Ref("map")]
    things: dict[str, ThingGrade] = {}
    unplaced: dict[str, ThingGrade] = {}
    sightings: tuple[Sighting, ...] = ()
    unseen: tuple[str, ...] = ()
    withdrawn: dict[str, Withdrawn] = {}

    @property
    def tag(self) -> str:
        return self.party

    def grade_of(self, id: str, visibility: Visibility, hex_grade: int, *, sighted: bool = False) -> ThingGrade:
        """How well a thing in a hex of this grade is known. `sighted` asks on behalf of the overlay."""
        if stated := (sighted and self.unplaced.get(id)) or self.things.get(id):
            return stated
        if id in self.overlooked:
            return "unknown"
        if visibility in ("landmark", "open") and hex_grade >= VISITED:
            return "visited"
        return "seen" if visibility == "landmark" and hex_grade >= SEEN else "unknown"

    @cached_property
    def overlooked(self) -> frozenset[str]:
        """The unseen things that another look would show."""
        return frozenset(id for id in self.unseen if self.things.get(id, "rumoured") == "rumoured")

    @cached_property
    def found(self) -> frozenset[str]:
        """The hidden things that the party can make use of, lost or not. A rumour is not enough."""
        return frozenset(id for id, grade in (self.things | self.unplaced).items() if grade in ("seen", "visited"))


def higher(one: ThingGrade, other: ThingGrade) -> ThingGrade:
    return max(one, other, key=_THING_GRADES.index)


def best_grades(some: Mapping[str, ThingGrade], others: Mapping[str, ThingGrade]) -> dict[str, ThingGrade]:
    """Everything in either, at its higher grade."""
    return {**some, **{id: higher(grade, some.get(id, grade)) for id, grade in others.items()}}


def knowledge_layer(party_id: str, map_id: str) -> str:
    return f"{map_id}/known/{party_id}"


@derived
def knowledge_of(campaign: Campaign, party_id: str, map_id: str) -> Knowledge:
    id = knowledge_layer(party_id, map_id)
    return campaign.find(Knowledge, id) or Knowledge(id=id, party=party_id, map=map_id)


def path_visibility(visibility: Visibility) -> Visibility:
    """An open road or river shows wherever its hex has been seen, as a landmark does."""
    return "landmark" if visibility == "open" else visibility


def grade_at(campaign: Campaign, party_id: str, hex_map: HexMap, at: Hex) -> int:
    return layers.cell(campaign, knowledge_layer(party_id, hex_map.id), *hex_map.layout.to_grid(*at))


def grade_so_far(campaign: Campaign, party: Party, hex_map: HexMap, at: Hex) -> int:
    """The grade of a true hex, counting what the party has seen of it while lost."""
    sightings = knowledge_of(campaign, party.id, hex_map.id).sightings
    return max([grade_at(campaign, party.id, hex_map, at), *[seen.grade for seen in sightings if seen.true == at]])


def set_grade(draft: Draft, party_id: str, hex_map: HexMap, hexes: Iterable[Hex], grade: int) -> None:
    """Set a party's grade for some hexes, whether that raises or lowers it."""
    area, mask = masked(hex_map, hexes)
    layers.write(draft, knowledge_layer(party_id, hex_map.id), area, grade, mask)


def set_thing(draft: Draft, party_id: str, map_id: str, id: str, grade: ThingGrade) -> None:
    """Reveal, rumour or hide one thing, at its true place."""
    known = knowledge_of(draft, party_id, map_id)
    unplaced = {other: how for other, how in known.unplaced.items() if other != id}
    withdrawn = {other: how for other, how in known.withdrawn.items() if other != id}
    draft.put(known.but(things=known.things | {id: grade}, unplaced=unplaced, withdrawn=withdrawn))


def find_things(draft: Draft, party: Party, found: Mapping[str, ThingGrade]) -> None:
    """Note that the party has come upon these things, wherever it believes itself to be."""
    known = knowledge_of(draft, party.id, party.map)
    if party.lost:
        draft.put(known.but(unplaced=best_grades(known.unplaced, found)))
    else:
        draft.put(known.but(things=best_grades(known.things, found)))


def learn(draft: Draft, party: Party, hex_map: HexMap, grades: Mapping[Hex, int]) -> None:
    """Raise the grades of these true hexes, or while lost add them to the overlay."""
    if party.believed is None:
        raise_grades(draft, party.id, hex_map, grades)
        return
    known = knowledge_of(draft, party.id, party.map)
    dq, dr = party.believed[0] - party.hex[0], party.believed[1] - party.hex[1]
    sightings = {(old.believed, old.true): old.grade for old in known.sightings}
    for at, grade in grades.items():
        key = Hex(at[0] + dq, at[1] + dr), at
        if hex_map.holds(at):
            sightings[key] = max(grade, sightings.get(key, UNKNOWN))
    draft.put(known.but(sightings=tuple([Sighting(*key, grade) for key, grade in sightings.items()])))


def raise_grades(draft: Draft, party_id: str, hex_map: HexMap, grades: Mapping[Hex, int]) -> None:
    cells = {hex_map.layout.to_grid(*at): grade for at, grade in grades.items()}
    on_map = {cell: grade for cell, grade in cells.items() if hex_map.bounds.holds(*cell)}
    layers.raise_cells(draft, knowledge_layer(party_id, hex_map.id), on_map)


def reconcile(draft: Draft, party: Party) -> Party:
    """End a party's being lost, and put what it saw meanwhile where it belongs."""
    known = knowledge_of(draft, party.id, party.map)
    hex_map = draft.find(HexMap, party.map)
    grades: dict[Hex, int] = {}
    for sighting in known.sightings:
        grades[sighting.true] = max(sighting.grade, grades.get(sighting.true, UNKNOWN))
    if hex_map:
        raise_grades(draft, party.id, hex_map, grades)
    if known.sightings or known.unplaced:
        draft.put(known.but(things=best_grades(known.things, known.unplaced), unplaced={}, sightings=()))
    return draft.put(party.but(believed=None))
