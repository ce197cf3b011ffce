"""Adds Prepare mode: its docks, its tools, and the Map menu."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from hexjourney.core.hexes import Hex
from hexjourney.ui.commands import Command
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import passing_menu
from hexjourney.ui.main_window import MainWindow, Side
from hexjourney.ui.map_editor.hex_panel import HexPanel
from hexjourney.ui.map_editor.map_chooser import MapChooser
from hexjourney.ui.map_editor.selection import Selection
from hexjourney.ui.map_editor.toolbox import Toolbox
from hexjourney.ui.menu_bar import Menus
from hexjourney.world.map_editing import child_of


def install(window: MainWindow) -> None:
    window.part(Toolbox)
    _add_commands(window)
    window.add_dock("tools", "Tools", "prepare", Side.LeftDockWidgetArea, partial(_tools, window), 244)
    window.add_dock("hex", "Hex", "prepare", Side.RightDockWidgetArea, lambda: window.part(HexPanel), 350)
    window.toolbar.insertSeparator(window.toolbar_gap)
    window.toolbar.insertWidget(window.toolbar_gap, MapChooser(window.workspace))
    window.add_button("find", left=True)
    window.map_view.context_requested.connect(partial(_offer_menu, window))


def _tools(window: MainWindow) -> QWidget:
    from hexjourney.ui.map_editor.tool_panel import tool_tabs

    return tool_tabs(window)


def _new_map(window: MainWindow, within: Hex | None = None) -> None:
    from hexjourney.ui.map_editor.maps import NewMapDialog

    NewMapDialog(window, within)


def _edit_map(window: MainWindow) -> None:
    from hexjourney.ui.map_editor.map_properties import MapProperties

    MapProperties(window)


def _resize_map(window: MainWindow) -> None:
    from hexjourney.ui.map_editor.resize_dialog import ResizeDialog

    ResizeDialog(window)


def _delete_map(window: MainWindow) -> None:
    from hexjourney.ui.map_editor.maps import ask_to_delete

    ask_to_delete(window)


def _find(window: MainWindow, name: str) -> None:
    from hexjourney.ui.map_editor.finder import Finder

    window.part(Finder).show_list(name)


def _go_to(window: MainWindow) -> None:
    from hexjourney.ui.map_editor.go_to_dialog import GoToDialog

    GoToDialog(window)


def _enter_child(window: MainWindow) -> None:
    workspace = window.workspace
    if workspace.selected is not None and (child := child_of(workspace.campaign, workspace.map_id, workspace.selected)):
        workspace.set_map(child.id)
    else:
        _new_map(window, workspace.selected)


def _leave_child(window: MainWindow) -> None:
    if (hex_map := window.workspace.hex_map) and hex_map.parent_hex is not None:
        window.workspace.go_to(hex_map.parent, hex_map.parent_hex)


def _show_tab(window: MainWindow, name: str) -> Any:
    window.dock("hex").show()
    return window.part(HexPanel).tab(name)


def _write_key(window: MainWindow) -> None:
    _show_tab(window, "key").start_writing()


def _add_commands(window: MainWindow) -> None:
    workspace = window.workspace

    def a_map() -> bool:
        return bool(workspace.map_id)

    def a_hex() -> bool:
        return workspace.selected is not None

    def a_child() -> bool:
        return bool(workspace.hex_map and workspace.hex_map.parent)

    find = partial(partial, _find, window)
    enter = partial(_enter_child, window)
    leave = partial(_leave_child, window)
    zones = partial(_show_tab, window, "zones")
    for command in (
        Command("map.new", "New Map…", Menus.MAP, lambda: _new_map(window), "", "map-plus", 0),
        Command(
            "map.properties",
            "Map Properties…",
            Menus.MAP,
            lambda: _edit_map(window),
            order=20,
            enabled=a_map,
        ),
        Command(
            "map.resize",
            "Grow or Crop…",
            Menus.MAP,
            lambda: _resize_map(window),
            "",
            "crop",
            21,
            enabled=a_map,
        ),
        Command("map.delete", "Delete Map…", Menus.MAP, lambda: _delete_map(window), order=22, enabled=a_map),
        Command("map.child", "Child Map of This Hex…", Menus.MAP, enter, "Ctrl+Down", order=30, enabled=a_hex),
        Command("map.parent", "Up to the Parent Map", Menus.MAP, leave, "Ctrl+Up", order=31, enabled=a_child),
        Command(
            "key.write", "Write This Hex's Key", Menus.MAP, partial(_write_key, window), "K", "", 40, "prepare", a_hex
        ),
        Command("zones.edit", "This Hex's Zones", Menus.MAP, zones, "Z", "", 40, "prepare", a_hex),
        Command("find.keyed", "Keyed Hexes", Menus.MAP, find("keyed"), "Ctrl+Shift+F", "format-list-numbered", 41),
        Command("find.unkeyed", "Unkeyed Hexes Near the Party", Menus.MAP, find("unkeyed"), order=42),
        Command("find", "Search…", Menus.EDIT, find("search"), "Ctrl+F", "magnify", 50),
        Command("go_to", "Go to Hex…", Menus.EDIT, partial(_go_to, window), "Ctrl+G", "crosshairs", 51, enabled=a_map),
    ):
        window.commands.add(command)


def _offer_menu(window: MainWindow, at: Hex, position: QPoint) -> None:
    hex_map = window.workspace.hex_map
    if window.workspace.mode != "prepare" or not (hex_map and hex_map.holds(at)):
        return
    selection = window.part(Selection)
    if selection.hexes is not None and not selection.hexes.holds(at):
        selection.select(None)
    window.workspace.select(at)
    menu = passing_menu(window)
    commands = window.commands
    menu.addActions([commands[id] for id in ("key.write", "zones.edit", "map.child")])
    if commands["map.parent"].isEnabled():
        menu.addAction(commands["map.parent"])
    menu.addSeparator()
    menu.addActions([commands["hexes.cut"], commands["hexes.copy"]])
    if selection.clipboard:
        menu.addAction(icon("content-paste"), "Paste Here", partial(selection.paste_at, at))
    if selection.hexes is not None:
        menu.addActions([commands["hexes.delete"], commands["map.refill"]])
    menu.popup(position)
