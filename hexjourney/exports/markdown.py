"""A document as Markdown, in which a viewer finds no tag, image or link of the campaign's own."""

import re
from collections.abc import Iterator

from hexjourney.presentation.documents import Block, Document, Grid, Run

_ESCAPES = str.maketrans(
    {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
    | {mark: f"\\{mark}" for mark in "\\`*_[]#|~"}
    | dict.fromkeys((*map(chr, range(32)), "\x85", "\u2028", "\u2029"), " ")
)
_STARTS_A_LIST = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")


def _text(text: str) -> str:
    return text.translate(_ESCAPES)


def _run(run: Run) -> str:
    stars = "**" * run.bold + "*" * run.italic
    return f"{stars}{_text(run.text).strip()}{stars}" if stars and run.text.strip() else _text(run.text)


def _block(block: Block) -> str:
    if isinstance(block, Grid):
        head, *rows = ("| " + " | ".join(map(_text, row)) + " |" for row in (block.headings, *block.rows))
        return "\n".join((head, "|---" * len(block.headings) + "|", *rows))
    return "- " * block.bullet + _STARTS_A_LIST.sub(r"\1\\", "".join(map(_run, block.runs)).strip())


def markdown(document: Document) -> Iterator[str]:
    """The text in pieces: the title, and then one for each entry."""
    yield f"# {_text(document.title)}\n\n{_run(Run(document.subtitle, italic=True))}\n"
    for section in document.sections:
        parts = [f"\n## {_text(section.title)}\n"]
        for entry in section.entries:
            if entry.title:
                parts.append(f"\n### {_text(entry.title)}\n")
            if entry.aside:
                parts.append(f"\n{_run(Run(entry.aside, italic=True))}\n")
            listing = False
            for block in entry.blocks:
                bullet = not isinstance(block, Grid) and block.bullet
                parts.append(("" if listing and bullet else "\n") + _block(block) + "\n")
                listing = bullet
            yield "".join(parts)
            parts = []
