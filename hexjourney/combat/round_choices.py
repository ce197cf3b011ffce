"""The groundwork for listing a fighter's actions, in the systems that fight in rounds."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from hexjourney.combat.actions import Action, Kind, Target, why_no_target
from hexjourney.combat.board import FEET, Paths
from hexjourney.combat.conditions import condition_actions
from hexjourney.combat.fight import Combatant, Fight, out_of_reach, paths_of, why_no_nearer
from hexjourney.combat.rounds import fighting, foes_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex, distance
from hexjourney.core.procedures import Call, Procedure

C = TypeVar("C", bound="RoundChoices")
Makers = Mapping[Kind, Callable[[C], Iterable[Action]]]
NO_FOE = "There is no foe left."
# The search for a path is not free, and in a crowd nobody walks to the fortieth nearest.
NEAREST = 24


class RoundChoices:
    """One fighter's surroundings. Asked for one kind of action, it leaves out what only a person reads."""

    def __init__(self, campaign: Campaign, fight: Fight, who: Combatant, kind: Kind | None) -> None:
        self.campaign = campaign
        self.fight = fight
        self.who = who
        self.kind = kind
        self.explains = kind is None

    @cached_property
    def everyone(self) -> list[Combatant]:
        return fighting(self.campaign, self.fight)

    @cached_property
    def foes(self) -> list[Combatant]:
        return foes_of(self.who, self.everyone)

    @cached_property
    def paths(self) -> Paths:
        return paths_of(self.fight.board, self.who, self.everyone if self.fight.board.on else ())

    def listed(self: C, makers: Makers[C]) -> list[Action]:
        if self.kind is None:
            own = [action for maker in makers.values() for action in maker(self)]
            return [*own, *condition_actions(self.campaign, self.who)]
        return list(makers[self.kind](self)) if self.kind in makers else []

    def call(self, procedure: Procedure[Any], **more: object) -> Call:
        return Call(procedure.name, {"fight": self.fight.id, "who": self.who.id, **more})

    def offer(self, kind: Kind, label: str, call: Call, targets: list[Target], reason: str, **more: Any) -> Action:
        return Action(kind, label, call, targets, reason or why_no_target(targets, NO_FOE), **more)

    def in_reach(self, hexes: int) -> list[Target]:
        board = self.fight.board
        who = self.who
        return [Target(foe.id, foe.name, out_of_reach(board, who, foe, FEET * hexes)) for foe in self.foes]

    def approaches(self, reach: int, most: int) -> list[Target]:
        targets = []
        for foe in self.foes[:NEAREST]:
            steps = len(approach(self.paths, foe, reach, most))
            reason = "" if steps else why_no_nearer(self.who, foe)
            targets.append(Target(foe.id, foe.name, reason, f"Moves {FEET * steps} feet."))
        return targets


def approach(paths: Paths, target: Combatant, reach: int, most: int) -> list[Hex]:
    """Steps toward someone until `reach` hexes will do, and from there until adjacent."""
    if distance(paths.start, target.hex) <= reach and paths.board.in_sight(paths.start, target.hex):
        reach = 1
    return paths.towards(target.hex, reach, most)
