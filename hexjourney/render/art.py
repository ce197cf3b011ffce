"""The shipped art by name, the GM's own pictures, and small images of both for palettes."""

import re
from functools import cache, lru_cache
from itertools import count
from threading import Lock

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QImageReader, QPainter, QPen, QPixmap, QRadialGradient
from PySide6.QtSvg import QSvgRenderer

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, Layout
from hexjourney.core.shipped import shipped
from hexjourney.presentation.scene import Image, Look
from hexjourney.render.geometry import hexagon

GLYPHS = (
    "farmland", "plains", "scrub", "coast", "hills", "forest", "pine_forest", "forested_hills", "deep_forest",
    "jungle", "swamp", "desert", "badlands", "tundra", "mountains", "glacier", "volcanic", "lake", "sea", "ocean",
)  # fmt: skip
ICONS = (
    "thorp", "village", "town", "city", "capital", "castle", "keep", "tower", "fort", "ruin", "temple", "shrine",
    "monastery", "cave", "mine", "dungeon", "lair", "camp", "inn", "farm", "mill", "lighthouse", "port", "shipwreck",
    "bridge", "ford", "ferry", "standing_stones", "obelisk", "statue", "pyramid", "graveyard", "battlefield",
    "great_tree", "spring", "waterfall", "oasis", "volcano", "peak", "pass", "portal", "treasure", "danger", "house",
    "watermill", "barrow", "well", "signpost", "ship", "marker",
)  # fmt: skip
# Each glyph comes in full, bolder for small hexes, and as a clearing that leaves room for a feature or a path.
FULL = ("1", "2", "3", "4")
BOLD = ("far-1", "far-2")
CLEARINGS = {"flat": ("flat-1", "flat-2"), "pointy": ("pointy-1", "pointy-2")}
# The side of a terrain glyph's square, in hex radii.
GLYPH_SIZE = 2.2
MAX_PIXELS = 32_000
_MOST_PIXELS = 64_000_000
_SMOOTH = Qt.TransformationMode.SmoothTransformation
_FINE = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_TILE_PIXELS = 512


class Drawing:
    """A picture that can be drawn at any size. `svg` is the source of shipped art, and otherwise empty."""

    def __init__(self, picture: QSvgRenderer | QImage, svg: str = "") -> None:
        self.picture = picture
        self.svg = svg
        self.size = QSizeF(picture.size() if isinstance(picture, QImage) else picture.defaultSize())
        # An export draws in another thread, and a renderer keeps state while it works.
        self._lock = Lock()
        self._halves: list[QImage] = []

    def paint(self, painter: QPainter, within: QRectF) -> None:
        rect = QRectF(QPointF(), self.size.scaled(within.size(), Qt.AspectRatioMode.KeepAspectRatio))
        rect.moveCenter(within.center())
        if isinstance(self.picture, QImage):
            painter.drawImage(rect, self._reduced(self.picture, painter.combinedTransform().mapRect(rect).width()))
        else:
            with self._lock:
                self.picture.render(painter, rect)

    def _reduced(self, pixels: QImage, width: float) -> QImage:
        """Halve an image until it is near this width: a painter samples too few pixels when it shrinks by much."""
        with self._lock:
            for times in count():
                if pixels.width() < max(2, 1.5 * width) or pixels.height() < 2:
                    break
                if times == len(self._halves):
                    self._halves.append(pixels.scaled(pixels.width() // 2, pixels.height() // 2, mode=_SMOOTH))
                pixels = self._halves[times]
        return pixels

    def image(self, side: int) -> QImage:
        made = blank(side, side)
        with QPainter(made) as painter:
            painter.setRenderHints(_FINE)
            self.paint(painter, QRectF(made.rect()))
        return made


def blank(width: int, height: int) -> QImage:
    made = QImage(max(width, 1), max(height, 1), QImage.Format.Format_ARGB32_Premultiplied)
    made.fill(Qt.GlobalColor.transparent)
    return made


@cache
def shipped_drawing(name: str) -> Drawing:
    source = (shipped("resources") / "art" / f"{name}.svg").read_bytes()
    return Drawing(QSvgRenderer(QByteArray(source)), source.decode())


def terrain_drawing(look: Look, variant: str, layout: Layout | None) -> tuple[Drawing, float] | None:
    """A terrain's drawing and the side of its square, in hex radii. With no layout, no hex may show."""
    if look.image and (own := own_drawing(look.image)):
        tile = _tile(own, layout)
        return (tile, GLYPH_SIZE) if tile else (own, 1.6)
    if look.glyph not in GLYPHS:
        return None
    return shipped_drawing(f"terrain/{look.glyph}-{variant}"), GLYPH_SIZE


@lru_cache(64)
def _tile(drawing: Drawing, layout: Layout | None) -> Drawing | None:
    """Cut a texture, which is a picture with solid corners, to fill its hex. Any other is a symbol, and gives None."""
    pixels = drawing.picture
    side = _TILE_PIXELS
    if not isinstance(pixels, QImage) or pixels.pixelColor(0, 0).alpha() < 255:
        return None
    made = blank(side, side)
    square = QRectF(-GLYPH_SIZE / 2, -GLYPH_SIZE / 2, GLYPH_SIZE, GLYPH_SIZE)
    with QPainter(made) as painter:
        painter.setRenderHints(_FINE)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.translate(side / 2, side / 2)
        painter.scale(side / GLYPH_SIZE, side / GLYPH_SIZE)
        if layout:
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawPolygon(hexagon(layout, Hex(0, 0), 1.01))
        else:
            fade = QRadialGradient(QPointF(), GLYPH_SIZE / 2)
            fade.setColorAt(0.55, Qt.GlobalColor.black)
            fade.setColorAt(1, Qt.GlobalColor.transparent)
            painter.fillRect(square, fade)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        covering = QRectF(QPointF(), drawing.size.scaled(square.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding))
        covering.moveCenter(QPointF())
        drawing.paint(painter, covering)
    return Drawing(made)


def icon_drawing(name: str, image: Image | None = None) -> Drawing:
    return (image and own_drawing(image)) or shipped_drawing(f"icons/{name if name in ICONS else 'marker'}")


@lru_cache(64)
def own_drawing(image: Image) -> Drawing | None:
    """The GM's picture as a drawing, or None if it cannot be read, so that the map is still drawn."""
    try:
        return Drawing(_read(image))
    except Refusal:
        return None


def decoded(image: Image) -> QImage:
    """The GM's picture as pixels. One that cannot be read is refused."""
    picture = _read(image)
    if isinstance(picture, QImage):
        return picture
    size = picture.defaultSize().scaled(1024, 1024, Qt.AspectRatioMode.KeepAspectRatio)
    made = blank(size.width(), size.height())
    with QPainter(made) as painter:
        picture.render(painter)
    return made


def _read(image: Image) -> QSvgRenderer | QImage:
    if image.format == "svg":
        renderer = QSvgRenderer(QByteArray(_self_contained(image.content)))
        if not renderer.isValid() or renderer.defaultSize().isEmpty():
            raise Refusal("That SVG picture cannot be read.")
        return renderer
    buffer = QBuffer()
    buffer.setData(image.content)
    reader = QImageReader(buffer, QByteArray(image.format.encode()))
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(True)
    width, height = reader.size().width(), reader.size().height()
    if max(width, height) > MAX_PIXELS or width * height > _MOST_PIXELS:
        limits = f"{MAX_PIXELS:,} pixels a side and {_MOST_PIXELS // 1_000_000} million in all"
        raise Refusal(f"A picture can have {limits}, and that one is {width:,} x {height:,}.")
    pixels = reader.read()
    if pixels.isNull():
        raise Refusal(f"That picture cannot be read as a {image.format.upper()}.")
    opaque = QImage.Format.Format_RGB32
    clear = QImage.Format.Format_ARGB32_Premultiplied
    return pixels.convertToFormat(clear if pixels.hasAlphaChannel() else opaque)


def _self_contained(svg: bytes) -> bytes:
    """The same SVG without its links to anything outside it, which Qt would open."""
    from xml.etree.ElementTree import ParseError, fromstring, register_namespace, tostring

    try:
        # Drawing programs use entities. This parser limits their expansion, and loads no outside one.
        root = fromstring(svg)
    except (ParseError, ValueError, LookupError) as error:
        raise Refusal("That SVG picture cannot be read.") from error
    for element in root.iter():
        # Qt takes any other link on an image for a file's name, even one that starts with #.
        allowed = r"data:image/(png|jpeg);base64," if element.tag.lower().endswith("image") else "#"
        for name, value in list(element.attrib.items()):
            if name.endswith("href") and not re.match(allowed, value):
                del element.attrib[name]
    register_namespace("", "http://www.w3.org/2000/svg")
    register_namespace("xlink", "http://www.w3.org/1999/xlink")
    try:
        return bytes(tostring(root))
    except RecursionError as error:
        raise Refusal("That SVG picture is nested too deeply.") from error


def swatch_image(look: Look, size: int) -> QImage:
    """Draw one hex of a terrain."""
    made = blank(size, size)
    layout = Layout()
    with QPainter(made) as painter:
        painter.setRenderHints(_FINE)
        painter.translate(size / 2, size / 2)
        painter.scale(size / 2.06, size / 2.06)
        painter.setBrush(QColor(look.colour))
        painter.setPen(QPen(QColor(look.colour).darker(135), 0.04))
        painter.drawPolygon(hexagon(layout, Hex(0, 0)))
        if art := terrain_drawing(look, BOLD[1] if look.water else BOLD[0], layout):
            drawing, side = art
            drawing.paint(painter, QRectF(-side / 2, -side / 2, side, side))
    return made


def icon_image(name: str, size: int, image: Image | None = None) -> QImage:
    return icon_drawing(name, image).image(size)


def swatch_icon(look: Look, size: int = 80) -> QIcon:
    return QIcon(QPixmap.fromImage(swatch_image(look, size)))


def feature_icon(name: str, image: Image | None = None, size: int = 80) -> QIcon:
    return QIcon(QPixmap.fromImage(icon_image(name, size, image)))
