"""A line of text typed on the map itself."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from hexjourney.core.errors import Refusal
from hexjourney.ui.kit.keeping import typing_for
from hexjourney.ui.kit.kept_text import KeptText
from hexjourney.ui.workspace import Workspace


class TextBox(QLineEdit):
    """Floats over the map, and saves as she types. Enter, Escape or leaving it puts it away."""

    def __init__(self, view: QWidget, workspace: Workspace, name: str) -> None:
        super().__init__(view)
        self._view = view
        self._workspace = workspace
        self._save: Callable[[str], object] = lambda text: None
        self.setPlaceholderText(name)
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()
        self._kept = KeptText(self, self._on_save, self._complain)
        self._kept.finished.connect(self._put_away)
        self.installEventFilter(self)
        self.returnPressed.connect(self._on_return)

    def ask(self, at: QPointF, subject: str, text: str, save: Callable[[str], object]) -> None:
        """Open the box on this text. `save` hears each new text, and is one edit that works from its draft."""
        self.finish()
        self._kept.put_aside()
        self._save = save
        self.resize(200, self.sizeHint().height())
        corner = (at - QPointF(self.rect().center())).toPoint()
        room = self._view.size() - self.size()
        self.move(max(0, min(corner.x(), room.width())), max(0, min(corner.y(), room.height())))
        with typing_for(self, self._workspace.unfinished, subject, "as typed"):
            self._kept.show(text)
        self.selectAll()
        self.show()
        self.setFocus()

    def _on_save(self, text: str) -> None:
        if self._save(text.strip()):
            self._kept.show(text.strip())

    def _complain(self, reason: str) -> None:
        if reason:
            self._workspace.refused.emit(Refusal(reason))

    def _on_return(self) -> None:
        self._kept.finish(insist=True)
        self._put_away()

    def finish(self) -> None:
        self._kept.finish()
        self._put_away()

    def _put_away(self) -> None:
        if self.hasFocus():
            self._view.setFocus()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Put the box away on Escape or an Undo with nothing typed, before its keeper sees the key."""
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self.finish()
            return True
        # With nothing typed, Undo belongs to the campaign: it takes back the icon that she has just placed.
        if event.matches(QKeySequence.StandardKey.Undo) and not self.isUndoAvailable():
            self.finish()
        return False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish()
