"""Where the files that ship with the app are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: Literal["resources", "maps", "docs"]) -> Path:
    """Find a folder that comes with the app. A wheel holds these folders inside the package, a checkout beside it."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder
