"""A watch's rooms, drawn as a directed graph from where the party began to where it is bound."""

from itertools import pairwise
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from hexjourney.rulebooks.journey.travel.watch import Room, Watch
from hexjourney.ui.kit.obstacle_icons import KIND_ICONS
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import column, tip
from hexjourney.ui.workspace import Workspace
from hexjourney.world.maps import HexMap

_WIDEST = 170
_NARROWEST = 44
_OUTCOME_ICONS = {"quiet": "check", "safe": "home-outline"}
RoomState = Literal["behind", "here", "ahead"]


class RoomNode(NamedTuple):
    icon: str
    name: str
    note: str
    state: RoomState
    forks: tuple[str, ...] = ()
    end: bool = False


def _node(room: Room, state: RoomState) -> RoomNode:
    kind = room.kind
    held = room.met
    if room.obstacle:
        kind = kind or room.obstacle.kind
        held = held or room.obstacle.name
    picture = KIND_ICONS.get(kind) or _OUTCOME_ICONS.get(room.outcome, "help")
    note = ", ".join(filter(None, (held and room.name, room.outcome)))
    return RoomNode(picture, held or room.name, note, state, room.forks)


def _state_of(watch: Watch, index: int) -> RoomState:
    if watch.open and index == watch.index:
        return "here"
    return "behind" if watch.rooms[index].outcome else "ahead"


def _fill_and_ink(state: RoomState) -> tuple[str, str]:
    theme = colours()
    return {
        "behind": (theme.tint, theme.text),
        "here": (theme.accent, theme.on_accent),
        "ahead": (theme.surface, theme.quiet),
    }[state]


def nodes_of(watch: Watch, hex_map: HexMap) -> list[RoomNode]:
    rooms = [_node(room, _state_of(watch, index)) for index, room in enumerate(watch.rooms)]
    start = RoomNode("flag-variant-outline", hex_map.number(watch.origin.hex), "start", "behind", end=True)
    goal = hex_map.number((watch.goal or watch.origin).hex)
    return [start, *rooms, RoomNode("flag-checkered", goal, "end", "ahead" if watch.open else "here", end=True)]


class RoomGraph(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.nodes: list[RoomNode] = []
        self.setAccessibleName("The watch's rooms")
        self.setFixedHeight(3 * self.fontMetrics().height() + 74)

    def show_nodes(self, nodes: list[RoomNode]) -> None:
        self.nodes = nodes
        self.setAccessibleDescription("; ".join(f"{node.name} {node.note}" for node in nodes))
        self.update()

    def _placed(self) -> tuple[float, list[tuple[RoomNode, QPointF]]]:
        """Give the spacing, and each node's centre. Too many to fit scroll to keep the present room in view."""
        step = max(_NARROWEST, min(_WIDEST, self.width() / max(1, len(self.nodes))))
        spare = self.width() - step * len(self.nodes)
        here = next((index for index, node in enumerate(self.nodes) if node.state == "here"), 0)
        left = spare / 2 if spare >= 0 else max(spare, min(0, self.width() / 2 - step * here))
        y = self.fontMetrics().height() + 42
        return step, [(node, QPointF(left + step * (index + 0.5), y)) for index, node in enumerate(self.nodes)]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        (step, placed) = self._placed()
        radius = min(21, step / 2 - 7)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (_, start), (node, end) in pairwise(placed):
                ahead = node.state == "ahead"
                ink = QColor(theme.quiet if ahead else theme.accent)
                gap = QPointF(radius + 3, 0)
                painter.setPen(QPen(ink, 1.6, Qt.PenStyle.DashLine if ahead else Qt.PenStyle.SolidLine))
                painter.drawLine(start + gap, end - gap - QPointF(6, 0))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(ink)
                painter.drawPolygon(QPolygonF([end - gap, end - gap + QPointF(-8, -4.5), end - gap + QPointF(-8, 4.5)]))
            for node, centre in placed:
                self._paint_node(painter, node, centre, radius, step)

    def _paint_node(self, painter: QPainter, node: RoomNode, centre: QPointF, radius: float, step: float) -> None:
        theme = colours()
        line = self.fontMetrics().height()
        here = node.state == "here"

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
        fill, ink = _fill_and_ink(node.state)
        painter.setBrush(QColor(fill))
        shape = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        corner = radius if node.end else 8
        painter.drawRoundedRect(shape, corner, corner)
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


class RoomsPanel(Panel):
    """The rooms of the party's latest watch."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.graph = RoomGraph()
        self.setLayout(column(self.graph))

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        party = self.workspace.party
        hex_map = campaign.find(HexMap, party.map) if party else None
        watch = campaign.find(Watch, self.workspace.party_id)
        self.graph.setVisible(bool(watch and hex_map))
        if watch and hex_map:
            self.graph.show_nodes(nodes_of(watch, hex_map))
