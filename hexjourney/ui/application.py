"""Starts Qt, and shows one campaign at a time."""

import gc
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QDialog

from hexjourney.app.backups import Backups, backups_of
from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.core.shipped import shipped
from hexjourney.storage.database import Damaged, NotSaved
from hexjourney.ui.features import open_window
from hexjourney.ui.kit.preferences import note_recent, preferences, recent_campaigns
from hexjourney.ui.kit.theme import apply_theme
from hexjourney.ui.kit.widgets import ask
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.shell.faults import fault_text, report_faults

if TYPE_CHECKING:
    from hexjourney.ui.shell.welcome import Welcome

Afterwards = Callable[[MainWindow], object]


class Desk(QObject):
    """Holds the open campaign and its window, or the welcome screen."""

    def __init__(self, app: QApplication) -> None:
        super().__init__()
        self._app = app
        self.session: Session | None = None
        self.window: MainWindow | None = None
        self.welcome: Welcome | None = None
        # A campaign that the first screen made, which is worth keeping only once something is done in it.
        self._untouched: Session | None = None
        self._apply_theme()

    def _apply_theme(self) -> None:
        apply_theme(self._app, str(preferences().value("theme", "system")))

    def start(self, campaign: Path | None) -> None:
        """Open this campaign, or else the last one, or else the welcome screen."""
        last = next(iter(recent_campaigns()), None)
        if campaign:
            self.open(campaign)
        elif last is None:
            self.show_welcome()
        elif preferences().value("opening") == str(last):
            preferences().remove("opening")
            self.show_welcome().error.setText(
                f"{last.name} did not finish opening last time. Try it again, or restore a backup."
            )
        else:
            # Left behind by a crash or a hang, which would otherwise come back at every launch.
            preferences().setValue("opening", str(last))
            self.open(last)
            QTimer.singleShot(0, self, lambda: preferences().remove("opening"))

    def show_welcome(self) -> "Welcome":
        from hexjourney.ui.shell.welcome import Welcome

        if self.welcome is None:
            self.welcome = Welcome(self.open, self._start_empty)
            # Placed now, so that a message shown with it is centred on it.
            self.welcome.move(self.welcome.screen().availableGeometry().center() - self.welcome.rect().center())
        self.welcome.show()
        self.welcome.activateWindow()
        return self.welcome

    def open(self, path: Path, afterwards: Afterwards | None = None) -> None:
        """A campaign that cannot be opened leaves everything as it was."""
        if self.window and self.session and self.session.path == path.resolve():
            self._close_welcome()
            self.window.activateWindow()
            if fate := self.session.database.fate():
                self.window.show_refusal(NotSaved(f"{path.name} has been {fate} since it was opened here."))
            return
        session = None
        try:
            session = Session(path.resolve())
            window = self._show(session)
        except Exception as error:
            if session:
                self._drop_half_built(session)
            self._explain(path, error)
            return
        note_recent(path.resolve())
        if afterwards:
            afterwards(window)

    def _start_empty(self, path: Path, ask_for_map: Afterwards) -> None:
        def begin(window: MainWindow) -> None:
            self._untouched = self.session
            ask_for_map(window)
            for dialog in (child for child in window.children() if isinstance(child, QDialog)):
                dialog.rejected.connect(self._back_to_welcome, Qt.ConnectionType.QueuedConnection)

        self.open(path, begin)

    def _back_to_welcome(self) -> None:
        if self.window and self.window.isVisible() and self.session and self._is_untouched(self.session):
            # With no window at all, even for a moment, the app would quit.
            self._app.setQuitOnLastWindowClosed(False)
            self.close()
            self.show_welcome()
            self._app.setQuitOnLastWindowClosed(True)

    def _is_untouched(self, session: Session) -> bool:
        return session is self._untouched and not session.history.steps() and not session.database.fate()

    def _put_away(self, session: Session) -> None:
        path, untouched = session.path, self._is_untouched(session)
        if not untouched:
            Backups(session.database).take("On closing")
        session.close()
        if path and untouched:
            for backup in backups_of(path):
                backup.remove()
            path.unlink()
            note_recent(path)

    def _drop_half_built(self, session: Session) -> None:
        for window in self._app.topLevelWidgets():
            workspace = getattr(window, "workspace", None)
            if isinstance(window, MainWindow) and (workspace is None or workspace.session is session):
                window.hide()
                window.deleteLater()
                self._app.sendPostedEvents(window, QEvent.Type.DeferredDelete)
        session.close()

    def _explain(self, path: Path, refusal: Exception) -> None:
        parent = self.window or self.show_welcome()
        if not isinstance(refusal, Refusal):
            logging.error("%s could not be opened", path, exc_info=refusal)
            refusal = Damaged(f"{path.name} could not be opened. {fault_text(refusal)}")
        if isinstance(refusal, Damaged) or not os.path.exists(path):
            from hexjourney.ui.shell.recovery import offer_backup

            offer_backup(parent, path, str(refusal), self.open)
        else:
            ask(parent, "Open campaign", str(refusal), {"OK": None})

    def _show(self, session: Session) -> MainWindow:
        old, old_session = self.window, self.session
        if old:
            old.save_view()
        window = self.window = open_window(session)
        self.session = session
        # Queued, since each comes from inside the window that it replaces.
        later = Qt.ConnectionType.QueuedConnection
        window.open_wanted.connect(self.open, later)
        window.rebuild_wanted.connect(self._rebuild, later)
        window.welcome_wanted.connect(self.show_welcome)
        window.closed.connect(self._close_welcome)
        if old:
            old.closed.disconnect(self._close_welcome)
            old.close()
            if old_session and old_session is not session:
                old.destroyed.connect(lambda: self._put_away(old_session))
            old.deleteLater()
        self._close_welcome()
        return window

    def _rebuild(self) -> None:
        if self.session:
            self._apply_theme()
            self._show(self.session)

    def _close_welcome(self) -> None:
        if self.welcome:
            self.welcome.close()
            self.welcome.deleteLater()
            self.welcome = None

    def close(self) -> None:
        preferences().remove("opening")
        self._close_welcome()
        if self.window and self.session:
            self.window.close()
            self.window.deleteLater()
            self._app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self._put_away(self.session)
        self.window = self.session = None


def launch(campaign: Path | None) -> int:
    app = QApplication(["hexjourney"])
    app.setApplicationName("Hexjourney")
    app.setDesktopFileName("hexjourney")
    app.setWindowIcon(QIcon(str(shipped("resources") / "icon.svg")))
    desk = Desk(app)
    report_faults(lambda: desk.window)
    gc.freeze()
    gc.enable()
    desk.start(campaign)
    try:
        return app.exec()
    finally:
        desk.close()
