"""A tiny rulebook that is nothing like Journey, to prove the protocol: fixed counts, and three lives each."""

from typing import ClassVar

from hexjourney.characters.sheet_rules import SheetKind, SheetRules
from hexjourney.combat.actions import Action, Target, why_no_target
from hexjourney.combat.fight import Combatant, enter, result_of, roster, tell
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
from hexjourney.core.dice import pool
from hexjourney.core.manifests import Rulebook
from hexjourney.core.procedures import procedure
from hexjourney.core.records import Record

LIVES = 3


class CountdownSheet(Record):
    KIND: ClassVar[str] = "test_countdown_sheet"
    count: int


class Countdown(Record):
    KIND: ClassVar[str] = "test_countdown"
    rounds: int = 0
    lives: dict[str, int] = {}
    queue: tuple[str, ...] = ()


_SHEET = SheetKind(CountdownSheet, {"Quick": CountdownSheet(id="", count=8), "Slow": CountdownSheet(id="", count=2)})
SHEETS = SheetRules(character=_SHEET, creature=_SHEET)
RULEBOOK = Rulebook(
    name="countdown",
    title="Countdown",
    package=__name__,
    sheets=f"{__name__}:SHEETS",
    combat=__name__,
    travel="journey",
)


def _count(campaign, id):
    return campaign.get(CountdownSheet, campaign.get(Combatant, id).source).count


def _set_lives(draft, who, lives):
    state = draft.get(Countdown, who.fight)
    queue = tuple(id for id in state.queue if lives > 0 or id != who.id)
    draft.put(state.but(lives={**state.lives, who.id: max(0, min(LIVES, lives))}, queue=queue))


def start(draft, roller, fight):
    draft.put(Countdown(id=fight.id, lives=dict.fromkeys(fight.combatants, LIVES)))


def join(draft, roller, fight, who):
    _set_lives(draft, who, LIVES)


def leave(draft, fight, who):
    state = draft.get(Countdown, fight.id)
    draft.put(state.but(queue=tuple(id for id in state.queue if id != who.id)))


def forget(draft, fight, who):
    """Lives are not carried from fight to fight."""


def advance(draft, roller, fight):
    state = draft.get(Countdown, fight.id)
    if not state.queue and not outcome(draft, fight):
        up = [who.id for who in roster(draft, fight) if not who.gone and state.lives[who.id]]
        draft.put(state.but(rounds=state.rounds + 1, queue=tuple(sorted(up, key=lambda id: -_count(draft, id)))))


def acting(campaign, fight):
    return next(iter(campaign.get(Countdown, fight.id).queue), "")


def standing(campaign, who):
    state = campaign.find(Countdown, who.fight)
    return "up" if state is None or state.lives[who.id] else "down"


def health(campaign, who):
    return campaign.get(Countdown, who.fight).lives[who.id] / LIVES


def outcome(campaign, fight):
    return result_of(roster(campaign, fight), lambda who: standing(campaign, who) == "up")


@procedure("test_countdown.strike")
def strike(draft, roller, /, *, fight, who, target):
    record, striker, victim = enter(draft, fight), draft.get(Combatant, who), draft.get(Combatant, target)
    state = draft.get(Countdown, fight)
    draft.put(state.but(queue=state.queue[1:]))
    roll = roller.roll("strike", "Strike", striker.actor, pool("d6"))
    tell(
        draft,
        "strike",
        "deed",
        "{who} strikes {whom}: {roll}.",
        striker,
        victim,
        public="{who} strikes {whom}.",
        roll=roll,
    )
    damage(draft, roller, record, victim, roll.total // 3)
    return advance(draft, roller, record)


def actions(campaign, fight, who, kind=None):
    if not who or who != acting(campaign, fight) or kind not in (None, "attack"):
        return []
    side = campaign.get(Combatant, who).side
    foes = [foe for foe in roster(campaign, fight) if foe.side != side and standing(campaign, foe) == "up"]
    targets = [Target(foe.id, foe.name) for foe in foes if not foe.gone]
    return [
        Action("attack", "Strike", strike.call(fight=fight.id, who=who), targets, why_no_target(targets, "No foe."))
    ]


def move(campaign, fight, who, to):
    return Action("move", "Move", strike.call(fight=fight.id, who=who), reason="Nobody moves in this game.")


def view(campaign, fight):
    state, cards = campaign.get(Countdown, fight.id), []
    for who in roster(campaign, fight):
        lives, stands = state.lives[who.id], standing(campaign, who)
        token = token_of(who, stands, health_word(stands, lives / LIVES))
        cards.append(FighterCard(token, who.cover, (FighterGauge("lives", "Lives", lives, 0, LIVES, True),)))
    slots = tuple(
        OrderSlot(id, _count(campaign, id), "acting" if id == acting(campaign, fight) else "later")
        for id in state.queue
    )
    order = TurnOrder("countdown", OrderTime("Round", state.rounds), slots[0].at if slots else 0, slots)
    return FightView(
        tuple(cards), order, fight.board, acting(campaign, fight), 6 * state.rounds, outcome(campaign, fight)
    )


def damage(draft, roller, fight, who, amount):
    _set_lives(draft, who, draft.get(Countdown, fight.id).lives[who.id] - amount)


def overrule(draft, fight, who, gauge, value):
    _set_lives(draft, who, value)


def close(draft, roller, fight):
    seconds = 6 * draft.get(Countdown, fight.id).rounds
    draft.delete(Countdown, fight.id)
    return seconds


def pass_days(draft, roller, characters, days, rest):
    """There is no harm to heal."""
