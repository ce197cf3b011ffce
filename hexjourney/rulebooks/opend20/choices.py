"""What each fighter can declare or do now, or the reason against it."""

from collections.abc import Iterator

from hexjourney.combat import rounds
from hexjourney.combat.actions import Action, Input, Kind, Target
from hexjourney.combat.board import FEET
from hexjourney.combat.fight import Combatant, Fight
from hexjourney.combat.round_choices import NEAREST, Makers, RoundChoices
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex, distance
from hexjourney.core.prompts import Option
from hexjourney.rulebooks.opend20 import attacks, countdown, declaring
from hexjourney.rulebooks.opend20.sheet import (
    FOR_DEFENSE,
    FOR_INITIATIVE,
    OpenD20Sheet,
    OpenD20Weapon,
    counts_of,
    sheet_of,
)
from hexjourney.rulebooks.opend20.state import Gait, OpenD20Round, defense_of, weapon_of

_WALK = Option("walk", "Walk: 1 hex a tick")
_CHARGE = Option("charge", "Charge: 2 hexes")
_RUN = Option("run", "Run: 2, and delay")
_DODGE = Option("dodge", "Dodge: 2, and delay")
_STAY = Option("stay", "Stand still")
_CLOSING = Input("gait", "Moving", "walk", (_WALK, _CHARGE, _RUN, _DODGE))
_LEAVING = Input("gait", "Moving", "walk", (_WALK, _RUN, _DODGE))


class _OpenD20Turn(RoundChoices):
    def __init__(self, campaign: Campaign, fight: Fight, who: Combatant, kind: Kind | None) -> None:
        super().__init__(campaign, fight, who, kind)
        self.state = campaign.get(OpenD20Round, fight.id)
        self.sheet = sheet_of(campaign, who.source)
        self.me = self.state.of(who.id)

    def _inputs(self, weapon: OpenD20Weapon, gait: Gait) -> tuple[Input, ...]:
        """List the inputs of an attack that this fighter's Combat Score and best rank can make use of.

        A course that is set stands.
        """
        score = self.sheet.combat_score.total
        quicker = score // FOR_INITIATIVE
        safer = score // FOR_DEFENSE
        most = len(counts_of(max(self.sheet.rank(weapon, hexes, quicker).total for hexes in (0, 1))))
        wanted = (
            (most > 1, Input("attacks", "Attacks", 1, low=1, high=most)),
            (most > 1, Input("split", "or split (6 2)", "")),
            (safer, Input("defense", f"+ Defense ({FOR_DEFENSE} points each)", 0, high=safer)),
            (quicker, Input("initiative", f"+ Initiative ({FOR_INITIATIVE} each)", 0, high=quicker)),
            (not self.me.course, Input("gait", "Moving", gait, (*_CLOSING.options, _STAY))),
        )
        return tuple(each for useful, each in wanted if useful)

    def declarations(self) -> Iterator[Action]:
        for index, weapon in enumerate(self.sheet.weapons):
            bonus = self.sheet.attack_bonus(weapon)
            targets = [Target(foe.id, foe.name) for foe in self.foes]
            gait = declaring.usual_gait(self.campaign, self.who, index, self.foes[0]) if self.foes else "walk"
            call = self.call(declaring.declare, weapon=index, gait=gait)
            action = self.offer(
                "attack", f"{weapon.name} {bonus.total:+}", call, targets, "", ability=weapon.name,
                key="A", reach=FEET * weapon.prime, damage=0 if weapon.manoeuvre else max(1, bonus.total),
            )  # fmt: skip
            if self.explains:
                action.inputs = self._inputs(weapon, gait)
                action.detail = described(self.sheet, weapon)
                for foe, target in zip(self.foes, targets, strict=True):
                    hexes = distance(self.who.hex, foe.hex)
                    rank = self.sheet.rank(weapon, hexes, 0, self.who.slowed)
                    counts = ", ".join(map(str, counts_of(rank.total)))
                    target.detail = f"{FEET * hexes} feet away. Acts on count {counts}. Rank: {rank.explain()}."
            yield action

    def guards(self) -> Iterator[Action]:
        bonus = self.sheet.combat_score.total // FOR_DEFENSE
        label = f"Defend +{bonus}" if bonus else "No attack"
        detail = "No attack: all the Combat Score goes to Defense."
        yield Action("pass", label, self.call(declaring.declare_no_attack), key="B", detail=detail)

    def retreats(self) -> Iterator[Action]:
        call = self.call(declaring.declare_no_attack, away="walk")
        gaits = _LEAVING.options
        inputs = (Input("away", "Moving", "walk", gaits),)
        detail = "No attack, and away from the nearest foe all round."
        yield Action("retreat", "Fall back", call, key="K", inputs=inputs, detail=detail)

    def flights(self) -> Iterator[Action]:
        yield Action("flee", "Flee", self.call(declaring.flee), key="F", detail="Leave the fight.")

    def strikes(self) -> Iterator[Action]:
        if (weapon := weapon_of(self.campaign, self.who, self.me)) is None:
            return
        bonus = self.me.attacks[0][1]
        declared = self.me.plan.target if self.me.plan else ""
        targets = self.in_reach(weapon.reach)
        for foe, target in zip(self.foes if self.explains else (), targets, strict=False):
            total = attacks.to_hit(bonus, weapon, self.who, foe)
            defense = defense_of(self.campaign, self.state, foe)
            chance = min(20, max(0, 20 + total.total - defense.total)) / 20
            band, _ = weapon.band(distance(self.who.hex, foe.hex))
            target.detail = f"Hits {chance:.0%}: {total.total:+} at {band} against Defense {defense.total}."
        targets.sort(key=lambda target: (bool(target.reason), target.id != declared))
        yield self.offer(
            "attack", f"Attack: {weapon.name} {bonus:+}", self.call(attacks.attack), targets, "", key="A",
            reach=FEET * weapon.reach, damage=max(1, bonus), ability=weapon.name,
        )  # fmt: skip

    def waits(self) -> Iterator[Action]:
        reason = "" if self.state.count else "An attack that is delayed past count 0 is lost."
        yield Action("wait", "Wait a count", self.call(attacks.hold_back, forgo=False), reason=reason, key="W")

    def passes(self) -> Iterator[Action]:
        yield Action("pass", "Forgo the attack", self.call(attacks.hold_back, forgo=True), key="N")

    def courses(self) -> Iterator[Action]:
        if self.who.id in self.state.surprised:
            return
        if self.me.plan and self.state.count is None:
            yield Action("other", "Take back declaration", self.call(declaring.take_back), key="T")
        if self.me.attacks:
            asked = Input("count", "Count", self.me.attacks[0][0], high=self.state.top_count)
            detail = "Overrule the count of the next attack. Any later ones move with it."
            yield Action(
                "other",
                "Set the count",
                self.call(attacks.set_count, count=asked.default),
                key="O",
                inputs=(asked,),
                detail=detail,
            )
        foes = [Target(foe.id, foe.name) for foe in self.foes[:NEAREST]]
        for label, way, key, detail in (
            ("Close on", "toward", "M", "Move on each tick until the foe is at prime range."),
            ("Crowd", "into", "C", "Move into the foe's hex, where a knife is -4 and anything else is -8."),
        ):
            call = self.call(declaring.set_course, way=way)
            yield self.offer("other", label, call, foes, "", key=key, inputs=(_CLOSING,), detail=detail)
        call = self.call(declaring.set_course, way="away")
        detail = "Move away on each tick, and still attack."
        yield Action("other", "Give ground", call, key="V", inputs=(_LEAVING,), detail=detail)
        if self.me.course and self.me.course.way != "stay":
            yield Action("other", "Stand still", self.call(declaring.set_course, way="stay"), key="S")
        if self.me.course and self.me.course.to:
            call = self.call(declaring.set_course, way="hex", to=self.me.course.to)
            yield Action("other", "Change pace", call, key="P", inputs=(_LEAVING,))


_DECLARING: Makers[_OpenD20Turn] = {
    "attack": _OpenD20Turn.declarations,
    "pass": _OpenD20Turn.guards,
    "retreat": _OpenD20Turn.retreats,
    "flee": _OpenD20Turn.flights,
    "other": _OpenD20Turn.courses,
}
_ON_A_COUNT: Makers[_OpenD20Turn] = {
    "attack": _OpenD20Turn.strikes,
    "wait": _OpenD20Turn.waits,
    "pass": _OpenD20Turn.passes,
    "other": _OpenD20Turn.courses,
}
_OUT_OF_TURN: Makers[_OpenD20Turn] = {"other": _OpenD20Turn.courses}


def described(sheet: OpenD20Sheet, weapon: OpenD20Weapon) -> str:
    reach = f"Prime range to {FEET * weapon.prime} feet"
    if weapon.far > weapon.prime:
        reach += f", far to {FEET * weapon.far}"
    return f"{sheet.attack_bonus(weapon).explain()}. {reach}. Initiative {weapon.initiative:+}."


def _for_the_gm(campaign: Campaign, fight: Fight) -> Iterator[Action]:
    state = campaign.get(OpenD20Round, fight.id)
    if rounds.outcome(campaign, fight):
        return
    if state.count is None:
        detail = "Whoever has not declared repeats their last declaration, or attacks the nearest foe."
        call = declaring.start_countdown.call(fight=fight.id)
        yield Action("other", "Count down", call, key="G", detail=detail)
    elif not state.acting:
        yield Action("order", "Next count", countdown.next_count.call(fight=fight.id), key="G")
    label = "Stop only for attacks" if state.stepping else "Stop at every count"
    detail = "Courses can change at any stop."
    yield Action("other", label, countdown.step.call(fight=fight.id, on=not state.stepping), detail=detail)


def actions(campaign: Campaign, fight: Fight, who: str, kind: Kind | None = None) -> list[Action]:
    if not who:
        return [action for action in _for_the_gm(campaign, fight) if kind in (None, action.kind)]
    if not rounds.fights_on(campaign, fighter := campaign.get(Combatant, who)):
        return []
    turn = _OpenD20Turn(campaign, fight, fighter, kind)
    if turn.state.must_declare(who):
        return turn.listed(_DECLARING)
    due = turn.state.acting == who and turn.state.count is not None and turn.me.attacks
    return turn.listed(_ON_A_COUNT if due else _OUT_OF_TURN)


def move(campaign: Campaign, fight: Fight, who: str, to: Hex) -> Action:
    """Give the action of moving to a hex, which sets a course that the ticks then carry out."""
    steps = rounds.paths(campaign, fight, campaign.get(Combatant, who)).to(to) or []
    call = declaring.set_course.call(fight=fight.id, who=who, way="hex", to=to)
    label = f"Walk {FEET * len(steps)} ft, a hex a tick"
    return Action("move", label, call, reason=rounds.why_not_there(steps, len(steps)))
