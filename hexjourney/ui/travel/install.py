"""Adds Play to the main window. The rules and panels load when they are first wanted."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.core.hexes import Hex
from hexjourney.travel.party import Action
from hexjourney.ui.commands import Command
from hexjourney.ui.kit.widgets import bring_forward
from hexjourney.ui.main_window import MainWindow, Side
from hexjourney.ui.menu_bar import Menu, Menus
from hexjourney.ui.travel.tokens import PartyTokens
from hexjourney.world.maps import HexMap

if TYPE_CHECKING:
    from hexjourney.ui.travel.planner import Planner

# The keys lie on the keyboard as the points do on a compass.
COMPASS = {
    "north": ("W", "arrow-up-bold"),
    "north-east": ("E", "arrow-top-right-thick"),
    "east": ("D", "arrow-right-bold"),
    "south-east": ("C", "arrow-bottom-right-thick"),
    "south": ("X", "arrow-down-bold"),
    "south-west": ("Z", "arrow-bottom-left-thick"),
    "west": ("A", "arrow-left-bold"),
    "north-west": ("Q", "arrow-top-left-thick"),
}
STAYING: dict[Action, tuple[str, str, str, str]] = {
    "explore": ("Explore", "L", "magnify", "Look over the whole hex for what is hidden"),
    "forage": ("Forage", "F", "food-apple-outline", "Forage and hunt for food and water"),
    "scout": ("Scout", "S", "binoculars", "See further, learn the neighbours' danger, and stop being lost"),
    "camp": ("Camp", "M", "tent", "Make camp and rest in it"),
    "rest": ("Rest", "R", "sleep", "Wait and rest"),
}


def _planner(window: MainWindow) -> "Planner":
    from hexjourney.ui.travel.planner import Planner

    return window.part(Planner)


def install(window: MainWindow) -> None:
    strip = window.add_bar("play", "play")

    def dock() -> QWidget:
        from hexjourney.ui.travel.dock import PartyDock
        from hexjourney.ui.travel.play_tool import PlayTool
        from hexjourney.ui.travel.strip import PlayStrip

        strip.addWidget(window.part(PlayStrip))
        window.map_view.set_tool("play", window.part(PlayTool))
        window.map_view.context_requested.connect(partial(_offer_menu, window))
        return window.part(PartyDock)

    def key() -> QWidget:
        from hexjourney.ui.travel.key_panel import KeyPanel

        return window.part(KeyPanel)

    window.add_dock("party", "Party", "play", Side.LeftDockWidgetArea, dock, 316)
    window.add_dock("key", "Key", "play", Side.RightDockWidgetArea, key, 310)
    _add_actions(window)
    _add_management(window)


def _offer_menu(window: MainWindow, at: Hex, position: QPoint) -> None:
    from hexjourney.ui.travel.menus import hex_menu

    if window.workspace.mode == "play":
        hex_menu(_planner(window), at, window).popup(position)


def _add_actions(window: MainWindow) -> None:
    workspace, planner = window.workspace, partial(_planner, window)

    def add(
        id: str,
        text: str,
        menu: Menu,
        run: Callable[[], object],
        keys: str,
        picture: str,
        order: int,
        enabled: Callable[[], object] = lambda: workspace.party,
    ) -> None:
        window.commands.add(Command(id, text, menu, run, keys, picture, order, "play", enabled))

    def side_named(name: str) -> int | None:
        hex_map = workspace.campaign.find(HexMap, workspace.party.map) if workspace.party else None
        return next((side for side in range(6) if hex_map and hex_map.layout.side_name(side) == name), None)

    def add_way(name: str, key: str, picture: str) -> None:
        def travel() -> None:
            planner().act("travel", side_named(name) or 0)

        add(
            f"travel.{name}",
            f"Travel {name.title()}",
            Menus.TRAVEL,
            travel,
            key,
            picture,
            0,
            lambda: side_named(name) is not None,
        )

    def act(action: Action) -> None:
        planner().act(action)

    for name, (key, picture) in COMPASS.items():
        add_way(name, key, picture)
    stay_menu = Menu("Stay in the Hex", Menus.PARTY)
    for action, (text, key, picture, _) in STAYING.items():
        add(f"party.{action}", text, stay_menu, partial(act, action), key, picture, 1)
    _add_submenu(window, Menu("Explore to a Zone", stay_menu), 2, "fill_zones")
    _add_submenu(window, Menu("Explorer Special", Menus.PARTY), 3, "fill_specials")
    add(
        "party.route",
        "Route to the Selected Hex",
        Menus.ROUTES,
        lambda: planner().consider(workspace.selected),
        "G",
        "map-marker-path",
        10,
        lambda: workspace.party and workspace.selected is not None,
    )
    add("party.march", "Travel Until Something Happens", Menus.ROUTES, lambda: planner().set_out(), "T", "hiking", 11)
    add("party.reach", "Show Reach…", Menus.ROUTES, partial(_ask, window, "ask_for_reach"), "", "", 12)
    add("party.overrule", "Overrule the Refusal", Menus.PARTY, lambda: planner().overrule(), "O", "", 13)
    add("party.stay", "Pass Days in a Haven…", Menus.PARTY, partial(_ask, window, "ask_to_stay"), "", "bed-outline", 20)
    add("party.resupply", "Resupply…", Menus.PARTY, partial(_ask, window, "ask_to_resupply"), "", "basket-outline", 21)
    add("party.rumour", "Roll a Rumour", Menus.PARTY, lambda: planner().roll_rumour(), "", "ear-hearing", 22)
    add("party.find", "Find the Party on the Map", Menus.PARTY, lambda: planner().show_party(), "P", "", 50)
    window.commands.add(
        Command(
            "party.pick", "Pick the Way Through Zones", Menus.PARTY, lambda: planner().toggle_pick(), order=14,
            mode="play", checked=lambda: workspace.recall("pick_way"),
        )
    )  # fmt: skip


def _ask(window: MainWindow, question: str) -> None:
    getattr(import_module("hexjourney.ui.travel.dialogs"), question)(_planner(window))


def _add_submenu(window: MainWindow, place: Menu, order: int, filler: str) -> None:
    menu: QMenu = window.commands.menu(place, order)

    def refill() -> None:
        menu.clear()
        getattr(import_module("hexjourney.ui.travel.menus"), filler)(menu, _planner(window))

    menu.aboutToShow.connect(refill)


def _add_management(window: MainWindow) -> None:
    workspace, tokens = window.workspace, window.part(PartyTokens)

    def edit(tab: str) -> None:
        from hexjourney.ui.travel.party_window import open_party

        open_party(window, tab)

    def calendar() -> None:
        from hexjourney.ui.travel.calendar_dialog import CalendarDialog

        CalendarDialog(_planner(window)).open()

    def chart() -> None:
        from hexjourney.ui.travel.energy_chart import EnergyWindow

        bring_forward(window.part(EnergyWindow))

    def move() -> None:
        planner = _planner(window)
        planner.ask_for_hex("Click the hex to put the party on.", planner.put_at)

    for id, text, run, keys, picture, order in (
        ("party.edit", "Members and Animals…", partial(edit, "Members"), "", "account-group-outline", 30),
        ("party.gear", "Gear…", partial(edit, "Gear"), "", "bag-personal-outline", 31),
        ("party.routine", "Routine and Roles…", partial(edit, "Routine"), "", "clock-edit-outline", 32),
        ("party.calendar", "Calendar and Reminders…", calendar, "", "calendar-blank-outline", 33),
        ("party.chart", "Energy Chart", chart, "", "chart-line", 34),
        ("party.move", "Put the Party on a Hex", move, "", "", 51),
        ("party.split", "Split the Party…", partial(_ask, window, "ask_to_split"), "", "call-split", 61),
    ):
        window.commands.add(Command(id, text, Menus.PARTY, run, keys, picture, order, enabled=lambda: workspace.party))
    new = partial(_ask, window, "ask_for_party")
    window.commands.add(
        Command(
            "party.new", "New Party…", Menus.PARTY, new, "", "flag-plus-outline", 60, enabled=lambda: workspace.hex_map
        )
    )
    window.commands.add(
        Command(
            "party.dim",
            "Dim Unknown Hexes",
            Menus.PARTY,
            tokens.toggle_dim,
            order=52,
            mode="play",
            checked=lambda: tokens.dim,
        )
    )
    for title, order, filler in (
        ("Weather", 40, "fill_weather"),
        ("Depth", 41, "fill_depths"),
        ("Real Dice", 42, "fill_dice"),
    ):
        _add_submenu(window, Menu(title, Menus.PARTY), order, filler)
