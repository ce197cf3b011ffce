"""Exports that need no dialog but the file's name: Text Mapper text and CSV."""

from collections.abc import Callable
from pathlib import Path

from hexjourney.app.campaigns import SUFFIX
from hexjourney.core.errors import Refusal
from hexjourney.core.files import written_whole
from hexjourney.exports import spreadsheet
from hexjourney.exports.formats import check_gm_name, gm_stem
from hexjourney.exports.text_mapper import text_mapper_text
from hexjourney.ui.kit.files import choose_save
from hexjourney.ui.main_window import MainWindow


def export_text(window: MainWindow, what: str) -> None:
    campaign = window.workspace.campaign
    hex_map = window.workspace.hex_map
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
