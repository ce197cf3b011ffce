"""The ways that a party takes through a hex's zones."""

from functools import lru_cache

from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.prompts import Option, Roller
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.locality import Locality
from hexjourney.travel.party import Party
from hexjourney.world.zone_graph import Way, ZoneGraph, zone_graph
from hexjourney.world.zones import OPEN_GROUND, SIDES, Zone


def ranging(graph: ZoneGraph) -> Zone | None:
    """Find the zone that lies over this whole hex: one of several hexes, with no link or barred side here."""
    linked = {node for link in graph.drawn for node in (link.start, link.end)}
    return next((z for z in graph.zones.values() if len(z.hexes) > 1 and not z.bars and z.id not in linked), None)


@lru_cache(maxsize=256)
def way_in(graph: ZoneGraph, side: int, found: frozenset[str]) -> Way | None:
    """Find the way from a side to where a traveller stops: a haven with nothing in the way, or else the open."""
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
    """Find the cheapest known way from a node. A party knows the zone that it stands in, even a hidden one."""
    return graph.cheapest(node or OPEN_GROUND, goal, found | {node})


def picked_way(
    roller: Roller, party: Party, locality: Locality, graph: ZoneGraph, goal: str, found: frozenset[str]
) -> Way:
    """Have the party pick its way link by link, among those that still lead to the goal."""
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
            if edges[node]["link"].obstacle or (zone and zone.obstacles):
                detail.append("An obstacle lies this way")
            options.append(Option(node, graph.name(node, locality.map.layout), ". ".join(detail)))
        hint = f"From {graph.name(nodes[-1], locality.map.layout)}. The cheapest way is first."
        if not options:
            raise Refusal("No known way leads there.")
        chosen = roller.choose("rooms.way", "Which way?", party.actor, options, role="move", hint=hint)
        links.append(edges[chosen]["link"])
        nodes.append(chosen)
    return Way(tuple(nodes), tuple(links), tuple(graph.zones[node] for node in nodes if node in graph.zones), 0)


def destinations(campaign: Campaign, party: Party) -> dict[str, str]:
    """Name each node that is one known link from where the party stands."""
    graph = zone_graph(campaign, party.map, party.hex)
    found = knowledge_of(campaign, party.id, party.map).found
    here = party.zone if party.zone in graph.zones else OPEN_GROUND
    reached = {zone.id: zone.name for zone in graph.linked_zones(here, found | {here}) if zone.id != here}
    way = way_from(graph, here, OPEN_GROUND, found) if here != OPEN_GROUND else None
    return reached | ({OPEN_GROUND: "Open ground"} if way and len(way.zones) == 1 else {})
