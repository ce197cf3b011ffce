"""Rivers: each runs from a spring down to water, another river or the edge of the map."""

from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from hexjourney.core.layers import Mask
from hexjourney.world.generation.grid import CellGrid, amount_where, best_spaced
from hexjourney.world.generation.land import Landforms
from hexjourney.world.generation.recipe import Report

_MOST = 500
_LAKE_DEPTH = 0.075


class _Drainage:
    """The rivers and lakes made so far."""

    def __init__(self, grid: CellGrid, land: Landforms, free: Mask, whole: bool) -> None:
        self.grid = grid
        self.height = land.height.ravel().data
        self.free = free.ravel().data
        self.whole = whole
        self.shortest = 3 + int(grid.grain / 3)
        self.flowing: set[int] = set()
        self.lakes: set[int] = set()
        self.courses: list[list[int]] = []

    def _descend(self, spring: int) -> list[int]:
        """Find a river's course from its spring.

        It always takes the lowest hex yet reached, as water does: it fills a hollow, then spills over.
        Water that finds no way out ends in a lake at the lowest hex.
        """
        height = self.height
        grid = self.grid
        came_from = {spring: spring}
        frontier = [(height[spring], spring)]
        lowest = spring

        def course_to(cell: int) -> list[int]:
            course = [cell]
            while course[-1] != spring:
                course.append(came_from[course[-1]])
            return course[::-1]

        while frontier and frontier[0][0] <= height[spring] and len(came_from) < 60 * grid.grain:
            level, cell = heappop(frontier)
            if level < 0 or cell in self.flowing or cell in self.lakes:
                return course_to(cell)
            beside = grid.neighbours(cell)
            if joins := [other for other in beside if other in self.flowing and height[other] <= level]:
                return [*course_to(cell), joins[0]]
            if self.whole and grid.on_rim(cell):
                return course_to(cell)
            if level < height[lowest]:
                lowest = cell
            for other in beside:
                if other not in came_from and self.free[other]:
                    came_from[other] = cell
                    heappush(frontier, (height[other], other))
        course = course_to(lowest)
        if len(course) < self.shortest:
            return []
        self.lakes.add(lowest)
        self._flood(lowest, int(grid.grain), height[lowest] + _LAKE_DEPTH)
        return course

    def run(self, spring: int) -> None:
        """Add a river from a spring, if there is room for one."""
        if any(cell in self.flowing or cell in self.lakes for cell in (spring, *self.grid.neighbours(spring))):
            return
        course = self._descend(spring)
        is_tributary = course and course[-1] in self.flowing
        shortest = self.shortest - 1 if is_tributary else self.shortest
        if len(course) < shortest:
            return
        height = self.height
        deepest = 0
        depth = _LAKE_DEPTH
        # Silt fills each hollow to its lip, so that the river never climbs.
        for below, cell in pairwise(reversed(course)):
            if height[below] - height[cell] > depth and cell not in course[:3]:
                deepest = cell
                depth = height[below] - height[cell]
            height[cell] = max(height[cell], height[below])
        if depth > _LAKE_DEPTH:
            self._flood(deepest, min(int(depth * 6 * self.grid.grain) + 1, int(self.grid.grain)), height[deepest])
        self.flowing.update(course)
        self.courses.append(course)

    def _flood(self, bottom: int, most: int, level: float) -> None:
        """Leave a lake of up to `most` hexes in a hollow."""
        height = self.height
        frontier = [(0.0, bottom)]
        seen = {bottom}
        while frontier and most:
            _, cell = heappop(frontier)
            beside = self.grid.neighbours(cell)
            if all(height[other] >= 0 for other in beside):
                self.lakes.add(cell)
                most -= 1
                for other in beside:
                    if other not in seen and height[other] <= level and self.free[other]:
                        seen.add(other)
                        heappush(frontier, (height[other], other))

    def reaches(self) -> list[list[int]]:
        """The courses, cut where they pass through lakes."""
        found = []
        for course in self.courses:
            reach: list[int] = []
            for cell in course:
                reach.append(cell)
                if cell in self.lakes:
                    found.append(reach)
                    reach = [cell]
            found.append(reach)
        return [reach for reach in found if len(reach) > 1 and not self.lakes.issuperset(reach)]


def run_rivers(
    grid: CellGrid, land: Landforms, free: Mask, whole: bool, report: Report
) -> tuple[list[list[int]], Mask]:
    """The rivers, each from source to mouth, and their lakes. Hollows in `land.height` are filled.

    Only on a `whole` map may a river run off the edge.
    """
    dry_land = int(np.count_nonzero(free & ~land.sea))
    most = min(_MOST, 1 + int(dry_land / (60 + grid.size) * (0.3 + grid.recipe.wetness / 70) + 0.5))
    slopes = free & ~land.sea & (grid.count(land.mountains) < 4) & (land.temperature > -6)
    merit = amount_where(slopes, land.height + 0.25 * land.wetness + 0.35 * grid.scatter("springs"))
    drainage = _Drainage(grid, land, free, whole)
    springs = best_spaced(grid, merit, most * 4, max(3, int(grid.grain / 2.4)))
    # A small map may have no room for a river from any of those, so every other slope gets a try.
    if grid.size < 25:
        springs += best_spaced(grid, merit, 200, 1)
    for spring in springs:
        if len(drainage.courses) < most:
            report(0.35 + 0.2 * len(drainage.courses) / most)
            drainage.run(spring)
    return drainage.reaches(), grid.mark(sorted(drainage.lakes))
