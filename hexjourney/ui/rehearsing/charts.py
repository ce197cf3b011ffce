"""Chances as bars with their intervals, a histogram, and the verdict's badge."""

import math
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from hexjourney.rehearsal.odds import Chance, percent
from hexjourney.ui.kit.theme import colours

Cell = str | Chance
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_GOOD_NEWS = ("Wins", "Arrives")
_GAP = 14


class OddsTable(QWidget):
    """Rows of text and chances. A chance is a bar with a whisker for its interval, and both in figures."""

    def __init__(self, *headings: str) -> None:
        super().__init__()
        self.headings = headings
        self.rows: Sequence[Sequence[Cell]] = ()
        self.setMinimumWidth(240)

    def _line(self) -> int:
        return self.fontMetrics().height() + 7

    def show_rows(self, rows: Sequence[Sequence[Cell]]) -> None:
        self.rows = rows
        self.setFixedHeight(self._line() * (len(rows) + 1 if self.headings else len(rows)))
        self.setAccessibleDescription("\n".join(", ".join(map(str, cells)) for cells in (self.headings, *rows)))
        self.update()

    def _widths(self) -> list[float]:
        """Share out the width. Text takes what it needs, and the bars have the rest, or else the first column."""
        measure = self.fontMetrics().horizontalAdvance
        widths = list[float]()
        for index, cells in enumerate(zip(*self.rows, strict=True)):
            texts = [cell for cell in (*cells, *self.headings[index : index + 1]) if isinstance(cell, str)]
            needed = min(0.45 * self.width(), max(map(measure, texts), default=0) + _GAP + 2)
            widths.append(0 if isinstance(cells[0], Chance) else needed)
        spare = self.width() - sum(widths)
        bars = widths.count(0)
        return [width or spare / bars for width in widths] if bars else [widths[0] + spare, *widths[1:]]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows:
            return
        theme = colours()
        line = self._line()
        widths = self._widths()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, cells in enumerate([self.headings, *self.rows] if self.headings else self.rows):
                for index, cell in enumerate(cells):
                    gap = _GAP if index < len(cells) - 1 else 0
                    box = QRectF(sum(widths[:index]), number * line, widths[index] - gap, line)
                    if isinstance(cell, Chance):
                        good = (self.headings[index] if self.headings else cells[0]) in _GOOD_NEWS
                        self._paint_chance(painter, box, cell, theme.good if good else theme.foes)
                    else:
                        painter.setPen(QColor(theme.quiet if cells is self.headings else theme.text))
                        text = self.fontMetrics().elidedText(cell, Qt.TextElideMode.ElideRight, int(box.width()))
                        painter.drawText(box, _LEFT, text)

    def _paint_chance(self, painter: QPainter, box: QRectF, chance: Chance, colour: str) -> None:
        theme = colours()
        measure = self.fontMetrics().horizontalAdvance
        figure = measure(">99%") + 6
        interval = measure("99–100%") + 10 if box.width() > 170 else 0
        painter.setPen(QColor(theme.text))
        painter.drawText(QRectF(box.left(), box.top(), figure - 4, box.height()), _RIGHT, percent(chance.share))
        if interval:
            painter.setPen(QColor(theme.quiet))
            painter.drawText(box.adjusted(box.width() - interval + 6, 0, 0, 0), _LEFT, chance.interval)
        middle = box.center().y()
        track = QRectF(box.left() + figure + 4, middle - 5, box.width() - figure - interval - 6, 10)
        painter.setPen(Qt.PenStyle.NoPen)
        for share, fill in (1, theme.raised), (chance.share, colour):
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(QRectF(track.left(), track.top(), track.width() * share, 10), 2, 2)
        low, high = (track.left() + track.width() * share for share in (chance.low, chance.high))
        painter.setPen(QPen(QColor(theme.text), 1))
        painter.drawLine(QPointF(low, middle), QPointF(high, middle))
        for x in low, high:
            painter.drawLine(QPointF(x, middle - 3), QPointF(x, middle + 3))


class Histogram(QWidget):
    """How often each length came up. The rare longest share the last bar, so that they do not flatten the rest."""

    def __init__(self, steps: Sequence[float]) -> None:
        super().__init__()
        self._steps = steps
        self._step = steps[0]
        self._first = 0
        self.bars: list[int] = []
        self._overflows = False
        self.setMinimumHeight(84)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def show_values(self, values: Sequence[float]) -> None:
        self.bars = []
        ordered = sorted(values)
        if ordered:
            least = ordered[0]
            most = ordered[int(0.99 * (len(ordered) - 1))]
            self._step = next((step for step in self._steps if most - least <= 24 * step), math.ceil(most / 24))
            self._first, last = (int(value / self._step + 1e-6) for value in (least, most))
            counts = Counter(min(last, int(value / self._step + 1e-6)) for value in ordered)
            self.bars = [counts[index] for index in range(self._first, last + 1)]
            self._overflows = ordered[-1] >= (last + 1) * self._step
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        theme = colours()
        line = self.fontMetrics().height()
        plot = QRectF(self.rect()).adjusted(14, 2, -14, -line - 3)
        width = min(48, plot.width() / len(self.bars))
        every = math.ceil(40 / width)
        top = max(self.bars)
        with QPainter(self) as painter:
            for index, count in enumerate(self.bars):
                x = plot.left() + index * width
                height = max(1, plot.height() * count / top) if count else 0
                painter.fillRect(QRectF(x + 1, plot.bottom() - height, width - 2, height), QColor(theme.party))
                if (self._first + index) % every == 0 or len(self.bars) < every:
                    more = "+" if self._overflows and index == len(self.bars) - 1 else ""
                    text = f"{(self._first + index) * self._step:g}{more}"
                    painter.setPen(QColor(theme.quiet))
                    box = QRectF(x + width / 2 - 30, plot.bottom() + 3, 60, line)
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            painter.setPen(QColor(theme.border))
            painter.drawLine(plot.bottomLeft(), plot.bottomRight())


class GradeBadge(QLabel):
    """A grade, as a word on its colour."""

    def __init__(self, size: int = 0) -> None:
        super().__init__()
        self._size = f"font-size: {size}px; padding: 5px 12px;" if size else "padding: 2px 8px;"
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_grade(self, grade: str) -> None:
        if grade != self.text():
            theme = colours()
            by_grade = {"Easy": theme.good, "Fair": theme.accent, "Hard": theme.warning, "Stalemate": theme.quiet}
            look = f"background: {by_grade.get(grade, theme.danger)}; color: {theme.on_accent}; font-weight: 600;"
            self.setStyleSheet(f"QLabel {{ {look} border-radius: 5px; {self._size} }}")
            self.setText(grade)
        self.setVisible(bool(grade))
