"""Journey as a combat system."""

from hexjourney.combat.casualties import standing
from hexjourney.combat.fight import Combatant, Fight, roster
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.rulebooks.journey.combat.choices import actions, move
from hexjourney.rulebooks.journey.combat.display import health, seconds_of, view
from hexjourney.rulebooks.journey.combat.lingering import hand_back_conditions
from hexjourney.rulebooks.journey.combat.rules import TICKS_A_SECOND
from hexjourney.rulebooks.journey.combat.scale import Scale, conscious
from hexjourney.rulebooks.journey.combat.turns import advance, forget, join, leave, outcome, place, start
from hexjourney.rulebooks.journey.combat.wounds import bleeds, settle_bleeding

__all__ = [
    "acting", "actions", "advance", "close", "forget", "health", "join", "leave", "move", "outcome", "overrule",
    "standing", "start", "view",
]  # fmt: skip


def acting(campaign: Campaign, fight: Fight) -> str:
    return campaign.get(Scale, fight.id).acting


def overrule(draft: Draft, fight: Fight, who: Combatant, gauge: str, value: int) -> None:
    """Put someone on a tick."""
    scale = draft.get(Scale, fight.id)
    if value < scale.now:
        scale = scale.but(now=value, opened=min(value, scale.opened), past=min(value, scale.past), due=())
    # An ongoing action takes effect as its owner's tick opens, so it cannot join a tick that is open.
    place(draft, scale.but(due=()) if value == scale.now and who.id in scale.ongoing else scale, who.id, value)


def close(draft: Draft, roller: Roller, fight: Fight) -> float:
    """Settle everyone's bleeding, and leave them the conditions that outlast the fight."""
    everyone = roster(draft, fight)
    for who in everyone:
        if bleeds(draft, who):
            friends = (other for other in everyone if other.side == who.side and other.gone not in ("fled", "helpless"))
            settle_bleeding(draft, roller, who, next((other for other in friends if conscious(draft, other.id)), None))
        hand_back_conditions(draft, who)
    seconds = seconds_of(draft.get(Scale, fight.id))
    draft.delete(Scale, fight.id)
    return max(seconds, 1 / TICKS_A_SECOND)
