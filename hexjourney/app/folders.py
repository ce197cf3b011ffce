"""Where the app keeps its own files. `HEXJOURNEY_HOME` puts them all in one folder."""

import hashlib
import os
from itertools import count
from pathlib import Path

import platformdirs

from hexjourney.core.errors import Refusal
from hexjourney.core.files import make_folder, shortened
from hexjourney.storage.claims import Claim
from hexjourney.storage.picture_folder import PictureFolder


def app_folder() -> Path:
    """The folder for settings, backups and the error log."""
    return Path(os.environ.get("HEXJOURNEY_HOME") or platformdirs.user_data_dir("Hexjourney", appauthor=False))


def campaigns_folder() -> Path:
    """Where a new campaign goes unless the GM says otherwise."""
    home = os.environ.get("HEXJOURNEY_HOME")
    return Path(home) / "campaigns" if home else platformdirs.user_documents_path() / "Hexjourney"


def picture_folder() -> PictureFolder:
    return PictureFolder(app_folder() / "pictures")


def key_of(campaign: Path) -> str:
    """Names a campaign file within the app's folder."""
    return f"{campaign.stem[:60]}-{hashlib.sha256(bytes(campaign)).hexdigest()[:10]}"


def claim_on(campaign: Path, *, read_only: bool = False) -> Claim:
    return Claim(app_folder() / "open" / key_of(real_path(campaign)), campaign.name, read_only=read_only)


def is_open(campaign: Path) -> bool:
    """Whether a session on this computer is changing the campaign at this path."""
    try:
        claim_on(campaign, read_only=True)
    except Refusal:
        return True
    return False


def real_path(path: Path) -> Path:
    """The absolute path with no links in it. Unlike `Path.resolve`, this never raises."""
    return Path(os.path.realpath(path))


def unused_path(folder: Path, name: str, remark: str = "") -> Path:
    """A campaign file of this name that does not exist yet, in a folder that does. A long name is cut."""
    make_folder(folder)
    stem = shortened(name) + remark
    paths = (folder / f"{stem}{f' {number}' if number > 1 else ''}.hexj" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
