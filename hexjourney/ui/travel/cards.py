"""A card for each member of the party: energy, what the next watch will cost, load, harm and supplies."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QToolTip

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.characters.inventory import supply
from hexjourney.core.campaign import Campaign
from hexjourney.core.sums import Sum
from hexjourney.core.words import counted
from hexjourney.operations.fights import harm_carried
from hexjourney.rulebooks.journey.harm import injuries_of
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.burdens import Burden, burdens, kit_of
from hexjourney.rulebooks.journey.travel.energy import exhaustion_penalty, maximum_energy, vigour_of
from hexjourney.rulebooks.journey.travel.steps import expected_tolls
from hexjourney.rulebooks.journey.travel.toll import comfort
from hexjourney.travel.climate import sky_of
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import Party, depth_of, members_of
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import column, empty, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.menus import member_menu
from hexjourney.ui.travel.planner import Planner

_Align = Qt.AlignmentFlag
_MARGIN = 8


class Gauge(NamedTuple):
    icon: str
    text: str
    detail: str
    alarming: bool = False


class Face(NamedTuple):
    """All that a card shows. `change` is what the next watch would do."""

    name: str
    states: str
    away: bool
    energy: int
    most: int
    full: int
    change: int | None
    detail: str
    gauges: tuple[Gauge, ...]


def read(campaign: Campaign, party: Party, who: Character, burden: Burden, change: Sum | None, doing: str) -> Face:
    vigour, harm, most = vigour_of(campaign, who), harm_of(campaign, who.id), maximum_energy(campaign, party, who)
    sheet = sheet_of(campaign, who.id)
    injuries = injuries_of(campaign, who.id)
    reasons = {
        "Dead": harm.dead,
        "Unconscious": harm.unconscious,
        "Laid up": harm.laid_up,
        "Collapsed": vigour.collapsed,
    }
    down = next((word for word, so in reasons.items() if so), "")
    states = [
        "Absent" if who.id in party.absent else down + (", carried" if down and who.id in party.carried else ""),
        f"Exhaustion {vigour.exhaustion}" * bool(vigour.exhaustion),
        counted(injuries.wounds, "wound") * bool(injuries.wounds),
        *harm_carried(campaign, who.id),
        "Thirsty" if vigour.thirsty else "Hungry" if vigour.hungry else "",
    ]
    detail = [f"Energy {vigour.energy} of a maximum: {most.explain()}"]
    if change:
        detail.append(f"{doing}: {change.explain()}")
    if vigour.exhaustion:
        penalty = exhaustion_penalty(campaign, who.id)
        detail.append(
            f"Exhaustion {vigour.exhaustion}: {-penalty} to Positions and SPD. Collapse at {sheet.full_energy}."
        )
    (cold, hot), (dry, damp) = comfort(campaign, party, who.id, party.camp != "none")
    sky, left = sky_of(campaign, party), max(0, sheet.hit_points - injuries.lost)
    rations, water = supply(who, "ration"), supply(who, "water")
    mild = cold <= sky.ti.total <= hot
    by_air = mild and not dry <= sky.hi.total <= damp
    gauges = (
        Gauge(
            "alert" if burden.overloaded else "weight", f"{burden.load:.1f} ×{burden.multiplier}",
            f"Load {burden.load:g} of Endurance {burden.endurance}: energy ×{burden.multiplier}", burden.overloaded,
        ),
        Gauge(
            "heart", f"{left}/{sheet.hit_points}",
            f"Hit points {left} of {sheet.hit_points}. Wounds {injuries.wounds}; death at {sheet.wound_limit}.",
            2 * left <= sheet.hit_points,
        ),
        Gauge("food-drumstick", str(rations), f"Rations carried: {rations}", not rations),
        Gauge("water", str(water), f"Water carried: {water}", not water),
        Gauge(
            "water-percent" if by_air else "thermometer",
            (f"{dry}…{damp}" if by_air else f"{cold}…{hot}").replace("-", "−"),
            f"Comfortable in TI {cold} to {hot} (now {sky.ti.total}) and HI {dry} to {damp} (now {sky.hi.total})",
            (by_air or not mild) and not in_haven(campaign, party),
        ),
    )  # fmt: skip
    return Face(
        who.name, " · ".join(filter(None, states)), harm.dead or who.id in party.absent,
        vigour.energy, most.total, sheet.full_energy,
        change.total if change else None, "\n".join(detail), gauges,
    )  # fmt: skip


class Card(QAbstractButton):
    """Painted whole, since it changes with every move of the pointer over the map."""

    def __init__(self) -> None:
        super().__init__()
        self.face: Face | None = None
        self._spots: list[tuple[QRect, str]] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(3 * self.fontMetrics().height() + 20)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self.click)

    def sizeHint(self) -> QSize:
        return QSize(270, self.height())

    def show_face(self, face: Face) -> None:
        if face != self.face:
            self.face = face
            self.setAccessibleName(f"{face.name}. {face.detail}. {face.states}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (face := self.face) is None:
            return
        theme, line = colours(), self.fontMetrics().height()
        inner = self.rect().adjusted(_MARGIN, 5, -_MARGIN, -5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.accent if self.hasFocus() else theme.border))
            painter.setBrush(QColor(theme.surface))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            painter.setOpacity(0.55 if face.away else 1)
            self._paint_name(painter, QRect(inner.left(), inner.top(), inner.width(), line), face)
            self._paint_energy(painter, QRect(inner.left(), inner.top() + line + 4, inner.width(), line), face)
            self._paint_gauges(painter, QRect(inner.left(), inner.bottom() - line, inner.width(), line), face)

    def _paint_name(self, painter: QPainter, area: QRect, face: Face) -> None:
        font, elide = self.font(), Qt.TextElideMode.ElideRight
        states = self.fontMetrics().elidedText(face.states, elide, area.width() - 70)
        painter.setPen(QColor(colours().danger))
        painter.drawText(area, _Align.AlignRight, states)
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(QColor(colours().text))
        room = area.width() - self.fontMetrics().horizontalAdvance(states) - 6
        painter.drawText(area, _Align.AlignLeft, painter.fontMetrics().elidedText(face.name, elide, room))
        painter.setFont(self.font())

    def _paint_energy(self, painter: QPainter, area: QRect, face: Face) -> None:
        """The bar is the unworn maximum: wear is hatched at its end, and the next watch's part is pale."""
        theme, change = colours(), face.change or 0
        bar = QRectF(
            area.left(),
            area.center().y() - 4,
            area.width() - 2 * self.fontMetrics().horizontalAdvance("00/00") - 14,
            10,
        )
        whole, after = max(face.full, face.energy), min(face.most, face.energy + change)
        ink = QColor(theme.danger if after < 0 else theme.warning if 4 * after <= face.full else theme.accent)
        pale = QColor(ink)
        pale.setAlpha(90)
        parts = (
            (0, whole, QBrush(QColor(theme.raised))),
            (face.most, whole, QBrush(QColor(theme.quiet), Qt.BrushStyle.BDiagPattern)),
            (0, max(after, face.energy), QBrush(pale)),
            (0, min(after, face.energy), QBrush(ink)),
        )
        painter.setPen(Qt.PenStyle.NoPen)
        for start, end, brush in parts:
            if end > start:
                painter.setBrush(brush)
                unit = bar.width() / whole
                painter.drawRoundedRect(
                    QRectF(bar.left() + start * unit, bar.top(), (end - start) * unit, bar.height()), 3, 3
                )
        painter.setPen(QPen(QColor(theme.surface), 1))
        for notch in range(1, whole if whole <= 30 else 0):
            x = round(bar.left() + notch * bar.width() / whole) + 0.5
            painter.drawLine(QLineF(x, bar.top(), x, bar.bottom()))
        painter.setPen(QColor(theme.text))
        painter.drawText(area.adjusted(int(bar.width()) + 8, 0, 0, 0), _Align.AlignLeft, f"{face.energy}/{face.most}")
        if face.change is not None:
            painter.setPen(QColor(theme.danger if after < 0 else theme.quiet))
            painter.drawText(area, _Align.AlignRight, f"{change:+}{'!' * (after < 0)}".replace("-", "−"))

    def _paint_gauges(self, painter: QPainter, area: QRect, face: Face) -> None:
        theme = colours()
        widths = [17 + self.fontMetrics().horizontalAdvance(gauge.text) for gauge in face.gauges]
        gap, x, self._spots = max(0, area.width() - sum(widths)) // (len(widths) - 1), area.left(), []
        for gauge, width in zip(face.gauges, widths, strict=True):
            spot = QRect(x, area.top(), width + 1, area.height())
            picture = icon(gauge.icon, theme.danger if gauge.alarming else theme.quiet)
            picture.paint(painter, QRect(x, spot.center().y() - 6, 14, 14))
            painter.setPen(QColor(theme.danger if gauge.alarming else theme.text))
            painter.drawText(spot.adjusted(16, 0, 0, 0), _Align.AlignLeft, gauge.text)
            self._spots.append((spot, gauge.detail))
            x += width + gap

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.face:
            whole = "\n".join(filter(None, (self.face.states, self.face.detail, "Click to change or overrule.")))
            detail = next((detail for spot, detail in self._spots if spot.contains(event.pos())), whole)
            QToolTip.showText(event.globalPos(), tip(detail), self)
            return True
        return super().event(event)


class PartyCards(Panel):
    """Without `forecasts`, the cards leave out the next watch's cost."""

    def __init__(self, window: MainWindow, *, forecasts: bool = True) -> None:
        super().__init__(window.workspace)
        self.planner, self._forecasts = window.part(Planner), forecasts
        self.cards: dict[str, Card] = {}
        self._column = column(spacing=4)
        self.setLayout(self._column)
        if forecasts:
            self.planner.pointed.connect(self.invalidate)

    def refresh(self) -> None:
        campaign, party = self.workspace.campaign, self.planner.party
        members = members_of(campaign, party) if party else []
        if list(self.cards) != [each.id for each in members]:
            empty(self._column)
            self.cards = {each.id: self._new_card(each.id) for each in members}
        if party is None:
            return
        loads, changes, doing = burdens(campaign, party), {}, ""
        if self._forecasts and not self.planner.busy() and depth_of(campaign) in ("moderate", "deep"):
            action, step = self.planner.intended(party)
            changes = expected_tolls(campaign, party, action, step)
            doing = "Travel through land like this" if action == "travel" and not step else action.capitalize()
        for who in members:
            burden = loads.get(who.id) or kit_of(campaign, who.id).burden
            self.cards[who.id].show_face(read(campaign, party, who, burden, changes.get(who.id), doing))

    def _new_card(self, id: str) -> Card:
        card = Card()
        card.clicked.connect(lambda: member_menu(self.planner, id, card).popup(card.mapToGlobal(card.rect().center())))
        self._column.addWidget(card)
        return card
