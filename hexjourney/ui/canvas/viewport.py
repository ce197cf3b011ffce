"""A camera on a scene, and the way between the map's coordinates and a widget's."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Signal
from PySide6.QtGui import (
    QPainterPath,
    QPolygonF,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from hexjourney.core.hexes import Hex, Point, outline
from hexjourney.presentation.scene import Scene
from hexjourney.render.geometry import View, extent, hexagon

LARGEST_RADIUS = 220.0


class Camera(NamedTuple):
    """The point of the map in the middle of the widget, and the size of a hex's radius on screen."""

    x: float = 0
    y: float = 0
    radius: float = 36


class HexViewport(QWidget):
    """Holds a scene and a camera. It is all that a tool or an overlay needs of a canvas to draw on it."""

    camera_changed = Signal()
    scene_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.camera = Camera()
        self.hover: Hex | None = None
        self._fitted: tuple[QRectF | None, float] | None = (None, 64)

    def set_scene(self, scene: Scene | None) -> None:
        old = self.scene
        self.scene = scene
        if self._fitted and scene and not (old and (old.layout, old.bounds) == (scene.layout, scene.bounds)):
            self.fit(*self._fitted)
        self.update()
        self.scene_changed.emit()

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

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit(*self._fitted)
        self.camera_changed.emit()
