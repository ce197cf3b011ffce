"""Drawing paths through hexes, and cliffs and walls between them."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath

from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, Layout, neighbour
from hexjourney.ui.canvas.tool import Pointer
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.tools.base import EditTool, knob, trace
from hexjourney.world.edge_editing import HexSide, ends_of, sides_backward, sides_onward, toggle_edges
from hexjourney.world.features import MapPath, paths_by_hex
from hexjourney.world.map_editing import nearest_on
from hexjourney.world.paths import handles, lay_path, reshaped, snapped

# In hex radii: how much nearer the pointer a corner must be, so that an unsteady hand adds no edge.
_SLACK = 0.1


class PathTool(EditTool):
    id = "path"
    name = "River or Road"
    icon = "map-marker-path"
    keys = "P"
    hint = (
        "Drag from end to end, or click each waypoint and then double-click. Drag a path to reshape it. "
        "Draw a river from its source. Shift turns off snapping."
    )
    sections = ("path",)
    needs = "networkx"

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._waypoints: list[Hex] = []
        self._pressed: Hex | None = None
        self._grabbed: MapPath | None = None
        self._shown: Hex | None = None

    def _under(self, at: Hex) -> MapPath | None:
        paths = paths_by_hex(self.workspace.campaign, self.workspace.map_id).get(at, [])
        return next((path for path in reversed(paths) if path.kind == self.choices.path), None)

    def _aim(self, pointer: Pointer) -> Hex:
        at = nearest_on(self.hex_map, pointer.hex)
        if pointer.modifiers & Qt.KeyboardModifier.ShiftModifier or self._grabbed:
            return at
        end = snapped(self.workspace.campaign, self.workspace.map_id, self.choices.path, at)
        # Only from the near half of the next hex, so that a path can still stop one hex short of another.
        return end if math.dist(self.hex_map.layout.centre(end), pointer.point) < 1.45 else at

    def _show(self, at: Hex) -> None:
        if at == self._shown:
            return
        self._shown = at
        path = self._grabbed
        pressed = self._pressed
        if path and pressed is not None:
            self.draw(lambda draft: draft.put(reshaped(draft, path, pressed, at)), afresh=True)
        elif waypoints := list(dict.fromkeys(filter(None, (*self._waypoints, pressed)))):
            if at != waypoints[-1]:
                waypoints.append(at)
            self.draw(lambda draft: lay_path(draft, self.hex_map.id, self.choices.path, waypoints), afresh=True)

    def press(self, pointer: Pointer) -> bool:
        if not self.claim("paths"):
            return False
        at = self._aim(pointer)
        if self._waypoints and at == self._waypoints[-1]:
            self._finish(at)
            return True
        self._pressed = at
        self._shown = None
        self._grabbed = None if self._waypoints else self._under(at)
        return True

    def hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        if pointer and (self._waypoints or self._pressed is not None):
            self._show(self._aim(pointer))

    move = hover

    def release(self, pointer: Pointer) -> None:
        at = self._aim(pointer)
        if self._pressed is None:
            return
        if at != self._pressed and not self._waypoints:
            self._finish(at)
        else:
            self._waypoints.append(at)
            self._pressed = None
            self._grabbed = None
            self._shown = None
            self._show(at)

    def _finish(self, at: Hex) -> None:
        self._show(at)
        self.commit(f"{'Reshape' if self._grabbed else 'Draw'} {self.choices.path}")
        self.cancel()

    def key(self, event: QKeyEvent) -> bool:
        if not self._waypoints or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Backspace):
            return False
        if event.key() != Qt.Key.Key_Backspace:
            self._finish(self._waypoints[-1])
        else:
            kept = self._waypoints[:-1]
            self.cancel()
            self._waypoints = kept
            self.hover(self.pointer)
        return True

    def cancel(self) -> None:
        self._waypoints = []
        self._pressed = None
        self._grabbed = None
        self._shown = None
        super().cancel()

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        knobs = list(self._waypoints)
        if self.pointer:
            at = self._aim(self.pointer)
            trace(painter, canvas.outline_of([at]))
            if not knobs and self._pressed is None and (path := self._under(at)):
                knobs = list(handles(path))
        for at in knobs:
            knob(painter, canvas.point_of(at))


def _nearest_side(layout: Layout, pointer: Pointer) -> HexSide:
    def gap(side: int) -> float:
        return math.dist(layout.centre(neighbour(pointer.hex, side)), pointer.point)

    return pointer.hex, min(range(6), key=gap)


class EdgeTool(EditTool):
    id = "edge"
    name = "Cliff or Wall"
    icon = "wall"
    keys = "C"
    hint = "Click just inside a hex's edge, or drag along edges. Start on a cliff's high side. Click one to remove it."
    sections = ("edge",)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._sides: list[HexSide] = []
        self._forward = True

    def press(self, pointer: Pointer) -> bool:
        if not (self.hex_map.holds(pointer.hex) and self.claim("edges")):
            return False
        self._sides = [_nearest_side(self.hex_map.layout, pointer)]
        return self.draw(self._build)

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer
        layout = self.hex_map.layout
        sides = self._sides
        before = list(sides)

        def gap(side: HexSide) -> float:
            start, end = ends_of(layout, side)
            return math.dist(end if self._forward else start, pointer.point)

        while True:
            if len(sides) == 1:
                start, end = (math.dist(corner, pointer.point) for corner in ends_of(layout, sides[0]))
                self._forward = end < start
            best = min((sides_onward if self._forward else sides_backward)(sides[-1]), key=gap)
            if len(sides) > 1 and gap(sides[-2]) < min(gap(sides[-1]), gap(best)) - _SLACK:
                sides.pop()
            elif gap(best) < gap(sides[-1]) - _SLACK:
                sides.append(best)
            else:
                break
        if sides != before:
            self.draw(self._build, afresh=True)

    def _build(self, draft: Draft) -> None:
        toggle_edges(draft, self.hex_map, self.choices.edge, self._sides)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.commit(f"Edit {self.choices.edge}s")

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        if self.pointer and self.draft is None:
            start, end = ends_of(self.hex_map.layout, _nearest_side(self.hex_map.layout, self.pointer))
            path = QPainterPath(canvas.to_widget(start))
            path.lineTo(canvas.to_widget(end))
            trace(painter, path)
