"""Automatic backups and named checkpoints, kept outside the campaign's folder."""

import logging
import shutil
import time
from contextlib import closing, suppress
from pathlib import Path

from hexjourney.app.backup_files import Backup
from hexjourney.app.backup_folders import BackupFolder, all_folders, has_left, id_at, number_of
from hexjourney.app.folders import is_open, picture_folder
from hexjourney.app.old_backups import OldFolder, old_folders
from hexjourney.app.thinning import DAY, surplus
from hexjourney.core.errors import Refusal
from hexjourney.storage.database import Database
from hexjourney.storage.errors import Damaged
from hexjourney.storage.lineage import is_upgraded, last_played

# How long a picture that nothing needs is left, for the sake of copies that have not been opened yet.
_PICTURE_GRACE = 30 * DAY


class Backups:
    """The backups of one open campaign."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def folder(self) -> BackupFolder:
        if self._database.path is None:
            raise Refusal("This campaign has no file yet.")
        return BackupFolder.of(self._database.id, self._database.path)

    def checkpoint(self, name: str) -> Backup:
        return self.folder.add(self._database, name, checkpoint=True)

    def take(self, reason: str) -> Refusal | None:
        """Back up, unless the newest copy is of this same revision. A failure is returned: it must not stop play."""
        if self._database.path is None:
            return None
        try:
            _back_up(self._database, self.folder, reason)
        except Refusal as refusal:
            logging.warning("No backup was made: %s", refusal)
            return refusal
        return None

    def take_over_old_ones(self) -> None:
        """Make the backups that release 0.1.0 kept of this campaign follow it from now on."""
        database = self._database
        for old in old_folders():
            if database.path is None or old.owner:
                continue
            was_moved = has_left(database.id, old.campaign) and old.shares_a_step_with(database)
            if old.is_at(database.path) or was_moved:
                old.give_to(database.id)


def _back_up(database: Database, folder: BackupFolder, reason: str, made: float | None = None) -> Backup:
    earlier = folder.backups()
    if earlier and earlier[0].note.revision == database.revision:
        return earlier[0]
    backup = folder.add(database, reason, made=made)
    for each in surplus([backup, *earlier]):
        with suppress(OSError):
            each.remove()
    return backup


def back_up_last_seen(folder: BackupFolder) -> Backup | None:
    """The campaign as this computer last had it open, even before a crash, from the working copy that was left."""
    if not folder.working_copy.exists():
        return None
    try:
        with closing(folder.open_working_copy()) as last_seen:
            return _back_up(last_seen, folder, "As it was last open", last_played(last_seen.sql))
    except Damaged:
        return next(iter(folder.backups()), None)


def back_up_closed(campaign: Path | None) -> None:
    """Make backups of the work that a crash left only in working copies, of one campaign or of all."""
    id = id_at(campaign) if campaign else "*"
    for folder in all_folders(id) if id else []:
        if not is_open(folder.campaign):
            with suppress(Refusal):
                back_up_last_seen(folder)


def backups_of(campaign: Path | None) -> list[Backup]:
    """One campaign's copies, newest first, or those of one campaign after another. Its file may be damaged or gone."""
    if campaign is None:
        folders: list[BackupFolder | OldFolder] = [*all_folders(), *old_folders()]
        lists = [found for folder in folders if (found := folder.backups())]
        lists.sort(key=lambda found: -found[0].note.made)
        return [backup for found in lists for backup in found]
    id = id_at(campaign)
    return (_under_id(id, campaign) if id else []) + _from_old_release(id, campaign)


def _under_id(id: str, campaign: Path) -> list[Backup]:
    own = BackupFolder.of(id, campaign)
    left = [folder for folder in all_folders(id) if folder.path != own.path and has_left(id, folder.campaign)]
    inherited = [backup for folder in left for backup in folder.backups()]
    return own.backups() + sorted(inherited, key=lambda backup: -number_of(backup.file))


def _from_old_release(id: str, campaign: Path) -> list[Backup]:
    found = []
    for old in old_folders():
        if old.owner:
            is_its_own = old.owner == id and (old.is_at(campaign) or has_left(id, old.campaign))
        else:
            is_its_own = old.is_at(campaign) and not is_upgraded(campaign)
        if is_its_own:
            found += old.backups()
    return found


def forget(folder: BackupFolder) -> None:
    """Remove all that is kept of a campaign in which nothing was ever done."""
    shutil.rmtree(folder.path, ignore_errors=True)


def remove_unneeded_pictures() -> None:
    """Clear from the picture folder what no backup and no campaign's history needs. In any doubt, clear nothing."""
    pictures = picture_folder()
    long_ago = time.time() - _PICTURE_GRACE
    if pictures.unused_since(long_ago):
        with suppress(Refusal, OSError):
            pictures.remove_unused_since(long_ago, _needed_pictures())


def _needed_pictures() -> set[str]:
    needed: set[str] = set()
    for folder in all_folders():
        if folder.working_copy.exists():
            with closing(folder.open_working_copy()) as database:
                needed.update(database.picture_sizes())
        for backup in folder.backups():
            needed.update(_pictures_of(backup))
    return needed


def _pictures_of(backup: Backup) -> tuple[str, ...]:
    if backup.note.pictures is not None:
        return backup.note.pictures
    # One that is damaged can never be restored.
    with suppress(Damaged), closing(backup.open()) as database:
        return tuple(database.picture_sizes())
    return ()
