"""A scene as a PDF, on one page or tiled over several."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter, QPdfWriter

from hexjourney.core.errors import Refusal
from hexjourney.core.files import written_whole
from hexjourney.core.hexes import SQRT3
from hexjourney.presentation.scene import Scene
from hexjourney.render.lettering import INK, font
from hexjourney.render.sheet import Report, paint_into, sheet_rect, start_qt

Paper = Literal["a4", "letter"]
MAX_PAGES = 400
DOTS_PER_INCH = 300
_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_MM = DOTS_PER_INCH / 25.4
_MARGIN = 10 * _MM
_FOOT = 7 * _MM
_OVERLAP = 6 * _MM


def pdf_bytes(buffer: QBuffer) -> bytes:
    """What a finished `QPdfWriter` wrote."""
    # Qt 6.8.0 leaves the document's information unclosed. The mend is the same length, so offsets hold.
    return bytes(buffer.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped /False>>\n", 1)


@contextmanager
def pdf_pages(path: Path, title: str, paper: Paper, landscape: bool) -> Iterator[tuple[QPdfWriter, QPainter]]:
    """Open a PDF with no margins, in units of `DOTS_PER_INCH`. It becomes `path` only if the block succeeds."""
    start_qt()
    with written_whole(path) as scratch:
        # Qt does not report a failed write, so the file is made in memory.
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(title)
        writer.setCreator("Hexjourney")
        writer.setResolution(DOTS_PER_INCH)
        turn = QPageLayout.Orientation.Landscape if landscape else QPageLayout.Orientation.Portrait
        writer.setPageLayout(QPageLayout(QPageSize(_PAPERS[paper]), turn, QMarginsF()))
        with QPainter(writer) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            yield writer, painter
        scratch.write_bytes(pdf_bytes(buffer))


def _room(paper: Paper, landscape: bool) -> QSizeF:
    """The size of a page within its margins and above its foot."""
    page = QPageSize(_PAPERS[paper]).size(QPageSize.Unit.Millimeter) * _MM
    return (page.transposed() if landscape else page) - QSizeF(2 * _MARGIN, 2 * _MARGIN + _FOOT)


def tiling(scene: Scene, paper: Paper, hex_mm: float) -> tuple[int, int, bool]:
    """The fewest pages across and down, and whether they are landscape, for hexes this wide from side to side."""
    if not 3 <= hex_mm <= 150:
        raise Refusal(f"A printed hex can be 3 to 150 mm across, not {hex_mm:g}.")
    size = sheet_rect(scene).size() * (hex_mm * _MM / SQRT3)

    def pages(landscape: bool) -> tuple[int, int, bool]:
        room = _room(paper, landscape)
        across, down = (
            max(1, math.ceil((whole - _OVERLAP) / (page - _OVERLAP)))
            for whole, page in ((size.width(), room.width()), (size.height(), room.height()))
        )
        return across, down, landscape

    return min(pages(True), pages(False), key=lambda way: way[0] * way[1])


def export_pdf(
    scene: Scene, path: Path, paper: Paper = "a4", hex_mm: float | None = None, report: Report = lambda _: None
) -> None:
    """Write a map on one page, or with `hex_mm` at that size over pages that overlap a little."""
    whole = sheet_rect(scene)
    if hex_mm is None:
        across = down = 1
        landscape = whole.width() > whole.height()
    else:
        across, down, landscape = tiling(scene, paper, hex_mm)
    if across * down > MAX_PAGES:
        raise Refusal(f"At that size the map would take {across * down:,} pages, and the limit is {MAX_PAGES}.")
    room = QRectF(_MARGIN, _MARGIN, 0, 0)
    room.setSize(_room(paper, landscape))
    with pdf_pages(path, scene.title, paper, landscape) as (writer, painter):
        for page in range(across * down):
            report(page / (across * down))
            row, column = divmod(page, across)
            part = whole
            where = ""
            if hex_mm is not None:
                radius = hex_mm * _MM / SQRT3
                step = (room.size() - QSizeF(_OVERLAP, _OVERLAP)) * (1 / radius)
                part = QRectF(whole.topLeft(), room.size() * (1 / radius)).translated(
                    column * step.width(), row * step.height()
                )
                where = f"Row {row + 1} of {down}, column {column + 1} of {across}"
            if page:
                writer.newPage()
            covered = paint_into(painter, scene, room, part)
            foot = QRectF(covered.left(), covered.bottom(), covered.width(), _FOOT)
            painter.setPen(QColor(INK))
            painter.setFont(font(round(3.6 * _MM)))
            painter.drawText(foot, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, scene.title[:60])
            painter.drawText(foot, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, where)
        report(1)
