"""Adds the Fight menu, and opens the encounter window when there is a fight to show."""

from hexjourney.operations.runner import waiting
from hexjourney.ui.commands import Command
from hexjourney.ui.kit.widgets import after_pause
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus
from hexjourney.ui.tracker.showing import shown_owner


def install(window: MainWindow) -> None:
    workspace = window.workspace
    shown = shown_owner(workspace)

    def present() -> None:
        from hexjourney.ui.tracker.window import EncounterWindow

        window.part(EncounterWindow).present()

    def new_fight() -> None:
        from hexjourney.ui.tracker.starting import offer_fight

        offer_fight(window)

    def follow() -> None:
        """Bring forward a fight that begins, or that an undo brings back."""
        nonlocal shown
        before = shown
        shown = shown_owner(workspace)
        if shown and shown != before:
            present()

    add = window.commands.add
    add(Command("fight.new", "New Fight…", Menus.FIGHT, new_fight, "Ctrl+Shift+E", "sword", 0, everywhere=True))
    add(Command("encounter", "Encounter Window", Menus.FIGHT, present, "Ctrl+E", "sword-cross", 1, everywhere=True))
    window.add_button("encounter")
    workspace.changed.connect(follow)
    workspace.focus_changed.connect(follow)
    if shown or waiting(workspace.campaign, workspace.party_id):
        after_pause(window, 0, present).start()
