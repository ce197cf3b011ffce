"""A document as plain data, for Markdown and for print. No text in it is ever taken for markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hexjourney.world.keys import LINK, MARKED

_BULLET = re.compile(r" {0,8}[-*+] +")
_HEADING = re.compile(r"#{1,6} +")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|\*)([^\s*](?:[^*]{0,300}[^\s*])?)\1(?![\w*])")


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class Paragraph(NamedTuple):
    runs: tuple[Run, ...]
    bullet: bool = False


class Grid(NamedTuple):
    """A table. Its `wide` column takes the spare room."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    wide: int = 0


Block = Paragraph | Grid


class Entry(NamedTuple):
    """`aside` is a quiet line under the title."""

    title: str
    aside: str
    blocks: tuple[Block, ...]


class Section(NamedTuple):
    title: str
    entries: tuple[Entry, ...]


class Document(NamedTuple):
    title: str
    subtitle: str
    sections: tuple[Section, ...]


def paragraph(text: str, lead: str = "", *, bullet: bool = False) -> Paragraph:
    """`lead` comes first, in bold."""
    runs = (Run(lead, bold=True), Run(f" {text}" if text else "")) if lead else (Run(text),)
    return Paragraph(runs, bullet)


def prose(notes: str) -> Iterator[Paragraph]:
    """The GM's notes keep their lists, headings, marks and emphasis. Images, links and tags stay as she typed them."""
    for line in filter(str.strip, LINK.sub(r"\1", notes).splitlines()):
        if mark := MARKED.match(line):
            lead = mark["mark"].title() + (f" {mark['tn']}" if mark["tn"] else "")
            yield Paragraph((Run(f"{lead}:", bold=True), Run(" "), *_runs(mark["text"])), bool(mark["bullet"].strip()))
        elif heading := _HEADING.match(line):
            yield paragraph("", line[heading.end() :])
        else:
            bullet = _BULLET.match(line)
            yield Paragraph(tuple(_runs(line[bullet.end() if bullet else 0 :].strip())), bool(bullet))


def _runs(text: str) -> Iterator[Run]:
    start = 0
    for match in _EMPHASIS.finditer(text):
        yield Run(text[start : match.start()])
        yield Run(match[2], match[1] == "**", match[1] == "*")
        start = match.end()
    yield Run(text[start:])
