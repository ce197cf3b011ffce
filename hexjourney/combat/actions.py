"""What a fighter can do, as data for the tracker's buttons and for a rehearsal's tactics."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hexjourney.combat.fight import Combatant
from hexjourney.core.campaign import Campaign
from hexjourney.core.procedures import Call
from hexjourney.core.prompts import Option
from hexjourney.core.sums import Sum

# "move" closes on a foe, "draw" readies a weapon, "pass" gives up the turn and "order" settles who acts next.
Kind = Literal[
    "attack", "power", "heal", "move", "retreat", "defend", "aim", "draw", "pass", "flee", "order", "wait", "other"
]


@dataclass(slots=True)
class Target:
    """A combatant, or a thing such as a weapon to draw. With a `reason` it cannot be picked.

    `cost` and `lands` replace the action's. `reach` (in feet) and `ability` are a weapon's.
    """

    id: str
    label: str
    reason: str = ""
    detail: str = ""
    cost: Sum | None = None
    lands: int | None = None
    reach: int = 0
    ability: str = ""


@dataclass(frozen=True, slots=True)
class Input:
    """An argument of the call that the GM may change first. The call must also run without it.

    It is one of `options` if there are any, and otherwise of its default's type.
    """

    name: str
    label: str
    default: str | int | bool
    options: tuple[Option, ...] = ()
    low: int = 0
    high: int = 0


@dataclass(slots=True)
class Action:
    """Something that a fighter or the GM can do in a fight.

    With a `reason` it is shown but cannot be taken. With `targets`, take `aimed(target.id)`. `lands` is where it would
    put the fighter in the turn order. `reach` (in feet) and `damage` (an average) help tactics to choose, as does
    `unarmed`. `key` is a capital letter or a digit, and the first open action with it gets it. `ability` names the
    weapon or power that it uses, unless it is one that everybody has.
    """

    kind: Kind
    label: str
    call: Call
    targets: Sequence[Target] = ()
    reason: str = ""
    cost: Sum | None = None
    lands: int | None = None
    key: str = ""
    detail: str = ""
    inputs: tuple[Input, ...] = ()
    reach: int = 0
    damage: int = 0
    unarmed: bool = False
    ability: str = ""

    def aimed(self, target: str) -> Call:
        return Call(self.call.procedure, {**self.call.arguments, "target": target})


def why_no_target(targets: Sequence[Target], when_none: str) -> str:
    """An action's reason: blank if a target is open, and otherwise the first target's."""
    for target in targets:
        if not target.reason:
            return ""
    return targets[0].reason if targets else when_none


def digits_for(campaign: Campaign, targets: Sequence[Target]) -> list[str]:
    """A digit for each target. Bandit 3 is on 3, wherever it is listed, and the others take those that are left."""
    left = list("123456789")
    keys = []
    for target in targets:
        fighter = campaign.find(Combatant, target.id)
        own = fighter.name.rpartition(" ")[2] if fighter else ""
        keys.append(left.pop(left.index(own)) if own in left else "")
    return [key or (left.pop(0) if left else "") for key in keys]
