"""Reading a file or the clipboard, and showing the preview of its import."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from hexjourney.app.campaigns import SUFFIX
from hexjourney.core.errors import Refusal
from hexjourney.ui.kit.files import choose_save
from hexjourney.ui.kit.progress import run_in_background
from hexjourney.ui.main_window import MainWindow

if TYPE_CHECKING:
    from hexjourney.importers.found import Source

PATTERNS = (
    "Maps, sheets and notes (*.wxx *.hxm *.tmx *.tmj *.json *.txt *.md *.markdown *.csv *.tsv *.xlsx);;All files (*)"
)


def import_file(window: MainWindow, path: Path) -> None:
    """Read a file and show its preview."""
    from hexjourney.importers.sources import read_file

    run_in_background(window, f"Import {path.name}", lambda _: read_file(path), partial(preview_import, window))


def import_clipboard(window: MainWindow) -> None:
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
        title = "Save the imported campaign"
        then = partial(save_campaign, window, source)
        choose_save(window, title, source.name + SUFFIX, f"Campaigns (*{SUFFIX})", then)
