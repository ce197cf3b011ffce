"""Jorune's health: stamina, less what each wound costs."""

import math
from collections.abc import Sequence

from hexjourney.characters.character import Character
from hexjourney.combat.casualties import kill, revive
from hexjourney.combat.fight import Combatant
from hexjourney.combat.health import HARDSHIPS_TO_FELL, points_at
from hexjourney.combat.view import FighterGauge
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.core.words import counted
from hexjourney.rulebooks.jorune.care import pass_day, tend
from hexjourney.rulebooks.jorune.sheet import JoruneRules, sheet_of
from hexjourney.rulebooks.jorune.wounds import (
    GRADES,
    MOST_STAMINA,
    JoruneHarm,
    Wound,
    harm_in,
    inflict,
    put_harm,
    settle,
    stamina_for,
)

__all__ = [
    "DOWN", "HARM", "damage", "first_aid", "gauges", "notes", "pass_day", "rest_a_watch", "road_scale", "set_gauge",
    "set_share", "settle", "share", "waste",
]  # fmt: skip

HARM = JoruneHarm
DOWN = "Laid up"


def _stamina(campaign: Campaign, who: Combatant) -> int:
    return harm_in(campaign, who.id).stamina(sheet_of(campaign, who.source)).total


def _step_costing(stamina: int, rules: JoruneRules) -> int:
    """The step of the worst grade that costs no more than this, or else of the lightest."""
    return len([grade for grade in GRADES[1:] if stamina >= stamina_for(grade, rules)])


def gauges(campaign: Campaign, who: Combatant) -> list[FighterGauge]:
    sheet = sheet_of(campaign, who.source)
    harm = harm_in(campaign, who.id)
    stamina = harm.stamina(sheet)
    most = sheet.constitution + harm.boost
    return [FighterGauge("stamina", "Stamina", max(0, stamina.total), 0, most, True, stamina.explain())]


def notes(campaign: Campaign, who: Combatant) -> list[str]:
    wounds = harm_in(campaign, who.id).wounds
    if not wounds:
        return []
    untreated = "" if all(wound.treated for wound in wounds) else ", untreated"
    return [counted(len(wounds), "wound") + untreated]


def set_gauge(draft: Draft, who: Combatant, gauge: str, value: int) -> None:
    """Set someone's stamina. Stamina that the GM takes away is lost to no wound."""
    harm = harm_in(draft, who.id)
    gain = value - _stamina(draft, who)
    if value:
        revive(draft, who)
    put_harm(draft, who, harm.healed(gain) if gain > 0 else harm.but(strain=min(MOST_STAMINA, harm.strain - gain)))


def damage(draft: Draft, roller: Roller, who: Combatant, amount: int) -> None:
    """Take stamina, as a wound of the worst grade that costs no more. As far below 0 as Constitution is death."""
    if amount < 0:
        put_harm(draft, who, harm_in(draft, who.id).healed(-amount))
        return
    inflict(draft, who, _step_costing(amount, draft.settings(JoruneRules)), min(amount, MOST_STAMINA))
    if -_stamina(draft, who) >= sheet_of(draft, who.source).constitution:
        kill(draft, who)


def road_scale(campaign: Campaign) -> float:
    return campaign.settings(JoruneRules).road_damage / 100


def first_aid(draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character]) -> None:
    tend(draft, roller, [who.id], [each.id for each in company])


def waste(draft: Draft, who: Combatant) -> None:
    """Deal one wound of hardship.

    Hardship takes stamina and leaves no wound to treat. It kills someone who has none left.
    """
    if _stamina(draft, who) <= 0:
        kill(draft, who)
        return
    harm = harm_in(draft, who.id)
    lost = math.ceil(sheet_of(draft, who.source).constitution / HARDSHIPS_TO_FELL)
    put_harm(draft, who, harm.but(wasting=min(MOST_STAMINA, harm.wasting + min(lost, _stamina(draft, who)))))


def rest_a_watch(draft: Draft, who: Combatant, quietly: bool) -> None:
    """Do nothing, since stamina comes back by the day and the week."""


def share(campaign: Campaign, who: Combatant) -> float:
    return min(1, max(0, _stamina(campaign, who) / sheet_of(campaign, who.source).constitution))


def set_share(draft: Draft, who: Combatant, wanted: float) -> None:
    """Hurt or heal someone to a share of their stamina.

    What is lost becomes treated wounds, none worse than major, so that nothing starts to fester.
    """
    rules = draft.settings(JoruneRules)
    harm = harm_in(draft, who.id)
    lost = _stamina(draft, who) - points_at(wanted, sheet_of(draft, who.source).constitution)
    if lost < 0 and wanted:
        harm = harm.healed(-lost)
    while lost > 0:
        stamina = min(lost, stamina_for("major", rules))
        grade = GRADES[min(GRADES.index("major"), _step_costing(stamina, rules))]
        harm = harm.but(wounds=(*harm.wounds, Wound(grade=grade, stamina=stamina, treated=True)))
        lost -= stamina
    draft.put(harm)
    settle(draft, who)
