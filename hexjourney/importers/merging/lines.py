"""Matching the lines of a file's text with hers, and adding the ones that hers lacks."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import groupby

from hexjourney.importers.merging.likeness import SentencePool, Words, sentences_of
from hexjourney.importers.merging.marks import TextLines
from hexjourney.text.wording import words_of

_BULLET = re.compile(r"^(?:[-*+>]|#+|\d{1,3}[.)]) +")
_TELLING_WORD = 4


def _tidy(line: str) -> str:
    return " ".join(unicodedata.normalize("NFC", line).split())


def _sentences(text: TextLines, number: int) -> list[tuple[str, Words]]:
    """A line's sentences without its mark or bullet, each with its words."""
    sentences = sentences_of(_BULLET.sub("", text.body(number).strip()))
    return [(sentence, words) for sentence in sentences if (words := words_of(sentence))]


def same_text(mine: str, theirs: str) -> bool:
    """Whether two texts differ at most in their spaces and empty lines."""
    return mine == theirs or _tidy_lines(mine) == _tidy_lines(theirs)


def _tidy_lines(text: str) -> list[str]:
    return [_tidy(line) for line in text.split("\n") if line.strip()]


class MatchedLines:
    """Her lines and the file's, each known by its number.

    For a line of the file, `same` has her copy of it, and `twins` her lines that say some of it in other words.
    What it says besides is `lacking`: the whole line, or only its new sentences.
    """

    def __init__(self, mine: str, theirs: str) -> None:
        self.mine = TextLines(mine)
        self.theirs = TextLines(theirs)
        self.same = self._copies()
        self.twins: dict[int, list[int]] = {}
        self.lacking: dict[int, str] = {}
        self._match_the_rest()

    @property
    def hers_has_it_all(self) -> bool:
        return not (self.twins or self.lacking)

    def _copies(self) -> dict[int, int]:
        mine = [(number, tidy) for number, line in enumerate(self.mine.lines) if (tidy := _tidy(line))]
        theirs = [(number, tidy) for number, line in enumerate(self.theirs.lines) if (tidy := _tidy(line))]
        matcher = SequenceMatcher(None, [line for _, line in mine], [line for _, line in theirs])
        same = {
            theirs[block.b + step][0]: mine[block.a + step][0]
            for block in matcher.get_matching_blocks()
            for step in range(block.size)
        }
        # What is left may have been moved.
        used = set(same.values())
        spare: defaultdict[str, deque[int]] = defaultdict(deque)
        for number, line in mine:
            if number not in used:
                spare[line].append(number)
        for number, line in theirs:
            if number not in same and spare[line]:
                same[number] = spare[line].popleft()
        return same

    def _match_the_rest(self) -> None:
        rest = {
            n: _sentences(self.theirs, n)
            for n, line in enumerate(self.theirs.lines)
            if n not in self.same and line.strip()
        }
        if not rest:
            return
        used = set(self.same.values())
        spare = [number for number, line in enumerate(self.mine.lines) if number not in used and line.strip()]
        pool = SentencePool([(number, words) for number in spare for _, words in _sentences(self.mine, number)])
        # Her very words are matched first, so that a new sentence is never taken for a rewording of them.
        said = {
            number: [pool.lines_that_say(words, fragment=sentence[0].islower()) for sentence, words in sentences]
            for number, sentences in rest.items()
        }
        guarded = {number: set(words_of(self.mine.body(number))) for number in spare if number in self.mine.marks}
        for number, sentences in rest.items():
            found = [
                lines or pool.take_rewording(words) for lines, (_, words) in zip(said[number], sentences, strict=True)
            ]
            if sentences and not found[0]:
                found[0] = self._made_secret(number, sentences[0][1], guarded)
            if not any(found):
                self.lacking[number] = self.theirs.lines[number]
                continue
            self.twins[number] = sorted({line for lines in found for line in lines})
            if new := [sentence for lines, (sentence, _) in zip(found, sentences, strict=True) if not lines]:
                self.lacking[number] = " ".join(new)

    def _made_secret(self, number: int, name: Words, guarded: Mapping[int, set[str]]) -> list[int]:
        """Find a more secret line of hers that names the same thing, however she has rewritten it."""
        telling = {word for word in name if len(word) >= _TELLING_WORD}
        rank = self.theirs.secrecy(number)
        if rank > 1 or not telling:
            return []
        return [mine for mine, words in guarded.items() if telling <= words and self.mine.secrecy(mine) > rank][:1]

    def with_lacking(self) -> str:
        """Return her text, with what it lacks added where the file has it. New sentences come in unmarked."""
        anchors = self.same | {number: twins[-1] for number, twins in self.twins.items()}
        return inserted(self.mine.lines, self.theirs.lines, anchors, self.lacking)


def inserted(base: list[str], other: list[str], anchors: Mapping[int, int], additions: Mapping[int, str]) -> str:
    """Put some lines of `other` into `base`, each beside its neighbours. `anchors` gives their lines in `base`."""
    before: defaultdict[int, list[str]] = defaultdict(list)
    after: defaultdict[int, list[str]] = defaultdict(list)
    at_end: list[str] = []
    for anchored, numbered in groupby(range(len(other)), anchors.__contains__):
        run = list(numbered)
        added = [number for number in run if number in additions]
        if anchored:
            for number in added:
                after[anchors[number]].append(additions[number])
            continue
        if not added:
            continue
        kept = (n for n in range(added[0], added[-1] + 1) if n in additions or not other[n].strip())
        lines = [additions.get(number, "") for number in kept]
        previous = anchors.get(run[0] - 1)
        following = anchors.get(run[-1] + 1)
        if previous is not None and all(other[number].strip() for number in range(run[0], added[0])):
            after[previous] += lines
        elif following is None:
            at_end += ["", *lines]
        else:
            gap_above = [""] if following and base[following - 1].strip() else []
            gap_below = [] if other[run[-1]].strip() else [""]
            before[following] += [*gap_above, *lines, *gap_below]
    whole = [each for number, line in enumerate(base) for each in (*before[number], line, *after[number])]
    text = "\n".join(whole)
    return "\n".join([text.rstrip("\n"), *at_end]) if at_end else text
