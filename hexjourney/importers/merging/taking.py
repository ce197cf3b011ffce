"""Taking the file's text in place of hers, with none of her secrets told and none of a party's finds lost."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from hexjourney.importers.merging.lines import MatchedLines, inserted
from hexjourney.importers.merging.marks import UNMARKED
from hexjourney.text.parsing import marked_lines
from hexjourney.text.wording import is_rewording, sentences, spelt_out, words_of


class Merged(NamedTuple):
    """A text that is merged from hers and the file's.

    `heirs` has the digest of each reworded marked line, with that of the line of hers that it still is.
    """

    text: str
    heirs: dict[str, str]


def take_theirs(matched: MatchedLines, found: Collection[str]) -> Merged:
    return _TextMerge(matched, found).merged()


class _TextMerge:
    """Merges the file's text into hers.

    `_places` has each line of hers that stays, reworded or not, with the number of the line that holds it.
    """

    def __init__(self, matched: MatchedLines, found: Collection[str]) -> None:
        self._matched = matched
        self._mine = matched.mine
        self._theirs = matched.theirs
        self._found = {number for number, line in self._mine.marks.items() if line.digest in found}
        self._lines = list(self._theirs.lines)
        self._places = {my_number: number for number, my_number in matched.same.items()}
        self._heirs: dict[str, str] = {}

    def merged(self) -> Merged:
        mine = self._mine
        theirs = self._theirs
        for number, my_number in self._matched.same.items():
            # Her copy stands inside a comment.
            if theirs.secrecy(number) < mine.secrecy(my_number):
                self._lines[number] = theirs.body(number)
        for number, twins in self._matched.twins.items():
            if self._must_stay(number, twins):
                self._lines[number] = "\n".join(mine.lines[twin] for twin in twins if twin not in self._places)
                self._places.update({twin: number for twin in twins if twin not in self._places})
            elif theirs.secrecy(number) <= mine.secrecy(twins[0]) and len(twins) == 1:
                self._reword(number, twins[0])
        lost = {number: mine.lines[number] for number in self._found if number not in self._places}
        return Merged(inserted(self._lines, mine.lines, self._places, lost), self._heirs)

    def _must_stay(self, number: int, twins: list[int]) -> bool:
        """Tell whether her lines must stand in place of the file's line that rewords them."""
        mine = self._mine
        theirs = self._theirs
        rank = theirs.secrecy(number)
        if len(twins) > 1:
            return rank < max(map(mine.secrecy, twins)) or (rank < UNMARKED and not self._found.isdisjoint(twins))
        (twin,) = twins
        if rank > mine.secrecy(twin):
            # The file's line is a new secret beside the party's find, unless it only repeats it.
            return twin in self._found and words_of(theirs.body(number)) == words_of(mine.body(twin))
        if twin not in mine.marks:
            return False
        shown = theirs.marks[number].words
        was_shown = mine.marks[twin].words
        private = set(words_of(mine.body(twin))) - set(words_of(was_shown))
        if not private.isdisjoint(words_of(shown)):
            return True
        now = spelt_out(shown)
        before = spelt_out(was_shown)
        return twin in self._found and any(part in now and part not in before for part in self._unknown_sentences)

    @cached_property
    def _unknown_sentences(self) -> set[str]:
        mine = self._mine
        unknown = [mine.body(number) for number in range(len(mine.lines)) if number not in self._found]
        return {part for words in unknown for part in (spelt_out(words), *sentences(words)) if part.strip()}

    def _reword(self, number: int, twin: int) -> None:
        mine = self._mine
        theirs = self._theirs
        if theirs.secrecy(number) < mine.secrecy(twin):
            self._lines[number] = mine.opening(twin) + theirs.body(number)
        was = mine.marks.get(twin)
        if was is None or twin in self._places:
            return
        for line in marked_lines(self._lines[number]):
            if is_rewording(was.words, line.words) and line.digest not in self._heirs:
                self._heirs[line.digest] = was.digest
                self._places[twin] = number
