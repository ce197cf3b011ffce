"""Adds File > Export, and the recap. What writes them is imported when first wanted."""

from functools import partial

from hexjourney.ui.commands import Command
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus

_EXPORTS = {
    "png": "Map as a Picture…",
    "page": "Map as a PDF…",
    "gazetteer": "Gazetteer…",
    "md": "Journal and Key…",
    "json": "Whole Campaign as JSON…",
}
_TEXT_EXPORTS = {
    "map": "Map as Text Mapper Text…",
    "key": "Hex Key as CSV…",
    "tables": "Tables as CSV…",
    "creatures": "Creatures as CSV…",
}
_NEEDING_NO_MAP = ("md", "json", "tables", "creatures")


def install(window: MainWindow) -> None:
    add = window.commands.add
    workspace = window.workspace

    def is_possible(kind: str) -> bool:
        return kind in _NEEDING_NO_MAP or workspace.hex_map is not None

    window.commands.menu(Menus.EXPORT, 22)
    for order, (kind, text) in enumerate(_EXPORTS.items(), 40):
        keys = "Ctrl+P" if kind == "png" else ""
        run = partial(_open_dialog, window, kind)
        add(Command(f"export.{kind}", text, Menus.EXPORT, run, keys, order=order, enabled=partial(is_possible, kind)))
    for order, (kind, text) in enumerate(_TEXT_EXPORTS.items(), 60):
        run = partial(_export_text, window, kind)
        add(Command(f"export.{kind}.text", text, Menus.EXPORT, run, order=order, enabled=partial(is_possible, kind)))
    recap = partial(_open_dialog, window, "md", recap=True)
    add(Command("players.recap", "Export a Recap…", Menus.PLAYERS, recap, order=31, enabled=lambda: workspace.party))


def _open_dialog(window: MainWindow, kind: str, *, recap: bool = False) -> None:
    from hexjourney.ui.exporting.dialog import ExportDialog

    dialog = ExportDialog(window, kind)
    if recap:
        dialog.choose_recap()
    dialog.open()


def _export_text(window: MainWindow, kind: str) -> None:
    from hexjourney.ui.exporting.text_files import export_text

    export_text(window, kind)
