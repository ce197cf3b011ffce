"""A widget that draws a scene, and hands the pointer to a tool."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from hexjourney.core.hexes import Hex, Point
from hexjourney.render.frame import Frame
from hexjourney.render.legend import paint_legend
from hexjourney.render.surface import Surface
from hexjourney.render.tokens import paint_tokens
from hexjourney.ui.canvas.tool import Pointer, Tool
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import after_pause

Button = Qt.MouseButton
Overlay = Callable[[QPainter, HexViewport], None]
ZOOM_STEP = 1.25
_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class HexCanvas(HexViewport):
    """Shows a scene. Give it a new one as often as you like: it redraws only what differs from the last."""

    hovered = Signal(object)  # a Hex of the scene, or None
    clicked = Signal(object)  # a Hex of the scene, when no tool took the press
    double_clicked = Signal(object)
    context_requested = Signal(object, QPoint)  # a Hex of the scene, and where on the screen to put a menu

    def __init__(self) -> None:
        super().__init__()
        self.frame = Frame()
        self._sharpen = after_pause(self, 0, self.update)
        self.overlays: list[Overlay] = []
        self._tool = Tool()
        self._pressed: tuple[Button, QPointF] | None = None
        self._pan_from: QPointF | None = None
        self._dragging = False
        self._space = False
        self.setMouseTracking(True)
        self.setMinimumSize(160, 120)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def tool(self) -> Tool:
        return self._tool

    @tool.setter
    def tool(self, tool: Tool | None) -> None:
        if tool is not self._tool:
            self.cancel()
            self._tool = tool or Tool()
            self.setCursor(self._tool.cursor)

    def cancel(self) -> None:
        """End the tool's drag without a release."""
        self._dragging = False
        self._tool.cancel()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self.scene
        view = self.view()
        with QPainter(self) as painter:
            if scene is None:
                painter.fillRect(self.rect(), QColor(colours().behind_map))
                return
            painter.scale(1 / view.ratio, 1 / view.ratio)
            painter.drawImage(0, 0, self.frame.show(scene, view, QColor(scene.paper or colours().behind_map)))
            if not self.frame.finished:
                self._sharpen.start()
            paint_tokens(Surface(painter, view), scene)
            painter.resetTransform()
            for draw in (*self.overlays, self._tool.paint):
                painter.save()
                draw(painter, self)
                painter.restore()
            if scene.overlay:
                paint_legend(painter, scene.overlay, QPointF(10.5, self.height() - 10.5))

    def _pointer(self, event: QMouseEvent) -> Pointer:
        point = self.to_map(event.position())
        return Pointer(self.scene.layout.hex_at(*point) if self.scene else Hex(0, 0), point, event.modifiers())

    def _set_hover(self, at: Hex | None) -> None:
        if at != self.hover:
            self.hover = at
            self.hovered.emit(at)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self.cancel()
        elif self.scene:
            self._pressed = None
            if event.button() == Button.LeftButton and not self._space and self._tool.press(self._pointer(event)):
                self._dragging = True
            else:
                self._pressed = event.button(), event.position()
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Button.LeftButton
        if self.scene and left and self._tool.double_click(self._pointer(event)):
            self.update()
            return
        self.mousePressEvent(event)
        if left and not self._dragging and (at := self.hex_at(event.position())) is not None:
            self.double_clicked.emit(at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if self._pressed and self._pan_from is None:
            start = self._pressed[1]
            if (position - start).manhattanLength() >= QApplication.startDragDistance():
                self._pan_from = start
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
        if self._pan_from is not None:
            moved = position - self._pan_from
            self._pan_from = position
            self.pan(moved.x(), moved.y())
        elif self.scene:
            self._set_hover(self.hex_at(position))
            if self._dragging:
                self._tool.move(self._pointer(event))
            else:
                self._tool.hover(self._pointer(event))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed = self._pressed
        panned = self._pan_from is not None
        dragging = self._dragging
        self._pressed = None
        self._pan_from = None
        self._dragging = False
        self.setCursor(Qt.CursorShape.OpenHandCursor if self._space else self._tool.cursor)
        if dragging:
            self._tool.release(self._pointer(event))
        elif pressed and not panned and not self._space and (at := self.hex_at(event.position())) is not None:
            if pressed[0] == Button.LeftButton:
                self.clicked.emit(at)
            elif pressed[0] == Button.RightButton:
                self.context_requested.emit(at, event.globalPosition().toPoint())
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._set_hover(None)
        self._tool.hover(None)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._tool.key(event):
            self.update()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancel()
            event.ignore()
        elif event.key() == Qt.Key.Key_Space:
            self._hold_space(True)
        elif event.key() in _ARROWS:
            dx, dy = _ARROWS[event.key()]
            self.pan(80 * dx, 80 * dy)
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold_space(False)

    def _hold_space(self, held: bool) -> None:
        self._space = held
        self.setCursor(Qt.CursorShape.OpenHandCursor if held else self._tool.cursor)
