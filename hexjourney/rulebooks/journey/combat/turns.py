"""Initiative, paying for an action, and passing the turn along the scale."""

from hexjourney.characters.harm import harm_of
from hexjourney.combat.fight import Combatant, Fight, Result, enter, result_of, roster, tell
from hexjourney.combat.morale import check_morale, shaken
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Roll
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import Call, procedure
from hexjourney.core.prompts import FOE_SIDE, Roller
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.combat.lingering import hand_back_conditions, take_up_conditions
from hexjourney.rulebooks.journey.combat.rules import UNCONSCIOUS_TICKS, JourneyRules
from hexjourney.rulebooks.journey.combat.scale import Ongoing, Scale, conscious, less, take_turn
from hexjourney.rulebooks.journey.combat.stats import stats_of
from hexjourney.rulebooks.journey.combat.wounds import bleed, bleeds, spent, stay_conscious
from hexjourney.rulebooks.journey.harm import injuries_of


def _initiative(draft: Draft, roller: Roller, who: Combatant) -> Roll:
    draft.put(harm_of(draft, who.id))
    draft.put(injuries_of(draft, who.id))
    return roller.roll(
        "check:initiative", "Initiative", who.actor, stats_of(draft, who).check("initiative"), role="routine"
    )


def start(draft: Draft, roller: Roller, fight: Fight) -> None:
    default = draft.settings(JourneyRules).default_initiative
    everyone = [who for who in roster(draft, fight) if not who.gone]
    ticks = {}
    for who in everyone:
        roll = _initiative(draft, roller, who)
        tick = Sum.of(("Default", default), ("Initiative", -roll.total))
        ticks[who.id] = tick.total
        line = "{who} rolls Initiative {roll}: tick {tick}{surprised}."
        tell(
            draft,
            "journey.initiative",
            "arithmetic",
            line,
            who,
            roll=roll,
            tick=tick,
            surprised=", surprised" if who.surprised else "",
        )
    first = min(ticks.values(), default=default)
    surprised = tuple(who.id for who in everyone if who.surprised)
    # The first tick has nothing before it, so a waiter can never step back past it.
    scale = Scale(id=fight.id, now=first, opened=first, past=first, best_roll=default - first, ticks=ticks)
    draft.put(scale.but(surprised=surprised, casualty=True))
    for who in everyone:
        take_up_conditions(draft, who)


def join(draft: Draft, roller: Roller, fight: Fight, who: Combatant) -> None:
    if harm_of(draft, who.id).dead:
        return
    scale = draft.get(Scale, fight.id)
    roll = _initiative(draft, roller, who)
    terms = ("Now", scale.now), ("best opening roll", scale.best_roll), ("Initiative", -roll.total)
    tick = Sum.of(*terms).at_least(scale.now)
    line = "{who} joins with Initiative {roll}: tick {tick}."
    tell(draft, "journey.joins", "deed", line, who, public="{who} joins the fight.", roll=roll, tick=tick)
    place(draft, scale, who.id, tick.total)
    take_up_conditions(draft, who)


def place(draft: Draft, scale: Scale, who: str, tick: int) -> None:
    """Put someone on a tick. The unconscious have their turn as a tick opens, so they do not join a tie."""
    moved = scale.on(who, tick)
    draft.put(moved if who in scale.due or conscious(draft, who) else moved.but(due=scale.due))


def leave(draft: Draft, fight: Fight, who: Combatant) -> None:
    hand_back_conditions(draft, who)
    scale = draft.get(Scale, fight.id).off(who.id)
    due = less(scale.due, who.id)
    bleeding = less(scale.bleeding, who.id)
    draft.put(scale.but(due=due, bleeding=bleeding, casualty=True))


def outcome(campaign: Campaign, fight: Fight) -> Result | None:
    """The result of a fight, or None while it goes on. Someone who fell on this tick still has a blow to strike."""
    due = campaign.get(Scale, fight.id).due
    return result_of(roster(campaign, fight), lambda who: who.id in due or conscious(campaign, who.id))


def spend(draft: Draft, roller: Roller, who: Combatant, cost: Sum, ongoing: Ongoing | None = None) -> Call | None:
    """Pay for the action that `who` has just taken, and pass the turn. A free action keeps it."""
    if not cost.total:
        return ongoing.call if ongoing else None
    scale = draft.get(Scale, who.fight)
    harm = harm_of(draft, who.id)
    ticks = scale.ticks if harm.dead else {**scale.ticks, who.id: scale.after(who.id, cost)}
    scale = scale.but(ticks=ticks, due=less(scale.due, who.id), past=scale.now)
    up = not (harm.down or harm.dead)
    draft.put(scale.but(ongoing={**scale.ongoing, who.id: ongoing}) if ongoing and up else scale)
    if spent(draft, who):
        stay_conscious(draft, roller, who)
    return pass_turn(draft, who.fight)


def begin_ongoing(draft: Draft, roller: Roller, who: Combatant, cost: Sum, label: str, call: Call) -> Call | None:
    """Begin an action that takes effect on a later tick. `call` will run among other turns, so it must not refuse."""
    scale = draft.get(Scale, who.fight)
    until = scale.after(who.id, cost)
    line = "{who} begins {action} ({cost:sum}), until tick {until}."
    public = "{who} begins a longer action."
    tell(draft, "journey.begins", "deed", line, who, public=public, action=label, cost=cost, until=until)
    if cost.total and not conscious(draft, who.id):
        tell(draft, "journey.cannot_finish", "routine", "{who} has fallen, and will not finish it.", who)
    return spend(draft, roller, who, cost, Ongoing(label=label, since=scale.now, call=call))


def pass_turn(draft: Draft, fight: str) -> Call | None:
    """Open the next tick if nothing happens as it opens. Otherwise that is a step of its own."""
    scale = draft.get(Scale, fight)
    if scale.due:
        return None
    if scale.ticks and not scale.casualty and not scale.effects:
        now, due = _next_tick(scale)
        if all([id not in scale.ongoing and conscious(draft, id) for id in due]):  # noqa: C419  A list is quicker.
            _open(draft, scale, now, due)
            return None
    return next_tick.call(fight=fight)


def _next_tick(scale: Scale) -> tuple[int, tuple[str, ...]]:
    lowest = min(scale.ticks.values())
    return max(scale.now, lowest), tuple([id for id, tick in scale.ticks.items() if tick == lowest])


def _open(draft: Draft, scale: Scale, now: int, due: tuple[str, ...]) -> Scale:
    surprised = tuple(id for id in scale.surprised if id not in due) if scale.surprised else ()
    return draft.put(scale.but(now=now, due=due, surprised=surprised))


@procedure("journey.next_tick")
def next_tick(draft: Draft, roller: Roller, /, *, fight: str) -> Call | None:
    return advance(draft, roller, enter(draft, fight))


def advance(draft: Draft, roller: Roller, fight: Fight) -> Call | None:
    """Open one tick: effects end, ongoing actions take effect and the unconscious bleed."""
    if draft.get(Scale, fight.id).due:
        return None
    _test_morale(draft, roller, fight)
    if outcome(draft, fight):
        return None
    scale = draft.get(Scale, fight.id).but(casualty=False)
    if not any(conscious(draft, id) for id in scale.ticks):
        # Everyone who could act is waiting, or was healed from outside the fight, so time moves on for them.
        for who in roster(draft, fight):
            if not who.gone and conscious(draft, who.id):
                scale = scale.on(who.id, scale.now + 1)
    now, reached = _next_tick(scale)
    asleep = [id for id in reached if not conscious(draft, id)]
    scale = _open(draft, scale, now, tuple(id for id in reached if id not in asleep))
    _end_effects(draft, scale)
    for id in asleep:
        scale = draft.get(Scale, fight.id)
        if harm_of(draft, id).dead:
            draft.put(scale.off(id))
        else:
            draft.put(scale.but(ticks={**scale.ticks, id: now + UNCONSCIOUS_TICKS}))
            sleeper = draft.get(Combatant, id)
            bleed(draft, roller, sleeper, bleeds(draft, sleeper))
    finishing = [(id, scale.ongoing[id]) for id in reached if id in scale.ongoing]
    for id, _ in finishing:
        draft.put(draft.get(Scale, fight.id).without_ongoing(id).but(past=now))
    for _, action in finishing:
        action.call.run(draft, roller)
    return None if draft.get(Scale, fight.id).due else next_tick.call(fight=fight.id)


def _end_effects(draft: Draft, scale: Scale) -> None:
    over = [effect for effect in scale.effects if effect.until is not None and effect.until <= scale.now]
    for effect in over:
        line = "{who}: {name} ends."
        tell(draft, "journey.condition_ends", "routine", line, draft.get(Combatant, effect.who), name=effect.name)
    if over:
        draft.put(scale.but(effects=tuple(effect for effect in scale.effects if effect not in over)))


def _test_morale(draft: Draft, roller: Roller, fight: Fight) -> None:
    if fight.morale_tested or not draft.get(Scale, fight.id).casualty:
        return
    foes = [who for who in roster(draft, fight) if who.side == FOE_SIDE]
    up = [who for who in foes if not who.gone and conscious(draft, who.id)]
    if shaken(draft, fight, len(foes), len(up)) and not outcome(draft, fight):
        for who in check_morale(draft, roller, fight, up):
            leave(draft, fight, who)


@procedure("journey.wait")
def wait(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> Call | None:
    _, fighter = take_turn(draft, fight, who)
    scale = draft.get(Scale, fight)
    if reason := why_no_wait(draft, scale, fighter):
        raise Refusal(reason)
    tell(draft, "journey.waits", "plan", "{who} waits.", fighter, public=True)
    draft.put(scale.off(who).but(due=less(scale.due, who), waiting=(*scale.waiting, who), casualty=True))
    return pass_turn(draft, fight)


def why_no_wait(campaign: Campaign, scale: Scale, who: Combatant) -> str:
    if not conscious(campaign, who.id):
        return f"{who.name} has fallen, and acts on this tick or not at all."
    others = any(id != who.id and conscious(campaign, id) for id in scale.ticks)
    return "" if others else "Everyone else is waiting or down."


def return_tick(scale: Scale, ahead: bool) -> int:
    """One tick from now, or one ahead of whoever is next unless that is in the past."""
    if not ahead:
        return scale.now + 1
    return scale.now - 1 if scale.past < scale.now else scale.now


@procedure("journey.stop_waiting")
def stop_waiting(draft: Draft, roller: Roller, /, *, fight: str, who: str, ahead: bool) -> Call | None:
    enter(draft, fight)
    scale = draft.get(Scale, fight)
    fighter = draft.get(Combatant, who)
    if who not in scale.waiting:
        raise Refusal(f"{fighter.name} is not waiting.")
    tick = return_tick(scale, ahead)
    line = "{who} steps in on tick {tick}."
    tell(draft, "journey.steps_in", "plan", line, fighter, public="{who} steps in.", tick=tick)
    moved = scale.on(who, tick)
    # From an earlier tick they act alone, and the current tick opens afresh afterwards.
    if ahead:
        moved = moved.but(due=(who, *scale.due) if tick == scale.now else (who,))
    draft.put(moved)
    return pass_turn(draft, fight)


@procedure("journey.go_first")
def go_first(draft: Draft, roller: Roller, /, *, fight: str, who: str) -> None:
    """Change the order of entry within a tie."""
    enter(draft, fight)
    scale = draft.get(Scale, fight)
    if who not in scale.due:
        raise Refusal("Only someone on the current tick can be called on first.")
    draft.put(scale.but(due=(who, *less(scale.due, who))))


@procedure("journey.shift")
def shift(draft: Draft, roller: Roller, /, *, fight: str) -> None:
    """Move everyone and everything alike, so that the current tick is 0."""
    enter(draft, fight)
    scale = draft.get(Scale, fight)
    by = scale.now
    draft.log("journey.scale_shifts", "overrule", "The scale shifts, so that tick {now} becomes 0.", now=by)
    effects = (e.but(since=e.since - by, until=None if e.until is None else e.until - by) for e in scale.effects)
    shifted = scale.but(
        now=0,
        opened=scale.opened - by,
        past=scale.past - by,
        ticks={id: tick - by for id, tick in scale.ticks.items()},
        ongoing={id: action.but(since=action.since - by) for id, action in scale.ongoing.items()},
        effects=tuple(effects),
    )
    draft.put(shifted)


def forget(draft: Draft, fight: Fight, who: Combatant) -> None:
    """Do nothing, since all that is kept of a fighter goes as they leave."""
