"""One backup: a packed image of a campaign, and a note beside it so that listing opens no campaign."""

import json
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from hexjourney.app.folders import picture_folder
from hexjourney.core.errors import Refusal
from hexjourney.core.files import written_whole
from hexjourney.storage.database import Database
from hexjourney.storage.lineage import Revision


class BackupNote(BaseModel):
    """The details that are kept beside a backup's file.

    `made` is only shown. `elapsed` is what thinning goes by: it never runs backwards, and never leaps.
    """

    model_config = ConfigDict(frozen=True, defer_build=True)
    name: str
    made: float
    elapsed: float = 0
    checkpoint: bool = False
    undecided: bool = False
    revision: Revision | None = None
    pictures: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Backup:
    """One saved copy of a campaign. `campaign` is where the campaign's file last was."""

    file: Path
    campaign: Path
    note: BackupNote

    def open(self) -> Database:
        return Database.of_image(self.file, f"The backup “{self.note.name}”", picture_folder())

    def restore(self, path: Path) -> None:
        if path.exists():
            raise Refusal(f"{path.name} already exists. A backup is restored as a new file.")
        with closing(self.open()) as database:
            database.copy_to(path)

    def noted(self, **changes: Any) -> "Backup":
        """Write its note, with these changes."""
        note = self.note.model_copy(update=changes)
        write_json(self.file.with_suffix(".json"), note.model_dump(mode="json"))
        return replace(self, note=note)

    def remove(self) -> None:
        self.file.unlink(missing_ok=True)
        self.file.with_suffix(".json").unlink(missing_ok=True)


def read_backup(file: Path, campaign: Path) -> Backup:
    """Read a backup's note. One whose note is lost may have been a checkpoint, and so is kept as one."""
    try:
        note = BackupNote.model_validate(read_json(file.with_suffix(".json")))
    except ValueError:
        note = BackupNote(name="Unnamed", made=_written(file), checkpoint=True)
    return Backup(file, campaign, note)


def _written(file: Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0


def read_json(path: Path) -> dict[str, Any]:
    """The file's object, or an empty one if the file is lost or spoilt."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def write_json(path: Path, values: dict[str, Any]) -> None:
    with written_whole(path) as scratch:
        scratch.write_text(json.dumps(values), "ascii")
