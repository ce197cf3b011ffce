"""The call for each thing that the GM can have a party do, with the rules' objection to it."""

from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex, side_towards
from hexjourney.rulebooks.journey.travel.depth import DepthChoice, depth_of, is_light
from hexjourney.rulebooks.journey.travel.party import TITLES, Action, journey_party
from hexjourney.rulebooks.journey.travel.procedures import march, set_out, take_watch
from hexjourney.rulebooks.journey.travel.routine import next_action
from hexjourney.rulebooks.journey.travel.rules import SpecialRules
from hexjourney.rulebooks.journey.travel.steps import why_not
from hexjourney.travel.party import Party
from hexjourney.travel.steps import step_towards
from hexjourney.travel.views import Attempt


def watch_attempt(campaign: Campaign, party: Party, action: Action, side: int = 0, to: str = "") -> Attempt:
    call = take_watch.call(
        party=party.id,
        action=action,
        side=side,
        to=to,
        special=_special(campaign, party),
        pick=campaign.settings(DepthChoice).pick_way,
    )
    return Attempt(TITLES[action], call, _objection(campaign, party, action, side))


def route_attempt(campaign: Campaign, party: Party, route: tuple[Hex, ...], aim: str, new: bool) -> Attempt:
    whole = is_light(campaign)
    action = "travel" if whole else next_action(campaign, party)
    special = _special(campaign, party)
    if new or whole:
        call = set_out.call(party=party.id, goal=route[-1], aim=aim, special=special)
    else:
        call = march.call(party=party.id, special=special)
    side = side_towards(party.supposed, route[0])
    return Attempt("Travel the Route", call, _objection(campaign, party, action, side))


def _special(campaign: Campaign, party: Party) -> str:
    """The special that the party has ready, unless the house rules have dropped it since."""
    name = journey_party(campaign, party.id).special
    return name if any(each.name == name for each in campaign.settings(SpecialRules).specials) else ""


def _objection(campaign: Campaign, party: Party, action: Action, side: int) -> str:
    step = step_towards(campaign, party, side) if action == "travel" else None
    if depth_of(campaign) == "lacking":
        return step.barred if step else ""
    return why_not(campaign, party, action, step)
