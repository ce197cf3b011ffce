"""Adds rehearsal to the main window."""

from hexjourney.ui.commands import Command
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus
from hexjourney.ui.rehearsing.opening import rehearsal_window


def install(window: MainWindow) -> None:
    def rehearse() -> None:
        rehearsal_window(window).rehearse()

    window.commands.add(
        Command("rehearse", "Rehearse…", Menus.FIGHT, rehearse, "F9", "chart-bell-curve", 80, everywhere=True)
    )
    window.add_button("rehearse")
