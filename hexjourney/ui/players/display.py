"""All that the players' screen shows. It is given the player view, and knows no campaign."""

from PySide6.QtCore import QPointF, QRect, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexjourney.core.hexes import Hex
from hexjourney.presentation.players.fight import SeenFight
from hexjourney.presentation.players.view import PlayerView
from hexjourney.render.lettering import HALO, font
from hexjourney.render.surface import tinted
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.players.player_map import Framing, PlayerMap
from hexjourney.ui.players.sidebar import NIGHT, WIDTH, Sidebar
from hexjourney.ui.tracker.board_view import BoardView
from hexjourney.ui.tracker.order_widget import OrderWidget
from hexjourney.ui.tracker.orders import ORDER_WIDGETS

_PULSES = 5


class PlayerDisplay(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        # Nothing here answers the mouse, so there is no tooltip to leak through.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.view = PlayerView()
        self.map = PlayerMap(self)
        self.sidebar = Sidebar(self)
        self.board = BoardView()
        self.board.setParent(self)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.order: OrderWidget | None = None
        self.beacon = Beacon(self)
        self.beacon.pulse.finished.connect(self.stop_pointing)

    @property
    def unit(self) -> float:
        """The scale to draw at, which is 1 on a screen of 1920 x 1080."""
        return max(0.1, min(self.height() / 1080, self.width() / 1600))

    def show_view(self, view: PlayerView, framing: Framing) -> None:
        if (view.here, view.fight) != (self.view.here, self.view.fight):
            self.stop_pointing()
        self.view = view
        self.sidebar.show_view(view)
        self.map.show_scene(view.land.scene if view.land else None, framing)
        self.arrange()

    def arrange(self) -> None:
        view = self.view
        whole = self.rect()
        side = round(WIDTH * self.unit) if view.company or view.fight else 0
        self.sidebar.setVisible(bool(side))
        self.sidebar.setGeometry(0, 0, side, whole.height())
        self.map.setGeometry(whole.adjusted(side, 0, 0, 0))
        on_board = bool(view.fight and view.fight.board.on)
        self.map.setVisible(bool(view.land) and not on_board)
        self.board.setVisible(on_board)
        if view.fight:
            self._show_fight(view.fight, self.map.geometry())
        elif self.order:
            self.order.hide()
        self.update()

    def _show_fight(self, fight: SeenFight, room: QRect) -> None:
        kind = ORDER_WIDGETS[fight.order.shape]
        zoom = 1.7 * self.unit
        margin = round(14 * self.unit)
        if self.order is None or (type(self.order), self.order.zoom) != (kind, zoom):
            if self.order:
                self.order.hide()
                self.order.deleteLater()
            self.order = kind(zoom)
            self.order.setParent(self)
        tokens = [fighter.token for fighter in fight.fighters]
        self.order.setGeometry(room.left() + margin, margin, room.width() - 2 * margin, self.order.minimumHeight())
        self.order.show_order(fight.order, tokens, None)
        self.order.show()
        self.board.setGeometry(room.adjusted(0, self.order.geometry().bottom() + margin, 0, 0))
        self.map.setGeometry(self.board.geometry())
        self.board.show_board(fight.board, tokens, fight.acting, fight.picture)
        self.board.fit(self.board.around_fighters().adjusted(-4, -2.5, 4, 2.5), 80 * self.unit)

    def point_at(self, where: Hex | QPointF) -> None:
        """Shine the beacon at a hex of the party's map, or at a point of the screen."""
        if isinstance(where, Hex):
            where = self.map.bring_into_view(where) + self.map.pos()
        self.beacon.shine(where, round(150 * self.unit))

    def stop_pointing(self) -> None:
        self.beacon.pulse.stop()
        self.beacon.hide()
        self.map.bring_into_view(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().behind_map if self.view.fight else NIGHT))
            if not (self.view.land or self.view.fight):
                painter.setFont(font(round(64 * self.unit), italic=True))
                painter.setPen(QColor(HALO))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "The journey has yet to begin")


class Beacon(QWidget):
    """Rings that close on a point, for a few seconds."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()
        self.pulse = QVariantAnimation(self)
        self.pulse.setStartValue(0.0)
        self.pulse.setEndValue(float(_PULSES))
        self.pulse.setDuration(900 * _PULSES)
        self.pulse.valueChanged.connect(lambda _: self.update())

    def shine(self, centre: QPointF, reach: int) -> None:
        self.setGeometry(round(centre.x()) - reach, round(centre.y()) - reach, 2 * reach, 2 * reach)
        self.raise_()
        self.show()
        self.pulse.stop()
        self.pulse.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        reach = self.width() / 2
        phase = float(self.pulse.currentValue()) % 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for radius, opacity in ((0.42, 1.0), (0.92 - 0.5 * phase, phase)):
                for colour, width in ((HALO, 0.11), ("#c8321c", 0.06)):
                    painter.setPen(QPen(tinted(colour, opacity), reach * width))
                    painter.drawEllipse(QPointF(reach, reach), reach * radius, reach * radius)
