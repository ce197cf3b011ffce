"""Playing both sides of a fight, in any system, from the actions and prompts that the tracker would show."""

from collections.abc import Sequence
from random import Random

from hexjourney.combat.actions import Action, Kind, Target
from hexjourney.combat.board import FEET
from hexjourney.combat.fight import Combatant, Fight, feet_between, roster
from hexjourney.combat.systems import system_named
from hexjourney.core.campaign import Campaign
from hexjourney.core.procedures import Call
from hexjourney.core.prompts import PARTY_SIDE, Actor, Option
from hexjourney.core.roles import Role
from hexjourney.rehearsal.plans import Plan, Tactics

BADLY_HURT = 1 / 3
# A defence has its price in every system, so a long shot is not worth it.
WORTH_DEFENDING = 0.25
# Any nearer, and there is no time to get out a sling.
FAR = 60
# The id of a character or a creature, and the name of one of its weapons or powers.
Ability = tuple[str, str]


def tactics_of(plan: Plan, side: str) -> Tactics:
    return plan.ours if side == PARTY_SIDE else plan.theirs


def answer(plan: Plan, key: str, role: Role, actor: Actor, options: Sequence[Option]) -> str:
    """Pick an option for a prompt. Where tactics have no view, the first is the usual one."""
    tactics = tactics_of(plan, actor.side)
    if key == "fight.morale":
        return "roll" if tactics.flee == "morale" else "hold"
    if role == "defence":
        return _defence(tactics, options).id
    return options[0].id


def _defence(tactics: Tactics, options: Sequence[Option]) -> Option:
    """The best guard, or the option that is no guard if the tactics would rather take the blow."""
    guards = [option for option in options if option.role == "defence"]
    if not 0 < len(guards) < len(options):
        return options[0]
    best = max(guards, key=lambda option: option.chance or 0)
    # With no odds to go by, a guard is worth it where the rules make it the usual choice.
    likely = options[0].role == "defence" if best.chance is None else best.chance >= WORTH_DEFENDING
    if tactics.defend == "always" or (tactics.defend == "likely" and likely):
        return best
    return next(option for option in options if option.role != "defence")


def _open(action: Action) -> list[Target]:
    return [target for target in action.targets if not target.reason]


def _worth(action: Action) -> float:
    return action.damage / max(1, action.cost.total if action.cost else 1)


class ActionPicker:
    """Picks every action of one fight. `tie_breaker` breaks ties between targets, and is apart from the dice.

    With `surveys` it also notes every ability on offer, in `known`, to set against those `used`.
    """

    def __init__(
        self, campaign: Campaign, fight: Fight, plan: Plan, tie_breaker: Random, surveys: bool = False
    ) -> None:
        self.campaign = campaign
        self.fight = fight
        self.plan = plan
        self.tie_breaker = tie_breaker
        self.surveys = surveys
        self.system = system_named(fight.system)
        self.known: set[Ability] = set()
        self.used: set[Ability] = set()
        self._quarry: dict[str, str] = {}
        self._reach: dict[str, int] = {}
        self._lacks: set[tuple[str, Kind]] = set()
        # What is done once at most, so that nobody spends a fight healing or changing weapons.
        self._done: set[tuple[str, ...]] = set()
        self._last: dict[str, Kind] = {}

    def next_call(self, fight: Fight) -> Call | None:
        """Pick the next action of the fight, or None if whoever must act can do nothing."""
        self.fight = fight
        id = self.system.acting(self.campaign, fight)
        who = self.campaign.find(Combatant, id)
        if who and not who.gone:
            tactics = tactics_of(self.plan, who.side)
            if self.surveys:
                self._survey(who)
            if call := self._flee(who, tactics) or self._heal(who, tactics) or self._engage(who, tactics):
                return call
        return self._give_way(id, who)

    def _actions(self, id: str, kind: Kind) -> list[Action]:
        return self.system.actions(self.campaign, self.fight, id, kind)

    def _first(self, id: str, kind: Kind) -> Action | None:
        return next((action for action in self._actions(id, kind) if not action.reason), None)

    def _take(self, who: Combatant, action: Action, target: Target | None = None) -> Call:
        self._last[who.id] = action.kind
        self.used.add((who.source, target.ability if target and action.kind == "draw" else action.ability))
        target = target or next(iter(_open(action)), None)
        return action.aimed(target.id) if target else action.call

    def _survey(self, who: Combatant) -> None:
        names = [action.ability for kind in ("attack", "power", "heal") for action in self._actions(who.id, kind)]
        names += [thing.ability for action in self._actions(who.id, "draw") for thing in action.targets if thing.reach]
        self.known.update((who.source, name) for name in names if name)

    def _fights_on(self, who: Combatant) -> bool:
        return not who.gone and self.system.standing(self.campaign, who) == "up"

    def _health(self, id: str) -> float:
        return self.system.health(self.campaign, self.campaign.get(Combatant, id))

    def _nearest(self, who: Combatant) -> int:
        foes = (other for other in roster(self.campaign, self.fight) if other.side != who.side)
        return min((feet_between(who, foe) for foe in foes if self._fights_on(foe)), default=0)

    def _outnumbers(self, who: Combatant) -> bool:
        sides = [other.side for other in roster(self.campaign, self.fight)]
        return sides.count(who.side) >= 0.75 * len(sides)

    def _flee(self, who: Combatant, tactics: Tactics) -> Call | None:
        if tactics.flee in ("never", "morale"):
            return None
        if tactics.flee == "hurt":
            leaves = self._health(who.id) <= BADLY_HURT
        else:
            side = [other for other in roster(self.campaign, self.fight) if other.side == who.side]
            out = len([other for other in side if not self._fights_on(other)])
            leaves = out >= (1 if tactics.flee == "one" else len(side) / 2)
        action = self._first(who.id, "flee") if leaves else None
        return self._take(who, action) if action else None

    def _heal(self, who: Combatant, tactics: Tactics) -> Call | None:
        if not (tactics.powers and self._has(who, "heal")):
            return None
        friends = (other for other in roster(self.campaign, self.fight) if other.side == who.side and not other.gone)
        needy = {other.id for other in friends if self.system.health(self.campaign, other) <= BADLY_HURT}
        for action in self._actions(who.id, "heal") if needy else ():
            # Bandaging mends nothing, so it waits until no foe is at hand.
            if action.reason or (not action.damage and self._nearest(who) <= FEET):
                continue
            for target in _open(action):
                if target.id in needy and self._once(who.id, action.call.procedure, action.ability, target.id):
                    return self._take(who, action, target)
        return None

    def _has(self, who: Combatant, kind: Kind) -> bool:
        """Whether it had any action of this kind when first asked, to save asking each turn."""
        if self._once(who.id, kind) and not self._actions(who.id, kind):
            self._lacks.add((who.id, kind))
        return (who.id, kind) not in self._lacks

    def _once(self, *deed: str) -> bool:
        fresh = deed not in self._done
        self._done.add(deed)
        return fresh

    def _engage(self, who: Combatant, tactics: Tactics) -> Call | None:
        blows = self._actions(who.id, "attack")
        powers = self._actions(who.id, "power") if tactics.powers and self._has(who, "power") else []
        blows += [action for action in powers if action.damage]
        ready = [action for action in blows if not action.reason]
        # A power that only hampers is worth one turn, when no blow is to be had or the foe is one against many.
        for power in powers:
            hampers = power.targets and not (power.damage or power.reason)
            if (
                hampers
                and (not ready or self._outnumbers(who))
                and self._once(who.id, power.call.procedure, power.ability)
            ):
                return self._take(who, power)
        if not ready:
            return self._close_in(who, tactics, blows)
        best = max(ready, key=_worth) if len(ready) > 1 else ready[0]
        self._reach[who.id] = best.reach
        if best.unarmed and (call := self._draw(who, FEET)):
            return call
        last = self._last.get(who.id)
        crowded = tactics.keep_away and best.reach > 2 * FEET and last != "retreat" and self._nearest(who) <= FEET
        if crowded and (action := self._first(who.id, "retreat")):
            return self._take(who, action)
        return self._take(who, best, self._pick(who, tactics, _open(best)))

    def _close_in(self, who: Combatant, tactics: Tactics, blows: Sequence[Action]) -> Call | None:
        feet = self._nearest(who)
        if not any(action.targets for action in blows) and feet <= self._reach.get(who.id, 0):
            return None  # No attack is allowed just now, and the next can be made from here.
        if feet > FAR and (call := self._draw(who, feet)):
            return call
        if all(blow.unarmed for blow in blows) and (call := self._draw(who, FEET)):
            return call
        action = self._first(who.id, "move") if feet > FEET else None
        return self._take(who, action, self._pick(who, tactics, _open(action))) if action else None

    def _draw(self, who: Combatant, reach: int) -> Call | None:
        for action in self._actions(who.id, "draw"):
            for thing in () if action.reason else _open(action):
                if thing.reach >= reach and self._once(who.id, action.call.procedure, thing.id):
                    return self._take(who, action, thing)
        return None

    def _pick(self, who: Combatant, tactics: Tactics, targets: list[Target]) -> Target | None:
        """Pick one of the targets, which come nearest first. Whoever has chosen a foe keeps to it."""
        if len(targets) < 2:
            return next(iter(targets), None)
        if tactics.target == "weakest":
            healths = [self._health(target.id) for target in targets]
            least = min(healths)
            targets = [target for target, health in zip(targets, healths, strict=True) if health == least]
        chooser = who.side if tactics.target == "focus" else who.id
        if tactics.target == "focus":
            targets = [target for target in targets if target.id == self._quarry.get(chooser)] or targets
        apart = [feet_between(who, self.campaign.get(Combatant, target.id)) for target in targets]
        targets = [target for target, feet in zip(targets, apart, strict=True) if feet == apart[0]]
        kept = [target for target in targets if target.id == self._quarry.get(chooser)]
        chosen = kept[0] if kept else self.tie_breaker.choice(targets)
        self._quarry[chooser] = chosen.id
        return chosen

    def _give_way(self, id: str, who: Combatant | None) -> Call | None:
        """Guard or end the turn, to a friend where there is a say in it."""
        guard = self._first(id, "defend") if who and tactics_of(self.plan, who.side).defend != "never" else None
        action = guard or self._first(id, "order") or self._first(id, "pass")
        if action is None:
            return None
        targets = _open(action)
        friends = [
            t for t in targets if who and (other := self.campaign.find(Combatant, t.id)) and other.side == who.side
        ]
        return action.aimed((friends or targets)[0].id) if targets else action.call
