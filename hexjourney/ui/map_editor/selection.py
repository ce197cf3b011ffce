"""The hexes selected with the Select tools, and the clipboard."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPainterPath

from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Bounds, Hex, Layout, neighbour
from hexjourney.render.geometry import covering, extent
from hexjourney.storage.history import HistoryStep
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.choices import ToolChoices
from hexjourney.ui.map_editor.tools.base import trace
from hexjourney.world import clips
from hexjourney.world.clips import Area, Clip
from hexjourney.world.fill import rim
from hexjourney.world.maps import HexMap

_MOST_OUTLINED = 1200
_WASH = QColor(30, 90, 160, 90)


class Selection(QObject):
    changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = window.workspace
        self._made_on: tuple[str, Bounds, Layout] | None = None
        self.hexes: Area | None = None
        self.clipboard: Clip | None = None
        # The steps that cut the clipboard's hexes and that first pasted them.
        self._cut: HistoryStep | None = None
        self._pasted: HistoryStep | None = None
        window.map_view.overlays.append(self._paint)
        window.workspace.changed.connect(self._drop_if_stale)
        window.workspace.focus_changed.connect(self._drop_if_stale)

    def _map(self) -> tuple[str, Bounds, Layout] | None:
        hex_map = self._workspace.hex_map
        return (hex_map.id, hex_map.bounds, hex_map.layout) if hex_map else None

    def _drop_if_stale(self) -> None:
        if self.hexes is not None and self._made_on != self._map():
            self.select(None)

    def select(self, hexes: Area | None) -> None:
        self.hexes = hexes.tightened() if hexes else None
        self._made_on = self._map()
        self._window.commands.refresh()
        self._window.map_view.update()
        self.changed.emit()

    def escape(self, event: QKeyEvent) -> bool:
        """Drop the selection, if that is what this key asks."""
        dropped = event.key() == Qt.Key.Key_Escape and self.hexes is not None
        if dropped:
            self.select(None)
        return dropped

    def select_all(self) -> None:
        if hex_map := self._workspace.hex_map:
            self.select(Area.box(hex_map.layout, hex_map.bounds))

    def target(self) -> Area | None:
        """What Cut and Copy act on: the selection, or else the hex in the panel."""
        hex_map = self._workspace.hex_map
        at = self._workspace.selected
        if self.hexes is None and hex_map and at is not None:
            return Area.box(hex_map.layout, Bounds(*hex_map.layout.to_grid(*at), 1, 1))
        return self.hexes

    def copy(self) -> None:
        if (hex_map := self._workspace.hex_map) and (area := self.target()):
            self.clipboard = clips.copy(self._workspace.campaign, hex_map, area)
            self._cut = None
            self._pasted = None
            self._window.commands.refresh()

    def cut(self) -> None:
        self.copy()
        history = self._workspace.session.history
        before = history.last()
        self.delete("Cut hexes")
        if history.last() != before:
            self._cut = history.last()

    def _stands(self, step: HistoryStep | None) -> bool:
        return step is not None and self._workspace.session.history.last(step.number + 1) == step

    def delete(self, label: str = "Delete hexes") -> None:
        if (hex_map := self._workspace.hex_map) and (area := self.target()):
            spared = self._window.part(ToolChoices).spared
            self._workspace.edit(label, lambda draft: clips.clear(draft, hex_map, area, spared))

    def move(self, by: Hex) -> None:
        if (area := self.hexes) and by != (0, 0):
            spared = self._window.part(ToolChoices).spared
            self._place("Move hexes", lambda draft, hex_map: clips.move(draft, hex_map, area, by, spared))

    def paste_at(self, at: Hex) -> None:
        """Put the middle of the clipboard on a hex. The first paste of what was cut moves it, and others copy it."""
        if self.clipboard is None:
            return
        spared = self._window.part(ToolChoices).spared
        clip = self.clipboard.without(spared)
        middle = self.clipboard.area.middle
        by = Hex(at.q - middle.q, at.r - middle.r)
        if not self._stands(self._cut) or self._stands(self._pasted):
            self._place("Paste hexes", lambda draft, hex_map: clips.paste(draft, hex_map.id, clip, by))
        elif self._place("Paste hexes", lambda draft, hex_map: clips.put_down(draft, hex_map.id, clip, by, spared)):
            self._pasted = self._workspace.session.history.last()

    def _place(self, label: str, change: Callable[[Draft, HexMap], Area]) -> bool:
        placed: list[Area] = []
        hex_map = self._workspace.hex_map
        if not (hex_map and self._workspace.edit(label, lambda draft: placed.append(change(draft, hex_map)))):
            return False
        self.select(placed[0])
        return True

    def _paint(self, painter: QPainter, canvas: HexViewport) -> None:
        if self.hexes is not None and self._workspace.mode == "prepare":
            paint_area(painter, canvas, self.hexes)


def paint_area(painter: QPainter, canvas: HexViewport, area: Area) -> None:
    """Mark an area with a dashed outline, or with a wash where that would be too long to draw at once."""
    shown = covering(area.layout, canvas.view().rect()).grown(1).overlap(area.bounds)
    if not (shown.columns and shown.rows):
        return
    mask = area.mask[area.bounds.slices(shown)]
    if mask.size < 40_000 and np.count_nonzero(edge := rim(mask)) <= _MOST_OUTLINED:
        border = QPainterPath()
        for at in Area(area.layout, shown, edge).hexes():
            corners = area.layout.corners(at)
            for side in (side for side in range(6) if not area.holds(neighbour(at, side))):
                border.moveTo(*corners[side])
                border.lineTo(*corners[(side + 1) % 6])
        trace(painter, canvas.transform().map(border), Qt.PenStyle.DashLine)
        return
    step = max(1, int(1 / canvas.camera.radius))
    cells = np.ascontiguousarray(mask[::step, ::step], np.uint8)
    wash = QImage(cells.data, cells.shape[1], cells.shape[0], cells.shape[1], QImage.Format.Format_Indexed8).copy()
    wash.setColorTable([0, _WASH.rgba()])
    painter.drawImage(canvas.transform().mapRect(extent(area.layout, shown)), wash)
