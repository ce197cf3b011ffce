"""A table's rows as a Qt model. Its last row is blank, and typing there adds one."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor, QIcon

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.rulebook_numbers import travel_numbers, travel_numbers_class
from hexjourney.travel.climate import weather_names
from hexjourney.ui.kit.cells import Cell, Index
from hexjourney.ui.kit.following import FollowingTable
from hexjourney.ui.kit.forms.spec import specs_of, worded
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.kit.widgets import tip
from hexjourney.ui.workspace import Workspace
from hexjourney.world import table_edits
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.table_faults import Fault, table_faults
from hexjourney.world.table_odds import percent, row_chances
from hexjourney.world.tables import Entry, Table, leads_to, span_text

Role = Qt.ItemDataRole
LIGHTS = {"any": "Any", "day": "Day", "dark": "Dark"}
_KIND_ICONS = {
    "table": "table",
    "creature": "paw",
    "hazard": "lightning-bolt",
    "composite": "image-filter-hdr",
    "discovery": "star-four-points",
    "text": "text",
}
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class RowColumn(IntEnum):
    """The columns that every campaign has. Those of its travel rules are numbered on from them."""

    ROLL = 0
    ODDS = 1
    TEXT = 2
    TARGET = 3
    LIGHT = 4
    WEATHER = 5


_HEADINGS = (
    ("Roll", "The row's totals, such as 7 or 2-5, or its weight if the table has no dice"),
    ("Odds", "The chance on one throw, before conditions"),
    ("Result", "What happens. Creatures that you name, as in “2d4 wolves”, are linked"),
    ("Leads to", "Another table, an obstacle or creatures. Type part of a name"),
    ("Light", "The row comes up only in this light"),
    ("Weather", "The row comes up only in these kinds of weather"),
)


def _linked(campaign: Campaign, entry: Entry) -> Obstacle | None:
    return campaign.find(Obstacle, entry.obstacle) if entry.obstacle and not entry.table else None


def _kind_of(campaign: Campaign, entry: Entry) -> str:
    if entry.table:
        return "table"
    if obstacle := _linked(campaign, entry):
        return obstacle.kind
    return "creature" if entry.groups else "text"


def entry_icon(campaign: Campaign, entry: Entry) -> QIcon:
    kind = _kind_of(campaign, entry)
    return icon(_KIND_ICONS[kind], colours().foes if kind == "creature" else colours().quiet)


def entry_words(campaign: Campaign, entry: Entry) -> str:
    """The row's own text, or else its obstacle's."""
    obstacle = _linked(campaign, entry)
    return entry.text or (obstacle.text if obstacle else "")


def fault_icon(fatal: bool) -> QIcon:
    return icon("alert-octagon", colours().danger) if fatal else icon("alert", colours().warning)


class RowModel(FollowingTable):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.table = Table.model_construct(id="", name="")
        self._numbers = travel_numbers_class(workspace.campaign, Entry)
        added = specs_of(self._numbers) if self._numbers else {}
        self._added_names = dict(enumerate(added, len(RowColumn)))
        self.added_columns = dict(enumerate(added.values(), len(RowColumn)))
        self._odds: list[float] = []
        self._faults: dict[int | None, list[Fault]] = {}

    def show_table(self, table: Table) -> None:
        """Show a table. The same table changes in place, so that the cursor stays where it is."""
        before = len(self.table.entries)
        after = len(table.entries)
        finish: Callable[[], object] | None = None
        if table.id != self.table.id:
            self.beginResetModel()
            finish = self.endResetModel
        elif after > before:
            self.beginInsertRows(_ROOT, before + 1, after)
            finish = self.endInsertRows
        elif after < before:
            self.beginRemoveRows(_ROOT, after + 1, before)
            finish = self.endRemoveRows
        self.table = table
        self._odds = row_chances(table)
        self._faults = {}
        for fault in table_faults(self.workspace.campaign, table.id):
            self._faults.setdefault(fault.row, []).append(fault)
        if finish:
            finish()
        self.show_cells_again()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, 0)
        self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, after)

    def change(self, label: str, changed: Callable[[Table], Table]) -> bool:
        return self.workspace.edit(label, lambda draft: draft.put(changed(draft.get(Table, self.table.id))))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.entries) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(RowColumn) + len(self.added_columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            number = str(section + 1) if section < len(self.table.entries) else "+"
            return number if role == Role.DisplayRole else None
        spec = self.added_columns.get(section)
        name, detail = (spec.title, spec.description) if spec else _HEADINGS[section]
        if role == Role.DisplayRole:
            return "Weight" if section == RowColumn.ROLL and not self.table.dice else name
        if role == Role.TextAlignmentRole and section <= RowColumn.ODDS:
            return RIGHT
        return tip(detail) if role == Role.ToolTipRole else None

    def _entry(self, index: Index) -> Entry | None:
        return self.table.entries[index.row()] if 0 <= index.row() < len(self.table.entries) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        column = index.column()
        inherited = column in self.added_columns and (entry := self._entry(index)) and (entry.table or entry.obstacle)
        return _FIXED if inherited or column == RowColumn.ODDS else _EDITABLE

    def _text(self, entry: Entry, row: int, column: int) -> str:
        campaign = self.workspace.campaign
        match column:
            case RowColumn.ROLL if self.table.dice:
                return span_text(entry.low, entry.high)
            case RowColumn.ROLL:
                return "" if entry.weight is None else f"{entry.weight:g}"
            case RowColumn.ODDS:
                return percent(self._odds[row])
            case RowColumn.TEXT:
                return entry.text
            case RowColumn.TARGET:
                return leads_to(campaign, entry)
            case _ if column in self.added_columns:
                return self._added_text(entry, column)
            case RowColumn.LIGHT:
                return "" if entry.light == "any" else LIGHTS[entry.light]
        return ", ".join(entry.weather)

    def _added_text(self, entry: Entry, column: int) -> str:
        """Word a field of the travel rules. A row that leads to an obstacle shows the obstacle's."""
        campaign = self.workspace.campaign
        if entry.table:
            return ""
        numbers = travel_numbers(campaign, _linked(campaign, entry) or entry)
        value = getattr(numbers, self._added_names[column], "")
        return worded(value) if self.added_columns[column].choices else str(value)

    def _with_added(self, entry: Entry, column: int, typed: str) -> Entry:
        """Read typed text into a field of the travel rules. Blank text gives its default."""
        assert self._numbers
        name = self._added_names[column]
        spec = self.added_columns[column]
        if typed.strip():
            choices = {worded(choice).casefold(): str(choice) for choice in spec.choices}
            value = spec.read(choices.get(typed.strip().casefold(), typed))
        else:
            value = getattr(self._numbers(), name)
        return self._numbers.changed(entry, **{name: value})

    def cell_data(self, index: Index, role: int) -> Any:
        entry = self._entry(index)
        column = index.column()
        campaign = self.workspace.campaign
        if role == Role.TextAlignmentRole and column <= RowColumn.ODDS:
            return RIGHT
        if role == Role.ForegroundRole:
            borrowed = entry is None or (column == RowColumn.TEXT and not entry.text)
            return QColor(colours().quiet) if borrowed or self.flags(index) == _FIXED else None
        if entry is None:
            return (
                "Type a new row, such as 2d4 wolves" if (role, column) == (Role.DisplayRole, RowColumn.TEXT) else None
            )
        faults = self._faults.get(index.row()) if column == RowColumn.ROLL else None
        if role == Role.DecorationRole:
            if column == RowColumn.TARGET and (entry.table or entry.obstacle or entry.groups):
                return entry_icon(campaign, entry)
            return fault_icon(any(fault.fatal for fault in faults)) if faults else None
        if role not in (Role.DisplayRole, Role.EditRole, Role.ToolTipRole):
            return None
        text = self._text(entry, index.row(), column)
        if column == RowColumn.TEXT and role != Role.EditRole:
            text = entry_words(campaign, entry) or (f"Roll on {leads_to(campaign, entry)}" if entry.table else "")
        if role == Role.ToolTipRole:
            return tip("\n".join(fault.message for fault in faults) if faults else text)
        return text

    def typed_into(self, table: Table, entry: Entry, column: int, typed: str) -> Entry:
        campaign = self.workspace.campaign
        match column:
            case RowColumn.ROLL:
                return table_edits.with_roll(table, entry, typed)
            case RowColumn.TEXT:
                return table_edits.with_text(campaign, entry, typed)
            case RowColumn.TARGET:
                return table_edits.with_target(campaign, entry, typed)
            case _ if column in self.added_columns:
                return self._with_added(entry, column, typed)
            case RowColumn.LIGHT:
                return table_edits.with_light(entry, typed)
        return table_edits.with_weather(entry, typed, weather_names(campaign))

    def cell(self, index: Index) -> Cell:
        row = index.row()
        column = index.column()
        entry = self._entry(index)
        # The row's words are in the name, so that another row that moves here does not get what was left.
        name = f"row {row} column {column} {entry.text if entry and column != RowColumn.TEXT else ''}"
        return Cell(subject_of(Table, self.table.id), name, partial(self._type_into, self.table.id, row, column))

    def _type_into(self, table_id: str, row: int, column: int, typed: str) -> bool:
        def change(draft: Draft) -> None:
            table = draft.get(Table, table_id)
            exists = row < len(table.entries)
            if exists or typed.strip():
                entry = table.entries[row] if exists else table_edits.next_entry(table)
                entry = self.typed_into(table, entry, column, typed)
                draft.put(table.but(entries=(*table.entries[:row], entry, *table.entries[row + 1 :])))

        return self.workspace.edit("Edit table row", change)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if str(value) == (self.data(index, Role.EditRole) or "") or self.flags(index) == _FIXED:
            return False
        return self._type_into(self.table.id, index.row(), index.column(), str(value))
