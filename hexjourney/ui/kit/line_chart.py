"""A small line chart over the parts of days, with an optional band around each line."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from hexjourney.core.calendar import DAY_PARTS
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import tip

_STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_Align = Qt.AlignmentFlag
_PARTS_A_DAY = len(DAY_PARTS)


class Series(NamedTuple):
    """A value for each part of a day, or None for a gap. `low` and `high`, if given, bound a band."""

    name: str
    values: Sequence[float | None]
    low: Sequence[float] = ()
    high: Sequence[float] = ()


def series_pen(index: int) -> QPen:
    """Make the pen of a line. Lines differ in their dashes as well as in colour."""
    theme = colours()
    palette = (theme.party, theme.foes, theme.good, theme.warning, theme.quiet)
    return QPen(QColor(palette[index % len(palette)]), 1.8, _STYLES[index % len(_STYLES)], Qt.PenCapStyle.RoundCap)


def _part_text(number: int) -> str:
    day, part = divmod(number, _PARTS_A_DAY)
    return f"Day {day + 1}, {DAY_PARTS[part]}"


class LineChart(QWidget):
    def __init__(self, when_empty: str = "") -> None:
        super().__init__()
        self.series: Sequence[Series] = ()
        self._when_empty = when_empty
        self._first = 0
        self._named: Callable[[int], str] = str
        self.setMinimumHeight(96)

    def sizeHint(self) -> QSize:
        return QSize(280, 130)

    def show_series(self, series: Sequence[Series], first: int = 0, named: Callable[[int], str] | None = None) -> None:
        """Draw these lines. `first` numbers the part of their first values, and `named` words one for the tooltip."""
        self.series = series
        self._first = first
        self._named = named or _part_text
        self.update()

    def _count(self) -> int:
        return max((len(each.values) for each in self.series), default=0)

    def _plot(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(26, line + 8, -8, -line - 2)

    def _x(self, index: int) -> float:
        plot = self._plot()
        return plot.left() + plot.width() * index / max(_PARTS_A_DAY, self._count() - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        plot = self._plot()
        count = self._count()
        numbers = [n for each in self.series for n in (*each.values, *each.low, *each.high) if n is not None]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = self.font()
            font.setPointSizeF(font.pointSizeF() * 0.88)
            painter.setFont(font)
            if count < 2 or not numbers:
                painter.setPen(QColor(theme.quiet))
                painter.drawText(self.rect(), _Align.AlignCenter | Qt.TextFlag.TextWordWrap, self._when_empty)
                return
            step = 5 * math.ceil((max(1, *numbers) - min(0, *numbers)) / 5 / max(2, plot.height() // 22))
            low = step * math.floor(min(0, *numbers) / step)
            high = step * math.ceil(max(1, *numbers) / step)

            def y(value: float) -> float:
                return plot.bottom() - plot.height() * (value - low) / (high - low)

            for value in range(low, high + 1, step):
                painter.setPen(QColor(theme.border if value else theme.quiet))
                painter.drawLine(
                    QPointF(plot.left(), round(y(value)) + 0.5), QPointF(plot.right(), round(y(value)) + 0.5)
                )
                painter.setPen(QColor(theme.quiet))
                painter.drawText(
                    QRectF(0, y(value) - 8, plot.left() - 4, 16), _Align.AlignRight | _Align.AlignVCenter, str(value)
                )
            self._paint_days(painter, plot, count)
            xs = [self._x(index) for index in range(count)]
            for index, each in enumerate(self.series):
                pen = series_pen(index)
                if each.low:
                    tint = pen.color()
                    tint.setAlpha(42)
                    edge = [*zip(xs, each.high, strict=False), *reversed(list(zip(xs, each.low, strict=False)))]
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(tint)
                    painter.drawPolygon(QPolygonF([QPointF(x, y(value)) for x, value in edge]))
                painter.setPen(pen)
                points = zip(xs, each.values, strict=False)
                painter.drawPolyline(QPolygonF([QPointF(x, y(value)) for x, value in points if value is not None]))
            self._paint_legend(painter)

    def _paint_days(self, painter: QPainter, plot: QRectF, count: int) -> None:
        every = _PARTS_A_DAY * max(1, math.ceil(52 / (self._x(_PARTS_A_DAY) - self._x(0))))
        for index in range(-self._first % every, max(count, _PARTS_A_DAY + 1), every):
            x = self._x(index)
            painter.drawLine(QPointF(x, plot.bottom()), QPointF(x, plot.bottom() + 4))
            if x + 44 < self.width():
                painter.drawText(QPointF(x + 3, self.height() - 4), f"Day {(self._first + index) // _PARTS_A_DAY + 1}")

    def _paint_legend(self, painter: QPainter) -> None:
        metrics = painter.fontMetrics()
        share = min(170, (self.width() - 4) // len(self.series))
        for index, each in enumerate(self.series):
            x = 4 + index * share
            middle = metrics.height() / 2 + 1
            painter.setPen(series_pen(index))
            painter.drawLine(QPointF(x, middle), QPointF(x + 12, middle))
            name = each.name if metrics.horizontalAdvance(each.name) <= share - 20 else each.name.split(" ")[0]
            painter.setPen(QColor(colours().text))
            painter.drawText(
                QPointF(x + 16, metrics.ascent() + 1), metrics.elidedText(name, Qt.TextElideMode.ElideRight, share - 17)
            )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self._count() > 1:
            index = min(range(self._count()), key=lambda index: abs(self._x(index) - event.pos().x()))
            lines = [self._named(self._first + index)]
            for each in self.series:
                if index < len(each.values) and (value := each.values[index]) is not None:
                    band = f" ({each.low[index]:g} to {each.high[index]:g})" if each.low else ""
                    lines.append(f"{each.name}: {value:.3g}{band}")
            QToolTip.showText(event.globalPos(), tip("\n".join(lines)), self)
            return True
        return super().event(event)
