"""What Indivisible keeps about a fight: whose turn it is, and everyone's tokens."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from hexjourney.combat.fight import Combatant, tell
from hexjourney.core.draft import Draft
from hexjourney.core.records import FieldsOf, Record, Value
from hexjourney.core.words import applying

Size = Literal["minor", "major"]


class Tokens(Value):
    """The tokens and states on one fighter. `held_by` is a grappler's id."""

    combo: int = 0
    charge: int = 0
    poison: int = 0
    airborne: bool = False
    slowed: bool = False
    blocking: bool = False
    surprised: bool = False
    held_by: str = ""

    @property
    def names(self) -> list[str]:
        counted = [f"{name.title()} {n}" for name in ("combo", "charge", "poison") if (n := getattr(self, name))]
        flags = [name.title() for name in ("airborne", "slowed", "blocking", "surprised") if getattr(self, name)]
        return counted + flags + applying({"Grappled": self.held_by})


NO_TOKENS = Tokens()


class IndivisibleRound(Record):
    """The state of a fight's round, under the fight's id.

    `done` are those who have had their turn or are having it, in order.
    """

    KIND: ClassVar[str] = "indivisible_round"
    number: int = 1
    acting: str = ""
    done: tuple[str, ...] = ()
    minor: bool = False
    major: bool = False
    tokens: dict[str, Tokens] = {}

    def on(self, who: str) -> Tokens:
        return self.tokens.get(who, NO_TOKENS)

    def why_not(self, who: Combatant, size: Size) -> str:
        """Say why a fighter cannot take an action of this size, or give blank.

        A Major action can be traded for a second Minor.
        """
        if self.on(who.id).held_by:
            return f"{who.name} is grappled, and cannot act until the grappler is damaged."
        if self.major or (self.minor and size == "minor"):
            return ""
        return f"{who.name} has no {size.title()} action left."

    def next_up(self, who: Combatant, everyone: Sequence[Combatant]) -> tuple[list[Combatant], bool]:
        """Whom `who` may pick, their own side first, and whether that opens a new round."""
        waiting = [other for other in everyone if other.id not in self.done]
        return sorted(waiting or everyone, key=lambda other: (other.side != who.side, other.id != who.id)), not waiting


def mark(draft: Draft, who: Combatant, **changes: FieldsOf[Tokens]) -> None:
    state = draft.get(IndivisibleRound, who.fight)
    draft.put(state.but(tokens={**state.tokens, who.id: state.on(who.id).but(**changes)}))


def release(draft: Draft, grappler: Combatant) -> None:
    """End a fighter's grapples. Outside a fight there are none."""
    state = draft.find(IndivisibleRound, grappler.fight)
    for id, tokens in state.tokens.items() if state else ():
        if tokens.held_by == grappler.id and (held := draft.find(Combatant, id)):
            mark(draft, held, held_by="")
            tell(draft, "indivisible.lets_go", "deed", "{who} lets go of {whom}.", grappler, held, public=True)
