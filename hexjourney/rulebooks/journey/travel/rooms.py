"""The rooms that a watch is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.sums import Sum, Term
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.watch import Room
from hexjourney.travel.locality import Locality
from hexjourney.world.merged_tables import static_obstacles
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.ways import Barrier
from hexjourney.world.zone_graph import Way, ZoneGraph
from hexjourney.world.zones import Zone

MAX_ROOMS = 60


class Leg(NamedTuple):
    """The rooms that a way must have, and the zones that it enters."""

    rooms: list[Room]
    zones: list[Zone]


def room_count(
    campaign: Campaign, locality: Locality, zones: Sequence[Zone], *more: Term, in_place: bool = False
) -> Sum:
    """Work out how many rooms a watch has. `more` are the weather, relief and the like."""
    rules = campaign.settings(WatchRules)
    dangers = [(zone.name, zone.danger) for zone in zones]
    count = Sum.of(("Base", rules.base_rooms), ("hex danger", locality.danger), *dangers, *more)
    if in_place:
        count = Sum(count.terms, int(count.total * rules.in_place), "a share for staying put")
    return count.at_least(1 if in_place else max(1, len(zones))).at_most(MAX_ROOMS)


def once_id(zone_id: str, obstacle: Obstacle) -> str:
    """Name a zone's static discovery, which is made once and then sits among what the party has found."""
    return f"{zone_id}/{obstacle.id}"


def leg_of(
    campaign: Campaign,
    locality: Locality,
    graph: ZoneGraph,
    way: Way,
    found: frozenset[str],
    behind: Sequence[str] = (),
) -> Leg:
    """List the rooms of a way. The zone that it starts in has had its room already, as have those `behind`."""
    leg = Leg([], [])
    for index, (link, node) in enumerate(zip(way.links, way.nodes[1:], strict=True)):
        if link.obstacle and (obstacle := campaign.find(Obstacle, link.obstacle)):
            name = f"Way to {graph.name(node, locality.map.layout)}"
            leg.rooms.append(
                Room(locality.hex, way.nodes[index] if way.nodes[index] in graph.zones else "", name, obstacle)
            )
        if (zone := graph.zones.get(node)) and node not in behind:
            forks = tuple(other.name for other in graph.linked_zones(node, found) if other.id not in way.nodes)
            statics = [each for each in static_obstacles(campaign, zone) if once_id(zone.id, each) not in found]
            leg.rooms.append(Room(locality.hex, zone.id, zone.name, next(iter(statics), None), forks))
            leg.rooms.extend(Room(locality.hex, zone.id, zone.name, obstacle) for obstacle in statics[1:])
            leg.zones.append(zone)
    return leg


def barrier_rooms(campaign: Campaign, at: Hex, barriers: Sequence[Barrier]) -> list[Room]:
    return [
        Room(at, "", barrier.name[:1].upper() + barrier.name[1:], obstacle.but(tn=max(0, obstacle.tn - barrier.ease)))
        for barrier in barriers
        if (obstacle := campaign.find(Obstacle, barrier.obstacle))
    ]


def plain_rooms(count: int, locality: Locality, zone: Zone | None, place: str = "") -> list[Room]:
    name = zone.name if zone else place or locality.terrain.name
    return [Room(locality.hex, zone.id if zone else "", name) for _ in range(count)]
