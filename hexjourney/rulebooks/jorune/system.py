"""Skyrealms of Jorune as a combat system."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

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
from hexjourney.core.prompts import PARTY_SIDE, Roller
from hexjourney.core.words import applying
from hexjourney.rulebooks.jorune.care import tend
from hexjourney.rulebooks.jorune.choices import actions, described, move
from hexjourney.rulebooks.jorune.health import gauges as health_gauges
from hexjourney.rulebooks.jorune.health import share
from hexjourney.rulebooks.jorune.overrules import overrule
from hexjourney.rulebooks.jorune.sheet import JoruneRules, sheet_of
from hexjourney.rulebooks.jorune.state import ROWS, JoruneRound, allowed
from hexjourney.rulebooks.jorune.turns import advance, call_on, join, leave, start
from hexjourney.rulebooks.jorune.wounds import JoruneHarm, harm_in, settle

__all__ = [
    "acting", "actions", "advance", "close", "forget", "health", "join", "leave", "move", "outcome", "overrule",
    "standing", "start", "view",
]  # fmt: skip

MOST_ADVANTAGE = 99
_SPANS = "To 5", "6–10", "11–15", "16–19", "20+"
_BANDS = tuple((low, f"{span}: {allows}") for span, (low, allows) in zip(_SPANS, ROWS, strict=True))
_FREE_ATTACK = ((0, "These have a free, unopposed attack"),)


def health(campaign: Campaign, who: Combatant) -> float:
    return share(campaign, who)


def acting(campaign: Campaign, fight: Fight) -> str:
    return campaign.get(JoruneRound, fight.id).acting


def _seconds(campaign: Campaign, state: JoruneRound) -> float:
    return max(1, state.number) * campaign.settings(JoruneRules).round_seconds


def _end_boost(draft: Draft, who: Combatant) -> None:
    if (harm := draft.find(JoruneHarm, who.id)) and harm.boost:
        draft.put(harm.but(boost=0))
        settle(draft, who)


def close(draft: Draft, roller: Roller, fight: Fight) -> float:
    """End a fight, give first aid, and return the seconds that the fight took.

    First aid goes in the party's own journal, where it will be seen once the tracker has gone.
    """
    seconds = _seconds(draft, draft.get(JoruneRound, fight.id))
    draft.delete(JoruneRound, fight.id)
    party = [who for who in roster(draft, fight) if who.side == PARTY_SIDE]
    draft.stamp = replace(fight.stamp, fight="")
    tend(draft, roller, [who.id for who in party], [who.id for who in party if who.gone != "helpless"])
    draft.stamp = fight.stamp
    return seconds


def forget(draft: Draft, fight: Fight, who: Combatant) -> None:
    _end_boost(draft, who)
    if state := draft.find(JoruneRound, fight.id):
        draft.put(state.but(fighters={id: each for id, each in state.fighters.items() if id != who.id}))


def view(campaign: Campaign, fight: Fight) -> FightView:
    state = campaign.get(JoruneRound, fight.id)
    up = rounds.fighting(campaign, fight)
    cards = tuple(_card(campaign, state, who, up) for who in roster(campaign, fight))
    order = _order(state, up, campaign.settings(JoruneRules).by_post)
    seconds = _seconds(campaign, state)
    result = outcome(campaign, fight)
    return FightView(cards, order, fight.board, state.acting, seconds, result, declaring=state.queue is None)


def _card(campaign: Campaign, state: JoruneRound, who: Combatant, up: Sequence[Combatant]) -> FighterCard:
    sheet = sheet_of(campaign, who.source)
    harm = harm_in(campaign, who.id)
    me = state.of(who.id)
    fights = rounds.fights_on(campaign, who)
    gauges = health_gauges(campaign, who)
    grades = Counter(wound.grade for wound in harm.wounds)
    conditions = [
        f"{grade.title()} wound" if count == 1 else f"{count} {grade} wounds" for grade, count in grades.items()
    ]
    facts = [
        (f"Armour {sheet.armour}/{sheet.armour_steps}", "Its value, and the steps by which it lessens a wound"),
        (f"Defence {sheet.defence}", ""),
        (f"Agility {sheet.agility}", "Rolled to evade"),
        *((f"{weapon.name} {weapon.skill}", described(weapon)) for weapon in sheet.weapons),
    ]
    if fights:
        if me.advantage:
            detail = f"{me.advantage.explain()}: {allowed(me.total)}"
            gauges.append(
                FighterGauge("advantage", "Advantage", me.total, -MOST_ADVANTAGE, MOST_ADVANTAGE, detail=detail)
            )
        conditions += applying(
            {
                "Prone": me.prone,
                f"{me.cover.title()} cover": me.cover != "none",
                "Surprised": who.id in state.surprised,
                f"Aim +{campaign.settings(JoruneRules).aim_bonus * me.aimed.count(True)}": me.aimed,
            }
        )
        bands = [(state.band(who, foe), foe.name) for foe in rounds.engaged(who, up)]
        facts += [(f"{band.title()} reach: {name}", "In melee") for band, name in bands if band != "normal"]
    reach = FEET * sheet.weapons[0].hexes if sheet.weapons else FEET
    state_now = standing(campaign, who)
    token = token_of(who, state_now, health_word(state_now, health(campaign, who)), reach)
    return FighterCard(token, who.cover, tuple(gauges), (*conditions, *condition_texts(campaign, who.id)), tuple(facts))


def _order(state: JoruneRound, up: Sequence[Combatant], by_post: bool) -> TurnOrder:
    """Give the turn order: that of declaring, and then that of acting."""
    ids = {who.id for who in up}
    declaring = state.queue is None
    any_order = by_post or not state.number
    slots = []
    for id in state.order if declaring or not state.number else state.order[::-1]:
        me = state.of(id)
        status: Literal["acting", "due", "later", "done"]
        if not declaring:
            status = "due" if id in (state.queue or ()) else "later"
        elif me.declared:
            status = "done"
        elif id == state.acting:
            status = "acting"
        else:
            status = "due" if any_order else "later"
        note = me.declared.summary if me.declared else ""
        pick = call_on.call(fight=state.id, who=id) if declaring and status == "due" else None
        if id in ids:
            slots.append(OrderSlot(id, me.total if state.number else None, status, note, pick))
    if not state.number:
        time = OrderTime("Surprise")
    elif declaring:
        time = OrderTime("Round", state.number, "declarations")
    else:
        time = OrderTime("Round", state.number, "actions" if state.queue else "resolved")
    return TurnOrder("rounds", time, state.number, tuple(slots), bands=_BANDS if state.number else _FREE_ATTACK)
