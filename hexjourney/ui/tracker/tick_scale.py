"""The tick scale: who acts when, and where a choice would land them."""

from collections.abc import Iterable

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QToolTip

from hexjourney.combat.view import FighterToken, OrderSlot, TurnOrder
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import tip
from hexjourney.ui.tracker.order_widget import OrderWidget, elapsed
from hexjourney.ui.tracker.scale_layout import CLOCK, HEIGHT, ScaleLayout
from hexjourney.ui.tracker.tokens import CENTRED, callout, draw_token, faint, fill, set_font, side_colour, write


class TickScale(OrderWidget):
    def __init__(self, zoom: float = 1) -> None:
        super().__init__(zoom)
        self.setFixedHeight(round(HEIGHT * zoom))
        self.setAccessibleName("Tick scale")
        self.places: ScaleLayout | None = None
        self._before: ScaleLayout | None = None
        self._held: tuple[str, QPointF] | None = None
        self._dragging = False
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setDuration(220)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(lambda _: self.update())
        self._glide.finished.connect(self._settle)

    def show_order(self, order: TurnOrder, tokens: Iterable[FighterToken], seconds: float | None) -> None:
        moved = order != self.order
        before = self.places
        super().show_order(order, tokens, seconds)
        self._lay_out()
        if moved:
            self._held = None
            self._dragging = False
            self.landing = None
            self._glide.stop()
            self._before = before if self.isVisible() else None
            self._glide.start()

    def _settle(self) -> None:
        self._before = None
        self.update()

    def _lay_out(self) -> None:
        self.places = ScaleLayout(self.order, self.tokens, self.width() / self.zoom) if self.order else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._before = None
        self._lay_out()

    def landing_text(self) -> str:
        """Where the previewed fighter would land, and who would then go first."""
        if not (self.landing and self.order and self.landing[0] in self.tokens):
            return ""
        who, tick = self.landing
        if not self._dragging and any(s.who == who and s.state == "due" for s in self.order.slots):
            return f"{self.tokens[who].name} still acts on this tick, and pays {tick - self.order.now} on top"
        others = (s for s in self.order.slots if s.who != who and s.state != "acting" and s.at is not None)
        rival = next((s for s in others if s.state == "due" or self.tokens[s.who].state == "up"), None)
        lands = f"{self.tokens[who].name} lands on {tick}"
        if rival is None or rival.at is None or tick < rival.at:
            return f"{lands}, and goes next"
        name = self.tokens[rival.who].name
        return f"{lands}, level with {name}" if tick == rival.at else f"{lands}; {name} goes first"

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.zoom, self.zoom)
            whole = QRectF(0.5, 0.5, self.width() / self.zoom - 1, HEIGHT - 1)
            fill(painter, whole, colours().surface, 9, colours().border)
            if self.order and self.places:
                share = float(self._glide.currentValue()) if self._before else 1
                self._paint_clock(painter, self.order)
                self._paint_ruler(painter, self.order, self.places, share)
                self._paint_bars(painter, self.places)
                if self.landing and self.landing[0] in self.tokens:
                    self._paint_landing(painter, self.places, *self.landing)
                self._paint_tokens(painter, self.places, share)
                self._paint_names(painter, self.places, share)
                if text := self.landing_text():
                    self._paint_verdict(painter, self.places, text)

    def _paint_clock(self, painter: QPainter, order: TurnOrder) -> None:
        theme = colours()
        width = CLOCK - 16
        now = str(order.now)
        write(painter, QRectF(8, 42, width, 16), "TICK", theme.quiet, 11, CENTRED, True)
        write(painter, QRectF(8, 56, width, 50), now, theme.accent, min(42, 130 / len(now)), CENTRED, True)
        if self.seconds is None:
            return
        write(painter, QRectF(8, 112, width, 16), elapsed(self.seconds), theme.text, 13, CENTRED)
        write(painter, QRectF(8, 128, width, 16), "elapsed", theme.quiet, 11, CENTRED)

    def _paint_ruler(self, painter: QPainter, order: TurnOrder, places: ScaleLayout, share: float) -> None:
        theme = colours()
        step = places.step
        slide = (self._before.x(order.now) - places.x(order.now)) * (1 - share) if self._before else 0
        ruler = places.ruler + ((self._before.ruler - places.ruler) * (1 - share) if self._before else 0)
        taken = {slot.at for slot in order.slots}
        painter.save()
        painter.setClipRect(QRectF(CLOCK, 0, places.right - CLOCK, HEIGHT))
        for tick in places.crowded:
            fill(painter, places.column(tick, 6, ruler + 17).adjusted(2 + slide, 0, slide - 2, 0), theme.window, 8)
        fill(painter, places.column(order.now, 6, ruler + 17).translated(slide, 0), theme.tint, 8)
        painter.setPen(QPen(QColor(theme.border), 2))
        painter.drawLine(QPointF(CLOCK, ruler), QPointF(places.right, ruler))
        for tick in range(places.first, places.first + places.count):
            x = places.x(tick) + slide
            fifth = tick % 5 == 0
            now = tick == order.now
            if fifth and not now:
                painter.setPen(QPen(faint(theme.border, 0.55), 1, Qt.PenStyle.DotLine))
                painter.drawLine(QPointF(x, 12), QPointF(x, ruler))
            if now:
                dot = 4.0
                ink = theme.accent
            elif tick in taken:
                dot = 3
                ink = theme.text
            else:
                dot = 1.6
                ink = theme.quiet
            fill(painter, QRectF(x - dot, ruler - dot, 2 * dot, 2 * dot), ink, dot)
            if now or (fifth and abs(tick - order.now) > 1) or step > 8 * len(str(tick)) + 4:
                write(painter, QRectF(x - 30, ruler + 5, 60, 16), str(tick), ink, 12, CENTRED, now or tick in taken)
        painter.restore()
        for title, box in places.bays:
            fill(painter, box, theme.window, 8)
            write(painter, QRectF(box.left(), box.top() + 4, box.width(), 16), title, theme.quiet, 11, CENTRED, True)

    def _paint_bars(self, painter: QPainter, places: ScaleLayout) -> None:
        for stretch, box in places.bars:
            token = self.tokens[stretch.who]
            colour = side_colour(token) if stretch.ongoing else colours().warning
            fill(painter, box, faint(colour, 0.16), 8 if stretch.ongoing else 2, colour)
            write(painter, box.adjusted(8, 0, -4, 0), f"{token.name}: {stretch.label}", colours().text, 11)

    def _paint_tokens(self, painter: QPainter, places: ScaleLayout, share: float) -> None:
        theme = colours()
        was = {spot.slot.who: spot.centre for spot in self._before.spots} if self._before else {}
        # The one who acts is drawn last, so that the ring lies over the rest of a tie.
        for slot, centre, radius in reversed(places.spots):
            at = centre + (was.get(slot.who, centre) - centre) * (1 - share)
            token = self.tokens[slot.who]
            draw_token(painter, at, radius, token, theme.accent if slot.state == "acting" else "")
            if slot.note and slot.at is not None:
                badge = QRectF(at.x() + radius * 0.4, at.y() - radius - 3, 24, 13)
                fill(painter, badge, theme.warning, 6)
                write(painter, badge, slot.note, theme.surface, 10, CENTRED, True)
        for centre, slots in places.hidden:
            box = QRectF(centre.x() - 16, centre.y() - 9, 32, 18)
            write(painter, box, f"+{len(slots)}", theme.text, 10, CENTRED, True)

    def _paint_names(self, painter: QPainter, places: ScaleLayout, share: float) -> None:
        """Write the names, which fade in as the tokens arrive, and give way to the ends of a preview's arc."""
        who, tick = self.landing or ("", None)
        covered = {tick, *(spot.slot.at for spot in places.spots if spot.slot.who == who)}
        painter.setOpacity(share**4)
        for slot, _, _ in places.spots:
            if (box := places.names.get(slot.who)) and slot.at not in covered:
                _write_name(painter, box, self.tokens[slot.who].name, slot.state == "acting")
        painter.setOpacity(1)

    def _paint_landing(self, painter: QPainter, places: ScaleLayout, who: str, tick: int) -> None:
        x = max(CLOCK + 17, min(places.x(tick), places.right - 17))
        stacked = [s.centre.y() - s.radius for s in places.spots if s.slot.at == tick and s.slot.who != who]
        radius = max((spot.radius for spot in places.spots if spot.slot.who == who), default=14) * 0.9
        end = QPointF(x, max(44, min([places.ruler - 6, *stacked]) - radius - 4))
        start = next((spot.centre - QPointF(0, spot.radius + 3) for spot in places.spots if spot.slot.who == who), end)
        # These control points put the top of the arc just under the frame, however high its ends are.
        arc = QPainterPath(start)
        top = 16 - (start.y() + end.y()) / 6
        arc.cubicTo(QPointF(start.x(), top), QPointF(end.x(), top), end - QPointF(0, radius + 3))
        painter.strokePath(arc, QPen(QColor(colours().accent), 1.6, Qt.PenStyle.DashLine))
        painter.setOpacity(0.55)
        draw_token(painter, end, radius, self.tokens[who], colours().accent)
        painter.setOpacity(1)

    def _paint_verdict(self, painter: QPainter, places: ScaleLayout, text: str) -> None:
        x = places.x(self.landing[1]) if self.landing else CLOCK
        callout(painter, QPointF(x + 150, 16), text, QRectF(CLOCK, 4, places.right - CLOCK, 24))

    def _describe(self, slot: OrderSlot) -> str:
        token = self.tokens[slot.who]
        return f"{token.name} ({token.health}): {slot.note if slot.at is None else f'tick {slot.at}'}"

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.places:
            point = self.unzoomed(event.pos())
            spot = self.places.spot_at(point)
            slots = [spot.slot] if spot else []
            slots += [s for at, rest in self.places.hidden if (at - point).manhattanLength() < 16 for s in rest[:30]]
            lines = [self._describe(slot) for slot in slots]
            lines += [f"{bar.label}, until tick {bar.end}" for bar, box in self.places.bars if box.contains(point)]
            QToolTip.showText(event.globalPos(), tip("\n".join(lines)), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.places.spot_at(self.unzoomed(event.position())) if self.places else None
        self._held = None
        self._dragging = False
        self.preview(None)
        if spot and event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(spot.slot.who, event.globalPosition().toPoint())
        elif spot:
            self._held = spot.slot.who, event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held and self.places and self.order and self.order.dragged:
            who, start = self._held
            self._dragging = self._dragging or (event.position() - start).manhattanLength() > 8
            if self._dragging:
                self.preview((who, self.places.tick_at(event.position().x() / self.zoom)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held = self._held
        landing = self.landing if self._dragging else None
        self._held = None
        self._dragging = False
        self.preview(None)
        if landing:
            self.dragged.emit(*landing)
        elif held:
            self.picked.emit(held[0])


def _write_name(painter: QPainter, box: QRectF, name: str, acting: bool) -> None:
    """Write a name whole, or a person's first name, or else nothing. `Bandit` would not do for Bandit 2."""
    forms = [name, name.split()[0]] if name.rpartition(" ")[2][:1].isupper() else [name]
    for form, size in [(form, 11) for form in forms] + [(forms[-1], 10)]:
        set_font(painter, size, acting)
        if painter.fontMetrics().horizontalAdvance(form) <= box.width():
            write(painter, box, form, colours().text if acting else colours().quiet, size, CENTRED, acting)
            return
