"""The campaign's SQLite file: making, opening, locking and copying it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from hexjourney.core.errors import Refusal
from hexjourney.core.files import written_whole
from hexjourney.core.records import FORMAT_VERSION
from hexjourney.storage.schema import APPLICATION_ID, SCHEMA

_READ_ONLY = "SQLITE_READONLY", "SQLITE_CANTOPEN"
_LAST_STEP = "SELECT number, made, undone FROM steps ORDER BY number DESC LIMIT 1"
# Most campaigns fit whole, and so can still be saved elsewhere after their file has been overwritten.
_CACHE_KILOBYTES = 32_000
# Under an exclusive lock the journal is never deleted, and would stay as large as the largest change.
_JOURNAL_BYTES = 2**20
# Pictures are checked by their hashes, and only on request, as they may run to gigabytes.
_CHECKED_TABLES = "records", "steps", "changes", "bookmarks"


class Damaged(Refusal):
    """The file cannot be read as a campaign."""


class NotSaved(Refusal):
    """A change could not be written, and so was not made."""


class Database:
    """An open campaign file, locked against every other program, or if `read_only` against those that write.

    No path means a file in memory.
    """

    def __init__(self, path: Path | None, *, read_only: bool = False) -> None:
        self.path = path
        self.read_only = read_only
        self.writable = not read_only
        # While a copy in memory stands in for the file: the file's connection, and why nothing can be saved.
        self._file_sql: sqlite3.Connection | None = None
        self._hindrance = ""
        if path is None:
            self.sql = sqlite3.connect(":memory:", isolation_level=None)
            self.sql.executescript(SCHEMA)
            return
        if not path.is_file():
            raise Refusal(f"There is no campaign file at {path}.")
        self._identity = os.stat(path)
        self._written = self._identity.st_mtime_ns
        try:
            self.sql = sqlite3.connect(
                f"{path.resolve().as_uri()}?mode=rw", timeout=0.1, uri=True, isolation_level=None
            )
        except sqlite3.Error as error:
            raise Refusal(f"{path.name} cannot be opened: {error}.") from error
        try:
            self._lock_and_check(path)
            with self.reading():
                self._last_step = self.sql.execute(_LAST_STEP).fetchone()
        except BaseException:
            self.sql.close()
            raise

    def _lock_and_check(self, path: Path) -> None:
        with self.reading():
            if self.read_only:
                # One long read, so that every answer is of the same moment.
                self.sql.executescript("PRAGMA query_only = ON; BEGIN")
            if self.value("PRAGMA application_id") != APPLICATION_ID:
                raise Damaged(f"{path.name} is not a Hexjourney campaign.")
            if self.version > FORMAT_VERSION:
                raise Refusal(f"{path.name} was saved by a newer Hexjourney. Update the app to open it.")
            if os.stat(path).st_size < self.value("PRAGMA page_count") * self.value("PRAGMA page_size"):
                raise Damaged(f"{path.name} is damaged: the file is cut short.")
            self.sql.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
            self._check(self.sql)
            if self.read_only:
                return
            self.sql.execute("PRAGMA synchronous = EXTRA")
            self.sql.execute(f"PRAGMA journal_size_limit = {_JOURNAL_BYTES}")
            try:
                # The pragma alone takes no lock. Set first, it would let two launches each shut the other out.
                self.sql.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT")
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_READONLY"):
                    raise
                self.writable = False

    def _check(self, sql: sqlite3.Connection) -> None:
        with self.reading():
            for table in _CHECKED_TABLES:
                if sql.execute(f"PRAGMA quick_check({table})").fetchone() != ("ok",):
                    raise Damaged(f"{self.name} is damaged: part of it cannot be read.")

    @property
    def version(self) -> int:
        """The format of the file on disk."""
        return int((self._file_sql or self.sql).execute("PRAGMA user_version").fetchone()[0])

    @property
    def name(self) -> str:
        return self.path.name if self.path else "The campaign"

    def value(self, query: str, *arguments: object) -> int:
        return int(self.sql.execute(query, arguments).fetchone()[0] or 0)

    def rows(self, query: str, *arguments: object) -> list[Any]:
        with self.reading():
            return self.sql.execute(query, arguments).fetchall()

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorname", "")
            refuse_if_busy(error, self.name)
            if code.startswith(_READ_ONLY):
                raise Refusal(f"{self.name} cannot be opened: {_cause(error)}.") from error
            if code == "SQLITE_NOTADB":
                raise Damaged(f"{self.name} is not a Hexjourney campaign.") from error
            raise Damaged(f"{self.name} is damaged or cut short: {error}.") from error

    def fate(self) -> str:
        """What has been done to the file from outside, if anything. SQLite would write on, into nothing or into it."""
        if self.path is None:
            return ""
        try:
            now = os.stat(self.path)
        except OSError:
            now = None
        if now is None or not os.path.samestat(now, self._identity):
            return "moved, replaced or deleted"
        if now.st_mtime_ns == self._written:
            return ""
        # A sync program may have set only the date, so look at what is really on the disk.
        address = f"{self.path.resolve().as_uri()}?immutable=1"
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as on_disk:
            if on_disk.execute(_LAST_STEP).fetchone() == self._last_step:
                return ""
        return "changed by another program"

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything inside is on disk when this ends, or none of it is."""
        try:
            if self._hindrance:
                raise NotSaved(f"That was not saved to {self.name}: {self._hindrance}.")
            if fate := self.fate():
                raise NotSaved(f"{self.name} has been {fate}, so that was not saved.")
            self.sql.execute("BEGIN IMMEDIATE")
            yield
            last_step = self.sql.execute(_LAST_STEP).fetchone()
            self.sql.execute("COMMIT")
            self._note_written(last_step)
        except sqlite3.DatabaseError as error:
            raise NotSaved(f"That was not saved to {self.name}: {_cause(error)}.") from error
        finally:
            if self.sql.in_transaction:
                self.sql.execute("ROLLBACK")

    def _note_written(self, last_step: object) -> None:
        self._last_step = last_step
        if self.path:
            with suppress(OSError):
                self._written = os.stat(self.path).st_mtime_ns

    def become(self, other: "Database") -> None:
        """Replace everything in the file with another campaign's content, in one transaction."""
        try:
            other.sql.backup(self.sql)
        except sqlite3.DatabaseError as error:
            raise NotSaved(f"{_cause(error).capitalize()}.") from error
        self._note_written(other.sql.execute(_LAST_STEP).fetchone())
        other.close()

    def stand_in(self, other: "Database", hindrance: str) -> None:
        """Read from a campaign in memory from now on, and refuse changes with this cause. The file stays locked."""
        self._file_sql = self.sql
        self.sql = other.sql
        self._hindrance = hindrance

    def faults(self) -> list[str]:
        with self.reading():
            checked = (self._file_sql or self.sql).execute("PRAGMA integrity_check")
            return [fault for (fault,) in checked if fault != "ok"]

    def copy_to(self, path: Path) -> None:
        """Write a whole copy, or nothing. Any other way of reading the open file would drop its lock."""
        if self.path and path.exists() and self.path.exists() and path.samefile(self.path):
            raise Refusal("Choose a different file from the open campaign.")
        refuse_if_locked(path, path.name, "BEGIN EXCLUSIVE")
        with written_whole(path) as scratch:
            try:
                with closing(sqlite3.connect(scratch)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    self.sql.backup(copy)
                    self._check(copy)
            except sqlite3.DatabaseError as error:
                raise Refusal(f"{path} cannot be written: {_cause(error)}.") from error
            # A journal left by an older file of this name would be played into the new one.
            Path(f"{path}-journal").unlink(missing_ok=True)

    def move_to(self, path: Path) -> None:
        """Carry on in a copy."""
        self.copy_to(path)
        moved = Database(path)
        self.close()
        vars(self).update(vars(moved))

    def close(self) -> None:
        self.sql.close()
        if self._file_sql:
            self._file_sql.close()


def refuse_if_locked(path: Path, name: str, probe: str) -> None:
    """Refuse if another connection to this file keeps the statement `probe` from running."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", timeout=0.1, uri=True)) as other:
            other.execute(probe)
    except sqlite3.DatabaseError as error:
        refuse_if_busy(error, name)


def refuse_if_busy(error: sqlite3.DatabaseError, name: str) -> None:
    if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
        raise Refusal(f"{name} is open in another window or program. Close it there first.") from error


def _cause(error: sqlite3.DatabaseError) -> str:
    code = getattr(error, "sqlite_errorname", "")
    if code == "SQLITE_FULL":
        return "the disk is full"
    if code.startswith("SQLITE_IOERR"):
        return "the disk is full, faulty or unplugged"
    if code.startswith(_READ_ONLY):
        return "the file or its folder is read-only"
    return str(error)
