"""Indivisible as a combat system."""

from collections.abc import Sequence

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat import rounds
from hexjourney.combat.board import FEET
from hexjourney.combat.fight import Combatant, Fight, roster
from hexjourney.combat.protocol import Rest
from hexjourney.combat.rounds import outcome, standing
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
from hexjourney.rulebooks.indivisible.sheet import (
    MOST_TOKENS,
    IndivisibleHarm,
    IndivisibleRules,
    harm_in,
    sheet_of,
    wounds_left,
)
from hexjourney.rulebooks.indivisible.turns import (
    IndivisibleRound,
    advance,
    defense_of,
    hand_over,
    hurt,
    join,
    leave,
    settle,
    start,
)

__all__ = [
    "acting", "actions", "advance", "carried", "close", "damage", "forget", "health", "join", "leave",
    "move", "outcome", "overrule", "pass_days", "standing", "start", "view",
]  # fmt: skip


def health(campaign: Campaign, who: Combatant) -> float:
    return wounds_left(campaign, who.id, who.source) / sheet_of(campaign, who.source).wounds


def acting(campaign: Campaign, fight: Fight) -> str:
    return rounds.if_present(campaign, campaign.get(IndivisibleRound, fight.id).acting)


def damage(draft: Draft, roller: Roller, fight: Fight, who: Combatant, amount: int) -> None:
    hurt(draft, who, amount)


def overrule(draft: Draft, fight: Fight, who: Combatant, gauge: str, value: int) -> None:
    if gauge == "iddhi":
        draft.put(harm_in(draft, who.id).but(iddhi=value))
    else:
        hurt(draft, who, wounds_left(draft, who.id, who.source) - value)


def _seconds(campaign: Campaign, state: IndivisibleRound) -> float:
    return state.number * campaign.settings(IndivisibleRules).round_seconds


def close(draft: Draft, roller: Roller, fight: Fight) -> float:
    seconds = _seconds(draft, draft.get(IndivisibleRound, fight.id))
    draft.delete(IndivisibleRound, fight.id)
    return seconds


def forget(draft: Draft, fight: Fight, who: Combatant) -> None:
    rounds.forget_harm(draft, who, IndivisibleHarm)
    if state := draft.find(IndivisibleRound, fight.id):
        draft.put(state.but(tokens={id: tokens for id, tokens in state.tokens.items() if id != who.id}))


def carried(campaign: Campaign, character: str) -> str:
    left = wounds_left(campaign, character, character)
    most = sheet_of(campaign, character).wounds
    return f"Wounds {left}/{most}" if left < most else ""


def pass_days(draft: Draft, roller: Roller, characters: Sequence[str], days: int, rest: Rest) -> None:
    rules = draft.settings(IndivisibleRules)
    mends = days * {"none": rules.road_healing, "camp": rules.camp_healing, "haven": rules.haven_healing}[rest]
    for id in characters if mends else ():
        harm = draft.find(IndivisibleHarm, id)
        character = draft.find(Character, id)
        if harm and harm.lost and character and not harm_of(draft, id).dead:
            most = sheet_of(draft, id).wounds
            lost = draft.put(harm.but(lost=max(0, min(harm.lost, most) - mends))).lost
            settle(draft, id, id)
            line = "{who} mends to {left} of {most} wounds."
            draft.log(
                "indivisible.mends", "routine", line, public=True, who=character.name, left=most - lost, most=most
            )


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
    left = wounds_left(campaign, who.id, who.source)
    up = standing(campaign, who)
    gauges = [FighterGauge("wounds", "Wounds", left, 0, sheet.wounds, True, "Defeated at 0")]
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
    return FighterCard(token, who.cover, tuple(gauges), tuple(had.names) if up == "up" else (), facts)


def _order(state: IndivisibleRound, everyone: Sequence[Combatant], *, over: bool) -> TurnOrder:
    """Tokens are shown, since whoever picks will want to keep a Combo going."""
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
