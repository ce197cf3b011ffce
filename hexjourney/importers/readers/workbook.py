"""Reading Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from hexjourney.core.errors import Refusal
from hexjourney.importers.bids import Bid, SourceFile
from hexjourney.importers.found import Source
from hexjourney.importers.limits import check_bytes
from hexjourney.importers.sheet_bids import sheet_bids
from hexjourney.importers.sheets import Sheet, sheets_in


class WorkbookReader:
    def bids(self, file: SourceFile) -> Iterator[Bid]:
        if file.syntax == "archive" and (sheets := read_workbook(file.content)):
            yield from sheet_bids(Source(file.name, sheets=sheets), signed=True)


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
