"""The turn orders of the systems that fight in rounds. Each sorts the fighters into a row of bays."""

from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip

from hexjourney.combat.view import OrderSlot, TurnOrder
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import tip
from hexjourney.ui.tracker.order_widget import OrderWidget, elapsed
from hexjourney.ui.tracker.tokens import CENTRED, RIGHT, draw_token, faint, fill, write

HEIGHT = 150
CLOCK = 104
MARGIN = 7
HEADING = 24
ROWS = 3
# A chip narrower than this has no room for a name, so its bay shows bare tokens.
NAMED = 74
WIDEST = 300


class Bay(NamedTuple):
    """One group of fighters in the row. `share` is its part of the width."""

    title: str
    slots: list[OrderSlot]
    share: float
    lit: bool = False


def _columns(slots: list[OrderSlot]) -> int:
    return min(4, max(1, ceil(len(slots) / ROWS)))


def _cells(count: int, room: QRectF) -> list[QRectF]:
    """Divide a bay into cells, down each column in turn. There may be fewer than were asked for."""
    rows = ROWS
    columns = max(1, ceil(count / ROWS))
    width = min(WIDEST, room.width() / columns)
    if width < NAMED:
        rows = next((rows for rows in (3, 4) if rows * (room.width() * rows // room.height()) >= count), 5)
        width = room.height() / rows
        columns = max(1, int(room.width() // width))
    height = room.height() / rows
    places = (divmod(index, rows) for index in range(min(count, rows * columns)))
    return [QRectF(room.left() + x * width, room.top() + y * height, width, height) for x, y in places]


class _Bays(OrderWidget):
    NAME: str

    def __init__(self, zoom: float = 1) -> None:
        super().__init__(zoom)
        self.setFixedHeight(round(HEIGHT * zoom))
        self.setAccessibleName(self.NAME)
        self.setMouseTracking(True)
        self._hovered: OrderSlot | None = None

    def bays(self, order: TurnOrder) -> list[Bay]:
        raise NotImplementedError

    def number(self, slot: OrderSlot) -> str:
        """What is written at the end of its chip."""
        return ""

    def placed(self) -> list[tuple[Bay, QRectF]]:
        bays = self.bays(self.order) if self.order else []
        left = float(CLOCK)
        room = self.width() / self.zoom - CLOCK - MARGIN + 4
        whole = sum(bay.share for bay in bays)
        placed = []
        for bay in bays:
            width = room * bay.share / whole
            placed.append((bay, QRectF(left, MARGIN, width - 4, HEIGHT - 2 * MARGIN)))
            left += width
        return placed

    @staticmethod
    def _chips(bay: Bay, box: QRectF) -> list[tuple[OrderSlot, QRectF]]:
        """Give each fighter of a bay a cell. Whoever is acting is never among those left out of a crowded bay."""
        cells = _cells(len(bay.slots), box.adjusted(2, HEADING, -2, -2))
        crowded = len(cells) < len(bay.slots)
        slots = sorted(bay.slots, key=lambda slot: slot.state != "acting") if crowded else bay.slots
        return list(zip(slots, cells, strict=False))

    def chips(self) -> list[tuple[OrderSlot, QRectF]]:
        return [chip for bay, box in self.placed() for chip in self._chips(bay, box)]

    def _slot_at(self, point: QPointF) -> OrderSlot | None:
        return next((slot for slot, cell in self.chips() if cell.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.zoom, self.zoom)
            fill(painter, QRectF(0.5, 0.5, self.width() / self.zoom - 1, HEIGHT - 1), theme.surface, 9, theme.border)
            if self.order:
                self._paint_clock(painter, self.order)
            for bay, box in self.placed():
                chips = self._chips(bay, box)
                fill(painter, box, theme.tint if bay.lit else theme.window, 8)
                left_out = len(bay.slots) - len(chips)
                title = f"{bay.title} (+{left_out})" if left_out > 0 else bay.title
                heading = QRectF(box.left() + 4, box.top() + 3, box.width() - 8, HEADING - 5)
                write(painter, heading, title, theme.accent if bay.lit else theme.quiet, 12, CENTRED, True)
                for slot, cell in chips:
                    self._paint_chip(painter, slot, cell.adjusted(1.5, 1.5, -1.5, -1.5))

    def _paint_clock(self, painter: QPainter, order: TurnOrder) -> None:
        """Set the round's name, number and phase on three lines."""
        theme = colours()
        width = CLOCK - 12
        time = order.time
        number = "!" if time.number is None else str(time.number)
        write(painter, QRectF(6, 20, width, 16), time.unit.upper(), theme.quiet, 11, CENTRED, True)
        write(painter, QRectF(6, 34, width, 50), number, theme.accent, 42 if len(number) < 4 else 28, CENTRED, True)
        write(painter, QRectF(6, 88, width, 16), time.within.capitalize(), theme.text, 13, CENTRED)
        if self.seconds is not None:
            write(painter, QRectF(6, 110, width, 16), elapsed(self.seconds), theme.quiet, 11, CENTRED)

    def _paint_chip(self, painter: QPainter, slot: OrderSlot, cell: QRectF) -> None:
        theme = colours()
        token = self.tokens[slot.who]
        acts = slot.state == "acting"
        spent = slot.state == "done" and not slot.pick
        named = cell.width() >= NAMED - 3
        radius = min(12, cell.height() / 2 - (3 if named else 1))
        if named:
            inviting = bool(slot.pick) and slot == self._hovered
            if acts or inviting:
                edge = theme.accent
            elif slot.pick:
                edge = theme.border
            else:
                edge = ""
            fill(painter, cell, faint(theme.surface, 0.45 if spent else 1), 7, edge, 2 if acts else 1)
        centre = QPointF(cell.left() + radius + 4, cell.center().y()) if named else cell.center()
        painter.setOpacity(0.5 if spent else 1)
        draw_token(painter, centre, radius, token, theme.accent if acts and not named else "")
        painter.setOpacity(1)
        if not named:
            return
        text = cell.adjusted(2 * radius + 9, 0, -4, 0)
        if number := self.number(slot):
            text.adjust(0, 0, -8 - write(painter, text.adjusted(0, 0, -3, 0), number, theme.text, 16, RIGHT, True), 0)
        ink = theme.quiet if spent else theme.text
        half = text.height() / 2
        write(painter, text.adjusted(0, 2, 0, -half + 1) if slot.note else text, token.name, ink, 12, bold=acts)
        write(painter, text.adjusted(0, half - 1, 0, -2), slot.note, theme.quiet if spent else theme.accent, 11)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            slot = self._slot_at(self.unzoomed(event.pos()))
            lines = []
            if slot:
                token = self.tokens[slot.who]
                lines = [f"{token.name} ({token.health}) {self.number(slot)}", slot.note]
                if slot.pick:
                    lines.append("Click to call on them.")
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, lines))), self)
            return True
        return super().event(event)

    def _hover(self, slot: OrderSlot | None) -> None:
        if slot != self._hovered:
            self._hovered = slot
            self.setCursor(Qt.CursorShape.PointingHandCursor if slot and slot.pick else Qt.CursorShape.ArrowCursor)
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        slot = self._slot_at(self.unzoomed(event.position()))
        if slot and event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(slot.who, event.globalPosition().toPoint())
        elif slot:
            self.picked.emit(slot.who)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore a second click, as the first has moved the chips and it would land on somebody else."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._slot_at(self.unzoomed(event.position())))


class AdvantageRows(_Bays):
    """Shows a bay for each row of the advantage table."""

    NAME = "Advantage"

    def bays(self, order: TurnOrder) -> list[Bay]:
        bands = order.bands or ((0, "In order"),)
        groups: list[list[OrderSlot]] = [[] for _ in bands]
        for slot in order.slots:
            reached = [low for low, _ in bands[1:] if (slot.at or 0) >= low]
            groups[len(reached)].append(slot)
        return [
            Bay(title, slots, 1 + _columns(slots), any(slot.state == "acting" for slot in slots))
            for (_, title), slots in zip(bands, groups, strict=True)
        ]

    def number(self, slot: OrderSlot) -> str:
        return "" if slot.at is None else str(slot.at)


class HandOver(_Bays):
    NAME = "Hand-over"

    def bays(self, order: TurnOrder) -> list[Bay]:
        done, acting, due = ([slot for slot in order.slots if slot.state == each] for each in ("done", "acting", "due"))
        opens = any(slot.pick for slot in done + acting)
        waiting = "Still to act: click who is next" if any(slot.pick for slot in due) else "Still to act"
        return [
            Bay("Click who opens the next round" if opens else "Have acted", done, 1 + _columns(done)),
            Bay("Acting", acting, 1.5, lit=True),
            Bay(waiting, due, 1 + _columns(due)),
        ]


class Countdown(_Bays):
    """Counts 10 to 0, then whoever has no attack to come."""

    NAME = "Countdown"

    def bays(self, order: TurnOrder) -> list[Bay]:
        bays = []
        for count in range(10, -1, -1):
            slots = [slot for slot in order.slots if slot.at == count]
            width = 0.6 + 1.4 * _columns(slots) if slots else 0.6
            bays.append(Bay(str(count), slots, width, count == order.now))
        apart = [slot for slot in order.slots if slot.at is None]
        silent = any(slot.state != "done" for slot in apart)
        return [*bays, Bay("To declare" if silent else "No attack to come", apart, 2.2 * _columns(apart), silent)]
