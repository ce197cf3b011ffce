"""Watches: Journey's way to name and spend the clock's minutes. They are numbered from the first midnight."""

from hexjourney.core.calendar import DAY_PARTS, PART_MINUTES
from hexjourney.core.words import counted
from hexjourney.travel.clock import Activity, Clock
from hexjourney.travel.party import Party

WATCHES = DAY_PARTS
WATCHES_A_DAY = len(WATCHES)
WATCH_MINUTES = PART_MINUTES


def watch_at(minute: int) -> int:
    """The watch that holds this minute."""
    return minute // WATCH_MINUTES


def start_of(watch: int) -> int:
    """The first minute of a watch."""
    return watch * WATCH_MINUTES


def next_watch(party: Party) -> int:
    """The watch of the party's next action: the present one, unless more than half of it has gone."""
    watch, gone = divmod(party.minute, WATCH_MINUTES)
    return watch if 2 * gone <= WATCH_MINUTES else watch + 1


def wait_for_watch(clock: Clock, party: Party, activity: Activity) -> Party:
    """Let the end of a watch go by, if too little of it is left for an action."""
    start = start_of(next_watch(party))
    if start <= party.minute:
        return party
    clock.advance(party.id, start, activity)
    return clock.draft.get(Party, party.id)


def finish_watch(clock: Clock, party_id: str, activity: Activity) -> bool:
    """Pass the rest of the party's present watch. Returns whether something of note happened."""
    now = clock.draft.get(Party, party_id).minute
    return clock.advance(party_id, start_of(watch_at(now) + 1), activity)


def watches_text(watches: int) -> str:
    """A number of watches in words, such as `2 days, 1 watch`."""
    days, rest = divmod(watches, WATCHES_A_DAY)
    parts = [counted(days, "day")] if days else []
    if rest or not days:
        parts.append(counted(rest, "watch", "watches"))
    return ", ".join(parts)
