"""The map's lettering: a few lines of text with a halo."""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, QTransform

from hexjourney.render.art import blank

INK = "#2f2822"
HALO = "#f8f3e3"
SECRET = "#5d3391"
SERIFS = ("Palatino Linotype", "Palatino", "P052", "Georgia", "Noto Serif", "DejaVu Serif")
_AROUND = [(math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4)) for turn in range(8)]


@lru_cache(256)
def font(size: int, bold: bool = False, italic: bool = False, spaced: bool = False, serif: bool = True) -> QFont:
    made = QFont()
    made.setFamilies(list(SERIFS) if serif else ["Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans"])
    made.setStyleHint(QFont.StyleHint.Serif if serif else QFont.StyleHint.SansSerif)
    made.setPixelSize(max(1, size))
    made.setBold(bold)
    made.setItalic(italic)
    # Unhinted text has the same shape at every scale, so a label that fits on screen fits in print.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    if spaced:
        made.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 118)
    return made


@lru_cache(50_000)
def _width(text: str, bold: bool, italic: bool, spaced: bool) -> float:
    """The width of a text, as a multiple of the font's size."""
    return QFontMetricsF(font(64, bold, italic, spaced)).horizontalAdvance(text) / 64


class Words(NamedTuple):
    """A label's lines and style. Sizes are in points, and the origin is the middle of the text."""

    lines: tuple[str, ...]
    size: int
    colour: str = INK
    bold: bool = False
    italic: bool = False
    spaced: bool = False
    angle: float = 0

    @property
    def font(self) -> QFont:
        return font(self.size, self.bold, self.italic, self.spaced)

    @property
    def halo(self) -> float:
        return 1 + self.size * 0.055

    def placed(self) -> list[tuple[QPointF, str]]:
        """Each line, and the start of its baseline."""
        top = 0.82 - len(self.lines) * 0.53
        style = (self.bold, self.italic, self.spaced)
        return [
            (QPointF(-_width(line, *style) * self.size / 2, (top + index * 1.06) * self.size), line)
            for index, line in enumerate(self.lines)
        ]

    def box(self) -> QSizeF:
        width = -2 * min(start.x() for start, _ in self.placed())
        upright = QRectF(0, 0, width + 2 * self.halo, len(self.lines) * self.size * 1.06 + self.halo)
        return QTransform().rotate(self.angle).mapRect(upright).size()

    def paint(self, painter: QPainter) -> None:
        shape = QPainterPath()
        for start, line in self.placed():
            shape.addText(start, self.font, line)
        painter.strokePath(shape, QPen(QColor(HALO), 2 * self.halo, j=Qt.PenJoinStyle.RoundJoin))
        self._write(painter, self.colour)

    def _write(self, painter: QPainter, colour: str) -> None:
        painter.setFont(self.font)
        painter.setPen(QColor(colour))
        for start, line in self.placed():
            painter.drawText(start, line)

    def image(self, ratio: float) -> QImage:
        box = self.box()
        width, height = (2 * math.ceil((side + self.size * 0.7) * ratio / 2) for side in (box.width(), box.height()))
        made = blank(width, height)
        centred = QTransform(ratio, 0, 0, ratio, width / 2, height / 2).rotate(self.angle)
        with QPainter(made) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.halo * ratio > 2.4:
                painter.setTransform(centred)
                self.paint(painter)
                return made
            # Small text is most of a busy map, and copies of it make a halo far sooner than its outline does.
            pale = blank(width, height)
            with QPainter(pale) as under:
                under.setTransform(centred)
                self._write(under, HALO)
            for dx, dy in _AROUND:
                painter.drawImage(round(dx * self.halo * ratio), round(dy * self.halo * ratio), pale)
            painter.setTransform(centred)
            # Twice, since the thin strokes of small type would otherwise be grey.
            self._write(painter, self.colour)
            self._write(painter, self.colour)
        return made
