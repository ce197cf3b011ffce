"""Reminders: each comes up once for a party, with its date."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from operator import attrgetter

from hexjourney.core.calendar import PART_MINUTES, Reminder, date_text
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.draft import Draft
from hexjourney.travel.clock import Listener, Stretch
from hexjourney.travel.party import Party

_MINUTE = attrgetter("minute")


@derived
def reminders_by_date(campaign: Campaign) -> list[Reminder]:
    return sorted(campaign.all(Reminder), key=_MINUTE)


def raise_reminders(draft: Draft, party: Party, until: int) -> bool:
    """Log the party's reminders from its present part of the day up to this minute. Returns whether there were any."""
    dated = reminders_by_date(draft)
    first = bisect_left(dated, party.minute - party.minute % PART_MINUTES, key=_MINUTE)
    reached = dated[first : bisect_right(dated, until, key=_MINUTE)]
    due = [each for each in reached if each.party in ("", party.id) and each.id not in party.reminded]
    if not due:
        return False
    stamp = draft.stamp
    for reminder in due:
        draft.stamp = replace(party.stamp, minute=max(party.minute, reminder.minute))
        date = date_text(draft, reminder.minute)
        draft.log("clock.reminder", "reminder", "Reminder: {text} ({date})", text=reminder.text, date=date)
    draft.stamp = stamp
    draft.put(party.but(reminded=(*party.reminded, *(reminder.id for reminder in due))))
    return True


def _hear(stretch: Stretch) -> None:
    if reminders_by_date(stretch.draft):
        stretch.notable |= raise_reminders(stretch.draft, stretch.party, stretch.end)


REMINDERS = Listener(_hear)


def copy_reminders(draft: Draft, party: Party, new_party_id: str) -> None:
    """Give a party that splits off its own copy of each of the old party's reminders that is still to come."""
    for reminder in draft.all(Reminder):
        if reminder.party == party.id and reminder.minute >= party.minute and reminder.id not in party.reminded:
            draft.put(reminder.but(id=draft.new_id(), party=new_party_id))


def spare_repeats(draft: Draft, party: Party, other: Party) -> None:
    """Keep whatever has come up for the other party, or a copy of it, from coming up for this one."""
    reminders = draft.all(Reminder)
    heard = {(each.minute, each.text) for each in reminders if each.id in other.reminded}
    repeats = [each.id for each in reminders if (each.minute, each.text) in heard]
    draft.put(party.but(reminded=tuple(dict.fromkeys((*party.reminded, *repeats)))))


def hand_over_reminders(draft: Draft, other: Party, party: Party) -> None:
    """Give one party the other's own reminders, less those that it has a copy of."""
    reminders = draft.all(Reminder)
    own = {(each.minute, each.text) for each in reminders if each.party == party.id}
    for reminder in reminders:
        if reminder.party != other.id:
            continue
        if (reminder.minute, reminder.text) in own:
            draft.delete(Reminder, reminder.id)
        else:
            draft.put(reminder.but(party=party.id))
