"""How a fighter is drawn, alike on the turn order, the cards and the board."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from hexjourney.combat.fight import Side
from hexjourney.combat.view import FighterToken
from hexjourney.ui.kit.theme import Colours, colours

CENTRED = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# As a share of the radius, by the number of initials.
_LETTER_SIZES = {1: 0.88, 2: 0.88, 3: 0.72}
_SMALLEST_LETTERS = 0.58


def faint(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def side_colour(token: FighterToken) -> str:
    return colours().party if token.side == "party" else colours().foes


def set_font(painter: QPainter, pixels: float, bold: bool = False) -> None:
    font = painter.font()
    font.setPixelSize(max(6, round(pixels)))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    painter.setFont(font)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str,
    size: float,
    align: Qt.AlignmentFlag = LEFT,
    bold: bool = False,
) -> float:
    """Write one line, cut to fit. Returns its width."""
    set_font(painter, size, bold)
    painter.setPen(QColor(colour))
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()) + 1)
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, text)
    return metrics.horizontalAdvance(text)


def fill(painter: QPainter, box: QRectF, colour: QColor | str, radius: float, edge: str = "", width: float = 1) -> None:
    painter.setPen(QPen(QColor(edge), width) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def callout(painter: QPainter, centre: QPointF, text: str, within: QRectF, colour: str = "") -> None:
    """Draw a pill of text, kept inside `within`."""
    set_font(painter, 12, True)
    width = min(painter.fontMetrics().horizontalAdvance(text) + 18, within.width())
    left = max(within.left(), min(centre.x() - width / 2, within.right() - width))
    box = QRectF(left, max(within.top(), centre.y() - 10), width, 20)
    fill(painter, box, colour or colours().accent, 10)
    write(painter, box, text, colours().on_accent, 12, CENTRED, True)


def _shape(painter: QPainter, radius: float, side: Side) -> None:
    """Draw a token's outline. The party is round and its foes are square, so that colour is never the only sign."""
    half = radius if side == "party" else radius * 0.92
    corner = half if side == "party" else half * 0.42
    painter.drawRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), corner, corner)


def draw_token(painter: QPainter, centre: QPointF, radius: float, token: FighterToken, ring: str = "") -> None:
    """Draw a fighter's token. A crowd is drawn many times over, so each token is painted once and then stamped."""
    scale = round(painter.deviceTransform().m11(), 2)
    look = token.initials, token.side, token.state, token.hidden
    stamp = _stamp(*look, round(radius * 2) / 2, ring, scale, colours())
    half = stamp.width() / scale / 2
    painter.drawImage(QPointF(centre.x() - half, centre.y() - half), stamp)


@lru_cache(maxsize=1024)
def _stamp(
    initials: str, side: Side, state: str, hidden: bool, radius: float, ring: str, scale: float, theme: Colours
) -> QImage:
    """Paint a token as an image.

    Someone who is out of the fight is hollow, the dead are struck through, and the hidden are dashed.
    """
    half = ceil((radius * 1.3 + 4) * scale)
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    colour = theme.party if side == "party" else theme.foes
    solid = state == "up" and not hidden
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half, half)
        painter.scale(scale, scale)
        if ring:
            painter.setPen(QPen(QColor(ring), max(2, radius / 7)))
            painter.setBrush(QColor(theme.surface))
            _shape(painter, radius + max(2.5, radius / 5), side)
        if solid:
            ink = theme.surface
        elif state in ("up", "down"):
            ink = colour
        else:
            ink = theme.quiet
        painter.setPen(
            QPen(QColor(ink), 1 if solid else 1.4, Qt.PenStyle.DashLine if hidden else Qt.PenStyle.SolidLine)
        )
        painter.setBrush(QColor(colour if solid else theme.surface))
        _shape(painter, radius, side)
        set_font(painter, radius * _LETTER_SIZES.get(len(initials), _SMALLEST_LETTERS), True)
        painter.drawText(QRectF(-2 * radius, -radius, 4 * radius, 2 * radius), CENTRED, initials)
        if state == "dead":
            painter.drawLine(QPointF(-radius, radius) * 0.75, QPointF(radius, -radius) * 0.75)
    image.setDevicePixelRatio(scale)
    return image
