"""A watch's rooms, drawn as a directed graph from where the party began to where it is bound."""

from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from hexjourney.rulebooks.journey.travel.watch import Room, Watch
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import tip
from hexjourney.world.maps import HexMap

KIND_ICONS = {
    "creature": "paw",
    "hazard": "alert",
    "composite": "image-filter-hdr",
    "discovery": "treasure-chest",
    "text": "script-text-outline",
}
_WIDEST, _NARROWEST = 170, 44


class Node(NamedTuple):
    """`state` is "behind", "here" or "ahead"."""

    icon: str
    name: str
    note: str
    state: str
    forks: tuple[str, ...] = ()
    end: bool = False


def _node(room: Room, state: str) -> Node:
    kind = room.kind or (room.obstacle.kind if room.obstacle else "")
    held = room.met or (room.obstacle.name if room.obstacle else "")
    picture = KIND_ICONS.get(kind) or {"quiet": "check", "safe": "home-outline"}.get(room.outcome, "help")
    return Node(
        picture, held or room.name, ", ".join(filter(None, (held and room.name, room.outcome))), state, room.forks
    )


def nodes_of(watch: Watch, hex_map: HexMap) -> list[Node]:
    rooms = [
        _node(room, "here" if watch.open and index == watch.index else "behind" if room.outcome else "ahead")
        for index, room in enumerate(watch.rooms)
    ]
    start = Node("flag-variant-outline", hex_map.number(watch.origin.hex), "start", "behind", end=True)
    goal = hex_map.number((watch.goal or watch.origin).hex)
    return [start, *rooms, Node("flag-checkered", goal, "end", "ahead" if watch.open else "here", end=True)]


class RoomGraph(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.nodes: list[Node] = []
        self.setAccessibleName("The watch's rooms")
        self.setFixedHeight(3 * self.fontMetrics().height() + 74)

    def show_nodes(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self.setAccessibleDescription("; ".join(f"{node.name} {node.note}" for node in nodes))
        self.update()

    def _placed(self) -> tuple[float, list[tuple[Node, QPointF]]]:
        """The spacing, and each node's centre. Too many to fit scroll to keep the present room in view."""
        step = max(_NARROWEST, min(_WIDEST, self.width() / max(1, len(self.nodes))))
        spare = self.width() - step * len(self.nodes)
        here = next((index for index, node in enumerate(self.nodes) if node.state == "here"), 0)
        left = spare / 2 if spare >= 0 else max(spare, min(0, self.width() / 2 - step * here))
        y = self.fontMetrics().height() + 42
        return step, [(node, QPointF(left + step * (index + 0.5), y)) for index, node in enumerate(self.nodes)]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (step, placed) = colours(), self._placed()
        radius = min(21, step / 2 - 7)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (_, start), (node, end) in pairwise(placed):
                ahead = node.state == "ahead"
                ink, gap = QColor(theme.quiet if ahead else theme.accent), QPointF(radius + 3, 0)
                painter.setPen(QPen(ink, 1.6, Qt.PenStyle.DashLine if ahead else Qt.PenStyle.SolidLine))
                painter.drawLine(start + gap, end - gap - QPointF(6, 0))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ink)
                painter.drawPolygon(QPolygonF([end - gap, end - gap + QPointF(-8, -4.5), end - gap + QPointF(-8, 4.5)]))
            for node, centre in placed:
                self._paint_node(painter, node, centre, radius, step)

    def _paint_node(self, painter: QPainter, node: Node, centre: QPointF, radius: float, step: float) -> None:
        theme, line, here = colours(), self.fontMetrics().height(), node.state == "here"

        def write(text: str, top: float, colour: str, bold: bool = False) -> None:
            font = self.font()
            font.setBold(bold)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(step) - 6)
            painter.drawText(QRectF(centre.x() - step / 2, top, step, line), Qt.AlignmentFlag.AlignCenter, text)

        if node.forks:
            painter.setPen(QPen(QColor(theme.quiet), 1.2, Qt.PenStyle.DotLine))
            painter.drawLine(centre, QPointF(centre.x(), line + 4))
            write("to " + ", ".join(node.forks), 2, theme.quiet)
        painter.setPen(QPen(QColor(theme.quiet if node.state == "ahead" else theme.accent), 1.6))
        painter.setBrush(QColor(theme.accent if here else theme.tint if node.state == "behind" else theme.surface))
        shape = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        corner = radius if node.end else 8
        painter.drawRoundedRect(shape, corner, corner)
        ink = theme.on_accent if here else theme.quiet if node.state == "ahead" else theme.text
        icon(node.icon, ink).paint(painter, QRect(int(centre.x()) - 11, int(centre.y()) - 11, 22, 22))
        write(node.name, shape.bottom() + 5, theme.text, here)
        write(node.note, shape.bottom() + 5 + line, theme.quiet)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.nodes:
            node = min(self._placed()[1], key=lambda placed: abs(placed[1].x() - event.pos().x()))[0]
            lines = node.name, node.note, f"Other ways lead to {', '.join(node.forks)}." if node.forks else ""
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, lines))), self)
            return True
        return super().event(event)
