"""A card that floats in a top corner of the GM's map."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from hexjourney.ui.canvas.canvas import HexCanvas

_INSET = 10


class CornerCard(QFrame):
    def __init__(self, canvas: HexCanvas, *, right: bool) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._right = right
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()
        # The camera also changes whenever the canvas is resized.
        canvas.camera_changed.connect(self._place)

    def _place(self) -> None:
        self.move(self._canvas.width() - self.width() - _INSET if self._right else _INSET, _INSET)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
