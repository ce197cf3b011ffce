"""The key to an overlay's colours."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexjourney.presentation.scene import Shading
from hexjourney.render.lettering import HALO, INK, font
from hexjourney.render.surface import tinted

_CELL = 24


def paint_legend(painter: QPainter, shading: Shading, bottom_left: QPointF) -> None:
    """Paint a card with each band's colour and name. The painter's units are points."""
    # A long scale shows every second or third band.
    bands = shading.bands[:: len(shading.bands) // 18 + 1]
    card = QRectF(bottom_left.x(), bottom_left.y() - 62, max(150, len(bands) * _CELL + 20), 62)
    painter.setPen(tinted(INK, 0.4))
    painter.setBrush(QColor(HALO))
    painter.drawRoundedRect(card, 5, 5)
    painter.setPen(QColor(INK))
    painter.setFont(font(12, True, serif=False))
    painter.drawText(card.topLeft() + QPointF(10, 18), shading.title)
    painter.setFont(font(11, serif=False))
    for index, band in enumerate(bands):
        cell = QRectF(card.left() + 10 + index * _CELL, card.top() + 26, _CELL - 1, 13)
        painter.fillRect(cell, QColor(band.colour))
        painter.drawText(cell.translated(0, 16).adjusted(-4, 0, 4, 2), Qt.AlignmentFlag.AlignCenter, band.name)
