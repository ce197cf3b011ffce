"""Opening a campaign that an older release saved."""

from random import Random

from hexjourney.app.backups import Backups
from hexjourney.app.commits import commit
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.operations.resuming import restart, still_replays
from hexjourney.operations.runner import Run
from hexjourney.storage.database import Database
from hexjourney.storage.history import History
from hexjourney.storage.store import NEWS, Store
from hexjourney.storage.upgrading import upgraded_copy


def upgrade(database: Database, random: Random) -> None:
    """Rewrite the file in one transaction, after a checkpoint. Where that cannot be, it is read but left as it is."""
    new = upgraded_copy(database, with_history=not database.read_only)
    if database.read_only:
        database.stand_in(new, "it was opened only to be read")
        return
    _resume_actions(Store(new), random)
    try:
        if database.writable:
            Backups(database).checkpoint(f"Before the upgrade from format {database.version}")
        database.become(new)
    except Refusal as refusal:
        database.stand_in(new, f"it is from an older version and could not be upgraded. {refusal}".removesuffix("."))


def _resume_actions(store: Store, random: Random) -> None:
    news = []
    for run in store.all(Run):
        draft = Draft(store)
        if run.prompt and not still_replays(draft, run):
            news.append(restart(draft, run, random))
            commit(draft, store, History(store), run.label)
    if news:
        store.set_bookmarks({NEWS: news})
