"""The combatants' cards. One widget paints them all, so that two hundred cost no more than those in view."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from hexjourney.combat.view import FighterCard, FighterGauge
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import tip
from hexjourney.ui.tracker.gauge_entry import GaugeEntry
from hexjourney.ui.tracker.tokens import CENTRED, RIGHT, draw_token, faint, fill, set_font, write

_LOW = 41
_HEIGHT = 54
_TALL = 72
_GAP = 3
_NARROW = 226
_WIDTH = 300
_TEXT = 46
_CROWD = 18
_FEW = 6
_MOST_ZOOM = 1.5


class FighterCards(QWidget):
    """Draws a card for each fighter.

    Clicking a gauge opens a box to type in.

    With room for two columns the cards grow and show more facts, and two small sides face each other, enlarged to fill
    the space. In a crowd they shrink, and show none.
    """

    picked = Signal(str)
    menu_wanted = Signal(str, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Combatants")
        self.setMinimumWidth(270)
        self.cards: list[FighterCard] = []
        self.acting = ""
        self.selected = ""
        self.aimed_at = ""
        self._party = 0
        self._zoom = 1.0
        self.real_dice: set[str] = set()
        self.apart: dict[str, int] = {}
        self.entry = GaugeEntry(self)

    def show_cards(self, cards: Sequence[FighterCard], acting: str, real_dice: set[str], apart: dict[str, int]) -> None:
        """Show these cards.

        The party comes first. `apart` is the feet to each fighter's nearest foe, when there is no board.
        """
        self.cards = sorted(cards, key=lambda card: card.token.side != "party")
        self.acting = acting
        self.real_dice = real_dice
        self.apart = apart
        self._party = len([card for card in cards if card.token.side == "party"])
        self.entry.put_away()
        self._fit()

    @property
    def _crowded(self) -> bool:
        return len(self.cards) > _CROWD

    def _columns(self) -> int:
        return max(1, self.width() // (_NARROW if self._crowded else _WIDTH))

    @property
    def _larger_side(self) -> int:
        return max(self._party, len(self.cards) - self._party)

    @property
    def _face_to_face(self) -> bool:
        return self._larger_side <= _FEW and self._columns() > 1

    def _fit(self) -> None:
        self._zoom = 1
        if self.cards and self._face_to_face and (room := self.parentWidget()):
            by_height = (room.height() - 2) / (self._larger_side * (_TALL + _GAP))
            self._zoom = max(1, min(_MOST_ZOOM, by_height, self.width() / (2 * _WIDTH + 100)))
        lasts = {len(self.cards) - 1, max(0, self._party - 1)} if self.cards else ()
        self.setMinimumHeight(max((int(self.box(index).bottom()) for index in lasts), default=0))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def box(self, index: int) -> QRectF:
        return self._zoomed(self._box(index))

    def gauge_boxes(self, index: int) -> list[tuple[FighterGauge, QRectF]]:
        return [(gauge, self._zoomed(box)) for gauge, box in self._gauge_boxes(index)]

    def _zoomed(self, box: QRectF) -> QRectF:
        return QRectF(box.topLeft() * self._zoom, box.size() * self._zoom)

    def _box(self, index: int) -> QRectF:
        """Place a card. With several columns, the foes begin a new row."""
        columns = self._columns()
        is_foe = index >= self._party
        if self._face_to_face:
            columns = 2
            line = index - self._party if is_foe else index
            column = 1 if is_foe else 0
        else:
            skipped = -self._party % columns if is_foe else 0
            line, column = divmod(index + skipped, columns)
        width = (self.width() / self._zoom + _GAP) / columns
        if self._crowded:
            height = _LOW
        elif columns > 1:
            height = _TALL
        else:
            height = _HEIGHT
        return QRectF(column * width + 1, line * (height + _GAP) + 1, width - _GAP - 2, height - 1)

    def index_of(self, who: str) -> int | None:
        return next((index for index, card in enumerate(self.cards) if card.token.id == who), None)

    def _gauge_boxes(self, index: int) -> Iterator[tuple[FighterGauge, QRectF]]:
        """Place a card's gauges. The first gauge is a bar under the name, and the others are chips beside it."""
        box = self._box(index)
        gauges = self.cards[index].gauges
        left = box.left() + _TEXT
        room = box.width() - _TEXT - 6
        widths = [self.fontMetrics().horizontalAdvance(_chip_text(gauge)) * 0.9 + 10 for gauge in gauges[1:]]
        squeeze = min(1, (room - 48) / (sum(widths) or 1))
        for gauge, width in zip(gauges, [room - squeeze * sum(widths), *(squeeze * w for w in widths)], strict=False):
            yield gauge, QRectF(left, box.top() + 21, width - 3, 15)
            left += width

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._zoom, self._zoom)
            for index, card in enumerate(self.cards):
                if self._zoomed(box := self._box(index)).intersects(QRectF(event.rect())):
                    self._paint_card(painter, index, card, box)

    def _paint_card(self, painter: QPainter, index: int, card: FighterCard, box: QRectF) -> None:
        theme = colours()
        token = card.token
        acting = token.id == self.acting
        selected = token.id == self.selected
        up = token.state == "up"
        aimed = token.id == self.aimed_at
        ground = theme.surface if up else theme.window
        if acting:
            edge = theme.accent
            ground = theme.tint
        elif aimed:
            edge = theme.warning
        else:
            edge = theme.text if selected else theme.border
        fill(painter, box, ground, 7, edge, 1.6 if selected or aimed else 1)
        draw_token(painter, box.topLeft() + QPointF(23, min(26, box.height() / 2)), 15, token)
        line = QRectF(box.left() + _TEXT, box.top() + 2, box.width() - _TEXT - 26, 18)
        if card.gauges:
            icon("dots-vertical", theme.quiet).paint(painter, self._menu_box(box).toRect())
        for name, shown in ("dice-multiple", token.id in self.real_dice), ("eye-off-outline", token.hidden):
            if shown:
                icon(name, theme.quiet).paint(painter, QRectF(line.right() - 15, line.top() + 2, 15, 15).toRect())
                line.adjust(0, 0, -18, 0)
        if not up:
            word = token.state.title()
        elif token.id in self.apart:
            word = f"{self.apart[token.id]} ft"
        else:
            word = ""
        if word:
            line.adjust(0, 0, -4 - write(painter, line, word, theme.quiet if up else theme.danger, 11, RIGHT, True), 0)
        name = f"{token.name} (“{card.cover}”)" if card.cover else token.name
        if self._crowded and card.conditions:
            room = line.adjusted(line.width() * 0.55, 0, 0, 0)
            line.adjust(0, 0, -4 - write(painter, room, ", ".join(card.conditions), theme.warning, 11, RIGHT, True), 0)
        write(painter, line, name, theme.text if up else theme.quiet, 13, bold=True)
        for gauge, place in self._gauge_boxes(index):
            fill(painter, place, faint(theme.border, 0.45), 4)
            if gauge.bar and gauge.value > 0:
                share = min(1, gauge.value / max(1, gauge.high))
                if share > 0.5:
                    colour = theme.good
                elif share > 0.2:
                    colour = theme.warning
                else:
                    colour = theme.danger
                fill(painter, place.adjusted(0, 0, -place.width() * (1 - share), 0), faint(colour, 0.45), 4)
            first = gauge is card.gauges[0]
            text = f"{gauge.value} / {gauge.high}" if first and gauge.bar else _chip_text(gauge)
            write(painter, place, text, theme.text, 11, CENTRED, first)
        if not self._crowded:
            self._paint_notes(painter, card, QRectF(line.left(), box.top() + 37, box.width() - _TEXT - 6, 15), box)

    def _paint_notes(self, painter: QPainter, card: FighterCard, line: QRectF, box: QRectF) -> None:
        """Write the conditions, then as many facts as there is room for."""
        left = line.left()
        notes = [(name, True) for name in card.conditions] + [(text, False) for text, _ in card.facts]
        for text, condition in notes:
            set_font(painter, 11, condition)
            needs = painter.fontMetrics().horizontalAdvance(text)
            if needs > line.width() and line.left() > left:
                if line.bottom() + 15 <= box.bottom():
                    line = QRectF(left, line.bottom() + 1, box.right() - left - 6, 15)
                elif not condition or line.width() < 20:
                    return
            colour = colours().warning if condition else colours().quiet
            line.adjust(write(painter, line, text, colour, 11, bold=condition) + 10, 0, 0, 0)

    @staticmethod
    def _menu_box(box: QRectF) -> QRectF:
        return QRectF(box.right() - 22, box.top() + 2, 18, 18)

    def _under(self, point: QPointF) -> tuple[int, FighterGauge | None] | None:
        index = next((index for index in range(len(self.cards)) if self.box(index).contains(point)), None)
        if index is None:
            return None
        return index, next((gauge for gauge, box in self.gauge_boxes(index) if box.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (under := self._under(event.position())) is None:
            return
        index, gauge = under
        who = self.cards[index].token.id
        if event.button() == Qt.MouseButton.RightButton or self._zoomed(self._menu_box(self._box(index))).contains(
            event.position()
        ):
            self.menu_wanted.emit(who, event.globalPosition().toPoint())
        elif gauge:
            self.type_in(who, gauge.id)
        else:
            self.picked.emit(who)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            lines = []
            if under := self._under(QPointF(event.pos())):
                card = self.cards[under[0]]
                gauge = under[1]
                facts = [
                    f"{text} ({why})" if why and "\n" not in why else f"{text}\n{why}".strip()
                    for text, why in card.facts
                ]
                lines = (
                    [gauge.label, gauge.detail, "Click to change it."]
                    if gauge
                    else [card.token.name, *card.conditions, *facts]
                )
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, lines))), self)
            return True
        return super().event(event)

    def type_in(self, who: str, gauge_id: str = "") -> None:
        """Open the box on a gauge. On the first, which is the default, a bare number is damage."""
        index = self.index_of(who)
        gauges = self.cards[index].gauges if index is not None else ()
        if index is None or not gauges:
            return
        gauge = next((gauge for gauge in gauges if gauge.id == gauge_id), gauges[0])
        box = self._box(index)
        place = QRectF(box.left() + _TEXT, box.top() + min(20, box.height() - 27), box.width() - _TEXT - 6, 26)
        self.entry.setGeometry(self._zoomed(place).toRect())
        self.entry.ask(who, gauge, harm=gauge is gauges[0])


def _chip_text(gauge: FighterGauge) -> str:
    """Word a gauge. A limit is shown only where it is a real one, and not just a bound on typing."""
    return f"{gauge.label} {gauge.value}" + (f"/{gauge.high}" if gauge.low == 0 and gauge.high < 100 else "")
