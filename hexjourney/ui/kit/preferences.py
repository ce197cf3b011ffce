"""What the app remembers across campaigns."""

import json
import os
from pathlib import Path

from PySide6.QtCore import QSettings

from hexjourney.app.folders import app_folder


def preferences() -> QSettings:
    return QSettings(str(app_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recent_campaigns() -> list[Path]:
    try:
        return [Path(name) for name in json.loads(str(preferences().value("recent", "[]")))]
    except ValueError:
        return []


def note_recent(path: Path) -> None:
    """Put a campaign first among the recent ones, and drop those whose files are gone."""
    kept = [str(each) for each in dict.fromkeys((path, *recent_campaigns())) if os.path.exists(each)]
    preferences().setValue("recent", json.dumps(kept[:8]))
