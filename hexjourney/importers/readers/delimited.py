"""Reading CSV, TSV and cells copied from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from hexjourney.core.errors import Refusal
from hexjourney.importers.bids import Bid, SourceFile
from hexjourney.importers.columns import heading_kind
from hexjourney.importers.found import Source
from hexjourney.importers.limits import MAX_BYTES
from hexjourney.importers.sheet_bids import sheet_bids
from hexjourney.importers.sheets import MARKED_UP, NOTE_SUFFIXES, SHEET_SUFFIXES, Sheet, sheets_in


class DelimitedReader:
    def bids(self, file: SourceFile) -> Iterator[Bid]:
        if file.syntax != "text":
            return
        signed = file.suffix in SHEET_SUFFIXES
        if not signed and (file.suffix in NOTE_SUFFIXES or MARKED_UP.search(file.text)):
            return
        try:
            sheets = read_delimited(file.text, file.name)
        except Refusal:
            # Prose is no damaged sheet for having an odd quotation mark.
            if signed or "\t" in file.text:
                raise
            return
        known = [sheet for sheet in sheets if sheet.reading.kind != "skip"]
        wide = any(len(sheet.rows[0]) > 1 for sheet in sheets)
        if not (known or (sheets and (signed or file.pasted))):
            return
        # Cells copied from a spreadsheet have tabs between them. Commas alone may be those of a sentence in a list.
        plain = bool(known) and wide and ("\t" in file.text or any(heading_kind(sheet.rows[0]) for sheet in known))
        signed = signed or plain
        yield from sheet_bids(Source(file.name, sheets=sheets), trust=1 if signed else 0.8, signed=signed)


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
    """Pick the delimiter that gives the most rows of one width. The csv module's own guess fails on a title row."""

    def agreement(delimiter: str) -> tuple[int, int]:
        rows = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max("\t;,|", key=agreement)
