"""Which campaign a file holds, and which of two versions of it came from the other. No clock decides either.

Each sitting, from opening a campaign to closing it, counts its changes in a row of its own. A version that holds the
other's last sitting, with as many changes or more, came from it. Format 1 has no such rows, so its steps stand in.
"""

import hashlib
import os
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from hexjourney.storage.connections import AS_ON_DISK, connect, format_of

# Lets the id be found among the first bytes of a file that SQLite cannot read.
ID_PREFIX = "hexjourney-campaign:"
_ID = re.compile(f"{ID_PREFIX}([0-9a-f]{{16}})".encode())
_ID_WITHIN = 2**16
# The bookmark in which an upgraded campaign keeps its `beginning_of`.
BEGINNING = "beginning"
_LAND_AT_FIRST = """
    SELECT kind, id, body FROM (
        SELECT kind, id, body, min(step) FROM (
            SELECT kind, id, old AS body, step FROM changes WHERE kind IN ('map', 'chunk', 'key')
            UNION ALL SELECT kind, id, body, 1e18 FROM records WHERE kind IN ('map', 'chunk', 'key')
        ) GROUP BY kind, id
    ) WHERE body NOT NULL ORDER BY kind, id"""


class Revision(NamedTuple):
    """Names one state of a campaign.

    With no `changes`, `sitting` is a step as "number@made", or blank for a campaign that has none.
    """

    sitting: str = ""
    changes: int = 0


def new_id() -> str:
    return os.urandom(8).hex()


def campaign_id(sql: sqlite3.Connection) -> str:
    """The id that a campaign shares with its copies. Format 1's is worked out, the same on every computer."""
    if format_of(sql) > 1:
        return str(sql.execute("SELECT max(id) FROM campaign").fetchone()[0]).removeprefix(ID_PREFIX)
    first_step = sql.execute("SELECT made FROM steps ORDER BY number LIMIT 1").fetchall()
    beginning = first_step or sql.execute("SELECT kind, id, body FROM records ORDER BY kind, id").fetchall()
    return hashlib.sha256(repr(beginning).encode()).hexdigest()[:16]


def beginning_of(sql: sqlite3.Connection) -> str:
    """A hash of the maps and keys that a file of format 1 had before its first step."""
    return hashlib.sha256(repr(sql.execute(_LAND_AT_FIRST).fetchall()).encode()).hexdigest()[:16]


def id_in_file(path: Path) -> str:
    """The id of the campaign in a file that may be open, damaged or missing, or blank."""
    with suppress(sqlite3.Error), closing(connect(path, AS_ON_DISK)) as sql:
        return campaign_id(sql)
    with suppress(OSError), path.open("rb") as file:
        if found := _ID.search(file.read(_ID_WITHIN)):
            return found[1].decode()
    return ""


def is_upgraded(path: Path) -> bool:
    """Whether a file can be read, and is of a format after the first."""
    with suppress(sqlite3.Error), closing(connect(path, AS_ON_DISK)) as sql:
        return format_of(sql) > 1
    return False


def revision_of(sql: sqlite3.Connection) -> Revision:
    if format_of(sql) > 1:
        for sitting, changes in sql.execute("SELECT id, changes FROM sittings ORDER BY number DESC LIMIT 1").fetchall():
            return Revision(sitting, changes)
    for number, made in sql.execute("SELECT number, made FROM steps ORDER BY number DESC LIMIT 1").fetchall():
        return Revision(f"{number}@{made}")
    return Revision()


def includes(sql: sqlite3.Connection, revision: Revision) -> bool:
    """Whether this campaign is at that revision, or went on from it."""
    if not revision.sitting:
        return True
    if revision.changes:
        query = "SELECT 1 FROM sittings WHERE id = ? AND changes >= ?"
        return format_of(sql) > 1 and bool(sql.execute(query, revision).fetchall())
    number = revision.sitting.partition("@")[0]
    steps = sql.execute("SELECT made FROM steps WHERE number = ?", (number,)).fetchall()
    return any(f"{number}@{made}" == revision.sitting for (made,) in steps)


def last_played(sql: sqlite3.Connection) -> float | None:
    """When it last changed, by the clock of the computer that changed it. This is only for showing."""
    sittings = sql.execute("SELECT played FROM sittings ORDER BY number DESC LIMIT 1").fetchall()
    latest = sittings or sql.execute("SELECT made FROM steps ORDER BY number DESC LIMIT 1").fetchall()
    return float(latest[0][0]) if latest else None
