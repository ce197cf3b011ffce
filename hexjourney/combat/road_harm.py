"""Harm and healing outside a fight. Travel says what befalls a character, and their combat system does it."""

import math
from collections.abc import Sequence

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat.health import Day, HealthRules, body_of, character_share, health_for
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller


def _scaled(draft: Draft, health: HealthRules, points: int) -> int:
    """A hazard's points in a system's own, to the nearest and at least 1."""
    return max(1, math.floor(points * health.road_scale(draft) + 0.5))


def hurt(draft: Draft, roller: Roller, character: Character, points: int, company: Sequence[Character]) -> None:
    """Deal a hazard's or a fall's damage. `company` are those who could give first aid."""
    if points <= 0 or harm_of(draft, character.id).dead:
        return
    amount = _scaled(draft, health_for(draft, character.id), points)
    draft.log("road.damage", "harm", "{who} takes {amount} damage.", public=True, who=character.name, amount=amount)
    deal(draft, roller, character, amount, company)


def deal(draft: Draft, roller: Roller, character: Character, amount: int, company: Sequence[Character]) -> None:
    """Deal damage in the system's own points, and give first aid. A negative amount heals."""
    health = health_for(draft, character.id)
    who = body_of(draft, character)
    health.damage(draft, roller, who, amount)
    if amount > 0 and not who.fight and not harm_of(draft, who.id).dead:
        health.first_aid(draft, roller, who, company)


def heal(draft: Draft, roller: Roller, character: Character, points: int) -> None:
    """Give a discovery's healing to someone who is alive and hurt."""
    if points > 0 and not harm_of(draft, character.id).dead and character_share(draft, character) < 1:
        deal(draft, roller, character, -_scaled(draft, health_for(draft, character.id), points), ())


def waste(draft: Draft, character: Character, cause: str, wounds: int) -> None:
    """Deal wounds of hunger, thirst, cold or heat."""
    draft.log("hardship.wounds", "harm", "{cause} wounds {who}.", public=True, cause=cause, who=character.name)
    health = health_for(draft, character.id)
    for _ in range(wounds):
        if not harm_of(draft, character.id).dead:
            health.waste(draft, body_of(draft, character))


def rest_a_watch(draft: Draft, character: Character, *, quietly: bool) -> None:
    health_for(draft, character.id).rest_a_watch(draft, body_of(draft, character), quietly)


def pass_day(draft: Draft, roller: Roller, character: Character, company: Sequence[Character], day: Day) -> None:
    """Heal, or worsen, a living character's harm by a day."""
    if not harm_of(draft, character.id).dead:
        health_for(draft, character.id).pass_day(draft, roller, body_of(draft, character), company, day)
