"""A gazetteer as a PDF: the map on its first page, and then a document in two columns."""

from pathlib import Path

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPdfWriter, QPen

from hexjourney.exports.pdf import DOTS_PER_INCH, Paper, pdf_pages
from hexjourney.exports.typeset import ACCENT, QUIET, RULE, Typesetter
from hexjourney.presentation.documents import Document, SectionEntry
from hexjourney.presentation.scene import Scene
from hexjourney.render.lettering import INK, font
from hexjourney.render.sheet import Report, paint_into

_SCALE = DOTS_PER_INCH / 96
_MARGIN = 56
_GUTTER = 26
_GAP = 11
_HEADING = 46
Align = Qt.AlignmentFlag


class _Book:
    def __init__(self, writer: QPdfWriter, painter: QPainter, title: str) -> None:
        self.writer = writer
        self.painter = painter
        self.title = title
        painter.scale(_SCALE, _SCALE)
        page = QRectF(0, 0, writer.width() / _SCALE, writer.height() / _SCALE)
        self.room = page.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - 8)
        self.width = (self.room.width() - _GUTTER) / 2
        self.text = Typesetter()
        self.section = ""
        self.page = 1
        self.column = 0
        self.top = self.y = self.room.top()

    def write(self, box: QRectF, text: str, size: int, colour: str, align: Align, italic: bool = False) -> None:
        self.painter.setFont(font(size, italic=italic))
        self.painter.setPen(QColor(colour))
        fitted = QFontMetricsF(font(size, italic=italic)).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        self.painter.drawText(box, align | Align.AlignVCenter | Qt.TextFlag.TextSingleLine, fitted)

    def strip(self, top: float, height: float) -> QRectF:
        return QRectF(self.room.left(), top, self.room.width(), height)

    def cover(self, subtitle: str, scene: Scene) -> None:
        top = self.room.top()
        self.write(self.strip(top, 56), self.title, 38, INK, Align.AlignHCenter)
        self.write(self.strip(top + 54, 24), subtitle, 15, QUIET, Align.AlignHCenter, italic=True)
        paint_into(self.painter, scene, self.room.adjusted(-24, 96, 24, 0))

    def _turn_page(self) -> None:
        self.writer.newPage()
        self.page += 1
        self.column = 0
        self.top = self.y = self.room.top()
        foot = self.strip(self.room.bottom() + 14, 18)
        self.write(foot.adjusted(0, 0, -60, 0), f"{self.title} · {self.section}", 10, QUIET, Align.AlignLeft, True)
        self.write(foot, str(self.page), 11, QUIET, Align.AlignRight)

    def _next_column(self) -> None:
        if self.column:
            self._turn_page()
        else:
            self.column = 1
            self.y = self.top

    def begin(self, section: str, own_page: bool) -> None:
        """Start a section. Without its own page, the heading goes on in the column."""
        self.section = section
        if own_page:
            self._turn_page()
            box = self.strip(self.y, _HEADING - 12)
            size = 26
            self.top += _HEADING
        else:
            if self.y + 4 * _HEADING > self.room.bottom():
                self._next_column()
            box = QRectF(self._left(), self.y, self.width, _HEADING - 12)
            size = 20
        self.write(box, section, size, ACCENT, Align.AlignLeft)
        self.painter.setPen(QPen(QColor(RULE), 1))
        self.painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()))
        self.y += _HEADING

    def _left(self) -> float:
        return self.room.left() + self.column * (self.width + _GUTTER)

    def add(self, entry: SectionEntry) -> None:
        """Draw an entry. An entry is kept whole, unless it is longer than a column."""
        text = self.text
        whole = self.room.height() - _HEADING
        text.setPageSize(QSizeF(self.width, -1))
        text.set_entry(entry)
        height = text.size().height()
        if self.y > self.top and self.y + height > self.room.bottom():
            self._next_column()
        if height <= whole:
            self._draw(0, height)
            return
        text.setPageSize(QSizeF(self.width, whole))
        for part in range(text.pageCount()):
            if part:
                self._next_column()
            # A line that only touched the clip would be written, unseen, on both pages.
            self._draw(part * whole, whole - 1)

    def _draw(self, start: float, height: float) -> None:
        self.painter.save()
        self.painter.translate(self._left(), self.y - start)
        self.text.drawContents(self.painter, QRectF(0, start, self.width, height))
        self.painter.restore()
        self.y += height + _GAP


def export_book(document: Document, scene: Scene, path: Path, paper: Paper, report: Report = lambda _: None) -> None:
    done = 0
    total = 1 + sum(len(section.entries) for section in document.sections)
    with pdf_pages(path, document.title, paper, False) as (writer, painter):
        book = _Book(writer, painter, document.title)
        report(0)
        book.cover(document.subtitle, scene)
        for section in document.sections:
            book.begin(section.title, own_page=not done or len(section.entries) > 12)
            for entry in section.entries:
                done += 1
                report(done / total)
                book.add(entry)
