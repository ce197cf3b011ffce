"""Reads a text into a document, and into the words that the players may have of it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from hexjourney.text.asides import before_inner_mark
from hexjourney.text.document import (
    LINE_BREAK,
    Block,
    Blocks,
    Code,
    Divider,
    Grid,
    Heading,
    Listing,
    Mark,
    Paragraph,
    Quote,
    Runs,
    TextRun,
    lines_of,
    runs_in,
)
from hexjourney.text.syntax import Piece, Scan

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Two noncharacters, which a scan takes out of her own words, carry the number of a piece through markdown-it.
_CARRIED = re.compile("\ufdd0(\\d+)\ufdd1|\n")
_INLINE_MARKUP = re.compile(r"[*_`\\]")
# A line that starts with a letter or a piece, and holds no bar, is sure to belong to a paragraph.
_OTHER_LINE = re.compile("\n(?![^\\W\\d_]|[\ufdd0\n]|$)")
_STOPS = tuple(".,;:!?)")
_MAY_BE_PRIVATE = re.compile(r"%%|<!|[\]:]|\[\[")
_BLANK_LINES = re.compile("\n\n+")
_ANY_MARKUP = re.compile(r"[*_`\\\[\]#>|~-]")
# Bold, italic and code.
_Style = tuple[bool, bool, bool]


class MarkedLine(NamedTuple):
    """A line that opens with a mark.

    `words` are all of it that the players may ever read, and `runs` are those words with their emphasis. `start` is
    where its mark stands in the text.
    """

    digest: str
    mark: Mark
    tn: int
    words: str
    start: int
    runs: Runs


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # With no images, addresses or raw HTML, a text can load nothing.
    options = {"html": False, "maxNesting": 100}
    left_as_typed = ["image", "link", "autolink", "reference", "entity"]
    return MarkdownIt("commonmark", options).enable("table").disable(left_as_typed)


def parse(text: str) -> Blocks:
    scan = Scan(text)
    return _Reader(scan.source, scan.pieces(), 0, len(text)).blocks()


@lru_cache(maxsize=4096)
def marked_lines(text: str) -> tuple[MarkedLine, ...]:
    """List the lines that start with a mark. Each is read alone, so that no other line can add to its words."""
    scan = Scan(text)
    found = []
    for (mark, tn, digest), start, rest, end in scan.openings:
        words = scan.source[rest:end]
        pieces = list(scan.pieces_between(rest, end))
        if pieces or _INLINE_MARKUP.search(words):
            runs = _public_runs(_Reader(scan.source, pieces, rest, end).line())
        else:
            runs = (TextRun(" ".join(words.split())),)
        found.append(MarkedLine(digest, mark, tn, _words(runs), start, runs))
    return tuple(found)


def unmarked_lines(text: str) -> list[str]:
    """List the other lines, as they are typed."""
    scan = Scan(text)
    marked = {line.end for line in scan.openings}
    return [line[0] for line in re.finditer(".+", scan.source) if line.end() not in marked]


def plain(text: str) -> str:
    """Give the GM a text's words on one line, with no markup."""
    if _ANY_MARKUP.search(text):
        text = "".join(run.text for run in runs_in(parse(text)))
    return " ".join(text.split())


def shared_lines(text: str) -> list[str]:
    """Give the lines of a text that she hands to the players whole, less what is private, hidden or secret."""
    shared = []
    for line in lines_of(runs_in(parse(text))):
        told = takewhile(lambda run: run.badge is None or run.badge.mark == "landmark", line)
        if words := before_inner_mark(_words(_public_runs(run for run in told if not run.badge))):
            shared.append(words)
    return shared


@lru_cache(maxsize=1024)
def public_title(text: str) -> str:
    """Give a short text as a name on one line that the players may be told."""
    return " ".join(shared_lines(text)) if Scan(text).pieces() else before_inner_mark(" ".join(text.split()))


def public_name(name: str) -> str:
    """Give the name of a place as it is typed, unless it holds something that is the GM's alone."""
    return public_title(name) if _MAY_BE_PRIVATE.search(name) else name


def _words(runs: Runs) -> str:
    return "".join(run.text for run in runs)


def _public_runs(runs: Iterable[TextRun]) -> Runs:
    """Leave out the private runs, and with them any gap or seam that would show where one stood."""
    kept: list[tuple[_Style, list[str]]] = []
    gap: _Style | None = None
    after_private = False

    def add(text: str, style: _Style) -> None:
        if not kept or kept[-1][0] != style:
            kept.append((style, []))
        kept[-1][1].append(text)

    for run in runs:
        if run.private:
            after_private = True
            continue
        style = run.bold, run.italic, run.code
        if run.text[:1].isspace():
            gap = gap or style
        if words := " ".join(run.text.split()):
            if gap and kept and not (after_private and words.startswith(_STOPS)):
                add(" ", gap)
            add(words, style)
            gap = style if run.text[-1].isspace() else None
            after_private = False
    return tuple(TextRun("".join(texts), *style) for style, texts in kept)


class _Reader:
    """Has markdown-it read a stretch of text, whose pieces it sees only as numbers."""

    def __init__(self, source: str, pieces: list[Piece], start: int, end: int) -> None:
        self._pieces = pieces
        parts = []
        for number, piece in enumerate(pieces):
            parts += [source[start : piece.start], f"\ufdd0{number}\ufdd1", " " if piece.run.badge else ""]
            start = piece.end
        self._text = "".join(parts) + source[start:end]

    def line(self) -> Runs:
        return self._inline(self._text)

    def blocks(self) -> Blocks:
        if "|" in self._text or _OTHER_LINE.search(f"\n{self._text}"):
            return self._blocks(iter(_parser().parse(self._text)))
        paragraphs = (part.strip() for part in _BLANK_LINES.split(self._text))
        return tuple(Paragraph(self._inline(part)) for part in paragraphs if part)

    def _inline(self, text: str) -> Runs:
        if _INLINE_MARKUP.search(text) or " \n" in text:
            return self._styled(_parser().parseInline(text)[0])
        return tuple(self._runs(text))

    def _blocks(self, tokens: Iterator["Token"]) -> Blocks:
        """Read blocks up to the token that closes their container."""
        blocks = []
        for token in tokens:
            if token.nesting < 0:
                break
            blocks.append(self._block(token, tokens))
        return tuple(blocks)

    def _block(self, token: "Token", tokens: Iterator["Token"]) -> Block:
        match token.type:
            case "paragraph_open":
                return Paragraph(self._leaf(tokens))
            case "heading_open":
                return Heading(int(token.tag[1]), self._leaf(tokens))
            case "blockquote_open":
                return Quote(self._blocks(tokens))
            case "bullet_list_open":
                return Listing(self._items(tokens))
            case "ordered_list_open":
                return Listing(self._items(tokens), int(token.attrs.get("start", 1)))
            case "table_open":
                return self._grid(tokens)
            case "hr":
                return Divider()
        return Code(tuple(self._runs(token.content.rstrip("\n"))))

    def _leaf(self, tokens: Iterator["Token"]) -> Runs:
        runs = self._styled(next(tokens))
        next(tokens)
        return runs

    def _items(self, tokens: Iterator["Token"]) -> tuple[Blocks, ...]:
        items = []
        while next(tokens).nesting > 0:
            items.append(self._blocks(tokens))
        return tuple(items)

    def _grid(self, tokens: Iterator["Token"]) -> Grid:
        rows: list[list[Runs]] = []
        aligns = []
        while (token := next(tokens)).type != "table_close":
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "th_open":
                aligns.append(str(token.attrs.get("style", "left")).removeprefix("text-align:"))
            elif token.type == "inline":
                rows[-1].append(self._styled(token))
        head, *body = map(tuple, rows)
        return Grid(head, tuple(body), tuple(aligns))

    def _styled(self, inline: "Token") -> Runs:
        runs: list[TextRun] = []
        depths = {"strong": 0, "em": 0}
        for token in inline.children or ():
            if token.tag in depths:
                depths[token.tag] += token.nesting
            elif token.tag == "br":
                runs.append(LINE_BREAK)
            else:
                runs += self._runs(token.content, depths["strong"] > 0, depths["em"] > 0, token.tag == "code")
        return tuple(runs)

    def _runs(self, text: str, bold: bool = False, italic: bool = False, code: bool = False) -> Iterator[TextRun]:
        done = 0
        for found in _CARRIED.finditer(text):
            if found.start() > done:
                yield TextRun(text[done : found.start()], bold, italic, code)
            run = self._pieces[int(found[1])].run if found[1] else LINE_BREAK
            if found[1] and (bold or italic or code):
                run = run._replace(bold=bold or run.bold, italic=italic, code=code)
            yield run
            done = found.end()
        if done < len(text):
            yield TextRun(text[done:], bold, italic, code)
