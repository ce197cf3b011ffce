"""Whether a party can do something, and what it would cost, before any die is rolled."""

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.sums import Sum, Term
from hexjourney.rulebooks.journey.travel.burdens import burdens, cargo
from hexjourney.rulebooks.journey.travel.energy import able, is_down
from hexjourney.rulebooks.journey.travel.hours import watch_at
from hexjourney.rulebooks.journey.travel.land import JourneyTerrain
from hexjourney.rulebooks.journey.travel.party import Action, journey_party
from hexjourney.rulebooks.journey.travel.roads import RoadRules, way_energy
from hexjourney.rulebooks.journey.travel.toll import RESTFUL, Effort, tolls
from hexjourney.travel.climate import sky_over
from hexjourney.travel.locality import Locality, locality_at, zone_of
from hexjourney.travel.party import Party
from hexjourney.travel.steps import HexStep
from hexjourney.world.features import PathKind
from hexjourney.world.zones import Zone


def is_afloat(party: Party, locality: Locality, way: PathKind | None) -> bool:
    return party.has_boat and (locality.terrain.water or way == "river")


def unfit(campaign: Campaign, party: Party, *, afloat: bool) -> str:
    """Why the party cannot move, if it cannot."""
    loads = burdens(campaign, party, afloat=afloat)
    for id, burden in loads.items():
        if is_down(campaign, id):
            if id not in party.carried and not afloat:
                return f"{campaign.get(Character, id).name} cannot walk. Rest, or click their card to carry them."
        elif burden.overloaded:
            name = campaign.get(Character, id).name
            return f"{name} carries {burden.load:g}, which is more than an Endurance of {burden.endurance}."
    for carrier in party.with_it:
        if (burden := cargo(campaign, party, carrier)).overloaded:
            return f"{carrier.name} carries {burden.load:g}, which is more than its capacity of {burden.endurance}."
    return ""


def why_not(campaign: Campaign, party: Party, action: Action, step: HexStep | None = None) -> str:
    """Why the rules forbid an action. The GM can overrule these."""
    if action in RESTFUL:
        return ""
    if step and step.barred:
        return step.barred
    if not able(campaign, party):
        return "Nobody is fit to do anything but rest."
    if action in ("travel", "explore"):
        locality = step.locality if step else locality_at(campaign, party.map, party.hex)
        return unfit(campaign, party, afloat=is_afloat(party, locality, step.way if step else None))
    return ""


def sentry_for(campaign: Campaign, party: Party) -> str:
    """Pick who keeps this watch: the named sentry, or else each in turn."""
    fit = [character.id for character in able(campaign, party)]
    named = journey_party(campaign, party.id).sentry
    if named in fit:
        return named
    return fit[watch_at(party.minute) % len(fit)] if fit else ""


def effort_of(
    campaign: Campaign,
    party: Party,
    action: Action,
    locality: Locality,
    zone: Zone | None,
    way: PathKind | None,
    less: int = 0,
) -> Effort:
    """How a watch is spent on an action that ends at this place. `less` is terrain energy saved by a special."""
    sky = sky_over(campaign, party, locality, zone)
    if action in ("travel", "explore"):
        energy = way_energy(
            campaign.settings(RoadRules), way, JourneyTerrain.of(locality.terrain).energy, party.has_boat
        )
        name = way if way and energy != JourneyTerrain.of(locality.terrain).energy else locality.terrain.name.lower()
        ground: Term = name, max(min(1, energy), energy - less)
        return Effort(action, sky, ground, is_afloat(party, locality, way))
    haven = bool(zone and zone.haven)
    camp = action in RESTFUL and (action == "camp" or journey_party(campaign, party.id).camp != "none")
    sentry = sentry_for(campaign, party) if camp and not haven else ""
    effort = Effort(action, sky, camp=camp, haven=haven, sentry=sentry)
    if action in RESTFUL and haven:
        effort.rest = "haven"
    elif camp:
        effort.rest = "camp"
    return effort


def expected_tolls(campaign: Campaign, party: Party, action: Action, step: HexStep | None = None) -> dict[str, Sum]:
    """What the next watch would do to each character's energy. With no step, travel is through land like this."""
    locality = step.locality if step else locality_at(campaign, party.map, party.hex)
    zone = step.zone if step else zone_of(campaign, party)
    return tolls(campaign, party, effort_of(campaign, party, action, locality, zone, step.way if step else None))
