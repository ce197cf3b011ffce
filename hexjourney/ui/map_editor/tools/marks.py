"""Pointing at hexes, and placing and dragging icons and labels."""

import math
from functools import cached_property, partial
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, Point
from hexjourney.core.journal import place_id
from hexjourney.presentation.map_scene import image_of
from hexjourney.render.art import feature_icon
from hexjourney.ui.canvas.tool import Pointer
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.map_editor.selection import Selection
from hexjourney.ui.map_editor.tools.base import EditTool, caption, trace
from hexjourney.ui.map_editor.tools.text_box import TextBox
from hexjourney.world.features import Feature, Label, features_by_hex
from hexjourney.world.map_editing import child_of
from hexjourney.world.mark_editing import icon_at, label_moved_to, place_crossing, place_icon

# Half the height of a label's text, in hex radii.
_LABEL_REACH = {"small": 0.22, "medium": 0.3, "large": 0.45}


class PointerTool(EditTool):
    id = "pointer"
    name = "Pointer"
    icon = "cursor-default-outline"
    keys = "V"
    hint = "Click a hex to see its key and zones. Drag to pan, and scroll to zoom. Double-click opens a child map."
    cursor = Qt.CursorShape.ArrowCursor

    def key(self, event: QKeyEvent) -> bool:
        return self.window.part(Selection).escape(event)

    def double_click(self, pointer: Pointer) -> bool:
        child = child_of(self.workspace.campaign, self.workspace.map_id, pointer.hex)
        if child:
            self.workspace.set_map(child.id)
        return child is not None


class IconTool(EditTool):
    id = "icon"
    name = "Icon"
    icon = "castle"
    keys = "O"
    hint = "Click to place, then type a name or press Esc. Drag an icon to move it."
    sections: ClassVar[tuple[str, ...]] = ("icons",)
    named = True
    _from: Hex | None = None

    @cached_property
    def box(self) -> TextBox:
        return TextBox(self.view, self.workspace, "Name, or Esc for none")

    def art(self) -> tuple[str, str]:
        """The icon's name, and the id of her own picture for it."""
        return self.choices.icon, self.choices.picture

    def _features(self, at: Hex) -> list[Feature]:
        return features_by_hex(self.workspace.campaign, self.workspace.map_id).get(at, [])

    def press(self, pointer: Pointer) -> bool:
        self._from = pointer.hex
        return self.hex_map.holds(pointer.hex) and self.claim("features")

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer

    def release(self, pointer: Pointer) -> None:
        at = pointer.hex
        start = self._from
        self._from = None
        if start is None or not self.hex_map.holds(at):
            return
        if start != at and (held := self._features(start)):
            if self.workspace.edit("Move icon", lambda draft: draft.put(held[-1].but(hex=at))):
                self.workspace.select(at)
        elif self.workspace.edit(f"Place {self.art()[0].replace('_', ' ')}", lambda draft: self.place(draft, at)):
            self.workspace.select(at)
            if self.named and (placed := icon_at(self.workspace.campaign, self.hex_map.id, at, *self.art())):
                below = self.view.point_of(at) + QPointF(0, self.view.camera.radius * 0.6 + 18)
                self.box.ask(below, subject_of(Feature, placed.id), placed.name, partial(self._name, placed.id))

    def _name(self, id: str, name: str) -> bool:
        return self.workspace.edit("Name icon", lambda draft: draft.put(draft.get(Feature, id).but(name=name)))

    def place(self, draft: Draft, at: Hex) -> None:
        place_icon(draft, self.hex_map.id, at, *self.art())

    def cancel(self) -> None:
        self._from = None

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        if self.pointer and self.hex_map.holds(at := self.pointer.hex):
            trace(painter, canvas.outline_of([at]))
            held = [] if self._from is None else self._features(self._from)
            name, picture = (held[-1].icon, held[-1].picture) if held else self.art()
            reach = max(10, canvas.camera.radius * 0.6)
            box = QRectF(-reach, -reach, 2 * reach, 2 * reach).translated(canvas.point_of(at))
            painter.setOpacity(0.65)
            feature_icon(name, image_of(self.workspace.campaign, picture), 96).paint(painter, box.toRect())


class CrossingTool(IconTool):
    id = "crossing"
    name = "Bridge or Ford"
    icon = "bridge"
    keys = "X"
    hint = "Click a hex with a river or a canyon. A party crosses it more easily there."
    sections = ("crossing",)
    named = False

    def art(self) -> tuple[str, str]:
        return self.choices.crossing, ""

    def place(self, draft: Draft, at: Hex) -> None:
        place_crossing(draft, self.hex_map, at, self.choices.crossing)


class LabelTool(EditTool):
    id = "label"
    name = "Label"
    icon = "format-text"
    keys = "T"
    hint = "Click and type. Click a label to reword it, or drag to move it."
    sections = ("label_size",)
    cursor = Qt.CursorShape.IBeamCursor
    _held: tuple[Label, Point] | None = None
    _written = ""

    @cached_property
    def box(self) -> TextBox:
        return TextBox(self.view, self.workspace, "Label")

    def _spot(self, label: Label) -> Point:
        x, y = self.hex_map.layout.centre(label.hex)
        return x + label.dx, y + label.dy

    def _under(self, point: Point) -> Label | None:
        for label in reversed(self.workspace.campaign.tagged(Label, self.workspace.map_id)):
            x, y = self._spot(label)
            reach = max(_LABEL_REACH[label.size], 8 / self.view.camera.radius)
            if abs(y - point[1]) <= reach and abs(x - point[0]) <= reach * max(1.5, 0.42 * len(label.text)):
                return label
        return None

    def press(self, pointer: Pointer) -> bool:
        self.pointer = pointer
        if not (self.hex_map.holds(pointer.hex) and self.claim("labels")):
            return False
        blank = Label(id="", map=self.hex_map.id, hex=pointer.hex, text="", size=self.choices.label_size)
        label = self._under(pointer.point) or label_moved_to(self.hex_map, blank, pointer.point)
        self._held = label, pointer.point
        return True

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer

    def release(self, pointer: Pointer) -> None:
        if self._held is None:
            return
        label, start = self._held
        self._held = None
        x, y = self._spot(label)
        to_x, to_y = pointer.point
        if label.id and math.dist(start, pointer.point) * self.view.camera.radius > 4:
            moved = label_moved_to(self.hex_map, label, (x + to_x - start[0], y + to_y - start[1]))
            self.workspace.edit("Move label", lambda draft: draft.put(moved))
            return
        subject = subject_of(Label, label.id) if label.id else f"label in {place_id(label.map, label.hex)}"
        self._written = label.id
        self.box.ask(self.view.to_widget((x, y)), subject, label.text, partial(self._write, label))

    def _write(self, label: Label, text: str) -> bool:
        def write(draft: Draft) -> None:
            # A new label may be there already, from an earlier save of the same typing.
            known = label.id or (self._written if draft.find(Label, self._written) else "")
            if text:
                self._written = draft.put(label.but(id=known or draft.new_id(), text=text)).id
            elif known:
                draft.delete(Label, known)

        return self.workspace.edit("Write label" if text else "Delete label", write)

    def cancel(self) -> None:
        self._held = None

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        if self._held and self._held[0].id and self.pointer and self.pointer.point != self._held[1]:
            caption(painter, canvas.to_widget(self.pointer.point) + QPointF(0, 26), self._held[0].text[:60])
