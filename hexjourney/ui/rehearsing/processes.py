"""The worker processes that a main window's rehearsals share."""

from typing import TYPE_CHECKING

from hexjourney.ui.main_window import MainWindow

if TYPE_CHECKING:
    from hexjourney.app.workers import Workers


def started_workers(window: MainWindow) -> "Workers":
    from hexjourney.app.workers import Workers

    workers = Workers()
    workers.start()
    return workers
