"""Marks where each game night begins in the journal."""

import time
from datetime import date

from PySide6.QtCore import QObject, QTimer

from hexjourney.app.session import Change
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Page
from hexjourney.operations.game_nights import begin_night, is_new_night, is_play
from hexjourney.ui.main_window import MainWindow


class NightMarker(QObject):
    """Begins a game night when she asks, or when play resumes after a long break."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = window.workspace
        window.workspace.changed.connect(self._on_change)

    def _on_change(self, change: Change) -> None:
        workspace = self._workspace
        pages = [page for id in change.ids(Page) if (page := workspace.campaign.find(Page, id))]
        if not is_play(pages):
            return
        last = workspace.recall("last played")
        now = time.time()
        # Kept to the nearest few minutes, to spare the disk a write for every action.
        if last is None or abs(now - last) > 300:
            workspace.remember("last played", now)
        if is_new_night(last, now):
            first = min(page.id for page in pages)
            QTimer.singleShot(0, self, lambda: workspace.attempt(lambda: self._mark(first, undoable=False)))

    def _mark(self, first_page: str, *, undoable: bool) -> bool:
        before = self._workspace.campaign.latest(Page, 1, before=first_page)
        if before:
            with self._workspace.session.edit("Begin a game night", undoable=undoable) as draft:
                begin_night(draft, before[0].id, date.today())
        return bool(before)

    def begin(self) -> None:
        if not self._mark("", undoable=True):
            raise Refusal("The journal is empty, so this is already the first game night.")
        self._workspace.remember("last played", time.time())
        self._window.say("A new game night has begun. The next recap starts here.")
