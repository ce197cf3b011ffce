"""Grids of text from CSV, TSV and xlsx, cut into one sheet for each header."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice, pairwise
from typing import Any

from hexjourney.core.errors import Refusal
from hexjourney.importers.columns import Reading, Row, first_data_row, guess_reading, heading_kind
from hexjourney.importers.limits import MAX_BYTES, MAX_SHEET_CELLS, check_bytes, check_count
from hexjourney.importers.rolls import dice_in, read_span

# A spreadsheet may run a cell that starts like this, so an export puts an apostrophe before it.
FORMULA = re.compile(r"'*[\s\ufeff]*[=+\-@＝＋－＠]")
# A Text Mapper block, or the rule under a Markdown table's header.
MARKED_UP = re.compile(r"^[ >]*(```|~~~)text-mapper|^(?=.*\|)(?=.*-)[-|: >\t]{3,}$", re.MULTILINE)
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
    reading: Reading = field(init=False)

    def __post_init__(self) -> None:
        self.reading = guess_reading(self.rows)

    @property
    def headings(self) -> Row:
        return self.rows[0] if self.reading.header else [""] * len(self.rows[0])

    def body(self) -> Iterator[Numbered]:
        return islice(zip(self.numbers, self.rows, strict=True), self.reading.header, None)


def _tidy(cell: str) -> str:
    cell = cell.replace("\xa0", " ").strip()
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _squared(lines: list[Numbered]) -> list[Row]:
    """The columns that hold anything."""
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
    first = first_data_row(_squared(before)) if before else None
    # A few rows over a header are its titles. More, with rolls in them, are a table of their own.
    if not headers or (first is not None and len(before) - first > 3):
        has_header = bool(first) and sum(map(bool, before[(first or 1) - 1][1])) > 1
        headers.insert(0, (first or 0) - has_header)

    sheets, above = [], lines[: headers[0]]
    for start, end in pairwise([*headers, len(lines)]):
        titled = end < len(lines) and end - start > 1 and sum(map(bool, lines[end - 1][1])) == 1
        part = lines[start : end - titled]
        titles = [" ".join(filter(None, row)) for _, row in above]
        own = len(headers) == 1 or bool(titles)
        title = titles[-1] if titles and len(headers) > 1 else name
        sheets.append(Sheet(title, _squared(part), [number for number, _ in part], titles, own))
        above = lines[end - titled : end]
    return sheets


def _headers(rows: list[Row]) -> list[int]:
    found: list[int] = []
    for index, row in enumerate(rows):
        kind = None if any(cell.isdigit() for cell in row) else heading_kind(row)
        if kind == "table" and not _heads_rolls(row, rows[index + 1 : index + 8], rows[found[-1]] if found else None):
            continue
        if kind:
            # Of two headers in a row, the first was a title.
            found[len(found) - (found[-1:] == [index - 1]) :] = [index]
    return found


def _heads_rolls(row: Row, below: list[Row], last_header: Row | None) -> bool:
    """Tells a header from a row that only holds dice, such as `Wolf, 2d4`."""
    dice = [column for column, cell in enumerate(row) if dice_in(cell)]
    if not dice or any(cell.lower() in ("roll", "weight", "d%") for cell in row):
        return True
    if last_header:
        dice = [column for column in dice if column == 0 or dice_in("".join(last_header[column : column + 1]))]
    return any(read_span(cell) for column in dice for other in below for cell in other[column : column + 1])


def read_delimited(text: str, name: str) -> list[Sheet]:
    csv.field_size_limit(MAX_BYTES)
    delimiter = _delimiter(text)
    # A spreadsheet quotes a whole cell or none of it, so `"Old Tom" the miller` between tabs means its marks.
    literal = delimiter == "\t" and re.search(r'(^|\t)"[^"\t\n]+" *[^"\s]', text, re.MULTILINE)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, quotechar=None if literal else '"'
    )
    if not literal and text.count('"') % 2 and re.search(r'(^|[,;\t])"[^"]*\Z', text, re.MULTILINE):
        line = text.count("\n", 0, text.rindex('"')) + 1
        raise Refusal(f"It is truncated or damaged: the quotation mark on line {line} is never closed.")
    return sheets_in(name, ((reader.line_num, row) for row in reader))


def _delimiter(text: str) -> str:
    """The one that gives the most rows of one width. The csv module's own guess fails on a title row."""

    def agreement(delimiter: str) -> tuple[int, int]:
        rows = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max("\t;,|", key=agreement)


def read_workbook(content: bytes) -> list[Sheet]:
    import openpyxl  # type: ignore[import-untyped, unused-ignore]

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()))
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal("It is an archive or a document, not an Excel workbook. Save a sheet as .xlsx or .csv.")
    sheets = []
    with warnings.catch_warnings(action="ignore"):
        pages: list[Any] = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        for page in pages:
            # The size that a workbook states for a sheet is often wrong.
            page.reset_dimensions()
            sheets += sheets_in(page.title, enumerate(([_shown(cell) for cell in row] for row in page.rows), 1))
    return sheets


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        month_and_year = "d" not in cell.number_format.lower()
        return f"{value.month}-{value:%y}" if month_and_year else value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
