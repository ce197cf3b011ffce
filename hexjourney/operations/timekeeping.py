"""The campaign's clock: the one place where the rules that listen to it are chosen."""

from functools import cache

from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.prompts import Roller
from hexjourney.travel.clock import Clock, Listener
from hexjourney.travel.listeners import around, healing
from hexjourney.travel.protocol import TravelRules, travel_rules_of, why_no_travel


@cache
def _listeners(rules: TravelRules) -> tuple[Listener, ...]:
    return around(*rules.LISTENERS, healing(rules))


def clock_for(draft: Draft, roller: Roller) -> Clock:
    """Make the clock of the campaign's travel rules. Refuses if they are not installed."""
    if reason := why_no_travel(draft):
        raise Refusal(reason)
    return Clock(draft, roller, _listeners(travel_rules_of(draft)))
