"""The maps, tables and numbered lists in a Markdown or plain-text note."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from hexjourney.importers.bids import Bid, SourceFile
from hexjourney.importers.found import Report, Source
from hexjourney.importers.readers.text_mapper import read_text_mapper
from hexjourney.importers.rolls import dice_in, read_span
from hexjourney.importers.sheet_bids import sheet_bids
from hexjourney.importers.sheets import MARKED_UP, Numbered, Sheet, sheets_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_ITEM = re.compile(
    r"(?:[-*+] +)?\**(d\d{1,4}\.|\d{1,4}(?: ?[-–—] ?\d{1,4})?\+?)(?:[.):]\**|\**[.):]?)[ \t]+(?:[-–—] +)?(\S.*)"
)
_HEX_HEADING = re.compile(r"(#{1,6}) +\**(?:hex +#?)?(\d{4}|\d{2,3}\.\d{2,3})\b\**[ .:–—-]*(.*)", re.IGNORECASE)
_TERRAIN_LINE = re.compile(r"[-*+ ]*terrain[* ]*:[* ]*(.+)", re.IGNORECASE)


class NoteReader:
    def bids(self, file: SourceFile) -> Iterator[Bid]:
        if file.syntax != "text":
            return
        blocks, sheets, prose = read_note(file.text, file.name)
        maps = [found for block in blocks for found in read_text_mapper(block, file.name)]
        left = Report()
        for line in prose:
            left.add("Lines outside its maps, keys and tables", line)
        if maps or sheets:
            yield from sheet_bids(Source(file.name, maps, sheets, left=left), left_over=len(prose))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table")


def read_note(text: str, name: str) -> tuple[list[str], list[Sheet], list[str]]:
    """Cut a note into the text of each Text Mapper block, its sheets, and the lines that are left over."""
    maps = []
    sheets = []
    lines = text.split("\n")
    heading = name
    key = _take_key(lines, name)
    rows: list[Numbered] | None = None
    previous = ""
    for token in _parser().parse("\n".join(lines)) if MARKED_UP.search(text) else ():
        start, end = token.map or (0, 0)
        if token.type == "fence" and token.info.strip() == "text-mapper":
            maps.append(token.content)
        if token.type in ("fence", "table_open"):
            lines[start:end] = [""] * len(lines[start:end])
        if token.type == "table_open":
            rows = []
        elif token.type == "table_close" and rows is not None:
            # Obsidian's ^block-id directly under a table parses as one more row.
            found = sheets_in(heading, (row for row in rows if not re.fullmatch(r"\^[\w-]+", "".join(row[1]))))
            for sheet in found:
                sheet.name_is_its_own = False
            sheets += found
            rows = None
        elif token.type == "tr_open" and rows is not None:
            rows.append((start + 1, []))
        elif token.type == "inline" and rows:
            rows[-1][1].append(_plain(token))
        elif token.type == "inline" and previous == "heading_open":
            heading = _plain(token) or name
        previous = token.type
    # Tables that share their column headings are told apart by the headings over them.
    titles: dict[tuple[str, ...], set[str]] = {}
    for sheet in sheets:
        titles.setdefault(tuple(sheet.headings[1:]), set()).add(sheet.name)
    for sheet in sheets:
        sheet.renamed = len(titles[tuple(sheet.headings[1:])]) > 1 and len(sheet.headings) == 2
    lists = list(_lists(lines, name, beside_others=bool(maps or key or sheets)))
    return maps, [*key, *sheets, *lists], _prose(lines, lists)


def _prose(lines: list[str], lists: list[Sheet]) -> list[str]:
    """The lines that nothing took. Headings, block ids and the titles of lists name what was taken."""
    listed = {number for sheet in lists for number in range(sheet.numbers[1], sheet.numbers[-1] + 1)}
    titles = {sheet.name for sheet in lists}
    rest = (line for number, line in enumerate(lines, 1) if number not in listed)
    return [line for line in rest if re.match(r"[^#^\s].*\w", line) and line.strip(" #*_:\t") not in titles]


def _take_key(lines: list[str], name: str) -> list[Sheet]:
    """Take a hex key out of a note's lines.

    Sections under headings such as `## 0101 Old Mill` are a hex key. Their lines are blanked.
    """
    found = [heading for heading in map(_HEX_HEADING.match, lines) if heading]
    # A chronicle's headings are years.
    if not any("hex" in each[0].lower() or each[2].startswith("0") for each in found):
        return []
    entries: list[tuple[int, re.Match[str], list[str]]] = []
    inside = fenced = False
    for index, line in enumerate(lines):
        if heading := _HEX_HEADING.match(line):
            entries.append((index + 1, heading, []))
            inside = True
        elif inside and not fenced and re.match(rf"#{{1,{len(entries[-1][1][1])}}} ", line):
            inside = False
        elif inside:
            entries[-1][2].append(line)
        fenced ^= line.startswith(("```", "~~~"))
        lines[index] = "" if inside else line
    rows = [["Hex", "Title", "Terrain", "Description"]]
    for _, heading, body in entries:
        terrain = next((each[1].strip("* ") for each in map(_TERRAIN_LINE.match, body) if each), "")
        rows.append([heading[2], heading[3].strip("* "), terrain, "\n".join(body).strip()])
    return [Sheet(name, rows, [0, *(number for number, _, _ in entries)])]


def _plain(inline: "Token") -> str:
    def shown(part: "Token") -> str:
        if part.type == "html_inline":
            return "\n" if part.content.lower().startswith("<br") else part.content
        # Obsidian's Dice Roller writes dice in a result as `dice: 2d4`.
        return re.sub(r"^dice[\w+-]*: *", "", part.content) if part.type == "code_inline" else part.content

    return "".join(map(shown, inline.children or ())).strip()


def _lists(lines: list[str], name: str, *, beside_others: bool) -> Iterator[Sheet]:
    """Yield a sheet for each numbered list.

    Beside real tables, a numbered list is more likely a list of steps, unless its title names its dice.
    """
    for title, items in _runs(lines):
        if len(items) > 1:
            dice = dice_in(title)
            rows = [[dice or "Roll", "Result"], *(row for _, row in items)]
            sheet = Sheet(title if 0 < len(title) <= 60 else name, rows, [0, *(number for number, _ in items)])
            if beside_others and not (dice and dice.endswith(items[-1][1][0][-2:].lstrip("-–"))):
                sheet.reading = replace(sheet.reading, kind="skip")
            yield sheet


def _runs(lines: list[str]) -> Iterator[tuple[str, list[Numbered]]]:
    title = ""
    items: list[Numbered] = []
    for number, line in enumerate(lines, 1):
        item = _ITEM.match(line.strip())
        if item and read_span(item[1]) and not (items and line.startswith(("   ", "\t"))):
            if items and item[1] == "1" and items[-1][1][0] != "1":
                yield _renumbered(title, items)
                title = ""
                items = []
            items.append((number, [item[1], _plain(_parser().parseInline(item[2])[0])]))
        elif items and line.strip() and line[0].isspace():
            items[-1][1][1] += f" {line.strip()}"
        elif line.strip():
            yield _renumbered(title, items)
            title = line.strip(" #*_:\t")
            items = []
    yield _renumbered(title, items)


def _renumbered(title: str, items: list[Numbered]) -> tuple[str, list[Numbered]]:
    """Number the items in order if all are numbered 1, as Markdown allows."""
    if all(row[0] == "1" for _, row in items):
        items = [(number, [str(place), row[1]]) for place, (number, row) in enumerate(items, 1)]
    return title, items
