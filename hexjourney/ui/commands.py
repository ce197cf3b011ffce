"""The one table of commands, which feeds the menus, the keys, the palette and the shortcut sheet."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from hexjourney.ui.kit.keeping import finish_all_typing
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.menu_bar import MENU_BAR, Menu
from hexjourney.ui.workspace import Mode, Workspace


@dataclass(frozen=True)
class Command:
    """Something that the GM can do from a menu, a key or the palette.

    Something that the GM can do from a menu, a key or the palette.

    A menu is sorted by `order`, with a rule between tens. `everywhere` keys also work in the other windows; keep bare
    letters out of those.
    """

    id: str
    text: str
    menu: Menu
    run: Callable[[], object]
    keys: str = ""
    icon: str = ""
    order: int = 50
    mode: Mode | None = None
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    everywhere: bool = False


class Commands:
    def __init__(self, window: QMainWindow, workspace: Workspace) -> None:
        self._window = window
        self._workspace = workspace
        self.table: dict[str, Command] = {}
        self._actions: dict[str, QAction] = {}
        self._menus = {top: window.menuBar().addMenu(top.title) for top in MENU_BAR}
        for top, widget in self._menus.items():
            widget.aboutToShow.connect(partial(self._draw_icons, top))
        self._entries: dict[Menu, list[tuple[int, QAction]]] = {}

    def __getitem__(self, id: str) -> QAction:
        self._draw_icon(self.table[id])
        return self._actions[id]

    def _draw_icon(self, command: Command) -> None:
        """Give an action its icon when it is first wanted. Most are only ever seen in a menu, so launch skips them."""
        if command.icon and self._actions[command.id].icon().isNull():
            self._actions[command.id].setIcon(icon(command.icon))

    def _draw_icons(self, top: Menu) -> None:
        for command in self.table.values():
            if command.menu.top is top:
                self._draw_icon(command)

    def add(self, command: Command) -> QAction:
        action = QAction(command.text, self._window)
        action.setObjectName(command.id)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys.split(" | ") if keys])
        if command.everywhere:
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(command.text.rstrip("…") + (f" ({keys})" if keys else ""))
        action.setCheckable(command.checked is not None)
        action.triggered.connect(lambda: self._run(command))
        self.table[command.id] = command
        self._actions[command.id] = action
        self._window.addAction(action)
        self._place(command.menu, command.order, action)
        self._refresh(command)
        return action

    def _run(self, command: Command) -> None:
        finish_all_typing()
        self._workspace.attempt(command.run)
        if command.checked:
            self.refresh()

    def menu(self, menu: Menu, order: int = 50) -> QMenu:
        """A menu's widget. A submenu is made when it is first wanted, and takes that `order` in its parent."""
        if menu.parent and menu not in self._menus:
            self._menus[menu] = QMenu(menu.title, self._window)
            self._place(menu.parent, order, self._menus[menu].menuAction())
        return self._menus[menu]

    def _place(self, place: Menu, order: int, action: QAction) -> None:
        menu = self.menu(place, order)
        entries = self._entries.setdefault(place, [])
        if all(order // 10 != other // 10 for other, _ in entries):
            rule = QAction(menu)
            rule.setSeparator(True)
            self._insert(menu, entries, order // 10 * 10, rule)
        self._insert(menu, entries, order, action)

    @staticmethod
    def _insert(menu: QMenu, entries: list[tuple[int, QAction]], order: int, action: QAction) -> None:
        index = bisect_right(entries, order, key=lambda entry: entry[0])
        if index < len(entries):
            menu.insertAction(entries[index][1], action)
        else:
            menu.addAction(action)
        entries.insert(index, (order, action))

    def refresh(self) -> None:
        """Enable and tick each command as things now stand. Called after every change."""
        for command in self.table.values():
            self._refresh(command)

    def _refresh(self, command: Command) -> None:
        action = self._actions[command.id]
        in_mode = command.mode in (None, self._workspace.mode)
        action.setEnabled(in_mode and (command.enabled is None or bool(command.enabled())))
        if command.checked:
            action.setChecked(bool(command.checked()))

    def lend(self, widget: QWidget, *ids: str) -> None:
        """Let these commands' keys work in another window."""
        widget.addActions([self._actions[id] for id in ids])
