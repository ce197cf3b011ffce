"""The cheapest route across a map, at whatever costs a rulebook puts on its steps."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import DIRECTIONS, Bounds, Hex, distance, neighbour, opposite
from hexjourney.world.disguised_ways import land_for_routes
from hexjourney.world.features import PathKind
from hexjourney.world.maps import HexMap, terrain_at
from hexjourney.world.terrain import BLANK, Terrain
from hexjourney.world.ways import (
    FOLLOWED,
    PAVED,
    edges_by_step,
    kinds_in,
    passes,
    path_sides,
    spans_by_hex,
    usable,
    way_along,
)

Costs = NDArray[np.float64]
MarkedSteps = NDArray[np.int64]
_WAYS = (None, *FOLLOWED)
_FIRST_SLACK = 12
# A cost too small to do more than break ties.
_TIE = 1e-4


def _one_a_hex(terrain: Terrain, way: PathKind | None) -> float:
    """Count every hex alike, with rough ground off the road to break ties."""
    return 1 if way in PAVED else 1 + _TIE * terrain.roughness


class StepCosts(NamedTuple):
    """What a route weighs. By default it is the one of fewest hexes."""

    ground: Callable[[Terrain, PathKind | None], float] = _one_a_hex
    """The cost, above 0, of entering a terrain along a kind of path or along none."""
    danger: float = _TIE
    """Added for each point of the hex's danger."""
    safer: Mapping[PathKind | None, int] = MappingProxyType({"road": 2, "trail": 1})
    """The points of danger that a kind of path takes off."""
    barrier: float = 10 * _TIE
    """Added for a climb or a ford."""


class Traveller(NamedTuple):
    """Who takes a route. `found` holds the hidden paths and fords that they know."""

    boat: bool = False
    found: frozenset[str] = frozenset()
    costs: StepCosts = StepCosts()


@derived
def _marked_steps(campaign: Campaign, map_id: str, boat: bool, found: frozenset[str]) -> MarkedSteps:
    """List the steps that are more than plain terrain, as rows of (q, r, side, way, half barriers). -1 is a wall."""
    steps: dict[tuple[Hex, int], list[int]] = {}
    for at, sides in path_sides(campaign, map_id).items():
        ways = {side: way_along(campaign, map_id, at, side, found) for side in sides}
        for side, way in ways.items():
            steps.setdefault((at, side), [0, 0])[0] = _WAYS.index(way)
        kinds = kinds_in(campaign, map_id, at)
        bridged = any(s.icon == "bridge" and usable(s, found) for s in spans_by_hex(campaign, map_id).get(at, ()))
        if not bridged and ("canyon" in kinds or ("river" in kinds and not boat)):
            # Which bank a party is on depends on its whole way, so stepping on and off each cost half a crossing.
            for side in range(6):
                if ways.get(side) in (None, "trail"):
                    for step in (at, side), (neighbour(at, side), opposite(side)):
                        steps.setdefault(step, [0, 0])[1] += 1
    for step, edge in edges_by_step(campaign, map_id).items():
        marks = steps.setdefault(step, [0, 0])
        if passes(edge, _WAYS[marks[0]]):
            continue
        if edge.kind == "wall" and not edge.obstacle:
            marks[1] = -1
        else:
            marks[1] += 2
    return np.array([(*at, side, *marks) for (at, side), marks in steps.items()], np.int64).reshape(-1, 5)


@derived
def _outward_steps(campaign: Campaign, map_id: str, boat: bool, found: frozenset[str]) -> MarkedSteps:
    """The marked steps as they would be if each disguise were true."""
    return _marked_steps(land_for_routes(campaign, map_id, boat, found) or campaign, map_id, boat, found)


class _RouteGraph:
    """The steps of one area of a map, as six weighted edges from each hex."""

    def __init__(
        self, campaign: Campaign, hex_map: HexMap, area: Bounds, traveller: Traveller, marked: MarkedSteps
    ) -> None:
        self.layout = hex_map.layout
        # A rim that cannot be entered saves checking each neighbour against the bounds.
        self.area = rimmed = area.grown(1)
        costs = traveller.costs
        terrains = [BLANK, *(campaign.find(Terrain, swatch.terrain) or BLANK for swatch in hex_map.palette)]
        painted = layers.read(campaign, hex_map.layer("terrain"), rimmed).ravel().astype(np.intp)
        danger = np.array([terrain.danger for terrain in terrains])[painted]
        danger = np.maximum(0, danger + layers.read(campaign, hex_map.layer("danger"), rimmed).ravel())
        ground = np.array([[costs.ground(terrain, way) for terrain in terrains] for way in _WAYS], np.float64)
        outside = np.ones((rimmed.rows, rimmed.columns), np.bool_)
        outside[1:-1, 1:-1] = False
        wet = np.array([terrain.water and not traveller.boat for terrain in terrains])[painted]

        def cost(dangers: NDArray[Any], base: NDArray[Any], barred: NDArray[Any]) -> Costs:
            total: Costs = base + costs.danger * dangers
            total[barred] = np.inf
            return total

        self.least = float(ground.min())
        self.targets = self._neighbours()
        self.weights = cost(danger, ground[0][painted], outside.ravel() | wet)[self.targets]

        q, r, side, way, halves = marked.T
        column, row = self.layout.to_grid(q, r)
        inside = (column >= area.left) & (column < area.right) & (row >= area.top) & (row < area.bottom)
        side = side[inside]
        way = way[inside]
        halves = halves[inside]
        source = (row[inside] - rimmed.top) * rimmed.columns + column[inside] - rimmed.left
        target = self.targets[source, side]
        safer = np.array([costs.safer.get(each, 0) for each in _WAYS])
        self.weights[source, side] = cost(
            np.maximum(0, danger[target] - safer[way]),
            ground[way, painted[target]] + halves * costs.barrier / 2,
            outside.ravel()[target] | (wet[target] & (way != _WAYS.index("road"))) | (halves < 0),
        )

    def _neighbours(self) -> NDArray[np.int32]:
        area = self.area
        targets = np.arange(area.rows * area.columns, dtype=np.int32).repeat(6).reshape(area.rows, area.columns, 6)
        for down in range(2):
            for across in range(2):
                at = self.layout.hex(area.left + across, area.top + down)
                jumps = [self.index(Hex(at.q + dq, at.r + dr)) - self.index(at) for dq, dr in DIRECTIONS]
                targets[down::2, across::2] += np.array(jumps, np.int32)
        return targets.reshape(-1, 6).clip(0, area.rows * area.columns - 1)

    def index(self, at: Hex) -> int:
        column, row = self.layout.to_grid(*at)
        return (row - self.area.top) * self.area.columns + column - self.area.left

    def hex(self, index: int) -> Hex:
        row, column = divmod(index, self.area.columns)
        return self.layout.hex(column + self.area.left, row + self.area.top)

    def search(self, start: Hex) -> tuple[Costs, NDArray[np.int32]]:
        """The cost of reaching each hex, and the hex before it on the way."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        count = len(self.targets)
        starts = np.arange(0, 6 * count + 1, 6, dtype=np.int32)
        graph = csr_array((self.weights.ravel(), self.targets.ravel(), starts), shape=(count, count))
        costs, before = dijkstra(graph, indices=[self.index(start)], return_predecessors=True)
        return costs[0], before[0]


def _reach(hex_map: HexMap, start: Hex, goal: Hex, steps: int) -> Bounds:
    """An area that holds every route of at most this many steps, each of which moves a column or a row at most."""
    box = Bounds.around(*zip(hex_map.layout.to_grid(*start), hex_map.layout.to_grid(*goal), strict=True))
    across = (steps - box.columns + 2) // 2
    down = (steps - box.rows + 2) // 2
    area = Bounds(box.left - across, box.top - down, box.columns + 2 * across, box.rows + 2 * down)
    return area.overlap(hex_map.bounds)


def find_route(
    campaign: Campaign, hex_map: HexMap, start: Hex, goal: Hex, traveller: Traveller | None = None
) -> list[Hex]:
    """Find the cheapest route: the hexes to enter, ending with the goal."""
    traveller = traveller or Traveller()
    marked = _marked_steps(campaign, hex_map.id, traveller.boat, traveller.found)
    return _cheapest_route(campaign, hex_map, start, goal, traveller, marked)


def find_outward_route(campaign: Campaign, hex_map: HexMap, start: Hex, goal: Hex, traveller: Traveller) -> list[Hex]:
    """Find the route that a party would choose, for which each GM-only hex is what it passes for."""
    if outward := land_for_routes(campaign, hex_map.id, traveller.boat, traveller.found):
        marked = _outward_steps(campaign, hex_map.id, traveller.boat, traveller.found)
        # A disguise can bar the only way, as an island does that passes for sea.
        with suppress(Refusal):
            return _cheapest_route(outward, hex_map, start, goal, traveller, marked)
    return find_route(campaign, hex_map, start, goal, traveller)


def _cheapest_route(
    campaign: Campaign, hex_map: HexMap, start: Hex, goal: Hex, traveller: Traveller, marked: MarkedSteps
) -> list[Hex]:
    if not (hex_map.holds(start) and hex_map.holds(goal)):
        raise Refusal("That hex is off the map.")
    if start == goal:
        return []
    terrain = terrain_at(campaign, hex_map, goal)
    if terrain.water and not traveller.boat and "road" not in kinds_in(campaign, hex_map.id, goal):
        raise Refusal(f"{hex_map.number(goal)} is {terrain.name.lower()}, and the party has no boat.")
    area = _reach(hex_map, start, goal, distance(start, goal) + _FIRST_SLACK)
    if 3 * area.rows * area.columns > hex_map.bounds.rows * hex_map.bounds.columns:
        area = hex_map.bounds
    while True:
        grid = _RouteGraph(campaign, hex_map, area, traveller, marked)
        costs, before = grid.search(start)
        index = grid.index(goal)
        reached = bool(np.isfinite(costs[index]))
        # A cheaper route can be no longer than this one's cost allows, so that bounds the area to search.
        longest = int(costs[index] / grid.least) if reached else 4 * (area.rows + area.columns)
        needed = _reach(hex_map, start, goal, longest)
        if needed.overlap(area) == needed:
            break
        area = needed
    if not reached:
        raise Refusal(f"Water or walls cut {hex_map.number(goal)} off from {hex_map.number(start)}.")
    route = []
    while before[index] >= 0:
        route.append(grid.hex(index))
        index = int(before[index])
    return route[::-1]


def within_steps(
    campaign: Campaign, hex_map: HexMap, start: Hex, steps: int, traveller: Traveller | None = None
) -> dict[Hex, int]:
    """Each hex that this many steps can reach, with the number that it takes."""
    if not hex_map.holds(start):
        return {}
    traveller = traveller or Traveller()
    marked = _marked_steps(campaign, hex_map.id, traveller.boat, traveller.found)
    grid = _RouteGraph(campaign, hex_map, _reach(hex_map, start, start, 2 * steps), traveller, marked)
    grid.weights[np.isfinite(grid.weights)] = 1
    costs, _ = grid.search(start)
    return {grid.hex(int(index)): int(costs[index]) for index in np.flatnonzero(costs <= steps)}
