"""The map in Play: the route, the party's reach, and what a step would cost before she clicks."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen, QPolygonF

from hexjourney.core.hexes import Hex, neighbour, neighbours
from hexjourney.travel.party import Party
from hexjourney.travel.steps import step_title, step_towards
from hexjourney.travel.views import MOVE, Intent
from hexjourney.ui.canvas.tool import Pointer, Tool
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.planner import Planner
from hexjourney.ui.travel.tokens import PARTY_INK

_PAPER = "#fffdf5"
_WARNING = "#b3361f"
# How much wider the bubble's first line is, in bold.
_BOLD_WIDTH = 1.14


class PlayTool(Tool):
    def __init__(self, window: MainWindow) -> None:
        self.workspace = window.workspace
        self.view = window.map_view
        self.planner = window.part(Planner)
        self.view.clicked.connect(self.planner.clicked)
        self.planner.changed.connect(self.view.update)
        self.planner.pointed.connect(self.view.update)

    def selects(self, at: Hex) -> bool:
        return self.planner.step_to(at) is None

    def hover(self, pointer: Pointer | None) -> None:
        self.planner.point(self.planner.step_to(pointer.hex) if pointer else None)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.workspace.selected is not None:
            self.planner.clicked(self.workspace.selected)
            return True
        if event.key() == Qt.Key.Key_Escape:
            self.planner.drop()
        return False

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        planner = self.planner
        party = self.planner.on_screen
        if planner.placing:
            if canvas.hover is not None:
                _outline(painter, canvas, canvas.hover, PARTY_INK)
            _bubble(
                painter,
                canvas,
                QPointF(canvas.width() / 2, 12),
                [planner.note, "Enter takes the selected hex. Esc gives up."],
            )
            return
        if party is None:
            return
        if planner.reach:
            painter.setPen(QPen(QColor(PARTY_INK), 2, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPath(canvas.outline_of(planner.reach))
        route = planner.route or party.route
        ahead = route[route.index(party.supposed) + 1 :] if party.supposed in route else route
        if ahead:
            _route(painter, canvas, [party.supposed, *ahead], dashed=bool(planner.route))
        if planner.busy():
            return
        if canvas.camera.radius >= 22:
            for at in neighbours(party.hex):
                _chevron(painter, canvas.point_of(party.hex), canvas.point_of(at))
        if planner.intent and planner.intent.side is not None:
            self._paint_step(painter, canvas, party, planner.intent.side)

    def _paint_step(self, painter: QPainter, canvas: HexViewport, party: Party, side: int) -> None:
        """Outline the hex on one side, with a bubble that says what the step would take or why it cannot be taken."""
        at = neighbour(party.hex, side)
        objection = self.planner.rules.attempt(self.workspace.campaign, party, Intent(MOVE, side)).objection
        _outline(painter, canvas, at, _WARNING if objection else PARTY_INK)
        lines = [objection, "Click to be offered an overrule."] if objection else self.cost_of(party, side)
        reach = max(14, canvas.camera.radius)
        below = canvas.point_of(at).y() >= canvas.point_of(party.hex).y()
        _bubble(painter, canvas, canvas.point_of(at) + QPointF(0, reach if below else -reach), lines, above=not below)

    def cost_of(self, party: Party, side: int) -> list[str]:
        campaign = self.workspace.campaign
        step = step_towards(campaign, party, side)
        return [step_title(step), *self.planner.rules.cost_of_step(campaign, party, step)]


def _outline(painter: QPainter, canvas: HexViewport, at: Hex, colour: str) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ink, width in (_PAPER, 5), (colour, 2.5):
        painter.setPen(QPen(QColor(ink), width, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolygon(canvas.polygon_of(at))


def _chevron(painter: QPainter, start: QPointF, end: QPointF) -> None:
    along = end - start
    across = QPointF(-along.y(), along.x())
    base = start + along * 0.56
    painter.setPen(QPen(QColor(_PAPER), 1.2))
    painter.setBrush(QColor(PARTY_INK))
    painter.drawPolygon(QPolygonF([base + across * 0.085, base + along * 0.11, base - across * 0.085]))


def _route(painter: QPainter, canvas: HexViewport, hexes: Sequence[Hex], *, dashed: bool) -> None:
    points = [canvas.point_of(at) for at in hexes]
    points[0] += (points[1] - points[0]) * 0.4
    painter.setBrush(Qt.BrushStyle.NoBrush)
    # Qt dashes a line slowly, and all of it, even far off the screen.
    style = Qt.PenStyle.DotLine if dashed and len(points) < 200 else Qt.PenStyle.SolidLine
    for ink, width, dashes in (_PAPER, 6, Qt.PenStyle.SolidLine), (PARTY_INK, 3, style):
        painter.setPen(QPen(QColor(ink), width, dashes, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(QPolygonF(points))
    painter.setPen(QPen(QColor(_PAPER), 2))
    painter.setBrush(QColor(PARTY_INK))
    painter.drawEllipse(points[-1], 6.5, 6.5)


def _bubble(
    painter: QPainter, canvas: HexViewport, anchor: QPointF, lines: Sequence[str], *, above: bool = False
) -> None:
    theme = colours()
    font = canvas.font()
    metrics = canvas.fontMetrics()
    lines = [metrics.elidedText(line, Qt.TextElideMode.ElideRight, canvas.width() - 90) for line in lines]
    widths = [metrics.horizontalAdvance(line) for line in lines]
    width = max(widths[0] * _BOLD_WIDTH, *widths) + 20
    height = metrics.lineSpacing() * len(lines) + 12
    left = min(max(4, anchor.x() - width / 2), canvas.width() - width - 4)
    top = min(max(4, anchor.y() - height if above else anchor.y()), canvas.height() - height - 4)
    painter.setPen(QColor(theme.border))
    painter.setBrush(QColor(theme.surface))
    painter.drawRoundedRect(QRectF(left, top, width, height), 6, 6)
    painter.setPen(QColor(theme.text))
    for index, line in enumerate(lines):
        font.setBold(not index)
        painter.setFont(font)
        painter.drawText(QPointF(left + 10, top + 6 + metrics.ascent() + index * metrics.lineSpacing()), line)
