"""Opening the Library. Other features ask for it with `Workspace.record_wanted`."""

from hexjourney.core.records import Record
from hexjourney.ui.main_window import MainWindow


def open_library(window: MainWindow, kind: type[Record] | None = None, id: str = "") -> None:
    """Show the Library: as it was left, at the section that holds a kind, or at one record."""
    from hexjourney.ui.library.window import LibraryWindow

    window.part(LibraryWindow).open_at(kind, id)
