"""One hex's zone graph, drawn, with nodes to drag and link."""

import math

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QApplication, QWidget

from hexjourney.core.hexes import Hex, Layout, Point
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.world.zone_graph import Way, ZoneGraph, gap_to_line
from hexjourney.world.zones import OPEN_GROUND, SIDES, Link, Zone

_NODE = 14
_SIDE = 12
_CENTRED = Qt.AlignmentFlag.AlignCenter


def _picture(zone: Zone) -> str:
    if zone.destroyed:
        return "close"
    if zone.visibility in ("hidden", "secret"):
        return "eye-off"
    if zone.haven:
        return "home"
    return "alert" if zone.obstacles else "map-marker"


class ZoneView(QWidget):
    """Draws a hex's zones and their links.

    Drag a node to move it, or onto another to link them. `chosen` is a node or a link.
    """

    chose = Signal(object)
    moved = Signal(object)  # every node's spot
    linked = Signal(str, str)
    delete_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.graph: ZoneGraph | None = None
        self.chosen: str | Link | None = None
        self.way: Way | None = None
        self._layout = Layout()
        self._ground = QColor()
        self.spots: dict[str, Point] = {}
        self._held: tuple[str, QPointF] | None = None
        self._dragged_to: QPointF | None = None
        self.setFixedHeight(270)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Zone graph")

    def show_graph(self, graph: ZoneGraph, layout: Layout, ground: str) -> None:
        if graph is not self.graph or layout != self._layout:
            self._held = None
            self._dragged_to = None
            self.spots = graph.positions(layout)
        self.graph = graph
        self._layout = layout
        self._ground = QColor(ground)
        self.update()

    def _scale(self) -> float:
        across, down = (2, math.sqrt(3)) if self._layout.flat else (math.sqrt(3), 2)
        return min((self.width() - 2 * _SIDE - 4) / across, (self.height() - 2 * _SIDE - 4) / down)

    def _to_widget(self, spot: Point) -> QPointF:
        return QRectF(self.rect()).center() + QPointF(*spot) * self._scale()

    def point_of(self, node: str) -> QPointF:
        """Where a node is drawn: under the pointer, while it is being moved."""
        if self._held and self._held[0] == node and self._dragged_to is not None and self._moving():
            return self._dragged_to
        return self._to_widget(self.spots[node])

    def _node_at(self, point: QPointF, but: str = "") -> str:
        gaps = {node: QLineF(point, self._to_widget(spot)).length() for node, spot in self.spots.items() if node != but}
        nearest = min(gaps, key=gaps.__getitem__, default="")
        return nearest if nearest and gaps[nearest] <= _NODE + 4 else ""

    def _link_at(self, point: QPointF) -> Link | None:
        def gap(link: Link) -> float:
            start = self.point_of(link.start)
            end = self.point_of(link.end)
            return gap_to_line((point.x(), point.y()), (start.x(), start.y()), (end.x(), end.y()))

        # Where two cross, she means the one that she drew.
        drawn = self.graph.drawn if self.graph else ()
        near = (link for link in self._links() if gap(link) <= 7)
        return min(near, key=lambda link: (link not in drawn, gap(link)), default=None)

    def _links(self) -> tuple[Link, ...]:
        return self.graph.drawn + self.graph.implied if self.graph else ()

    def _target(self) -> str:
        return self._node_at(self._dragged_to, self._held[0]) if self._held and self._dragged_to is not None else ""

    def _moving(self) -> bool:
        return bool(self._held and self._held[0] not in SIDES and not self._target())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node = self._node_at(event.position())
        self._held = (node, event.position()) if node else None
        self.chose.emit(node or self._link_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._held is None:
            over = self._node_at(point) or self._link_at(point)
            self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)
        elif (
            self._dragged_to is not None
            or (point - self._held[1]).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._dragged_to = point
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held = self._held
        point = self._dragged_to
        target = self._target()
        moving = self._moving()
        self._held = None
        self._dragged_to = None
        if held and target:
            self.linked.emit(held[0], target)
        elif held and moving and point is not None:
            spot = (point - QRectF(self.rect()).center()) * (1 / self._scale())
            inward = min(1, 0.82 / (math.hypot(spot.x(), spot.y()) or 1))
            self.moved.emit(self.spots | {held[0]: (spot.x() * inward, spot.y() * inward)})
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_wanted.emit()
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        # Delete belongs to the graph while it has the focus, and not to the hexes selected on the map.
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() == Qt.Key.Key_Delete
        ):
            event.accept()
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.graph is None:
            return
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = painter.font()
            font.setPixelSize(11)
            painter.setFont(font)
            ground = QColor(self._ground)
            ground.setAlpha(50)
            painter.setPen(QPen(QColor(theme.border), 1.5))
            for fill in (QColor(theme.surface), ground):
                painter.setBrush(fill)
                painter.drawPolygon(QPolygonF([self._to_widget(corner) for corner in self._layout.corners(Hex(0, 0))]))
            way = QColor(theme.accent)
            way.setAlpha(70)
            painter.setPen(QPen(way, 9, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            if self.way and self.spots.keys() >= set(self.way.nodes):
                painter.drawPolyline(QPolygonF([self.point_of(node) for node in self.way.nodes]))
            for link in self._links():
                self._paint_link(painter, link, self.graph)
            if self._held and self._dragged_to is not None and not self._moving():
                painter.setPen(QPen(QColor(theme.accent), 2.5))
                end = self.point_of(target) if (target := self._target()) else self._dragged_to
                painter.drawLine(self.point_of(self._held[0]), end)
            for node in self.spots:
                self._paint_node(painter, node, self.graph)
            for node in self.spots.keys() - SIDES:
                self._paint_name(painter, node, self.graph)

    def _paint_link(self, painter: QPainter, link: Link, graph: ZoneGraph) -> None:
        theme = colours()
        line = QLineF(self.point_of(link.start), self.point_of(link.end))
        faint = link not in graph.links or (link in graph.implied and {link.start, link.end} <= {OPEN_GROUND, *SIDES})
        colour = QColor(theme.accent if link == self.chosen else theme.quiet)
        colour.setAlpha(85 if faint and link != self.chosen else 255)
        style = Qt.PenStyle.DashLine if link.hidden else Qt.PenStyle.SolidLine
        width = 1.2 if faint else 1.8
        painter.setPen(QPen(colour, 3 if link == self.chosen else width, style))
        painter.drawLine(line)
        if link.one_way and line.length():
            step = (line.p2() - line.p1()) * (1 / line.length())
            point = line.p2() - step * (_NODE + 2)
            across = QPointF(-step.y(), step.x()) * 5
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawPolygon(QPolygonF([point, point - step * 11 + across, point - step * 11 - across]))
        if link.obstacle:
            self._disc(painter, line.center(), 9, theme.surface, theme.warning)
            self._icon(painter, line.center(), 12, "alert", theme.warning)

    @staticmethod
    def _disc(painter: QPainter, at: QPointF, radius: float, fill: str, rim: str, width: float = 1.2) -> None:
        painter.setPen(QPen(QColor(rim), width))
        painter.setBrush(QColor(fill))
        painter.drawEllipse(at, radius, radius)

    @staticmethod
    def _icon(painter: QPainter, at: QPointF, size: int, name: str, colour: str) -> None:
        icon(name, colour).paint(painter, round(at.x() - size / 2), round(at.y() - size / 2), size, size)

    def _paint_node(self, painter: QPainter, node: str, graph: ZoneGraph) -> None:
        theme = colours()
        at = self.point_of(node)
        zone = graph.zones.get(node) or graph.destroyed.get(node)
        radius = _NODE if zone else _SIDE
        if node in (self.chosen, self._target()):
            self._disc(painter, at, radius + 3.5, theme.surface, theme.accent, 2)
        if zone:
            fill = theme.raised if zone.destroyed else zone.colour
            self._disc(painter, at, radius, fill, theme.quiet if zone.destroyed else theme.surface)
            self._icon(painter, at, 16, _picture(zone), "#ffffff" if QColor(fill).lightness() < 160 else "#26292b")
        elif node == OPEN_GROUND:
            self._disc(painter, at, radius, self._ground.name(), theme.quiet)
        else:
            self._disc(painter, at, radius, theme.surface, theme.quiet)
            painter.setPen(QColor(theme.text))
            painter.drawText(
                QRectF(at.x() - 20, at.y() - 10, 40, 20), _CENTRED, compass_point(self._layout, SIDES.index(node))
            )

    def _paint_name(self, painter: QPainter, node: str, graph: ZoneGraph) -> None:
        theme = colours()
        at = self.point_of(node)
        metrics = painter.fontMetrics()
        name = metrics.elidedText(graph.name(node, self._layout), Qt.TextElideMode.ElideRight, 96)
        width = metrics.horizontalAdvance(name) + 8
        # On the side away from the middle, where fewer links run.
        top = -_NODE - 3 - metrics.height() if self.spots[node][1] < -0.1 else _NODE + 3
        box = QRectF(at.x() - width / 2, at.y() + top, width, metrics.height())
        backing = QColor(theme.surface)
        backing.setAlpha(215)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(backing)
        painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(theme.text if node in graph.zones else theme.quiet))
        painter.drawText(box, _CENTRED, name)


def compass_point(layout: Layout, side: int) -> str:
    """Abbreviate a side's name, as NE."""
    return "".join(word[0] for word in layout.side_name(side).upper().split("-"))
