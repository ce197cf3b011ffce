"""Automatic backups and named checkpoints, kept outside the campaign's folder."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from pydantic import ValidationError

from hexjourney.app.folders import app_folder, backup_folder
from hexjourney.core.errors import Refusal
from hexjourney.core.records import Value
from hexjourney.storage.database import Database

INTERVAL = 15 * 60
_HOUR, _DAY = 3600, 86400
# Up to each age, one backup is kept for each span of this length.
_SPACING = ((2 * _HOUR, 1e-6), (_DAY, _HOUR), (30 * _DAY, _DAY), (float("inf"), 30 * _DAY))
_ALWAYS_KEPT = 5


class Backup(Value):
    """What is known of one copy. It is stored beside it, so that listing opens no campaign."""

    campaign: Path
    made: float
    name: str
    checkpoint: bool = False
    state: str = ""

    @property
    def file(self) -> Path:
        return backup_folder(self.campaign) / f"{self.made:.6f}.hexj"

    def restore(self, path: Path) -> None:
        if path.exists():
            raise Refusal(f"{path.name} already exists. A backup is restored as a new file.")
        with closing(Database(self.file, read_only=True)) as database:
            database.copy_to(path)

    def remove(self) -> None:
        self.file.with_suffix(".json").unlink(missing_ok=True)
        self.file.unlink(missing_ok=True)


def backups_of(campaign: Path | None) -> list[Backup]:
    """One campaign's copies, or every campaign's, newest first."""
    notes = backup_folder(campaign.resolve()).glob("*.json") if campaign else app_folder().glob("backups/*/*.json")
    found = []
    for note in notes:
        try:
            found.append(Backup.model_validate_json(note.read_bytes()))
        except (OSError, ValidationError):
            logging.warning("Unreadable backup note %s", note)
    return sorted((backup for backup in found if backup.file.exists()), key=lambda backup: -backup.made)


def surplus(backups: Sequence[Backup], now: float) -> Iterator[Backup]:
    """Those to thin out of a newest-first list. A checkpoint is never one."""
    filled = set()
    for backup in [backup for backup in backups if not backup.checkpoint][_ALWAYS_KEPT:]:
        span = next(span for age, span in _SPACING if now - backup.made <= age)
        slot = span, backup.made // span
        if slot in filled:
            yield backup
        filled.add(slot)


class Backups:
    def __init__(self, database: Database) -> None:
        self._database = database

    def checkpoint(self, name: str) -> Backup:
        return self._copy(name, checkpoint=True)

    def take(self, reason: str) -> Refusal | None:
        """Back up, unless the newest copy is of this same state. A failure is returned: it must not stop play."""
        path = self._database.path
        try:
            if path is None or any(backup.state == self._state() for backup in backups_of(path)[:1]):
                return None
            self._copy(reason, checkpoint=False)
        except Refusal as refusal:
            logging.warning("No backup was made: %s", refusal)
            return refusal
        for backup in surplus(backups_of(path), time.time()):
            with suppress(OSError):
                backup.remove()
        return None

    def _state(self) -> str:
        last = self._database.rows("SELECT number, made FROM steps WHERE undone = 0 ORDER BY number DESC LIMIT 1")
        return "{}@{}".format(*last[0]) if last else "start"

    def _copy(self, name: str, *, checkpoint: bool) -> Backup:
        if self._database.path is None:
            raise Refusal("This campaign has no file yet.")
        campaign = self._database.path.resolve()
        backup = Backup(campaign=campaign, made=time.time(), name=name, checkpoint=checkpoint, state=self._state())
        try:
            backup.file.parent.mkdir(parents=True, exist_ok=True)
            self._database.copy_to(backup.file)
            backup.file.with_suffix(".json").write_text(backup.model_dump_json(), "utf-8")
        except OSError as error:
            raise Refusal(f"{backup.file.parent} cannot be written: {error.strerror}.") from error
        return backup
