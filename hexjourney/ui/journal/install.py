"""Adds the journal and the dice tray to the main window."""

from PySide6.QtWidgets import QWidget

from hexjourney.ui.commands import Command
from hexjourney.ui.kit.widgets import bring_forward
from hexjourney.ui.main_window import MainWindow, Side
from hexjourney.ui.menu_bar import Menus


def install(window: MainWindow) -> None:
    def journal() -> QWidget:
        from hexjourney.ui.journal.dock import Journal

        return Journal(window.workspace)

    def dice() -> None:
        from hexjourney.ui.journal.dice_tray import DiceTray

        tray = window.part(DiceTray)
        bring_forward(tray)
        tray.entry.setFocus()

    window.add_dock("journal", "Journal", "play", Side.RightDockWidgetArea, journal, 310)
    window.commands.add(
        Command("dice", "Dice Tray", Menus.VIEW, dice, "Ctrl+R", "dice-multiple-outline", 15, everywhere=True)
    )
    window.add_button("dice")
