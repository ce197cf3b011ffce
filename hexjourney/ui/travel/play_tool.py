"""The map in Play: the parties' tokens, the route, and what a step would cost before she clicks."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen, QPolygonF

from hexjourney.core.hexes import Hex, distance, neighbour, neighbours, side_towards
from hexjourney.rulebooks.journey.travel.hours import watches_text
from hexjourney.rulebooks.journey.travel.journeys import watches_for
from hexjourney.rulebooks.journey.travel.positions import hex_tn
from hexjourney.rulebooks.journey.travel.steps import Step, expected_tolls, why_not
from hexjourney.travel.climate import sky_over
from hexjourney.travel.party import Party, depth_of
from hexjourney.ui.canvas.canvas import HexCanvas
from hexjourney.ui.canvas.tool import Pointer, Tool
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.planner import Planner
from hexjourney.ui.travel.tokens import PARTY_INK

_PAPER, _WARNING = "#fffdf5", "#b3361f"


class PlayTool(Tool):
    def __init__(self, window: MainWindow) -> None:
        self.workspace, self.view, self.planner = window.workspace, window.map_view, window.part(Planner)
        self.view.clicked.connect(self.planner.clicked)
        self.planner.changed.connect(self.view.update)
        self.planner.pointed.connect(self.view.update)

    def hover(self, pointer: Pointer | None) -> None:
        party = self.planner.on_screen
        beside = pointer and party and distance(party.hex, pointer.hex) == 1 and not self.planner.placing
        self.planner.point(("travel", side_towards(party.hex, pointer.hex)) if beside and party and pointer else None)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.workspace.selected is not None:
            self.planner.clicked(self.workspace.selected)
            return True
        if event.key() == Qt.Key.Key_Escape:
            self.planner.drop()
        return False

    def paint(self, painter: QPainter, canvas: HexCanvas) -> None:
        planner, party = self.planner, self.planner.on_screen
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
        if planner.intent and (step := planner.intended(party)[1]):
            at, reason = neighbour(party.hex, step.side), why_not(self.workspace.campaign, party, "travel", step)
            _outline(painter, canvas, at, _WARNING if reason else PARTY_INK)
            lines = [reason, "Click to be offered an overrule."] if reason else self.cost_of(party, step)
            reach = max(14, canvas.camera.radius)
            below = canvas.point_of(at).y() >= canvas.point_of(party.hex).y()
            _bubble(
                painter, canvas, canvas.point_of(at) + QPointF(0, reach if below else -reach), lines, above=not below
            )

    def cost_of(self, party: Party, step: Step) -> list[str]:
        campaign, site = self.workspace.campaign, step.site
        names = site.key.title if site.key else "", site.terrain.name, step.way and f"by the {step.way}"
        title = f"{site.map.number(site.hex)} {', '.join(filter(None, names))}"
        if depth_of(campaign) in ("lacking", "shallow"):
            watches = watches_for(party, 1) if "travel" in party.routine else 1
            return [title, "One watch" if watches == 1 else f"{watches_text(watches)}, by the daily routine"]
        costs = sorted({-change.total for change in expected_tolls(campaign, party, "travel", step).values()})
        energy = f"{costs[0]} to {costs[-1]}" if len(costs) > 1 else "".join(map(str, costs))
        tn = hex_tn(campaign, site, None, sky_over(campaign, party, site, None), "navigation").total
        zones = [zone.name for way in (step.out, step.in_) if way for zone in way.zones if zone.id != party.zone]
        through = [f"Through {', '.join(dict.fromkeys(zones))}"] if zones else []
        crossings = [f"Crosses {barrier.name}" for barrier in step.barriers]
        return [title, f"One watch, {energy} energy each, hex TN {tn}", *crossings, *through]


def _outline(painter: QPainter, canvas: HexCanvas, at: Hex, colour: str) -> None:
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


def _route(painter: QPainter, canvas: HexCanvas, hexes: Sequence[Hex], *, dashed: bool) -> None:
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
    painter: QPainter, canvas: HexCanvas, anchor: QPointF, lines: Sequence[str], *, above: bool = False
) -> None:
    theme, font, metrics = colours(), canvas.font(), canvas.fontMetrics()
    lines = [metrics.elidedText(line, Qt.TextElideMode.ElideRight, canvas.width() - 90) for line in lines]
    width = max(metrics.horizontalAdvance(line) * (1.14 if not index else 1) for index, line in enumerate(lines)) + 20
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
