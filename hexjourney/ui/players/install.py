"""Adds the Players menu. The windows behind it are imported when first wanted."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMenu

from hexjourney.ui.commands import Command
from hexjourney.ui.kit.widgets import literal
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus
from hexjourney.ui.players.choices import FOLLOWS, ScreenChoices
from hexjourney.ui.players.nights import NightMarker

if TYPE_CHECKING:
    from hexjourney.ui.players.screen import PlayerScreen


def install(window: MainWindow) -> None:
    add = window.commands.add
    workspace = window.workspace
    choices = window.part(ScreenChoices)

    def choose(**values: object) -> None:
        _screen(window)
        choices.set(**values)

    def switch(id: str, name: str, text: str, order: int, keys: str = "", picture: str = "") -> None:
        def flip() -> None:
            values = {name: not choices[name]}
            if name == "open" and values[name]:
                values["preview"] = True
            choose(**values)

        add(
            Command(id, text, Menus.PLAYERS, flip, keys, picture, order, checked=lambda: choices[name], everywhere=True)
        )

    switch("players.window", "open", "Player Window", 0, "F7", "television")
    switch("players.blank", "blank", "Blank the Player Window", 1, "F8", "television-off")
    switch("players.preview", "preview", "Preview the Player Window", 2)
    screens = window.commands.menu(Menus.SCREEN, 3)
    screens.aboutToShow.connect(partial(_list_screens, window, screens))
    for follow, text in FOLLOWS.items():
        chosen = partial(lambda follow: choices["follow"] == follow, follow)
        add(
            Command(
                f"players.follow.{follow}",
                text,
                Menus.PLAYERS,
                partial(choose, follow=follow),
                order=10,
                checked=chosen,
            )
        )
    switch("players.fights", "fights", "Show Fights", 11)
    add(Command(
        "players.point", "Point at This Hex", Menus.PLAYERS, lambda: _screen(window).point(), "F4", "target", 20,
        enabled=lambda: choices["open"] or choices["preview"],
    ))  # fmt: skip
    add(Command(
        "players.reveal", "Reveal and Hide", Menus.PLAYERS, partial(_reveal, window), "F3", "eye-outline", 21,
        enabled=lambda: workspace.party and workspace.hex_map,
    ))  # fmt: skip
    add(Command("players.night", "Begin a New Game Night", Menus.PLAYERS, window.part(NightMarker).begin, order=30))
    window.add_button("players.window")
    if choices["open"] or choices["preview"]:
        QTimer.singleShot(0, window, lambda: _screen(window).resume())


def _screen(window: MainWindow) -> "PlayerScreen":
    from hexjourney.ui.players.screen import PlayerScreen

    return window.part(PlayerScreen)


def _list_screens(window: MainWindow, menu: QMenu) -> None:
    shown = _screen(window).window

    def move(screen: QScreen | None) -> None:
        window.part(ScreenChoices).set(open=True, preview=True)
        shown.choose(screen)

    menu.clear()
    for screen in (*QGuiApplication.screens(), None):
        if screen:
            size = screen.size()
            mine = " (this one)" if screen is window.screen() else ""
            text = f"Fill {screen.model() or screen.name() or 'the screen'}, {size.width()} × {size.height()}{mine}"
        action = menu.addAction(literal(text) if screen else "In a Window")
        action.setCheckable(True)
        action.setChecked(shown.isVisible() and screen is (shown.screen() if shown.isFullScreen() else None))
        action.triggered.connect(lambda _=False, screen=screen: move(screen))


def _reveal(window: MainWindow) -> None:
    from hexjourney.ui.players.revealing import RevealCard

    window.part(RevealCard).toggle()
