"""Adds Generate Map and Refill Selection to the main window."""

from PySide6.QtWidgets import QDialog

from hexjourney.core.errors import Refusal
from hexjourney.ui.commands import Command
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus


def install(window: MainWindow) -> None:
    add = window.commands.add
    add(Command("map.generate", "Generate Map…", Menus.MAP, lambda: generate_map(window), icon="earth", order=1))
    add(
        Command(
            "map.refill", "Refill Selection…", Menus.MAP, lambda: refill_selection(window), order=2, mode="prepare",
            enabled=lambda: window.workspace.hex_map,
        )
    )  # fmt: skip


def generate_map(window: MainWindow) -> QDialog:
    """Offer to add a generated map to the window's campaign."""
    from hexjourney.ui.generating.dialog import GenerateDialog

    dialog = GenerateDialog(window)
    dialog.open()
    return dialog


def refill_selection(window: MainWindow) -> QDialog:
    from hexjourney.ui.generating.dialog import RefillDialog
    from hexjourney.ui.map_editor.selection import Selection

    hex_map = window.workspace.hex_map
    selected = window.part(Selection).hexes
    if hex_map is None or selected is None:
        raise Refusal("Choose the hexes to refill with the Select tool first.")
    dialog = RefillDialog(window, hex_map, selected)
    dialog.open()
    return dialog
