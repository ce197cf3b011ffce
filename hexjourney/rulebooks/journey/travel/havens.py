"""What a party can do in one step in a haven."""

from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.words import counted
from hexjourney.rulebooks.journey.travel.actions import open_action
from hexjourney.rulebooks.journey.travel.readings import log_energy
from hexjourney.rulebooks.journey.travel.supplies import top_up
from hexjourney.travel.clock import Activity, Clock
from hexjourney.travel.dates import MAX_DAYS
from hexjourney.travel.holders import stock
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import Party, present
from hexjourney.travel.readiness import why_idle


def _check(draft: Draft, party: Party, days: int, force: bool) -> None:
    if reason := why_idle(draft, party):
        raise Refusal(reason)
    if not (force or in_haven(draft, party)):
        raise Refusal("The party is not in a haven.")
    if not 1 <= days <= MAX_DAYS:
        raise Refusal(f"Give from 1 to {MAX_DAYS} days.")
    draft.stamp = party.stamp


def resupply(draft: Draft, party: Party, days: int, *, force: bool = False) -> None:
    _check(draft, party, days, force)
    water = top_up(draft, party.id, "water", days)
    rations = top_up(draft, party.id, "ration", days)
    party = draft.get(Party, party.id)
    short = min(stock(draft, party, "ration"), stock(draft, party, "water")) < days * len(present(draft, party))
    line = "The party lays in {rations} rations and {water} water.{short}"
    draft.log(
        "supplies.bought",
        "deed",
        line,
        public=True,
        rations=rations,
        water=water,
        short=" It can carry no more." if short else "",
    )


def stay(clock: Clock, party: Party, days: int, *, force: bool = False) -> None:
    """Rest for whole days, or until the day that someone dies. The journal gets only what is of note."""
    draft = clock.draft
    _check(draft, party, days, force)
    open_action(draft, party, f"{counted(days, 'day')} in a haven")
    company = len(present(draft, party))
    for day in range(1, days + 1):
        clock.advance(party.id, party.minute + day * DAY_MINUTES, Activity(rest="haven", brief=True))
        if day < days and len(present(draft, party)) < company:
            draft.log("haven.stay_ends", "deed", "The stay ends after {days}.", public=True, days=counted(day, "day"))
            break
    log_energy(draft, party.id)
