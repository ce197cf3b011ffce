"""The party's map on the players' screen. It looks the same at any size of screen, and takes no input."""

import math
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexjourney.core.hexes import Hex
from hexjourney.presentation.scene import Scene
from hexjourney.render.frame import Frame
from hexjourney.render.geometry import View, extent
from hexjourney.render.surface import Surface
from hexjourney.render.tokens import paint_tokens

# The party, all that it knows, or a rectangle of the map in hex radii.
Framing = Literal["party", "whole"] | QRectF
# How many hex radii the screen is high, at the closest; before it gives up showing all that is known; and then.
_CLOSEST = 9.5
_FURTHEST = 20
_FOLLOWING = 15
# Lettering is sized as if the screen were this many points high.
_POINTS = 620


class PlayerMap(QWidget):
    rough = Signal()  # another repaint would sharpen it

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene: Scene | None = None
        self.framing: Framing = "party"
        self._pointed: Hex | None = None
        self.frame = Frame()

    def show_scene(self, scene: Scene | None, framing: Framing) -> None:
        self.scene = scene
        self.framing = framing
        self.update()

    def _camera(self, scene: Scene) -> tuple[float, float, float]:
        """Choose the centre and the hex radius.

        It never draws back further than the known land, or it could show how far the map goes.
        """
        known = extent(scene.layout, scene.bounds).adjusted(0.9, 0.9, -0.9, -0.9)
        framing = self.framing
        width, height = max(1, self.width()), max(1, self.height())
        whole = min(width / known.width(), height / known.height(), height / _CLOSEST)
        centre = QPointF(*scene.layout.centre(scene.tokens[0].hex)) if scene.tokens else known.center()
        following = framing == "party" and scene.tokens and whole < height / _FURTHEST
        radius = height / _FOLLOWING if following else whole
        if isinstance(framing, QRectF):
            centre = framing.center()
            radius = max(whole, min(width / framing.width(), height / framing.height(), height / 4))
        spare_x = max(0, known.width() - width / radius) / 2
        spare_y = max(0, known.height() - height / radius) / 2
        off = centre - known.center()
        x = known.center().x() + min(max(off.x(), -spare_x), spare_x)
        y = known.center().y() + min(max(off.y(), -spare_y), spare_y)
        if self._pointed is not None:
            wanted_x, wanted_y = scene.layout.centre(self._pointed)
            if abs(wanted_x - x) > width / radius / 2 - 1 or abs(wanted_y - y) > height / radius / 2 - 1:
                x, y = wanted_x, wanted_y
        return x, y, radius

    def view(self, scene: Scene) -> View:
        x, y, radius = self._camera(scene)
        ratio = self.devicePixelRatioF()
        scale = radius * ratio
        width = math.ceil(self.width() * ratio)
        height = math.ceil(self.height() * ratio)
        return View(
            scale, round(x * scale) - width // 2, round(y * scale) - height // 2, width, height, height / _POINTS
        )

    def bring_into_view(self, at: Hex | None) -> QPointF:
        """Keep a hex on the screen until this is called with None. Returns where it is."""
        self._pointed = at
        self.update()
        if self.scene is None or at is None:
            return QPointF()
        pixel = self.view(self.scene).transform().map(QPointF(*self.scene.layout.centre(at)))
        return pixel * (1 / self.devicePixelRatioF())

    def paintEvent(self, event: QPaintEvent) -> None:
        if scene := self.scene:
            view = self.view(scene)
            ratio = self.devicePixelRatioF()
            # When it follows the GM's zoom, it sharpens a piece at a time, so that she never waits for it.
            self.frame.gradual = self.isVisible() and isinstance(self.framing, QRectF)
            with QPainter(self) as painter:
                painter.scale(1 / ratio, 1 / ratio)
                painter.drawImage(0, 0, self.frame.show(scene, view, QColor(scene.paper)))
                paint_tokens(Surface(painter, view), scene)
            if not self.frame.finished:
                self.rough.emit()
