"""Whose backups are whose.

Each file of a campaign has a folder, backups/ID/KEY, where ID is the campaign's and KEY stands for the file's path. A
file adds to and thins its own folder only, so no copy can thin its original's. It also lists the folders of the paths
that the campaign has left.
"""

import os
import time
from contextlib import closing, suppress
from pathlib import Path

from hexjourney.app.backup_files import Backup, BackupNote, read_backup, read_json, write_json
from hexjourney.app.folders import app_folder, campaigns_folder, is_open, key_of, picture_folder, real_path
from hexjourney.app.thinning import elapsed_after
from hexjourney.core.errors import Refusal
from hexjourney.core.files import make_folder, readable, sync_folder, written_whole
from hexjourney.storage.database import Database
from hexjourney.storage.lineage import id_in_file

_SUFFIX = ".zst"
_PLACE = "place.json"


class BackupFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.id = path.parent.name
        self.working_copy = path / "working.db"

    @classmethod
    def of(cls, id: str, campaign: Path) -> "BackupFolder":
        return cls(app_folder() / "backups" / id / key_of(real_path(campaign)))

    @property
    def campaign(self) -> Path:
        """The path that the campaign's file last had."""
        name = self.path.name.rpartition("-")[0]
        return Path(read_json(self.path / _PLACE).get("path") or campaigns_folder() / f"{name}.hexj")

    @property
    def turn(self) -> int:
        """The campaign's place in the order of opening.

        Of the campaigns that have been at one path, the last to be opened there has the highest.
        """
        return int(read_json(self.path / _PLACE).get("turn", 0))

    def is_of(self, campaign: Path) -> bool:
        """Whether the file is the very one that was last opened here, whatever its name and content are now."""
        identity = _identity(campaign)
        return identity is not None and identity == read_json(self.path / _PLACE).get("file")

    def note_place(self, campaign: Path) -> None:
        others = [other.turn for other in folders_at(campaign) if other.path != self.path]
        turn = max(self.turn, max(others, default=0) + 1)
        place = {"path": str(real_path(campaign)), "file": _identity(campaign), "turn": turn}
        if place != read_json(self.path / _PLACE):
            make_folder(self.path)
            write_json(self.path / _PLACE, place)

    def backups(self) -> list[Backup]:
        """List the folder's backups, newest first."""
        campaign = self.campaign
        return [read_backup(file, campaign) for file in sorted(_images(self.path, ""), key=number_of, reverse=True)]

    def add(self, database: Database, name: str, *, checkpoint: bool = False, made: float | None = None) -> Backup:
        image = database.packed_image()
        database.keep_pictures(picture_folder())
        made = made or time.time()
        note = BackupNote(
            name=readable(name),
            made=made,
            elapsed=elapsed_after(self.backups(), made),
            checkpoint=checkpoint,
            revision=database.revision,
            pictures=tuple(database.picture_sizes()),
        )
        # Numbered across the campaign's folders, so that those it has left are in order too.
        number = max(map(number_of, _images(self.path.parent, "*/")), default=0) + 1
        make_folder(self.path)
        backup = Backup(self.path / f"{number:06}{_SUFFIX}", self.campaign, note).noted()
        with written_whole(backup.file) as scratch:
            scratch.write_bytes(image)
        return backup

    def open_working_copy(self) -> Database:
        return Database.of_working_copy(self.working_copy, picture_folder())


def number_of(image: Path) -> int:
    return int(image.stem)


def _images(folder: Path, within: str) -> list[Path]:
    return [file for file in _found(folder, f"{within}*{_SUFFIX}") if file.stem.isdecimal()]


def _found(folder: Path, pattern: str) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.glob(pattern))
    return []


def _identity(campaign: Path) -> list[int] | None:
    with suppress(OSError):
        found = os.stat(campaign)
        # Some network drives give every file the number 0.
        return [found.st_dev, found.st_ino] if found.st_ino else None
    return None


def all_folders(id: str = "*") -> list[BackupFolder]:
    return [BackupFolder(path) for path in _found(app_folder() / "backups", f"{id}/*") if path.is_dir()]


def folders_at(campaign: Path) -> list[BackupFolder]:
    """List the backup folders of every campaign that has been at this path."""
    key = key_of(real_path(campaign))
    return [folder for folder in all_folders() if folder.path.name == key]


def id_at(campaign: Path) -> str:
    """The campaign that a file holds, or else the one that it held before it was wiped or lost, or blank."""
    if found := id_in_file(campaign):
        return found
    earlier = folders_at(campaign) or [folder for folder in all_folders() if folder.is_of(campaign)]
    return max(earlier, key=lambda folder: folder.turn).id if earlier else ""


def has_left(id: str, campaign: Path) -> bool:
    return id_in_file(campaign) != id


def follow_rename(database: Database, folder: BackupFolder) -> None:
    """Take over the folder of the file's last path, if it is beyond doubt the same file and not a copy."""
    if database.path is None or folder.path.exists():
        return
    for old in all_folders(database.id):
        if not old.is_of(database.path) or not has_left(old.id, old.campaign) or is_open(old.campaign):
            continue
        with suppress(Refusal, OSError):
            # A deleted file's number may be given to a new one.
            with closing(old.open_working_copy()) as last_seen:
                is_same = database.includes(last_seen.revision)
            if is_same:
                old.path.rename(folder.path)
                sync_folder(folder.path.parent)
                return
