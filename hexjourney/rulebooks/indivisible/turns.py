"""Hand-over initiative, and the Minor and Major actions of a turn."""

from hexjourney.combat import rounds
from hexjourney.combat.fight import Combatant, Fight, enter, roster, tell
from hexjourney.combat.morale import quit_fight
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool_of
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.indivisible.health import HEALTH
from hexjourney.rulebooks.indivisible.sheet import IndivisibleRules, sheet_of
from hexjourney.rulebooks.indivisible.state import NO_TOKENS, IndivisibleRound, Size, Tokens, mark, release


def start(draft: Draft, roller: Roller, fight: Fight) -> None:
    for who in roster(draft, fight):
        HEALTH.settle(draft, who)
    everyone = rounds.fighting(draft, fight)
    surprised = rounds.caught_out(everyone)
    draft.put(
        IndivisibleRound(id=fight.id, done=tuple(surprised), tokens=dict.fromkeys(surprised, Tokens(surprised=True)))
    )
    scores = []
    for who in everyone:
        if who.id in surprised:
            line = "{who} is surprised, and has no turn this round."
            tell(draft, "indivisible.surprised", "deed", line, who, public="{who} is surprised.")
            continue
        sheet = sheet_of(draft, who.source)
        dice = pool_of((sheet.sides("agility"), sheet.sides("intellect")), -who.slowed)
        roll = roller.roll(
            "check:initiative",
            "Initiative",
            who.actor,
            dice,
            role="routine",
            crits=False,
            hint="Agility and Intellect.",
        )
        tell(draft, "indivisible.initiative", "arithmetic", "{who} rolls Initiative {roll}.", who, roll=roll)
        scores.append((roll.total, who))
    rounds.announce(draft, 1)
    if scores:
        first = max(scores, key=lambda score: score[0])[1]
        tell(draft, "indivisible.goes_first", "routine", "{who} goes first.", first, public=True)
        _begin_turn(draft, first)


def join(draft: Draft, roller: Roller, fight: Fight, who: Combatant) -> None:
    HEALTH.settle(draft, who)
    tell(draft, "fight.joins", "deed", "{who} joins the fight.", who, public=True)


def leave(draft: Draft, fight: Fight, who: Combatant) -> None:
    release(draft, who)


def _begin_turn(draft: Draft, who: Combatant) -> None:
    state = draft.get(IndivisibleRound, who.fight)
    had = state.on(who.id)
    minor = not (had.blocking or had.slowed)
    draft.put(state.but(acting=who.id, done=(*state.done, who.id), minor=minor, major=True))
    if had == NO_TOKENS:
        return
    airborne = had.airborne and sheet_of(draft, who.source).flying
    # A Block has the first claim on the Minor action, so Slow waits for the next one.
    lasting = {"airborne": airborne, "slowed": had.slowed and had.blocking, "poison": max(0, had.poison - 1)}
    mark(draft, who, combo=0, blocking=False, surprised=False, **lasting)
    if had.combo:
        tell(draft, "indivisible.combo_ends", "routine", "The Combo on {who} ends.", who, public=True)
    if not minor:
        line = "{who} has no Minor action this turn, for {why}."
        tell(
            draft,
            "indivisible.no_minor",
            "routine",
            line,
            who,
            public=True,
            why="Blocking" if had.blocking else "being Slowed",
        )
    if had.poison:
        line = "Poison deals {damage} damage to {who}."
        tell(draft, "indivisible.poison", "harm", line, who, public="Poison hurts {who}.", damage=had.poison)
        HEALTH.hurt(draft, who, had.poison)


def _give_turn(draft: Draft, roller: Roller, who: Combatant, opens_round: bool) -> None:
    if opens_round:
        if not rounds.holds_together(draft, roller, who.fight):
            return
        state = draft.get(IndivisibleRound, who.fight)
        rounds.announce(draft, draft.put(state.but(number=state.number + 1, done=())).number)
    _begin_turn(draft, who)


def advance(draft: Draft, roller: Roller, fight: Fight) -> None:
    """Run on until someone must pick an action.

    The turn passes by itself when there is one fighter to take it, or nobody left to hand it over.
    """
    while not rounds.outcome(draft, fight):
        state = draft.get(IndivisibleRound, fight.id)
        holder = draft.find(Combatant, state.acting)
        able = holder is not None and rounds.fights_on(draft, holder)
        if holder and able and not state.why_not(holder, "minor"):
            return
        everyone = rounds.fighting(draft, fight)
        choices, opens_round = state.next_up(holder or everyone[0], everyone)
        if able and len(choices) > 1:
            return
        tell(draft, "indivisible.turn_passes", "routine", "The turn passes to {who}.", choices[0], public=True)
        _give_turn(draft, roller, choices[0], opens_round)


def spend(draft: Draft, fight: str, who: str, size: Size) -> tuple[Fight, Combatant]:
    """Begin the procedure of an action, and pay for it."""
    record = enter(draft, fight)
    state = draft.get(IndivisibleRound, fight)
    fighter = rounds.take_turn(draft, state.acting, who)
    rounds.refuse(state.why_not(fighter, size))
    draft.put(state.but(minor=False) if size == "minor" and state.minor else state.but(major=False))
    return record, fighter


@procedure("indivisible.hand_over")
def hand_over(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> None:
    record = enter(draft, fight)
    state = draft.get(IndivisibleRound, fight)
    giver = rounds.take_turn(draft, state.acting, who)
    taker = draft.get(Combatant, target)
    choices, opens_round = state.next_up(giver, rounds.fighting(draft, record))
    if not rounds.fights_on(draft, taker):
        raise Refusal(f"{taker.name} is out of the fight.")
    if all(choice.id != target for choice in choices):
        raise Refusal(f"{taker.name} has had a turn this round, and others have not.")
    if who == target:
        line = "{who} keeps the turn, to open the round."
        tell(draft, "indivisible.keeps_turn", "routine", line, giver, taker, public=True)
    else:
        tell(draft, "indivisible.hands_over", "routine", "{who} hands over to {whom}.", giver, taker, public=True)
    _give_turn(draft, roller, taker, opens_round)
    advance(draft, roller, record)


@procedure("indivisible.flee")
def flee(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> None:
    record, runner = spend(draft, fight, who, "major")
    leave(draft, record, quit_fight(draft, runner, "fled"))
    advance(draft, roller, record)


def defense_of(campaign: Campaign, state: IndivisibleRound, who: Combatant, airborne: int) -> Sum:
    lost = airborne if state.on(who.id).airborne else 0
    return Sum.of(("Defense", sheet_of(campaign, who.source).defense), ("Airborne", -lost))


def hexes_in_a_move(campaign: Campaign, who: Combatant) -> int:
    """Count the hexes of a Move, less exhaustion and load, and never less than one."""
    return max(1, campaign.settings(IndivisibleRules).move - who.slowed)
