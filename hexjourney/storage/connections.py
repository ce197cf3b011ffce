"""Connecting to SQLite files, and checking what they hold."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePath

from hexjourney.core.errors import Refusal
from hexjourney.core.records import FORMAT_VERSION
from hexjourney.storage.errors import Damaged, reading, refuse_if_busy
from hexjourney.storage.schema import APPLICATION_ID

# Reads the bytes that are on the disk now: it takes no lock, waits for none and shares no cache.
AS_ON_DISK = "mode=ro&immutable=1"
# Pictures are checked by their hashes, and only on request, as they may run to gigabytes.
_CHECKED_TABLES = "records", "steps", "changes", "bookmarks"


def address(path: PurePath, options: str) -> str:
    """The SQLite URI of an absolute path. SQLite allows no host, so a Windows network path stays in the path part."""
    rest = path.as_uri().removeprefix("file://")
    if not rest.startswith("/"):
        rest = f"//{rest}"
    return f"file://{rest}?{options}"


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    return sqlite3.connect(address(path.absolute(), options), timeout=0.1, uri=True, isolation_level=None)


def in_memory() -> sqlite3.Connection:
    return sqlite3.connect("file::memory:", uri=True, isolation_level=None)


def number(sql: sqlite3.Connection, query: str) -> int:
    return int(sql.execute(query).fetchone()[0] or 0)


def format_of(sql: sqlite3.Connection) -> int:
    return number(sql, "PRAGMA user_version")


def check(sql: sqlite3.Connection, name: str) -> None:
    """Refuse anything but a sound campaign that this release can read."""
    with reading(name):
        if number(sql, "PRAGMA application_id") != APPLICATION_ID:
            raise Damaged(f"{name} is not a Hexjourney campaign.")
        if format_of(sql) > FORMAT_VERSION:
            raise Refusal(f"{name} was saved by a newer Hexjourney. Update the app to open it.")
        for table in _CHECKED_TABLES:
            if sql.execute(f"PRAGMA quick_check({table})").fetchone() != ("ok",):
                raise Damaged(f"{name} is damaged: part of it cannot be read.")


def refuse_if_locked(path: Path, name: str, probe: str) -> None:
    """Refuse if another connection to this file keeps the statement `probe` from running."""
    try:
        with closing(connect(path)) as other:
            other.execute(probe)
    except sqlite3.DatabaseError as error:
        refuse_if_busy(error, name)
