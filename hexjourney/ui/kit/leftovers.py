"""Where unfinished text is written: in the campaign's file, or in the app's own folder if that cannot be done."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from hexjourney.app.backup_folders import has_left
from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.ui.kit.preferences import preferences
from hexjourney.ui.kit.unfinished import Texts, Unfinished

_BOOKMARK = "unfinished"
_NO_CAMPAIGN = "unfinished/welcome"


def _read_setting(name: str) -> dict[str, Any]:
    try:
        return dict(json.loads(str(preferences().value(name, "{}"))))
    except ValueError:
        return {}


def _write_setting(name: str, texts: dict[str, Any]) -> None:
    settings = preferences()
    settings.setValue(name, json.dumps(texts))
    settings.sync()


class _Keeper:
    """Writes one campaign's texts. Those that its file refuses are kept under its id, so they follow a renamed file."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._name = f"unfinished/{session.database.id}"
        self._rescued_from = next(filter(self._is_its_own, self._rescued()), None)

    def _rescued(self) -> dict[str, Texts]:
        """By the path of the file that refused them, since copies of a campaign share its id."""
        return _read_setting(self._name)

    def _is_its_own(self, path: str) -> bool:
        return path == str(self._session.path) or has_left(self._session.database.id, Path(path))

    def read(self) -> Texts:
        if self._rescued_from:
            return self._rescued()[self._rescued_from]
        return self._session.campaign.bookmark(_BOOKMARK) or {}

    def write(self, texts: Texts) -> None:
        before = self._rescued()
        rescued = {path: kept for path, kept in before.items() if path != self._rescued_from}
        try:
            self._session.campaign.set_bookmarks({_BOOKMARK: texts})
        except Refusal:
            self._rescued_from = str(self._session.path)
            rescued[self._rescued_from] = texts
        if rescued != before:
            _write_setting(self._name, rescued)


def unfinished_of(session: Session) -> Unfinished:
    keeper = _Keeper(session)
    return Unfinished(keeper.read(), keeper.write)


def unfinished_outside() -> Unfinished:
    """What she has typed with no campaign open."""
    return Unfinished(_read_setting(_NO_CAMPAIGN), partial(_write_setting, _NO_CAMPAIGN))
