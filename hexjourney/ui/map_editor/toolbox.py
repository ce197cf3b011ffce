"""The tools, and which of them is in hand."""

import importlib
from functools import partial

from PySide6.QtCore import QObject, QTimer

from hexjourney.ui.commands import Command
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.choices import LARGEST_BRUSH, ToolChoices
from hexjourney.ui.map_editor.selection import Selection
from hexjourney.ui.map_editor.tools.base import EditTool
from hexjourney.ui.map_editor.tools.lines import EdgeTool, PathTool
from hexjourney.ui.map_editor.tools.marks import CrossingTool, IconTool, LabelTool, PointerTool
from hexjourney.ui.map_editor.tools.measuring import Ruler, UnderlayTool
from hexjourney.ui.map_editor.tools.painting import Brush, Eraser, Eyedropper, Fill, LineTool
from hexjourney.ui.map_editor.tools.selecting import LikeTool, SelectTool
from hexjourney.ui.menu_bar import Menus

TOOLS: tuple[type[EditTool], ...] = (
    PointerTool, SelectTool, LikeTool, Ruler, UnderlayTool,
    Brush, Fill, LineTool, Eyedropper, Eraser,
    PathTool, CrossingTool, EdgeTool, IconTool, LabelTool,
)  # fmt: skip


class Toolbox(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._choices = window.part(ToolChoices)
        self.tools = {tool.id: tool(window) for tool in TOOLS}
        self._choices.changed.connect(self._on_choice)
        window.workspace.changed.connect(self._on_change)
        window.map_view.set_tool("prepare", self.tool)
        self._add_tool_commands()
        self._add_selection_commands()

    @property
    def tool(self) -> EditTool:
        return self.tools[self._choices.tool]

    def _on_change(self) -> None:
        # Waypoints and measurements outlast a drag, but not the map that they were made on.
        self.tool.cancel()

    def _on_choice(self) -> None:
        view = self._window.map_view
        tool = self.tool
        if view.tools["prepare"] is not tool:
            tool.hover(None)
            view.set_tool("prepare", tool)
            self._window.commands.refresh()
            if tool.needs:
                QTimer.singleShot(50, self, lambda: importlib.import_module(tool.needs))

    def take(self, id: str) -> None:
        self._choices.set(tool=id)

    def _in_hand(self, id: str) -> bool:
        return self._choices.tool == id

    def _resize_brush(self, by: int) -> None:
        self._choices.set(size=min(max(self._choices.size + by, 1), LARGEST_BRUSH))
        self._window.map_view.update()

    def _add_tool_commands(self) -> None:
        add = self._window.commands.add
        for index, tool in enumerate(TOOLS):
            add(Command(
                f"tool.{tool.id}", tool.name, Menus.TOOLS, partial(self.take, tool.id), tool.keys, tool.icon,
                60 + index // 5 * 10, "prepare", checked=partial(self._in_hand, tool.id),
            ))  # fmt: skip
        for id, text, keys, by in (("larger", "Larger Brush", "]", 1), ("smaller", "Smaller Brush", "[", -1)):
            add(Command(f"brush.{id}", text, Menus.TOOLS, partial(self._resize_brush, by), keys, "", 90, "prepare"))

    def _paste(self) -> None:
        self.take(SelectTool.id)
        if isinstance(self.tool, SelectTool):
            self.tool.pasting = True
        self._window.map_view.setFocus()
        self._window.map_view.update()

    def _add_selection_commands(self) -> None:
        selection = self._window.part(Selection)
        workspace = self._window.workspace

        def an_area() -> bool:
            return selection.hexes is not None

        def a_clip() -> bool:
            return bool(selection.clipboard and workspace.map_id)

        def something() -> bool:
            return an_area() or workspace.selected is not None

        for id, text, run, keys, picture, enabled in (
            ("cut", "Cut Hexes", selection.cut, "Ctrl+X", "content-cut", something),
            ("copy", "Copy Hexes", selection.copy, "Ctrl+C", "content-copy", something),
            ("paste", "Paste Hexes", self._paste, "Ctrl+V", "content-paste", a_clip),
            ("delete", "Delete Hexes", selection.delete, "Del", "delete-outline", an_area),
            ("all", "Select All Hexes", selection.select_all, "Ctrl+A", "select-all", lambda: workspace.map_id),
            ("none", "Select None", lambda: selection.select(None), "Ctrl+Shift+A", "select-off", an_area),
        ):  # fmt: skip
            self._window.commands.add(
                Command(f"hexes.{id}", text, Menus.EDIT, run, keys, picture, 40, "prepare", enabled)
            )
