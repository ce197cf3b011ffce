"""Setting a party's date, and bringing it up to another's."""

from dataclasses import replace

from hexjourney.core.calendar import DAY_MINUTES, date_text
from hexjourney.travel.clock import Activity, Clock
from hexjourney.travel.listeners import CONDITIONS, MEMBERS_CONDITIONS
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import Party
from hexjourney.travel.reminders import REMINDERS, raise_reminders
from hexjourney.world.maps import HexMap

# The most days that one step plays through.
MAX_DAYS = 360


def skip_excess(clock: Clock, party: Party, until: int) -> None:
    """Pass what cannot be played of a span: all but its last `MAX_DAYS`, or all of it if the party's map is gone."""
    if clock.draft.find(HexMap, party.map):
        until -= MAX_DAYS * DAY_MINUTES
    dated = CONDITIONS, MEMBERS_CONDITIONS, REMINDERS
    replace(clock, listeners=dated).advance(party.id, until, Activity(brief=True))


def set_date(clock: Clock, party: Party, minute: int) -> None:
    """Move a party's clock for the GM. Forwards, it rests and spends nothing. Backwards, nothing is undone."""
    draft = clock.draft
    if minute == party.minute:
        return
    if minute > party.minute:
        skip_excess(clock, party, minute)
        idling = Activity(rest="camp", tiring=False, fed=True, wearing=False, brief=True)
        if in_haven(draft, party):
            idling.rest = "haven"
        clock.advance(party.id, minute, idling)
    else:
        raise_reminders(draft, clock.turn_back(party.id, minute), minute)
    draft.stamp = draft.get(Party, party.id).stamp
    line = "The GM sets the clock to {date}."
    draft.log("clock.set", "overrule", line, public="It is {date}.", date=date_text(draft, minute))
