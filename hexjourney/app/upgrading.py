"""Opening a campaign that an older release saved."""

from random import Random

from hexjourney.app.backups import Backups
from hexjourney.app.commits import commit
from hexjourney.app.old_copies import take_id_of_original
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.records import FORMAT_VERSION
from hexjourney.operations.resuming import restart, still_replays
from hexjourney.operations.runner import Run
from hexjourney.storage.database import Database
from hexjourney.storage.history import History
from hexjourney.storage.store import NEWS, Store
from hexjourney.storage.upgrading import upgraded_copy


def upgrade(database: Database, random: Random, *, read_only: bool) -> None:
    """Rewrite the file in one transaction, after a checkpoint. Where that cannot be, it is read but left as it is."""
    if not read_only:
        take_id_of_original(database)
    new = upgraded_copy(database, with_history=not read_only)
    if read_only:
        database.stand_in(new, "it was opened only to be read")
        return
    _resume_actions(Store(new), random)
    try:
        if database.file and database.file.writable:
            backups = Backups(database)
            backups.folder.note_place(database.file.path)
            backups.take_over_old_ones()
            backups.checkpoint(f"Before the upgrade from format {database.version}")
        database.become(new)
    except Refusal as refusal:
        database.stand_in(new, f"it is from an older version and could not be upgraded. {refusal}".removesuffix("."))


def readable_campaign(database: Database, *, with_history: bool = False) -> Store:
    """The records of a backup of any format. Those of an older one are converted, in memory."""
    if database.version < FORMAT_VERSION:
        return Store(upgraded_copy(database, with_history=with_history))
    return Store(database)


def _resume_actions(store: Store, random: Random) -> None:
    news = []
    for run in store.all(Run):
        draft = Draft(store)
        if run.prompt and not still_replays(draft, run):
            news.append(restart(draft, run, random))
            commit(draft, store, History(store), run.label)
    if news:
        store.set_bookmarks({NEWS: news})
