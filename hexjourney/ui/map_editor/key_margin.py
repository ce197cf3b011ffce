"""The margin of the box in which a key is written, with an eye beside each marked line."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QToolTip, QWidget

from hexjourney.text.parsing import marked_lines
from hexjourney.ui.kit.known_lines import LineState
from hexjourney.ui.kit.text_boxes import qt_positions
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import tip

_WIDTH = 22
_EYE = 16


class Eye(NamedTuple):
    """The button in a key's margin that reveals or hides one line. `position` is that of the line's mark in the box."""

    position: int
    digest: str
    state: LineState


class KeyMargin(QWidget):
    clicked = Signal(str)  # a line's digest

    def __init__(self, box: QPlainTextEdit) -> None:
        super().__init__(box)
        self._box = box
        self._states: dict[str, LineState] = {}
        self._eyes: list[Eye] | None = []
        # What the line in each place last showed, which stands for it between a keystroke and the save.
        self._shown: list[LineState | None] = []
        self.setAccessibleName("What the party knows")
        self.setMouseTracking(True)
        self.hide()
        box.installEventFilter(self)
        box.updateRequest.connect(self._redraw)
        box.textChanged.connect(self._forget)

    def show_states(self, states: dict[str, LineState], *, wanted: bool) -> None:
        self._states = states
        self._box.setViewportMargins(_WIDTH if wanted else 0, 0, 0, 0)
        self.setVisible(wanted)
        self._fit()
        self._forget()

    def _forget(self) -> None:
        self._eyes = None
        self.update()

    def _redraw(self) -> None:
        self.update()

    def _fit(self) -> None:
        inside = self._box.contentsRect()
        self.setGeometry(inside.left(), inside.top(), _WIDTH, inside.height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def eyes(self) -> list[Eye]:
        if self._eyes is None:
            text = self._box.toPlainText()
            position = qt_positions(text)
            lines = [line for line in marked_lines(text) if line.words]
            earlier = self._shown if len(self._shown) == len(lines) else [None] * len(lines)
            self._shown = [self._states.get(line.digest, old) for line, old in zip(lines, earlier, strict=True)]
            shown = zip(lines, self._shown, strict=True)
            self._eyes = [Eye(position(line.start), line.digest, state) for line, state in shown if state]
        return self._eyes

    def in_view(self) -> Iterator[tuple[QRect, Eye]]:
        eyes = self.eyes()
        cursor = QTextCursor(self._box.document())
        first = bisect_left(eyes, self._box.firstVisibleBlock().position(), key=lambda eye: eye.position)
        for eye in eyes[first:]:
            cursor.setPosition(eye.position)
            line = self._box.cursorRect(cursor)
            if line.top() > self.height():
                return
            yield QRect(0, line.top(), _WIDTH, line.height()), eye

    def _eye_at(self, point: QPoint) -> Eye | None:
        return next((eye for place, eye in self.in_view() if place.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for place, eye in self.in_view():
                box = QRect(0, 0, _EYE, _EYE)
                box.moveCenter(place.center() + QPoint(1, 0))
                icon(eye.state.picture, eye.state.colour).paint(painter, box)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._eye_at(event.position().toPoint())
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (eye := self._eye_at(event.position().toPoint())):
            self.clicked.emit(eye.digest)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            eye = self._eye_at(event.pos())
            QToolTip.showText(event.globalPos(), tip(eye.state.about) if eye else "", self)
            return True
        return super().event(event)
