"""Game nights: where one evening's journal ends and the next begins."""

from collections.abc import Iterable
from datetime import date
from typing import ClassVar

from hexjourney.core.draft import Draft
from hexjourney.core.journal import Page
from hexjourney.core.records import Record

BREAK_SECONDS = 8 * 3600


class GameNight(Record):
    """The start of an evening, under the id of the last journal page before it. What precedes the first is one too."""

    KIND: ClassVar[str] = "game_night"
    day: date


def begin_night(draft: Draft, last_page: str, day: date) -> None:
    """Mark the start of a game night. The caller gives the real date, since no rule may read it."""
    draft.put(GameNight(id=last_page, day=day))


def is_play(pages: Iterable[Page]) -> bool:
    """Tell whether pages were written at the table. Preparation and private notes do not count."""
    return any(line.public and line.heading for page in pages for line in page.lines)


def is_new_night(last_played: float | None, now: float) -> bool:
    """Tell whether play has resumed after a long enough break. The times are real ones, in seconds."""
    return last_played is not None and now - last_played > BREAK_SECONDS
