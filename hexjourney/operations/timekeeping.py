"""The campaign's clock: the one place where the rules that listen to it are chosen."""

from hexjourney.core.draft import Draft
from hexjourney.core.prompts import Roller
from hexjourney.operations.fights import pass_days
from hexjourney.rulebooks.journey.travel.energy import goes_without
from hexjourney.rulebooks.journey.travel.upkeep import UPKEEP
from hexjourney.travel.clock import Clock
from hexjourney.travel.listeners import around, healing

_LISTENERS = around(UPKEEP, healing(pass_days, goes_without))


def clock_for(draft: Draft, roller: Roller) -> Clock:
    return Clock(draft, roller, _LISTENERS)
