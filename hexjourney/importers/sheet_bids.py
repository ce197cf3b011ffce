"""Bidding for sheets: how well rows fit a table, a key or a bestiary."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import partial

from hexjourney.core.dice import pool
from hexjourney.core.errors import Refusal
from hexjourney.importers.bids import CONVINCING, Bid
from hexjourney.importers.columns import SAMPLE, guess_reading, heading_kind, hex_share
from hexjourney.importers.found import HOLDINGS, SHEET_HOLDS, Source
from hexjourney.importers.rolls import dice_in, is_blank, read_span, settle
from hexjourney.importers.sheets import Sheet

_MOST_FACES = 10_000


def sheet_bids(source: Source, *, trust: float = 1, left_over: int = 0, signed: bool = False) -> Iterator[Bid]:
    """Bid for what a reader cut out of a file, as it was guessed. A lone sheet is also offered as each other kind.

    `trust` is how sure the reader is of its own format, and `left_over` counts the lines that are in no sheet.
    """
    bid = partial(_bid, trust=trust, left_over=left_over, signed=signed)
    yield replace(bid(source), last_resort=True)
    if len(source.sheets) != 1 or source.maps:
        return
    (sheet,) = source.sheets
    for kind in SHEET_HOLDS:
        if kind != sheet.reading.kind:
            other = copy(sheet)
            other.reading = guess_reading(sheet.rows, kind)
            # What a header plainly says, or the reader set aside, is read otherwise only if she asks.
            settled = sheet.reading.kind == "skip" or _is_plain(sheet)
            yield bid(Source(source.name, sheets=[other], left=source.left), trust=0 if settled else trust)


def _bid(source: Source, *, trust: float, left_over: int, signed: bool) -> Bid:
    sheets = [sheet for sheet in source.sheets if sheet.reading.kind != "skip"]
    mapped = sum(int((found.cells > 0).sum()) for found in source.maps)
    taken = mapped + sum(map(_lines, sheets))
    fit = (mapped + sum(_fit(sheet) * _lines(sheet) for sheet in sheets)) / max(1, taken) if trust else 0
    skipped = sum(_lines(sheet) for sheet in source.sheets if sheet.reading.kind == "skip")
    holds = source.holds()
    title = " and ".join(HOLDINGS[holding] for holding in holds) or "a sheet"
    return Bid(title, holds, lambda: source, fit * trust, taken, left_over + skipped, signed)


def _lines(sheet: Sheet) -> int:
    return len(sheet.rows) + len(sheet.above)


def _is_plain(sheet: Sheet) -> bool:
    return sheet.reading.header and heading_kind(sheet.rows[0]) == sheet.reading.kind


def _fit(sheet: Sheet) -> float:
    # A list has no header in the file, and the one that its reader gave it proves nothing.
    is_list = sheet.reading.kind == "table" and sheet.numbers[0] == 0
    if _is_plain(sheet) and not is_list:
        return 1
    if sheet.reading.kind == "table":
        return max((_roll_fit(sheet, column) for column in sheet.reading.columns("roll")), default=0)
    if sheet.reading.kind == "key":
        return _key_fit(sheet)
    named = set(sheet.reading.roles) - {"detail", "ignored", "notes", "weight"}
    return CONVINCING if len(named) > 2 else 0


def _roll_fit(sheet: Sheet, column: int) -> float:
    """Judge a column that no heading calls rolls: a die's faces each come once, and none is missing."""
    cells = [row[column] for _, row in sheet.body() if not is_blank(row[column])]
    spans = [span for span in map(read_span, cells) if span]
    if not spans:
        return 0
    if any(map(dice_in, [sheet.headings[column], *sheet.above, sheet.name])):
        return 1
    try:
        dice, ranges = settle(spans, "")
        faces = pool(dice).maximum - pool(dice).minimum + 1
    except Refusal:
        return 0
    if not 1 < faces <= _MOST_FACES:
        return 0
    covered: set[int] = set()
    fresh = 0
    for low, high in ranges:
        if low not in covered:
            fresh += 1
            covered.update(range(low, high + 1))
    # Subheadings and wrapped results stand between the rolls of many a true table, so they count for little.
    rolled = (1 + len(spans) / len(cells)) / 2
    return rolled * fresh / len(spans) * min(1, len(covered) / faces)


def _key_fit(sheet: Sheet) -> float:
    """Judge rows that no heading calls a key. Without a leading zero, hex numbers may be years or prices."""
    reading = sheet.reading
    cells = [reading.cell(row, "hex") for row in sheet.rows[reading.header : SAMPLE]]
    padded = any(cell.startswith("0") for cell in cells)
    # Numbers with only terrain beside them are also how Text Mapper writes a map.
    worded = bool(reading.columns("feature", "landmark", "title", "text", "detail"))
    return hex_share(cells) * (0.95 if padded else 0.6) * (1 if worded else 0.75)
