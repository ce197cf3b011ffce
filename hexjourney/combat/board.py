"""The battle board: 5-foot hexes, paths across them, and which way a blow comes from.

With the board off, everyone stands on row 0 and may share a hex, so a fight still has a distance to close.
"""

from collections import deque
from collections.abc import Collection
from functools import cached_property
from math import inf
from typing import Annotated, Literal

from pydantic import Field

from hexjourney.core.hexes import Bounds, Hex, Layout, distance, line, neighbours, side_towards
from hexjourney.core.records import Ref, Value

FEET = 5
LAYOUT = Layout("pointy", "odd")
EAST = 2
WEST = 5
MOST_COLUMNS = 240
MOST_ROWS = 61
Aspect = Literal["front", "weapon side", "shield side", "rear"]
_ASPECTS: tuple[Aspect, ...] = ("front", "front", "weapon side", "rear", "shield side", "front")


class Board(Value):
    """The hexes that a fight is played on.

    The party starts on column 0 and its foes on column `gap`, in the middle of the board.
    """

    on: bool = True
    gap: int = Field(6, ge=1)
    columns: int = Field(17, ge=5, le=MOST_COLUMNS)
    rows: int = Field(15, ge=5, le=MOST_ROWS)
    blocked: tuple[Hex, ...] = ()
    picture: Annotated[str, Ref("picture")] = ""

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds((self.gap + 1 - self.columns) // 2, -(self.rows // 2), self.columns, self.rows)

    @cached_property
    def open_hexes(self) -> frozenset[Hex]:
        area = self.bounds
        every = (LAYOUT.hex(x, y) for x in range(area.left, area.right) for y in range(area.top, area.bottom))
        return frozenset(every).difference(self.blocked)

    @cached_property
    def ways_out(self) -> dict[Hex, list[Hex]]:
        """Each open hex's open neighbours. A crowd searches the board a thousand times in a round."""
        return {at: self.open_beside(at) for at in self.open_hexes}

    def open_beside(self, at: Hex) -> list[Hex]:
        return [there for there in neighbours(at) if there in self.open_hexes]

    @cached_property
    def _walls(self) -> frozenset[Hex]:
        return frozenset(self.blocked)

    def in_sight(self, start: Hex, end: Hex) -> bool:
        if not (self.on and self.blocked):
            return True
        return self._walls.isdisjoint(line(start, end)[1:-1])

    def places(self, column: int, facing: int, count: int, taken: Collection[Hex]) -> list[Hex]:
        """Hexes for a side to form up on, from `column` backward."""
        if not self.on:
            return [Hex(column, 0)] * count

        def order(at: Hex) -> tuple[int, Hex]:
            x, y = LAYOUT.to_grid(*at)
            behind = column - x if facing == EAST else x - column
            return (3 * behind if behind >= 0 else 1000 - behind) + abs(y), at

        free = sorted(self.open_hexes.difference(taken), key=order)[:count]
        return free + [Hex(column, 0)] * (count - len(free))

    def with_room_for(self, fighters: int) -> "Board":
        """The board, grown if need be to hold this many fighters.

        It grows alike on every side, so nobody moves. One with a picture keeps the size that matches it.
        """
        usual = board_for(self.gap * FEET, fighters, self.on)
        if self.picture or self.columns * self.rows >= 4 * fighters:
            return self
        return self.but(columns=max(self.columns, usual.columns), rows=max(self.rows, usual.rows))


def board_for(feet: int, fighters: int, on: bool) -> Board:
    gap = max(1, feet // FEET)
    is_crowd = fighters > 40
    margin = 10 if is_crowd else 5
    rows = 21 if is_crowd else 15
    return Board(on=on, gap=gap, columns=gap + 1 + 2 * margin, rows=rows)


def aspect(target: Hex, facing: int, attacker: Hex) -> Aspect:
    """Say whether an attack comes from the front, a flank or the rear.

    Three sides are the front, one to each hand is a flank, and the last is the rear.
    """
    return "front" if target == attacker else _ASPECTS[(side_towards(target, attacker) - facing) % 6]


class Paths:
    """Where one fighter can walk. Friends can be passed and foes cannot, and nobody stops on either."""

    def __init__(self, board: Board, start: Hex, friends: Collection[Hex], foes: Collection[Hex]) -> None:
        self.board = board
        self.start = start
        self._friends = friends
        self._foes = foes

    @cached_property
    def _came_from(self) -> dict[Hex, Hex]:
        """Each hex that can be reached, with the hex before it, in order of distance."""
        ways_out = self.board.ways_out
        foes = self._foes
        came_from = {self.start: self.start}
        queue = deque([self.start])
        while queue:
            here = queue.popleft()
            for there in ways_out.get(here) or self.board.open_beside(here):
                if there not in came_from and there not in foes:
                    came_from[there] = here
                    queue.append(there)
        return came_from

    @cached_property
    def _stops(self) -> list[Hex]:
        return [at for at in self._came_from if at not in self._friends]

    def to(self, goal: Hex) -> list[Hex] | None:
        """The steps to a hex, without the start, or None if it cannot be reached."""
        if not self.board.on:
            step = 1 if goal[0] > self.start[0] else -1
            return [Hex(q, 0) for q in range(self.start[0] + step, goal[0] + step, step)]
        if goal not in self._came_from or goal in self._friends:
            return None
        steps = []
        while goal != self.start:
            steps.append(goal)
            goal = self._came_from[goal]
        return steps[::-1]

    def _cut(self, goal: Hex | None, most: int) -> list[Hex]:
        steps = (self.to(goal) or [])[:most] if goal else []
        while self.board.on and steps and steps[-1] in self._friends:
            steps.pop()
        return steps

    def towards(self, target: Hex, reach: int, most: int) -> list[Hex]:
        """Find at most `most` steps, to bring `target` within `reach` hexes, or else as near as can be."""
        if not self.board.on:
            apart = target[0] - self.start[0]
            steps = max(0, min(most, abs(apart) - reach))
            return self._cut(Hex(self.start[0] + (steps if apart > 0 else -steps), 0), most)
        nearest = None
        least = inf
        for at in self._stops:
            apart = distance(at, target)
            if apart <= reach and self.board.in_sight(at, target):
                return self._cut(at, most)
            if apart < least:
                nearest = at
                least = apart
        return self._cut(nearest, most)

    def away(self, threat: Hex, most: int) -> list[Hex]:
        """Find at most `most` steps, ending as far from `threat` as they can."""
        if not self.board.on:
            ahead = threat[0] > self.start[0] or (threat[0] == self.start[0] and threat[0] * 2 >= self.board.gap)
            return self._cut(Hex(self.start[0] + (-most if ahead else most), 0), most)
        near = [at for at in self._came_from if distance(at, self.start) <= most]
        near.sort(key=lambda at: -distance(at, threat))
        return next((steps for at in near if (steps := self.to(at)) is not None and len(steps) <= most), [])
