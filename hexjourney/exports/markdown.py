"""A document as Markdown, in which a viewer finds no tag, image or link of the campaign's own."""

import re
from collections.abc import Iterator
from itertools import groupby

from hexjourney.presentation.documents import Document
from hexjourney.text.document import (
    Block,
    Blocks,
    Code,
    Divider,
    Grid,
    Heading,
    Listing,
    Paragraph,
    Quote,
    Runs,
    TextRun,
    lines_of,
)

_ESCAPES = str.maketrans(
    {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
    | {mark: f"\\{mark}" for mark in "\\`*_[]#|~"}
    | dict.fromkeys((*map(chr, range(32)), "\x85", "\u2028", "\u2029"), " ")
)
_ESCAPED = re.compile(f"[{re.escape(''.join(map(chr, _ESCAPES)))}]")
_STARTS_A_LIST = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")
_TICKS = re.compile("`+")
_RULES = {"left": "---", "center": ":-:", "right": "--:"}
# An entry's title is a heading of this level, and its own headings come below it.
_ENTRY_LEVEL = 3


def _text(text: str) -> str:
    return _ESCAPED.sub(lambda mark: mark[0].translate(_ESCAPES), text)


def _emphasised(markdown: str, stars: str) -> str:
    """Put stars round some words, and inside the spaces at their ends."""
    words = markdown.strip()
    return markdown.replace(words, f"{stars}{words}{stars}", 1) if words and stars else markdown


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in _TICKS.findall(code))])


def _words(runs: Iterator[TextRun], in_table: bool) -> str:
    parts = []
    for is_code, alike in groupby(runs, lambda run: run.code):
        text = "".join(run.text for run in alike)
        if is_code:
            fence = _fence(text, 1)
            gap = " " if "`" in text else ""
            parts += [fence, gap, text.replace("|", "\\|") if in_table else text, gap, fence]
        else:
            parts.append(_text(text))
    return "".join(parts)


def _line(runs: Runs, *, in_table: bool = False) -> str:
    if len(runs) == 1 and not (runs[0].bold or runs[0].italic or runs[0].code):
        return _text(runs[0].text).strip()
    parts = []
    for bold, alike in groupby(runs, lambda run: run.bold):
        slants = groupby(alike, lambda run: run.italic)
        inner = "".join(_emphasised(_words(part, in_table), "*" if italic else "") for italic, part in slants)
        parts.append(_emphasised(inner, "**" if bold else ""))
    return "".join(parts).strip()


def _paragraph(runs: Runs) -> str:
    return "  \n".join(_STARTS_A_LIST.sub(r"\1\\", _line(line)) for line in lines_of(runs))


def _listing(listing: Listing) -> str:
    items = []
    for number, item in enumerate(listing.items, listing.start or 0):
        marker = "- " if listing.start is None else f"{number}. "
        items.append(marker + _blocks(item).replace("\n", "\n" + " " * len(marker)))
    return "\n".join(items)


def _grid(grid: Grid) -> str:
    head, *rows = (
        "| " + " | ".join(_line(cell, in_table=True) for cell in row) + " |" for row in (grid.headings, *grid.rows)
    )
    return "\n".join((head, "|" + "|".join(_RULES[align] for align in grid.aligns) + "|", *rows))


def _block(block: Block) -> str:
    match block:
        case Paragraph():
            return _paragraph(block.runs)
        case Heading():
            return f"{'#' * min(6, _ENTRY_LEVEL + block.level)} {_line(block.runs)}"
        case Listing():
            return _listing(block)
        case Quote():
            return "> " + _blocks(block.blocks).replace("\n", "\n> ")
        case Code():
            code = "".join(run.text for run in block.runs)
            return f"{_fence(code, 3)}\n{code}\n{_fence(code, 3)}"
        case Grid():
            return _grid(block)
        case Divider():
            return "***"


def _blocks(blocks: Blocks) -> str:
    return "\n\n".join(map(_block, blocks))


def markdown(document: Document) -> Iterator[str]:
    """Give the text in pieces: the title, and then one for each entry."""
    yield f"# {_text(document.title)}\n\n{_emphasised(_text(document.subtitle), '*')}\n"
    for section in document.sections:
        parts = [f"\n## {_text(section.title)}\n"]
        for entry in section.entries:
            if entry.title:
                parts.append(f"\n{'#' * _ENTRY_LEVEL} {_text(entry.title)}\n")
            if entry.aside:
                parts.append(f"\n{_emphasised(_text(entry.aside), '*')}\n")
            if entry.blocks:
                parts.append(f"\n{_blocks(entry.blocks)}\n")
            yield "".join(parts)
            parts = []
