"""Indivisible as a combat system."""

from collections.abc import Sequence

from hexjourney.combat import rounds
from hexjourney.combat.board import FEET
from hexjourney.combat.casualties import standing
from hexjourney.combat.conditions import condition_texts
from hexjourney.combat.fight import Combatant, Fight, roster
from hexjourney.combat.rounds import outcome
from hexjourney.combat.view import (
    FighterCard,
    FighterGauge,
    FightView,
    OrderSlot,
    OrderTime,
    TurnOrder,
    health_word,
    token_of,
)
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.core.words import applying
from hexjourney.rulebooks.indivisible.attacks import usual_reach
from hexjourney.rulebooks.indivisible.choices import actions, described, move
from hexjourney.rulebooks.indivisible.health import HEALTH
from hexjourney.rulebooks.indivisible.sheet import (
    MOST_TOKENS,
    IndivisibleRules,
    harm_in,
    sheet_of,
)
from hexjourney.rulebooks.indivisible.state import IndivisibleRound
from hexjourney.rulebooks.indivisible.turns import advance, defense_of, hand_over, join, leave, start

__all__ = [
    "acting", "actions", "advance", "close", "forget", "health", "join", "leave", "move", "outcome", "overrule",
    "standing", "start", "view",
]  # fmt: skip


def health(campaign: Campaign, who: Combatant) -> float:
    return HEALTH.share(campaign, who)


def acting(campaign: Campaign, fight: Fight) -> str:
    return rounds.if_present(campaign, campaign.get(IndivisibleRound, fight.id).acting)


def overrule(draft: Draft, fight: Fight, who: Combatant, gauge: str, value: int) -> None:
    draft.put(harm_in(draft, who.id).but(iddhi=value))


def _seconds(campaign: Campaign, state: IndivisibleRound) -> float:
    return state.number * campaign.settings(IndivisibleRules).round_seconds


def close(draft: Draft, roller: Roller, fight: Fight) -> float:
    seconds = _seconds(draft, draft.get(IndivisibleRound, fight.id))
    draft.delete(IndivisibleRound, fight.id)
    return seconds


def forget(draft: Draft, fight: Fight, who: Combatant) -> None:
    if state := draft.find(IndivisibleRound, fight.id):
        draft.put(state.but(tokens={id: tokens for id, tokens in state.tokens.items() if id != who.id}))


def view(campaign: Campaign, fight: Fight) -> FightView:
    state = campaign.get(IndivisibleRound, fight.id)
    result = outcome(campaign, fight)
    cards = tuple(_card(campaign, state, who) for who in roster(campaign, fight))
    order = _order(state, rounds.fighting(campaign, fight), over=result is not None)
    return FightView(cards, order, fight.board, acting(campaign, fight), _seconds(campaign, state), result)


def _card(campaign: Campaign, state: IndivisibleRound, who: Combatant) -> FighterCard:
    sheet = sheet_of(campaign, who.source)
    rules = campaign.settings(IndivisibleRules)
    had = state.on(who.id)
    up = standing(campaign, who)
    gauges = HEALTH.gauges(campaign, who)
    if sheet.iddhi != "none":
        gauges.append(
            FighterGauge("iddhi", "Iddhi", harm_in(campaign, who.id).iddhi, 0, MOST_TOKENS, detail="Moved by hand")
        )
    defense = defense_of(campaign, state, who, rules.airborne)
    soak = f"Soak {sheet.soak}"
    facts = (
        (f"Defense {defense.total}", defense.explain()),
        (f"Soak {2 * sheet.soak}", f"{soak}, doubled by Block") if had.blocking else (soak, soak),
        *((name.title(), "") for name in ("swarm", "flying") if getattr(sheet, name)),
        *((attack.title, described(attack, rules)) for attack in sheet.attacks),
    )
    token = token_of(who, up, health_word(up, health(campaign, who)), FEET * usual_reach(campaign, who))
    tokens = had.names if up == "up" else []
    return FighterCard(token, who.cover, tuple(gauges), (*tokens, *condition_texts(campaign, who.id)), facts)


def _order(state: IndivisibleRound, everyone: Sequence[Combatant], *, over: bool) -> TurnOrder:
    """Give the turn order. Tokens are shown, since whoever picks will want to keep a Combo going."""
    ids = [who.id for who in everyone]
    waiting = [id for id in ids if id not in state.done]
    picks = [] if over else waiting or ids
    calls = {id: hand_over.call(fight=state.id, who=state.acting, target=id) for id in picks}
    left = " and ".join(applying({"Minor": state.minor, "Major": state.major}))
    if not left or state.on(state.acting).held_by:
        left = "" if over else "picks who is next"
    slots = [
        OrderSlot(id, None, "acting", left, calls.get(id))
        if id == state.acting
        else OrderSlot(id, None, "done", ", ".join(state.on(id).names), calls.get(id), state.on(id).surprised)
        for id in state.done
        if id in ids
    ]
    slots += [OrderSlot(id, None, "due", ", ".join(state.on(id).names), calls.get(id)) for id in waiting]
    return TurnOrder("hand-over", OrderTime("Round", state.number), state.number, tuple(slots))
