"""Journey's health: hit points, which come back by the watch, and wounds, which close by the day."""

from collections.abc import Sequence

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat.casualties import set_down
from hexjourney.combat.fight import Combatant, tell
from hexjourney.combat.health import Day, body_of, points_at
from hexjourney.combat.view import FighterGauge
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.core.words import counted
from hexjourney.rulebooks.journey.combat.rules import JourneyRules
from hexjourney.rulebooks.journey.combat.scale import Scale, conscious
from hexjourney.rulebooks.journey.combat.stats import stats_of
from hexjourney.rulebooks.journey.combat.wounds import add_wound, die, heal, hurt, settle_bleeding, stop_bleeding
from hexjourney.rulebooks.journey.harm import JourneyHarm, injuries_of

HARM = JourneyHarm
DOWN = "Unconscious"


def gauges(campaign: Campaign, who: Combatant) -> list[FighterGauge]:
    stats = stats_of(campaign, who)
    injuries = injuries_of(campaign, who.id)
    most = stats.hit_points
    limit = stats.wound_limit
    left = max(0, most - injuries.lost)
    return [
        FighterGauge("hit points", "Hit points", left, 0, most, True, f"The maximum of Health, {stats.health}"),
        FighterGauge("wounds", "Wounds", injuries.wounds, 0, limit, detail=f"Dies at {limit}, the average of Health"),
    ]


def notes(campaign: Campaign, who: Combatant) -> list[str]:
    wounds = injuries_of(campaign, who.id).wounds
    return [counted(wounds, "wound")] if wounds else []


def set_gauge(draft: Draft, who: Combatant, gauge: str, value: int) -> None:
    """Set someone's hit points or wounds.

    Hit points above 0 wake the unconscious, and wounds under the limit raise the dead.
    """
    stats = stats_of(draft, who)
    harm = harm_of(draft, who.id)
    injuries = injuries_of(draft, who.id)
    if gauge == "hit points":
        draft.put(injuries.but(lost=stats.hit_points - value))
        if value:
            set_down(draft, who, False)
            stop_bleeding(draft, who)
        return
    draft.put(injuries.but(wounds=value))
    if value >= stats.wound_limit:
        die(draft, who)
    elif harm.dead:
        draft.put(harm.but(dead=False, down=injuries.lost >= stats.hit_points))
        if not who.gone and (scale := draft.find(Scale, who.fight)):
            draft.put(scale.but(ticks={**scale.ticks, who.id: scale.now + 1}))


def damage(draft: Draft, roller: Roller, who: Combatant, amount: int) -> None:
    if amount > 0:
        hurt(draft, roller, who, amount)
    else:
        heal(draft, who, -amount)


def road_scale(campaign: Campaign) -> float:
    return 1


def first_aid(draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character]) -> None:
    """Settle someone's bleeding. Someone whom damage has left unconscious is bleeding, as they would be in a fight."""
    if harm_of(draft, who.id).down:
        medic = next((body_of(draft, each) for each in company if conscious(draft, each.id)), None)
        settle_bleeding(draft, roller, who, medic)


def waste(draft: Draft, who: Combatant) -> None:
    add_wound(draft, who)


def rest_a_watch(draft: Draft, who: Combatant, quietly: bool) -> None:
    """Restore Health's minimum in hit points, and wake the unconscious."""
    injuries = injuries_of(draft, who.id)
    if not (injuries.lost or harm_of(draft, who.id).down):
        return
    stats = stats_of(draft, who)
    lost = max(0, min(injuries.lost, stats.hit_points) - max(1, stats.health.minimum))
    draft.put(injuries.but(lost=lost))
    left = stats.hit_points - lost
    if set_down(draft, who, False):
        tell(draft, "rest.wakes", "harm", "{who} wakes, with {left} hit points.", who, public=True, left=left)
    elif not quietly:
        tell(draft, "rest.mends", "routine", "{who} mends to {left} hit points.", who, public=True, left=left)


def pass_day(draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character], day: Day) -> None:
    injuries = injuries_of(draft, who.id)
    rules = draft.settings(JourneyRules)
    closed = {"camp": rules.camp_healing, "haven": rules.haven_healing}.get(day, 0)
    if injuries.wounds and closed:
        left = draft.put(injuries.but(wounds=max(0, injuries.wounds - closed))).wounds
        line = "Rest takes {who}'s wounds from {had} to {left}."
        tell(draft, "journey.wounds_heal", "harm", line, who, public=True, had=injuries.wounds, left=left)


def share(campaign: Campaign, who: Combatant) -> float:
    stats = stats_of(campaign, who)
    injuries = injuries_of(campaign, who.id)
    by_hit_points = (stats.hit_points - injuries.lost) / stats.hit_points
    by_wounds = (stats.wound_limit - injuries.wounds) / stats.wound_limit
    return max(0, min(by_hit_points, by_wounds))


def set_share(draft: Draft, who: Combatant, wanted: float) -> None:
    """Hurt or heal someone to a share of their hit points.

    Losing every hit point brings half of the wounds that would kill, which is about what it does in a fight.
    """
    stats = stats_of(draft, who)
    injuries = injuries_of(draft, who.id)
    lost = stats.hit_points - points_at(wanted, stats.hit_points)
    wounds = int((1 - wanted) * stats.wound_limit)
    if wanted <= share(draft, who):
        draft.put(injuries.but(lost=max(injuries.lost, lost), wounds=max(injuries.wounds, wounds // 2)))
    else:
        draft.put(injuries.but(lost=min(injuries.lost, lost), wounds=min(injuries.wounds, wounds)))
    set_down(draft, who, not wanted)


def settle(draft: Draft, who: Combatant) -> None:
    """Mark someone as dead if their wounds are at the limit."""
    if injuries_of(draft, who.id).wounds >= stats_of(draft, who).wound_limit:
        draft.put(harm_of(draft, who.id).but(dead=True, down=False))
