"""The ways in and out: File > Import, the clipboard, a dropped file, and File > Export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from hexjourney.app.campaigns import SUFFIX
from hexjourney.core.errors import Refusal
from hexjourney.core.files import written_whole
from hexjourney.ui.commands import Command
from hexjourney.ui.kit.files import choose_file, choose_save
from hexjourney.ui.kit.progress import run_in_background
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus

if TYPE_CHECKING:
    from hexjourney.importers.found import Source

PATTERNS = (
    "Maps, sheets and notes (*.wxx *.hxm *.tmx *.tmj *.json *.txt *.md *.markdown *.csv *.tsv *.xlsx);;All files (*)"
)


def install(window: MainWindow) -> None:
    add, workspace = window.commands.add, window.workspace
    choose = partial(choose_file, window, "Import", PATTERNS, partial(import_file, window))
    add(Command("import", "Import…", Menus.FILE, choose, "Ctrl+I", "file-import-outline", 20))
    add(
        Command(
            "import.paste", "Import from the Clipboard…", Menus.FILE, partial(_paste, window), "Ctrl+Shift+I", order=21
        )
    )
    window.commands.menu(Menus.EXPORT, 22)
    for order, (what, text) in enumerate(
        {
            "map": "Map as Text Mapper Text…",
            "key": "Hex Key as CSV…",
            "tables": "Tables as CSV…",
            "creatures": "Creatures as CSV…",
        }.items(),
        60,
    ):
        has_map = (lambda: workspace.hex_map) if what in ("map", "key") else None
        add(
            Command(
                f"export.{what}.text", text, Menus.EXPORT, partial(_export, window, what), order=order, enabled=has_map
            )
        )
    window.setAcceptDrops(True)
    window.installEventFilter(_Drops(window))


def import_file(window: MainWindow, path: Path) -> None:
    """Read a file and show its preview."""
    from hexjourney.importers.sources import read_file

    run_in_background(window, f"Import {path.name}", lambda _: read_file(path), partial(preview_import, window))


def _paste(window: MainWindow) -> None:
    from hexjourney.importers.sources import read_pasted

    text = QApplication.clipboard().text()
    if not text.strip():
        raise Refusal("The clipboard holds no text. Copy some cells, a table or a Text Mapper map first.")
    run_in_background(window, "Import from the clipboard", lambda _: read_pasted(text), partial(preview_import, window))


def preview_import(window: MainWindow, source: "Source") -> None:
    from hexjourney.ui.importing.dialog import ImportDialog, save_campaign

    if source.campaign is None:
        ImportDialog(window, source).open()
    else:
        title, then = "Save the imported campaign", partial(save_campaign, window, source)
        choose_save(window, title, source.name + SUFFIX, f"Campaigns (*{SUFFIX})", then)


def _export(window: MainWindow, what: str) -> None:
    from hexjourney.exports import spreadsheet
    from hexjourney.exports.formats import check_gm_name, gm_stem
    from hexjourney.exports.text_mapper import text_mapper_text

    campaign, hex_map = window.workspace.campaign, window.workspace.hex_map
    map_id, map_name = (hex_map.id, gm_stem(hex_map.name)) if hex_map else ("", "")
    exports: dict[str, tuple[str, Callable[[], str]]] = {
        "map": (f"{map_name}.txt", lambda: text_mapper_text(campaign, map_id)),
        "key": (f"{map_name} key.csv", lambda: spreadsheet.keys_csv(campaign, map_id)),
        "tables": ("Tables.csv", lambda: spreadsheet.tables_csv(campaign)),
        "creatures": ("Creatures.csv", lambda: spreadsheet.creatures_csv(campaign)),
    }
    name, text = exports[what]

    def write(path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            raise Refusal(f"An export cannot be named as a campaign is, with {SUFFIX}.")
        check_gm_name(path)
        with written_whole(path) as scratch:
            scratch.write_text(text(), "utf-8")
        window.say(f"Exported to {path.name}.")

    patterns = "Text (*.txt)" if what == "map" else "CSV (*.csv)"
    choose_save(window, "Export", name, patterns, lambda path: window.workspace.attempt(lambda: write(path)))


class _Drops(QObject):
    """A dropped campaign is opened, and any other file imported."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        event.acceptProposedAction()
        if event.type() == QEvent.Type.Drop:
            # Later, so that the program she dragged from is not kept waiting.
            QTimer.singleShot(0, self, lambda: self._take(paths))
        return True

    def _take(self, paths: list[Path]) -> None:
        if len(paths) > 1:
            self._window.say("Drop one file at a time.")
        elif paths[0].suffix.lower() == SUFFIX:
            self._window.open_wanted.emit(paths[0])
        else:
            import_file(self._window, paths[0])
