"""OpenD20's health: vitality, and beneath it wound points."""

import math
from collections.abc import Sequence

from hexjourney.characters.character import Character
from hexjourney.combat.casualties import kill, revive, set_down, tell_fall
from hexjourney.combat.fight import Combatant, tell
from hexjourney.combat.health import HARDSHIPS_TO_FELL, Day, points_at
from hexjourney.combat.view import FighterGauge
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.rulebooks.opend20.sheet import OpenD20Harm, OpenD20Rules, harm_in, sheet_of

HARM = OpenD20Harm
DOWN = "Laid up"


def _left(campaign: Campaign, who: Combatant) -> tuple[int, int]:
    """The vitality and wound points that someone has left."""
    return harm_in(campaign, who.id).left(sheet_of(campaign, who.source))


def _store(draft: Draft, who: Combatant, vitality: int, wounds: int) -> tuple[int, int]:
    """Store the vitality and wound points left, kept within their limits, and return them."""
    sheet = sheet_of(draft, who.source)
    vitality = min(sheet.vitality, max(0, vitality))
    wounds = min(sheet.wound_points, max(0, wounds))
    draft.put(harm_in(draft, who.id).but(vitality=sheet.vitality - vitality, wounds=sheet.wound_points - wounds))
    return vitality, wounds


def _change(draft: Draft, who: Combatant, vitality: int, wounds: int, *, deadly: bool = False) -> None:
    vitality, wounds = _store(draft, who, vitality, wounds)
    line = "{who} has {vitality} vitality and {wounds} wound points."
    tell(draft, "opend20.health", "arithmetic", line, who, vitality=vitality, wounds=wounds)
    if deadly:
        kill(draft, who)
    else:
        tell_fall(draft, who, not wounds)


def gauges(campaign: Campaign, who: Combatant) -> list[FighterGauge]:
    sheet = sheet_of(campaign, who.source)
    vitality, wounds = _left(campaign, who)
    return [
        FighterGauge("vitality", "Vitality", vitality, 0, sheet.vitality, True, "Damage past it goes to wound points"),
        FighterGauge("wound points", "WP", wounds, 0, sheet.wound_points, detail="Wound points. Down at 0"),
    ]


def notes(campaign: Campaign, who: Combatant) -> list[str]:
    most = sheet_of(campaign, who.source).wound_points
    wounds = _left(campaign, who)[1]
    return [f"WP {wounds}/{most}"] if wounds < most else []


def set_gauge(draft: Draft, who: Combatant, gauge: str, value: int) -> None:
    vitality, wounds = _left(draft, who)
    if gauge == "vitality":
        _change(draft, who, value, wounds)
        return
    if value:
        revive(draft, who)
    _change(draft, who, vitality, value)


def hurt(draft: Draft, who: Combatant, amount: int, wounding: int = 0) -> None:
    """Deal damage to vitality, and to wound points whatever is over, with `wounding` more.

    It kills someone who had no wound points, or whom it takes as far below 0 as both pools' full total.
    """
    sheet = sheet_of(draft, who.source)
    vitality, wounds = _left(draft, who)
    after = wounds - wounding - max(0, amount - vitality)
    deadly = not wounds or -after >= sheet.vitality + sheet.wound_points
    _change(draft, who, vitality - amount, after, deadly=deadly)


def damage(draft: Draft, roller: Roller, who: Combatant, amount: int) -> None:
    """Deal damage, or with a negative amount heal. Healing goes to wound points first."""
    if amount > 0:
        hurt(draft, who, amount)
        return
    vitality, wounds = _left(draft, who)
    mended = min(-amount, sheet_of(draft, who.source).wound_points - wounds)
    _change(draft, who, vitality - amount - mended, wounds + mended)


def road_scale(campaign: Campaign) -> float:
    return campaign.settings(OpenD20Rules).road_damage / 100


def first_aid(draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character]) -> None:
    """Do nothing, since damage leaves nothing open."""


def waste(draft: Draft, who: Combatant) -> None:
    """Deal one wound of hardship, which goes straight to wound points."""
    hurt(draft, who, 0, math.ceil(sheet_of(draft, who.source).wound_points / HARDSHIPS_TO_FELL))


def rest_a_watch(draft: Draft, who: Combatant, quietly: bool) -> None:
    """Do nothing, since both pools come back by the day."""


def pass_day(draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character], day: Day) -> None:
    if day == "wanting" or draft.find(OpenD20Harm, who.id) is None:
        return
    rules = draft.settings(OpenD20Rules)
    percent = rules.road_vitality if day == "none" else rules.rest_vitality
    # Rounded up, so that a small pool still comes back.
    refreshed = math.ceil(sheet_of(draft, who.source).vitality * percent / 100)
    mended = {"none": 0, "camp": rules.camp_wounds, "haven": rules.haven_wounds}[day]
    had = _left(draft, who)
    vitality, wounds = _store(draft, who, had[0] + refreshed, had[1] + mended)
    if (vitality, wounds) != had:
        line = "{who} mends to {vitality} vitality and {wounds} wound points."
        tell(draft, "opend20.mends", "routine", line, who, public=True, vitality=vitality, wounds=wounds)
        tell_fall(draft, who, not wounds)


def total_share(campaign: Campaign, who: Combatant) -> float:
    """The share that is left of both pools together."""
    sheet = sheet_of(campaign, who.source)
    return sum(_left(campaign, who)) / (sheet.vitality + sheet.wound_points)


def share(campaign: Campaign, who: Combatant) -> float:
    return min(total_share(campaign, who), _left(campaign, who)[1] / sheet_of(campaign, who.source).wound_points)


def set_share(draft: Draft, who: Combatant, wanted: float) -> None:
    """Hurt or heal someone to a share of their health. Vitality is lost first, and wound points are healed first."""
    sheet = sheet_of(draft, who.source)
    vitality, wounds = _left(draft, who)
    total = points_at(wanted, sheet.vitality + sheet.wound_points)
    if wanted <= share(draft, who):
        wounds = min(wounds, total)
        vitality = min(vitality, total - wounds)
    else:
        wounds = min(sheet.wound_points, max(wounds, total - vitality, points_at(wanted, sheet.wound_points)))
        vitality = max(vitality, total - wounds)
    _store(draft, who, vitality, wounds)
    settle(draft, who)


def settle(draft: Draft, who: Combatant) -> None:
    set_down(draft, who, not _left(draft, who)[1])
