"""An open campaign's tables.

Once it is open for changes, all reading is from a working copy in the app's folder, and each change is written to the
GM's file and then to that copy. So whatever is done to her file meanwhile, her work stays whole and unmixed.
"""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from hexjourney.core.errors import Refusal
from hexjourney.storage import copies, lineage
from hexjourney.storage.campaign_file import CampaignFile, Write, refuse_long_name
from hexjourney.storage.connections import check, connect, format_of, in_memory
from hexjourney.storage.errors import NotSaved, explained, reading
from hexjourney.storage.lineage import Revision
from hexjourney.storage.picture_folder import PictureFolder
from hexjourney.storage.schema import SCHEMA

_COUNT_CHANGE = """
    INSERT INTO sittings (id, changes, played) VALUES (?1, 1, ?2)
    ON CONFLICT (id) DO UPDATE SET changes = changes + 1, played = ?2"""


class Database:
    """The SQLite connections of one campaign.

    `sql` is what is read: the working copy, the file itself, or a campaign in memory.
    """

    def __init__(self, sql: sqlite3.Connection, name: str, file: CampaignFile | None = None) -> None:
        self.sql = sql
        self.name = name
        self.file = file
        # Where the bytes of pictures are, if `sql` lacks them.
        self._folder: PictureFolder | None = None
        self._hindrance = "it was opened only to be read" if file else ""
        self._sitting = lineage.new_id()
        self._unsaved: list[Write] = []
        with reading(name):
            self.id = file.id if file else lineage.campaign_id(sql)

    @classmethod
    def empty(cls, id: str = "") -> Self:
        """A campaign in memory."""
        sql = in_memory()
        sql.executescript(SCHEMA)
        sql.execute("INSERT INTO campaign VALUES (?)", (lineage.ID_PREFIX + (id or lineage.new_id()),))
        return cls(sql, "The campaign")

    @classmethod
    def of_file(cls, path: Path, *, read_only: bool) -> Self:
        """Open a campaign's file. It takes changes only after `work_in`."""
        file = CampaignFile(path, read_only=read_only)
        return cls(file.sql, path.name, file)

    @classmethod
    def of_image(cls, path: Path, name: str, pictures: PictureFolder) -> Self:
        """A backup, read into memory."""
        database = cls(copies.open_image(path, name), name)
        database._folder = pictures
        return database

    @classmethod
    def of_working_copy(cls, path: Path, pictures: PictureFolder) -> Self:
        """A working copy that some session has left, or is using."""
        with ExitStack() as on_failure, reading(path.name):
            sql = on_failure.enter_context(closing(connect(path)))
            database = cls(sql, path.name)
            on_failure.pop_all()
        database._folder = pictures
        return database

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def version(self) -> int:
        """The format of the file on disk."""
        return self.file.version if self.file else format_of(self.sql)

    @property
    def revision(self) -> Revision:
        with reading(self.name):
            return lineage.revision_of(self.sql)

    def includes(self, revision: Revision) -> bool:
        with reading(self.name):
            return lineage.includes(self.sql, revision)

    def value(self, query: str, *arguments: object) -> int:
        return int(self.sql.execute(query, arguments).fetchone()[0] or 0)

    def rows(self, query: str, *arguments: object) -> list[Any]:
        with reading(self.name):
            return self.sql.execute(query, arguments).fetchall()

    def fate(self) -> str:
        """What has been done to the file from outside, if anything."""
        return self.file.fate() if self.file and self.sql is not self.file.sql else ""

    def faults(self) -> list[str]:
        sql = self.file.sql if self.file and not self.fate() else self.sql
        with reading(self.name):
            return [fault for (fault,) in sql.execute("PRAGMA integrity_check") if fault != "ok"]

    def work_in(self, working_copy: Path | None, pictures: PictureFolder) -> None:
        """Take changes from now on, with a working copy at this path, or in memory if none can be had there."""
        assert self.file is not None
        if self.sql is not self.file.sql:
            self.sql.close()
        copy = None
        if working_copy:
            with suppress(OSError, sqlite3.Error):
                copy = copies.copy_on_disk(self.file.path, working_copy)
        with reading(self.name):
            self.sql = copy or copies.copy_in_memory(self.file.path)
        self._folder = pictures
        self._hindrance = ""
        # A backup tries again, and reports it.
        with suppress(Refusal):
            self.keep_pictures(pictures)

    def stand_in(self, other: "Database", hindrance: str) -> None:
        """Read from a campaign in memory from now on, and refuse changes with this cause. The file stays locked."""
        self.sql = other.sql
        self._hindrance = hindrance

    def become(self, other: "Database") -> None:
        """Replace everything in the file with another campaign's content, in one transaction."""
        assert self.file is not None
        self._refuse_long_name()
        try:
            self.file.become(other.sql)
        except sqlite3.DatabaseError as error:
            raise NotSaved(f"{explained(error).capitalize()}.") from error
        other.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything written inside is on disk when this ends, or none of it is."""
        if self._hindrance:
            raise NotSaved(f"That was not saved to {self.name}: {self._hindrance}.")
        if fate := self.fate():
            raise NotSaved(f"{self.name} has been {fate}, so that was not saved.")
        try:
            self.sql.execute("BEGIN IMMEDIATE")
            yield
            self._commit()
        except sqlite3.DatabaseError as error:
            self._refuse_long_name()
            raise NotSaved(f"That was not saved to {self.name}: {explained(error)}.") from error
        finally:
            self._unsaved = []
            if self.sql.in_transaction:
                self.sql.execute("ROLLBACK")

    def _refuse_long_name(self) -> None:
        try:
            refuse_long_name(self.path or Path())
        except Refusal as refusal:
            raise NotSaved(str(refusal)) from refusal

    def _commit(self) -> None:
        if self.file is None or self._folder is None:
            self.sql.execute("COMMIT")
            return
        self.file.write(self._unsaved)
        try:
            self.sql.execute("COMMIT")
        except sqlite3.DatabaseError:
            # The change is saved, and only the app's own disk has failed.
            self.work_in(None, self._folder)

    def write(self, statement: str, *values: object) -> None:
        """Run a statement, inside a transaction.

        It runs on both copies, so its result must depend on nothing but their rows.
        """
        self.write_each(statement, [values])

    def write_each(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        self.sql.executemany(statement, rows)
        self._unsaved.append(Write(statement, rows))

    def count_change(self) -> None:
        """Make this transaction a new revision."""
        self.write(_COUNT_CHANGE, self._sitting, time.time())

    def picture(self, digest: str) -> bytes | None:
        """A picture's bytes, from the file while that can be trusted, and else from the folder."""
        source: sqlite3.Connection | None = self.sql
        if self.file and self._folder:
            source = None if self.file.touched else self.file.sql
        with reading(self.name):
            query = "SELECT content FROM picture_bytes WHERE digest = ?"
            rows = source.execute(query, (digest,)).fetchall() if source else []
        if rows:
            return bytes(rows[0][0])
        return self._folder.read(digest) if self._folder else None

    def write_picture(self, digest: str, content: bytes | None) -> None:
        """Inside a transaction, put a picture's bytes into the campaign, or with None take them out."""
        write = Write("DELETE FROM picture_bytes WHERE digest = ?", [(digest,)])
        if content is not None:
            write = Write("REPLACE INTO picture_bytes VALUES (?, ?)", [(digest, content)])
        if self._folder is None:
            self.write_each(*write)
            return
        self._unsaved.append(write)
        if content is not None:
            with suppress(Refusal):
                self._folder.keep(content)

    def picture_sizes(self) -> dict[str, int | None]:
        """Every picture that the campaign needs. One that only its history needs has no size."""
        return dict(self.rows("SELECT digest, size FROM pictures")) if self.version > 1 else {}

    def keep_pictures(self, folder: PictureFolder) -> None:
        """See that the folder has every picture that the campaign holds."""
        for digest, size in self.picture_sizes().items():
            if not folder.renew(digest, size or 0) and size and (content := self.picture(digest)):
                folder.keep(content)

    def packed_image(self) -> bytes:
        """What a backup holds: all but the bytes of the pictures, or the whole of a file of format 1."""
        with ExitStack() as cleanup, reading(self.name):
            sql = self.sql
            if self.file and self.version == 1:
                sql = self.file.sql
            elif self.file and not self._folder:
                sql = cleanup.enter_context(closing(copies.copy_in_memory(self.file.path)))
            check(sql, self.name)
            return copies.packed_image(sql)

    def copy_to(self, path: Path) -> None:
        """Write a whole copy, or nothing. It may replace the campaign's own file only once that is lost to it."""
        with suppress(OSError):
            if self.path and os.path.samefile(path, self.path) and not self.fate():
                raise Refusal("Choose a different file from the open campaign.")
        copies.write_campaign(self.sql, path, self.picture)

    def move_to(self, path: Path) -> None:
        """Carry on in a copy, from `work_in` onwards."""
        self.copy_to(path)
        moved = CampaignFile(path, read_only=False)
        self.close()
        self.file = moved
        self.sql = moved.sql
        self.name = path.name
        self._folder = None

    def close(self) -> None:
        self.sql.close()
        if self.file:
            self.file.close()
