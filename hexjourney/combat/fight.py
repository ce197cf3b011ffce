"""A fight and its combatants, whatever the system."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal, LiteralString

from pydantic import Field

from hexjourney.characters.character import Character
from hexjourney.characters.inventory import free_hands
from hexjourney.characters.items import Gear
from hexjourney.combat.board import FEET, Board, Paths
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, distance, side_towards
from hexjourney.core.journal import Fact, Name, Stamp
from hexjourney.core.procedures import Call
from hexjourney.core.prompts import PARTY_SIDE, Actor
from hexjourney.core.records import Record, Ref, Value
from hexjourney.core.roles import Role

# Owns the prompts of the fight that has no party.
STAND_ALONE = "stand-alone"
Side = Literal["party", "foes"]
Standing = Literal["up", "down", "dead"]
# As the party sees it. "ended" is a fight that the GM stops while both sides stand.
Result = Literal["won", "lost", "fled", "surrendered", "ended"]


class Dropped(Value):
    """A piece of gear on the ground, then whatever is packed in it."""

    owner: str
    gear: tuple[Gear, ...] = Field(min_length=1)
    hex: Hex

    def taken_by(self, character: Character) -> Character:
        """The character with this gear picked up.

        It goes back to the kind of place that it had, or is made ready if there is no hand for it.
        """
        first, *packed = self.gear
        # Its old id may have been given to something else since.
        id = 1 + max((int(gear.id) for gear in character.inventory if gear.id.isdecimal()), default=0)
        no_hand = first.place == "held" and first.item.hands > free_hands(character)
        outer = first.but(id=str(id), place="ready" if no_hand else first.place)
        inner = (gear.but(id=str(number), inside=outer.id) for number, gear in enumerate(packed, id + 1))
        return character.but(inventory=(*character.inventory, outer, *inner))


class Fight(Record):
    """A fight, whose record exists while it is open.

    `afterwards` is called with `seconds` and `result` when it closes.
    """

    KIND: ClassVar[str] = "fight"
    name: str
    system: str
    party: Annotated[str, Ref("party")] = ""
    stamp: Stamp
    combatants: tuple[str, ...] = ()
    board: Board
    started: bool = False
    numbered: dict[str, int] = Field({}, description="The last number given to each name")
    morale_tested: bool = False
    ground: tuple[Dropped, ...] = ()
    afterwards: Call | None = None

    @property
    def owner(self) -> str:
        """The id under which the fight's prompts and actions are kept."""
        return self.party or STAND_ALONE

    @property
    def tag(self) -> str:
        return self.owner


class Combatant(Record):
    """Someone in a fight.

    A character's combatant has the character's id. `source` is the id of its character or creature. One who is `gone`
    takes no turns. The "helpless" came in unable to act, and lie on the board.
    """

    KIND: ClassVar[str] = "combatant"
    fight: str
    name: str = Field(min_length=1)
    cover: str = Field("", description="The name that the players see")
    side: Side
    source: str
    hidden: bool = False
    hex: Hex
    facing: int = Field(0, ge=0, le=5)
    gone: Literal["", "fled", "surrendered", "helpless"] = ""
    surprised: bool = Field(False, description="As it joined. The system keeps track from there")
    speed_penalty: int = Field(0, ge=0, description="From exhaustion")
    load_penalty: int = Field(0, ge=0, description="For a system that has no rule of its own for load")

    @property
    def is_character(self) -> bool:
        return self.id == self.source

    @property
    def slowed(self) -> int:
        """The penalty to speed from exhaustion and load together."""
        return self.speed_penalty + self.load_penalty

    @cached_property
    def actor(self) -> Actor:
        return Actor(self.id, self.name, self.side)

    @cached_property
    def called(self) -> Name:
        return Name(self.name, self.cover, self.id)


def enter(draft: Draft, fight_id: str) -> Fight:
    """Begin a procedure or edit of a fight: its lines go to the fight's log, and it undoes with the fight."""
    fight = draft.get(Fight, fight_id)
    draft.stamp = fight.stamp
    draft.scene(f"fight:{fight_id}")
    return fight


def roster(campaign: Campaign, fight: Fight) -> list[Combatant]:
    """Everyone, in order of joining."""
    find = campaign.find
    return [found for id in fight.combatants if (found := find(Combatant, id)) is not None]


def result_of(combatants: Sequence[Combatant], fights_on: Callable[[Combatant], bool]) -> Result | None:
    """The result of a fight, or None while each side has someone who fights on."""
    party = foes = False
    for each in combatants:
        if each.side == PARTY_SIDE:
            party = party or (not each.gone and fights_on(each))
        else:
            foes = foes or (not each.gone and fights_on(each))
        if party and foes:
            return None
    if party:
        return "won"
    ways = {each.gone for each in combatants if each.side == PARTY_SIDE}
    if "fled" in ways:
        return "fled"
    return "surrendered" if "surrendered" in ways else "lost"


def tell(
    draft: Draft,
    key: str,
    role: Role,
    template: LiteralString,
    who: Combatant,
    whom: Combatant | None = None,
    /,
    *,
    public: LiteralString | bool = False,
    **facts: Fact,
) -> None:
    """Log a line about `{who}` and `{whom}`, as `Draft.log` does. It is secret if either is hidden."""
    if not draft.keeps_journal:
        return
    facts["who"] = who.called
    if whom is not None:
        facts["whom"] = whom.called
    secret = who.hidden or (whom is not None and whom.hidden)
    draft.log(key, role, template, public=False if secret else public, **facts)


def feet_between(one: Combatant, other: Combatant) -> int:
    return FEET * distance(one.hex, other.hex)


def out_of_reach(board: Board, who: Combatant, target: Combatant, reach: int) -> str:
    """Why `who` cannot touch `target` with a reach or range in feet, or blank."""
    feet = FEET * distance(who.hex, target.hex)
    if feet > reach:
        return f"{target.name} is {feet} feet away, and this reaches {reach}."
    return "" if feet <= FEET or board.in_sight(who.hex, target.hex) else f"{target.name} is out of sight."


def why_no_nearer(who: Combatant, target: Combatant) -> str:
    """Why someone who has no step to take towards a target has none."""
    if distance(who.hex, target.hex) <= 1:
        return f"{target.name} is adjacent."
    return f"There is no way nearer {target.name}."


def paths_of(board: Board, who: Combatant, on_their_feet: Iterable[Combatant]) -> Paths:
    friends: set[Hex] = set()
    foes: set[Hex] = set()
    for other in on_their_feet if board.on else ():
        if other.id != who.id:
            (friends if other.side == who.side else foes).add(other.hex)
    return Paths(board, who.hex, friends, foes)


def walk(draft: Draft, who: Combatant, steps: Sequence[Hex], face: Hex | None = None) -> Combatant:
    """Follow a path, and end facing `face`, or else the way that it ran."""
    here = steps[-1] if steps else who.hex
    if face is not None and face != here:
        facing = side_towards(here, face)
    else:
        facing = side_towards([who.hex, *steps][-2], here) if steps else who.facing
    return who if (here, facing) == (who.hex, who.facing) else draft.put(who.but(hex=here, facing=facing))
