"""Adds the ways in: File > Import, the clipboard and a dropped file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QDropEvent

from hexjourney.app.campaigns import SUFFIX
from hexjourney.ui.commands import Command
from hexjourney.ui.importing.starting import PATTERNS, import_clipboard, import_file
from hexjourney.ui.kit.files import choose_file
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.menu_bar import Menus


def install(window: MainWindow) -> None:
    add = window.commands.add
    choose = partial(choose_file, window, "Import", PATTERNS, partial(import_file, window))
    add(Command("import", "Import…", Menus.FILE, choose, "Ctrl+I", "file-import-outline", 20))
    add(
        Command(
            "import.paste",
            "Import from the Clipboard…",
            Menus.FILE,
            partial(import_clipboard, window),
            "Ctrl+Shift+I",
            order=21,
        )
    )
    window.setAcceptDrops(True)
    window.installEventFilter(_DropTarget(window))


class _DropTarget(QObject):
    """Opens a campaign that is dropped on the window, and imports any other file."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        event.acceptProposedAction()
        if event.type() == QEvent.Type.Drop:
            # Later, so that the program she dragged from is not kept waiting.
            QTimer.singleShot(0, self, lambda: self._take(paths))
        return True

    def _take(self, paths: list[Path]) -> None:
        if len(paths) > 1:
            self._window.say("Drop one file at a time.")
        elif paths[0].suffix.lower() == SUFFIX:
            self._window.open_wanted.emit(paths[0])
        else:
            import_file(self._window, paths[0])
