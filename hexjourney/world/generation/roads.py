"""Roads between settlements."""

from collections import Counter
from heapq import heappop, heappush
from itertools import pairwise
from typing import Any

import numpy as np

from hexjourney.core.hexes import distance
from hexjourney.core.layers import Mask
from hexjourney.world.fill import pieces
from hexjourney.world.generation.grid import CellGrid, amount_where
from hexjourney.world.generation.land import Grounds, by_ground
from hexjourney.world.generation.recipe import Report

_TERRAIN_COSTS = {
    "farmland": 1, "plains": 1, "scrub": 1.1, "coast": 1.1, "tundra": 1.3, "forest": 1.5, "pine_forest": 1.5,
    "desert": 1.6, "hills": 1.8, "forested_hills": 2.1, "badlands": 2.2, "deep_forest": 2.4, "jungle": 2.4,
    "swamp": 3.5, "mountains": 5,
}  # fmt: skip
_ROAD_COST = 0.5


def _pairs(grid: CellGrid, towns: list[int]) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The pairs that have no third town nearer to both, which connect every town, and the other near pairs.

    Each list is shortest first.
    """
    q, r = np.array([grid.hex(cell) for cell in towns]).T
    dq, dr = q[:, None] - q, r[:, None] - r
    apart = dq * dq + dq * dr + dr * dr
    pairs = {
        (int(apart[a, b]), min(a, b), max(a, b)): np.maximum(apart[a], apart[b]).min() >= apart[a, b]
        for a in range(len(towns))
        for b in np.argsort(apart[a], kind="stable")[1:9].tolist()
    }
    in_order = [((towns[a], towns[b]), is_direct) for (_, a, b), is_direct in sorted(pairs.items())]
    return [pair for pair, is_direct in in_order if is_direct], [pair for pair, is_direct in in_order if not is_direct]


def _cheap_way(grid: CellGrid, cost: Any, start: int, goal: int, greed: float, effort: int) -> list[int]:
    """A cheap way over land, or none if it would be a long way round."""
    end = grid.hex(goal)
    most_cells = effort * (150 + 25 * distance(grid.hex(start), end))
    spent = {start: 0.0}
    came_from = {start: start}
    frontier = [(0.0, start)]
    done: set[int] = set()
    while frontier and len(done) < most_cells:
        _, cell = heappop(frontier)
        if cell == goal:
            way = [goal]
            while way[-1] != start:
                way.append(came_from[way[-1]])
            return way[::-1]
        if cell not in done:
            done.add(cell)
            for other in grid.neighbours(cell):
                total = spent[cell] + cost[other]
                if cost[other] and other not in done and total < spent.get(other, 1e9):
                    spent[other] = total
                    came_from[other] = cell
                    heappush(frontier, (total + greed * distance(grid.hex(other), end), other))
    return []


def lay_roads(
    grid: CellGrid, grounds: Grounds, rivers: Mask, free: Mask, towns: list[int], report: Report
) -> list[tuple[list[int], int, int]]:
    """Each new stretch of road, and the two towns that it was laid for. No stretch is laid twice."""
    if len(towns) < 2:
        return []
    roughness = np.maximum(1.1 + 1.2 * grid.noise("roads", 4, 0.7), 0.6)
    ground_cost = amount_where(free, by_ground(grounds, _TERRAIN_COSTS) * roughness)
    # A road along the rim looks as if it were falling off the map.
    ground_cost[~grid.inner(1)] *= 2
    # A river is costly to enter, so that roads cross it and do not run down it.
    # A memoryview reads single cells several times faster than an array does.
    cost: Any = (ground_cost + amount_where(rivers & (ground_cost > 0), 3)).astype(np.float32).ravel().data
    # On a large map the search is greedier: the roads are long, and nobody sees a small detour.
    greed = min(2.2, 0.6 + grid.size / 250)
    laid: set[frozenset[int]] = set()
    stretches = []
    network = {town: {town} for town in towns}
    # A search that cannot succeed is the slowest kind.
    lands = pieces(grid.layout, grid.bounds, ground_cost > 0)
    direct, others = ([(a, b) for a, b in each if lands.item(a) == lands.item(b)] for each in _pairs(grid, towns))
    tries: Counter[frozenset[int]] = Counter()
    # Where water has left two networks apart, a second round looks harder for a way between them.
    pairs = [*direct, *direct, *others]
    for number, (start, goal) in enumerate(pairs):
        report(0.65 + 0.2 * min(1, number / (len(direct) or 1)))
        if second_round := number >= len(direct):
            gap = frozenset((min(network[start]), min(network[goal])))
            tries[gap] += 1
            if len(gap) == 1 or tries[gap] > 2:
                continue
        if way := _cheap_way(grid, cost, start, goal, greed, 4 if second_round else 1):
            joined = network[start] | network[goal]
            network |= dict.fromkeys(joined, joined)
        stretch: list[int] = []
        for here, there in pairwise(way):
            if frozenset((here, there)) in laid:
                stretch = []
                continue
            if not stretch:
                stretch = [here]
                stretches.append((stretch, start, goal))
            stretch.append(there)
            laid.add(frozenset((here, there)))
            cost[here] = cost[there] = _ROAD_COST
    return stretches
