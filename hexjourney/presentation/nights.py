"""One party's journal, worded and split into game nights."""

from bisect import bisect_left
from dataclasses import replace
from string import Formatter
from typing import NamedTuple

from hexjourney.combat.hiding import journal_names, unnoticed_fights
from hexjourney.core.calendar import DAY_MINUTES, date_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.journal import Line, Name, Page, Place, wording
from hexjourney.operations.game_nights import GameNight
from hexjourney.text.document import Blocks, led_by
from hexjourney.text.parsing import parse
from hexjourney.travel.party import Party

# Public lines that come every watch or every check of a climb, and would bury the story of a recap.
_ROUTINE = (
    "Energy", "The weather", "The party makes camp", "The party takes on", "{who} mends", "Danger nearby",
    "{who}: {rolls}", "{who} goes unladen", "{helper} assists",
)  # fmt: skip


class Told(NamedTuple):
    """One line. `day` is the game's date, and `story` marks what a recap keeps. A note of the GM's has `blocks`."""

    day: str
    text: str
    heading: bool
    story: bool
    blocks: Blocks = ()


class Night(NamedTuple):
    title: str
    lines: tuple[Told, ...]


def nights_of(campaign: Campaign, party_id: str, *, players: bool) -> tuple[Night, ...]:
    """Oldest first. The GM's journal, with no party named, has every party's lines."""
    marks = campaign.all(GameNight)
    starts, days = [mark.id for mark in marks], dict[int, str]()
    nights: list[list[Told]] = [[] for _ in range(len(marks) + 1)]
    names = journal_names(campaign) if players else {}
    unnoticed = unnoticed_fights(campaign) if players else set()
    party = campaign.find(Party, party_id)
    day = ""
    for page in campaign.all(Page):
        stamp = page.stamp
        theirs = party.remembers(page) if party else not stamp.party
        if stamp.fight in unnoticed or (not theirs and (players or party_id)):
            continue
        lines = [_for_players(line, stamp.fight, names) for line in page.lines] if players else page.lines
        if not any(lines):
            continue
        if stamp.minute is not None:
            if stamp.minute // DAY_MINUTES not in days:
                date = date_of(campaign, stamp.minute)
                days[stamp.minute // DAY_MINUTES] = f"{date.short}, year {date.year}"
            day = days[stamp.minute // DAY_MINUTES]
        nights[bisect_left(starts, page.id)] += [
            Told(
                day,
                wording(line, players=players),
                line.heading,
                _is_story(line, bool(stamp.fight)),
                () if players else _drawn(line),
            )
            for line in lines
            if line
        ]
    played = [(mark, lines) for mark, lines in zip([None, *marks], nights, strict=True) if lines]
    return tuple(
        Night(f"Game night {number}" + (f", {mark.day.day} {mark.day:%B %Y}" if mark else ""), tuple(lines))
        for number, (mark, lines) in enumerate(played, 1)
    )


def _drawn(line: Line) -> Blocks:
    typed = line.facts.get("typed")
    return led_by("Note: ", parse(str(typed))) if typed else ()


def _is_story(line: Line, in_fight: bool) -> bool:
    if line.heading or line.template.startswith("Note: ") or " is lost." in line.template:
        return True
    return line.is_casualty if in_fight else bool(line.public) and not line.public.startswith(_ROUTINE)


def _for_players(line: Line, fight: str, names: dict[tuple[str, str], str]) -> Line | None:
    """A line as the players have it, if they do. A foe has its latest name throughout, and no line gives a hex."""
    if not line.public:
        return None
    if any(isinstance(fact, Place) for fact in line.facts.values()) and any(
        name and isinstance(line.facts[name], Place) for _, name, _, _ in Formatter().parse(line.public)
    ):
        return None
    for key, fact in line.facts.items() if fight else ():
        if isinstance(fact, Name) and (name := names.get((fight, fact.id or fact.name))) is not None:
            if not name:
                return None
            line = replace(line, facts=line.facts | {key: name})
    return line
