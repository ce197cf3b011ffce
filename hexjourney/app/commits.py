"""Turning a draft into stored records and a step of history."""

from contextlib import suppress

from hexjourney.app.folders import picture_folder
from hexjourney.core.campaign import Key
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.pictures import Picture, PictureBytes
from hexjourney.core.records import Record, Settings
from hexjourney.operations.runner import Run
from hexjourney.storage.history import History, HistoryStep
from hexjourney.storage.store import Rewrite, Store


def commit(
    draft: Draft, store: Store, history: History, label: str, *, replacing: bool = False, undoable: bool = True
) -> list[Rewrite]:
    """Save a draft in one transaction, as a new step or `replacing` the latest. Returns what it changed."""
    draft.bind_journal()
    pictures = [picture for picture in draft.written.pop(PictureBytes.KIND, {}).values() if picture]
    rewrites, parsed = _rewrites(draft, store)
    if not rewrites and not pictures:
        return []
    run = next((run for run in draft.written.get(Run.KIND, {}).values() if run), None)
    with store.database.transaction():
        store.pictures.add(pictures)
        if replacing:
            history.replace_last(label, rewrites)
        # Steps are stored as differences, so a record that has steps cannot change without one.
        elif rewrites and (undoable or history.holds_any(rewrites)):
            history.add(label, run.action if run else "", list(draft.scenes), bool(run and run.prompt), rewrites)
        _write(store, rewrites)
    _settle(store, rewrites, parsed)
    return rewrites


def cross(store: Store, history: History, steps: list[HistoryStep]) -> list[Rewrite]:
    """Undo or redo these steps in one transaction, and return what that changed."""
    if not steps:
        return []
    with store.database.transaction():
        rewrites = history.cross(steps)
        _write(store, rewrites)
    _settle(store, rewrites, {})
    return rewrites


def put_away_pictures(store: Store) -> None:
    # If the folder cannot take a picture, it stays in the file, where it only costs space.
    with suppress(Refusal):
        if store.database.path:
            store.pictures.put_away_unused(picture_folder())


def _rewrites(draft: Draft, store: Store) -> tuple[list[Rewrite], dict[Key, Record]]:
    rewrites = []
    parsed = {}
    for kind, records in draft.written.items():
        for id, record in records.items():
            old_tag, old = store.stored(kind, id)
            tag = new = None
            if record is not None:
                # Reading it back validates it, and leaves in memory just what a later open will find.
                record = parsed[kind, id] = record.model_validate_json(record.model_dump_json(warnings=False))
                tag = record.tag
                new = record.model_dump_json()
                if old is None and isinstance(record, Settings) and record == type(record)():
                    continue
            if new != old:
                rewrites.append(Rewrite(kind, id, old_tag, old, tag, new))
    return rewrites, parsed


def _changes_pictures(rewrites: list[Rewrite]) -> bool:
    return any(rewrite.kind == Picture.KIND for rewrite in rewrites)


def _write(store: Store, rewrites: list[Rewrite]) -> None:
    store.write(rewrites)
    store.database.count_change()
    if _changes_pictures(rewrites):
        store.pictures.fetch_missing(picture_folder())


def _settle(store: Store, rewrites: list[Rewrite], parsed: dict[Key, Record]) -> None:
    store.adopt(rewrites, parsed)
    if _changes_pictures(rewrites):
        put_away_pictures(store)
