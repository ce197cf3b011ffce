"""A tiny rulebook that is nothing like Journey, to prove the protocol: fixed counts, and three lives each."""

from typing import ClassVar

from hexjourney.characters.sheet_rules import SheetKind, SheetRules
from hexjourney.combat.actions import Action, Target, why_no_target
from hexjourney.combat.casualties import standing
from hexjourney.combat.fight import Combatant, enter, roster, tell
from hexjourney.combat.points import PointsHealth, PointsLost
from hexjourney.combat.rounds import fighting, outcome
from hexjourney.combat.view import (
    FighterCard,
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
from tests.rulebooks.countdown_travel import TRAVEL

LIVES = 3


class CountdownSheet(Record):
    KIND: ClassVar[str] = "test_countdown_sheet"
    count: int


class Countdown(Record):
    KIND: ClassVar[str] = "test_countdown"
    rounds: int = 0
    queue: tuple[str, ...] = ()


class Lives(PointsLost):
    KIND: ClassVar[str] = "test_countdown_lives"


HEALTH = PointsHealth(Lives, "Lives", lambda campaign, who: LIVES, scale=0.3)
health = HEALTH.share
_SHEET = SheetKind(CountdownSheet, {"Quick": CountdownSheet(id="", count=8), "Slow": CountdownSheet(id="", count=2)})
SHEETS = SheetRules(character=_SHEET, creature=_SHEET)
RULEBOOK = Rulebook(
    name="countdown",
    title="Countdown",
    package=__name__,
    sheets=f"{__name__}:SHEETS",
    combat=__name__,
    health=f"{__name__}:HEALTH",
    travel=TRAVEL,
    numbers={"terrain": "tests.rulebooks.countdown_travel:Pace"},
)


def _count(campaign, id):
    return campaign.get(CountdownSheet, campaign.get(Combatant, id).source).count


def start(draft, roller, fight):
    draft.put(Countdown(id=fight.id))


def join(draft, roller, fight, who):
    """A latecomer waits for the next round."""


def leave(draft, fight, who):
    state = draft.get(Countdown, fight.id)
    draft.put(state.but(queue=tuple(id for id in state.queue if id != who.id)))


def forget(draft, fight, who):
    """It keeps nothing of a fighter."""


def advance(draft, roller, fight):
    state = draft.get(Countdown, fight.id)
    up = [who.id for who in fighting(draft, fight)]
    queue = tuple(id for id in state.queue if id in up)
    if queue or outcome(draft, fight):
        draft.put(state.but(queue=queue))
    else:
        draft.put(state.but(rounds=state.rounds + 1, queue=tuple(sorted(up, key=lambda id: -_count(draft, id)))))


def acting(campaign, fight):
    return next(iter(campaign.get(Countdown, fight.id).queue), "")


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
    HEALTH.hurt(draft, victim, roll.total // 3)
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
        stands = standing(campaign, who)
        token = token_of(who, stands, health_word(stands, health(campaign, who)))
        cards.append(FighterCard(token, who.cover, tuple(HEALTH.gauges(campaign, who))))
    slots = tuple(
        OrderSlot(id, _count(campaign, id), "acting" if id == acting(campaign, fight) else "later")
        for id in state.queue
    )
    order = TurnOrder("countdown", OrderTime("Round", state.rounds), slots[0].at if slots else 0, slots)
    return FightView(
        tuple(cards), order, fight.board, acting(campaign, fight), 6 * state.rounds, outcome(campaign, fight)
    )


def close(draft, roller, fight):
    seconds = 6 * draft.get(Countdown, fight.id).rounds
    draft.delete(Countdown, fight.id)
    return seconds
