"""Adds rehearsal to the main window."""

from functools import partial
from typing import TYPE_CHECKING

from hexjourney.ui.commands import Command
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus

if TYPE_CHECKING:
    from hexjourney.app.workers import Workers
    from hexjourney.ui.rehearsing.window import RehearsalWindow


def started_workers(window: MainWindow) -> "Workers":
    from hexjourney.app.workers import Workers

    workers = Workers()
    workers.start()
    return workers


def rehearsal(window: MainWindow) -> "RehearsalWindow":
    # They load the rules while the window is being built.
    window.part(started_workers)
    from hexjourney.ui.rehearsing.window import RehearsalWindow

    return window.part(RehearsalWindow)


def _rehearse_route(window: MainWindow) -> None:
    """The route in view, or else the party's own, or else the way to the selected hex."""
    from hexjourney.ui.travel.planner import Planner

    planner, party = window.part(Planner), window.workspace.party
    if planner.goal is not None:
        rehearsal(window).show_route(planner.goal, planner.aim)
    elif party and party.route:
        rehearsal(window).show_route(party.route[-1], party.aim)
    else:
        rehearsal(window).show_route(window.workspace.selected, "fastest")


def install(window: MainWindow) -> None:
    def rehearse() -> None:
        rehearsal(window).rehearse()

    add, picture = window.commands.add, "chart-bell-curve"
    add(Command("rehearse", "Rehearse…", Menus.FIGHT, rehearse, "F9", picture, 80, everywhere=True))
    add(
        Command(
            "rehearse.route", "Rehearse the Route…", Menus.ROUTES, partial(_rehearse_route, window), "", picture, 15
        )
    )
    window.add_button("rehearse")
