"""A book of entries as plain data, for Markdown and for print."""

from typing import NamedTuple

from hexjourney.text.document import Blocks


class SectionEntry(NamedTuple):
    """One titled entry of a document. `aside` is a quiet line under the title."""

    title: str
    aside: str
    blocks: Blocks


class Section(NamedTuple):
    title: str
    entries: tuple[SectionEntry, ...]


class Document(NamedTuple):
    title: str
    subtitle: str
    sections: tuple[Section, ...]
