"""The plain data that travel rules give to the window and to a rehearsal."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from hexjourney.characters.creatures import Group
from hexjourney.core.draft import Draft
from hexjourney.core.procedures import Call

# The action of stepping to a neighbouring hex.
MOVE = "travel"
# The id of the choice that begins a fight.
FIGHT_CHOICE = "fight"
ObstacleOverrule = Literal["skip", "redraw", "insert"]


class Intent(NamedTuple):
    """What a party means to do next: `MOVE`, or the id of a `StayAction`.

    A move with no side is one through land like the party's own.
    """

    action: str
    side: int | None = None
    by_route: bool = False
    """Whether the side is only the next of a route, so that the rules may have the party do something else first."""


class Attempt(NamedTuple):
    """A procedure to play for the party. With an `objection`, the GM may overrule it, and the call gets `force`."""

    label: str
    call: Call
    objection: str = ""


class PlainEdit(NamedTuple):
    """A change that needs no dice, and that can be made while the party is busy."""

    label: str
    change: Callable[[Draft], object]


class NumberQuestion(NamedTuple):
    """A dialog of numbers. Each field is (value, lowest, highest), and `then` takes the answers in their order."""

    title: str
    note: str
    fields: Mapping[str, tuple[int, int, int]]
    then: Callable[[list[int]], Attempt | PlainEdit]


Deed = Attempt | PlainEdit | NumberQuestion


class MenuOffer(NamedTuple):
    """An entry of a menu, or a button. It has a deed or `entries`, which are worked out as its menu opens.

    With neither it is a greyed remark, or with no text a rule between entries or a button that is hidden.
    """

    text: str = ""
    deed: Deed | None = None
    entries: Callable[[], Sequence["MenuOffer"]] | None = None
    ticked: bool | None = None
    enabled: bool = True
    icon: str = ""
    detail: str = ""


class Remark(NamedTuple):
    text: str
    alarming: bool = False
    detail: str = ""


class Meter(NamedTuple):
    """What the road spends of a member. The players see it too. `full` is `most` before any lasting loss."""

    name: str
    value: int
    most: int
    full: int
    note: str = ""


class CardFigure(NamedTuple):
    icon: str
    text: str
    detail: str
    alarming: bool = False


class MemberCard(NamedTuple):
    """All that a member's card shows. `change` is what the intended action would do to the meter."""

    name: str
    states: str
    away: bool
    figures: tuple[CardFigure, ...]
    meter: Meter | None = None
    change: int | None = None
    detail: str = ""


class HolderLoad(NamedTuple):
    """What someone carries, such as `6 of 12`, and what that does to them."""

    weight: str
    effect: str = ""


class RouteForecast(NamedTuple):
    """What a route would take. The first row of `table` is its headings."""

    summary: str
    supplies: Remark | None = None
    warning: str = ""
    table: Sequence[Sequence[Remark]] = ()


class TurnView(NamedTuple):
    """The party's latest action, which began at `minute`. The encounter window tells `outcome` once it is over."""

    title: str
    minute: int
    outcome: str = ""
    detail: str = ""


class ImpendingFight(NamedTuple):
    """The fight that the creatures in the way would be. `surprised` holds sides and characters' ids."""

    characters: tuple[str, ...]
    groups: tuple[Group, ...]
    feet: int
    surprised: tuple[str, ...] = ()


class ObstacleView(NamedTuple):
    """What the obstacle in the way is, and how things stand. With `refusals`, the choices that are shut say why."""

    facts: str = ""
    state: str = ""
    fight: ImpendingFight | None = None
    refusals: bool = True
