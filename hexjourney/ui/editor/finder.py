"""Searching, the list of keyed hexes, and the hexes near the party that still need a key."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSpinBox, QTableView, QTabWidget

from hexjourney.characters.creatures import Creature
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.rules_choice import travel_of
from hexjourney.core.words import counted
from hexjourney.text.parsing import plain
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.ui.editor.hex_panel import HexPanel
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.following import FollowingTable
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import Part, after_pause, bring_forward, column, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.workspace import Workspace
from hexjourney.world.features import HexKey, features_by_hex
from hexjourney.world.keys import resolve
from hexjourney.world.map_editing import corner_numbers
from hexjourney.world.maps import HexMap, terrain_at
from hexjourney.world.search import MOST_HITS, Hit, search
from hexjourney.world.zones import zones_by_hex

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Column(NamedTuple):
    """`order` sorts it, where its text would not."""

    title: str
    width: int
    value: Callable[[Any], str | int]
    order: Callable[[Any], Any] | None = None


class Rows(FollowingTable):
    """A cell is worked out only when it is shown or sorted on."""

    def __init__(self, workspace: Workspace, columns: Sequence[Column]) -> None:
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


class Listing(Panel):
    """A sortable table. Choosing a row goes to its hex."""

    def __init__(self, window: MainWindow, columns: Sequence[Column], *above: Part) -> None:
        super().__init__(window.workspace)
        self.main = window
        self.model = Rows(window.workspace, columns)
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
        """Enter or a double click also puts this window away."""
        self.window().hide()
        bring_forward(self.main)
        self.go(row)

    def place_columns(self) -> tuple[Column, Column]:
        return Column("Hex", 76, self.number, self.numbers), Column("Terrain", 110, self.terrain)

    def number(self, row: Any) -> str:
        hex_map = self.workspace.campaign.find(HexMap, row.map)
        return hex_map.number(row.hex) if hex_map else ""

    def numbers(self, row: Any) -> tuple[int, ...]:
        hex_map = self.workspace.campaign.find(HexMap, row.map)
        return hex_map.numbers(row.hex)[:: -1 if hex_map.numbering.row_first else 1] if hex_map else ()

    def terrain(self, row: Any) -> str:
        hex_map = self.workspace.campaign.find(HexMap, row.map)
        return terrain_at(self.workspace.campaign, hex_map, row.hex).name if hex_map else ""


class SearchList(Listing):
    def __init__(self, window: MainWindow) -> None:
        self.box = QLineEdit()
        mark_unkept(self.box, "search")
        self.box.setPlaceholderText("Words in a key, label, zone or creature, or a hex number")
        self.box.setAccessibleName("Search")
        self.box.setClearButtonEnabled(True)
        columns = (
            Column("Hex", 110, self._where, self.numbers),
            Column("What", 74, lambda hit: hit.kind.title()),
            Column("Name", 150, lambda hit: hit.name),
            Column("Text", 100, lambda hit: hit.text),
        )
        super().__init__(window, columns, self.box)
        self._pause = after_pause(self, 120, self.refresh)
        self.box.textChanged.connect(lambda: self._pause.start())
        self.box.returnPressed.connect(self._open_first)

    def _where(self, hit: Hit) -> str:
        hex_map = self.workspace.campaign.find(HexMap, hit.map)
        elsewhere = f", {hex_map.name}" if hex_map and hit.map != self.workspace.map_id else ""
        return self.number(hit) + elsewhere if hex_map else "Library"

    def refresh(self) -> None:
        self._pause.stop()
        hits = search(self.workspace.campaign, self.workspace.map_id, self.box.text())
        self.model.show_rows(hits)
        found = counted(len(hits), "match", "matches") if hits else "Nothing found"
        self.count.setText(f"The first {found}" if len(hits) == MOST_HITS else found * bool(self.box.text().strip()))

    def go(self, row: Any) -> None:
        """The hex panel turns to what was found."""
        super().go(row)
        if row.zone:
            self.main.part(HexPanel).tab("zones").choose(row.zone)
        elif row.kind == "key":
            self.main.part(HexPanel).tab("key")

    def _open_first(self) -> None:
        self.refresh()
        if self.model.rows:
            self.open(self.model.rows[0])

    def open(self, row: Any) -> None:
        super().open(row)
        if row.creature:
            from hexjourney.ui.library.opening import open_library

            open_library(self.main, Creature, row.creature)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.box.hasFocus():
            self.table.setFocus()
            self.table.selectRow(0)
        else:
            event.ignore()


class KeyedList(Listing):
    def __init__(self, window: MainWindow) -> None:
        number, terrain = self.place_columns()
        columns = (
            number,
            Column("Title", 150, lambda key: key.title),
            terrain,
            Column("Zones", 62, lambda key: len(zones_by_hex(self.workspace.campaign, key.map).get(key.hex, ()))),
            Column("Words", 66, lambda key: len(key.text.split())),
            Column("Key", 100, lambda key: plain(key.text[:160]), lambda key: key.text[:40].casefold()),
        )
        super().__init__(window, columns)
        self.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)

    def refresh(self) -> None:
        keys = [key for key in self.workspace.campaign.tagged(HexKey, self.workspace.map_id) if key.title or key.text]
        self.model.show_rows(keys)
        self.count.setText(
            counted(len(keys), "keyed hex", "keyed hexes") if keys else "No hex of this map has a key yet."
        )


class Gap(NamedTuple):
    map: str
    hex: Hex
    steps: int


class UnkeyedList(Listing):
    def __init__(self, window: MainWindow) -> None:
        _, unit = travel_of(window.workspace.campaign).step
        self.steps = QSpinBox()
        self.steps.setRange(1, 60)
        self.steps.setValue(3)
        self.steps.setAccessibleName(unit.capitalize())
        number, terrain = self.place_columns()
        columns = (
            number,
            Column(unit.capitalize(), 80, lambda gap: str(gap.steps), lambda gap: gap.steps),
            terrain,
            Column("Icons", 100, self._icons),
        )
        super().__init__(
            window, columns, row(label("Hexes with no key within"), self.steps, label(f"{unit} of the party"), None)
        )
        self.table.sortByColumn(1, Qt.SortOrder.AscendingOrder)
        self.steps.valueChanged.connect(lambda: self.refresh())

    def _icons(self, gap: Gap) -> str:
        features = features_by_hex(self.workspace.campaign, gap.map).get(gap.hex, ())
        return ", ".join(feature.name or feature.icon.replace("_", " ") for feature in features)

    def refresh(self) -> None:
        from hexjourney.world.routes import Traveller, within_steps

        campaign, party = self.workspace.campaign, self.workspace.party
        hex_map = campaign.find(HexMap, party.map) if party else None
        if party is None or hex_map is None:
            self.model.show_rows([])
            self.count.setText("There is no party yet. Place one in Play mode.")
            return
        traveller = Traveller(party.has_boat, knowledge_of(campaign, party.id, party.map).found)
        near = within_steps(campaign, hex_map, party.hex, self.steps.value(), traveller)
        keyed = {key.hex for key in campaign.tagged(HexKey, hex_map.id) if key.title or key.text}
        self.model.show_rows([Gap(hex_map.id, at, steps) for at, steps in near.items() if at not in keyed])
        self.count.setText(
            f"{len(self.model.rows):,} of the {counted(len(near), 'hex', 'hexes')} in reach of {party.name}"
        )


class Finder(QTabWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowFlag(Qt.WindowType.Window)
        self.setWindowTitle("Find")
        self.setAutoFillBackground(True)
        self.search, self.keyed, self.unkeyed = SearchList(window), KeyedList(window), UnkeyedList(window)
        for listing, name in (
            (self.search, "Search"),
            (self.keyed, "Keyed hexes"),
            (self.unkeyed, "Unkeyed near the party"),
        ):
            self.addTab(listing, name)
        window.commands.lend(self, "find", "find.keyed", "find.unkeyed")
        self.resize(680, 340)
        # Clear of the middle of the map and of the hex panel, where the chosen row shows.
        self.move(window.mapToGlobal(QPoint(8, window.height() - self.height() - 32)))

    def show_list(self, name: str) -> None:
        self.setCurrentWidget(getattr(self, name))
        bring_forward(self)
        if name == "search":
            self.search.box.setFocus()
            self.search.box.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
        else:
            super().keyPressEvent(event)


class GoToDialog(Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Go to Hex", 320)
        self.workspace = window.workspace
        self.box = QLineEdit()
        mark_unkept(self.box, "search")
        self.box.setAccessibleName("Hex")
        self.frame(label("A hex number or a place's name", "quiet"), self.box, None, confirm=("Go", self._go))
        self.open()

    def _go(self) -> None:
        hex_map, typed = self.workspace.campaign.get(HexMap, self.workspace.map_id), self.box.text().strip()
        place = resolve(self.workspace.campaign, hex_map, typed)
        if place is None:
            first, last = corner_numbers(hex_map)
            raise Refusal(f"No hex has the number or the name “{typed[:40]}”. This map runs from {first} to {last}.")
        self.workspace.go_to(*place)
