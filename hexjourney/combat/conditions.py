"""Conditions that outlast a fight. They end by the clock or by the GM's hand."""

from collections.abc import Iterator, Sequence

from hexjourney.characters.harm import MOST_MINUTES, Condition, Harm, harm_of
from hexjourney.combat.actions import Action, Input, Target
from hexjourney.combat.fight import Combatant, enter, tell
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import Option, Roller
from hexjourney.core.words import counted

MINUTES_IN = {"minutes": 1, "hours": 60, "days": DAY_MINUTES}
LONGEST = 9999
_INPUTS = (
    Input("text", "Condition", ""),
    Input("lasts", "Lasts (0 for no end)", 0, high=LONGEST),
    Input("unit", "In", "hours", tuple(Option(unit, unit.capitalize()) for unit in MINUTES_IN)),
)


def condition_texts(campaign: Campaign, id: str) -> list[str]:
    return [condition.text for condition in harm_of(campaign, id).conditions]


def with_time_left(condition: Condition) -> str:
    """A condition and how long it has to run, such as `Fever, 3 days left`."""
    for unit, minutes in reversed(MINUTES_IN.items()):
        if condition.minutes_left >= minutes:
            return f"{condition.text}, {counted(round(condition.minutes_left / minutes), unit[:-1])} left"
    return condition.text


def keep_conditions(draft: Draft, id: str, conditions: Sequence[Condition]) -> None:
    """Add to someone's conditions, without a word."""
    if conditions:
        harm = harm_of(draft, id)
        draft.put(harm.but(conditions=(*harm.conditions, *conditions)))


def give_condition(draft: Draft, who: Combatant, name: str, lasts: int, unit: str) -> None:
    """Give a condition in place of any with its name. That may be the GM's secret, so the players are not told."""
    name = name.strip()
    if not name:
        raise Refusal("A condition needs a name.")
    condition = Condition(name=name, minutes_left=min(MOST_MINUTES, lasts * MINUTES_IN[unit]))
    drop_condition(draft, who.id, name)
    keep_conditions(draft, who.id, [condition])
    tell(draft, "condition.given", "harm", "{who}: {name}.", who, name=with_time_left(condition))


def _tell_end(draft: Draft, who: Combatant, name: str) -> None:
    tell(draft, "condition.ends", "harm", "{who}: {name} ends.", who, name=name)


def drop_condition(draft: Draft, id: str, name: str) -> None:
    """End the condition of this name, without a word."""
    harm = harm_of(draft, id)
    draft.put(harm.but(conditions=tuple(condition for condition in harm.conditions if condition.name != name)))


def lift_condition(draft: Draft, who: Combatant, name: str) -> None:
    drop_condition(draft, who.id, name)
    _tell_end(draft, who, name)


def outlasting(conditions: Sequence[Condition], minutes: int) -> tuple[Condition, ...]:
    """What is left of these conditions after so many minutes."""
    kept = []
    for condition in conditions:
        if not condition.minutes_left:
            kept.append(condition)
        elif condition.minutes_left > minutes:
            kept.append(condition.but(minutes_left=condition.minutes_left - minutes))
    return tuple(kept)


def run_down(draft: Draft, who: Combatant, minutes: int) -> None:
    """Take some minutes from someone's timed conditions, and end those that have none left."""
    harm = draft.get(Harm, who.id)
    draft.put(harm.but(conditions=outlasting(harm.conditions, minutes)))
    for condition in harm.conditions:
        if 0 < condition.minutes_left <= minutes:
            _tell_end(draft, who, condition.name)


@procedure("fight.add_condition")
def add_condition(
    draft: Draft, roller: Roller, /, *, fight: str, who: str, text: str = "", lasts: int = 0, unit: str = "hours"
) -> None:
    enter(draft, fight)
    give_condition(draft, draft.get(Combatant, who), text, lasts, unit)


@procedure("fight.end_condition")
def end_condition(draft: Draft, roller: Roller, /, *, fight: str, who: str, target: str) -> None:
    """`target` is the condition's name."""
    enter(draft, fight)
    lift_condition(draft, draft.get(Combatant, who), target)


def condition_actions(campaign: Campaign, who: Combatant) -> Iterator[Action]:
    """The GM's actions for a system with no conditions of its own."""
    detail = "It outlasts the fight, and ends by the clock or by your hand."
    yield Action("other", "Condition", add_condition.call(fight=who.fight, who=who.id), inputs=_INPUTS, detail=detail)
    if texts := {each.name: each.text for each in harm_of(campaign, who.id).conditions}:
        call = end_condition.call(fight=who.fight, who=who.id, target="")
        yield Action("other", "End condition", call, [Target(name, text) for name, text in texts.items()])
