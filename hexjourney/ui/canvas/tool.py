"""What a canvas hands the pointer to."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from hexjourney.core.hexes import Hex, Point
from hexjourney.ui.canvas.viewport import HexViewport


class Pointer(NamedTuple):
    """Where the pointer is. `hex` may lie beyond the map. `point` is in hex radii."""

    hex: Hex
    point: Point
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier


class Tool:
    """Handles the pointer and keys on a canvas. Override what you need: the canvas repaints after each handler."""

    cursor = Qt.CursorShape.ArrowCursor

    def press(self, pointer: Pointer) -> bool:
        """Handle a press, and return True to take the drag. Otherwise a drag pans, and a click emits `clicked`."""
        return False

    def move(self, pointer: Pointer) -> None:
        """Handle a move in a drag that this tool took."""

    def release(self, pointer: Pointer) -> None:
        """Handle the end of that drag."""

    def selects(self, at: Hex) -> bool:
        """Whether a click that the tool did not take as a drag selects this hex."""
        return True

    def hover(self, pointer: Pointer | None) -> None:
        """Handle a move with no drag, or with None the pointer leaving the canvas."""

    def double_click(self, pointer: Pointer) -> bool:
        """Handle a double click, or return False to have it treated as another press."""
        return False

    def key(self, event: QKeyEvent) -> bool:
        """Handle a key, and return whether it was used."""
        return False

    def cancel(self) -> None:
        """Drop whatever is under way: on Escape, a change of tool or map, or a change to the campaign in mid-drag."""

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        """Draw over the map, in the widget's coordinates."""
