"""The player window: which screen it is on, and the curtain that blanks it."""

from PySide6.QtCore import QByteArray, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QWidget

from hexjourney.ui.kit.preferences import preferences
from hexjourney.ui.players.display import PlayerDisplay


def _windowed(screen: QScreen) -> QSize:
    return QSize(16, 9).scaled(screen.availableSize() * 0.62, Qt.AspectRatioMode.KeepAspectRatio)


class PlayerWindow(QWidget):
    changed = Signal()  # its size, or whether it is full screen
    dismissed = Signal()  # the GM closed it, and not the app
    unplugged = Signal()

    def __init__(self, parent: QWidget) -> None:
        # The keyboard stays with the GM, whatever the window manager would do with a new window.
        super().__init__(parent, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setWindowTitle("Players – Hexjourney")
        self.setProperty("for_players", True)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.display = PlayerDisplay(self)
        self.resize(_windowed(parent.screen()))
        self.display.resize(self.size())
        self._gm = parent
        self._filled = ""  # the name of the screen that it fills, or filled until that was unplugged
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._on_screen_removed)
        app.screenAdded.connect(self._on_screen_added)

    def open(self) -> None:
        """Show the window.

        It fills the screen that she last chose, or else any other than her own. With one screen it is a window.
        """
        others = [screen for screen in QGuiApplication.screens() if screen is not self._gm.screen()]
        chosen = preferences().value("players/screen")
        others.sort(key=lambda screen: screen.name() != chosen)
        if others and chosen != "":
            self.fill(others[0])
        else:
            if isinstance(place := preferences().value("players/geometry"), QByteArray):
                self.restoreGeometry(place)
            self._as_window(self.screen())

    def choose(self, screen: QScreen | None) -> None:
        """Fill this screen from now on. None is an ordinary window."""
        preferences().setValue("players/screen", screen.name() if screen else "")
        if screen:
            self.fill(screen)
        else:
            self._filled = ""
            self._as_window(self.screen())

    def fill(self, screen: QScreen) -> None:
        self._filled = screen.name()
        # A window manager moves a window to another screen only while it is an ordinary one.
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.setCursor(Qt.CursorShape.BlankCursor if screen is not self._gm.screen() else Qt.CursorShape.ArrowCursor)
        self.setWindowState(Qt.WindowState.WindowFullScreen)
        self.show()
        self.changed.emit()

    def _as_window(self, screen: QScreen) -> None:
        room = screen.availableGeometry()
        if self.isFullScreen() or not room.contains(self.geometry()):
            self.setWindowState(Qt.WindowState.WindowNoState)
            place = QRect(room.topLeft(), _windowed(screen))
            place.moveCenter(room.center())
            self.setGeometry(place)
        self.unsetCursor()
        self.show()
        self.changed.emit()

    def _on_screen_removed(self, screen: QScreen) -> None:
        """Hide the window with its screen, or it would land on the GM's and fill that."""
        if self.isVisible() and screen.name() == self._filled:
            self.hide()
            self.changed.emit()
            self.unplugged.emit()

    def _on_screen_added(self, screen: QScreen) -> None:
        if screen.name() == self._filled and self.isHidden():
            self.fill(screen)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.display.resize(self.size())
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor("black"))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.choose(None if self.isFullScreen() else self.screen())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._filled = ""
        if self.isVisible() and not self.isFullScreen():
            preferences().setValue("players/geometry", self.saveGeometry())
        if event.spontaneous():
            self.dismissed.emit()
        super().closeEvent(event)
