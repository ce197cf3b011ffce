"""Menus and buttons made from what the travel rules offer."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QMenu, QToolButton

from hexjourney.core.manifests import TravelCommand
from hexjourney.travel.views import MenuOffer
from hexjourney.ui.kit.menu_buttons import attach_menu
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import literal, tip
from hexjourney.ui.travel.planner import Planner


def add_entry(menu: QMenu, text: str, chosen: Callable[[], object], *, ticked: bool | None = None) -> QAction:
    action = menu.addAction(literal(text))
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))
    action.triggered.connect(lambda: chosen())
    return action


def add_offers(menu: QMenu, planner: Planner, offers: Iterable[MenuOffer]) -> None:
    for offer in offers:
        if not offer.text:
            menu.addSeparator()
        elif offer.entries:
            inner = menu.addMenu(literal(offer.text))
            inner.setEnabled(offer.enabled)
            add_offers(inner, planner, offer.entries())
        else:
            action = add_entry(menu, offer.text, partial(_take, planner, offer), ticked=offer.ticked)
            action.setEnabled(offer.enabled and offer.deed is not None)
            if offer.icon:
                action.setIcon(icon(offer.icon))


def _take(planner: Planner, offer: MenuOffer) -> None:
    if offer.deed:
        planner.do(offer.deed)


def offer_of(planner: Planner, command: TravelCommand) -> MenuOffer:
    return planner.rules.offer(planner.workspace.campaign, planner.party, command.id)


def is_ticked(planner: Planner, command: TravelCommand) -> bool:
    return bool(offer_of(planner, command).ticked)


def take_command(planner: Planner, command: TravelCommand) -> None:
    _take(planner, offer_of(planner, command))


def fill_command(menu: QMenu, planner: Planner, command: TravelCommand) -> None:
    if entries := offer_of(planner, command).entries:
        add_offers(menu, planner, entries())


class CommandButtons:
    """The buttons that the travel rules ask for in one place, by their commands' ids."""

    def __init__(self, planner: Planner, place: str, make: Callable[[], QAbstractButton] = QToolButton) -> None:
        self._planner = planner
        self._commands = [command for command in planner.travel.commands if command.button == place]
        self.by_id = {command.id: self._button(make(), command) for command in self._commands}

    def _button(self, made: QAbstractButton, command: TravelCommand) -> QAbstractButton:
        if isinstance(made, QToolButton):
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if command.kind == "menu":
            attach_menu(made, partial(fill_command, planner=self._planner, command=command))
        else:
            made.clicked.connect(self._planner.window.commands[f"party.{command.id}"].trigger)
        return made

    def refresh(self, *, free: bool = True) -> None:
        """Word each button as things stand. They can be pressed only while the party is `free`."""
        for command in self._commands:
            made = self.by_id[command.id]
            offer = offer_of(self._planner, command)
            made.setVisible(bool(offer.text))
            made.setEnabled(free and offer.enabled)
            made.setText(literal(offer.text))
            made.setAccessibleName(offer.detail or offer.text)
            made.setToolTip(tip(offer.detail))
            if offer.icon:
                made.setIcon(icon(offer.icon))
