"""A ready `HealthRules` for any system in which it is one number that counts down to 0."""

import math
from collections.abc import Callable, Sequence

from pydantic import Field

from hexjourney.characters.character import Character
from hexjourney.characters.harm import unhurt
from hexjourney.combat.casualties import kill, revive, set_down, tell_fall
from hexjourney.combat.fight import Combatant, tell
from hexjourney.combat.health import HARDSHIPS_TO_FELL, Day, points_at
from hexjourney.combat.view import FighterGauge
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.core.records import Record


class PointsLost(Record):
    """The points of health that someone has lost. A rulebook subclasses it to give it a `KIND`."""

    lost: int = Field(0, ge=0)


class PointsHealth:
    """Health rules that count one pool of points. At 0 a creature is dead, and a character is down.

    A character dies of any more damage, or of a blow that takes them as far below 0 as their full points.
    A day of rest gives back one point, unless a subclass says otherwise.
    """

    DOWN = "Laid up"

    def __init__(
        self, kind: type[PointsLost], label: str, most: Callable[[Campaign, Combatant], int], scale: float = 1
    ) -> None:
        self.HARM = kind
        self._label = label
        self._unit = label.lower()
        self._most = most
        self._scale = scale

    def left(self, campaign: Campaign, who: Combatant) -> int:
        harm = campaign.find(self.HARM, who.id)
        return max(0, self._most(campaign, who) - (harm.lost if harm else 0))

    def regained(self, campaign: Campaign, day: Day) -> int:
        """The points that such a day gives back."""
        return 1 if day in ("camp", "haven") else 0

    def gauges(self, campaign: Campaign, who: Combatant) -> list[FighterGauge]:
        most = self._most(campaign, who)
        return [FighterGauge(self._unit, self._label, self.left(campaign, who), 0, most, True, "Defeated at 0")]

    def notes(self, campaign: Campaign, who: Combatant) -> list[str]:
        return []

    def _store(self, draft: Draft, who: Combatant, left: int) -> int:
        """Store the points left, kept within their limits, and return them."""
        most = self._most(draft, who)
        left = min(most, max(0, left))
        harm = draft.find(self.HARM, who.id) or unhurt(self.HARM, who.id)
        draft.put(harm.but(lost=most - left))
        return left

    def _change(self, draft: Draft, who: Combatant, left: int, *, deadly: bool) -> None:
        left = self._store(draft, who, left)
        line = "{who} is on {left} of {most} {unit}."
        tell(draft, "points.left", "arithmetic", line, who, left=left, most=self._most(draft, who), unit=self._unit)
        if deadly or not (left or who.is_character):
            kill(draft, who)
        else:
            tell_fall(draft, who, not left)

    def set_gauge(self, draft: Draft, who: Combatant, gauge: str, value: int) -> None:
        if value:
            revive(draft, who)
        self._change(draft, who, value, deadly=False)

    def hurt(self, draft: Draft, who: Combatant, amount: int) -> None:
        """Deal damage, which needs no dice. A negative amount heals."""
        had = self.left(draft, who)
        deadly = amount > 0 and (not had or amount - had >= self._most(draft, who))
        self._change(draft, who, had - amount, deadly=deadly)

    def damage(self, draft: Draft, roller: Roller, who: Combatant, amount: int) -> None:
        self.hurt(draft, who, amount)

    def road_scale(self, campaign: Campaign) -> float:
        return self._scale

    def first_aid(self, draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character]) -> None:
        """Do nothing, since damage leaves nothing open."""

    def waste(self, draft: Draft, who: Combatant) -> None:
        self.hurt(draft, who, math.ceil(self._most(draft, who) / HARDSHIPS_TO_FELL))

    def rest_a_watch(self, draft: Draft, who: Combatant, quietly: bool) -> None:
        """Do nothing, since points come back by the day."""

    def pass_day(self, draft: Draft, roller: Roller, who: Combatant, company: Sequence[Character], day: Day) -> None:
        most = self._most(draft, who)
        had = self.left(draft, who)
        if had < most and (regained := self.regained(draft, day)):
            left = self._store(draft, who, had + regained)
            line = "{who} mends to {left} of {most} {unit}."
            tell(draft, "points.mends", "routine", line, who, public=True, left=left, most=most, unit=self._unit)
            tell_fall(draft, who, False)

    def share(self, campaign: Campaign, who: Combatant) -> float:
        return self.left(campaign, who) / self._most(campaign, who)

    def set_share(self, draft: Draft, who: Combatant, share: float) -> None:
        self._store(draft, who, points_at(share, self._most(draft, who)))
        self.settle(draft, who)

    def settle(self, draft: Draft, who: Combatant) -> None:
        set_down(draft, who, not self.left(draft, who))
