"""Copies of a campaign: the working copy, the packed image that a backup holds, and a whole new file."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import zstandard

from hexjourney.core.errors import Refusal
from hexjourney.core.files import cause_of, written_whole
from hexjourney.storage.campaign_file import refuse_long_name
from hexjourney.storage.connections import AS_ON_DISK, address, check, connect, format_of, in_memory, refuse_if_locked
from hexjourney.storage.errors import Damaged, explained, reading
from hexjourney.storage.schema import COPIED_TABLES, SCHEMA

# Where a header says which kind of journal the file keeps, and the value for the plain kind.
_JOURNAL_KIND = slice(18, 20)
_PLAIN_JOURNAL = b"\1\1"
_PACKED_MARK = zstandard.FRAME_HEADER
_CACHE_KILOBYTES = 32_000
# The campaign's own file is what a commit waits for. This copy only has to be whole at some recent moment.
_WORKING_PRAGMAS = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA journal_size_limit = {2**22};
PRAGMA cache_size = -{_CACHE_KILOBYTES};
PRAGMA cache_spill = OFF;
"""


def copy_in_memory(campaign: Path) -> sqlite3.Connection:
    """All of a campaign file but its pictures' bytes."""
    with ExitStack() as on_failure:
        sql = on_failure.enter_context(closing(in_memory()))
        _fill(sql, campaign)
        on_failure.pop_all()
    return sql


def copy_on_disk(campaign: Path, path: Path) -> sqlite3.Connection:
    """Copy a campaign, less its pictures' bytes, to a file, which replaces any earlier one only once it is whole."""
    scratch = path.with_suffix(".part")
    try:
        scratch.unlink(missing_ok=True)
        with closing(connect(scratch, "mode=rwc")) as sql:
            sql.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            _fill(sql, campaign)
        remove_working_copy(path)
        os.replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)
    sql = connect(path)
    sql.executescript(_WORKING_PRAGMAS)
    return sql


def remove_working_copy(path: Path) -> None:
    for ending in "", "-wal", "-shm":
        Path(f"{path}{ending}").unlink(missing_ok=True)


def _fill(sql: sqlite3.Connection, campaign: Path) -> None:
    sql.executescript(SCHEMA)
    sql.execute("ATTACH ? AS original", (address(campaign.absolute(), AS_ON_DISK),))
    copying = "".join(f"INSERT INTO main.{table} SELECT * FROM original.{table};" for table in COPIED_TABLES)
    sql.executescript(f"BEGIN; {copying} COMMIT; DETACH original")


def packed_image(sql: sqlite3.Connection) -> bytes:
    return zstandard.ZstdCompressor(level=1, write_checksum=True, threads=-1).compress(sql.serialize())


def open_image(path: Path, name: str) -> sqlite3.Connection:
    """Read into memory a packed image, or a plain campaign file such as release 0.1.0 kept as a backup."""
    try:
        content = path.read_bytes()
        if content.startswith(_PACKED_MARK):
            content = zstandard.ZstdDecompressor().decompress(content)
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {cause_of(error)}.") from error
    except zstandard.ZstdError as error:
        raise Damaged(f"{name} is damaged or cut short.") from error
    image = bytearray(content)
    image[_JOURNAL_KIND] = _PLAIN_JOURNAL
    with ExitStack() as on_failure, reading(name):
        sql = on_failure.enter_context(closing(in_memory()))
        sql.deserialize(image)
        check(sql, name)
        on_failure.pop_all()
    return sql


def write_campaign(sql: sqlite3.Connection, path: Path, find_picture: Callable[[str], bytes | None]) -> None:
    """Write a whole campaign file, with the bytes of its pictures, or nothing."""
    refuse_long_name(path)
    refuse_if_locked(path, path.name, "BEGIN EXCLUSIVE")
    with written_whole(path) as scratch:
        try:
            with closing(connect(scratch)) as copy:
                copy.executescript(
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"
                )
                sql.backup(copy)
                # The copy has taken on its source's kind of journal, which it learns at its next read.
                version = format_of(copy)
                copy.execute("PRAGMA journal_mode = OFF")
                if version > 1:
                    _add_pictures(copy, find_picture)
                check(copy, path.name)
        except sqlite3.DatabaseError as error:
            raise Refusal(f"{path} cannot be written: {explained(error)}.") from error
        # A journal left by an older file of this name would be played into the new one.
        Path(f"{os.path.realpath(path)}-journal").unlink(missing_ok=True)


def _add_pictures(copy: sqlite3.Connection, find_picture: Callable[[str], bytes | None]) -> None:
    lacking = "SELECT digest FROM pictures WHERE size NOT NULL AND digest NOT IN (SELECT digest FROM picture_bytes)"
    for (digest,) in copy.execute(lacking).fetchall():
        content = find_picture(digest)
        if content is None:
            copy.execute("UPDATE pictures SET size = NULL WHERE digest = ?", (digest,))
        else:
            copy.execute("INSERT INTO picture_bytes VALUES (?, ?)", (digest, content))
