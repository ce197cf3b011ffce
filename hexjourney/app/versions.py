"""Two versions of one campaign: noticing that they have met, keeping both, and going on with the one she chooses."""

import logging
import os
from contextlib import closing, suppress
from pathlib import Path

from hexjourney.app.backup_files import Backup
from hexjourney.app.backup_folders import BackupFolder, follow_rename
from hexjourney.app.backups import Backups, back_up_last_seen
from hexjourney.app.folders import picture_folder
from hexjourney.app.old_copies import is_old_copy_of
from hexjourney.core.errors import Refusal
from hexjourney.storage.copies import remove_working_copy
from hexjourney.storage.database import Database

_HERE = "Two versions: the one that was open here"
_FOUND = "Two versions: the one found in the file"
_NOT_CHOSEN = "Two versions: the one not chosen"


def begin_work(database: Database) -> None:
    """Open a campaign for changes. If its file lacks work that this computer last saw in it, keep both versions."""
    assert database.path is not None
    folder = Backups(database).folder
    try:
        follow_rename(database, folder)
        folder.note_place(database.path)
        _meet_last_seen(database, folder)
    except (Refusal, OSError) as error:
        # The old working copy may hold the only copy of some work, so it stays.
        logging.warning("The working copy of %s is in memory: %s", database.name, error)
        database.work_in(None, picture_folder())
    else:
        database.work_in(folder.working_copy, picture_folder())


def _meet_last_seen(database: Database, folder: BackupFolder) -> None:
    last_seen = back_up_last_seen(folder)
    for backup in folder.backups():
        if backup.note.undecided and _holds_all_of(database, backup):
            backup.noted(undecided=False)
    if last_seen and not _holds_all_of(database, last_seen):
        _as_checkpoint(last_seen, folder, _HERE).noted(undecided=True)
        _keep(database, folder, _FOUND)


def _holds_all_of(database: Database, backup: Backup) -> bool:
    return backup.note.revision is None or database.includes(backup.note.revision)


def _keep(database: Database, folder: BackupFolder, name: str) -> Backup:
    revision = database.revision
    for backup in folder.backups():
        if backup.note.revision == revision:
            return _as_checkpoint(backup, folder, name)
    return folder.add(database, name, checkpoint=True)


def _as_checkpoint(backup: Backup, folder: BackupFolder, name: str) -> Backup:
    """A checkpoint of the backup's revision: one that there is already, or else the backup itself."""
    for other in folder.backups():
        if other.note.checkpoint and other.note.revision == backup.note.revision:
            return other
    return backup.noted(name=name, checkpoint=True)


def _version_in_file(database: Database) -> Database | None:
    """The other version of this campaign that has taken its file's place, if that is what has happened."""
    if database.path is None or not database.fate():
        return None
    try:
        other = Database.of_file(database.path, read_only=True)
    except Refusal:
        return None
    if other.id == database.id or is_old_copy_of(other, database):
        return other
    other.close()
    return None


def is_overtaken(database: Database) -> bool:
    """Whether the file now holds all of the open campaign, and more."""
    other = _version_in_file(database)
    if other is None:
        return False
    with closing(other):
        return other.includes(database.revision)


def meet_version_in_file(database: Database) -> Backup | None:
    """If another version has replaced the open campaign's file, keep both, and return that one."""
    other = _version_in_file(database)
    if other is None:
        return None
    folder = Backups(database).folder
    with closing(other):
        found = _keep(other, folder, _FOUND).noted(undecided=True)
    _keep(database, folder, _HERE)
    return found


def undecided(database: Database) -> Backup | None:
    """The version that she has yet to choose or turn down in favour of the open one."""
    if database.path is None:
        return None
    return next((backup for backup in Backups(database).folder.backups() if backup.note.undecided), None)


def turn_down(other: Backup) -> None:
    """Mark a version as not chosen, and keep it as a checkpoint."""
    other.noted(undecided=False)


def leave(folder: BackupFolder) -> None:
    """Forget what was last seen in a file, now that it is safe elsewhere, so that nothing is asked about it."""
    with suppress(OSError):
        remove_working_copy(folder.working_copy)


def switch_to(chosen: Backup, path: Path) -> None:
    """Put this version into a campaign's file, which is closed. What it replaces stays as a checkpoint."""
    folder = BackupFolder(chosen.file.parent)
    if last_seen := back_up_last_seen(folder):
        _as_checkpoint(last_seen, folder, _NOT_CHOSEN)
    if os.path.exists(path):
        with closing(Database.of_file(path, read_only=True)) as in_file:
            _keep(in_file, BackupFolder.of(in_file.id, path), _NOT_CHOSEN)
    with closing(chosen.open()) as database:
        database.copy_to(path)
    # Or the next opening would find that the file lacks what was last seen, and ask again.
    leave(folder)
    chosen.noted(undecided=False)
