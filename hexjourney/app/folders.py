"""Where the app keeps its own files. `HEXJOURNEY_HOME` puts them all in one folder."""

import hashlib
import os
from itertools import count
from pathlib import Path

import platformdirs

from hexjourney.core.errors import Refusal


def app_folder() -> Path:
    """For settings, backups and the error log."""
    return Path(os.environ.get("HEXJOURNEY_HOME") or platformdirs.user_data_dir("Hexjourney", appauthor=False))


def campaigns_folder() -> Path:
    """Where a new campaign goes unless the GM says otherwise."""
    home = os.environ.get("HEXJOURNEY_HOME")
    return Path(home) / "campaigns" if home else platformdirs.user_documents_path() / "Hexjourney"


def picture_folder() -> Path:
    """For the pictures that only a backup or an undo needs."""
    return app_folder() / "pictures"


def key_of(campaign: Path) -> str:
    """Names a campaign file within the app's folder."""
    return f"{campaign.stem[:60]}-{hashlib.sha256(bytes(campaign)).hexdigest()[:10]}"


def backup_folder(campaign: Path) -> Path:
    return app_folder() / "backups" / key_of(campaign)


def unused_path(folder: Path, name: str) -> Path:
    """A campaign file of this name that does not exist yet, in a folder that does.

    The name of a deleted campaign is passed over, or the two would share their backups.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{name}{f' {number}' if number > 1 else ''}.hexj" for number in count(1))
        return next(
            path for path in paths if not path.exists() and not any(backup_folder(path.resolve()).glob("*.json"))
        )
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {error.strerror}.") from error
