"""Searching, the list of keyed hexes, and the hexes near the party that still need a key."""

from typing import Any, NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSpinBox, QTabWidget

from hexjourney.characters.creatures import Creature
from hexjourney.core.hexes import Hex
from hexjourney.core.rules_choice import travel_of
from hexjourney.core.words import counted
from hexjourney.text.parsing import plain
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import after_pause, bring_forward, label, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.hex_list import HexList, HexListColumn
from hexjourney.ui.map_editor.hex_panel import HexPanel
from hexjourney.world.features import HexKey, features_by_hex
from hexjourney.world.maps import HexMap
from hexjourney.world.search import MOST_HITS, Hit, search
from hexjourney.world.zones import zones_by_hex


class SearchList(HexList):
    def __init__(self, window: MainWindow) -> None:
        self.box = QLineEdit()
        mark_unkept(self.box, "search")
        self.box.setPlaceholderText("Words in a key, label, zone or creature, or a hex number")
        self.box.setAccessibleName("Search")
        self.box.setClearButtonEnabled(True)
        columns = (
            HexListColumn("Hex", 110, self._where, self.numbers),
            HexListColumn("What", 74, lambda hit: hit.kind.title()),
            HexListColumn("Name", 150, lambda hit: hit.name),
            HexListColumn("Text", 100, lambda hit: hit.text),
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
        if len(hits) == MOST_HITS:
            found = f"The first {found}"
        self.count.setText(found if self.box.text().strip() else "")

    def go(self, row: Any) -> None:
        """Go to a hit, and turn the hex panel to what was found."""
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
            self.workspace.record_wanted.emit(Creature, row.creature)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.box.hasFocus():
            self.table.setFocus()
            self.table.selectRow(0)
        else:
            event.ignore()


class KeyedList(HexList):
    def __init__(self, window: MainWindow) -> None:
        number, terrain = self.place_columns()
        columns = (
            number,
            HexListColumn("Title", 150, lambda key: key.title),
            terrain,
            HexListColumn(
                "Zones", 62, lambda key: len(zones_by_hex(self.workspace.campaign, key.map).get(key.hex, ()))
            ),
            HexListColumn("Words", 66, lambda key: len(key.text.split())),
            HexListColumn("Key", 100, lambda key: plain(key.text[:160]), lambda key: key.text[:40].casefold()),
        )
        super().__init__(window, columns)
        self.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)

    def refresh(self) -> None:
        keys = [key for key in self.workspace.campaign.tagged(HexKey, self.workspace.map_id) if key.title or key.text]
        self.model.show_rows(keys)
        self.count.setText(
            counted(len(keys), "keyed hex", "keyed hexes") if keys else "No hex of this map has a key yet."
        )


class UnkeyedHex(NamedTuple):
    map: str
    hex: Hex
    steps: int


class UnkeyedList(HexList):
    def __init__(self, window: MainWindow) -> None:
        _, unit = travel_of(window.workspace.campaign).step
        self.steps = QSpinBox()
        self.steps.setRange(1, 60)
        self.steps.setValue(3)
        self.steps.setAccessibleName(unit.capitalize())
        number, terrain = self.place_columns()
        columns = (
            number,
            HexListColumn(unit.capitalize(), 80, lambda gap: str(gap.steps), lambda gap: gap.steps),
            terrain,
            HexListColumn("Icons", 100, self._icons),
        )
        super().__init__(
            window, columns, row(label("Hexes with no key within"), self.steps, label(f"{unit} of the party"), None)
        )
        self.table.sortByColumn(1, Qt.SortOrder.AscendingOrder)
        self.steps.valueChanged.connect(lambda: self.refresh())

    def _icons(self, gap: UnkeyedHex) -> str:
        features = features_by_hex(self.workspace.campaign, gap.map).get(gap.hex, ())
        return ", ".join(feature.name or feature.icon.replace("_", " ") for feature in features)

    def refresh(self) -> None:
        from hexjourney.world.routes import Traveller, within_steps

        campaign = self.workspace.campaign
        party = self.workspace.party
        hex_map = campaign.find(HexMap, party.map) if party else None
        if party is None or hex_map is None:
            self.model.show_rows([])
            self.count.setText("There is no party yet. Place one in Play mode.")
            return
        traveller = Traveller(party.has_boat, knowledge_of(campaign, party.id, party.map).found)
        near = within_steps(campaign, hex_map, party.hex, self.steps.value(), traveller)
        keyed = {key.hex for key in campaign.tagged(HexKey, hex_map.id) if key.title or key.text}
        self.model.show_rows([UnkeyedHex(hex_map.id, at, steps) for at, steps in near.items() if at not in keyed])
        self.count.setText(
            f"{len(self.model.rows):,} of the {counted(len(near), 'hex', 'hexes')} in reach of {party.name}"
        )


class Finder(QTabWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowFlag(Qt.WindowType.Window)
        self.setWindowTitle("Find")
        self.setAutoFillBackground(True)
        self.search = SearchList(window)
        self.keyed = KeyedList(window)
        self.unkeyed = UnkeyedList(window)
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
