"""Reading a format 1 file into a campaign of the present format, in memory."""

import json

from hexjourney.migrations.converter import Changes
from hexjourney.storage.conversion import Conversion
from hexjourney.storage.database import Database
from hexjourney.storage.errors import reading
from hexjourney.storage.history import History, HistoryStep
from hexjourney.storage.lineage import BEGINNING, beginning_of
from hexjourney.storage.store import Rewrite, Store


def upgraded_copy(old: Database, *, with_history: bool) -> Database:
    stored = {(kind, id): body for kind, id, body in old.rows("SELECT kind, id, body FROM records")}
    conversion = Conversion(old.version, stored)
    new = Database.empty(old.id)
    store = Store(new)
    with new.transaction():
        store.write(Rewrite(*key, None, None, tag, text) for key, (tag, text) in conversion.records.items())
        new.write_each("INSERT INTO bookmarks VALUES (?, ?)", old.rows("SELECT name, value FROM bookmarks"))
        if with_history:
            _convert_history(old, conversion, History(store))
        store.pictures.add(conversion.pictures.values())
    if with_history:
        with reading(old.name):
            store.set_bookmarks({BEGINNING: beginning_of(old.sql)})
    return new


def _convert_history(old: Database, conversion: Conversion, history: History) -> None:
    """Walk to the end of the undone steps, and from there back to the start."""
    steps = _steps(old)
    for step in steps:
        if step.undone:
            conversion.move(_changes(old, step, "new"))
    for step in reversed(steps):
        undoing = conversion.move(_changes(old, step, "old"))
        history.insert(step, [rewrite.reversed() for rewrite in undoing])


def _steps(old: Database) -> list[HistoryStep]:
    """Read the steps of a format 1 history, which has no branches."""
    steps = []
    parent = 0
    query = "SELECT number, action, label, scenes, asking, made, undone FROM steps ORDER BY number"
    for number, action, label, scenes, asking, made, undone in old.rows(query):
        steps.append(HistoryStep(number, parent, action, label, tuple(json.loads(scenes)), asking, made, undone))
        parent = number
    return steps


def _changes(old: Database, step: HistoryStep, side: str) -> Changes:
    rows = old.rows(f"SELECT kind, id, {side} FROM changes WHERE step = ?", step.number)
    return {(kind, id): text for kind, id, text in rows}
