"""The grid of a table's rows, which works like a spreadsheet."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QComboBox,
    QCompleter,
    QHeaderView,
    QLineEdit,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from hexjourney.characters.creatures import Creature
from hexjourney.core.errors import Refusal
from hexjourney.core.rules_choice import listed
from hexjourney.travel.climate import weather_names
from hexjourney.ui.kit.cells import Index, KeptCells
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.tables.row_model import LIGHTS, RowColumn, RowModel
from hexjourney.world.table_edits import (
    targets,
    with_new_row,
    with_pasted_rows,
    with_rows_swapped,
    without_rows,
)

_CHOICES: dict[int, list[str]] = {
    RowColumn.LIGHT: list(LIGHTS.values()),
    RowColumn.WEATHER: ["any"],
}
# Each column's width, as the longest text that it should hold.
_WIDTHS: dict[int, str] = {
    RowColumn.ROLL: "00 96–100",
    RowColumn.ODDS: "16.7%",
    RowColumn.TARGET: "00 2d4 × Giant spider",
    RowColumn.LIGHT: "Dark 00",
    RowColumn.WEATHER: "snow, blizzard",
}


class _Cells(KeptCells):
    def __init__(self, grid: "RowGrid") -> None:
        super().__init__(grid, grid.rows.workspace.unfinished, grid.rows.cell, self._tell)
        self._rows = grid.rows

    def _tell(self, reason: str) -> None:
        if reason:
            self._rows.workspace.refused.emit(Refusal(reason))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        added = self._rows.added_columns.get(index.column())
        choices = [worded(choice) for choice in added.choices] if added else _CHOICES.get(index.column())
        if choices:
            box = QComboBox(parent)
            box.addItems(choices)
            if index.column() == RowColumn.WEATHER:
                box.setEditable(True)
                mark_unkept(box, "search")
                box.addItems(weather_names(self._rows.workspace.campaign))
            box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
            box.activated.connect(lambda: self.commitData.emit(box))
            return box
        line = super().createEditor(parent, option, index)
        if index.column() == RowColumn.TARGET and isinstance(line, QLineEdit):
            campaign = self._rows.workspace.campaign
            names = [*targets(campaign), *(creature.name for creature in listed(campaign, Creature))]
            completer = QCompleter(sorted(names, key=str.casefold), line)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            line.setCompleter(completer)
            if popup := completer.popup():
                popup.setMinimumWidth(40 * line.fontMetrics().averageCharWidth())
        return line

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        super().setEditorData(editor, index)
        # As in the other cells, typing replaces what is there.
        if isinstance(editor, QComboBox) and (line := editor.lineEdit()):
            line.selectAll()


class RowGrid(QTableView):
    """The grid of a table's rows.

    Enter moves down, Delete clears a cell or removes whole rows, and lines can be pasted.
    """

    def __init__(self, rows: RowModel) -> None:
        super().__init__()
        self.rows = rows
        self.setModel(rows)
        self.setItemDelegate(_Cells(self))
        self.setAccessibleName("Rows")
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(RowColumn.TEXT, QHeaderView.ResizeMode.Stretch)
        samples = dict(_WIDTHS)
        for column, spec in rows.added_columns.items():
            samples[column] = max([spec.title, *map(worded, spec.choices)], key=self.fontMetrics().horizontalAdvance)
            header.moveSection(column, header.visualIndex(RowColumn.LIGHT))
        for column, sample in samples.items():
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(sample) + 16)

    def go_to(self, row: int, column: int = RowColumn.TEXT) -> None:
        self.setCurrentIndex(self.rows.index(max(0, min(row, self.rows.rowCount() - 1)), column))
        self.setFocus()

    def finish_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def _chosen(self) -> range:
        """The selected rows, less the blank one."""
        selection = self.selectionModel().selection()
        count = len(self.rows.table.entries)
        parts = [selection.at(index) for index in range(selection.count())]
        top = min((part.top() for part in parts), default=0)
        bottom = max((part.bottom() for part in parts), default=-1)
        return range(top, min(count, bottom + 1))

    def insert_row(self) -> None:
        at = self._chosen().stop or len(self.rows.table.entries)
        if self.rows.change("Add table row", partial(with_new_row, at=at)):
            self.go_to(at)

    def remove_rows(self) -> None:
        if rows := self._chosen():
            self.rows.change("Remove table rows", partial(without_rows, rows=rows))
            self.go_to(rows.start)

    def move_row(self, step: int) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        if min(row, row + step) >= 0 and max(row, row + step) < len(self.rows.table.entries):
            self.rows.change("Move table row", partial(with_rows_swapped, one=row, other=row + step))
            self.go_to(row + step, column)

    def paste(self, text: str) -> None:
        if self.rows.change(
            "Paste table rows", lambda table: with_pasted_rows(self.rows.workspace.campaign, table, text)
        ):
            self.go_to(self.rows.rowCount())

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self.go_to(self.currentIndex().row() + 1, self.currentIndex().column())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        current = self.currentIndex()
        if self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste(QApplication.clipboard().text())
        elif key == Qt.Key.Key_Insert:
            self.insert_row()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            whole_rows = self.selectionModel().isRowSelected(current.row()) or len(self._chosen()) > 1
            if whole_rows or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.remove_rows()
            elif current.isValid():
                self.rows.setData(current, "")
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.move_row(-1 if key == Qt.Key.Key_Up else 1)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.rows.flags(current) & Qt.ItemFlag.ItemIsEditable:
            self.edit(current)
        else:
            super().keyPressEvent(event)
