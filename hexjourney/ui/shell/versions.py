"""Watches the open campaign's file for another version of it, and asks which of two to go on with."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from hexjourney.app import versions
from hexjourney.app.backup_files import Backup
from hexjourney.core.errors import Refusal
from hexjourney.storage.campaign_file import signature_of
from hexjourney.storage.errors import NotSaved
from hexjourney.ui.kit.keeping import finish_all_typing
from hexjourney.ui.kit.widgets import after_pause
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.shell import recovery

_LOOK_EVERY_MS = 1000


class VersionWatch(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._database = window.workspace.session.database
        self._last_seen: object = None
        self._dealt_with: object = None
        self._is_leaving = False
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._look)
        self.timer.start(_LOOK_EVERY_MS)
        window.closed.connect(self.timer.stop)
        window.file_failed.connect(self._on_failure)
        # Once the window has its place on the screen, so that the question is centred on it.
        self.asking = after_pause(self, 250, self._ask_if_undecided)
        self.asking.start()
        window.closed.connect(self.asking.stop)

    def _ask_if_undecided(self) -> None:
        if not recovery.is_showing_failure(self._window) and (other := versions.undecided(self._database)):
            self._ask(other)

    def compare(self) -> None:
        if self._meet():
            return
        if other := versions.undecided(self._database):
            self._ask(other)
        else:
            self._window.say("No other version of this campaign is waiting. Earlier ones are among its checkpoints.")

    def _look(self) -> None:
        file = self._database.file
        if file is None or not file.touched:
            return
        signature = signature_of(file.path)
        # A file that is still being copied is left alone until it has stopped changing.
        is_still = signature == self._last_seen
        self._last_seen = signature
        if is_still and signature != self._dealt_with and not QApplication.activeModalWidget():
            self._meet()

    def _on_failure(self, refusal: Refusal) -> None:
        if self._is_leaving or recovery.is_showing_failure(self._window):
            return
        if not (isinstance(refusal, NotSaved) and self._meet("Do your last action again.")):
            recovery.file_failed(self._window, refusal)

    def _meet(self, advice: str = "") -> bool:
        """Deal with another version that has taken the file's place. Returns whether there is one."""
        path = self._database.path
        self._dealt_with = signature_of(path) if path else None
        if versions.is_overtaken(self._database):
            self._reopen(None, f"A newer version of this campaign arrived, and is now open. {advice}".strip())
            return True
        try:
            other = versions.meet_version_in_file(self._database)
        except Refusal:
            # With nowhere to keep it, the other version stays safe in the file, which is not written to.
            return False
        if other:
            self._ask(other)
        return other is not None

    def _ask(self, other: Backup) -> None:
        from hexjourney.ui.shell.version_dialog import VersionDialog

        keep = partial(self._keep_open_one, other)
        switch = partial(self._reopen, other, "The version that you left is in File > Backups and Checkpoints.")
        try:
            dialog = VersionDialog(self._window, other, keep, switch)
        except Refusal as refusal:
            self._window.say(str(refusal))
        else:
            dialog.open()

    def _keep_open_one(self, other: Backup) -> None:
        session = self._window.workspace.session
        if session.path and self._database.fate():
            session.move_to(session.path)
            finish_all_typing()
        versions.turn_down(other)
        self._window.say("The other version is in File > Backups and Checkpoints.")
        self.asking.start()

    def _reopen(self, chosen: Backup | None, message: str) -> None:
        self._is_leaving = True
        self._window.reopen_wanted.emit(chosen, message)
