"""Whether a party can do something, and what it would cost, before any die is rolled."""

from dataclasses import dataclass

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import neighbour, opposite
from hexjourney.core.sums import Sum, Term
from hexjourney.rulebooks.journey.travel.burdens import burdens, cargo
from hexjourney.rulebooks.journey.travel.energy import able, is_down
from hexjourney.rulebooks.journey.travel.hours import watch_at
from hexjourney.rulebooks.journey.travel.land import JourneyTerrain
from hexjourney.rulebooks.journey.travel.roads import RoadRules, way_energy
from hexjourney.rulebooks.journey.travel.rooms import way_from, way_in
from hexjourney.rulebooks.journey.travel.toll import RESTFUL, Effort, tolls
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.climate import sky_over
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.locality import Locality, locality_at, zone_of
from hexjourney.travel.party import Action, Party, present
from hexjourney.world.features import PathKind
from hexjourney.world.maps import HexMap
from hexjourney.world.ways import Barrier, barriers, way_along
from hexjourney.world.zone_graph import Way, zone_graph
from hexjourney.world.zones import SIDES, Zone

_HELD_UP = "An obstacle is in the way. Settle it or skip it first."


@dataclass(slots=True)
class Step:
    """From the party's hex to a neighbour. `out` and `in_` are the ways through zones, in hexes that have any."""

    side: int
    site: Locality
    way: PathKind | None
    barriers: list[Barrier]
    out: Way | None
    in_: Way | None
    barred: str

    @property
    def zone(self) -> Zone | None:
        """Where it ends."""
        way = self.in_
        return way.zones[-1] if way and way.zones and way.zones[-1].id == way.nodes[-1] else None


def step_towards(campaign: Campaign, party: Party, side: int) -> Step:
    site = locality_at(campaign, party.map, neighbour(party.hex, side))
    found = knowledge_of(campaign, party.id, party.map).found
    way = way_along(campaign, party.map, party.hex, side, found)
    met = barriers(campaign, party.map, party.hex, party.entered, side, party.has_boat, found)
    here = zone_graph(campaign, party.map, party.hex)
    there = zone_graph(campaign, party.map, site.hex)
    zoned_here = here.zones or here.drawn
    zoned_there = there.zones or there.drawn
    out = way_from(here, party.zone, SIDES[side], found) if zoned_here else None
    in_ = way_in(there, opposite(side), found) if zoned_there else None
    barred = ""
    if not site.map.holds(site.hex):
        barred = "That way is off the map."
    elif site.terrain.water and not party.has_boat and way != "road":
        barred = f"{site.map.number(site.hex)} is {site.terrain.name.lower()}, and the party has no boat."
    elif any(barrier.kind == "wall" and not barrier.obstacle for barrier in met):
        barred = "A wall bars that way."
    elif (zoned_here and not out) or (zoned_there and not in_):
        barred = f"No known way through the zones leads {site.map.layout.side_name(side)}."
    return Step(side, site, way, met, out, in_, barred)


def is_afloat(party: Party, site: Locality, way: PathKind | None) -> bool:
    return party.has_boat and (site.terrain.water or way == "river")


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


def why_idle(campaign: Campaign, party: Party) -> str:
    """Why the party can do nothing at all. The GM cannot overrule these."""
    if campaign.find(HexMap, party.map) is None:
        return "The party's map is no longer in the campaign. Put the party on another."
    if open_watch(campaign, party.id):
        return _HELD_UP
    return "" if present(campaign, party) else "Nobody is with the party."


def refuse_if_held_up(campaign: Campaign, party: Party) -> None:
    if open_watch(campaign, party.id):
        raise Refusal(_HELD_UP)


def why_not(campaign: Campaign, party: Party, action: Action, step: Step | None = None) -> str:
    """Why the rules forbid an action. The GM can overrule these."""
    if action in RESTFUL:
        return ""
    if step and step.barred:
        return step.barred
    if not able(campaign, party):
        return "Nobody is fit to do anything but rest."
    if action in ("travel", "explore"):
        site = step.site if step else locality_at(campaign, party.map, party.hex)
        return unfit(campaign, party, afloat=is_afloat(party, site, step.way if step else None))
    return ""


def sentry_for(campaign: Campaign, party: Party) -> str:
    """The named sentry, or else each in turn."""
    fit = [character.id for character in able(campaign, party)]
    if party.sentry in fit:
        return party.sentry
    return fit[watch_at(party.minute) % len(fit)] if fit else ""


def effort_of(
    campaign: Campaign,
    party: Party,
    action: Action,
    site: Locality,
    zone: Zone | None,
    way: PathKind | None,
    less: int = 0,
) -> Effort:
    """How a watch is spent on an action that ends at this place. `less` is terrain energy saved by a special."""
    sky = sky_over(campaign, party, site, zone)
    if action in ("travel", "explore"):
        energy = way_energy(campaign.settings(RoadRules), way, JourneyTerrain.of(site.terrain).energy, party.has_boat)
        name = way if way and energy != JourneyTerrain.of(site.terrain).energy else site.terrain.name.lower()
        ground: Term = name, max(min(1, energy), energy - less)
        return Effort(action, sky, ground, is_afloat(party, site, way))
    haven = bool(zone and zone.haven)
    camp = action in RESTFUL and (action == "camp" or party.camp != "none")
    sentry = sentry_for(campaign, party) if camp and not haven else ""
    effort = Effort(action, sky, camp=camp, haven=haven, sentry=sentry)
    if action in RESTFUL and haven:
        effort.rest = "haven"
    elif camp:
        effort.rest = "camp"
    return effort


def expected_tolls(campaign: Campaign, party: Party, action: Action, step: Step | None = None) -> dict[str, Sum]:
    """What the next watch would do to each character's energy. With no step, travel is through land like this."""
    site = step.site if step else locality_at(campaign, party.map, party.hex)
    zone = step.zone if step else zone_of(campaign, party)
    return tolls(campaign, party, effort_of(campaign, party, action, site, zone, step.way if step else None))
