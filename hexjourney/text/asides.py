"""Finds the parts of a text that are the GM's alone: comments, and whatever follows a mark in mid-line.

Where they can be read in two ways, as while one is half typed, all that either reading would hide is hidden.
"""

import re
from collections.abc import Iterable, Iterator

Span = tuple[int, int]

# A word processor turns two hyphens into a dash.
_HTML_OPENER = re.compile("<!(?:--?|[–—])")
_HTML_CLOSER = re.compile("(?:--|[–—])>")
_PERCENT = "%%"
_WITH_PERCENT = re.compile(f"^.*{_PERCENT}.*", re.MULTILINE)
# What is left of an opening `%%` that has lost one sign, as against the sign of "50%".
_LONE_PERCENT = re.compile(r"(?<![\d%])%(?![%\s])")
_MARK_WORDS = r"(?:landmark|hidden|secret)s? ?\(?(?:(?:TN|DC) ?)?\d{0,3}\)? ?"
_INNER_MARK = re.compile(
    rf"(?P<style>[*_]{{0,3}})(?P<words>{_MARK_WORDS})(?:(?P=style):|:(?P=style))", re.IGNORECASE | re.ASCII
)
_ENDS_A_NAME = re.compile(r"(?:\w['’]s|\b(?:[Tt]he|[Aa]|[Oo]f)) $")
_ENDS_A_CLAUSE = re.compile(r"(?:^|[.!?…:;(\[|·•。–—-][\"'”’)*_]*)[\s\0]*$")
_LOOK_BACK = 40
_LEADS_IN = " \t\xa0\0([“‘;,|·•+-–—"


def without_comments(source: str) -> str:
    """Mask each comment."""
    spans: list[Span] = []
    if "<!" in source:
        spans += _html_comments(source)
    if _PERCENT in source:
        spans += _percent_comments(source)
    return masked(source, sorted(spans)) if spans else source


def _html_comments(source: str) -> Iterator[Span]:
    """Yield the span of each HTML comment. One that is never closed takes the rest of its line."""
    end = 0
    closers_left = True
    while opened := _HTML_OPENER.search(source, end):
        closed = _HTML_CLOSER.search(source, opened.end()) if closers_left else None
        closers_left = closed is not None
        end = closed.end() if closed else _end_of_line(source, opened.end())
        yield opened.start(), end


def _percent_comments(source: str) -> Iterator[Span]:
    """Yield the span of each comment between percent signs.

    The signs pair up within a line first, so that a stray one cannot turn the comments below it inside out.
    """
    unpaired: list[Span] = []
    for line in _WITH_PERCENT.finditer(source):
        signs = [line.start() + sign.start() for sign in re.finditer(_PERCENT, line[0])]
        ends = [sign + len(_PERCENT) for sign in signs]
        if len(signs) % 2:
            lone = _LONE_PERCENT.search(source, line.start(), signs[0])
            unpaired.append((lone.start() if lone else signs[0], ends[-1]))
        else:
            yield from zip(signs[::2], ends[1::2], strict=True)
    if len(unpaired) % 2:
        yield unpaired[0][0], _end_of_line(source, unpaired[-1][1])
    else:
        yield from ((start, end) for (start, _), (_, end) in zip(unpaired[::2], unpaired[1::2], strict=True))


def _end_of_line(source: str, position: int) -> int:
    end = source.find("\n", position)
    return len(source) if end < 0 else end


def before_inner_mark(line: str) -> str:
    """Cut a line short at a mark within it, as in `A pond (Secret: a nixie)`, and leave no sign of the cut.

    Ordinary words are no mark: "The Miller's Secret: an inn", or "it is well hidden: no path leads there".
    """
    for mark in _INNER_MARK.finditer(line) if ":" in line else ():
        before = line[max(0, mark.start() - _LOOK_BACK) : mark.start()]
        if _ENDS_A_CLAUSE.search(before) or (mark["words"][0].isupper() and not _ENDS_A_NAME.search(before)):
            return line[: mark.start()].rstrip(_LEADS_IN)
    return line


def masked(source: str, spans: Iterable[Span]) -> str:
    """Put NUL for each character of these spans but the line breaks. They come in order, and may overlap."""
    parts = []
    done = 0
    for start, end in spans:
        if end > done:
            hidden = source[max(start, done) : end]
            parts += [source[done:start], "\n".join("\0" * len(line) for line in hidden.split("\n"))]
            done = end
    return "".join(parts) + source[done:]
