"""How a party that was left behind passes the time until another joins it."""

from hexjourney.rulebooks.journey.travel.depth import depth_of
from hexjourney.rulebooks.journey.travel.energy import able
from hexjourney.rulebooks.journey.travel.foraging import forage, refill_water
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY, start_of, watch_at
from hexjourney.rulebooks.journey.travel.party import Action, journey_party
from hexjourney.rulebooks.journey.travel.positions import roll_position
from hexjourney.rulebooks.journey.travel.readings import log_energy
from hexjourney.rulebooks.journey.travel.steps import effort_of
from hexjourney.rulebooks.journey.travel.toll import RESTFUL, Effort
from hexjourney.rulebooks.journey.travel.trips import light_effort
from hexjourney.travel.clock import Clock
from hexjourney.travel.locality import locality_at, zone_of
from hexjourney.travel.party import Party


def wait_by_routine(clock: Clock, party_id: str, until: int) -> None:
    """Keep a party where it is until this minute. It forages and rests as its routine says, and otherwise camps."""
    draft = clock.draft
    lacking = depth_of(draft) == "lacking"
    while (party := draft.get(Party, party_id)).minute < until:
        watch = watch_at(party.minute)
        end = min(until, start_of(watch + 1))
        action = journey_party(draft, party_id).routine[watch % WATCHES_A_DAY]
        forages = action == "forage" and end == start_of(watch + 1) and able(draft, party)
        if not (forages or action in RESTFUL):
            action = "camp"
        effort = light_effort(draft, party, action, fed=True) if lacking else _live_in_place(clock, party, action)
        clock.advance(party_id, end, effort)
    log_energy(draft, party_id)


def _live_in_place(clock: Clock, party: Party, action: Action) -> Effort:
    """Gather what one watch finds, with no obstacle drawn. Returns how the watch is spent."""
    draft = clock.draft
    draft.stamp = party.stamp
    locality = locality_at(draft, party.map, party.hex)
    zone = zone_of(draft, party)
    effort = effort_of(draft, party, action, locality, zone, None)
    effort.brief = True
    if action == "forage":
        survival = roll_position(draft, clock.unplayed_dice(party.id, "forage"), party, "survival")
        forage(draft, party.id, locality, zone, effort.sky, survival)
    refill_water(draft, party, locality, effort)
    return effort
