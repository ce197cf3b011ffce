"""Game nights: where one evening's journal ends and the next begins."""

from datetime import date
from typing import ClassVar

from hexjourney.core.draft import Draft
from hexjourney.core.records import Record


class GameNight(Record):
    """The start of an evening, under the id of the last journal page before it. What precedes the first is one too."""

    KIND: ClassVar[str] = "game_night"
    day: date


def begin_night(draft: Draft, last_page: str, day: date) -> None:
    """Mark the start of a game night. The caller gives the real date, since no rule may read it."""
    draft.put(GameNight(id=last_page, day=day))
