"""What the widgets of all the shapes of turn order share. They are given plain data, and know no campaign."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QPointF, Signal
from PySide6.QtWidgets import QWidget

from hexjourney.combat.view import FighterToken, TurnOrder


def elapsed(total: float) -> str:
    minutes, seconds = divmod(total, 60)
    return f"{minutes:g} min {seconds:g} s" if minutes else f"{seconds:g} s"


class OrderWidget(QWidget):
    """Draws a turn order. `zoom` enlarges everything, for a screen across the room."""

    picked = Signal(str)  # a fighter's id
    menu_wanted = Signal(str, QPoint)
    dragged = Signal(str, int)  # a fighter's id, and the new value of the order's `dragged` gauge

    def __init__(self, zoom: float = 1) -> None:
        super().__init__()
        self.zoom = zoom
        self.order: TurnOrder | None = None
        self.tokens: dict[str, FighterToken] = {}
        self.seconds: float | None = None
        self.landing: tuple[str, int] | None = None

    def show_order(self, order: TurnOrder, tokens: Iterable[FighterToken], seconds: float | None) -> None:
        """Show an order. Every fighter that the order names must have a token. With no `seconds`, no time is shown."""
        self.order = order
        self.tokens = {token.id: token for token in tokens}
        self.seconds = seconds
        self.update()

    def unzoomed(self, point: QPoint | QPointF) -> QPointF:
        return QPointF(point.x() / self.zoom, point.y() / self.zoom)

    def preview(self, landing: tuple[str, int] | None) -> None:
        """Show where a choice would put a fighter."""
        if landing != self.landing:
            self.landing = landing
            self.update()
