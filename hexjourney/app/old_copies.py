"""Knowing a file of format 1 as an earlier state of the campaign whose place it has taken.

Such a file has no id. One is worked out from its first step, so a copy made before that step gets another.
"""

from contextlib import closing, suppress

from hexjourney.app.backup_folders import folders_at
from hexjourney.core.errors import Refusal
from hexjourney.core.records import FORMAT_VERSION
from hexjourney.storage.database import Database
from hexjourney.storage.errors import reading
from hexjourney.storage.lineage import BEGINNING, beginning_of
from hexjourney.storage.store import Store


def is_old_copy_of(old: Database, campaign: Database) -> bool:
    if old.version == FORMAT_VERSION:
        return False
    if old.revision.sitting:
        return campaign.includes(old.revision)
    with reading(old.name):
        beginning = beginning_of(old.sql)
    if campaign.version < FORMAT_VERSION:
        return beginning == beginning_of(campaign.sql)
    return bool(beginning == Store(campaign).bookmark(BEGINNING))


def take_id_of_original(old: Database) -> None:
    """Give an old file the id of the campaign that was last at its path, if it is a copy of that."""
    folders = folders_at(old.path) if old.path else []
    if not folders:
        return
    last = max(folders, key=lambda folder: folder.turn)
    backups = last.backups()
    if not (last.working_copy.exists() or backups):
        return
    open_last_seen = last.open_working_copy if last.working_copy.exists() else backups[0].open
    with suppress(Refusal), closing(open_last_seen()) as seen:
        if is_old_copy_of(old, seen):
            old.id = last.id
