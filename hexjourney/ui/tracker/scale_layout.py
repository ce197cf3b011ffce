"""Where everything goes on the tick scale."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from hexjourney.combat.view import FighterToken, OrderBar, OrderSlot, TurnOrder

HEIGHT = 184
CLOCK = 104
BAY = 92
LANES = 3
LANE = 17
NAME = 13
_FEWEST_TICKS = 24
_MOST_TICKS = 40
_SIZES = (42, 38, 34, 32, 28, 24, 19)


class ScaleSpot(NamedTuple):
    slot: OrderSlot
    centre: QPointF
    radius: float


class ScaleLayout:
    """Places the ticks, tokens, names and bars of the scale.

    Ties stack above the ruler and the unconscious lie below it. Waiters and far ticks have bays on the right.

    The ruler lies as low as the bars under it allow, which leaves the tokens the most room.
    """

    def __init__(self, order: TurnOrder, tokens: Mapping[str, FighterToken], width: float) -> None:
        self.first = order.now - 1
        ticks = [slot.at for slot in order.slots if slot.at is not None]
        furthest = max((at for at in ticks if at < self.first + _MOST_TICKS), default=self.first)
        self.count = max(_FEWEST_TICKS, furthest - self.first + 1)
        stacks: defaultdict[int, list[OrderSlot]] = defaultdict(list)
        fallen: defaultdict[int, list[OrderSlot]] = defaultdict(list)
        bays: defaultdict[str, list[OrderSlot]] = defaultdict(list)
        for slot in order.slots:
            if slot.at is None or slot.at > furthest:
                bays["Waiting" if slot.at is None else "Much later"].append(slot)
            else:
                (stacks if tokens[slot.who].state == "up" or slot.state != "later" else fallen)[slot.at].append(slot)
        self.right = width - 12 - BAY * len(bays)
        # A crowded tick takes room from the empty ones, so that its tokens stay large enough to read.
        crowds = (len(stacks.get(tick, ())) for tick in range(self.first, self.first + self.count))
        lone = 0.25 if len(ticks) > 16 else 0
        shares = [1 + 0.85 * min(5, (crowd - 1) // 3) + lone if crowd else 1 for crowd in crowds]
        self.step = max(1, self.right - CLOCK) / sum(shares)
        self._edges = list(accumulate((share * self.step for share in shares), initial=float(CLOCK)))
        self.spots: list[ScaleSpot] = []
        self.hidden: list[tuple[QPointF, list[OrderSlot]]] = []
        self.bays: list[tuple[str, QRectF]] = []
        self.names: dict[str, QRectF] = {}
        lanes = self._lanes(order.stretches, 1 if fallen else 0)
        self.ruler = HEIGHT - 27 - LANE * (1 + max((lane for _, lane, _, _ in lanes), default=0))
        self.bars = [
            (stretch, QRectF(left, self.ruler + 25 + lane * LANE, right - left, LANE - 2))
            for stretch, lane, left, right in lanes
        ]
        self.crowded = [at for at, slots in stacks.items() if len(slots) > 3]
        sizes = _SIZES[3:] if len(ticks) > 16 else _SIZES
        for at, slots in stacks.items():
            margin = 4 if at in self.crowded else 0
            self._stack(slots, self.column(at, 4, self.ruler - 10).adjusted(margin, 0, -margin, 0), sizes)
            if not margin:
                self._name(at, slots, at - 1 not in stacks and at + 1 not in stacks)
        for at, slots in fallen.items():
            self._stack(slots, self.column(at, self.ruler + 21, 21), (21, 19), down=True)
        for index, (title, slots) in enumerate(bays.items()):
            box = QRectF(self.right + 8 + BAY * index, 10, BAY - 6, HEIGHT - 20)
            self.bays.append((title, box))
            self._stack(slots, box.adjusted(4, 24, -4, -4), _SIZES[4:], down=True)

    def column(self, tick: int, top: float, height: float) -> QRectF:
        """Give a tick's column. Past either end, ticks go on at the usual width."""
        index = tick - self.first
        if 0 <= index < self.count:
            return QRectF(self._edges[index], top, self._edges[index + 1] - self._edges[index], height)
        left = CLOCK + index * self.step if index < 0 else self.right + (index - self.count) * self.step
        return QRectF(left, top, self.step, height)

    def x(self, tick: int) -> float:
        return self.column(tick, 0, 0).center().x()

    def tick_at(self, x: float) -> int:
        beyond = min(0, x - CLOCK) + max(0, x - self.right)
        return self.first + min(self.count, max(0, bisect(self._edges, x) - 1)) + int(beyond // self.step)

    def _stack(self, slots: list[OrderSlot], box: QRectF, sizes: Sequence[float], down: bool = False) -> None:
        """Place tokens in a box, at the largest size that fits. Any left over are counted in the last place."""
        for wanted in sizes:
            size = max(6, min(wanted, box.width() - 1))
            columns = max(1, int(box.width() // size))
            rows = int(box.height() // size)
            if columns * rows >= len(slots):
                break
        columns = min(columns, -(-len(slots) // rows))
        for index, slot in enumerate(slots):
            line, column = divmod(index, columns)
            rise = (line + 0.5) * size
            centre = QPointF(
                box.center().x() + (column - (columns - 1) / 2) * size,
                box.top() + rise if down else box.bottom() - rise,
            )
            if index == columns * rows - 1 and len(slots) > columns * rows:
                self.hidden.append((centre, slots[index:]))
                return
            self.spots.append(ScaleSpot(slot, centre, size / 2 - 1.5))

    def _name(self, at: int, slots: list[OrderSlot], spare: bool) -> None:
        """Place a stack's names over it and in its order, if they fit. Beside empty ticks they have more room."""
        top = self.spots[-1].centre.y() - self.spots[-1].radius - 6
        if self.spots[-1].slot is slots[-1] and top - NAME * len(slots) >= 4:
            wider = self.step / 2 - 1 if spare else -1
            for line, slot in enumerate(slots, 1):
                self.names[slot.who] = self.column(at, top - NAME * line, NAME).adjusted(-wider, 0, wider, 0)

    def _lanes(self, stretches: Sequence[OrderBar], first_lane: int) -> list[tuple[OrderBar, int, float, float]]:
        """Put each bar in the first free lane. Any that find none are still on their fighters' cards."""
        ends = [0.0] * LANES
        bars = []
        for stretch in sorted(stretches, key=lambda each: (not each.ongoing, each.end)):
            left = max(self.x(stretch.start), CLOCK)
            right = min(self.x(stretch.end), self.right)
            lane = next((lane for lane in range(first_lane, LANES) if ends[lane] <= left), None)
            if lane is not None and right > left:
                ends[lane] = right
                bars.append((stretch, lane, left, right))
        return bars

    def spot_at(self, point: QPointF) -> ScaleSpot | None:
        near = (
            s for s in self.spots if max(abs(s.centre.x() - point.x()), abs(s.centre.y() - point.y())) <= s.radius + 1
        )
        return next(near, None)
