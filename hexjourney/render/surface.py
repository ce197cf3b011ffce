"""What a scene is painted on: pixels, or a device that keeps shapes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hexjourney.core.hexes import Bounds, Layout
from hexjourney.render.art import Drawing
from hexjourney.render.geometry import Array, View, centres, corner_offsets, extent, marked, polylines
from hexjourney.render.lettering import Words
from hexjourney.render.mosaic import as_image, mosaic

_SPRITE_BYTES = 32_000_000
# So few pictures of this size fit in a view that keeping them costs more than it saves.
_LARGEST_SPRITE = 420
# Past these counts a vector file would be too big to open, so it gets images instead.
MOST_VECTOR_CELLS = 100_000
_MOST_VECTOR_STAMPS = 3_000


class _Sprites:
    """The most recently used images, within a budget of memory."""

    def __init__(self) -> None:
        self._images: OrderedDict[Hashable, QImage] = OrderedDict()
        self._bytes = 0
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], QImage]) -> QImage:
        with self._lock:
            if key in self._images:
                self._images.move_to_end(key)
                return self._images[key]
            image = self._images[key] = make()
            self._bytes += image.sizeInBytes()
            while self._bytes > _SPRITE_BYTES:
                self._bytes -= self._images.popitem(last=False)[1].sizeInBytes()
            return image

    def clear(self) -> None:
        with self._lock:
            self._images.clear()
            self._bytes = 0


SPRITES = _Sprites()


def tinted(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


class Surface:
    """Paints on pixels. The painter's origin must be the view's top left pixel. Points are in hex radii."""

    def __init__(self, painter: QPainter, view: View) -> None:
        self.painter = painter
        self.view = view
        self._pixels = painter.transform()
        self._radii = view.transform() * self._pixels
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)

    def in_pixels(self) -> QPainter:
        """The painter, set to take the view's pixels."""
        self.painter.setTransform(self._pixels)
        return self.painter

    def in_radii(self) -> QPainter:
        """The painter, set to take hex radii."""
        self.painter.setTransform(self._radii)
        return self.painter

    def to_pixels(self, points: Array) -> Array:
        pixels: Array = points * self.view.scale - (self.view.left, self.view.top)
        return pixels

    def fill(self, polygons: Array, colour: QColor) -> None:
        if len(polygons):
            self.in_pixels().fillPath(polylines(self.to_pixels(polygons)), colour)

    def stroke(self, lines: Array, colour: QColor, width: float) -> None:
        """Draw an array of [line, point, x and y]."""
        if len(lines):
            self.in_pixels().strokePath(polylines(self.to_pixels(lines)), self._pen(colour, width * self.view.scale))

    def _pen(self, colour: QColor, width: float) -> QPen:
        if width < 1.5:
            # Qt draws a line of one pixel many times faster than any other, so weight becomes opacity.
            return QPen(tinted(colour.name(), min(1, colour.alphaF() * width)), 0)
        return QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.BevelJoin)

    def cells(self, colours: Array, layout: Layout, area: Bounds) -> None:
        """Fill each hex of an area with its packed colour."""
        view = self.view
        covered = view.transform().mapRect(extent(layout, area)).toAlignedRect().adjusted(-1, -1, 1, 1)
        if not (rect := covered & QRect(0, 0, view.width, view.height)).isEmpty():
            pixels = mosaic(colours, layout, area, view.part(rect))
            self.in_pixels().drawImage(rect.topLeft(), as_image(pixels))

    def stamp(self, drawing: Drawing, size: float, points: Array) -> None:
        """Draw a picture `size` radii square, centred on each point."""
        side = max(1, round(size * self.view.scale))
        if side > _LARGEST_SPRITE:
            self._paint_each(drawing, size, points)
            return
        sprite = SPRITES.get((drawing, side), partial(drawing.image, side))
        draw = self.in_pixels().drawImage
        corners = np.floor(points * self.view.scale - side / 2 + 0.5).astype(np.int64) - (self.view.left, self.view.top)
        for x, y in corners.tolist():
            draw(x, y, sprite)

    def _paint_each(self, drawing: Drawing, size: float, points: Array) -> None:
        side = size * self.view.scale
        painter = self.in_pixels()
        for x, y in (self.to_pixels(points) - side / 2).tolist():
            drawing.paint(painter, QRectF(x, y, side, side))

    def words(self, words: Words, x: float, y: float) -> None:
        """Draw a label centred on a point."""
        view = self.view
        sprite = SPRITES.get((words, view.ratio), partial(words.image, view.ratio))
        x, y = x * view.scale - sprite.width() / 2, y * view.scale - sprite.height() / 2
        self.in_pixels().drawImage(round(x) - view.left, round(y) - view.top, sprite)


class VectorSurface(Surface):
    """Paints shapes and real text, at any transform."""

    def __init__(self, painter: QPainter, view: View) -> None:
        super().__init__(painter, view)
        self._crowded = view.rect().width() * view.rect().height() / 2.6 > _MOST_VECTOR_STAMPS

    def _pen(self, colour: QColor, width: float) -> QPen:
        return QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)

    def cells(self, colours: Array, layout: Layout, area: Bounds) -> None:
        if np.count_nonzero(colours) > MOST_VECTOR_CELLS:
            rect = self.view.rect()
            scale = min(8, 5000 / max(rect.width(), rect.height()))
            view = View(scale, *(round(n * scale) for n in (rect.x(), rect.y(), rect.width(), rect.height())))
            pixels = mosaic(colours, layout, area, view)
            self.in_radii().drawImage(view.rect(), as_image(pixels).copy())
            return
        for value in np.unique(colours[colours != 0]).tolist():
            alpha = value >> 24
            red, green, blue = (min(255, (value >> shift & 255) * 255 // alpha) for shift in (16, 8, 0))
            # Solid hexes overlap a little, or a viewer would show a seam between them.
            shape = corner_offsets(layout) * (1.02 if alpha == 255 else 1)
            self.fill(
                centres(layout, marked(layout, area, colours == value))[:, None] + shape,
                QColor(red, green, blue, alpha),
            )

    def stamp(self, drawing: Drawing, size: float, points: Array) -> None:
        if self._crowded:
            # A PDF stores an image once however often it is used, but repeats every shape.
            drawing = Drawing(SPRITES.get((drawing, 192), partial(drawing.image, 192)))
        self._paint_each(drawing, size, points)

    def words(self, words: Words, x: float, y: float) -> None:
        painter = self.in_pixels()
        painter.translate(QPointF(*self.to_pixels(np.array((x, y))).tolist()))
        painter.scale(self.view.ratio, self.view.ratio)
        painter.rotate(words.angle)
        words.paint(painter)
