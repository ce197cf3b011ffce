"""A text as numbered lines, with the mark of each."""

from hexjourney.text.document import MARKS
from hexjourney.text.parsing import MarkedLine, marked_lines
from hexjourney.text.syntax import Scan

# The players never see an unmarked line, so that is the most secret of all.
UNMARKED = len(MARKS)


class TextLines:
    """A text cut into lines. `marks` has the marked lines by their numbers, from 0. A mark inside a comment is none."""

    def __init__(self, text: str) -> None:
        scan = Scan(text)
        self.lines = scan.source.split("\n")
        self.marks: dict[int, MarkedLine] = {}
        self._openings: dict[int, int] = {}
        number = counted_to = 0
        for line, opening in zip(marked_lines(text), scan.openings, strict=True):
            number += scan.source.count("\n", counted_to, line.start)
            counted_to = line.start
            self.marks[number] = line
            self._openings[number] = opening.rest - scan.source.rfind("\n", 0, line.start) - 1

    def secrecy(self, number: int) -> int:
        """Rank a line from 0, for a landmark, to `UNMARKED`."""
        return MARKS.index(self.marks[number].mark) if number in self.marks else UNMARKED

    def opening(self, number: int) -> str:
        """Give a line's mark as it is typed, with its bullet."""
        return self.lines[number][: self._openings.get(number, 0)]

    def body(self, number: int) -> str:
        return self.lines[number][self._openings.get(number, 0) :]
