"""Selecting hexes by rectangle or by terrain, moving them, and pasting."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from hexjourney.core.hexes import Bounds, Hex
from hexjourney.ui.canvas.tool import Pointer
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.selection import Selection, paint_area
from hexjourney.ui.map_editor.tools.base import EditTool, caption
from hexjourney.world.clips import Area
from hexjourney.world.fill import like_terrain, patch

_ADD = Qt.KeyboardModifier.ShiftModifier
_SUBTRACT = Qt.KeyboardModifier.ControlModifier


def _step(start: Hex, end: Hex) -> Hex:
    return Hex(end.q - start.q, end.r - start.r)


class SelectTool(EditTool):
    id = "select"
    name = "Select"
    icon = "select-drag"
    keys = "M"
    hint = "Drag a rectangle. Shift adds and Ctrl takes away. Drag a selection to move it, or right-click it."
    sections: ClassVar[tuple[str, ...]] = ("selection",)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.selection = window.part(Selection)
        self.pasting = False
        self._start: Pointer | None = None
        self._moving = False

    def chosen(self, start: Hex, end: Hex) -> Area | None:
        hex_map = self.hex_map
        columns, rows = zip(hex_map.layout.to_grid(*start), hex_map.layout.to_grid(*end), strict=True)
        return Area.box(hex_map.layout, Bounds.around(columns, rows).overlap(hex_map.bounds))

    def press(self, pointer: Pointer) -> bool:
        self.pointer = pointer
        if self.pasting:
            self.pasting = False
            self.selection.paste_at(pointer.hex)
            return True
        hexes = self.selection.hexes
        self._start = pointer
        self._moving = bool(hexes and hexes.holds(pointer.hex) and not pointer.modifiers & (_ADD | _SUBTRACT))
        return True

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer

    def release(self, pointer: Pointer) -> None:
        start = self._start
        self._start = None
        if start is None:
            return
        if self._moving and start.hex != pointer.hex:
            self.selection.move(_step(start.hex, pointer.hex))
            return
        hex_map = self.hex_map
        old = self.selection.hexes
        new = self.chosen(start.hex, pointer.hex)
        if old and start.modifiers & (_ADD | _SUBTRACT):
            if not new:
                return
            mask = old.over(hex_map.bounds)
            more = new.over(hex_map.bounds)
            new = Area(hex_map.layout, hex_map.bounds, mask | more if start.modifiers & _ADD else mask & ~more)
        self.selection.select(new)

    def key(self, event: QKeyEvent) -> bool:
        return self._start is None and not self.pasting and self.selection.escape(event)

    def cancel(self) -> None:
        self._start = None
        self.pasting = False

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        start = self._start
        pointer = self.pointer
        hexes = self.selection.hexes
        clip = self.selection.clipboard
        if pointer is None:
            return
        layout = self.hex_map.layout
        if self.pasting and clip and clip.area.layout.flat == layout.flat:
            paint_area(painter, canvas, clip.area.slid(layout, _step(clip.area.middle, pointer.hex)))
            caption(painter, canvas.to_widget(pointer.point), "Click to paste")
        elif start and self._moving and hexes:
            paint_area(painter, canvas, hexes.slid(layout, _step(start.hex, pointer.hex)))
        elif start and self.id == SelectTool.id and (box := self.chosen(start.hex, pointer.hex)):
            paint_area(painter, canvas, box)
            caption(painter, canvas.to_widget(pointer.point), f"{box.bounds.columns} × {box.bounds.rows}")


class LikeTool(SelectTool):
    id = "like"
    name = "Select Like Terrain"
    icon = "auto-fix"
    keys = "W"
    hint = "Click a terrain. Shift adds and Ctrl takes away. Drag the selection to move it."
    sections = ("contiguous", "selection")
    needs = "scipy.ndimage"

    def chosen(self, start: Hex, end: Hex) -> Area | None:
        campaign = self.workspace.campaign
        hex_map = self.hex_map
        if not hex_map.holds(start):
            return None
        if self.choices.contiguous:
            return patch(campaign, hex_map, start)
        return Area(hex_map.layout, hex_map.bounds, like_terrain(campaign, hex_map, start, hex_map.bounds))
