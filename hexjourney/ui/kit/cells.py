"""The cells of a grid, saved as they are typed in."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hexjourney.ui.kit.keeping import keepers_in, typing_for
from hexjourney.ui.kit.kept_text import KeptText
from hexjourney.ui.kit.unfinished import Unfinished
from hexjourney.ui.kit.widgets import restyle

Index = QModelIndex | QPersistentModelIndex
_LEAVING = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Backtab


class Cell(NamedTuple):
    """What one cell of a grid is kept under, and how it is saved.

    `name` tells it from the subject's other cells. `save` holds on to its record, wherever the rows move.
    """

    subject: str
    name: str
    save: Callable[[str], object]


class KeptCells(QStyledItemDelegate):
    """Edits each cell in a line of text. Enter and Tab do not leave one whose text is refused."""

    def __init__(
        self, grid: QWidget, store: Unfinished, cell_at: Callable[[Index], Cell], complain: Callable[[str], object]
    ) -> None:
        super().__init__(grid)
        self._store = store
        self._cell_at = cell_at
        self._complain = complain

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        line = QLineEdit(parent)
        cell = self._cell_at(index)

        def complain(reason: str) -> None:
            restyle(line, "wrong", bool(reason))
            self._complain(reason)

        line.setObjectName(cell.name)
        with typing_for(line, self._store, cell.subject, "as typed"):
            KeptText(line, cell.save, complain).show(index.data(Qt.ItemDataRole.EditRole) or "")
        return line

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if keepers := keepers_in(editor):
            keepers[0].show(index.data(Qt.ItemDataRole.EditRole) or "")
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if keepers := keepers_in(editor):
            keepers[0].finish()
        else:
            super().setModelData(editor, model, index)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        for kept in keepers_in(watched) if pressed and isinstance(watched, QLineEdit) else ():
            if pressed == Qt.Key.Key_Escape:
                kept.escape()
            elif pressed in _LEAVING:
                kept.finish(insist=True)
                if kept.problem:
                    return True
        return super().eventFilter(watched, event)
