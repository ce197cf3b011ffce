"""Keeps the GM's other windows off the players' screen."""

from PySide6.QtCore import QChildEvent, QEvent, QObject, QRect, Qt
from PySide6.QtWidgets import QWidget

from hexjourney.ui.players.window import PlayerWindow


class ScreenGuard(QObject):
    """Moves any other window of the app off the screen that the players' window fills.

    A window manager would open a new window wherever there is room, and a window remembers where it last was.
    """

    def __init__(self, gm: QWidget, players: PlayerWindow) -> None:
        super().__init__(gm)
        self._gm = gm
        self._players = players
        gm.installEventFilter(self)
        players.changed.connect(self._clear)
        for child in gm.children():
            self._watch(child)

    def _watch(self, child: QObject) -> None:
        if isinstance(child, QWidget) and child.windowType() == Qt.WindowType.Window and child is not self._players:
            child.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._gm:
            if event.type() == QEvent.Type.ChildPolished and isinstance(event, QChildEvent):
                self._watch(event.child())
        elif event.type() == QEvent.Type.Show and isinstance(watched, QWidget):
            self._turn_away(watched, placed=watched.testAttribute(Qt.WidgetAttribute.WA_Moved))
        return False

    def _clear(self) -> None:
        for child in self._gm.children():
            if isinstance(child, QWidget) and child.isWindow() and child.isVisible() and child is not self._players:
                self._turn_away(child, placed=True)

    def _turn_away(self, window: QWidget, placed: bool) -> None:
        theirs = self._players.screen()
        hers = self._gm.screen()
        if theirs is hers or not (self._players.isVisible() and self._players.isFullScreen()):
            return
        if not placed or window.geometry().intersects(theirs.geometry()):
            # The margin is for its frame.
            room = hers.availableGeometry().adjusted(4, 32, -8, -32)
            place = QRect(room.topLeft(), window.size().boundedTo(room.size()))
            place.moveCenter(room.center())
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.move(place.topLeft())
            window.resize(place.size())
