"""The procedures of a party that are alike in every rulebook."""

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import Roller
from hexjourney.operations.runner import waiting
from hexjourney.operations.timekeeping import clock_for
from hexjourney.travel import dates, roster, sight
from hexjourney.travel.party import Party
from hexjourney.travel.protocol import travel_rules_of
from hexjourney.travel.readiness import refuse_if_held_up, refuse_in_a_fight, why_fighting, why_idle
from hexjourney.travel.reminders import spare_repeats


def _free_party(campaign: Campaign, party_id: str) -> Party:
    """The party, provided that no fight or obstacle holds it."""
    party = campaign.get(Party, party_id)
    refuse_in_a_fight(campaign, party)
    refuse_if_held_up(campaign, party)
    return party


@procedure("party.set_clock")
def set_clock(draft: Draft, roller: Roller, /, *, party: str, minute: int) -> None:
    dates.set_date(clock_for(draft, roller), _free_party(draft, party), minute)
    travel_rules_of(draft).after_setting_clock(draft, draft.get(Party, party))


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
        travel_rules_of(draft).wait(clock, behind.id, ahead.minute)
    roster.join_parties(draft, draft.get(Party, party), draft.get(Party, other))


@procedure("rumour.roll")
def roll_rumour(draft: Draft, roller: Roller, /, *, party: str) -> None:
    sight.roll_rumour(draft, roller, draft.get(Party, party), travel_rules_of(draft).rumour_reach(draft))


def why_busy(campaign: Campaign, party: Party) -> str:
    """Say why the party cannot begin an action now, if it cannot."""
    if reason := why_fighting(campaign, party):
        return reason
    if run := waiting(campaign, party.id):
        return f"“{run.label}” is waiting for an answer."
    return why_idle(campaign, party)
