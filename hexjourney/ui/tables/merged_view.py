"""What can be met in the selected hex, with the odds."""

from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem

from hexjourney.travel.climate import weather_names
from hexjourney.ui.kit.following import Follower
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import button, column, label, refill, row, tip
from hexjourney.ui.tables.row_model import RIGHT, entry_icon, entry_words
from hexjourney.ui.workspace import Workspace
from hexjourney.world.merged_tables import LiveTable, MergedTable, merged_table
from hexjourney.world.table_odds import percent
from hexjourney.world.tables import entry_title
from hexjourney.world.zone_editing import set_cleared
from hexjourney.world.zones import Zone, zones_by_hex

_MOST_ROWS = 200
_NOTHING = "Nothing can be met here. Give the terrain, the region, this hex or a zone an encounter table."


class _TableItem(QTreeWidgetItem):
    """A table in the tree. Its rows are made when it is opened, since tables can nest widely."""

    def __init__(self, name: str, live: LiveTable, chance: float, path: tuple[str, ...]) -> None:
        super().__init__([name, percent(chance)])
        self.live = live
        self.chance = chance
        self.path = path
        self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class MergedTableView(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.zone = QComboBox()
        self.light = QComboBox()
        self.weather = QComboBox()
        self.light.addItems(["Day", "Dark"])
        self.zone.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for box, name in ((self.zone, "Zone"), (self.light, "Light"), (self.weather, "Weather")):
            box.setAccessibleName(name)
            box.setToolTip(name)
            box.activated.connect(lambda: self.refresh())
        self.road = QCheckBox("On a road")
        self.road.clicked.connect(lambda: self.refresh())
        self.lair = button("", self._clear_or_restock)
        self.faults = label(role="error", wrap=True)
        self.note = label(role="quiet", wrap=True)
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Merged table")
        self.tree.setHeaderLabels(["What is met", "Odds"])
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(12)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, self.fontMetrics().horizontalAdvance("<0.1%") + 16)
        self.tree.itemExpanded.connect(self._open)
        self.tree.itemCollapsed.connect(lambda branch: self._opened.discard(branch.path))
        self._opened: set[tuple[str, ...]] = set()
        self._shown: MergedTable | None = None
        self._rows_follower = Follower(self, workspace, self._list_again)
        choices = row((self.zone, 1), self.lair), row((self.light, 1), (self.weather, 1), self.road)
        self.setLayout(column(*choices, self.faults, self.note, (self.tree, 1)))

    def _zone(self) -> Zone | None:
        return self.workspace.campaign.find(Zone, self.zone.currentData() or "")

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        hex_map = self.workspace.hex_map
        at = self.workspace.selected
        zones = zones_by_hex(campaign, hex_map.id).get(at, []) if hex_map and at is not None else []
        standing = {each.id: each.name + (" (cleared)" if each.cleared else "") for each in zones if not each.destroyed}
        refill(self.zone, {"": "Open ground"} | standing)
        refill(self.weather, {name: name.capitalize() for name in weather_names(campaign)})
        self.zone.setVisible(self.zone.count() > 1)
        zone = self._zone()
        self.lair.setVisible(bool(zone and (zone.table_changes or zone.obstacles or zone.cleared)))
        self.lair.setText("Restock" if zone and zone.cleared else "Clear lair")
        self.lair.setToolTip(tip("A cleared zone has no creatures of its own, and does not change the table"))
        if hex_map is None or at is None:
            self._show(MergedTable((), ()), "Select a hex to see what can be met there.")
            return
        dark = self.light.currentIndex() == 1
        weather = self.weather.currentData()
        merged = merged_table(
            campaign, hex_map, at, [zone] if zone else [], dark=dark, weather=weather, road=self.road.isChecked()
        )
        note = "" if merged.faults or any(part.chance for part in merged.parts) else _NOTHING
        self._show(merged, "A haven: nothing is drawn here." if zone and zone.haven else note)

    def _show(self, merged: MergedTable, note: str) -> None:
        for shown, text in ((self.note, note), (self.faults, "\n".join(fault.message for fault in merged.faults))):
            shown.setText(text)
            shown.setVisible(bool(text))
        # Merged tables are cached, so most changes to the campaign leave the tree alone.
        if merged is self._shown:
            return
        self._shown = merged
        self._rows_follower.reads.clear()
        self.tree.clear()
        for part in merged.parts:
            branch = _TableItem(part.origin, part.live, part.chance, (part.origin,))
            bold = branch.font(0)
            bold.setBold(True)
            branch.setFont(0, bold)
            branch.setToolTip(0, tip(f"The table “{part.live.table.name}”"))
            branch.setTextAlignment(1, RIGHT)
            self.tree.addTopLevelItem(branch)
            branch.setExpanded(True)

    def _open(self, branch: _TableItem) -> None:
        self._opened.add(branch.path)
        if not branch.childCount():
            with self._rows_follower.reading_more():
                self._add_rows(branch)

    def _list_again(self) -> None:
        self._shown = None
        self.invalidate()

    def _add_rows(self, branch: _TableItem) -> None:
        campaign = self.workspace.campaign
        rows = sorted(branch.live.rows, key=lambda each: -each.chance)
        for each in rows[:_MOST_ROWS]:
            title = " ".join(entry_title(campaign, each.entry).split())
            chance = branch.chance * each.chance
            if each.inner and not each.out:
                item: QTreeWidgetItem = _TableItem(title, each.inner, chance, (*branch.path, title))
            else:
                item = QTreeWidgetItem([f"{title} ({each.out})", "–"] if each.out else [title, percent(chance)])
            item.setIcon(0, entry_icon(campaign, each.entry))
            item.setToolTip(0, tip("\n".join(filter(None, (entry_words(campaign, each.entry) or title, each.out)))))
            item.setTextAlignment(1, RIGHT)
            if not chance:
                item.setForeground(0, QColor(colours().quiet))
            branch.addChild(item)
            item.setExpanded(isinstance(item, _TableItem) and item.path in self._opened)
        if rest := rows[_MOST_ROWS:]:
            chance = branch.chance * sum(each.chance for each in rest)
            branch.addChild(QTreeWidgetItem([f"and {len(rest):,} more rows", percent(chance)]))

    def _clear_or_restock(self) -> None:
        zone = self._zone()
        at = self.workspace.selected
        if zone and at is not None:
            verb = "Restock" if zone.cleared else "Clear"
            self.workspace.edit(f"{verb} {zone.name}", partial(set_cleared, zone=zone, at=at, cleared=not zone.cleared))
