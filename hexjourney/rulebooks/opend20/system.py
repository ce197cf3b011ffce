"""OpenD20 as a combat system."""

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
from hexjourney.rulebooks.opend20.choices import actions, described, move
from hexjourney.rulebooks.opend20.countdown import advance, join, leave, start
from hexjourney.rulebooks.opend20.declaring import call_on
from hexjourney.rulebooks.opend20.health import gauges as health_gauges
from hexjourney.rulebooks.opend20.health import total_share
from hexjourney.rulebooks.opend20.sheet import (
    TICKS,
    sheet_of,
)
from hexjourney.rulebooks.opend20.state import OpenD20Round, defense_of, mark, weapon_of

__all__ = [
    "acting", "actions", "advance", "close", "forget", "health", "join", "leave", "move", "outcome", "overrule",
    "standing", "start", "view",
]  # fmt: skip

MOST_DEFENSE = 999


def health(campaign: Campaign, who: Combatant) -> float:
    return total_share(campaign, who)


def acting(campaign: Campaign, fight: Fight) -> str:
    return campaign.get(OpenD20Round, fight.id).acting


def overrule(draft: Draft, fight: Fight, who: Combatant, gauge: str, value: int) -> None:
    """Set Defense, by way of its circumstance modifier."""
    state = draft.get(OpenD20Round, fight.id)
    mark(draft, who, circumstance=state.of(who.id).circumstance + value - defense_of(draft, state, who).total)


def _seconds(state: OpenD20Round) -> float:
    """The seconds that a fight has taken. A tick is a second, and count 0 takes no time."""
    return TICKS * (state.number - 1) + (0 if state.count is None else min(TICKS, TICKS + 1 - state.count))


def close(draft: Draft, roller: Roller, fight: Fight) -> float:
    seconds = _seconds(draft.get(OpenD20Round, fight.id))
    draft.delete(OpenD20Round, fight.id)
    return max(1, seconds)


def forget(draft: Draft, fight: Fight, who: Combatant) -> None:
    """Do nothing, since all that is kept of a fighter goes as they leave."""


def view(campaign: Campaign, fight: Fight) -> FightView:
    state = campaign.get(OpenD20Round, fight.id)
    cards = tuple(_card(campaign, state, who) for who in roster(campaign, fight))
    order = _order(state, rounds.fighting(campaign, fight))
    result = outcome(campaign, fight)
    return FightView(cards, order, fight.board, state.acting, _seconds(state), result, declaring=state.count is None)


def _card(campaign: Campaign, state: OpenD20Round, who: Combatant) -> FighterCard:
    sheet = sheet_of(campaign, who.source)
    me = state.of(who.id)
    up = standing(campaign, who)
    defense = defense_of(campaign, state, who)
    conditions = []
    gauges = health_gauges(campaign, who)
    facts = [(f"Combat Score {sheet.combat_score.total}", sheet.combat_score.explain())]
    facts += [(f"{each.name} {sheet.attack_bonus(each).total:+}", described(sheet, each)) for each in sheet.weapons]
    if rounds.fights_on(campaign, who):
        gauges.append(
            FighterGauge("defense", "Defense", defense.total, -MOST_DEFENSE, MOST_DEFENSE, detail=defense.explain())
        )
        if me.plan and me.plan.rank:
            facts.append((f"Rank {me.plan.rank.total}", me.plan.rank.explain()))
        conditions = applying(
            {"Surprised": who.id in state.surprised, "Hindered": me.hindered >= state.number, "Dodging": me.dodging}
        )
    weapon = weapon_of(campaign, who, me)
    token = token_of(who, up, health_word(up, health(campaign, who)), FEET * weapon.prime if weapon else FEET)
    return FighterCard(token, who.cover, tuple(gauges), (*conditions, *condition_texts(campaign, who.id)), tuple(facts))


def _order(state: OpenD20Round, everyone: Sequence[Combatant]) -> TurnOrder:
    """A slot for each attack to come. Whoever has none is set apart."""
    slots = []
    apart = []
    for who in everyone:
        me = state.of(who.id)
        acts = who.id == state.acting
        for index, (count, _) in enumerate(me.attacks):
            if acts and not index:
                slots.append(OrderSlot(who.id, count, "acting"))
            else:
                slots.append(OrderSlot(who.id, count, "due" if count == state.count else "later"))
        if state.must_declare(who.id):
            pick = None if acts else call_on.call(fight=state.id, who=who.id)
            apart.append(OrderSlot(who.id, None, "acting" if acts else "due", pick=pick))
        elif not me.attacks:
            surprised = who.id in state.surprised
            apart.append(OrderSlot(who.id, None, "done", "surprised" if surprised else "", surprised=surprised))
    slots.sort(key=lambda slot: (-(slot.at or 0), slot.state != "acting"))
    apart.sort(key=lambda slot: slot.state == "done")
    time = OrderTime("Round", state.number, "declarations" if state.count is None else "count", state.count)
    return TurnOrder("countdown", time, TICKS + 1 if state.count is None else state.count, (*slots, *apart))
