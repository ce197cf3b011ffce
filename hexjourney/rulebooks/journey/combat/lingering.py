"""Conditions on their way between a fight's scale, where they count ticks, and `Harm`, where they count minutes."""

from hexjourney.characters.harm import Condition, harm_of
from hexjourney.combat.conditions import keep_conditions
from hexjourney.combat.fight import Combatant
from hexjourney.core.draft import Draft
from hexjourney.rulebooks.journey.combat.rules import TICKS_A_MINUTE
from hexjourney.rulebooks.journey.combat.scale import Scale, TimedEffect
from hexjourney.rulebooks.journey.powers import effect_text


def take_up_conditions(draft: Draft, who: Combatant) -> None:
    """Move onto the scale those of a fighter's conditions that change their numbers."""
    harm = harm_of(draft, who.id)
    telling = [condition for condition in harm.conditions if condition.numbers]
    if not telling:
        return
    scale = draft.get(Scale, who.fight)
    effects = [
        TimedEffect(
            who=who.id,
            name=condition.name,
            since=scale.now,
            until=scale.opened + condition.minutes_left * TICKS_A_MINUTE if condition.minutes_left else None,
            modifier=condition.numbers.get("modifier", 0),
            speed=condition.numbers.get("speed", 0),
            holds=bool(condition.numbers.get("holds")),
        )
        for condition in telling
    ]
    draft.put(scale.but(effects=(*scale.effects, *effects)))
    draft.put(harm.but(conditions=tuple(condition for condition in harm.conditions if not condition.numbers)))


def hand_back_conditions(draft: Draft, who: Combatant) -> None:
    """Move a fighter's effects off the scale and into their `Harm`. One with under a minute to run just ends."""
    scale = draft.get(Scale, who.fight)
    theirs = [effect for effect in scale.effects if effect.who == who.id]
    if not theirs:
        return
    lasting = (effect for effect in theirs if effect.until is None or effect.until - scale.now >= TICKS_A_MINUTE)
    keep_conditions(draft, who.id, [_as_condition(scale, effect) for effect in lasting])
    draft.put(scale.but(effects=tuple(effect for effect in scale.effects if effect.who != who.id)))


def _as_condition(scale: Scale, effect: TimedEffect) -> Condition:
    numbers = {"modifier": effect.modifier, "speed": effect.speed, "holds": int(effect.holds)}
    # The party's clock stood still during the fight, so minutes count from its opening.
    minutes = 0 if effect.until is None else (effect.until - scale.opened) // TICKS_A_MINUTE
    return Condition(
        name=effect.name,
        minutes_left=minutes,
        effect=effect_text(effect.modifier, effect.speed, effect.holds),
        numbers={name: number for name, number in numbers.items() if number},
    )
