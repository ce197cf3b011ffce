"""A small picture of the whole map, which shows and moves the camera."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from hexjourney.render.geometry import View, extent
from hexjourney.render.painting import sketch
from hexjourney.render.surface import Surface
from hexjourney.ui.canvas.canvas import HexCanvas
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import after_pause

_ROOM = QSizeF(168, 128)
_BORDER = 4


class Minimap(QWidget):
    """Sits in a corner of its canvas while part of the map is out of view."""

    def __init__(self, canvas: HexCanvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._wanted = True
        self._image: QImage | None = None
        self._whole = QRectF()
        self._to_widget = QTransform()
        self._redraw = after_pause(self, 250, self._drop_image)
        self.setAccessibleName("Minimap")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()
        canvas.camera_changed.connect(self._place)
        canvas.scene_changed.connect(self._place)
        canvas.scene_changed.connect(self._redraw.start)

    @property
    def wanted(self) -> bool:
        return self._wanted

    @wanted.setter
    def wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self._place()

    def _drop_image(self) -> None:
        self._image = None
        self.update()

    def _place(self) -> None:
        canvas = self._canvas
        scene = self._canvas.scene
        whole = extent(scene.layout, scene.bounds) if scene else QRectF()
        shown = bool(scene and self._wanted and canvas.width() > 480 and not canvas.view().rect(1).contains(whole))
        if shown:
            if whole != self._whole:
                self._whole = whole
                self._image = None
            size = whole.size().scaled(_ROOM, Qt.AspectRatioMode.KeepAspectRatio)
            scale = size.width() / whole.width()
            self._to_widget = QTransform(scale, 0, 0, scale, _BORDER - whole.x() * scale, _BORDER - whole.y() * scale)
            width = round(size.width()) + 2 * _BORDER
            height = round(size.height()) + 2 * _BORDER
            self.setGeometry(canvas.width() - width - 10, canvas.height() - height - 10, width, height)
            self.update()
        self.setVisible(shown)

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self._canvas.scene
        theme = colours()
        if scene is None:
            return
        if self._image is None:
            ratio = self.devicePixelRatioF()
            place = self._to_widget
            sides = (round(n * ratio) for n in (-place.dx(), -place.dy(), self.width(), self.height()))
            view = View(place.m11() * ratio, *sides)
            self._image = QImage(view.width, view.height, QImage.Format.Format_RGB32)
            self._image.fill(QColor(theme.surface))
            with QPainter(self._image) as painter:
                sketch(Surface(painter, view), replace(scene, soft=False))
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._image)
            painter.setPen(QColor(theme.quiet))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            seen = self._to_widget.mapRect(self._canvas.view().rect()).adjusted(-1, -1, 1, 1)
            for colour, width in (("#fffdf5", 3.5), ("#b3361f", 1.5)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawRect(seen & QRectF(self.rect()).adjusted(2, 2, -2, -2))
            painter.setPen(QColor("#fffdf5"))
            for token in scene.tokens:
                painter.setBrush(QColor(token.colour))
                painter.drawEllipse(self._to_widget.map(QPointF(*scene.layout.centre(token.hex))), 3.5, 3.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._to_widget.inverted()[0].map(event.position())
        self._canvas.set_camera(self._canvas.camera._replace(x=point.x(), y=point.y()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()
