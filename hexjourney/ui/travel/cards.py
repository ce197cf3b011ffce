"""A card for each member of the party, as the travel rules describe it."""

from PySide6.QtCore import QEvent, QLineF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QToolTip

from hexjourney.travel.views import MemberCard, Meter
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import column, empty, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.menus import member_menu
from hexjourney.ui.travel.planner import Planner

_Align = Qt.AlignmentFlag
_MARGIN = 8
_NAME_GAP = 10
_WRAPPED = Qt.TextFlag.TextWordWrap
_WIDEST_GAP = 28
_MOST_NOTCHES = 30


def _bar_colour(meter: Meter, after: int) -> str:
    theme = colours()
    if after < 0:
        return theme.danger
    return theme.warning if 4 * after <= meter.full else theme.accent


def _paint_bar(painter: QPainter, bar: QRectF, meter: Meter, after: int) -> None:
    """Paint a meter. A lasting loss is hatched at its end, and the part that an action would change is pale."""
    theme = colours()
    whole = max(1, meter.full, meter.value)
    unit = bar.width() / whole
    ink = QColor(_bar_colour(meter, after))
    pale = QColor(ink)
    pale.setAlpha(90)
    parts = (
        (0, whole, QBrush(QColor(theme.raised))),
        (meter.most, whole, QBrush(QColor(theme.quiet), Qt.BrushStyle.BDiagPattern)),
        (0, max(after, meter.value), QBrush(pale)),
        (0, min(after, meter.value), QBrush(ink)),
    )
    painter.setPen(Qt.PenStyle.NoPen)
    for start, end, brush in parts:
        if end > start:
            part = QRectF(bar.left() + start * unit, bar.top(), (end - start) * unit, bar.height())
            painter.setBrush(brush)
            painter.drawRoundedRect(part, 3, 3)
    if whole <= _MOST_NOTCHES:
        painter.setPen(QPen(QColor(theme.surface), 1))
        for notch in range(1, whole):
            x = round(bar.left() + notch * unit) + 0.5
            painter.drawLine(QLineF(x, bar.top(), x, bar.bottom()))


class MemberButton(QAbstractButton):
    """A member's card. It is painted whole, since it changes with every move of the pointer over the map."""

    def __init__(self) -> None:
        super().__init__()
        self.face: MemberCard | None = None
        self._spots: list[tuple[QRect, str]] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._fit()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self.click)

    def _bold(self) -> QFont:
        font = self.font()
        font.setBold(True)
        return font

    def _states_height(self) -> int:
        """The height of the lines under the name that the states need. It is 0 if they fit beside it."""
        if self.face is None or not self.face.states:
            return 0
        metrics = self.fontMetrics()
        width = self.width() - 2 * _MARGIN
        name_width = QFontMetrics(self._bold()).horizontalAdvance(self.face.name)
        if name_width + _NAME_GAP + metrics.horizontalAdvance(self.face.states) <= width:
            return 0
        return metrics.boundingRect(QRect(0, 0, width, 0), _WRAPPED, self.face.states).height()

    def _fit(self) -> None:
        line = self.fontMetrics().height()
        has_meter = self.face is None or self.face.meter is not None
        plain = 3 * line + 20 if has_meter else 2 * line + 16
        self.setFixedHeight(plain + self._states_height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def sizeHint(self) -> QSize:
        return QSize(270, self.height())

    def show_face(self, face: MemberCard) -> None:
        if face != self.face:
            self.face = face
            self._fit()
            self.setAccessibleName(f"{face.name}. {face.detail}. {face.states}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (face := self.face) is None:
            return
        theme = colours()
        line = self.fontMetrics().height()
        inner = self.rect().adjusted(_MARGIN, 5, -_MARGIN, -5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.accent if self.hasFocus() else theme.border))
            painter.setBrush(QColor(theme.surface))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            painter.setOpacity(0.55 if face.away else 1)
            self._paint_name(painter, QRect(inner.left(), inner.top(), inner.width(), line), face)
            if face.meter:
                area = QRect(inner.left(), inner.top() + line + self._states_height() + 4, inner.width(), line)
                self._paint_meter(painter, area, face.meter, face.change)
            self._paint_figures(painter, QRect(inner.left(), inner.bottom() - line, inner.width(), line), face)

    def _paint_name(self, painter: QPainter, area: QRect, face: MemberCard) -> None:
        """Paint the name, with the states beside it or below it."""
        painter.setPen(QColor(colours().danger))
        if height := self._states_height():
            painter.drawText(QRect(area.left(), area.bottom() + 1, area.width(), height), _WRAPPED, face.states)
        else:
            painter.drawText(area, _Align.AlignRight, face.states)
        painter.setFont(self._bold())
        painter.setPen(QColor(colours().text))
        name = painter.fontMetrics().elidedText(face.name, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, _Align.AlignLeft, name)
        painter.setFont(self.font())

    def _paint_meter(self, painter: QPainter, area: QRect, meter: Meter, change: int | None) -> None:
        """Paint the bar, its figures, and at the right what the intended action would do."""
        theme = colours()
        after = min(meter.most, meter.value + (change or 0))
        width = area.width() - 2 * self.fontMetrics().horizontalAdvance("00/00") - 14
        _paint_bar(painter, QRectF(area.left(), area.center().y() - 4, width, 10), meter, after)
        painter.setPen(QColor(theme.text))
        painter.drawText(area.adjusted(width + 8, 0, 0, 0), _Align.AlignLeft, f"{meter.value}/{meter.most}")
        if change is not None:
            text = f"{change:+}!" if after < 0 else f"{change:+}"
            painter.setPen(QColor(theme.danger if after < 0 else theme.quiet))
            painter.drawText(area, _Align.AlignRight, text.replace("-", "−"))

    def _paint_figures(self, painter: QPainter, area: QRect, face: MemberCard) -> None:
        theme = colours()
        widths = [17 + self.fontMetrics().horizontalAdvance(figure.text) for figure in face.figures]
        gap = min(_WIDEST_GAP, max(0, area.width() - sum(widths)) // max(1, len(widths) - 1))
        x = area.left()
        self._spots = []
        for figure, width in zip(face.figures, widths, strict=True):
            spot = QRect(x, area.top(), width + 1, area.height())
            picture = icon(figure.icon, theme.danger if figure.alarming else theme.quiet)
            picture.paint(painter, QRect(x, spot.center().y() - 6, 14, 14))
            painter.setPen(QColor(theme.danger if figure.alarming else theme.text))
            painter.drawText(spot.adjusted(16, 0, 0, 0), _Align.AlignLeft, figure.text)
            self._spots.append((spot, figure.detail))
            x += width + gap

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.face:
            whole = "\n".join(filter(None, (self.face.states, self.face.detail, "Click to change or overrule.")))
            detail = next((detail for spot, detail in self._spots if spot.contains(event.pos())), whole)
            QToolTip.showText(event.globalPos(), tip(detail), self)
            return True
        return super().event(event)


class PartyCards(Panel):
    """Shows a card for each member of the party.

    Without `forecasts`, the cards leave out the intended action's cost.
    """

    def __init__(self, window: MainWindow, *, forecasts: bool = True) -> None:
        super().__init__(window.workspace)
        self.planner = window.part(Planner)
        self._forecasts = forecasts
        self.cards: dict[str, MemberButton] = {}
        self._column = column(spacing=4)
        self.setLayout(self._column)
        if forecasts:
            self.planner.pointed.connect(self.invalidate)

    def refresh(self) -> None:
        party = self.planner.party
        faces = {}
        if party:
            intent = self.planner.intended(party) if self._forecasts and not self.planner.busy() else None
            faces = self.planner.rules.cards(self.workspace.campaign, party, intent)
        if list(self.cards) != list(faces):
            empty(self._column)
            self.cards = {id: self._new_card(id) for id in faces}
        for id, face in faces.items():
            self.cards[id].show_face(face)

    def _new_card(self, id: str) -> MemberButton:
        card = MemberButton()
        card.clicked.connect(lambda: member_menu(self.planner, id, card).popup(card.mapToGlobal(card.rect().center())))
        self._column.addWidget(card)
        return card
