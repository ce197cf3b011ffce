"""Adds Play to the main window, with the commands of the campaign's travel rules.

The rules and the panels load when they are first wanted.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.core.hexes import Hex
from hexjourney.core.manifests import StayAction, TravelCommand, load_part
from hexjourney.core.rules_choice import travel_of
from hexjourney.travel.views import MOVE, Intent
from hexjourney.ui.commands import Command
from hexjourney.ui.kit.following import follow
from hexjourney.ui.kit.menu_buttons import fill_on_show
from hexjourney.ui.main_window import MainWindow, Side
from hexjourney.ui.menu_bar import Menu, Menus
from hexjourney.ui.travel.compass import COMPASS, sides_by_name
from hexjourney.ui.travel.tokens import PartyTokens

if TYPE_CHECKING:
    from hexjourney.ui.travel.planner import Planner

_PACKAGE = "hexjourney.ui.travel"


def install(window: MainWindow) -> None:
    workspace = window.workspace
    travel = travel_of(workspace.campaign)
    _add_docks(window)
    _add_moves(window)
    _add_routes(window)
    _add_management(window)
    stay_menu = Menu("Stay in the Hex", Menus.PARTY)
    for action in travel.actions:
        _add_stay_action(window, action, stay_menu)
    for command in travel.commands:
        if command.place:
            _add_own_command(window, command, stay_menu if command.place == "stay" else Menus.PARTY)

    def follow_rules() -> None:
        """Ask for a new window if the travel rules change, since others have other commands, panels and fields."""
        if travel_of(workspace.campaign) is not travel:
            window.rebuild_wanted.emit()

    follow(window, workspace, follow_rules)


def _planner(window: MainWindow) -> "Planner":
    from hexjourney.ui.travel.planner import Planner

    return window.part(Planner)


def _with_planner(window: MainWindow, address: str, **more: object) -> Callable[..., object]:
    """Give a way to call a function of this package with the planner, which imports neither until it is used."""
    return lambda *first: load_part(f"{_PACKAGE}.{address}")(*first, _planner(window), **more)


def _add_docks(window: MainWindow) -> None:
    strip = window.add_bar("play", "play")

    def dock() -> QWidget:
        from hexjourney.ui.travel.dock import PartyDock
        from hexjourney.ui.travel.play_tool import PlayTool
        from hexjourney.ui.travel.strip import PlayStrip

        strip.addWidget(window.part(PlayStrip))
        window.map_view.set_tool("play", window.part(PlayTool))
        window.map_view.context_requested.connect(partial(_show_hex_menu, window))
        return window.part(PartyDock)

    def key() -> QWidget:
        from hexjourney.ui.travel.key_panel import KeyPanel

        return window.part(KeyPanel)

    window.add_dock("party", "Party", "play", Side.LeftDockWidgetArea, dock, 316)
    window.add_dock("key", "Key", "play", Side.RightDockWidgetArea, key, 310)


def _show_hex_menu(window: MainWindow, at: Hex, position: QPoint) -> None:
    from hexjourney.ui.travel.menus import hex_menu

    if window.workspace.mode == "play":
        hex_menu(_planner(window), at, window).popup(position)


def _add_for_party(window: MainWindow, command: Command, *, in_play: bool = False) -> None:
    """Add a command that needs a party, and perhaps Play."""
    enabled = command.enabled or (lambda: window.workspace.party)
    window.commands.add(replace(command, enabled=enabled, mode="play" if in_play else None))


def _add_submenu(window: MainWindow, place: Menu, order: int, fill: Callable[[QMenu], object]) -> None:
    fill_on_show(window.commands.menu(place, order), fill)


def _add_moves(window: MainWindow) -> None:
    def travel(name: str) -> None:
        _planner(window).act(Intent(MOVE, sides_by_name(window.workspace)[name]))

    def has_side(name: str) -> bool:
        return name in sides_by_name(window.workspace)

    for name, point in COMPASS.items():
        text = f"Travel {name.title()}"
        command = Command(f"travel.{name}", text, Menus.TRAVEL, partial(travel, name), point.key, point.icon, 0)
        _add_for_party(window, replace(command, enabled=partial(has_side, name)), in_play=True)


def _add_stay_action(window: MainWindow, action: StayAction, menu: Menu) -> None:
    def act() -> None:
        _planner(window).act(Intent(action.id))

    command = Command(f"party.{action.id}", action.title, menu, act, action.key, action.icon, 1)
    _add_for_party(window, command, in_play=True)


def _add_own_command(window: MainWindow, own: TravelCommand, menu: Menu) -> None:
    if own.kind == "menu":
        fill = _with_planner(window, "offers:fill_command", command=own)
        _add_submenu(window, Menu(own.text, menu), own.order, fill)
        return

    def is_ticked() -> object:
        # Outside Play it cannot be used, and asking would load the rules.
        return window.workspace.mode == "play" and _with_planner(window, "offers:is_ticked", command=own)()

    if own.tab:
        run = _with_planner(window, "party_window:open_party", tab=own.id)
    elif own.page:
        run = _with_planner(window, "party_window:open_page", command=own)
    else:
        run = _with_planner(window, "offers:take_command", command=own)
    checked = is_ticked if own.kind == "switch" else None
    command = Command(f"party.{own.id}", own.text, menu, run, icon=own.icon, order=own.order, checked=checked)
    _add_for_party(window, command, in_play=not own.page)


def _add_routes(window: MainWindow) -> None:
    workspace = window.workspace
    planner = partial(_planner, window)
    reach = _with_planner(window, "dialogs:ask_for_reach")
    for command in (
        Command(
            "party.route",
            "Route to the Selected Hex",
            Menus.ROUTES,
            lambda: planner().consider(workspace.selected),
            keys="G",
            icon="map-marker-path",
            order=10,
            enabled=lambda: workspace.party and workspace.selected is not None,
        ),
        Command(
            "party.march",
            "Travel Until Something Happens",
            Menus.ROUTES,
            lambda: planner().set_out(),
            "T",
            "hiking",
            11,
        ),
        Command("party.reach", "Show Reach…", Menus.ROUTES, reach, order=12),
        Command("party.overrule", "Overrule the Refusal", Menus.PARTY, lambda: planner().overrule(), "O", order=13),
        Command("party.rumour", "Roll a Rumour", Menus.PARTY, lambda: planner().roll_rumour(), "", "ear-hearing", 22),
        Command("party.find", "Find the Party on the Map", Menus.PARTY, lambda: planner().show_party(), "P", order=50),
    ):
        _add_for_party(window, command, in_play=True)
    rehearse = _with_planner(window, "route_panel:rehearse_route")
    window.commands.add(
        Command("rehearse.route", "Rehearse the Route…", Menus.ROUTES, rehearse, icon="chart-bell-curve", order=15)
    )


def _add_management(window: MainWindow) -> None:
    workspace = window.workspace
    tokens = window.part(PartyTokens)

    def move() -> None:
        planner = _planner(window)
        planner.ask_for_hex("Click the hex to put the party on.", planner.put_at)

    members = _with_planner(window, "party_window:open_party", tab="members")
    gear = _with_planner(window, "party_window:open_party", tab="gear")
    calendar = _with_planner(window, "calendar_dialog:open_calendar")
    split = _with_planner(window, "dialogs:ask_to_split")
    new = _with_planner(window, "dialogs:ask_for_party")
    party = Menus.PARTY
    for command in (
        Command("party.edit", "Members and Animals…", party, members, icon="account-group-outline", order=30),
        Command("party.gear", "Gear…", party, gear, icon="bag-personal-outline", order=31),
        Command("party.calendar", "Calendar and Reminders…", party, calendar, icon="calendar-blank-outline", order=33),
        Command("party.move", "Put the Party on a Hex", party, move, order=51),
        Command("party.new", "New Party…", party, new, "", "flag-plus-outline", 60, enabled=lambda: workspace.hex_map),
        Command("party.split", "Split the Party…", party, split, icon="call-split", order=61),
    ):
        _add_for_party(window, command)
    dim = Command("party.dim", "Dim Unknown Hexes", party, tokens.toggle_dim, order=52, checked=lambda: tokens.dim)
    window.commands.add(replace(dim, mode="play"))
    _add_submenu(window, Menu("Weather", party), 40, _with_planner(window, "menus:fill_weather"))
    _add_submenu(window, Menu("Real Dice", party), 42, _with_planner(window, "menus:fill_dice"))
