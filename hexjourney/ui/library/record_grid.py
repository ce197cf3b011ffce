"""A sortable, searchable grid with one record a row, whose cells can be typed into."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QHeaderView, QTableView

from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheet_rules import SheetRules
from hexjourney.characters.sheets import sheet_or_template, sheet_rules_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import installed
from hexjourney.core.records import Record
from hexjourney.core.rules_choice import listed, rulebook_name
from hexjourney.ui.kit.cells import Cell, Index, KeptCells
from hexjourney.ui.kit.forms.spec import specs_of
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.kit.widgets import tip
from hexjourney.ui.workspace import Workspace

Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_ROLES = (Role.DisplayRole, Role.EditRole, Role.CheckStateRole, Role.ToolTipRole, Role.ForegroundRole, Role.FontRole)


def _creature_rules(campaign: Campaign) -> SheetRules | None:
    rulebook = installed().get(rulebook_name(campaign))
    return sheet_rules_of(rulebook) if rulebook else None


def _look_of_a_suggestion(role: int) -> QColor | QFont:
    if role == Role.ForegroundRole:
        return QColor(colours().quiet)
    font = QFont()
    font.setItalic(True)
    return font


class RecordRows(QAbstractTableModel):
    """The records of one kind, as rows.

    A creature's columns are its sheet's in the campaign's rulebook, or in italics its likeliest template's.
    """

    refused = Signal(str)

    def __init__(self, workspace: Workspace, kind: type[Record], columns: tuple[str, ...]) -> None:
        super().__init__()
        self.workspace = workspace
        self.kind = kind
        self._rules = _creature_rules(workspace.campaign) if kind is Creature else None
        self._column_kind = self._rules.creature.kind if self._rules else kind
        self.names = ("name", *(self._rules.creature.columns if self._rules else columns))
        self.specs = [specs_of(kind)["name"], *(specs_of(self._column_kind)[name] for name in self.names[1:])]
        self.records: dict[str, Any] = {}
        self.ids: list[str] = []
        self._words: list[str] = []
        self._order = 0, False

    def reload(self) -> None:
        """Read the records again. Rows keep their places while they are edited, until some come or go."""
        known = self.records
        self.records = {record.id: record for record in listed(self.workspace.campaign, self.kind)}
        if known.keys() != self.records.keys():
            self._arrange()
        elif self.ids:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.ids) - 1, len(self.names) - 1))

    def _holder(self, campaign: Campaign, record: Record, column: int) -> Record:
        """The record that has a column's field: the row's own, or its sheet."""
        if column and self._rules and isinstance(record, Creature):
            return sheet_or_template(campaign, self._rules, record)
        return record

    def _value(self, record: Record, column: int) -> Any:
        return getattr(self._holder(self.workspace.campaign, record, column), self.names[column])

    def search(self, text: str) -> None:
        self._words = text.casefold().split()
        self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = max(0, column), order == Qt.SortOrder.DescendingOrder
        self._arrange()

    def _matches(self, record: Any) -> bool:
        text = f"{record.name} {getattr(record, 'notes', '')} {getattr(record, 'text', '')}".casefold()
        return all(word in text for word in self._words)

    def _remoteness(self, record: Any) -> tuple[bool, bool]:
        name = record.name.casefold()
        return not name.startswith(" ".join(self._words)), not all(word in name for word in self._words)

    def _arrange(self) -> None:
        column, backwards = self._order
        dice = self.specs[column].is_dice
        found = [record for record in self.records.values() if not self._words or self._matches(record)]
        found.sort(key=lambda record: record.name.casefold(), reverse=backwards and not column)
        if column:
            # One read loads all the sheets.
            self.workspace.campaign.all(self._column_kind)
            values = {record.id: self._value(record, column) for record in found}
            sizes = {id: (pool(v).mean if dice else v) for id, v in values.items()}
            found.sort(key=lambda record: sizes[record.id], reverse=backwards)
        # What is named by the search comes before what only mentions it.
        found.sort(key=self._remoteness)
        self.beginResetModel()
        self.ids = [record.id for record in found]
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.ToolTipRole:
            return tip(self.specs[section].description)
        return self.specs[section].title if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        ticked = self.specs[index.column()].kind is bool
        return super().flags(index) | (Qt.ItemFlag.ItemIsUserCheckable if ticked else Qt.ItemFlag.ItemIsEditable)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES or (record := self.records.get(self.ids[index.row()])) is None:
            return None
        if role in (Role.ForegroundRole, Role.FontRole):
            suggested = index.column() and self.workspace.campaign.find(self._column_kind, record.id) is None
            return _look_of_a_suggestion(role) if suggested else None
        value = self._value(record, index.column())
        if role == Role.ToolTipRole:
            return None if index.column() else tip(f"{value}\n{getattr(record, 'notes', '')[:400]}".strip())
        if isinstance(value, bool):
            state = Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
            return state if role == Role.CheckStateRole else None
        if role == Role.CheckStateRole:
            return None
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    def cell(self, index: Index) -> Cell:
        id = self.ids[index.row()]
        column = index.column()

        def save(text: str) -> None:
            spec = self.specs[column]
            try:
                value = spec.read(text)
            except Refusal as refusal:
                raise Refusal(f"{spec.title}: {refusal}") from refusal
            self._set(id, column, value)

        return Cell(subject_of(self.kind, id), f"cell {self.names[column]}", save)

    def _set(self, id: str, column: int, value: Any) -> bool:
        owner = self.records[id].name if id in self.records else self.kind.KIND
        fields = {self.names[column]: value}
        label = f"Edit {owner}: {self.specs[column].title}"

        def change(draft: Draft) -> None:
            draft.put(self._holder(draft, draft.get(self.kind, id), column).but(**fields))

        return self.workspace.edit(label, change)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        """Tick or untick a cell. Typed ones are saved through `cell`."""
        id = self.ids[index.row()]
        column = index.column()
        return role == Role.CheckStateRole and self._set(id, column, not self._value(self.records[id], column))


class RecordGrid(QTableView):
    def __init__(self, rows: RecordRows, *, spreadsheet: bool) -> None:
        super().__init__()
        self.rows = rows
        self.setModel(rows)
        self.setItemDelegate(KeptCells(self, rows.workspace.unfinished, rows.cell, rows.refused.emit))
        self.setWordWrap(False)
        self.setShowGrid(spreadsheet)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        if spreadsheet:
            # The row is tinted, so that the cell which would take her typing stands out.
            theme = colours()
            self.setStyleSheet(
                f"QTableView {{ selection-background-color: {theme.tint}; selection-color: {theme.text}; }}"
                f"QTableView::item:focus {{ background: {theme.surface}; border: 2px solid {theme.accent}; }}"
            )
        else:
            self.setEditTriggers(QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setVisible(len(rows.specs) > 1)
        for column, spec in enumerate(rows.specs[1:], 1):
            texts = [spec.title, "2d12" if spec.is_dice else "", *map(str, spec.choices)]
            widest = max(self.fontMetrics().horizontalAdvance(text) for text in texts)
            self.setColumnWidth(column, widest + 28)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
