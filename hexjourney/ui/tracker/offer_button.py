"""The button of one action or target."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from hexjourney.core.sums import Sum
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import literal, tip
from hexjourney.ui.tracker.tokens import CENTRED, RIGHT, faint, fill, write


class Offer(NamedTuple):
    key: str
    text: str
    cost: Sum | None
    detail: str
    reason: str
    lands: int | None
    take: Callable[[], object]
    target: str = ""


class OfferButton(QPushButton):
    """Shows an offer's key, name and cost. One that is not open gives its reason when hovered or pressed."""

    noticed = Signal(object)  # its Offer while it has the pointer or the focus, and then None

    def __init__(self) -> None:
        super().__init__()
        self.offer: Offer | None = None
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def set_offer(self, offer: Offer) -> None:
        self.offer = offer
        self.setText(literal(offer.text))
        cost = f"Costs {offer.cost.explain()}." if offer.cost else ""
        self.setToolTip(tip("\n".join(filter(None, (offer.text, offer.reason or offer.detail, cost)))))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, 26)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 26)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.noticed.emit(self.offer)
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.noticed.emit(None)
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (offer := self.offer) is None:
            return
        theme = colours()
        box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        if offer.reason:
            ground = theme.window
        elif self.underMouse():
            ground = theme.tint
        else:
            ground = theme.surface
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill(painter, box, ground, 5, theme.accent if self.hasFocus() else theme.border)
            painter.setOpacity(0.5 if offer.reason else 1)
            if offer.key:
                cap = QRectF(5, box.center().y() - 8, 16, 16)
                fill(painter, cap, faint(theme.border, 0.55), 3)
                write(painter, cap, offer.key, theme.quiet, 10, CENTRED, True)
            box.adjust(25, 0, -6, 0)
            if offer.cost:
                box.adjust(0, 0, -3 - write(painter, box, str(offer.cost.total), theme.accent, 12, RIGHT, True), 0)
            write(painter, box, offer.text, theme.text, 12)
