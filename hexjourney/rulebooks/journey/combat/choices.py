"""What each fighter can do now, with its cost or the reason against it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from hexjourney.characters import inventory
from hexjourney.characters.harm import harm_of
from hexjourney.characters.items import Gear
from hexjourney.combat.actions import Action, Input, Kind, Target, why_no_target
from hexjourney.combat.board import FEET, aspect
from hexjourney.combat.fight import Combatant, Fight, out_of_reach, roster, why_no_nearer
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.core.hexes import Hex, distance
from hexjourney.core.procedures import Call, Procedure
from hexjourney.core.prompts import Option
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.combat import attacks, defences, gear, movement, powers, skills, turns
from hexjourney.rulebooks.journey.combat.rules import BASE, JourneyRules
from hexjourney.rulebooks.journey.combat.scale import Scale, conscious, why_no_reaction
from hexjourney.rulebooks.journey.combat.stats import UNARMED, Arm, stats_of
from hexjourney.rulebooks.journey.combat.wounds import LOCATIONS
from hexjourney.rulebooks.journey.items import JourneyItem, usable_weapon


def _choice(name: str, label: str, default: str, ids: Sequence[str]) -> Input:
    return Input(name, label, default, tuple(Option(id, id.capitalize() or "None") for id in ids))


_SIDE = _choice("side", "From the", "front", ("front", "weapon side", "shield side", "rear"))
_AIM = _choice("aim", "Called shot", "", ("", *LOCATIONS))
_SKILL = (
    Input("needs", "Target number", 0, high=999),
    Input("takes", "Time, if not its own", 0, high=9999),
    _choice("unit", "In", "minutes", tuple(skills.TICKS_IN)),
)
_REACTION = (
    Input("text", "What", ""),
    _choice("action", "Type", "medium", tuple(BASE)),
    Input("ticks", "Or ticks", 0, high=100_000),
    Input("mental", "Mental", False),
    Input("rank", "Rank, if mental", 0, high=60),
)
_CONDITION = (
    Input("text", "Condition", ""),
    Input("ticks", "Ticks (0 for no end)", 0, high=100_000),
    Input("modifier", "To rolls", 0, low=-20, high=20),
    Input("speed", "To SPD", 0, low=-40, high=40),
    Input("holds", "Cannot move", False),
)


class _JourneyTurn:
    """One fighter's choices. Without `explains`, what only a person reads is left out."""

    def __init__(self, campaign: Campaign, fight: Fight, scale: Scale, who: Combatant, explains: bool) -> None:
        self.campaign = campaign
        self.fight = fight
        self.scale = scale
        self.who = who
        self.explains = explains
        self.stats = stats_of(campaign, who)
        self._others: dict[bool, list[Combatant]] = {}

    def call(self, procedure: Procedure[Any], **more: object) -> Call:
        return Call(procedure.name, {"fight": self.fight.id, "who": self.who.id, **more})

    def offer(self, kind: Kind, label: str, call: Call, targets: list[Target], when_none: str, **more: Any) -> Action:
        action = Action(kind, label, call, targets, why_no_target(targets, when_none), **more)
        if self.explains:
            action.cost = action.cost or next((target.cost for target in targets if not target.reason), None)
            action.lands = self.scale.after(self.who.id, action.cost) if action.cost else None
            for target in targets:
                target.lands = self.scale.after(self.who.id, target.cost) if target.cost else None
        return action

    def on_foot(self, action: Action) -> Action:
        action.reason = movement.why_stuck(self.scale, self.who) or action.reason
        return action

    def others(self, *, friends: bool) -> list[Combatant]:
        """List the fighter's friends or foes, nearest first.

        For a person the fallen and the surrendered follow; tactics get only foes who fight on.
        """
        if friends in self._others:
            return self._others[friends]
        campaign = self.campaign
        here = self.who.hex
        side = self.who.side
        ranked: list[tuple[bool, int, int, Combatant]] = []
        for other in roster(campaign, self.fight):
            if (other.side == side) == friends and other.gone != "fled" and other is not self.who:
                harm = harm_of(campaign, other.id)
                out = bool(other.gone) or harm.down
                if not harm.dead and (self.explains or friends or not out):
                    ranked.append((out, distance(here, other.hex), len(ranked), other))
        ranked.sort()
        return self._others.setdefault(friends, [entry[3] for entry in ranked])

    def in_reach(self, others: list[Combatant], reach: int) -> list[Target]:
        board = self.fight.board
        who = self.who
        return [Target(other.id, other.name, out_of_reach(board, who, other, reach)) for other in others]

    def attacks(self) -> Iterator[Action]:
        foes = self.others(friends=False)
        inputs = list[Input]()
        if self.explains and not self.fight.board.on:
            inputs.append(_SIDE)
        if self.explains and self.campaign.settings(JourneyRules).trauma:
            inputs.append(_AIM)
        for arm in self.stats.arms:
            targets = self.in_reach(foes, arm.reach)
            call = self.call(attacks.attack, arm=arm.id)
            action = self.offer(
                "attack", arm.name if len(self.stats.arms) > 1 else "Attack", call, targets, "There is no foe left.",
                cost=self.stats.cost("attack", arm.action), key="A", reach=arm.reach, damage=arm.damage.average,
            )  # fmt: skip
            action.unarmed = arm.id == UNARMED
            action.ability = "" if action.unarmed else arm.name
            if self.explains:
                action.inputs = tuple(inputs)
                action.detail = (
                    f"{arm.name or 'Attack'}: {arm.skill.title()} {arm.attack}, damage {arm.damage}, {arm.reach} ft."
                )
                for foe, target in zip(foes, targets, strict=True):
                    target.detail = "" if target.reason else self._odds(arm, foe)
            yield action

    def _odds(self, arm: Arm, foe: Combatant) -> str:
        rating = stats_of(self.campaign, foe).armour["torso"][0]
        side = f"From the {aspect(foe.hex, foe.facing, self.who.hex)}. " if self.fight.board.on else ""
        return f"{side}{defences.chance_of(arm.attack.text, rating + 1):.0%} to beat Armor Rating {rating}."

    def powers(self) -> Iterator[Action]:
        for index, power in enumerate(self.stats.powers):
            others = [] if power.target == "self" else self.others(friends=power.target == "ally")
            targets = self.in_reach(others, max(FEET, power.reach))
            if power.target != "foe":
                targets.append(Target(self.who.id, self.who.name))
            amount = power.damage or power.heals
            action = self.offer(
                "heal" if power.heals else "power", power.name, self.call(powers.use_power, power=index), targets,
                "There is no foe left.", cost=self.stats.power_cost(power), key="P", reach=power.reach,
                damage=pool(amount).average if amount else 0, detail=power.summary if self.explains else "",
                ability=power.name,
            )  # fmt: skip
            if self.explains and power.target == "self":
                action.targets = ()
            yield action

    def healing(self) -> Iterator[Action]:
        yield from self.powers()
        bleeding = [self.campaign.get(Combatant, id) for id in self.scale.bleeding if id != self.who.id]
        patients = [other for other in bleeding if self.explains or other.side == self.who.side]
        yield self.offer(
            "heal", "First aid", self.call(skills.first_aid), self.in_reach(patients, FEET), "Nobody is bleeding.",
            cost=self.stats.cost("first aid", "full"), key="B", detail="Ongoing. It stops the bleeding.", reach=FEET,
        )  # fmt: skip

    def moves(self) -> Iterator[Action]:
        paths = movement.paths_for(self.campaign, self.fight, self.who)
        targets = []
        # The search is not free, and in a crowd nobody walks to the twentieth nearest.
        for other in self.others(friends=False)[:12] + (self.others(friends=True)[:4] if self.explains else []):
            steps = len(movement.approach_steps(paths, self.stats, self.who, other))
            reason = "" if steps else why_no_nearer(self.who, other)
            cost = self.stats.move_cost(steps) if steps else None
            targets.append(Target(other.id, other.name, reason, f"Moves {FEET * steps} feet.", cost))
        detail = "The distance picks the type of action. On the board you can also drag the token."
        call = self.call(movement.approach)
        yield self.on_foot(
            self.offer("move", "Move to", call, targets, "There is nobody to move to.", key="M", detail=detail)
        )

    def retreats(self) -> Iterator[Action]:
        foe = movement.nearest_foe(self.campaign, self.fight, self.who, self.who.hex)
        paths = movement.paths_for(self.campaign, self.fight, self.who)
        targets = []
        for action, hexes in self.stats.moves.items():
            if foe and (steps := len(paths.away(foe.hex, hexes))):
                targets.append(Target(action, f"{action.title()}, {FEET * steps} ft", cost=self.stats.move_cost(steps)))
        call = self.call(movement.fall_back)
        yield self.on_foot(self.offer("retreat", "Fall back", call, targets, "There is no way back.", key="K"))

    def tumbles(self) -> Iterator[Action]:
        foes = [foe for foe in self.others(friends=False)[:8] if conscious(self.campaign, foe.id)]
        targets = [Target(f.id, f.name, movement.why_no_tumble(self.campaign, self.fight, self.who, f)) for f in foes]
        action = self.offer(
            "other", "Tumble past", self.call(movement.tumble), targets, "There is no foe left.", key="T",
            cost=self.stats.cost("tumble", "short"), detail="Tumble against Reflex. Failing offers the foe a blow.",
        )  # fmt: skip
        yield self.on_foot(action)

    def _gear(self, wanted: Callable[[Gear], object], cost: Callable[[Gear], Sum], hand: bool = False) -> list[Target]:
        """List the wanted gear as targets, weapons first."""
        source = self.stats.character
        if source is None:
            return []
        return [
            Target(
                each.id,
                each.item.name,
                gear.why_no_hand(source, each) if hand else "",
                cost=cost(each),
                reach=weapon.reach if (weapon := usable_weapon(each)) else 0,
                ability=each.item.name,
            )
            for each in sorted(
                filter(wanted, source.inventory), key=lambda each: JourneyItem.of(each.item).weapon is None
            )
        ]

    def draws(self) -> Iterator[Action]:
        stats = self.stats
        source = self.stats.character
        if source is None:
            return
        to_hand = self._gear(lambda g: g.place in ("ready", "loose"), lambda g: gear.draw_cost(stats, g), hand=True)
        yield self.offer("draw", "Draw", self.call(gear.draw), to_hand, "Nothing is to hand.", key="R")
        packed = self._gear(lambda g: g.place == "packed", lambda g: gear.find_cost(stats, source, g))
        detail = "Ongoing. The container's size picks the type of action."
        yield self.offer("draw", "Find", self.call(gear.find), packed, "Nothing is packed.", key="I", detail=detail)

    def handling(self) -> Iterator[Action]:
        if self.stats.character is None:
            return
        quick = self.stats.costs["quick"]
        held = self._gear(lambda each: each.place == "held", lambda _: quick)
        yield self.offer("other", "Put away", self.call(gear.put_away), held, "Nothing is in hand.", key="U")
        lying = [
            Target(str(index), dropped.gear[0].item.name, gear.why_no_pick_up(self.who, dropped))
            for index, dropped in enumerate(self.fight.ground)
        ]
        if lying:
            yield self.offer("other", "Pick up", self.call(gear.pick_up), lying, "", cost=quick, key="G")

    def others_in_turn(self) -> Iterator[Action]:
        stats = self.stats
        known = [
            Target(id, skill.name, detail=f"Rolls {stats.tried(id)}.", cost=skills.skill_cost(stats, skill))
            for id, skill in stats.usable_skills().items()
        ]
        yield self.offer("other", "Skill", self.call(skills.use_skill), known, "", key="S", inputs=_SKILL)
        inputs = (*_REACTION, Input("ongoing", "Ongoing", False))
        detail = "An action of any type or tick cost."
        yield Action("other", "Other", self.call(skills.improvise), key="O", inputs=inputs, detail=detail)

    def waits(self) -> Iterator[Action]:
        reason = turns.why_no_wait(self.campaign, self.scale, self.who)
        detail = "Leave the scale, and step in later."
        yield Action("wait", "Wait", self.call(turns.wait), reason=reason, key="W", detail=detail)

    def passes(self) -> Iterator[Action]:
        cost = self.stats.costs["quick"]
        call = self.call(skills.improvise, text="holds still", action="quick")
        yield Action("pass", "Pass", call, cost=cost, lands=self.scale.after(self.who.id, cost), key="N")

    def flights(self) -> Iterator[Action]:
        reason = "" if conscious(self.campaign, self.who.id) else f"{self.who.name} has fallen, and cannot get away."
        yield self.on_foot(
            Action("flee", "Flee", self.call(movement.flee), reason=reason, key="F", detail="Leave the fight.")
        )

    def out_of_turn(self) -> Iterator[Action]:
        scale = self.scale
        who = self.who
        if who.id in scale.due:
            yield Action("order", "Act first", self.call(turns.go_first), key="G", detail="A tie is simultaneous.")
        if who.id in scale.waiting:
            for label, ahead, key in (("Step in now", True, "G"), ("Step in next tick", False, "N")):
                call = self.call(turns.stop_waiting, ahead=ahead)
                yield Action("order", label, call, lands=turns.return_tick(scale, ahead), key=key)
        reason = why_no_reaction(self.campaign, scale, who)
        call = self.call(skills.improvise)
        inputs = (_REACTION[0], _choice("action", "Type", "quick", tuple(BASE)), *_REACTION[2:])
        yield Action("other", "Reaction", call, reason=reason, key="O", inputs=inputs)

    def at_any_time(self) -> Iterator[Action]:
        if source := self.stats.character:
            free = self.stats.costs["free"]
            loose = self._gear(lambda g: g.place in ("held", "ready", "loose") or g.item.container, lambda _: free)
            loose.sort(key=lambda target: inventory.gear_of(source, target.id).place != "held")
            yield Action(
                "other",
                "Drop",
                self.call(gear.drop),
                loose,
                why_no_target(loose, "There is nothing to drop."),
                free,
                key="X",
            )
        yield Action("other", "Condition", self.call(skills.add_condition), key="C", inputs=_CONDITION)
        if conditions := dict(skills.conditions_of(self.campaign, self.scale, self.who.id)):
            targets = [Target(id, label) for id, label in conditions.items()]
            yield Action("other", "End condition", self.call(skills.end_condition), targets, key="E")


_Maker = Callable[[_JourneyTurn], Iterator[Action]]
_BY_KIND: dict[Kind, tuple[_Maker, ...]] = {
    "attack": (_JourneyTurn.attacks,),
    "power": (_JourneyTurn.powers,),
    "heal": (_JourneyTurn.healing,),
    "move": (_JourneyTurn.moves,),
    "retreat": (_JourneyTurn.retreats,),
    "draw": (_JourneyTurn.draws,),
    "other": (_JourneyTurn.handling, _JourneyTurn.tumbles, _JourneyTurn.others_in_turn, _JourneyTurn.at_any_time),
    "wait": (_JourneyTurn.waits,),
    "pass": (_JourneyTurn.passes,),
    "flee": (_JourneyTurn.flights,),
}
# Healing lists the powers too.
_IN_TURN = tuple(maker for kind, makers in _BY_KIND.items() if kind != "power" for maker in makers)


def actions(campaign: Campaign, fight: Fight, who: str, kind: Kind | None = None) -> list[Action]:
    scale = campaign.get(Scale, fight.id)
    if not who:
        reason = "" if scale.now else "The current tick is 0."
        detail = "Move everyone alike, to make this tick 0."
        shift = Action("other", "Shift to 0", turns.shift.call(fight=fight.id), reason=reason, detail=detail)
        return [shift] if kind in (None, "other") else []
    turn = _JourneyTurn(campaign, fight, scale, campaign.get(Combatant, who), kind is None)
    if scale.acting == who:
        makers = _BY_KIND.get(kind, ()) if kind else _IN_TURN
    elif turn.who.gone or harm_of(campaign, who).dead:
        makers = ()
    else:
        makers = (_JourneyTurn.out_of_turn, _JourneyTurn.at_any_time)
    return [action for maker in makers for action in maker(turn) if kind is None or action.kind == kind]


def move(campaign: Campaign, fight: Fight, who: str, to: Hex) -> Action:
    mover = campaign.get(Combatant, who)
    call = movement.move.call(fight=fight.id, who=who, to=to)
    stats = stats_of(campaign, mover)
    steps = movement.paths_for(campaign, fight, mover).to(to)
    scale = campaign.get(Scale, fight.id)
    if (stuck := movement.why_stuck(scale, mover)) or not steps:
        return Action("move", "Move", call, reason=stuck or "There is no way there.")
    if (cost := stats.move_cost(len(steps))) is None:
        return Action("move", "Move", call, reason=movement.too_far(stats, len(steps)))
    lands = scale.after(who, cost)
    return Action("move", f"{cost.terms[0][0]} move, {FEET * len(steps)} ft", call, cost=cost, lands=lands)
