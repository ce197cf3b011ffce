"""The GM's own file: opening and locking it, writing to it, and noticing what is done to it from outside."""

import os
import sqlite3
import stat
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from hexjourney.core.errors import Refusal
from hexjourney.core.files import cause_of
from hexjourney.storage.connections import AS_ON_DISK, check, connect, format_of, number
from hexjourney.storage.errors import Damaged, code_of, reading
from hexjourney.storage.lineage import Revision, campaign_id, revision_of

# Under an exclusive lock the journal is never deleted, and would stay as large as the largest change.
_JOURNAL_BYTES = 2**20
# SQLite's journal has the file's name and 8 bytes more, in a path of 512 at most.
MOST_NAME_BYTES = 247
_MOST_PATH_BYTES = 504


class Write(NamedTuple):
    """A statement, and the values for each time that it runs."""

    statement: str
    rows: Sequence[Sequence[object]]


def refuse_long_name(path: Path) -> None:
    if os.name == "nt":
        return
    if len(os.fsencode(path.name)) > MOST_NAME_BYTES:
        raise Refusal(f"The name {path.name} is too long: a campaign's can have {MOST_NAME_BYTES} bytes at most.")
    if len(os.fsencode(os.path.realpath(path))) > _MOST_PATH_BYTES:
        raise Refusal(f"The path {path} is too long: a campaign's can have {_MOST_PATH_BYTES} bytes at most.")


def signature_of(path: Path) -> tuple[int, ...] | None:
    """Something that changes whenever a file is written to or replaced."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class CampaignFile:
    """A campaign's file, locked against every other program, or if `read_only` against those that write."""

    def __init__(self, path: Path, *, read_only: bool) -> None:
        self.path = path
        self.writable = not read_only
        self._read_only = read_only
        self._signature: tuple[int, ...] | None = None
        self._open()

    def _open(self) -> None:
        path = self.path
        self._refuse_if_absent()
        try:
            self.sql = connect(path.resolve())
        except sqlite3.Error as error:
            refuse_long_name(path)
            raise Refusal(f"{path.name} cannot be opened: {error}.") from error
        try:
            with reading(path.name):
                if self._read_only:
                    # One long read, so that every answer is of the same moment.
                    self.sql.executescript("PRAGMA query_only = ON; BEGIN")
                self._refuse_if_cut_short()
                check(self.sql, path.name)
                if not self._read_only:
                    self._lock()
                self._note_state()
        except BaseException:
            self.close()
            raise

    def _refuse_if_absent(self) -> None:
        try:
            found = os.stat(self.path)
        except (FileNotFoundError, NotADirectoryError) as error:
            raise Refusal(f"There is no campaign file at {self.path}.") from error
        except OSError as error:
            raise Refusal(f"{self.path} cannot be opened: {cause_of(error)}.") from error
        if not stat.S_ISREG(found.st_mode):
            raise Refusal(f"There is no campaign file at {self.path}.")

    def _refuse_if_cut_short(self) -> None:
        expected = number(self.sql, "PRAGMA page_count") * number(self.sql, "PRAGMA page_size")
        if os.stat(self.path).st_size < expected:
            raise Damaged(f"{self.path.name} is damaged: the file is cut short.")

    def _lock(self) -> None:
        self.sql.execute("PRAGMA synchronous = EXTRA")
        # Without this, a commit on macOS does not survive a power cut.
        self.sql.execute("PRAGMA fullfsync = ON")
        self.sql.execute(f"PRAGMA journal_size_limit = {_JOURNAL_BYTES}")
        try:
            # The pragma alone takes no lock. Set first, it would let two launches each shut the other out.
            self.sql.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT")
            self.writable = True
        except sqlite3.OperationalError as error:
            if not code_of(error).startswith("SQLITE_READONLY"):
                raise
            self.writable = False

    def _note_state(self) -> None:
        self.version = format_of(self.sql)
        self.id = campaign_id(self.sql)
        self._revision = revision_of(self.sql)
        self._signature = signature_of(self.path)

    @property
    def touched(self) -> bool:
        """Whether anything else may have changed the file. This costs almost nothing to ask."""
        return self._signature is None or signature_of(self.path) != self._signature

    def fate(self) -> str:
        """What has been done to the file from outside, if anything. SQLite would write on, into nothing or into it."""
        is_ours = self._on_disk() == (self.id, self._revision)
        if is_ours and not self.touched:
            return ""
        # Even the same version may have come back with its pages in other places.
        self.close()
        if not os.path.exists(self.path):
            return "moved, replaced or deleted"
        if is_ours:
            with suppress(Refusal):
                self._open()
                return ""
        return "changed by another program"

    def _on_disk(self) -> tuple[str, Revision] | None:
        with suppress(sqlite3.Error), closing(connect(self.path, AS_ON_DISK)) as on_disk:
            return campaign_id(on_disk), revision_of(on_disk)
        return None

    def write(self, writes: Iterable[Write]) -> None:
        """Put all of these on the disk, or none."""
        try:
            self.sql.execute("BEGIN IMMEDIATE")
            for statement, rows in writes:
                self.sql.executemany(statement, rows)
            self.sql.execute("COMMIT")
        finally:
            if self.sql.in_transaction:
                self.sql.execute("ROLLBACK")
        self._note_state()

    def become(self, other: sqlite3.Connection) -> None:
        """Replace everything in the file with another campaign's content, in one transaction."""
        other.backup(self.sql)
        self._note_state()

    def close(self) -> None:
        self._signature = None
        self.sql.close()
