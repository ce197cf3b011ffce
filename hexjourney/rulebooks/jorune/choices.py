"""What each fighter can declare now, or the reason against it."""

from collections.abc import Iterator

from hexjourney.combat import rounds
from hexjourney.combat.actions import Action, Input, Kind, Target
from hexjourney.combat.board import FEET
from hexjourney.combat.casualties import standing
from hexjourney.combat.fight import Combatant, Fight
from hexjourney.combat.round_choices import Makers
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.procedures import Call
from hexjourney.core.prompts import Option
from hexjourney.rulebooks.jorune import overrules, turns
from hexjourney.rulebooks.jorune.declaring import Declarer
from hexjourney.rulebooks.jorune.resolving import to_hit
from hexjourney.rulebooks.jorune.sheet import JoruneRules, JoruneWeapon, best_face
from hexjourney.rulebooks.jorune.state import BOTH, EVADED, Act, JoruneRound
from hexjourney.rulebooks.jorune.wounds import DEATH, LAUNTRA, harm_in, step_name

_WAYS = Option("", "None"), Option("toward", "Toward the foe"), Option("away", "Away from the foe")
_HALF = Input("half", "Half move first", "", _WAYS)


class _JoruneTurn(Declarer):
    def declaring(self, act: Act, **more: object) -> Call:
        return self.call(turns.declare, act=act, **more)

    def halves(self) -> tuple[Input, ...]:
        return (_HALF,) if self.explains and not self.ambush and not self.why_no_half else ()

    def attacks(self) -> Iterator[Action]:
        both = not self.ambush and self.me.total >= BOTH
        for index, weapon in enumerate(self.sheet.weapons):
            reason = self.why_not("attack", weapon)
            targets = []
            for foe in [] if reason else self.foes:
                against, closes = self.reaching(weapon, foe)
                targets.append(Target(foe.id, foe.name, against))
                if self.explains:
                    needs = to_hit(self, index, foe)
                    first = "Steals up first. " if self.ambush else "A half move, and so no defence. "
                    if closes:
                        also = first
                    elif both:
                        also = "And defends. "
                    else:
                        also = ""
                    targets[-1].detail = f"{also}Hits {best_face(needs.total) / 20:.0%}: {needs.explain()}."
            action = self.offer(
                "attack", f"Attack: {weapon.name}",
                self.declaring("attack", weapon=index), targets, reason, key="A", reach=FEET * weapon.hexes,
                damage=7 + weapon.injury + {"light": -3, "medium": 0, "heavy": 3}[weapon.weight], ability=weapon.name,
            )  # fmt: skip
            if self.explains:
                action.inputs = self.halves()
                action.detail = f"And defend. {described(weapon)}" if both else described(weapon)
            yield action

    def guards(self) -> Iterator[Action]:
        """Offer the ways to defend. Against a foe at a distance only evading is any use, so then it comes first."""
        detail = f"Defence {self.sheet.defence}, rolled only against a melee blow that hits."
        defend = Action(
            "defend", "Defend", self.declaring("defend"), reason=self.why_not("defend"), key="B", detail=detail
        )
        defend.inputs = self.halves()
        detail = f"Agility {self.sheet.agility} against any hit. It costs {EVADED} advantage next round."
        evade = Action("defend", "Evade", self.declaring("evade"), reason=self.why_not("evade"), key="E", detail=detail)
        if not self.explains and self.me.last and self.me.last.act == "evade":
            yield defend  # Tactics that evade twice running never get their advantage back.
        else:
            yield from (defend, evade) if self.explains or self.engaged else (evade, defend)

    def aims(self) -> Iterator[Action]:
        weapons = sorted(enumerate(self.sheet.weapons), key=lambda entry: entry[1].melee)
        targets = [Target(str(index), weapon.name, self.why_no_aim(index)) for index, weapon in weapons]
        reason = self.why_not("aim") or ("" if targets else "There is no weapon to aim.")
        detail = f"Aim {self.sheet.aim}. Each success adds {self.rules.aim_bonus} to the next attack."
        yield self.offer(
            "aim", "Aim", self.declaring("aim"), targets, reason, key="I", detail=detail, inputs=self.halves()
        )

    def moves(self) -> Iterator[Action]:
        reason = self.why_not("move")
        targets = [] if reason else self.approaches(self.usual_reach, self.sheet.hexes())
        detail = f"Up to {self.sheet.speed} yards. On the board you can also drag the token."
        yield self.offer("move", "Move to", self.declaring("move"), targets, reason, key="M", detail=detail)

    def retreats(self) -> Iterator[Action]:
        if self.engaged:
            call = self.declaring("withdraw")
            detail = "One band out from each foe. From long reach, out of the melee."
            yield Action("retreat", "Withdraw", call, reason=self.why_not("withdraw"), key="W", detail=detail)
        else:
            call = self.declaring("retreat")
            detail = "A move away from the nearest foe."
            yield Action("retreat", "Fall back", call, reason=self.why_not("retreat"), key="W", detail=detail)

    def presses(self) -> Iterator[Action]:
        targets = [
            Target(foe.id, foe.name, detail=f"At {self.state.band(self.who, foe)} reach.") for foe in self.engaged
        ]
        reason = self.why_not("advance")
        detail = "One band closer. From close reach it pushes the foe back."
        yield self.offer("other", "Advance", self.declaring("advance"), targets, reason, key="V", detail=detail)
        detail = "An Advance that drives the foe back a hex, at the same reach."
        yield self.offer("other", "Push", self.declaring("push"), targets, reason, key="U", detail=detail)
        if (last := self.repeated()) and last.act != "hold":
            call = self.declaring(last.act, weapon=last.weapon, target=last.target, to=last.to)
            yield Action("other", f"Repeat: {last.summary}", call, key="R")
        yield from self.at_any_time()

    def holds(self) -> Iterator[Action]:
        yield Action("pass", "Hold", self.declaring("hold"), key="N", detail="Do nothing, at no cost to advantage.")

    def flights(self) -> Iterator[Action]:
        call = self.call(turns.flee)
        yield Action("flee", "Flee", call, reason=self.why_not("retreat"), key="F", detail="Leave the fight.")

    def at_any_time(self) -> Iterator[Action]:
        if self.me.declared and self.state.queue is None and self.who.id in self.state.order:
            yield Action("other", "Take back declaration", self.call(turns.take_back), key="T")
        covers = [Target(each, each.title()) for each in ("none", "partial", "full") if each != self.me.cover]
        detail = f"Partial cover takes {self.rules.partial_cover} from a ranged attack, and full cover stops it."
        yield Action("other", "Cover", self.call(overrules.set_cover), covers, key="C", detail=detail)
        call = self.call(overrules.set_prone, prone=not self.me.prone)
        detail = f"Prone costs {self.rules.prone} advantage."
        yield Action("other", "Stand" if self.me.prone else "Prone", call, key="P", detail=detail)
        detail = f"A crystal lends {LAUNTRA} stamina for five minutes. Wounds that it closes stay closed."
        yield Action("other", "Launtra", self.call(overrules.drain_launtra), key="L", detail=detail)
        grades = [Target(str(step), step_name(step).title()) for step in range(DEATH + 1)]
        yield Action("other", "Add wound", self.call(overrules.add_wound), grades, key="O")
        if wounds := harm_in(self.campaign, self.who.id).wounds:
            had = [Target(str(at), f"{each.grade.title()}, {each.stamina} stamina") for at, each in enumerate(wounds)]
            yield Action("other", "Remove wound", self.call(overrules.remove_wound), had, key="X")


_IN_TURN: Makers[_JoruneTurn] = {
    "attack": _JoruneTurn.attacks,
    "defend": _JoruneTurn.guards,
    "move": _JoruneTurn.moves,
    "retreat": _JoruneTurn.retreats,
    "aim": _JoruneTurn.aims,
    "pass": _JoruneTurn.holds,
    "flee": _JoruneTurn.flights,
    "other": _JoruneTurn.presses,
}
_OUT_OF_TURN: Makers[_JoruneTurn] = {"other": _JoruneTurn.at_any_time}


def described(weapon: JoruneWeapon) -> str:
    reach = f"{weapon.reach} reach" if weapon.melee else f"{weapon.reach}, {weapon.range} yards"
    return f"Skill {weapon.skill}, level {weapon.level}, {reach}, {weapon.weight}, injury 2d6{weapon.injury:+}."


def _for_the_gm(campaign: Campaign, fight: Fight) -> Iterator[Action]:
    if campaign.get(JoruneRound, fight.id).queue == ():
        yield Action("order", "Next round", turns.next_round.call(fight=fight.id), key="G", detail="Roll advantage.")
    else:
        detail = "Whoever has not declared repeats their last action if it is still allowed, and otherwise evades."
        yield Action("other", "Resolve", turns.resolve_round.call(fight=fight.id), key="G", detail=detail)
    by_post = campaign.settings(JoruneRules).by_post
    switch = overrules.play_by_post.call(fight=fight.id, on=not by_post)
    detail = "At the table, declarations run from the lowest advantage up. By post, they come in any order."
    yield Action("other", "Play at the table" if by_post else "Play by post", switch, detail=detail)


def actions(campaign: Campaign, fight: Fight, who: str, kind: Kind | None = None) -> list[Action]:
    if not who:
        return [action for action in _for_the_gm(campaign, fight) if kind in (None, action.kind)]
    fighter = campaign.get(Combatant, who)
    state = standing(campaign, fighter)
    if fighter.gone or state == "dead":
        return []
    turn = _JoruneTurn(campaign, fight, fighter, kind)
    waits = state != "up" or turn.me.declared or turns.why_not_now(turn.state, turn.rules, fighter)
    return turn.listed(_OUT_OF_TURN if waits else _IN_TURN)


def move(campaign: Campaign, fight: Fight, who: str, to: Hex) -> Action:
    turn = _JoruneTurn(campaign, fight, campaign.get(Combatant, who), None)
    steps = turn.paths.to(to)
    reason = turns.why_not_now(campaign.get(JoruneRound, fight.id), turn.rules, turn.who)
    reason = reason or turn.why_not("move") or rounds.why_not_there(steps, turn.sheet.hexes())
    return Action(
        "move", f"Declare a move of {FEET * len(steps or ())} ft", turn.declaring("move", to=to), reason=reason
    )
