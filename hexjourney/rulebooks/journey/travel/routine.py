"""Time on the daily routine."""

from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY, next_watch
from hexjourney.rulebooks.journey.travel.party import Action, Routine, journey_party
from hexjourney.rulebooks.journey.travel.toll import is_mealtime
from hexjourney.travel.party import Party


def next_action(campaign: Campaign, party: Party) -> Action:
    """What the routine gives for the party's next watch. Refuses a routine that would never get anywhere."""
    return _marching_routine(campaign, party)[next_watch(party) % WATCHES_A_DAY]


def can_march(campaign: Campaign, party: Party) -> bool:
    return "travel" in journey_party(campaign, party.id).routine


def _marching_routine(campaign: Campaign, party: Party) -> Routine:
    routine = journey_party(campaign, party.id).routine
    if "travel" not in routine:
        raise Refusal("The daily routine has no watch of travel.")
    return routine


def watches_for(campaign: Campaign, party: Party, hexes: int) -> int:
    """Count the watches that this many hexes take on the daily routine, from now."""
    routine = _marching_routine(campaign, party)
    if not hexes:
        return 0
    days, left = divmod(hexes - 1, routine.count("travel"))
    first = next_watch(party)
    marches = [later for later in range(WATCHES_A_DAY) if routine[(first + later) % WATCHES_A_DAY] == "travel"]
    return days * WATCHES_A_DAY + marches[left] + 1


def meals_in(campaign: Campaign, party: Party, watches: int) -> int:
    """How many meals fall in the party's next so many watches."""
    days, rest = divmod(watches, WATCHES_A_DAY)
    if any(is_mealtime(campaign, next_watch(party) + later) for later in range(rest)):
        return days + 1
    return days
