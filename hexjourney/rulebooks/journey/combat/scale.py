"""The initiative scale, and all else that Journey keeps about a fight. Harm is in each fighter's `Harm`."""

from typing import ClassVar

from hexjourney.characters.harm import Harm
from hexjourney.combat.fight import Combatant, Fight, enter, tell
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import Call
from hexjourney.core.records import Record, Value
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.powers import condition_text


class Ongoing(Value):
    """An action that takes several ticks. `call` runs at the start of its owner's next turn."""

    label: str
    since: int
    call: Call


class TimedEffect(Value):
    """A condition. With no `until` it lasts until the GM ends it."""

    who: str
    name: str
    since: int
    until: int | None
    modifier: int = 0
    speed: int = 0
    holds: bool = False

    @property
    def text(self) -> str:
        return condition_text(self.name, self.modifier, self.speed, self.holds)


class Scale(Record):
    """The order of a fight in ticks, under the fight's id.

    `due` are those who have still to act on tick `now`, in order of entry. Nothing that happens on a
    tick takes anyone out of it, which is what makes a tick simultaneous. `past` is the last tick on which
    anything was done, and `casualty` notes that someone has fallen or left since morale was looked at.
    """

    KIND: ClassVar[str] = "journey_scale"
    now: int
    opened: int
    past: int
    best_roll: int
    ticks: dict[str, int]
    due: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()
    surprised: tuple[str, ...] = ()
    bleeding: tuple[str, ...] = ()
    ongoing: dict[str, Ongoing] = {}
    effects: tuple[TimedEffect, ...] = ()
    casualty: bool = False

    @property
    def acting(self) -> str:
        return self.due[0] if self.due else ""

    def after(self, who: str, cost: Sum) -> int:
        """Where an action or a reaction puts someone. A reaction breaks off an ongoing action."""
        return (self.now if who in self.ongoing else self.ticks.get(who, self.now)) + cost.total

    def without_ongoing(self, who: str) -> "Scale":
        if who not in self.ongoing:
            return self
        return self.but(ongoing={id: action for id, action in self.ongoing.items() if id != who})

    def off(self, who: str) -> "Scale":
        """Give the scale with someone off the scale, though still owed any action of this tick."""
        ticks = {id: tick for id, tick in self.ticks.items() if id != who}
        return self.without_ongoing(who).but(ticks=ticks, waiting=less(self.waiting, who))

    def on(self, who: str, tick: int) -> "Scale":
        """Give the scale with someone put on a tick. On the current one, they join the end of the tie."""
        due = less(self.due, who) if tick != self.now else self.due
        if tick == self.now and due and who not in due:
            due = (*due, who)
        return self.but(ticks={**self.ticks, who: tick}, waiting=less(self.waiting, who), due=due)


def less(ids: tuple[str, ...], who: str) -> tuple[str, ...]:
    return tuple([id for id in ids if id != who]) if who in ids else ids


def conscious(campaign: Campaign, who: str) -> bool:
    harm = campaign.find(Harm, who)
    return harm is None or not (harm.down or harm.dead)


def take_turn(draft: Draft, fight: str, who: str) -> tuple[Fight, Combatant]:
    """Begin the procedure of an action that needs its taker's turn."""
    record = enter(draft, fight)
    fighter = draft.get(Combatant, who)
    if draft.get(Scale, fight).acting != who:
        raise Refusal(f"It is not {fighter.name}'s turn.")
    return record, fighter


def why_no_reaction(campaign: Campaign, scale: Scale, who: Combatant) -> str:
    if not conscious(campaign, who.id):
        return f"{who.name} is down."
    return f"{who.name} is surprised, and cannot react." if who.id in scale.surprised else ""


def react(draft: Draft, who: Combatant, cost: Sum) -> None:
    """Pay for a reaction. A waiter who reacts is back on the scale."""
    scale = draft.get(Scale, who.fight)
    if not cost.total:
        return
    if who.id in scale.ongoing:
        line = "{who} breaks off {action}."
        public = "{who} breaks off."
        tell(draft, "journey.breaks_off", "deed", line, who, public=public, action=scale.ongoing[who.id].label)
    ticks = {**scale.ticks, who.id: scale.after(who.id, cost)}
    draft.put(scale.without_ongoing(who.id).but(ticks=ticks, waiting=less(scale.waiting, who.id)))


def add_effect(draft: Draft, who: Combatant, name: str, ticks: int, modifier: int, speed: int, holds: bool) -> None:
    """Put a condition on a fighter.

    A second dose replaces the first. With 0 ticks it has no end. Its name may be a secret of the GM's.
    """
    scale = draft.get(Scale, who.fight)
    until = scale.now + ticks if ticks else None
    effect = TimedEffect(
        who=who.id, name=name, since=scale.now, until=until, modifier=modifier, speed=speed, holds=holds
    )
    draft.put(scale.but(effects=(*(old for old in scale.effects if (old.who, old.name) != (who.id, name)), effect)))
    if ticks:
        line = "{who}: {name} until tick {until}."
        tell(draft, "journey.timed_condition", "harm", line, who, name=effect.text, until=scale.now + ticks)
    else:
        tell(draft, "journey.condition", "harm", "{who}: {name}.", who, name=effect.text)
