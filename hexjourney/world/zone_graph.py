"""One hex's zones as a graph, and the ways through it."""

import math
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.hexes import Hex, Layout, Point
from hexjourney.core.journal import place_id
from hexjourney.world.zones import OPEN_GROUND, SIDES, Link, Zone, ZoneLinks, zones_by_hex

if TYPE_CHECKING:
    import networkx as nx

# The ids of the hidden zones and links that a party has found. None is the GM, who knows them all.
Known = Container[str] | None
_OBSTACLE_COST = 3


def link_id(place: str, link: Link) -> str:
    """Give what a party's knowledge calls a hidden link of the hex with this `place_id`."""
    return f"{place}/{link.start}>{link.end}"


class Way(NamedTuple):
    """One way through a hex. `links[n]` leads on from `nodes[n]`. `zones` are those among the nodes, in order."""

    nodes: tuple[str, ...]
    links: tuple[Link, ...]
    zones: tuple[Zone, ...]
    cost: float


@dataclass(frozen=True, eq=False)
class ZoneGraph:
    """A hex's zones, sides and open ground, and the links between them.

    Open ground reaches each side that no zone bars, and each zone that has no link of its own.
    `drawn` are the GM's links and `implied` the rest. A destroyed zone bars nothing and leads nowhere.
    """

    place: str
    zones: dict[str, Zone]
    destroyed: dict[str, Zone]
    drawn: tuple[Link, ...]
    implied: tuple[Link, ...]
    spots: dict[str, Point]

    @property
    def links(self) -> list[Link]:
        """Every link that can be walked, hidden or not."""
        return [link for link in self.drawn + self.implied if self.destroyed.keys().isdisjoint((link.start, link.end))]

    def link_id(self, link: Link) -> str:
        return link_id(self.place, link)

    def name(self, node: str, layout: Layout) -> str:
        if node in SIDES:
            return f"{layout.side_name(SIDES.index(node)).capitalize()} side"
        zone = self.zones.get(node) or self.destroyed.get(node)
        return zone.name if zone else "Open ground"

    def _usable(self, link: Link, known: Known) -> bool:
        if known is None:
            return True
        if link.hidden and self.link_id(link) not in known:
            return False
        # A zone that bars a side cannot be missed: whoever comes that way walks into it.
        zones = (self.zones[node] for node in (link.start, link.end) if node in self.zones)
        return all(zone.visibility in ("landmark", "open") or zone.bars or zone.id in known for zone in zones)

    def _cost(self, link: Link, node: str) -> float:
        zone = self.zones.get(node)
        entering = 1 + max(0, zone.danger) + _OBSTACLE_COST * len(zone.obstacles) if zone else 0.25
        return entering + _OBSTACLE_COST if link.obstacle else entering

    def network(self, known: Known = None) -> "nx.DiGraph[str]":
        """The usable links as a networkx graph, in which each edge has its `link` and its `cost`."""
        import networkx as nx

        network: nx.DiGraph[str] = nx.DiGraph()
        network.add_nodes_from((OPEN_GROUND, *SIDES, *self.zones))
        for link in self.links:
            if self._usable(link, known):
                directions = [(link.start, link.end)]
                if not link.one_way:
                    directions.append((link.end, link.start))
                for start, end in directions:
                    # The first link between two nodes stands, so one that she drew overrules an implied one.
                    if not network.has_edge(start, end):
                        network.add_edge(start, end, link=link, cost=self._cost(link, end))
        return network

    def ways(self, start: str, end: str, known: Known = None, limit: int = 4) -> list[Way]:
        """The cheapest ways between two nodes, cheapest first. A node that is gone counts as open ground."""
        start, end = (node if node in SIDES or node in self.zones else OPEN_GROUND for node in (start, end))
        if not (self.zones or self.drawn):
            nodes = tuple(dict.fromkeys((start, OPEN_GROUND, end))) if start != end else (start,)
            links = tuple(_OPEN_LINKS[b if a == OPEN_GROUND else a] for a, b in pairwise(nodes))
            return [Way(nodes, links, (), 0.25 * len(links))]
        import networkx as nx

        network = self.network(known)
        try:
            found = list(islice(nx.shortest_simple_paths(network, start, end, "cost"), limit))
        except nx.NetworkXNoPath:
            return []
        return [self._way(network, nodes) for nodes in found]

    def _way(self, network: "nx.DiGraph[str]", nodes: list[str]) -> Way:
        edges = [network.edges[pair] for pair in pairwise(nodes)]
        zones = tuple(self.zones[node] for node in nodes if node in self.zones)
        return Way(tuple(nodes), tuple(edge["link"] for edge in edges), zones, sum(edge["cost"] for edge in edges))

    def cheapest(self, start: str, end: str, known: Known = None) -> Way | None:
        return next(iter(self.ways(start, end, known, 1)), None)

    def linked_zones(self, node: str, known: Known = None) -> list[Zone]:
        """The zones that can be reached from a node without passing through another zone."""
        if not self.zones:
            return []
        import networkx as nx

        network = self.network(known)
        node = node if node in network else OPEN_GROUND
        network.remove_edges_from([edge for edge in network.edges if edge[0] in self.zones and edge[0] != node])
        reached = nx.descendants(network, node)
        return [zone for zone in self.zones.values() if zone.id in reached]

    def unreachable(self) -> list[Zone]:
        """The zones that no way leads to from any side, even with every hidden link found."""
        return self._cut_off(outward=False)

    def inescapable(self) -> list[Zone]:
        """The zones that can be entered, but from which no way leads to a side."""
        unreachable = self.unreachable()
        return [zone for zone in self._cut_off(outward=True) if zone not in unreachable]

    def _cut_off(self, *, outward: bool) -> list[Zone]:
        if not self.zones:
            return []
        import networkx as nx

        network = self.network().reverse() if outward else self.network()
        joined = nx.multi_source_dijkstra_path_length(network, set(SIDES))
        return [zone for zone in self.zones.values() if zone.id not in joined]

    def positions(self, layout: Layout) -> dict[str, Point]:
        """Where to draw each node, in hex radii from the centre. Those that she has dragged stay put."""
        corners = layout.corners(Hex(0, 0))
        placed: dict[str, Point] = {OPEN_GROUND: (0, 0)}
        for side, (x, y), (next_x, next_y) in zip(SIDES, corners, corners[1:] + corners[:1], strict=True):
            placed[side] = ((x + next_x) / 2, (y + next_y) / 2)
        nodes = [OPEN_GROUND, *sorted(self.zones | self.destroyed)]
        placed |= {node: self.spots[node] for node in nodes if node in self.spots}
        links = [(link.start, link.end) for link in self.drawn + self.implied]
        # A zone that leads to a side has the best claim to the spots near it.
        by_a_side = {node for link in links if not set(link).isdisjoint(SIDES) for node in link}
        for node in sorted(nodes, key=lambda node: node not in by_a_side):
            if node not in placed:
                placed[node] = _free_spot(node, corners, placed, links)
        return placed


def gap_to_line(point: Point, start: Point, end: Point) -> float:
    """How far a point is from the line between two others."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = min(max(((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return math.dist(point, (start[0] + dx * along, start[1] + dy * along))


def _free_spot(node: str, corners: list[Point], placed: dict[str, Point], links: list[tuple[str, str]]) -> Point:
    """Find a spot near the linked nodes, with no link through a node. Unlike a spring layout, it moves no other."""
    linked = [placed[end] for link in links if node in link for end in link if end in placed]
    lines = [(placed[start], placed[end]) for start, end in links if start in placed and end in placed]

    def badness(spot: Point) -> float:
        crowding = sum(max(0, 0.42 - math.dist(spot, other)) for other in placed.values())
        blocking = sum(1 for line in lines if gap_to_line(spot, *line) < 0.14)
        blocked = sum(1 for end in linked for it in placed.values() if it != end and gap_to_line(it, spot, end) < 0.14)
        return round(24 * crowding + blocking + blocked + sum(math.dist(spot, end) for end in linked), 6)

    spots = [(x * reach, y * reach) for reach in (0.56, 0.76, 0.3) for x, y in corners]
    spots += [(placed[side][0] * 0.5, placed[side][1] * 0.5) for side in SIDES]
    return min(spots, key=badness)


_OPEN_LINKS = {side: Link(start=OPEN_GROUND, end=side) for side in SIDES}


def _implied(zones: dict[str, Zone], drawn: tuple[Link, ...]) -> Iterator[Link]:
    for number, side in enumerate(SIDES):
        barring = [zone for zone in zones.values() if number in zone.bars]
        yield from [Link(start=zone.id, end=side) for zone in barring] or [_OPEN_LINKS[side]]
    linked = {node for link in drawn for node in (link.start, link.end)}
    yield from (Link(start=OPEN_GROUND, end=id) for id in zones if id not in linked)


@derived
def zone_graph(campaign: Campaign, map_id: str, at: Hex) -> ZoneGraph:
    place = place_id(map_id, at)
    here = zones_by_hex(campaign, map_id).get(at, [])
    stored = campaign.find(ZoneLinks, place)
    zones = {zone.id: zone for zone in here if not zone.destroyed}
    destroyed = {zone.id: zone for zone in here if zone.destroyed}
    nodes = {OPEN_GROUND, *SIDES, *zones, *destroyed}
    drawn = tuple(link for link in (stored.links if stored else ()) if {link.start, link.end} <= nodes)
    pairs = [{link.start, link.end} for link in drawn]
    implied = tuple(link for link in _implied(zones, drawn) if {link.start, link.end} not in pairs)
    return ZoneGraph(place, zones, destroyed, drawn, implied, stored.spots if stored else {})
