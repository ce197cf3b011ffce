"""A text as plain data, which the screen, print and Markdown all draw. No words in it are ever taken for markup."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

Mark = Literal["landmark", "hidden", "secret"]
# From the least secret to the most.
MARKS: tuple[Mark, ...] = ("landmark", "hidden", "secret")
DEFAULT_TN = 8


class TextLink(NamedTuple):
    """Where `[[target#heading|alias]]` leads."""

    target: str
    heading: str = ""


class MarkBadge(NamedTuple):
    """The mark that opens a line. `digest` tells which line."""

    mark: Mark
    tn: int
    digest: str


class TextRun(NamedTuple):
    """Words in one style. `private` ones, such as comments, are never the players'. A line break is one run."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    private: bool = False
    link: TextLink | None = None
    badge: MarkBadge | None = None


Runs = tuple[TextRun, ...]
LINE_BREAK = TextRun("\n")


class Paragraph(NamedTuple):
    runs: Runs


class Heading(NamedTuple):
    level: int
    runs: Runs


class Code(NamedTuple):
    runs: Runs


class Quote(NamedTuple):
    blocks: "Blocks"


class Listing(NamedTuple):
    """Numbered from `start`, or else with bullets."""

    items: "tuple[Blocks, ...]"
    start: int | None = None


class Grid(NamedTuple):
    """A table. Its `wide` column takes the spare room; without one, all share it."""

    headings: tuple[Runs, ...]
    rows: tuple[tuple[Runs, ...], ...]
    aligns: tuple[str, ...]
    wide: int | None = None


class Divider(NamedTuple):
    pass


Block = Paragraph | Heading | Code | Quote | Listing | Grid | Divider
Blocks = tuple[Block, ...]


def paragraph(text: str, lead: str = "") -> Paragraph:
    """Make a paragraph of plain words. `lead` comes first, in bold."""
    if not lead:
        return Paragraph((TextRun(text),))
    return Paragraph((TextRun(lead, bold=True), TextRun(f" {text}" if text else "")))


def led_by(words: str, blocks: Blocks) -> Blocks:
    """Put plain words before a text, in its first paragraph if it starts with one."""
    if blocks and isinstance(blocks[0], Paragraph):
        return (Paragraph((TextRun(words), *blocks[0].runs)), *blocks[1:])
    return (paragraph(words.strip()), *blocks)


def bullets(items: Iterable[Block]) -> Listing:
    return Listing(tuple((item,) for item in items))


def grid(headings: Sequence[str], rows: Iterable[Sequence[str]], wide: int | None = None) -> Grid:
    """Make a table of plain words. With no wide column it is one of figures, which are centred."""
    head, *body = (tuple((TextRun(cell),) for cell in row) for row in (headings, *rows))
    return Grid(head, tuple(body), ("center" if wide is None else "left",) * len(head), wide)


def lines_of(runs: Iterable[TextRun]) -> list[Runs]:
    lines: list[list[TextRun]] = [[]]
    for run in runs:
        if run.text == "\n":
            lines.append([])
        else:
            lines[-1].append(run)
    return [tuple(line) for line in lines]


def runs_in(blocks: Iterable[Block]) -> Iterator[TextRun]:
    """Give every run in reading order, with a line break after each paragraph and row."""
    for block in blocks:
        match block:
            case Paragraph() | Heading() | Code():
                yield from block.runs
                yield LINE_BREAK
            case Quote():
                yield from runs_in(block.blocks)
            case Listing():
                for item in block.items:
                    yield from runs_in(item)
            case Grid():
                for row in (block.headings, *block.rows):
                    for column, cell in enumerate(row):
                        yield from (TextRun(" · "), *cell) if column else cell
                    yield LINE_BREAK
