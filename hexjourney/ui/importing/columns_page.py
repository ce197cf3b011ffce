"""A sheet's first rows, under what each column is taken to mean."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from hexjourney.core.campaign import Campaign
from hexjourney.importers.columns import IGNORED
from hexjourney.importers.row_fields import foreign_row_fields
from hexjourney.importers.sheets import Sheet
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import WheellessComboBox, tip

_ROWS_SHOWN = 100


class ColumnsPage(QTableWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._foreign = foreign_row_fields(campaign)
        self.setAccessibleName("Columns")
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_sheet(self, sheet: Sheet) -> None:
        first = 1 if sheet.reading.header else 0
        rows = sheet.rows[first : first + _ROWS_SHOWN]
        self.setRowCount(0)
        self.setRowCount(len(rows) + 1)
        self.setColumnCount(len(sheet.headings))
        self.setHorizontalHeaderLabels([text[:40] or f"Column {n}" for n, text in enumerate(sheet.headings, 1)])
        self.setVerticalHeaderLabels(["Read as", *map(str, sheet.numbers[first : first + len(rows)])])
        self.setRowHeight(0, 34)
        for index, role in enumerate(sheet.reading.roles):
            for line, cells in enumerate(rows, 1):
                item = QTableWidgetItem(" ".join(cells[index][:300].split()))
                item.setToolTip(tip(cells[index][:1000]) if len(cells[index]) > 30 else "")
                self.setItem(line, index, item)
            box = WheellessComboBox(f"Column {index + 1}")
            for each, title in (sheet.reading.titles | {IGNORED: "Ignored"}).items():
                if each == role or each not in self._foreign:
                    box.addItem(title, each)
            box.setCurrentIndex(box.findData(role))
            box.setEnabled(sheet.reading.kind != "skip")
            box.currentIndexChanged.connect(partial(self._choose, sheet, index, box))
            self.setCellWidget(0, index, box)
            self.setColumnWidth(index, min(420, max(124, self.sizeHintForColumn(index) + 12)))
            self._shade(index, role)

    def _choose(self, sheet: Sheet, index: int, box: WheellessComboBox, place: int) -> None:
        roles = list(sheet.reading.roles)
        roles[index] = box.itemData(place)
        sheet.reading = replace(sheet.reading, roles=tuple(roles))
        self._shade(index, roles[index])
        self.changed.emit()

    def _shade(self, index: int, role: str) -> None:
        for line in range(1, self.rowCount()):
            if item := self.item(line, index):
                item.setForeground(QColor(colours().quiet if role == IGNORED else colours().text))
