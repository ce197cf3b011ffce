"""What can be met in the selected hex, with the odds."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem

from hexjourney.core.draft import Draft
from hexjourney.core.journal import Stamp
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import button, column, label, row, tip
from hexjourney.ui.tables.row_model import RIGHT, entry_icon, entry_words, weather_names
from hexjourney.ui.workspace import Workspace
from hexjourney.world.merged_tables import LiveTable, MergedTable, merged_table
from hexjourney.world.table_odds import percent
from hexjourney.world.tables import entry_title
from hexjourney.world.zones import Zone, zones_by_hex

_MOST_ROWS = 200
_NOTHING = "Nothing can be met here. Give the terrain, the region, this hex or a zone an encounter table."


def _offer(box: QComboBox, choices: dict[str, str]) -> None:
    """Refill a box, and keep her choice if it is still there."""
    chosen = box.currentData()
    box.clear()
    for key, text in choices.items():
        box.addItem(text, key)
    box.setCurrentIndex(max(0, box.findData(chosen)))


class _Branch(QTreeWidgetItem):
    """A table in the tree. Its rows are made when it is opened, since tables can nest widely."""

    def __init__(self, name: str, live: LiveTable, chance: float, path: tuple[str, ...]) -> None:
        super().__init__([name, percent(chance)])
        self.live, self.chance, self.path = live, chance, path
        self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class MergedTableView(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.zone, self.light, self.weather = QComboBox(), QComboBox(), QComboBox()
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
        choices = row((self.zone, 1), self.lair), row((self.light, 1), (self.weather, 1), self.road)
        self.setLayout(column(*choices, self.faults, self.note, (self.tree, 1)))

    def _zone(self) -> Zone | None:
        return self.workspace.campaign.find(Zone, self.zone.currentData() or "")

    def refresh(self) -> None:
        campaign, hex_map, at = self.workspace.campaign, self.workspace.hex_map, self.workspace.selected
        zones = zones_by_hex(campaign, hex_map.id).get(at, []) if hex_map and at is not None else []
        standing = {each.id: each.name + (" (cleared)" if each.cleared else "") for each in zones if not each.destroyed}
        _offer(self.zone, {"": "Open ground"} | standing)
        _offer(self.weather, {name: name.capitalize() for name in weather_names(campaign)})
        self.zone.setVisible(self.zone.count() > 1)
        zone = self._zone()
        self.lair.setVisible(bool(zone and (zone.table_changes or zone.obstacles or zone.cleared)))
        self.lair.setText("Restock" if zone and zone.cleared else "Clear lair")
        self.lair.setToolTip(tip("A cleared zone has no creatures of its own, and does not change the table"))
        if hex_map is None or at is None:
            self._show(MergedTable((), ()), "Select a hex to see what can be met there.")
            return
        dark, weather = self.light.currentIndex() == 1, self.weather.currentData()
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
        self.tree.clear()
        for part in merged.parts:
            branch = _Branch(part.origin, part.live, part.chance, (part.origin,))
            bold = branch.font(0)
            bold.setBold(True)
            branch.setFont(0, bold)
            branch.setToolTip(0, tip(f"The table “{part.live.table.name}”"))
            branch.setTextAlignment(1, RIGHT)
            self.tree.addTopLevelItem(branch)
            branch.setExpanded(True)

    def _open(self, branch: _Branch) -> None:
        self._opened.add(branch.path)
        if branch.childCount():
            return
        campaign = self.workspace.campaign
        rows = sorted(branch.live.rows, key=lambda each: -each.chance)
        for each in rows[:_MOST_ROWS]:
            title, chance = " ".join(entry_title(campaign, each.entry).split()), branch.chance * each.chance
            if each.inner and not each.out:
                item: QTreeWidgetItem = _Branch(title, each.inner, chance, (*branch.path, title))
            else:
                item = QTreeWidgetItem([f"{title} ({each.out})", "–"] if each.out else [title, percent(chance)])
            item.setIcon(0, entry_icon(campaign, each.entry))
            item.setToolTip(0, tip("\n".join(filter(None, (entry_words(campaign, each.entry) or title, each.out)))))
            item.setTextAlignment(1, RIGHT)
            if not chance:
                item.setForeground(0, QColor(colours().quiet))
            branch.addChild(item)
            item.setExpanded(isinstance(item, _Branch) and item.path in self._opened)
        if rest := rows[_MOST_ROWS:]:
            chance = branch.chance * sum(each.chance for each in rest)
            branch.addChild(QTreeWidgetItem([f"and {len(rest):,} more rows", percent(chance)]))

    def _clear_or_restock(self) -> None:
        zone, hex_map, at = self._zone(), self.workspace.hex_map, self.workspace.selected
        if not (zone and hex_map and at is not None):
            return

        def change(draft: Draft) -> None:
            draft.put(zone.but(cleared=not zone.cleared))
            draft.stamp = Stamp(map=hex_map.id, hex=at)
            done = "restocked" if zone.cleared else "cleared"
            line = "{zone} in {place} is {done}."
            draft.log("zone.changed", "overrule", line, zone=zone.name, place=hex_map.place(at), done=done)

        self.workspace.edit(f"{'Restock' if zone.cleared else 'Clear'} {zone.name}", change)
