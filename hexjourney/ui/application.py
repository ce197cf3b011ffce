"""Starts Qt, and shows one campaign at a time."""

import gc
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QDialog

from hexjourney.app.backup_files import Backup
from hexjourney.app.backups import Backups, forget, remove_unneeded_pictures
from hexjourney.app.folders import real_path
from hexjourney.app.session import Session
from hexjourney.app.versions import switch_to
from hexjourney.core.errors import Refusal
from hexjourney.core.shipped import shipped
from hexjourney.storage.errors import Damaged, NotSaved
from hexjourney.ui.features import open_window
from hexjourney.ui.kit.preferences import note_recent, preferences, recent_campaigns
from hexjourney.ui.kit.theme import apply_theme
from hexjourney.ui.kit.widgets import ask
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.shell.faults import fault_text, report_faults

if TYPE_CHECKING:
    from hexjourney.ui.shell.welcome import Welcome

Afterwards = Callable[[MainWindow], object]


class Application(QObject):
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
        """Open a campaign in place of the present one. A campaign that cannot be opened leaves everything as it was."""
        if self.window and self.session and self.session.path == real_path(path):
            self._close_welcome()
            self.window.activateWindow()
            if fate := self.session.database.fate():
                self.window.show_refusal(NotSaved(f"{path.name} has been {fate} since it was opened here."))
            return
        session = None
        try:
            session = Session(real_path(path))
            window = self._show(session)
        except Exception as error:
            if session:
                self._drop_half_built(session)
            self._explain(path, error)
            return
        note_recent(real_path(path))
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
            with self._between_windows():
                self.show_welcome()

    @contextmanager
    def _between_windows(self) -> Iterator[None]:
        """Close the campaign. With no window at all, even for a moment, the app would otherwise quit."""
        self._app.setQuitOnLastWindowClosed(False)
        try:
            self.close()
            yield
        finally:
            self._app.setQuitOnLastWindowClosed(True)

    def _reopen(self, chosen: Backup | None, message: str) -> None:
        """Open the campaign's file afresh, after putting the chosen version into it."""
        path = self.session.path if self.session else None
        if path is None or self.window is None or not self.window.isVisible():
            return
        with self._between_windows():
            try:
                if chosen:
                    switch_to(chosen, path)
            except Refusal as refusal:
                message = f"That version was not put into the file. {refusal}"
            self.open(path, lambda window: window.say(message))

    def _is_untouched(self, session: Session) -> bool:
        return session is self._untouched and not session.history.steps() and not session.database.fate()

    def _put_away(self, session: Session) -> None:
        path = session.path
        untouched = self._is_untouched(session)
        backups = Backups(session.database)
        if not untouched:
            backups.take("On closing")
        session.close()
        if path and untouched:
            forget(backups.folder)
            path.unlink()
            note_recent(path)
        remove_unneeded_pictures()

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
        old = self.window
        old_session = self.session
        if old:
            old.save_view()
        window = self.window = open_window(session)
        self.session = session
        # Queued, since each comes from inside the window that it replaces.
        later = Qt.ConnectionType.QueuedConnection
        window.open_wanted.connect(self.open, later)
        window.reopen_wanted.connect(self._reopen, later)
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
        self.window = None
        self.session = None


def launch(campaign: Path | None) -> int:
    app = QApplication(["hexjourney"])
    app.setApplicationName("Hexjourney")
    app.setDesktopFileName("hexjourney")
    app.setWindowIcon(QIcon(str(shipped("resources") / "icon.svg")))
    application = Application(app)
    report_faults(lambda: application.window)
    gc.freeze()
    gc.enable()
    application.start(campaign)
    try:
        return app.exec()
    finally:
        application.close()
