"""Buttons whose menus are filled as they open."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QMenu, QToolButton

from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import tip


def menu_button(picture: str, name: str, fill: Callable[[QMenu], object] | None = None) -> QToolButton:
    """Make a flat button whose menu, if it has one, is filled each time that it opens."""
    made = QToolButton()
    made.setIcon(icon(picture))
    made.setAccessibleName(name)
    made.setToolTip(tip(name))
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if fill:
        attach_menu(made, fill)
    return made


def attach_menu(made: QAbstractButton, fill: Callable[[QMenu], object]) -> None:
    """Have a button open a menu below itself."""
    menu = QMenu(made)
    fill_on_show(menu, fill)
    made.clicked.connect(lambda: menu.popup(made.mapToGlobal(made.rect().bottomLeft())))


def fill_on_show(menu: QMenu, fill: Callable[[QMenu], object]) -> None:
    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
