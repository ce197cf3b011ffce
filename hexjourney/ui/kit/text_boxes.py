"""The same few operations on a box of one line and a box of many."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

Box = QLineEdit | QPlainTextEdit


def text_of(box: Box) -> str:
    return box.text() if isinstance(box, QLineEdit) else box.toPlainText()


def can_undo(box: Box) -> bool:
    return box.isUndoAvailable() if isinstance(box, QLineEdit) else box.document().isUndoAvailable()


def can_redo(box: Box) -> bool:
    return box.isRedoAvailable() if isinstance(box, QLineEdit) else box.document().isRedoAvailable()


def type_over(box: Box, text: str) -> None:
    """Replace the text, as one step of the box's own Undo."""
    if isinstance(box, QLineEdit):
        box.selectAll()
        box.insert(text)
    else:
        cursor = box.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        box.setTextCursor(cursor)


def start_afresh(box: Box, text: str) -> None:
    """Show a text, with nothing for the box to undo. If it is there already, the cursor stays."""
    same = text_of(box) == text
    if isinstance(box, QLineEdit):
        place = box.cursorPosition()
        box.setText(text)
        if same:
            box.setCursorPosition(place)
        elif not box.hasFocus():
            box.setCursorPosition(0)
    elif same:
        box.document().clearUndoRedoStacks()
    else:
        box.setPlainText(text)


def is_redo(event: QKeyEvent) -> bool:
    control_y = event.key() == Qt.Key.Key_Y and event.modifiers() == Qt.KeyboardModifier.ControlModifier
    return control_y or event.matches(QKeySequence.StandardKey.Redo)


def qt_positions(text: str) -> Callable[[int], int]:
    """Give what turns an index of a text into Qt's, which counts in UTF-16 units."""
    if max(text, default="") <= "\uffff":
        return int
    return lambda index: len(text[:index].encode("utf-16-le", "replace")) // 2
