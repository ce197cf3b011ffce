"""The GM's battle board, on which she drags tokens and blocks hexes."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen

from hexjourney.combat.view import FighterToken
from hexjourney.core.hexes import Hex, line
from hexjourney.ui.canvas.tool import Pointer, Tool
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.tracker.board_view import BoardView
from hexjourney.ui.tracker.tokens import callout, draw_token, faint


class PlayedBoard(BoardView):
    """The GM's board. `price` words a drag as (text, whether it can be done); `free` is a move with Shift held."""

    picked = Signal(str)
    struck = Signal(str)  # a token was double-clicked
    moved = Signal(str, object, bool)  # who, the Hex, and whether it is free
    blocked = Signal(object, bool)  # a set of hexes, and whether to block or open them
    drag_ended = Signal()

    def __init__(self, price: Callable[[str, Hex, bool], tuple[str, bool]]) -> None:
        super().__init__()
        self.price = price
        self.set_blocking(False)

    def set_blocking(self, blocking: bool) -> None:
        self.tool = _BlockTool(self) if blocking else _MoveTool(self)


class _MoveTool(Tool):
    def __init__(self, view: PlayedBoard) -> None:
        self.view = view
        self.held: FighterToken | None = None
        self.goal: tuple[Hex, bool] | None = None
        self.verdict = "", False

    def press(self, pointer: Pointer) -> bool:
        self.held = self.view.token_at(pointer.hex)
        self.goal = None
        return self.held is not None

    def move(self, pointer: Pointer) -> None:
        goal = pointer.hex, bool(pointer.modifiers & Qt.KeyboardModifier.ShiftModifier)
        if self.held and pointer.hex == self.held.hex:
            self.goal = None
        elif self.held and goal != self.goal:
            self.goal = goal
            self.verdict = self.view.price(self.held.id, *goal)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        held = self.held
        goal = self.goal
        self.cancel()
        if held and goal:
            self.view.moved.emit(held.id, *goal)
        elif held:
            self.view.picked.emit(held.id)

    def double_click(self, pointer: Pointer) -> bool:
        if token := self.view.token_at(pointer.hex):
            self.view.struck.emit(token.id)
        return token is not None

    def cancel(self) -> None:
        if self.held:
            self.view.drag_ended.emit()
        self.held = None
        self.goal = None

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        if self.held and self.goal:
            (text, possible) = self.verdict
            end = canvas.point_of(self.goal[0])
            size = canvas.camera.radius
            colour = colours().accent if possible else colours().danger
            painter.setPen(QPen(QColor(colour), 2, Qt.PenStyle.DashLine))
            painter.drawLine(canvas.point_of(self.held.hex), end)
            painter.setOpacity(0.6)
            draw_token(painter, end, size * 0.6, self.held, colour)
            painter.setOpacity(1)
            callout(painter, end - QPointF(0, size + 10), text, QRectF(canvas.rect()), colour)


class _BlockTool(Tool):
    """Blocks the hexes of a stroke, or opens them if it begins on a blocked one."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: PlayedBoard) -> None:
        self.view = view
        self.stroke: list[Hex] = []

    def press(self, pointer: Pointer) -> bool:
        self.stroke = [pointer.hex]
        return True

    def move(self, pointer: Pointer) -> None:
        if self.stroke:
            self.stroke += line(self.stroke[-1], pointer.hex)[1:]

    def release(self, pointer: Pointer) -> None:
        stroke = self.stroke
        self.stroke = []
        if stroke and self.view.board:
            self.view.blocked.emit(set(stroke), stroke[0] not in self.view.board.blocked)

    def cancel(self) -> None:
        self.stroke = []

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faint(colours().accent, 0.5))
        for at in set(self.stroke):
            painter.drawPolygon(canvas.polygon_of(at, 0.94))
