"""The backups that release 0.1.0 made: plain copies, in a folder for each path. They are never thinned."""

import time
from contextlib import suppress
from pathlib import Path

from hexjourney.app.backup_files import Backup, read_backup, read_json, write_json
from hexjourney.app.folders import app_folder, campaigns_folder, key_of, real_path
from hexjourney.storage.database import Database
from hexjourney.storage.lineage import Revision

# Not named .json, which 0.1.0 would take for a backup's note.
_OWNER = "owner"


class OldFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._notes = {file: read_json(file.with_suffix(".json")) for file in path.glob("[0-9]*.hexj")}
        paths = (Path(note["campaign"]) for note in self._notes.values() if "campaign" in note)
        self.campaign = next(paths, campaigns_folder() / f"{path.name.rpartition('-')[0]}.hexj")

    @property
    def owner(self) -> str:
        """The id of the campaign that took these with it when it was upgraded, or blank."""
        return str(read_json(self.path / _OWNER).get("id", ""))

    def is_at(self, campaign: Path) -> bool:
        return self.path.name == key_of(real_path(campaign))

    def give_to(self, id: str) -> None:
        write_json(self.path / _OWNER, {"id": id})

    def shares_a_step_with(self, database: Database) -> bool:
        states = (str(note.get("state", "")) for note in self._notes.values())
        return any("@" in state and database.includes(Revision(state)) for state in states)

    def backups(self) -> list[Backup]:
        """List the backups, newest first: by date, or by how far they had got if the clock was plainly wrong."""
        backups = [read_backup(file, self.campaign) for file in self._notes]
        backups.sort(key=lambda backup: -backup.note.made)
        now = time.time()
        if not all(self._last_step(backup)[1] <= backup.note.made <= now for backup in backups):
            backups.sort(key=lambda backup: -self._last_step(backup)[0])
        return backups

    def _last_step(self, backup: Backup) -> tuple[int, float]:
        """The number of a backup's last step, and when that was made."""
        with suppress(ValueError):
            number, made = str(self._notes[backup.file].get("state")).split("@")
            return int(number), float(made)
        return 0, 0


def old_folders() -> list[OldFolder]:
    with suppress(OSError):
        return [OldFolder(path) for path in sorted(app_folder().glob("backups/*-*"))]
    return []
