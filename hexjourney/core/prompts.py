"""What a procedure can ask for, and the roller that answers at once."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, NamedTuple, Protocol, Self

from hexjourney.core.dice import Pool, Roll, throw
from hexjourney.core.records import Settings
from hexjourney.core.roles import Role


class Actor(NamedTuple):
    """Who rolls or chooses. A character's id is the same in and out of a fight."""

    id: str
    name: str
    side: str


PARTY_SIDE = "party"
FOE_SIDE = "foes"
WORLD_SIDE = "world"
WORLD = Actor("world", "The world", WORLD_SIDE)


class RealDice(Settings):
    """Whose rolls the GM types in. An actor's own entry wins over its side's."""

    KIND: ClassVar[str] = "real_dice"
    sides: tuple[str, ...] = ()
    actors: dict[str, bool] = {}

    def asks(self, actor: Actor) -> bool:
        return self.actors.get(actor.id, actor.side in self.sides)

    def with_actor(self, id: str, *, real: bool) -> Self:
        return self.but(actors={**self.actors, id: real})

    def with_side_switched(self, side: str, members: Collection[str]) -> Self:
        """Turn a side's real dice on or off, which overrides whatever was set for its members."""
        actors = {id: real for id, real in self.actors.items() if id not in members}
        return self.but(sides=tuple(sorted({*self.sides} ^ {side})), actors=actors)


@dataclass(slots=True)
class Option:
    """One choice, whose key is its `id`. With a `reason` it is shown, but cannot be picked.

    `lands` is (combatant, tick): where picking it would put a fighter on the scale.
    """

    id: str
    label: str
    detail: str = ""
    reason: str = ""
    chance: float | None = None
    lands: tuple[str, int] | None = None
    role: Role = "deed"


class Roller(Protocol):
    """The source of every roll and choice.

    A question has a `key`, by which its answer is stored, and a title, `what`. A key may end in a colon and a
    subject, as "check:climb" does, so that one subject's dice are never taken for another's.
    """

    explains: bool
    """False when nobody will read an option's details, so that they need not be worked out."""

    def asks(self, actor: Actor) -> bool:
        """Whether this actor rolls real dice."""

    def roll(
        self,
        key: str,
        what: str,
        actor: Actor,
        dice: Pool,
        *,
        role: Role = "deed",
        crits: bool = True,
        faces_only: bool = False,
        hint: str = "",
    ) -> Roll:
        """A roll of these dice. With `faces_only`, a total or an average will not do."""

    def choose(
        self, key: str, what: str, actor: Actor, options: Sequence[Option], *, role: Role = "deed", hint: str = ""
    ) -> str:
        """The id of an open option. Put the usual choice first. A lone open option is never asked."""

    def number(
        self,
        key: str,
        what: str,
        actor: Actor,
        low: int,
        high: int,
        *,
        role: Role = "deed",
        blank: str = "",
        hint: str = "",
    ) -> int | None:
        """A whole number, or None if she takes the way out that `blank` names."""


# Given a question's key and role, who is asked and the open options, it picks an option's id.
Policy = Callable[[str, Role, Actor, Sequence[Option]], str]


def first_open(key: str, role: Role, actor: Actor, options: Sequence[Option]) -> str:
    return options[0].id


class SeededRoller:
    """Rolls from a generator, and leaves choices to a policy, which sees only the open options."""

    explains = False

    def __init__(self, random: Random, policy: Policy = first_open) -> None:
        self.random = random
        self.policy = policy

    def asks(self, actor: Actor) -> bool:
        return False

    def roll(
        self,
        key: str,
        what: str,
        actor: Actor,
        dice: Pool,
        *,
        role: Role = "deed",
        crits: bool = True,
        faces_only: bool = False,
        hint: str = "",
    ) -> Roll:
        return throw(dice, self.random, crits)

    def choose(
        self, key: str, what: str, actor: Actor, options: Sequence[Option], *, role: Role = "deed", hint: str = ""
    ) -> str:
        open_options = [option for option in options if not option.reason]
        if len(open_options) == 1:
            return open_options[0].id
        return self.policy(key, role, actor, open_options)

    def number(
        self,
        key: str,
        what: str,
        actor: Actor,
        low: int,
        high: int,
        *,
        role: Role = "deed",
        blank: str = "",
        hint: str = "",
    ) -> int | None:
        return None if blank else low
