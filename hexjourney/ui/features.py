"""Builds a main window from its features. Each has an `install(window)` that imports little."""

from hexjourney.app.session import Session
from hexjourney.ui.exporting import install as exporting
from hexjourney.ui.generating import install as generating
from hexjourney.ui.importing import install as importing
from hexjourney.ui.journal import install as journal
from hexjourney.ui.library import install as library
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor import install as map_editor
from hexjourney.ui.players import install as players
from hexjourney.ui.rehearsing import install as rehearsing
from hexjourney.ui.shell import install as shell
from hexjourney.ui.tracker import install as tracker
from hexjourney.ui.travel import install as travel
from hexjourney.ui.view_menu import install as view_menu

FEATURES = (
    shell,
    view_menu,
    map_editor,
    generating,
    importing,
    exporting,
    travel,
    journal,
    library,
    tracker,
    players,
    rehearsing,
)


def open_window(session: Session) -> MainWindow:
    window = MainWindow(session)
    for feature in FEATURES:
        feature.install(window)
    window.begin()
    return window
