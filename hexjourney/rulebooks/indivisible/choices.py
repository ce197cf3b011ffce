"""What each fighter can do now, or the reason against it."""

from collections.abc import Iterator

from hexjourney.combat import rounds
from hexjourney.combat.actions import Action, Input, Kind, Target, digits_for
from hexjourney.combat.board import FEET
from hexjourney.combat.fight import Combatant, Fight
from hexjourney.combat.round_choices import Makers, RoundChoices
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.rulebooks.indivisible import attacks, turns
from hexjourney.rulebooks.indivisible.sheet import MOST_TOKENS, Attack, IndivisibleRules, sheet_of
from hexjourney.rulebooks.indivisible.state import IndivisibleRound, Size
from hexjourney.rulebooks.indivisible.turns import hexes_in_a_move

_KEYS = {"neutral": "A", "none": "A", "up": "U", "down": "W"}
_NAMED = 7
_SIZES: tuple[Size, ...] = ("minor", "major")


class _IndivisibleTurn(RoundChoices):
    def __init__(self, campaign: Campaign, fight: Fight, who: Combatant, kind: Kind | None) -> None:
        super().__init__(campaign, fight, who, kind)
        self.state = campaign.get(IndivisibleRound, fight.id)
        self.rules = campaign.settings(IndivisibleRules)
        self.stride = hexes_in_a_move(campaign, who)
        self.sheet = sheet_of(campaign, who.source)
        self.tokens = self.state.on(who.id)

    def strikes(self) -> Iterator[Action]:
        reason = self.state.why_not(self.who, "major")
        for index, attack in enumerate(self.sheet.attacks) if self.explains or not reason else ():
            if attack.range != "self":
                if attack.charged and self.tokens.charge:
                    yield self._strike(index, attack, reason, charged=True)
                yield self._strike(index, attack, reason, charged=False)

    def _strike(self, index: int, attack: Attack, reason: str, *, charged: bool) -> Action:
        hexes = attack.hexes(self.rules)
        spare = self.state.minor and self.state.major
        call = self.call(attacks.attack, index=index, charged=charged, focused=spare)
        targets = self.in_reach(hexes)
        die = self.sheet.sides(attack.attribute)
        area = " (area)" if charged else ""
        action = self.offer(
            "attack", attack.title + area, call, targets, reason, reach=FEET * hexes, ability=attack.name + area,
            damage=die + 1 if attack.heavy else 2 * die // 3, key="E" if charged else _KEYS[attack.direction],
        )  # fmt: skip
        if self.explains:
            action.inputs = (Input("focused", "Focus first, with the Minor action", True),) if spare else ()
            action.detail = f"Major. {described(attack, self.rules)}"
            if charged:
                action.detail += " Spends a Charge."
            for foe, target in zip(self.foes, targets, strict=True):
                dice = attacks.pool_for(self.campaign, self.who, attack, foe, self.everyone, spare)
                defense = turns.defense_of(self.campaign, self.state, foe, self.rules.airborne).total
                chance = attacks.chance_to_hit(dice, attack.accurate, defense)
                target.detail = f"Hits {chance:.0%}: {dice} against Defense {defense}."
        return action

    def charges(self) -> Iterator[Action]:
        for index, attack in enumerate(self.sheet.attacks):
            if attack.range == "self":
                yield Action(
                    "power", attack.title, self.call(attacks.attack, index=index), key=_KEYS[attack.direction],
                    reason=self.state.why_not(self.who, "major"), detail=f"Major. {described(attack, self.rules)}",
                    ability=attack.name,
                )  # fmt: skip

    def moves(self) -> Iterator[Action]:
        reason = self.state.why_not(self.who, "minor")
        targets = [] if reason else self.approaches(attacks.usual_reach(self.campaign, self.who), self.stride)
        detail = f"Minor. Up to {FEET * self.stride} feet. On the board you can also drag the token."
        yield self.offer("move", "Move to", self.call(attacks.move), targets, reason, key="M", detail=detail)

    def retreats(self) -> Iterator[Action]:
        room = self.foes and self.paths.away(self.foes[0].hex, self.stride)
        reason = self.state.why_not(self.who, "minor") or ("" if room else "There is no way back.")
        detail = "Minor. Away from the nearest foe."
        yield Action("retreat", "Fall back", self.call(attacks.move), reason=reason, key="K", detail=detail)

    def hand_overs(self) -> Iterator[Action]:
        choices, opens_round = self.state.next_up(self.who, self.everyone)
        label = "Open with" if opens_round else "Hand over to"
        targets = [Target(other.id, other.name) for other in choices]
        detail = "Ends the turn. Or click a name above."
        yield self.offer("order", label, self.call(turns.hand_over), targets, "", key="H", detail=detail)

    def named_hand_overs(self) -> Iterator[Action]:
        """Offer to hand over the turn. When picking is all that is left, the first few names are a key each."""
        for action in self.hand_overs():
            named = action.targets[:_NAMED] if self.explains else ()
            for target, key in zip(named, digits_for(self.campaign, named), strict=True):
                yield Action("order", f"{action.label} {target.label}", action.aimed(target.id), key=key)
            if not self.explains or len(action.targets) > _NAMED:
                yield action

    def flights(self) -> Iterator[Action]:
        reason = self.state.why_not(self.who, "major")
        yield Action("flee", "Flee", self.call(turns.flee), reason=reason, key="L", detail="Major. Leave the fight.")

    def others(self) -> Iterator[Action]:
        sizes = [Target(size, f"{size.title()} action", self.state.why_not(self.who, size)) for size in _SIZES]
        inputs = (Input("text", "What", ""),)
        detail = "Managing equipment, an ability or anything else."
        yield self.offer(
            "other", "Other", self.call(attacks.improvise), sizes, "", key="O", inputs=inputs, detail=detail
        )
        yield from self.overrules()

    def blocks(self) -> Iterator[Action]:
        reason = attacks.why_no_block(self.state, self.who)
        detail = "Doubles Soak, for the next turn's Minor action."
        yield Action("defend", "Block", self.call(attacks.block), reason=reason, key="B", detail=detail)

    def overrules(self) -> Iterator[Action]:
        had = self.tokens
        counts = [Input(n, n.title(), getattr(had, n), high=MOST_TOKENS) for n in ("combo", "charge", "poison")]
        switches = [Input(name, name.title(), getattr(had, name)) for name in ("airborne", "slowed", "blocking")]
        if had.held_by:
            switches.append(Input("grappled", "Grappled", True))
        inputs = (*counts, *switches)
        yield Action(
            "other", "Tokens", self.call(attacks.set_tokens), key="T", inputs=inputs, detail="Set them by hand."
        )


_IN_TURN: Makers[_IndivisibleTurn] = {
    "attack": _IndivisibleTurn.strikes,
    "power": _IndivisibleTurn.charges,
    "move": _IndivisibleTurn.moves,
    "retreat": _IndivisibleTurn.retreats,
    "order": _IndivisibleTurn.hand_overs,
    "other": _IndivisibleTurn.others,
    "flee": _IndivisibleTurn.flights,
}
_SPENT: Makers[_IndivisibleTurn] = {"order": _IndivisibleTurn.named_hand_overs, "other": _IndivisibleTurn.overrules}
_OUT_OF_TURN: Makers[_IndivisibleTurn] = {"defend": _IndivisibleTurn.blocks, "other": _IndivisibleTurn.overrules}


def described(attack: Attack, rules: IndivisibleRules) -> str:
    reach = f"{attack.range.title()} range, {FEET * attack.hexes(rules)} feet"
    parts = ["Melee" if attack.range == "melee" else reach, f"{attack.attribute.title()} and {attack.skill}"]
    return ", ".join((["Self"] if attack.range == "self" else parts) + attack.keywords) + "."


def actions(campaign: Campaign, fight: Fight, who: str, kind: Kind | None = None) -> list[Action]:
    if not who or not rounds.fights_on(campaign, fighter := campaign.get(Combatant, who)):
        return []
    turn = _IndivisibleTurn(campaign, fight, fighter, kind)
    if turn.state.acting != who:
        return turn.listed(_OUT_OF_TURN)
    return turn.listed(_SPENT if turn.state.why_not(fighter, "minor") else _IN_TURN)


def move(campaign: Campaign, fight: Fight, who: str, to: Hex) -> Action:
    mover = campaign.get(Combatant, who)
    steps = rounds.paths(campaign, fight, mover).to(to)
    most = hexes_in_a_move(campaign, mover)
    reason = campaign.get(IndivisibleRound, fight.id).why_not(mover, "minor") or rounds.why_not_there(steps, most)
    call = attacks.move.call(fight=fight.id, who=who, to=to)
    return Action("move", f"Move {FEET * len(steps or ())} ft", call, reason=reason)
