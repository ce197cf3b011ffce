"""Journal lines: kept as data, and worded only when they are shown."""

from dataclasses import dataclass
from string import Formatter
from typing import ClassVar, NamedTuple

from hexjourney.core.dice import Roll
from hexjourney.core.hexes import Hex
from hexjourney.core.records import Record
from hexjourney.core.roles import HEADINGS, Role
from hexjourney.core.sums import Sum


@dataclass(slots=True)
class Name:
    """Someone whom the players may know by another name. `id` tells who it is through any change of name."""

    name: str
    cover: str
    id: str = ""


@dataclass(slots=True)
class Place:
    """A link to a hex, shown by its number."""

    map: str
    hex: Hex
    number: str


Fact = int | float | str | Sum | Roll | Name | Place


@dataclass(slots=True)
class Line:
    """One entry. In a template, `{cost}` shows a total and `{cost:sum}` all its working.

    `key` names the sentence, whatever its words, and may end in a colon and an outcome: "fight.ends:won".
    `public` is the players' template, without which the line is secret. A fact that is a string is wording too.
    """

    key: str
    role: Role
    template: str
    facts: dict[str, Fact]
    public: str = ""

    @property
    def heading(self) -> bool:
        return self.role in HEADINGS


@dataclass(frozen=True, slots=True)
class Stamp:
    """Whose lines these are, and when and where they happened."""

    party: str = ""
    minute: int | None = None
    map: str = ""
    hex: Hex | None = None
    fight: str = ""


class Page(Record):
    """The lines of one change that share a stamp. Tagged by fight, or else by hex."""

    KIND: ClassVar[str] = "journal"
    stamp: Stamp
    lines: tuple[Line, ...]

    @property
    def tag(self) -> str:
        stamp = self.stamp
        return stamp.fight or (place_id(stamp.map, stamp.hex) if stamp.hex is not None else "")


def place_id(map_id: str, at: Hex) -> str:
    """Names one hex of one map, as an id or a tag."""
    return f"{map_id}/{at[0]},{at[1]}"


def read_place_id(place: str) -> tuple[str, Hex]:
    map_id, _, at = place.rpartition("/")
    return map_id, Hex(*map(int, at.split(",")))


class Span(NamedTuple):
    """A run of plain text, with its working for a tooltip or the hex that it links to."""

    text: str
    detail: str = ""
    place: Place | None = None


def template_parts(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    """Each run of words, and the name and style of the fact after it. With unmatched braces it is all words."""
    try:
        return list(Formatter().parse(template))
    except ValueError:
        return [(template, None, None, None)]


def spans(line: Line, *, players: bool = False) -> list[Span]:
    """The line's runs of text. A fact that it lacks, which a check of the campaign names, shows as "?"."""
    worded = []
    for text, name, style, _ in template_parts(line.public if players else line.template):
        if text:
            worded.append(Span(text))
        if name:
            worded.append(_span(line.facts.get(name, "?"), style == "sum", players))
    return worded


def wording(line: Line, *, players: bool = False) -> str:
    """The line as plain text."""
    return "".join(span.text for span in spans(line, players=players))


def _span(fact: Fact, in_full: bool, players: bool) -> Span:
    if isinstance(fact, Sum | Roll):
        total = str(fact.total)
        # The working can name things that the party has not found.
        working = total if players else fact.explain()
        return Span(working) if in_full or working == total else Span(total, working)
    if isinstance(fact, Name):
        return Span(fact.cover if players and fact.cover else fact.name)
    if isinstance(fact, Place):
        return Span(fact.number, place=None if players else fact)
    return Span(f"{fact:g}" if isinstance(fact, float) else str(fact))
