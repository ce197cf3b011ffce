"""Grids of text, cut into one sheet for each header."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from hexjourney.importers.columns import Row, SheetReading, first_data_row, guess_reading, heading_kind
from hexjourney.importers.limits import MAX_SHEET_CELLS, check_count
from hexjourney.importers.rolls import dice_in, read_span

# A spreadsheet may run a cell that starts like this, so an export puts an apostrophe before it.
FORMULA = re.compile(r"'*[\s\ufeff]*[=+\-@＝＋－＠]")
# A Text Mapper block, or the rule under a Markdown table's header.
MARKED_UP = re.compile(r"^[ >]*(```|~~~)text-mapper|^(?=.*\|)(?=.*-)[-|: >\t]{3,}$", re.MULTILINE)
SHEET_SUFFIXES = (".csv", ".tsv", ".tab")
NOTE_SUFFIXES = (".md", ".markdown")
_MAX_COLUMNS = 200
Numbered = tuple[int, Row]


@dataclass(eq=False)
class Sheet:
    """Rows of one width, none empty. `numbers` are their lines in the file, and `above` the titles over them."""

    name: str
    rows: list[Row]
    numbers: list[int]
    above: list[str] = field(default_factory=list)
    name_is_its_own: bool = True
    renamed: bool = False
    reading: SheetReading = field(init=False)

    def __post_init__(self) -> None:
        self.reading = guess_reading(self.rows)

    @property
    def headings(self) -> Row:
        return self.rows[0] if self.reading.header else [""] * len(self.rows[0])

    def body(self) -> Iterator[Numbered]:
        return islice(zip(self.numbers, self.rows, strict=True), self.reading.header, None)


def _tidy(cell: str) -> str:
    # An accent that is stored apart from its letter would make a name match no other.
    cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip()
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _used_columns(lines: list[Numbered]) -> list[Row]:
    """Give the rows at one width, with only the columns that hold anything."""
    used = sorted({index for _, row in lines for index, cell in enumerate(row) if cell})
    check_count(len(used), _MAX_COLUMNS, "columns")
    check_count(len(used) * len(lines), MAX_SHEET_CELLS, "cells")
    return [[row[index] if index < len(row) else "" for index in used] for _, row in lines]


def sheets_in(name: str, grid: Iterable[Numbered]) -> list[Sheet]:
    lines: list[Numbered] = []
    cells = 0
    for number, row in grid:
        cells += len(row) + 1
        check_count(cells, MAX_SHEET_CELLS, "cells")
        if any(tidied := [_tidy(cell) for cell in row]):
            lines.append((number, tidied))
    if not lines:
        return []
    headers = _headers([row for _, row in lines])
    before = lines[: headers[0]] if headers else lines
    first = first_data_row(_used_columns(before)) if before else None
    # A few rows over a header are its titles. More, with rolls in them, are a table of their own.
    if not headers or (first is not None and len(before) - first > 3):
        start = first or 0
        if start and _filled(before[start - 1][1]) > 1:
            start -= 1
        headers.insert(0, start)

    sheets = []
    above = lines[: headers[0]]
    for start, end in pairwise([*headers, len(lines)]):
        titled = end < len(lines) and end - start > 1 and _filled(lines[end - 1][1]) == 1
        last = end - 1 if titled else end
        part = lines[start:last]
        titles = [" ".join(filter(None, row)) for _, row in above]
        own = len(headers) == 1 or bool(titles)
        title = titles[-1] if titles and len(headers) > 1 else name
        sheets.append(Sheet(title, _used_columns(part), [number for number, _ in part], titles, own))
        above = lines[last:end]
    return sheets


def _headers(rows: list[Row]) -> list[int]:
    found: list[int] = []
    for index, row in enumerate(rows):
        kind = None if any(cell.isdigit() for cell in row) else heading_kind(row)
        if kind == "table" and not _heads_rolls(row, rows[index + 1 : index + 8], rows[found[-1]] if found else None):
            continue
        if kind:
            # Of two headers in a row, the first was a title.
            if found and found[-1] == index - 1:
                found.pop()
            found.append(index)
    return found


def _heads_rolls(row: Row, below: list[Row], last_header: Row | None) -> bool:
    """Tell a header from a row that only holds dice, such as `Wolf, 2d4`."""
    dice = [column for column, cell in enumerate(row) if dice_in(cell)]
    if not dice or any(cell.lower() in ("roll", "weight", "d%") for cell in row):
        return True
    if last_header:
        dice = [column for column in dice if column == 0 or dice_in("".join(last_header[column : column + 1]))]
    return any(read_span(cell) for column in dice for other in below for cell in other[column : column + 1])
