"""The GM's map."""

from dataclasses import replace
from typing import Any, cast

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QRegion, QTransform

from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.records import FieldsOf
from hexjourney.presentation.map_scene import MapOptions, map_scene
from hexjourney.render.labels import paint_labels
from hexjourney.render.surface import Surface
from hexjourney.render.tokens import paint_tokens
from hexjourney.ui.canvas.canvas import HexCanvas
from hexjourney.ui.canvas.tool import Tool
from hexjourney.ui.canvas.viewport import Camera, HexViewport
from hexjourney.ui.workspace import Mode, Workspace


class MapView(HexCanvas):
    """Shows the workspace's map. A click that no tool takes selects its hex."""

    options_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.options = MapOptions()
        self.frame.gradual = True
        self.tools: dict[Mode, Tool | None] = {"prepare": None, "play": None}
        self._map_id = ""
        self._draft: Draft | None = None
        self.setAccessibleName("Map")
        self.overlays.append(self._paint_selection)
        self.clicked.connect(self._select)
        self.camera_changed.connect(self._remember_camera)
        workspace.changed.connect(self._on_change)
        workspace.focus_changed.connect(self._on_focus)
        workspace.hex_wanted.connect(self._show_hex)
        self._on_focus()

    def set_tool(self, mode: Mode, tool: Tool | None) -> None:
        self.tools[mode] = tool
        self.tool = self.tools[self.workspace.mode]

    def set_options(self, **changes: FieldsOf[MapOptions]) -> None:
        """Change some fields of `options`."""
        old = self.options
        self.options = replace(self.options, **cast(dict[str, Any], changes))
        self._refresh()
        if (old.hidden, old.overlay) != (self.options.hidden, self.options.overlay):
            self.options_changed.emit()

    def preview(self, draft: Draft | None) -> None:
        """Show a draft of the campaign, until the next change. Call it again after each write to the draft."""
        self._draft = draft
        self._refresh()

    def _refresh(self) -> None:
        campaign = self._draft or self.workspace.campaign
        self.set_scene(map_scene(campaign, self._map_id, self.options) if self.workspace.hex_map else None)

    def _on_change(self) -> None:
        self._draft = None
        if self._dragging:
            self.cancel()
        self._refresh()

    def _on_focus(self) -> None:
        workspace = self.workspace
        if workspace.map_id != self._map_id:
            camera = workspace.recall(f"camera:{workspace.map_id}")
            self._map_id = workspace.map_id
            self._draft = None
            self.cancel()
            self.frame.forget()
            self._refresh()
            if camera:
                self.set_camera(Camera(*camera))
            else:
                self.fit()
        if self.tools[workspace.mode] or type(self.tool) is not Tool:
            self.tool = self.tools[workspace.mode]
        self.update()

    def _select(self, at: Hex) -> None:
        if self.tool.selects(at):
            self.workspace.select(at)

    def _remember_camera(self) -> None:
        if self._map_id:
            self.workspace.remember(f"camera:{self._map_id}", None if self._fitted else list(self.camera))

    def _show_hex(self, at: Hex) -> None:
        if self.camera.radius < 12:
            self.centre_on(at, 32)
        else:
            self.bring_into_view(at)

    def _paint_selection(self, painter: QPainter, _: HexViewport) -> None:
        if self.scene and (at := self.workspace.selected) is not None:
            radius = self.camera.radius
            size = max(1, 6 / radius)
            shape = self.polygon_of(at, size)
            for colour, width in (("#fffdf5", 4), ("#b3361f", 2)):
                painter.setPen(QPen(QColor(colour), width, j=Qt.PenJoinStyle.RoundJoin))
                painter.drawPolygon(shape)
            # Whatever the outline crossed is drawn again over it.
            outer, inner = (QRegion(self.polygon_of(at, size + by / radius).toPolygon()) for by in (4, -4))
            painter.setClipRegion(outer - inner)
            view = self.view()
            box = QTransform.fromScale(view.ratio, view.ratio).mapRect(QRectF(outer.boundingRect())).toAlignedRect()
            painter.scale(1 / view.ratio, 1 / view.ratio)
            painter.translate(box.topLeft())
            surface = Surface(painter, view.part(box))
            if self.frame.finished:
                paint_labels(surface, self.scene)
            paint_tokens(surface, self.scene)
