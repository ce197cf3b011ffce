"""Whether a party is free to do anything."""

from hexjourney.combat.fight import Combatant, Fight
from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.travel.party import Party, present
from hexjourney.travel.protocol import travel_rules_of, why_no_travel
from hexjourney.world.maps import HexMap

_HELD_UP = "An obstacle is in the way. Settle it or skip it first."


def why_idle(campaign: Campaign, party: Party) -> str:
    """Say why the party can do nothing at all, if so. The GM cannot overrule these."""
    if reason := why_no_travel(campaign):
        return reason
    if campaign.find(HexMap, party.map) is None:
        return "The party's map is no longer in the campaign. Put the party on another."
    if travel_rules_of(campaign).obstacle_in_way(campaign, party):
        return _HELD_UP
    return "" if present(campaign, party) else "Nobody is with the party."


def why_fighting(campaign: Campaign, party: Party) -> str:
    """Say who holds the party in a fight, if anyone does. A fight that was begun by hand belongs to no party."""
    if campaign.tagged(Fight, party.id):
        return f"{party.name} is in a fight. End it first."
    for id in party.members:
        if id not in party.absent and (who := campaign.find(Combatant, id)):
            return f"{who.name} is in a fight. End it first."
    return ""


def refuse_in_a_fight(campaign: Campaign, party: Party) -> None:
    if reason := why_fighting(campaign, party):
        raise Refusal(reason)


def refuse_if_held_up(campaign: Campaign, party: Party) -> None:
    if travel_rules_of(campaign).obstacle_in_way(campaign, party):
        raise Refusal(_HELD_UP)
