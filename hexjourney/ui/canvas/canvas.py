"""A widget that shows a scene, with a camera and a tool."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPolygonF,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from hexjourney.core.hexes import Hex, Point, outline
from hexjourney.presentation.scene import Scene
from hexjourney.render.frame import Frame
from hexjourney.render.geometry import View, extent, hexagon
from hexjourney.render.legend import paint_legend
from hexjourney.render.surface import Surface
from hexjourney.render.tokens import paint_tokens
from hexjourney.ui.canvas.tool import Pointer, Tool
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import after_pause

Button = Qt.MouseButton
Overlay = Callable[[QPainter, "HexCanvas"], None]
ZOOM_STEP = 1.25
LARGEST_RADIUS = 220.0
_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class Camera(NamedTuple):
    """The point of the map in the middle of the widget, and the size of a hex's radius on screen."""

    x: float = 0
    y: float = 0
    radius: float = 36


class HexCanvas(QWidget):
    """Shows a scene. Give it a new one as often as you like: it redraws only what differs from the last."""

    hovered = Signal(object)  # a Hex of the scene, or None
    clicked = Signal(object)  # a Hex of the scene, when no tool took the press
    double_clicked = Signal(object)
    context_requested = Signal(object, QPoint)  # a Hex of the scene, and where on the screen to put a menu
    camera_changed = Signal()
    scene_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.camera = Camera()
        self.frame = Frame()
        self._sharpen = after_pause(self, 0, self.update)
        self.overlays: list[Overlay] = []
        self.hover: Hex | None = None
        self._tool = Tool()
        self._fitted: tuple[QRectF | None, float] | None = (None, 64)
        self._pressed: tuple[Button, QPointF] | None = None
        self._pan_from: QPointF | None = None
        self._dragging = False
        self._space = False
        self.setMouseTracking(True)
        self.setMinimumSize(160, 120)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def set_scene(self, scene: Scene | None) -> None:
        old = self.scene
        self.scene = scene
        if self._fitted and scene and not (old and (old.layout, old.bounds) == (scene.layout, scene.bounds)):
            self.fit(*self._fitted)
        self.update()
        self.scene_changed.emit()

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

    # The camera

    def set_camera(self, camera: Camera) -> None:
        self._fitted = None
        self._aim(camera)

    def _aim(self, camera: Camera) -> None:
        x, y, radius = camera
        if self.scene:
            whole = extent(self.scene.layout, self.scene.bounds)
            x, y = min(max(x, whole.left()), whole.right()), min(max(y, whole.top()), whole.bottom())
        camera = Camera(x, y, self._allowed_radius(radius))
        if camera != self.camera:
            self.camera = camera
            self.update()
            self.camera_changed.emit()

    def _allowed_radius(self, radius: float) -> float:
        least = self._radius_to_fit(extent(self.scene.layout, self.scene.bounds)) / 2 if self.scene else 1
        return min(max(radius, min(least, 12)), LARGEST_RADIUS)

    def _radius_to_fit(self, rect: QRectF) -> float:
        return min(max(self.width() - 32, 32) / rect.width(), max(self.height() - 32, 32) / rect.height())

    def fit(self, rect: QRectF | None = None, largest: float = 64) -> None:
        """Show the whole scene, or a rectangle of it, and keep it fitted until the camera is moved."""
        self._fitted = rect, largest
        if self.scene:
            shown = rect or extent(self.scene.layout, self.scene.bounds)
            self._aim(Camera(shown.center().x(), shown.center().y(), min(self._radius_to_fit(shown), largest)))

    def centre_on(self, at: Hex, radius: float | None = None) -> None:
        if self.scene:
            self.set_camera(Camera(*self.scene.layout.centre(at), radius or self.camera.radius))

    def bring_into_view(self, at: Hex) -> None:
        """Centre on a hex, unless it is already well within the widget."""
        margin = min(self.camera.radius * 2.5, self.width() / 3, self.height() / 3)
        if not QRectF(self.rect()).adjusted(margin, margin, -margin, -margin).contains(self.point_of(at)):
            self.centre_on(at)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom by a factor. `about` is the point of the widget that stays still."""
        x, y, old = self.camera
        radius = self._allowed_radius(old * factor)
        offset = QPointF() if about is None else (about - QRectF(self.rect()).center()) * (1 / old - 1 / radius)
        self.set_camera(Camera(x + offset.x(), y + offset.y(), radius))

    def pan(self, dx: float, dy: float) -> None:
        """Move the map by this much on screen."""
        x, y, radius = self.camera
        self.set_camera(Camera(x - dx / radius, y - dy / radius, radius))

    # Between the map and the widget

    def view(self) -> View:
        ratio = self.devicePixelRatioF()
        x, y, radius = self.camera
        scale = radius * ratio
        width = math.ceil(self.width() * ratio)
        height = math.ceil(self.height() * ratio)
        return View(scale, round(x * scale) - width // 2, round(y * scale) - height // 2, width, height, ratio)

    def transform(self) -> QTransform:
        """The transform from hex radii to the widget's coordinates."""
        view = self.view()
        return view.transform() * QTransform.fromScale(1 / view.ratio, 1 / view.ratio)

    def to_map(self, position: QPointF | QPoint) -> Point:
        view = self.view()
        return (position.x() * view.ratio + view.left) / view.scale, (position.y() * view.ratio + view.top) / view.scale

    def to_widget(self, point: Point) -> QPointF:
        return self.transform().map(QPointF(*point))

    def hex_at(self, position: QPointF | QPoint) -> Hex | None:
        """The scene's hex under a point of the widget."""
        if self.scene is None:
            return None
        at = self.scene.layout.hex_at(*self.to_map(position))
        return at if self.scene.holds(at) else None

    def point_of(self, at: Hex) -> QPointF:
        return self.to_widget(self.scene.layout.centre(at)) if self.scene else QPointF()

    def polygon_of(self, at: Hex, size: float = 1) -> QPolygonF:
        return self.transform().map(hexagon(self.scene.layout, at, size)) if self.scene else QPolygonF()

    def outline_of(self, hexes: Iterable[Hex]) -> QPainterPath:
        """The border of an area, to stroke."""
        path = QPainterPath()
        if self.scene:
            for at, side in outline(hexes):
                corners = self.scene.layout.corners(at)
                path.moveTo(*corners[side])
                path.lineTo(*corners[(side + 1) % 6])
        return self.transform().map(path)

    # Qt's events

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self.scene
        view = self.view()
        with QPainter(self) as painter:
            if scene is None:
                painter.fillRect(self.rect(), QColor(colours().desk))
                return
            painter.scale(1 / view.ratio, 1 / view.ratio)
            painter.drawImage(0, 0, self.frame.show(scene, view, QColor(scene.paper or colours().desk)))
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit(*self._fitted)
        self.camera_changed.emit()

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
