"""What the editing tools share."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from hexjourney.core.draft import Draft
from hexjourney.presentation.map_scene import Layer
from hexjourney.ui.canvas.tool import Pointer, Tool
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.choices import ToolChoices
from hexjourney.world.maps import HexMap

# These lie over the map, whose colours are the same in both themes.
INK = QColor("#23302f")
PAPER = QColor("#fffdf5")


class EditTool(Tool):
    """A tool of Prepare mode.

    A tool draws into a draft, which the map shows. Nothing changes until it is committed, as one undo step.

    `sections` are the parts of the tool panel that it uses, and `needs` a slow module to load before its first use.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    icon: ClassVar[str]
    keys: ClassVar[str]
    hint: ClassVar[str]
    sections: ClassVar[tuple[str, ...]] = ()
    needs: ClassVar[str] = ""
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, window: MainWindow) -> None:
        self.window = window
        self.workspace = window.workspace
        self.view = window.map_view
        self.choices = window.part(ToolChoices)
        self.pointer: Pointer | None = None
        self.draft: Draft | None = None

    @property
    def hex_map(self) -> HexMap:
        return self.workspace.campaign.get(HexMap, self.workspace.map_id)

    def hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer

    def claim(self, layer: Layer) -> bool:
        return self.workspace.attempt(lambda: self.choices.claim(layer))

    def draw(self, change: Callable[[Draft], object], *, afresh: bool = False) -> bool:
        """Add to the draft, or start it again. A refusal drops it."""
        draft = Draft(self.workspace.campaign) if afresh or self.draft is None else self.draft
        if not self.workspace.attempt(lambda: change(draft)):
            self.view.cancel()
            return False
        self.draft = draft
        self.view.preview(draft)
        return True

    def commit(self, label: str) -> None:
        draft = self.draft
        self.draft = None
        if draft is not None:
            self.workspace.edit(label, lambda real: real.absorb(draft))
            self.view.preview(None)

    def cancel(self) -> None:
        if self.draft is not None:
            self.draft = None
            self.view.preview(None)


def trace(painter: QPainter, path: QPainterPath, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    """Draw a line that shows on any terrain."""
    for pen in (QPen(PAPER, 3.5), QPen(INK, 1.5, style)):
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.strokePath(path, pen)


def knob(painter: QPainter, at: QPointF) -> None:
    painter.setPen(QPen(INK, 1.5))
    painter.setBrush(PAPER)
    painter.drawEllipse(at, 4.5, 4.5)


def caption(painter: QPainter, at: QPointF, text: str) -> None:
    """Draw a tag above a point, kept within the canvas."""
    metrics = painter.fontMetrics()
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 16, metrics.height() + 8)
    left = min(at.x() - box.width() / 2, painter.window().width() - box.width() - 4)
    box.moveTo(max(4, left), max(4, at.y() - box.height() - 14))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(INK)
    painter.drawRoundedRect(box, 5, 5)
    painter.setPen(PAPER)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
