"""The command palette, which is also the sheet of shortcuts."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit

from hexjourney.ui.commands import Command
from hexjourney.ui.kit.dialogs import ListDialog
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import MENU_BAR

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
# Keys that belong to a view and not to a command: what each does, where, and the key.
_VIEW_KEYS = (
    ("Pan", "Any map", "Arrows, or Space and drag"),
    ("Travel or plan a route to the selected hex", "The map (Play)", "Enter"),
    ("Drop the planned route", "The map (Play)", "Esc"),
    ("Pick a choice", "A prompt or obstacle", "Its digit"),
    ("Roll it for me", "A prompt", "Enter in the empty box"),
    ("Cancel the action that is asking", "A prompt", "Esc"),
    ("Pick an action, target or answer", "The tracker", "The key on its button"),
    ("Take the nearest target or likeliest defence", "The tracker", "Enter"),
    ("Preview each action", "The tracker", "Tab"),
    ("Go back", "The tracker", "Esc"),
    ("Select a fighter", "The tracker", "Up or Down"),
    ("Turn the selected fighter", "The tracker", "Left or Right"),
    ("Damage or heal the selected fighter", "The tracker", "D"),
    ("Open the selected fighter's menu", "The tracker", "Space"),
)


class CommandPalette(ListDialog[Command | None]):
    def __init__(self, window: MainWindow, *, keyed_only: bool = False) -> None:
        title = "Keyboard shortcuts" if keyed_only else "Commands"
        super().__init__(window.in_front(), title, ("Command", "Where", "Keys"), "Run", self._run)
        self._window = window
        self._keyed_only = keyed_only
        self.search = QLineEdit()
        mark_unkept(self.search, "search")
        self.search.setPlaceholderText(
            "Search, as in “tracker”, “play” or “Ctrl+E”" if keyed_only else "Type what you want to do"
        )
        self.search.textChanged.connect(self._list)
        self.search.installEventFilter(self)
        self.body.insertWidget(0, self.search)
        self.resize(*((780, 620) if keyed_only else (680, 460)))
        self.search.setFocus()
        self.rows.currentItemChanged.connect(self._offer_run)
        self._list()

    def _list(self) -> None:
        commands = self._window.commands
        words = self.search.text().casefold().split()
        found = [
            command
            for command in commands.table.values()
            if all(word in f"{command.text} {self._where(command)} {command.keys}".casefold() for word in words)
            and (command.keys if self._keyed_only else command.enabled is None or command.enabled())
        ]
        found.sort(key=lambda c: (MENU_BAR.index(c.menu.top), c.menu.path, c.order))
        if words:
            found.sort(key=lambda command: not command.text.casefold().startswith(words[0]))
        rows: list[tuple[Command | None, tuple[str, ...]]] = [
            (command, (command.text, self._where(command), self._keys(command))) for command in found
        ]
        if self._keyed_only:
            rows += [(None, cells) for cells in _VIEW_KEYS if all(word in " ".join(cells).casefold() for word in words)]
        self.fill(rows, "" if rows else "No command matches.")
        self._offer_run()

    def _offer_run(self) -> None:
        index = self.rows.currentIndex().row()
        self.go.setEnabled(0 <= index < len(self.things) and self.things[index] is not None)

    @staticmethod
    def _where(command: Command) -> str:
        return command.menu.path + (f" ({command.mode.title()})" if command.mode else "")

    def _keys(self, command: Command) -> str:
        shortcuts = self._window.commands[command.id].shortcuts()
        return " or ".join(keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in shortcuts)

    def _run(self, command: Command | None) -> None:
        if command is None:
            return
        window = self._window
        self.accept()
        if command.mode:
            window.workspace.set_mode(command.mode)
        # Once this dialog has gone, so that it is not taken for the window in front.
        QTimer.singleShot(0, window, window.commands[command.id].trigger)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            QApplication.sendEvent(self.rows, event)
            return True
        return False
