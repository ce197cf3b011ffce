"""A party's route, planned at the costs that its travel rules give."""

from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex, distance
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.party import Party
from hexjourney.travel.protocol import travel_rules_of
from hexjourney.world.maps import HexMap
from hexjourney.world.routes import Traveller, find_outward_route, within_steps


def traveller(campaign: Campaign, party: Party, aim: str = "fastest") -> Traveller:
    costs = travel_rules_of(campaign).step_costs(campaign, party, aim)
    return Traveller(party.has_boat, knowledge_of(campaign, party.id, party.map).found, costs)


def plan_route(campaign: Campaign, party: Party, goal: Hex, aim: str = "fastest") -> tuple[Hex, ...]:
    """Find a route from where the party believes that it is."""
    hex_map = campaign.get(HexMap, party.map)
    start = party.supposed if hex_map.holds(party.supposed) else party.hex
    return tuple(find_outward_route(campaign, hex_map, start, goal, traveller(campaign, party, aim)))


def route_ahead(campaign: Campaign, party: Party) -> tuple[Hex, ...]:
    """The party's route, less what is behind it, and planned afresh if it has left it."""
    route = party.route
    at = party.supposed
    if at in route:
        return route[route.index(at) + 1 :]
    if not route or distance(at, route[0]) == 1:
        return route
    return plan_route(campaign, party, route[-1], party.aim)


def within_reach(campaign: Campaign, party: Party, steps: int) -> list[Hex]:
    """List the hexes that the party can reach in this many steps."""
    hex_map = campaign.get(HexMap, party.map)
    return list(within_steps(campaign, hex_map, party.hex, steps, traveller(campaign, party)))
