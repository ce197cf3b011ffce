"""What a party can do in one step in a haven."""

from hexjourney.core.calendar import DAY, duration_text
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.prompts import Roller
from hexjourney.rulebooks.journey.travel.actions import log_heading
from hexjourney.rulebooks.journey.travel.closing import move_clock
from hexjourney.rulebooks.journey.travel.energy import vigour_of
from hexjourney.rulebooks.journey.travel.steps import effort_of, why_idle
from hexjourney.rulebooks.journey.travel.supplies import stock, top_up
from hexjourney.rulebooks.journey.travel.toll import take_toll
from hexjourney.travel.climate import check_weather
from hexjourney.travel.locality import in_haven, locality_at, zone_of
from hexjourney.travel.party import Party, present
from hexjourney.travel.wording import log_each, short_names

MAX_DAYS = 360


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
    water, rations = top_up(draft, party.id, "water", days), top_up(draft, party.id, "ration", days)
    party = draft.get(Party, party.id)
    short = min(stock(draft, party, "ration"), stock(draft, party, "water")) < days * len(present(draft, party))
    line = "The party lays in {rations} rations and {water} water.{short}"
    draft.log(line, public=line, rations=rations, water=water, short=" It can carry no more." if short else "")


def stay(draft: Draft, roller: Roller, party: Party, days: int, *, force: bool = False) -> None:
    """Rest for whole days. The watches are played in full, but the journal gets only the outcome."""
    _check(draft, party, days, force)
    draft.scene(f"watch:{party.id}:{party.watch}")
    log_heading(draft, party, f"{duration_text(days * DAY)} in a haven")
    site, zone = locality_at(draft, party.map, party.hex), zone_of(draft, party)
    for left in reversed(range(days * DAY)):
        unlogged = len(draft.lines)
        effort = effort_of(draft, party, "rest", site, zone, None)
        effort.haven, effort.sentry = True, ""
        take_toll(draft, party, effort)
        party = draft.get(Party, party.id)
        if not left:
            # Only the weather that they step out into matters, and by then a change is overdue.
            party = check_weather(draft, roller, party.but(wi=party.wi + days * DAY), effort.sky)
        del draft.lines[unlogged:]
        move_clock(draft, party, 1, restful=True, haven=True)
        party = draft.get(Party, party.id)
    people = present(draft, party)
    levels = [(name, vigour_of(draft, each).energy) for each, name in zip(people, short_names(people), strict=True)]
    log_each(draft, "Energy: ", "{#a} {#b}", levels, public=True)
