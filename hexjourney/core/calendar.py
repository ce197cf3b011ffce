"""The calendar. Time is a count of minutes since midnight of the first day."""

from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.records import HouseRules, Record, Ref

HOUR_MINUTES = 60
DAY_MINUTES = 24 * HOUR_MINUTES
# Light, warmth and weather change from one part of the day to the next, in every rulebook.
DAY_PARTS = ("Night", "Dawn", "Morning", "Afternoon", "Evening", "Dusk")
PART_MINUTES = DAY_MINUTES // len(DAY_PARTS)
NIGHT, DAWN, MORNING, AFTERNOON, EVENING, DUSK = range(len(DAY_PARTS))
CYCLE_DAYS = 30
Season = Literal["spring", "summer", "autumn", "winter"]
SEASONS: tuple[Season, ...] = get_args(Season)
_THIRDS = ("Early", "Mid", "Late")


class Date(NamedTuple):
    """A moment by the calendar. `part` names the part of the day, and `minute` counts from midnight."""

    year: int
    season: Season
    cycle: str
    day: int
    part: str
    minute: int

    @property
    def short(self) -> str:
        """The day and cycle, such as `3 Early Spring`."""
        return f"{self.day} {self.cycle}"

    @property
    def time(self) -> str:
        """The time of day, such as `Morning`, or `Morning (08:03)` once that part has begun."""
        if self.minute % PART_MINUTES == 0:
            return self.part
        hours, minutes = divmod(self.minute, HOUR_MINUTES)
        return f"{self.part} ({hours:02}:{minutes:02})"


class Calendar(HouseRules):
    KIND: ClassVar[str] = "calendar"
    TITLE: ClassVar[str] = "Calendar"
    cycles_a_season: int = Field(3, ge=1, le=12, title="Cycles in a season")
    first_season: Season = Field("spring", title="Season of the first day")
    first_year: int = Field(1, ge=-99_999, le=99_999, title="Year of the first day")
    cycle_names: tuple[str, ...] = Field((), title="Names of the cycles", description="From the start of spring")

    def date(self, minute: int) -> Date:
        days, time = divmod(minute, DAY_MINUTES)
        cycles, day = divmod(days, CYCLE_DAYS)
        cycles += SEASONS.index(self.first_season) * self.cycles_a_season
        years, cycle = divmod(cycles, self.cycles_a_season * len(SEASONS))
        season = self.season(minute)
        part = DAY_PARTS[part_of_day(minute)]
        return Date(self.first_year + years, season, self._cycle_name(cycle, season), day + 1, part, time)

    def season(self, minute: int) -> Season:
        passed = minute // (DAY_MINUTES * CYCLE_DAYS * self.cycles_a_season)
        return SEASONS[(passed + SEASONS.index(self.first_season)) % len(SEASONS)]

    def _cycle_name(self, cycle: int, season: Season) -> str:
        if cycle < len(self.cycle_names):
            return self.cycle_names[cycle]
        if self.cycles_a_season == 1:
            return season.title()
        place = cycle % self.cycles_a_season
        if self.cycles_a_season == len(_THIRDS):
            return f"{_THIRDS[place]} {season.title()}"
        return f"{season.title()} ({place + 1})"


class Reminder(Record):
    """A note that comes up once when a party's clock reaches it. With no party, it comes up once for each."""

    KIND: ClassVar[str] = "reminder"
    text: str = Field(min_length=1)
    minute: int = Field(ge=0)
    party: Annotated[str, Ref("party")] = ""


def part_of_day(minute: int) -> int:
    """The index in `DAY_PARTS` of the part that holds this minute."""
    return minute % DAY_MINUTES // PART_MINUTES


def is_dark(minute: int) -> bool:
    return part_of_day(minute) in (NIGHT, DUSK)


def date_of(campaign: Campaign, minute: int) -> Date:
    return campaign.settings(Calendar).date(minute)


def date_text(campaign: Campaign, minute: int) -> str:
    """The date in full, such as `Morning, 3 Early Spring, year 1`."""
    date = date_of(campaign, minute)
    return f"{date.time}, {date.short}, year {date.year}"
