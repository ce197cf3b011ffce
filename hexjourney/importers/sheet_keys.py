"""A hex key from a sheet."""

import re

import numpy as np

from hexjourney.core.hexes import Bounds, Hex, Layout
from hexjourney.importers.columns import Row, SheetReading
from hexjourney.importers.flags import detail_lines, is_answer
from hexjourney.importers.found import FoundMap, Report, SourceTerrain
from hexjourney.importers.limits import MAX_TERRAINS, check_count
from hexjourney.importers.rolls import DASHES
from hexjourney.importers.sheets import Sheet
from hexjourney.world.maps import HexMap, Numbering, check_size

_LETTERED = re.compile(r"([a-z]{1,2})[ .-]?(\d{1,3})")


def read_key(sheet: Sheet, onto: HexMap | None) -> FoundMap:
    """The key as a map: laid over `onto` by that map's numbers, or with none, just large enough to hold it."""
    reading = sheet.reading
    left = Report()
    style = onto.numbering if onto else Numbering()
    body = list(sheet.body())
    typed = _repaired_numbers([_bare(reading.cell(row, "hex")) for _, row in body], left)
    # Spreadsheets drop leading zeros, so the longest number shows how many digits the row has.
    longest = max((len(part) for each in typed for part in each if part.isdigit()), default=0)
    digits = max(2, min(4, (longest + 1) // 2))
    placed: list[tuple[int, int, Row]] = []
    for (number, row), named in zip(body, typed, strict=True):
        for part in named:
            if numbers := _numbers(reading, row, part, digits, style.row_first):
                placed.append((numbers[0] - style.column_shift, numbers[1] - style.row_shift, row))
            else:
                left.add("Rows with no hex number", f"line {number} ({next(filter(None, row))})")
    if onto:
        layout = onto.layout
        bounds = onto.bounds
    else:
        layout = Layout()
        bounds = Bounds.around([each[0] for each in placed] or [1], [each[1] for each in placed] or [1])
        check_size(bounds.columns, bounds.rows)
    found = FoundMap(sheet.name, layout, bounds, np.zeros((bounds.rows, bounds.columns), np.int16), [], left=left)
    found.numbering = Numbering(digits=digits)

    terrains: dict[str, int] = {}
    for column, line, row in placed:
        at = layout.hex(column, line)
        if onto and not onto.holds(at):
            left.add(f"Hexes that are not on “{onto.name}”", onto.number(at))
            continue
        cell = line - bounds.top, column - bounds.left
        if (terrain := reading.cell(row, "terrain")) and not found.cells[cell]:
            check_count(len(terrains), MAX_TERRAINS, "different terrains")
            found.cells[cell] = terrains.setdefault(terrain, len(terrains) + 1)
        _add_contents(found, at, sheet, row)
    found.terrains = [SourceTerrain(name, " ".join(name.capitalize().split()), name) for name in terrains]
    return found


def _add_contents(found: FoundMap, at: Hex, sheet: Sheet, row: Row) -> None:
    """Add a row's places and text. A key is the GM's own paper, so a place is secret unless the row says otherwise."""
    reading = sheet.reading
    places = []
    details = []
    for heading, role, cell in zip(sheet.headings, reading.roles, row, strict=True):
        if role == "detail" or (role == "landmark" and is_answer(cell)):
            details.append((heading, cell))
        elif role in ("feature", "landmark") and cell:
            places.append((" ".join(cell.split()), role))
    lines, flagged = detail_lines(details)
    for name, role in places:
        if role == "landmark":
            found.add_feature(at, "", name, visibility=flagged or "open")
        else:
            found.add_feature(at, "", name, visibility="landmark" if flagged == "landmark" else "secret")
    title = reading.cell(row, "title") or next((name for name, _ in places), "")
    text = "\n\n".join(filter(None, [*(row[index] for index in reading.columns("text")), *lines]))
    if title or text:
        found.add_key(at, title, text)


def _bare(cell: str) -> str:
    typed = re.sub(r"hex(es)?|#|\[\[|]]", "", cell.translate(DASHES).lower()).strip("'() ")
    return typed if re.fullmatch(r"\d{3}\.000", typed) else re.sub(r"^(\d{3,})[.,]0+$", r"\1", typed)


def _repaired_numbers(cells: list[str], left: Report) -> list[list[str]]:
    """The hex numbers in each cell, read in the light of the whole column."""
    lettered = sum(1 for cell in cells if _LETTERED.fullmatch(cell))
    if 2 * lettered > len(cells):
        left.add("The letters of columns, which are now numbers: A is 1")
        cells = [_numbered(cell) for cell in cells]
    # A spreadsheet takes 03.01, 03.10 and 03.00 for decimals, and leaves 3.01, 3.1 and 3.
    elif any(re.fullmatch(r"\d[.,]0\d", cell) for cell in cells):
        decimals = (re.fullmatch(r"(\d\d?)(?:[.,](\d))?", cell) for cell in cells)
        cells = [f"{n[1]}.{n[2] or 0}0" if n else cell for n, cell in zip(decimals, cells, strict=True)]
    return [_listed_numbers(cell) for cell in cells]


def _numbered(cell: str) -> str:
    if not (found := _LETTERED.fullmatch(cell)):
        return cell
    column = sum((ord(letter) - ord("a") + 1) * 26**place for place, letter in enumerate(reversed(found[1])))
    return f"{column} {found[2]}"


def _listed_numbers(cell: str) -> list[str]:
    """Split a cell into the hex numbers that it lists.

    `0303, 0304` is two hexes and `0401-0403` three, not a column and a row.
    """
    if re.fullmatch(r"\d{4}( ?[,;/& ] ?\d{4})+", cell):
        return re.findall(r"\d{4}", cell)
    if run := re.fullmatch(r"(\d\d)(\d\d) ?- ?(\d\d)(\d\d)", cell):
        left, top, right, bottom = map(int, run.groups())
        if left != right and top != bottom:
            return [""]
        return [f"{x:02}{y:02}" for x in range(left, right + 1) for y in range(top, bottom + 1)] or [""]
    return [cell]


def _numbers(reading: SheetReading, row: Row, typed: str, digits: int, row_first: bool) -> tuple[int, int] | None:
    """Read the column and row of a key's row.

    A plain hex number is what the GM knows. One with a dot may have lost a zero, so x and y come before it.
    """
    x, y = (re.fullmatch(r"(-?\d{1,6})(?:[.,]0+)?", reading.cell(row, role)) for role in "xy")
    if re.fullmatch(r"\d{1,8}", typed) and (len(typed) > 2 or not (x and y)):
        first, second = divmod(int(typed), 10**digits)
    elif x and y:
        return int(x[1]), int(y[1])
    elif pair := re.fullmatch(r"(-?\d{1,6})(?:[ .,:;/x]{1,3}|-)(-?\d{1,6})", typed) or re.fullmatch(
        r"(-\d\d)(\d\d)", typed
    ):
        first = int(pair[1])
        second = int(pair[2])
    else:
        return None
    return (second, first) if row_first else (first, second)
