"""What a combat system supplies. A system is a module with these names, and keeps its state in its own records."""

from typing import Literal, Protocol

from hexjourney.combat.actions import Action, Kind
from hexjourney.combat.fight import Combatant, Fight, Result, Standing
from hexjourney.combat.view import FightView
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.procedures import Call
from hexjourney.core.prompts import Roller

# How whole days were spent: on the move, or resting in a camp or a haven.
Rest = Literal["none", "camp", "haven"]


class System(Protocol):
    """A rulebook's combat system. Functions that take a draft are called inside a procedure that has entered the fight.

    Each change from outside (`start`, `join`, `leave`, `overrule`, or one to health) is followed by `advance`.
    Someone who is already `gone` as the fight starts takes no part.
    """

    def start(self, draft: Draft, roller: Roller, fight: Fight, /) -> None:
        """Make its records for everyone in the fight, and set the order."""

    def join(self, draft: Draft, roller: Roller, fight: Fight, who: Combatant, /) -> None:
        """Add a latecomer, or take back someone who had fled or surrendered."""

    def leave(self, draft: Draft, fight: Fight, who: Combatant, /) -> None:
        """Take someone out of the order, who has fled, has surrendered or is about to be forgotten."""

    def forget(self, draft: Draft, fight: Fight, who: Combatant, /) -> None:
        """Delete what it kept for this combatant, but not their harm."""

    def advance(self, draft: Draft, roller: Roller, fight: Fight, /) -> Call | None:
        """Run on until someone must pick an action. It changes nothing if someone already must."""

    def acting(self, campaign: Campaign, fight: Fight, /) -> str:
        """Who must pick an action, or blank."""

    def standing(self, campaign: Campaign, who: Combatant, /) -> Standing: ...

    def health(self, campaign: Campaign, who: Combatant, /) -> float:
        """The share of its health that a fighter has left, from 0 to 1."""

    def outcome(self, campaign: Campaign, fight: Fight, /) -> Result | None: ...

    def actions(self, campaign: Campaign, fight: Fight, who: str, kind: Kind | None = None, /) -> list[Action]:
        """What a combatant can do now, in or out of turn, or with a blank `who` what the GM can do to the fight.

        Given a kind, only those, and without the details that only a person reads.
        """

    def move(self, campaign: Campaign, fight: Fight, who: str, to: Hex, /) -> Action:
        """The action of dragging whoever is acting to a hex of the board."""

    def view(self, campaign: Campaign, fight: Fight, /) -> FightView: ...

    def overrule(self, draft: Draft, fight: Fight, who: Combatant, gauge: str, value: int, /) -> None:
        """Set a gauge of its view that is not one of health's, to a value within that gauge's limits."""

    def close(self, draft: Draft, roller: Roller, fight: Fight, /) -> float:
        """Settle what cannot be left open, delete its records of the fight itself, and give the seconds elapsed.

        `standing` and then `forget` are called for each combatant afterwards.
        """
