"""One step from the party's hex to a neighbour: the way that it takes, and what lies across it."""

from dataclasses import dataclass

from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import neighbour, opposite
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.locality import Locality, locality_at
from hexjourney.travel.party import Party
from hexjourney.travel.zone_ways import way_from, way_in
from hexjourney.world.features import PathKind
from hexjourney.world.ways import Barrier, barriers, way_along
from hexjourney.world.zone_graph import Way, zone_graph
from hexjourney.world.zones import SIDES, Zone


@dataclass(slots=True)
class HexStep:
    """A step to a neighbouring hex.

    `out` and `in_` are the ways through zones, in hexes that have any. `barred` says why it cannot be taken.
    """

    side: int
    locality: Locality
    way: PathKind | None
    barriers: list[Barrier]
    out: Way | None
    in_: Way | None
    barred: str

    @property
    def zone(self) -> Zone | None:
        """The zone in which the step ends."""
        way = self.in_
        return way.zones[-1] if way and way.zones and way.zones[-1].id == way.nodes[-1] else None


def step_towards(campaign: Campaign, party: Party, side: int) -> HexStep:
    locality = locality_at(campaign, party.map, neighbour(party.hex, side))
    found = knowledge_of(campaign, party.id, party.map).found
    way = way_along(campaign, party.map, party.hex, side, found)
    met = barriers(campaign, party.map, party.hex, party.entered, side, party.has_boat, found)
    here = zone_graph(campaign, party.map, party.hex)
    there = zone_graph(campaign, party.map, locality.hex)
    zoned_here = here.zones or here.drawn
    zoned_there = there.zones or there.drawn
    out = way_from(here, party.zone, SIDES[side], found) if zoned_here else None
    in_ = way_in(there, opposite(side), found) if zoned_there else None
    barred = ""
    if not locality.map.holds(locality.hex):
        barred = "That way is off the map."
    elif locality.terrain.water and not party.has_boat and way != "road":
        barred = f"{locality.map.number(locality.hex)} is {locality.terrain.name.lower()}, and the party has no boat."
    elif any(barrier.kind == "wall" and not barrier.obstacle for barrier in met):
        barred = "A wall bars that way."
    elif (zoned_here and not out) or (zoned_there and not in_):
        barred = f"No known way through the zones leads {locality.map.layout.side_name(side)}."
    return HexStep(side, locality, way, met, out, in_, barred)


def arrived(party: Party, step: HexStep) -> Party:
    """The party as it stands at the end of a step."""
    return party.but(hex=step.locality.hex, zone=step.zone.id if step.zone else "", entered=opposite(step.side))


def step_title(step: HexStep) -> str:
    """Name where a step leads, such as `0406 Old Mill, Farmland, by the road`."""
    locality = step.locality
    names = locality.key.title if locality.key else "", locality.terrain.name, step.way and f"by the {step.way}"
    return f"{locality.map.number(locality.hex)} {', '.join(filter(None, names))}"


def step_remarks(party: Party, step: HexStep) -> list[str]:
    """Word what a step crosses, and the zones that it passes through."""
    remarks = [f"Crosses {barrier.name}" for barrier in step.barriers]
    zones = [zone.name for way in (step.out, step.in_) if way for zone in way.zones if zone.id != party.zone]
    if zones:
        remarks.append(f"Through {', '.join(dict.fromkeys(zones))}")
    return remarks
