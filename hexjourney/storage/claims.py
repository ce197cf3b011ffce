"""A second lock on an open campaign, held in the app's own folder.

Outside Windows, a program loses its lock on a file whenever any part of it reads that file, as a file dialog does.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from hexjourney.storage.connections import refuse_if_locked
from hexjourney.storage.errors import refuse_if_busy


class Claim:
    def __init__(self, file: Path, name: str, *, read_only: bool = False) -> None:
        """Claim a campaign's file. A reader holds nothing here. It only makes sure that no writer does."""
        self._file = file
        self._lock: sqlite3.Connection | None = None
        if read_only:
            refuse_if_locked(file, name, "PRAGMA user_version")
            return
        # A campaign must open even when the app's folder cannot be written.
        with suppress(OSError, sqlite3.Error):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(self._file, timeout=0.1, isolation_level=None)
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.DatabaseError as error:
                lock.close()
                refuse_if_busy(error, name)
            else:
                self._lock = lock

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None
            with suppress(OSError):
                self._file.unlink()
