"""Where unfinished text is written: in the campaign's file, or in the app's own folder if that cannot be done."""

import json
from functools import partial

from hexjourney.app.folders import key_of
from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.ui.kit.preferences import preferences
from hexjourney.ui.kit.unfinished import Texts, Unfinished

_BOOKMARK = "unfinished"
_NO_CAMPAIGN = "unfinished/welcome"


def _read_setting(name: str) -> Texts | None:
    try:
        texts: Texts | None = json.loads(str(preferences().value(name, "null")))
    except ValueError:
        return None
    return texts


def _write_setting(name: str, texts: Texts) -> None:
    settings = preferences()
    settings.setValue(name, json.dumps(texts))
    settings.sync()


def _rescue_name(session: Session) -> str:
    return f"unfinished/{key_of(session.path) if session.path else 'memory'}"


def _write(session: Session, texts: Texts) -> None:
    try:
        session.campaign.set_bookmarks({_BOOKMARK: texts})
    except Refusal:
        _write_setting(_rescue_name(session), texts)
    else:
        preferences().remove(_rescue_name(session))


def unfinished_of(session: Session) -> Unfinished:
    texts = _read_setting(_rescue_name(session))
    if texts is None:
        texts = session.campaign.bookmark(_BOOKMARK) or {}
    return Unfinished(texts, partial(_write, session))


def unfinished_outside() -> Unfinished:
    """What she has typed with no campaign open."""
    return Unfinished(_read_setting(_NO_CAMPAIGN) or {}, partial(_write_setting, _NO_CAMPAIGN))
