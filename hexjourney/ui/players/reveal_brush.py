"""The brush that paints what a party knows of the hexes."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QButtonGroup, QSpinBox

from hexjourney.core import layers
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, line, within
from hexjourney.operations.revealing import conceal, reveal
from hexjourney.presentation.players.chart import ChartSpot, chart_of
from hexjourney.travel.knowledge import (
    knowledge_layer,
)
from hexjourney.ui.canvas.map_view import MapView
from hexjourney.ui.canvas.tool import Pointer, Tool
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.world.features import features_by_hex

# In place of a grade: a click picks a hex, and paints nothing.
PICK = -2


def show_veil(view: MapView, draft: Draft | None) -> None:
    """Dim what the party does not know, in a draft or else in the campaign."""
    workspace = view.workspace
    if hex_map := workspace.hex_map:
        layer = knowledge_layer(workspace.party_id, hex_map.id)
        view.set_options(veil=layers.read(draft or workspace.campaign, layer, hex_map.bounds))


class RevealBrush(Tool):
    """Reveals or hides hexes.

    A stroke shows on the GM's map as it is made, and reaches the players only when it ends.
    """

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: MapView, grades: QButtonGroup, size: QSpinBox) -> None:
        self._view = view
        self._workspace = view.workspace
        self._grades = grades
        self._size = size
        self._draft: Draft | None = None
        self._at: Hex | None = None

    def press(self, pointer: Pointer) -> bool:
        if self._grades.checkedId() == PICK:
            # A click left to the map would send the party travelling.
            hex_map = self._workspace.hex_map
            self._workspace.select(pointer.hex if hex_map and hex_map.holds(pointer.hex) else None)
            return True
        self._draft = Draft(self._workspace.campaign)
        self._at = pointer.hex
        self.move(pointer)
        return True

    def move(self, pointer: Pointer) -> None:
        draft = self._draft
        hex_map = self._workspace.hex_map
        if draft and hex_map and self._at is not None:
            hexes = {at for centre in line(self._at, pointer.hex) for at in within(centre, self._size.value() - 1)}
            if grade := self._grades.checkedId():
                reveal(draft, self._workspace.party_id, hex_map, hexes, grade)
            else:
                conceal(draft, self._workspace.party_id, hex_map, hexes)
            self._at = pointer.hex
            show_veil(self._view, draft)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        stroke = self._draft
        self._draft = None
        hex_map = self._workspace.hex_map
        if stroke and hex_map:
            verb = "Reveal" if self._grades.checkedId() else "Hide"
            self._workspace.edit(f"{verb} hexes", lambda draft: draft.absorb(stroke))
            self._workspace.select(pointer.hex if hex_map.holds(pointer.hex) else None)

    def hover(self, pointer: Pointer | None) -> None:
        self._at = pointer.hex if pointer else None

    def cancel(self) -> None:
        if self._draft:
            self._draft = None
            show_veil(self._view, None)

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if canvas.camera.radius >= 16:
            self._paint_eyes(painter, canvas)
        if self._at is not None and self._grades.checkedId() != PICK:
            edge = canvas.outline_of(within(self._at, self._size.value() - 1))
            for colour, width in ((colours().surface, 4), (colours().accent, 2)):
                painter.strokePath(edge, QPen(QColor(colour), width))

    def _paint_eyes(self, painter: QPainter, canvas: HexViewport) -> None:
        """Draw a shut eye on each mapped hex that holds a feature of which the party does not know."""
        workspace = self._workspace
        shown = canvas.view().rect(1)
        chart = chart_of(workspace.campaign, workspace.party_id, workspace.map_id, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours().surface))
        for at, features in features_by_hex(workspace.campaign, workspace.map_id).items():
            if shown.contains(*chart.map.layout.centre(at)) and (grade := chart.grade(at)):
                spot = ChartSpot(at, at, grade)
                if not all(chart.knows(it.id, it.visibility, spot) for it in features):
                    corner = canvas.point_of(at).toPoint()
                    out = round(canvas.camera.radius * 0.45)
                    box = QRect(corner.x() + out - 8, corner.y() - out - 8, 16, 16)
                    painter.drawEllipse(box.adjusted(-2, -2, 2, 2))
                    icon("eye-off-outline").paint(painter, box)
