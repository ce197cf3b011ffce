"""Campaign files of format 1, read and changed as that release would."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from pydantic_core import to_json

FIXTURE = Path(__file__).parent.parent / "fixtures/format-1.hexj"


def copied(source, folder):
    return Path(shutil.copyfile(source, folder / source.name))


def rows(path, query, *arguments):
    with closing(sqlite3.connect(path)) as sql, sql:
        return sql.execute(query, arguments).fetchall()


def stored(path):
    return {(kind, id): body for kind, id, body in rows(path, "SELECT kind, id, body FROM records")}


def change(path, kind, id, changes):
    """Add a step that updates, makes or with None deletes one record."""
    old = stored(path).get((kind, id))
    new = None if changes is None else to_json(json.loads(old or "{}") | {"id": id} | changes).decode()
    rows(path, "DELETE FROM changes WHERE step IN (SELECT number FROM steps WHERE undone)")
    rows(path, "DELETE FROM steps WHERE undone")
    rows(path, "INSERT INTO steps VALUES (NULL, '', 'Edit', '[]', 0, 1, 1, 0)")
    rows(path, "INSERT INTO changes SELECT max(number), ?, ?, '', ?, '', ? FROM steps", kind, id, old, new)
    rows(path, "DELETE FROM records WHERE kind = ? AND id = ?", kind, id)
    if new:
        rows(path, "INSERT INTO records VALUES (?, ?, '', ?)", kind, id, new)


def at_step(path, number):
    """The records as they were just after that step."""
    records = stored(path)
    query = "SELECT kind, id, {} FROM changes JOIN steps ON step = number WHERE {} ORDER BY step {}"
    back = rows(path, query.format("old", "NOT undone AND step > ?", "DESC"), number)
    forward = rows(path, query.format("new", "undone AND step <= ?", "ASC"), number)
    records |= {(kind, id): body for kind, id, body in back + forward}
    return {key: body for key, body in records.items() if body}


def as_json(path):
    kinds = {}
    for (kind, _), body in sorted(stored(path).items()):
        kinds.setdefault(kind, []).append(json.loads(body))
    return json.dumps({"format": "hexjourney", "version": 1, "records": kinds})
