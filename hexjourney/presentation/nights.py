"""One party's journal, worded and split into game nights."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from hexjourney.combat.hiding import journal_names, unnoticed_fights
from hexjourney.core.calendar import DAY_MINUTES, date_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.journal import Line, Name, Page, Place, template_parts, wording
from hexjourney.core.roles import HEADINGS, Role
from hexjourney.operations.game_nights import GameNight
from hexjourney.text.document import Blocks, led_by
from hexjourney.text.parsing import parse
from hexjourney.travel.party import Party

# What a recap tells, even in a fight or when the players never heard of it.
_ALWAYS_TOLD: frozenset[Role] = HEADINGS | {"note", "casualty", "mishap"}
# What would bury the story, though the players may hear it.
_NEVER_TOLD: frozenset[Role] = frozenset(("routine", "arithmetic", "overrule"))


class WordedLine(NamedTuple):
    """One line in words. `day` is the game's date. A note of the GM's has `blocks`.

    `brief` is what a recap says for it under the day's title, or blank if a recap leaves it out.
    """

    day: str
    text: str
    role: Role
    brief: str
    blocks: Blocks = ()

    @property
    def heading(self) -> bool:
        return self.role in HEADINGS


class Night(NamedTuple):
    title: str
    lines: tuple[WordedLine, ...]


def nights_of(campaign: Campaign, party_id: str, *, players: bool) -> tuple[Night, ...]:
    """A party's game nights, oldest first. The GM's journal, with no party named, has every party's lines."""
    marks = campaign.all(GameNight)
    starts = [mark.id for mark in marks]
    days: dict[int, str] = {}
    nights: list[list[WordedLine]] = [[] for _ in range(len(marks) + 1)]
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
        told = [_worded(line, day, in_fight=bool(stamp.fight), players=players) for line in lines if line]
        nights[bisect_left(starts, page.id)] += told
    played = [(mark, lines) for mark, lines in zip([None, *marks], nights, strict=True) if lines]
    return tuple(Night(_title(number, mark), tuple(lines)) for number, (mark, lines) in enumerate(played, 1))


def _title(number: int, mark: GameNight | None) -> str:
    if mark is None:
        return f"Game night {number}"
    return f"Game night {number}, {mark.day.day} {mark.day:%B %Y}"


def _worded(line: Line, day: str, *, in_fight: bool, players: bool) -> WordedLine:
    text = wording(line, players=players)
    brief = _without_date(line, text) if _is_story(line, in_fight) else ""
    if line.role == "note" and not players:
        return WordedLine(day, text, line.role, brief, led_by("Note: ", parse(str(line.facts.get("typed", "")))))
    return WordedLine(day, text, line.role, brief)


def _is_story(line: Line, in_fight: bool) -> bool:
    if line.role in _ALWAYS_TOLD:
        return True
    return not in_fight and bool(line.public) and line.role not in _NEVER_TOLD


def _without_date(line: Line, text: str) -> str:
    """Shorten a heading that has a `date` and a `title` to the other facts that it shows, as a recap gives the day."""
    if not (line.heading and line.facts.keys() >= {"date", "title"}):
        return text
    shown = [name for _, name, _, _ in template_parts(line.public or line.template) if name and name != "date"]
    return ": ".join(str(line.facts.get(name, "?")) for name in shown)


def _for_players(line: Line, fight: str, names: dict[tuple[str, str], str]) -> Line | None:
    """A line as the players have it, if they do. A foe has its latest name throughout, and no line gives a hex."""
    if not line.public:
        return None
    if any(isinstance(fact, Place) for fact in line.facts.values()) and any(
        name and isinstance(line.facts.get(name), Place) for _, name, _, _ in template_parts(line.public)
    ):
        return None
    for key, fact in line.facts.items() if fight else ():
        if isinstance(fact, Name) and (name := names.get((fight, fact.id or fact.name))) is not None:
            if not name:
                return None
            line = replace(line, facts=line.facts | {key: name})
    return line
