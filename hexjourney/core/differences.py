"""Where something that comes in differs from what the GM has, and what she picks for it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Literal

# Keep hers, add the lines that hers lacks, take the file's, or let the file's come in beside hers.
Pick = Literal["mine", "add", "theirs", "both"]
Stretch = tuple[int, int]
_DONE: dict[Pick, str] = {
    "mine": "kept yours",
    "add": "kept yours and added what it lacked",
    "theirs": "took the file's",
    "both": "kept both",
}
_WORD = re.compile(r"\w+|[^\w\s]")
_MOST_WORDS = 1500
_QUOTED = 3
_EXCERPT = 160


@dataclass(frozen=True)
class Difference:
    """Two versions of one thing, as text. The `id` is the same each time that the same import is tried.

    `results` has the picks on offer, and the text that each would leave, or for those `described` a sentence about
    it. The `marked` one holds until she picks.
    """

    id: str
    subject: str
    mine: str
    theirs: str
    results: Mapping[Pick, str]
    marked: Pick = "mine"
    note: str = ""
    described: tuple[Pick, ...] = ("both",)

    def pick(self, picks: Mapping[str, Pick]) -> Pick:
        picked = picks.get(self.id, self.marked)
        return picked if picked in self.results else self.marked


@dataclass
class Differences:
    """The differences that one import has met so far, and her picks by their ids."""

    picks: Mapping[str, Pick] = field(default_factory=dict)
    met: dict[str, Difference] = field(default_factory=dict)

    def settle(self, difference: Difference) -> Pick:
        """Note a difference, and return what to do about it."""
        while difference.id in self.met:
            difference = replace(difference, id=f"{difference.id}+")
        self.met[difference.id] = difference
        return difference.pick(self.picks)

    def either(self, id: str, subject: str, mine: str, theirs: str, marked: Pick = "mine") -> bool:
        """Settle a name or a value, of which only one can stay. True means the file's."""
        results: dict[Pick, str] = {"mine": mine, "theirs": theirs}
        difference = Difference(id, subject, mine, theirs, results, marked if marked in results else "mine")
        return self.settle(difference) == "theirs"

    def lines(self) -> list[str]:
        """Say in one line each what differs and what was done."""
        return [f"{each.subject}: {_DONE[each.pick(self.picks)]}. {_gist(each)}".strip() for each in self.met.values()]


def _gist(difference: Difference) -> str:
    mine = _lines_only_in(difference.mine, difference.theirs)
    theirs = _lines_only_in(difference.theirs, difference.mine)
    # A long line is quoted from near its first change.
    letters = zip(mine[0], theirs[0], strict=False) if mine and theirs else ()
    alike = next((place for place, (one, other) in enumerate(letters) if one != other), 0)
    start = max(0, alike - _EXCERPT // 2)
    sides = (("Only in yours", mine), ("Only in the file", theirs))
    return " ".join(f"{title}: {_quoted(lines, start)}." for title, lines in sides if lines)


def _lines_only_in(text: str, other: str) -> list[str]:
    others = {line.strip() for line in other.splitlines()}
    return [line for line in map(str.strip, text.splitlines()) if line and line not in others]


def _quoted(lines: list[str], start: int) -> str:
    first = f"…{lines[0][start:]}" if start else lines[0]
    shown = [line if len(line) <= _EXCERPT else f"{line[:_EXCERPT]}…" for line in (first, *lines[1:_QUOTED])]
    more = f" and {len(lines) - _QUOTED:,} more" if len(lines) > _QUOTED else ""
    return ", ".join(f"“{line}”" for line in shown) + more


def changed_words(mine: str, theirs: str) -> tuple[list[Stretch], list[Stretch]]:
    """Find the stretches of each text that the other lacks: first by lines, then by the words of changed lines."""
    my_lines = list(re.finditer(r"\S.*", mine))
    their_lines = list(re.finditer(r"\S.*", theirs))
    in_mine: list[Stretch] = []
    in_theirs: list[Stretch] = []
    for my_run, their_run in _unlike(my_lines, their_lines):
        my_words = [word for line in my_run for word in _WORD.finditer(mine, *line.span())]
        their_words = [word for line in their_run for word in _WORD.finditer(theirs, *line.span())]
        runs = [(my_run, their_run)]
        if max(len(my_words), len(their_words)) <= _MOST_WORDS:
            runs = list(_unlike(my_words, their_words))
        in_mine += [(run[0].start(), run[-1].end()) for run, _ in runs if run]
        in_theirs += [(run[0].start(), run[-1].end()) for _, run in runs if run]
    return in_mine, in_theirs


def _unlike(
    mine: list[re.Match[str]], theirs: list[re.Match[str]]
) -> Iterator[tuple[list[re.Match[str]], list[re.Match[str]]]]:
    matcher = SequenceMatcher(None, [each[0] for each in mine], [each[0] for each in theirs])
    for change, my_start, my_end, their_start, their_end in matcher.get_opcodes():
        if change != "equal":
            yield mine[my_start:my_end], theirs[their_start:their_end]
