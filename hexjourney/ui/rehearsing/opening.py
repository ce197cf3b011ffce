"""The way into the Rehearsal window from the rest of the app."""

from typing import TYPE_CHECKING

from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.rehearsing.processes import started_workers

if TYPE_CHECKING:
    from hexjourney.ui.rehearsing.window import RehearsalWindow


def rehearsal_window(window: MainWindow) -> "RehearsalWindow":
    # The workers load the rules while the window is being built.
    window.part(started_workers)
    from hexjourney.ui.rehearsing.window import RehearsalWindow

    return window.part(RehearsalWindow)
