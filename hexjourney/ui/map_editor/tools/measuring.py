"""The ruler, and placing an image to trace."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPainterPath

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, Point, distance
from hexjourney.core.rules_choice import travel_of
from hexjourney.core.words import counted
from hexjourney.ui.canvas.tool import Pointer
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.map_editor.tools.base import EditTool, caption, knob, trace
from hexjourney.world.map_editing import nearest_on
from hexjourney.world.maps import scale_of

# Further than this, finding the way would hold up the window for seconds.
_LONGEST_ROUTED = 250


class Ruler(EditTool):
    id = "ruler"
    name = "Ruler"
    icon = "ruler"
    keys = "R"
    hint = "Drag between two hexes. Letting go also shows the fastest way on foot."
    needs = "scipy.sparse.csgraph"
    _ends: tuple[Hex, Hex] | None = None
    _route: list[Hex] | None = None
    reading = ""

    def press(self, pointer: Pointer) -> bool:
        at = nearest_on(self.hex_map, pointer.hex)
        self._ends = (at, at)
        self._route = None
        self.move(pointer)
        return True

    def move(self, pointer: Pointer) -> None:
        if self._ends:
            self._ends = self._ends[0], nearest_on(self.hex_map, pointer.hex)
            hexes = distance(*self._ends)
            self.reading = counted(hexes, "hex", "hexes")
            if scale := scale_of(self.hex_map):
                width, unit = scale
                self.reading += f" · {hexes * width:,.10g} {unit}"

    def release(self, pointer: Pointer) -> None:
        from hexjourney.world.routes import find_route

        self.move(pointer)
        if self._ends and 0 < distance(*self._ends) <= _LONGEST_ROUTED:
            try:
                self._route = find_route(self.workspace.campaign, self.hex_map, *self._ends)
                unit = travel_of(self.workspace.campaign).step
                self.reading += f" · {counted(len(self._route), *unit)} on foot"
            except Refusal:
                self.reading += " · no way on foot"

    def cancel(self) -> None:
        self._ends = None
        self._route = None
        self.reading = ""

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        if self._ends:
            start, end = map(canvas.point_of, self._ends)
            for hexes, style in ((self._route, Qt.PenStyle.DotLine), (self._ends[1:], Qt.PenStyle.SolidLine)):
                path = QPainterPath(start)
                for at in hexes or ():
                    path.lineTo(canvas.point_of(at))
                trace(painter, path, style)
            knob(painter, start)
            knob(painter, end)
            caption(painter, end, self.reading)


class UnderlayTool(EditTool):
    id = "underlay"
    name = "Underlay"
    icon = "image-outline"
    keys = "U"
    hint = "Trace a scanned or drawn map. Drag to move the image, and Shift+drag to scale it."
    sections = ("underlay",)
    cursor = Qt.CursorShape.SizeAllCursor
    _start: Point = (0, 0)
    _scaling = False

    def press(self, pointer: Pointer) -> bool:
        self._start = pointer.point
        self._scaling = bool(pointer.modifiers & Qt.KeyboardModifier.ShiftModifier)
        return self.hex_map.underlay is not None and self.claim("underlay")

    def move(self, pointer: Pointer) -> None:
        hex_map = self.hex_map
        x, y = pointer.point
        start_x, start_y = self._start
        if (old := hex_map.underlay) is None:
            return
        if self._scaling:
            new = old.but(width=round(max(1, old.width * (x - old.x) / max(1, start_x - old.x)), 2))
        else:
            new = old.but(x=round(old.x + x - start_x, 2), y=round(old.y + y - start_y, 2))
        self.draw(lambda draft: draft.put(hex_map.but(underlay=new)), afresh=True)

    def release(self, pointer: Pointer) -> None:
        self.commit("Scale underlay" if self._scaling else "Move underlay")
