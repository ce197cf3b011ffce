"""The way through a hex's zones, and the rooms that a watch is made of."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.prompts import Option, Roller
from hexjourney.core.sums import Sum, Term
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.rulebooks.journey.travel.watch import Room
from hexjourney.travel.locality import Locality, locality_at
from hexjourney.travel.party import Party
from hexjourney.world.maps import HexMap
from hexjourney.world.merged_tables import static_obstacles
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.ways import Barrier
from hexjourney.world.zone_graph import Way, ZoneGraph, zone_graph
from hexjourney.world.zones import OPEN_GROUND, SIDES, Zone

MAX_ROOMS = 60


class Leg(NamedTuple):
    """The rooms that a way must have, and the zones that it enters."""

    rooms: list[Room]
    zones: list[Zone]


def room_count(campaign: Campaign, site: Locality, zones: Sequence[Zone], *more: Term, in_place: bool = False) -> Sum:
    """`more` are the weather, relief and the like. The floors come last."""
    rules = campaign.settings(WatchRules)
    dangers = [(zone.name, zone.danger) for zone in zones]
    count = Sum.of(("Base", rules.base_rooms), ("hex danger", site.danger), *dangers, *more)
    if in_place:
        count = Sum(count.terms, int(count.total * rules.in_place), "a share for staying put")
    return count.at_least(1 if in_place else max(1, len(zones))).at_most(MAX_ROOMS)


def crossing_rooms(campaign: Campaign, hex_map: HexMap, at: Hex, zones: Sequence[Zone] = ()) -> Sum:
    """The rooms of a crossing through these zones, off the road, in fair weather and with no relief."""
    return room_count(campaign, locality_at(campaign, hex_map.id, at), zones)


def once_id(zone_id: str, obstacle: Obstacle) -> str:
    """A static discovery is made once, and then sits among what the party has found."""
    return f"{zone_id}/{obstacle.id}"


def leg_of(
    campaign: Campaign, site: Locality, graph: ZoneGraph, way: Way, found: frozenset[str], behind: Sequence[str] = ()
) -> Leg:
    """The zone that a way starts in has had its room already, as have those `behind`."""
    leg = Leg([], [])
    for index, (link, node) in enumerate(zip(way.links, way.nodes[1:], strict=True)):
        if link.obstacle and (obstacle := campaign.find(Obstacle, link.obstacle)):
            name = f"Way to {graph.name(node, site.map.layout)}"
            leg.rooms.append(
                Room(site.hex, way.nodes[index] if way.nodes[index] in graph.zones else "", name, obstacle)
            )
        if (zone := graph.zones.get(node)) and node not in behind:
            forks = tuple(other.name for other in graph.linked_zones(node, found) if other.id not in way.nodes)
            statics = [each for each in static_obstacles(campaign, zone) if once_id(zone.id, each) not in found]
            leg.rooms.append(Room(site.hex, zone.id, zone.name, next(iter(statics), None), forks))
            leg.rooms.extend(Room(site.hex, zone.id, zone.name, obstacle) for obstacle in statics[1:])
            leg.zones.append(zone)
    return leg


def barrier_rooms(campaign: Campaign, at: Hex, barriers: Sequence[Barrier]) -> list[Room]:
    return [
        Room(at, "", barrier.name[:1].upper() + barrier.name[1:], obstacle.but(tn=max(0, obstacle.tn - barrier.ease)))
        for barrier in barriers
        if (obstacle := campaign.find(Obstacle, barrier.obstacle))
    ]


def plain_rooms(count: int, site: Locality, zone: Zone | None, place: str = "") -> list[Room]:
    name = zone.name if zone else place or site.terrain.name
    return [Room(site.hex, zone.id if zone else "", name) for _ in range(count)]


def ranging(graph: ZoneGraph) -> Zone | None:
    """A zone of several hexes, with no link or barred side here, lies over this whole hex."""
    linked = {node for link in graph.drawn for node in (link.start, link.end)}
    return next((z for z in graph.zones.values() if len(z.hexes) > 1 and not z.bars and z.id not in linked), None)


@lru_cache(maxsize=256)
def way_in(graph: ZoneGraph, side: int, found: frozenset[str]) -> Way | None:
    """From a side to where a traveller would stop: a haven with nothing in the way, or else the open."""
    start = SIDES[side]
    for zone in graph.zones.values():
        way = graph.cheapest(start, zone.id, found) if zone.haven else None
        if way and len(way.zones) == 1 and not any(link.obstacle for link in way.links):
            return way
    if (over := ranging(graph)) and (way := graph.cheapest(start, over.id, found | {over.id})):
        return way
    ways = (graph.cheapest(start, node, found) for node in (OPEN_GROUND, *graph.zones))
    return next(filter(None, ways), None)


@lru_cache(maxsize=256)
def way_from(graph: ZoneGraph, node: str, goal: str, found: frozenset[str]) -> Way | None:
    """A party knows the zone that it stands in, even a hidden one."""
    return graph.cheapest(node or OPEN_GROUND, goal, found | {node})


def picked_way(roller: Roller, party: Party, site: Locality, graph: ZoneGraph, goal: str, found: frozenset[str]) -> Way:
    """The party picks its way link by link, among those that still lead to the goal."""
    import networkx as nx

    network = graph.network(found | {party.zone})
    nodes = [party.zone if party.zone in graph.zones else OPEN_GROUND]
    links = []
    while nodes[-1] != goal:
        rest = network.subgraph(node for node in network if node not in nodes and (node == goal or node not in SIDES))
        costs = nx.single_source_dijkstra_path_length(rest.reverse(copy=False), goal, weight="cost")
        edges = network[nodes[-1]]
        options = []
        for node in sorted((node for node in edges if node in costs), key=lambda n: edges[n]["cost"] + costs[n]):
            zone = graph.zones.get(node)
            detail = [f"Danger {zone.danger:+}"] if zone else []
            detail += ["An obstacle lies this way"] * bool(edges[node]["link"].obstacle or (zone and zone.obstacles))
            options.append(Option(node, graph.name(node, site.map.layout), ". ".join(detail)))
        hint = f"From {graph.name(nodes[-1], site.map.layout)}. The cheapest way is first."
        if not options:
            raise Refusal("No known way leads there.")
        chosen = roller.choose("rooms.way", "Which way?", party.actor, options, role="move", hint=hint)
        links.append(edges[chosen]["link"])
        nodes.append(chosen)
    return Way(tuple(nodes), tuple(links), tuple(graph.zones[node] for node in nodes if node in graph.zones), 0)


def destinations(campaign: Campaign, party: Party, found: frozenset[str]) -> dict[str, str]:
    """The nodes that one watch of exploring can reach, by name."""
    graph = zone_graph(campaign, party.map, party.hex)
    here = party.zone if party.zone in graph.zones else OPEN_GROUND
    reached = {zone.id: zone.name for zone in graph.linked_zones(here, found | {here}) if zone.id != here}
    way = way_from(graph, here, OPEN_GROUND, found) if here != OPEN_GROUND else None
    return reached | ({OPEN_GROUND: "Open ground"} if way and len(way.zones) == 1 else {})
