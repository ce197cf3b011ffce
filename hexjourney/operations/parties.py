"""Changes to whole parties that join the shared roster to the clock and to Journey's records."""

from collections.abc import Sequence

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import Roller
from hexjourney.operations.runner import waiting
from hexjourney.operations.timekeeping import clock_for
from hexjourney.rulebooks.journey.travel.readings import Reading, merge_readings, take_reading
from hexjourney.rulebooks.journey.travel.steps import refuse_if_held_up
from hexjourney.rulebooks.journey.travel.trips import Trip
from hexjourney.rulebooks.journey.travel.waiting import wait_by_routine
from hexjourney.rulebooks.journey.travel.watch import Watch
from hexjourney.travel import dates, roster
from hexjourney.travel.party import Party
from hexjourney.travel.reminders import spare_repeats


def _free_party(campaign: Campaign, party_id: str) -> Party:
    """The party, provided that no fight or obstacle holds it."""
    party = campaign.get(Party, party_id)
    roster.refuse_in_a_fight(campaign, party)
    refuse_if_held_up(campaign, party)
    return party


@procedure("party.set_clock")
def set_clock(draft: Draft, roller: Roller, /, *, party: str, minute: int) -> None:
    dates.set_date(clock_for(draft, roller), _free_party(draft, party), minute)
    take_reading(draft, draft.get(Party, party))


@procedure("party.join")
def join(draft: Draft, roller: Roller, /, *, party: str, other: str) -> None:
    """Bring the other party into this one, once whichever is behind has waited out the difference."""
    if run := waiting(draft, other):
        raise Refusal(f"The other party's “{run.label}” is waiting for an answer. Give it, or cancel, first.")
    behind, ahead = sorted((_free_party(draft, party), _free_party(draft, other)), key=lambda each: each.minute)
    if behind.minute < ahead.minute:
        clock = clock_for(draft, roller)
        spare_repeats(draft, behind, ahead)
        draft.stamp = behind.stamp
        draft.log("party.waits", "scene", "{name} waits for {other}.", public=True, name=behind.name, other=ahead.name)
        dates.skip_excess(clock, behind, ahead.minute)
        wait_by_routine(clock, behind.id, ahead.minute)
    host = draft.get(Party, party)
    guest = draft.get(Party, other)
    merge_readings(draft, guest, host)
    _forget_watches(draft, other)
    roster.join_parties(draft, host, guest)


def split(draft: Draft, party: Party, name: str, members: Sequence[str]) -> Party:
    refuse_if_held_up(draft, party)
    return roster.split_party(draft, party, name, members)


def disband(draft: Draft, party: Party) -> None:
    roster.disband(draft, party)
    _forget_watches(draft, party.id)


def put_at(draft: Draft, party: Party, map_id: str, at: Hex) -> None:
    """Move a party to any hex in no time, and drop any obstacle in hand."""
    roster.put_at(draft, party, map_id, at)
    draft.delete(Watch, party.id)


def set_believed(draft: Draft, party: Party, at: Hex | None) -> None:
    refuse_if_held_up(draft, party)
    roster.set_believed(draft, party, at)


def _forget_watches(draft: Draft, party_id: str) -> None:
    for reading in draft.tagged(Reading, party_id):
        draft.delete(Reading, reading.id)
    draft.delete(Watch, party_id)
    draft.delete(Trip, party_id)
