"""The parties. They move often, so they are drawn over the finished map."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from hexjourney.core.hexes import Hex, Point
from hexjourney.presentation.scene import Scene, Token
from hexjourney.render.geometry import corner_offsets
from hexjourney.render.labels import labels_in
from hexjourney.render.lettering import HALO, INK, Words, font
from hexjourney.render.surface import Surface, tinted

_GOLD = "#ffd24a"


def paint_tokens(surface: Surface, scene: Scene) -> None:
    view = surface.view
    by_hex: dict[Hex, list[Token]] = {}
    for token in scene.tokens:
        by_hex.setdefault(token.hex, []).append(token)
    centres = [scene.layout.centre(at) for at in by_hex]
    captions = []
    for centre, crowd in zip(centres, by_hex.values(), strict=True):
        if not view.rect(4 + 60 * view.hair).contains(*centre):
            continue
        clearance = _paint_crowd(surface, scene, centre, crowd)
        if crowd[0].caption and view.detail >= 14:
            size = round(min(22, max(11, view.detail * 0.3)))
            drop = clearance + size * 0.7 * view.hair
            # It keeps off the party's other token, if that is just below.
            if any(0 < y - centre[1] < 3 and abs(x - centre[0]) < 5 for x, y in centres):
                drop = -drop
            captions.append((Words((crowd[0].caption[:28],), size, bold=True), centre[0], centre[1] + drop))
    for caption in captions:
        surface.words(*caption)


def _paint_crowd(surface: Surface, scene: Scene, centre: Point, crowd: list[Token]) -> float:
    """Paint the tokens of one hex in a ring, and return how far they reach from its centre."""
    view = surface.view
    banners = [token for token in crowd if token.shape == "banner"]
    if banners:
        _paint_rim(surface, scene, max(banners, key=lambda token: token.active))
    share = 0.35 if banners else 0.62
    least = 9 if banners else 8
    radius = max(share / math.sqrt(len(crowd)), least * view.hair)
    spread = radius / math.sin(math.pi / len(crowd)) * 0.9 if len(crowd) > 1 else 0
    for index, token in enumerate(crowd):
        angle = math.pi * (1 + 2 * index / len(crowd))
        x, y = centre[0] + spread * math.cos(angle), centre[1] + spread * math.sin(angle)
        if token.shape == "banner":
            # In a large hex it stands aside for a town. In a small one it is centred, so as to cover no neighbour.
            aside = min(1.0, max(0.0, (view.detail - 14) / 12))
            x, y = x + radius * (aside * 1.1 - 0.7), y + radius * (0.8 - aside * 0.55)
        painter = surface.in_radii()
        painter.save()
        painter.translate(x, y)
        painter.scale(radius / 50, radius / 50)
        paint_shape = _paint_banner if token.shape == "banner" else _paint_ring
        paint_shape(painter, QColor(token.colour))
        painter.restore()
    return 1 if banners else spread + radius


def _pen(colour: QColor | str, width: float) -> QPen:
    return QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def _paint_rim(surface: Surface, scene: Scene, token: Token) -> None:
    """Outline the party's hex. It is round where no hex may show, or where a hex is too small to see."""
    hair = surface.view.hair
    centre = QPointF(*scene.layout.centre(token.hex))
    rim = QPainterPath()
    size = max(1, 13 * hair)
    width = max(0.055, 2 * hair)
    if scene.soft or size > 1:
        rim.addEllipse(centre, size * 0.92, size * 0.92)
    else:
        rim.addPolygon(QPolygonF([centre + QPointF(x, y) for x, y in corner_offsets(scene.layout).tolist()]))
        rim.closeSubpath()
    # It passes behind the names that it would cut through.
    around = surface.view.transform().mapRect(rim.boundingRect()).toAlignedRect()
    clear = QPainterPath()
    clear.addRect(rim.boundingRect().adjusted(-size, -size, size, size))
    labels = labels_in(scene, surface.view.part(around)) if size == 1 else []
    for _, box in labels:
        name = QPainterPath()
        name.addRect(box)
        clear -= name
    painter = surface.in_radii()
    painter.save()
    painter.setClipPath(clear, Qt.ClipOperation.IntersectClip)
    painter.strokePath(rim, _pen(_GOLD if token.active else tinted(HALO, 0.85), width * 2.4))
    painter.strokePath(rim, _pen(token.colour, width))
    painter.restore()


def _paint_banner(painter: QPainter, colour: QColor) -> None:
    """Paint a flag about 100 units high, with the foot of its pole near the origin."""
    cloth = QPainterPath(QPointF(0, -88))
    cloth.cubicTo(25, -98, 45, -76, 78, -86)
    cloth.lineTo(62, -59)
    cloth.lineTo(78, -34)
    cloth.cubicTo(45, -24, 25, -46, 0, -36)
    cloth.closeSubpath()
    for ink, width in ((HALO, 16), (INK, 7)):
        painter.setPen(_pen(ink, width))
        painter.drawLine(0, 8, 0, -96)
    painter.setPen(_pen(HALO, 6))
    painter.setBrush(colour)
    painter.drawEllipse(QPointF(0, 8), 13, 9)
    painter.strokePath(cloth.translated(2, 4), _pen(tinted(INK, 0.35), 13))
    painter.strokePath(cloth, _pen(HALO, 11))
    painter.fillPath(cloth, colour)


def _paint_ring(painter: QPainter, colour: QColor) -> None:
    ring = QPainterPath()
    ring.addEllipse(QPointF(), 48, 48)
    painter.strokePath(ring, _pen(HALO, 17))
    painter.strokePath(ring, QPen(colour, 9, Qt.PenStyle.DotLine))
    painter.setFont(font(52, True, serif=False))
    painter.setPen(colour)
    painter.drawText(QRectF(-50, -52, 100, 100), Qt.AlignmentFlag.AlignCenter, "?")
