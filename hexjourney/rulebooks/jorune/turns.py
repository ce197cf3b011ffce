"""A round: advantage, declarations from the lowest up, then actions from the highest down."""

from collections.abc import Sequence

from hexjourney.combat import rounds
from hexjourney.combat.fight import Combatant, Fight, enter, roster, tell
from hexjourney.combat.morale import quit_fight
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.jorune.declaring import Declarer
from hexjourney.rulebooks.jorune.resolving import resolve
from hexjourney.rulebooks.jorune.sheet import D20, JoruneRules, sheet_of
from hexjourney.rulebooks.jorune.state import (
    EVADED,
    Act,
    Declaration,
    Half,
    JoruneFighter,
    JoruneRound,
    allowed,
    mark,
    pair,
)
from hexjourney.rulebooks.jorune.wounds import JoruneHarm, harm_in, put_harm, settle

_PASSIVE = ("defend", "evade", "hold")
_AT_A_FOE = {"attack": "attack", "move": "move toward", "advance": "advance on", "push": "push"}
_HALVES = {"toward": "forward", "away": "back"}


def _edge(rank: int, rules: JoruneRules) -> int:
    """What a gifted or a feeble Agility or Strength does to advantage."""
    gift = 1 if rank >= rules.gifted else 0
    return gift - 1 if rank <= rules.feeble else gift


def start(draft: Draft, roller: Roller, fight: Fight) -> None:
    for who in roster(draft, fight):
        settle(draft, who)
    everyone = rounds.fighting(draft, fight)
    surprised = rounds.caught_out(everyone)
    draft.put(JoruneRound(id=fight.id, surprised=tuple(surprised)))
    for who in everyone:
        if who.id in surprised:
            line = "{who} is surprised, and open to a free attack."
            tell(draft, "jorune.surprised", "deed", line, who, public="{who} is surprised.")


def join(draft: Draft, roller: Roller, fight: Fight, who: Combatant) -> None:
    settle(draft, who)
    tell(draft, "fight.joins", "deed", "{who} joins the fight.", who, public=True)


def leave(draft: Draft, fight: Fight, who: Combatant) -> None:
    state = draft.get(JoruneRound, fight.id)
    draft.put(state.but(order=tuple(id for id in state.order if id != who.id)))


def _roll_advantage(draft: Draft, roller: Roller, who: Combatant, fighter: JoruneFighter) -> JoruneFighter:
    sheet = sheet_of(draft, who.source)
    rules = draft.settings(JoruneRules)
    harm = draft.find(JoruneHarm, who.id)
    advantage = Sum.of(
        ("d20", roller.roll("advantage", "Advantage", who.actor, D20, role="routine", crits=False).total),
        ("sheet", sheet.advantage),
        ("Agility", _edge(sheet.agility, rules)),
        ("Strength", _edge(sheet.strength, rules)),
        ("wounds", -harm.penalty if harm else 0),
        ("evaded", -EVADED if fighter.last and fighter.last.act == "evade" else 0),
        ("prone", -rules.prone if fighter.prone else 0),
        ("exhaustion", -who.speed_penalty),
        ("load", -who.load_penalty),
    )
    line = "{who} has advantage {advantage}: {allows}."
    tell(
        draft,
        "jorune.advantage",
        "arithmetic",
        line,
        who,
        public=True,
        advantage=advantage,
        allows=allowed(advantage.total),
    )
    return fighter.but(advantage=advantage)


def _line_up(draft: Draft, roller: Roller, state: JoruneRound, everyone: Sequence[Combatant]) -> JoruneRound:
    """Put the fighters in order of advantage.

    Whoever has no advantage for this round rolls it, so a latecomer or a sleeper who wakes declares too.
    """
    if not state.number:
        able = [who for who in everyone if who.id not in state.surprised]
        sides = {who.side for who in everyone if who.id in state.surprised}
        return draft.put(state.but(order=tuple(who.id for who in able if sides - {who.side})))
    fighters = dict(state.fighters)
    for who in everyone:
        if state.of(who.id).advantage is None:
            fighters[who.id] = _roll_advantage(draft, roller, who, state.of(who.id))
    order = sorted([who.id for who in everyone], key=lambda id: fighters[id].total)
    return draft.put(state.but(fighters=fighters, order=tuple(order)))


def _open_round(draft: Draft, fight: Fight) -> None:
    state = draft.get(JoruneRound, fight.id)
    everyone = {who.id: who for who in rounds.fighting(draft, fight)}
    fighters = {id: each.but(advantage=None, declared=None, last=each.declared) for id, each in state.fighters.items()}
    joined = (
        {pair(a, b) for a in everyone.values() for b in rounds.engaged(a, [*everyone.values()])} if state.bands else ()
    )
    bands = {key: band for key, band in state.bands.items() if key in joined}
    draft.put(
        state.but(
            number=state.number + 1, surprised=(), fighters=fighters, order=(), called="", queue=None, bands=bands
        )
    )
    rounds.announce(draft, state.number + 1)
    for id, each in fighters.items():
        if each.boosted_until == state.number + 1 and (who := draft.find(Combatant, id)):
            tell(draft, "jorune.launtra_ends", "routine", "{who}'s launtra wears off.", who, public=True)
            put_harm(draft, who, harm_in(draft, id).but(boost=0))


def advance(draft: Draft, roller: Roller, fight: Fight) -> Call | None:
    """Run on until someone must declare, or give the call for the next action.

    Each action is a step of its own, so that its result shows before the next one's dice are asked for.
    """
    if rounds.outcome(draft, fight):
        return None
    state = draft.get(JoruneRound, fight.id)
    if state.queue is None:
        state = _line_up(draft, roller, state, rounds.fighting(draft, fight))
        if state.acting:
            return None
        state = draft.put(state.but(queue=state.order[::-1] if state.number else state.order))
    for place, id in enumerate(state.queue or ()):
        declared = state.of(id).declared
        if declared is None or (declared.act in _PASSIVE and not declared.half):
            continue
        if (who := draft.find(Combatant, id)) and rounds.fights_on(draft, who):
            draft.put(state.but(queue=(state.queue or ())[place + 1 :]))
            resolve(draft, roller, fight, who, declared)
            return go_on.call(fight=fight.id)
    # The round's results stay in view until the GM has read them out.
    return None if draft.put(state.but(queue=())).order else next_round.call(fight=fight.id)


@procedure("jorune.next_round")
def next_round(draft: Draft, roller: Roller, /, *, fight: str) -> Call:
    record = enter(draft, fight)
    if draft.get(JoruneRound, fight).queue != ():
        raise Refusal("This round is not over.")
    if rounds.holds_together(draft, roller, fight):
        _open_round(draft, record)
    return go_on.call(fight=fight)


@procedure("jorune.go_on")
def go_on(draft: Draft, roller: Roller, /, *, fight: str) -> Call | None:
    return advance(draft, roller, enter(draft, fight))


def why_not_now(state: JoruneRound, rules: JoruneRules, who: Combatant) -> str:
    if state.queue is not None or who.id not in state.order:
        return f"{who.name} has nothing to declare now."
    if rules.by_post or state.acting == who.id or not state.number:
        return ""
    return "Declarations run from the lowest advantage up. Play by post to take them in any order."


def _note(draft: Draft, turn: Declarer, declared: Declaration) -> JoruneRound:
    target = draft.find(Combatant, declared.target)
    first = f"make a half move {_HALVES[declared.half]}, then " if declared.half else ""
    deed = _AT_A_FOE.get(declared.act, "") if target else ""
    plan = first + (deed or declared.deed)
    also = " and defend" if declared.also_defends else ""
    if deed:
        line = "{who} will {plan} {whom}{also}."
        tell(draft, "jorune.declares_at", "plan", line, turn.who, target, public=True, plan=plan, also=also)
    else:
        line = "{who} will {plan}{also}."
        tell(draft, "jorune.declares", "plan", line, turn.who, target, public=True, plan=plan, also=also)
    return mark(draft, turn.who, declared=declared)


@procedure("jorune.declare")
def declare(
    draft: Draft, roller: Roller, /, *, fight: str, who: str, act: Act, weapon: int = 0, target: str = "",
    to: tuple[int, int] | None = None, half: Half = "",
) -> Call | None:  # fmt: skip
    """Declare a fighter's action for the round. For an aim, the `target` is the weapon."""
    turn = Declarer(draft, enter(draft, fight), draft.get(Combatant, who), "other")
    rounds.refuse(why_not_now(turn.state, turn.rules, turn.who))
    if act == "aim" and target:
        weapon = int(target)
        target = ""
    wanted = Declaration(act=act, weapon=weapon, target=target, to=Hex(*to) if to else None, half=half)
    return None if _note(draft, turn, turn.checked(wanted)).acting else go_on.call(fight=fight)


@procedure("jorune.resolve_round")
def resolve_round(draft: Draft, roller: Roller, /, *, fight: str) -> Call:
    """End the declarations, and play the round.

    Whoever has not declared repeats their last action if it is still allowed, and otherwise evades.
    """
    record = enter(draft, fight)
    while id := draft.get(JoruneRound, fight).acting:
        turn = Declarer(draft, record, draft.get(Combatant, id), "other")
        _note(draft, turn, turn.repeated() or Declaration(act="hold" if turn.ambush else "evade"))
    return go_on.call(fight=fight)


@procedure("jorune.call_on")
def call_on(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> None:
    enter(draft, fight)
    state = draft.get(JoruneRound, fight)
    rounds.refuse(why_not_now(state, draft.settings(JoruneRules), draft.get(Combatant, who)))
    draft.put(state.but(called=who))


@procedure("jorune.take_back")
def take_back(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> None:
    enter(draft, fight)
    fighter = draft.get(Combatant, who)
    if draft.get(JoruneRound, fight).queue is not None:
        raise Refusal("The round is being resolved.")
    tell(draft, "fight.thinks_again", "plan", "{who} thinks again.", fighter, public=True)
    mark(draft, fighter, declared=None)


@procedure("jorune.flee")
def flee(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> Call:
    turn = Declarer(draft, enter(draft, fight), draft.get(Combatant, who), "other")
    rounds.refuse(why_not_now(turn.state, turn.rules, turn.who) or turn.why_not("retreat"))
    leave(draft, turn.fight, quit_fight(draft, turn.who, "fled"))
    return go_on.call(fight=fight)
