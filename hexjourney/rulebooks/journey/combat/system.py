"""Journey as a combat system."""

from collections.abc import Sequence

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat.fight import Combatant, Fight, roster
from hexjourney.combat.protocol import Rest
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.rulebooks.journey.combat.choices import actions, move
from hexjourney.rulebooks.journey.combat.display import health, seconds_of, standing, view
from hexjourney.rulebooks.journey.combat.rules import TICKS_A_SECOND, JourneyRules
from hexjourney.rulebooks.journey.combat.scale import Scale, conscious
from hexjourney.rulebooks.journey.combat.skills import bind_wounds
from hexjourney.rulebooks.journey.combat.stats import stats_of
from hexjourney.rulebooks.journey.combat.turns import advance, forget, join, leave, outcome, place, start
from hexjourney.rulebooks.journey.combat.wounds import bleed, bleeds, die, heal, hurt, stop_bleeding
from hexjourney.rulebooks.journey.harm import injuries_of

__all__ = [
    "acting", "actions", "advance", "carried", "close", "damage", "forget", "health", "join", "leave",
    "move", "outcome", "overrule", "pass_days", "standing", "start", "view",
]  # fmt: skip


def acting(campaign: Campaign, fight: Fight) -> str:
    return campaign.get(Scale, fight.id).acting


def damage(draft: Draft, roller: Roller, fight: Fight, who: Combatant, amount: int) -> None:
    if amount > 0:
        hurt(draft, roller, who, amount)
    else:
        heal(draft, who, -amount)


def overrule(draft: Draft, fight: Fight, who: Combatant, gauge: str, value: int) -> None:
    """Set a gauge. Hit points above 0 wake the unconscious, and wounds under the limit raise the dead."""
    scale = draft.get(Scale, fight.id)
    harm = harm_of(draft, who.id)
    injuries = injuries_of(draft, who.id)
    stats = stats_of(draft, who)
    if gauge == "tick":
        if value < scale.now:
            scale = scale.but(now=value, opened=min(value, scale.opened), past=min(value, scale.past), due=())
        # An ongoing action takes effect as its owner's tick opens, so it cannot join a tick that is open.
        place(draft, scale.but(due=()) if value == scale.now and who.id in scale.ongoing else scale, who.id, value)
    elif gauge == "hit points":
        draft.put(injuries.but(lost=stats.hit_points - value))
        if value:
            draft.put(harm.but(unconscious=False))
            stop_bleeding(draft, who)
    elif value >= stats.wound_limit:
        draft.put(injuries.but(wounds=value))
        if not harm.dead:
            die(draft, who)
    else:
        fallen = injuries.lost >= stats.hit_points if harm.dead else harm.unconscious
        draft.put(injuries.but(wounds=value))
        draft.put(harm.but(dead=False, unconscious=fallen))
        if harm.dead and not who.gone:
            draft.put(scale.but(ticks={**scale.ticks, who.id: scale.now + 1}))


def close(draft: Draft, roller: Roller, fight: Fight) -> float:
    """First aid takes as long as one check, so whoever has a friend on their feet rolls just once more."""
    everyone = roster(draft, fight)
    for who in everyone:
        while bleeds(draft, who):
            bleed(draft, roller, who)
            friends = (other for other in everyone if other.side == who.side and other.gone != "fled")
            medic = next((other for other in friends if conscious(draft, other.id)), None)
            if medic and bleeds(draft, who):
                bind_wounds(draft, medic, who)
    seconds = seconds_of(draft.get(Scale, fight.id))
    draft.delete(Scale, fight.id)
    return max(seconds, 1 / TICKS_A_SECOND)


def carried(campaign: Campaign, character: str) -> str:
    return ""


def pass_days(draft: Draft, roller: Roller, characters: Sequence[str], days: int, rest: Rest) -> None:
    """Rest closes wounds. Hit points come back by the watch, with the rest of a watch's toll."""
    rules = draft.settings(JourneyRules)
    mends = days * {"none": 0, "camp": rules.camp_healing, "haven": rules.haven_healing}[rest]
    for id in characters if mends else ():
        character = draft.find(Character, id)
        harm = injuries_of(draft, id)
        if character and harm.wounds and not harm_of(draft, id).dead:
            left = draft.put(harm.but(wounds=max(0, harm.wounds - mends))).wounds
            line = "Rest takes {who}'s wounds from {had} to {left}."
            draft.log("journey.wounds_heal", "harm", line, public=True, who=character.name, had=harm.wounds, left=left)
