"""A live picture of the players' screen, in a corner of the GM's map."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QLabel, QToolButton

from hexjourney.ui.canvas.canvas import HexCanvas
from hexjourney.ui.kit.widgets import after_pause, column, icon_button, label, row, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.players.choices import ScreenChoices
from hexjourney.ui.players.corner import CornerCard
from hexjourney.ui.players.display import PlayerDisplay

_SIZE = QSize(232, 150)


def is_busy(canvas: HexCanvas) -> bool:
    """Whether the GM is in mid-drag, or her map is still sharpening."""
    dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton and canvas.underMouse()
    return dragging or (canvas.isVisible() and not canvas.window().isMinimized() and not canvas.frame.finished)


class Thumbnail(CornerCard):
    """The preview of the players' screen.

    It works with the player window shut or blanked, so that she can look before they do.
    """

    pointed = Signal(float, float)  # where she clicked, as shares of the width and height

    def __init__(self, window: MainWindow, display: PlayerDisplay) -> None:
        super().__init__(window.map_view, right=True)
        self._display = display
        self._choices = window.part(ScreenChoices)
        self.picture = QLabel()
        self.state = label(role="quiet")
        self.picture.setFixedSize(_SIZE.width(), _SIZE.width() * 9 // 16)
        self.picture.setAccessibleName("The players' screen")
        self.picture.setToolTip(tip("Click to point at something on the players' screen"))
        self.picture.setCursor(Qt.CursorShape.PointingHandCursor)
        buttons = [QToolButton() for _ in range(3)]
        for made, id in zip(buttons, ("players.window", "players.blank", "players.reveal"), strict=True):
            made.setDefaultAction(window.commands[id])
        shut = icon_button("close", "Hide this preview", lambda: self._choices.set(preview=False))
        self.setLayout(column(self.picture, row(self.state, None, *buttons, shut, spacing=1), margin=5, spacing=3))
        # Late enough for the turn order to have finished moving.
        self._later = after_pause(self, 260, self._when_free)
        display.beacon.pulse.finished.connect(self.retake)
        window.closed.connect(self._later.stop)

    def retake(self) -> None:
        state = "blanked" if self._choices["blank"] else "showing"
        if not self._display.window().isVisible():
            state = "shut"
        self.state.setText(f" Players: {state}")
        self._later.start()

    def _when_free(self) -> None:
        if is_busy(self._canvas) or (self._display.map.isVisible() and not self._display.map.frame.finished):
            self._later.start()
        else:
            self.take()

    def take(self) -> None:
        if self.isHidden():
            return
        ratio = self.devicePixelRatioF()
        small: QPixmap = self._display.grab().scaled(
            _SIZE * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        small.setDevicePixelRatio(ratio)
        if self._choices["blank"]:
            with QPainter(small) as painter:
                painter.fillRect(small.rect(), QColor(0, 0, 0, 110))
        self.picture.setPixmap(small)
        self.picture.setFixedSize(small.deviceIndependentSize().toSize())
        self.adjustSize()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.picture.geometry().contains(event.position().toPoint()):
            where = event.position() - self.picture.pos()
            self.pointed.emit(where.x() / self.picture.width(), where.y() / self.picture.height())
