"""A sortable list of things on the map, each of which leads to its hex."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from hexjourney.ui.kit.following import FollowingTable
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import Part, bring_forward, column, label
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.workspace import Workspace
from hexjourney.world.maps import HexMap, terrain_at

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class HexListColumn(NamedTuple):
    """One column of a list. `order` sorts it, where its text would not."""

    title: str
    width: int
    value: Callable[[Any], str | int]
    order: Callable[[Any], Any] | None = None


class HexListRows(FollowingTable):
    """The rows of a list. A cell is worked out only when it is shown or sorted on."""

    def __init__(self, workspace: Workspace, columns: Sequence[HexListColumn]) -> None:
        super().__init__(workspace)
        self.columns = columns
        self.rows: list[Any] = []
        self._sorted: tuple[int, Qt.SortOrder] = -1, Qt.SortOrder.AscendingOrder

    def show_rows(self, rows: list[Any]) -> None:
        place, order = self._sorted
        if place >= 0:
            column = self.columns[place]
            rows = sorted(
                rows,
                key=column.order or (lambda row: _folded(column.value(row))),
                reverse=order == Qt.SortOrder.DescendingOrder,
            )
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted = column, order
        self.show_rows(self.rows)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def cell_data(self, index: Index, role: int) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return str(self.columns[index.column()].value(self.rows[index.row()]) or "")
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.columns[section].title if wanted else None


def _folded(value: str | int) -> Any:
    return (not value, value.casefold()) if isinstance(value, str) else value


class HexList(Panel):
    """A sortable table. Choosing a row goes to its hex."""

    def __init__(self, window: MainWindow, columns: Sequence[HexListColumn], *above: Part) -> None:
        super().__init__(window.workspace)
        self.main = window
        self.model = HexListRows(window.workspace, columns)
        self.table = table = QTableView()
        self.count = label(role="quiet", wrap=True)
        self._going = False
        table.setModel(self.model)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = table.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        table.setSortingEnabled(True)
        for place, each in enumerate(columns):
            table.setColumnWidth(place, each.width)
        table.selectionModel().selectionChanged.connect(self._on_row)
        table.activated.connect(lambda index: self.open(self.model.rows[index.row()]))
        self.setLayout(column(*above, (table, 1), self.count, margin=8))

    def invalidate(self) -> None:
        # Going to a row's hex must not rebuild the list under her hand.
        if not self._going:
            super().invalidate()

    def _on_row(self) -> None:
        for index in self.table.selectionModel().selectedRows():
            self._going = True
            try:
                self.go(self.model.rows[index.row()])
            finally:
                self._going = False

    def go(self, row: Any) -> None:
        if row.hex is not None:
            self.workspace.go_to(row.map, row.hex)

    def open(self, row: Any) -> None:
        """Go to a row, and put this window away, on Enter or a double click."""
        self.window().hide()
        bring_forward(self.main)
        self.go(row)

    def place_columns(self) -> tuple[HexListColumn, HexListColumn]:
        return HexListColumn("Hex", 76, self.number, self.numbers), HexListColumn("Terrain", 110, self.terrain)

    def number(self, row: Any) -> str:
        hex_map = self.workspace.campaign.find(HexMap, row.map)
        return hex_map.number(row.hex) if hex_map else ""

    def numbers(self, row: Any) -> tuple[int, ...]:
        hex_map = self.workspace.campaign.find(HexMap, row.map)
        if hex_map is None:
            return ()
        numbers = hex_map.numbers(row.hex)
        return numbers[::-1] if hex_map.numbering.row_first else numbers

    def terrain(self, row: Any) -> str:
        hex_map = self.workspace.campaign.find(HexMap, row.map)
        return terrain_at(self.workspace.campaign, hex_map, row.hex).name if hex_map else ""
