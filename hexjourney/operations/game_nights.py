"""Game nights: where one evening's journal ends and the next begins."""

from datetime import date
from typing import ClassVar

from hexjourney.core.draft import Draft
from hexjourney.core.records import Record


class GameNight(Record):
    """Its id is that of the last journal page before it. Whatever comes before the first one is a night too."""

    KIND: ClassVar[str] = "game_night"
    day: date


def begin_night(draft: Draft, last_page: str, day: date) -> None:
    """The caller reads the clock, since no rule may."""
    draft.put(GameNight(id=last_page, day=day))
