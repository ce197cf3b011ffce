"""The editor of one random table."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexjourney.app.session import Change
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Page
from hexjourney.operations.runner import Run
from hexjourney.ui.kit.forms import RecordForm
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.prompt_panel import PromptPanel
from hexjourney.ui.kit.widgets import button, column, framed, icon_button, row, tip
from hexjourney.ui.tables.row_grid import RowGrid
from hexjourney.ui.tables.row_model import RowColumn, RowModel, fault_icon
from hexjourney.ui.workspace import Workspace
from hexjourney.world.table_edits import mended, with_dice
from hexjourney.world.table_faults import Fault, fatal_fault, odds_are_faulty, table_faults
from hexjourney.world.table_rolls import roll_on_table
from hexjourney.world.tables import Table

_ROLLER = "table"
_MOST_FAULTS = 100


def _save(draft: Draft, table: Table) -> None:
    before = draft.get(Table, table.id)
    draft.put(table if table.dice == before.dice else with_dice(before, table.dice))


class TableEditor(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.form = RecordForm(workspace, Table, fields=("name", "dice"), columns=2, save=_save)
        dice = self.form.editors["dice"]
        dice.box.setPlaceholderText("None: by weight")
        dice.setToolTip(tip("Such as d20 or 2d6, or empty for weights. The rows are renumbered to keep their odds."))
        self.notes = RecordForm(workspace, Table, fields=("notes",))
        self.notes.hide()
        self.rows = RowModel(workspace)
        self.grid = RowGrid(self.rows)
        line = self.fontMetrics().height()
        self.faults = QListWidget()
        self.faults.setAccessibleName("Faults")
        self.faults.setWordWrap(True)
        self.faults.setIconSize(QSize(line, line))
        self.faults.currentRowChanged.connect(self._go_to_fault)
        self._faults: list[Fault] = []
        self.mend = button("Mend", self._mend, picture="auto-fix", detail="Close gaps and overlaps, and fill blanks")
        detail = "Roll on it, whatever the light and weather, and write the result in the journal (Ctrl+Enter)"
        self.roll = button("Roll on it", self._roll, picture="dice-multiple", detail=detail, primary=True)
        shortcut = QShortcut(QKeySequence("Ctrl+Return"), self)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(self._roll)
        self.prompt = PromptPanel(workspace, lambda: _ROLLER)
        self.result = LogView()
        self.result.setFixedHeight(5 * line + 12)
        self.result.hide()
        show_notes = button("Notes", lambda: self.notes.setVisible(self.notes.isHidden()), picture="note-text-outline")
        show_notes.setCheckable(True)
        tools = row(
            icon_button("table-row-plus-after", "Add a row below (Insert)", self.grid.insert_row),
            icon_button("table-row-remove", "Remove the selected rows (Shift+Delete)", self.grid.remove_rows),
            icon_button("arrow-up", "Move the row up (Alt+Up)", lambda: self.grid.move_row(-1)),
            icon_button("arrow-down", "Move the row down (Alt+Down)", lambda: self.grid.move_row(1)),
            None,
            self.mend,
            show_notes,
            self.roll,
        )
        self.body = framed(column(self.form, tools, self.notes, (self.grid, 1), self.faults, self.prompt, self.result))
        self.setLayout(column(self.body))
        self.setFocusProxy(self.form)
        workspace.changed.connect(self._show_result)

    def show_record(self, id: str) -> None:
        if id != self.form.record_id:
            self.grid.finish_typing()
            self.result.hide()
        self.form.show_record(id)
        self.notes.show_record(id)
        self.refresh()

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        table = campaign.find(Table, self.form.record_id)
        self.body.setVisible(table is not None)
        if table is None:
            return
        self.rows.show_table(table)
        self.mend.setVisible(bool(table.entries) and odds_are_faulty(table))
        faults = list(table_faults(campaign, table.id)[:_MOST_FAULTS])
        nested = fatal_fault(campaign, table.id)
        self._show_faults(faults + ([nested] if nested and nested.table != table.id else []))

    def _show_faults(self, faults: list[Fault]) -> None:
        self._faults = []
        self.faults.clear()
        self._faults = faults
        for fault in faults:
            item = QListWidgetItem(fault_icon(fault.fatal), fault.message)
            item.setToolTip("Nothing can be drawn until this is mended" if fault.fatal else "Play goes on past this")
            self.faults.addItem(item)
        self.faults.setVisible(bool(faults))
        self.faults.setFixedHeight((self.fontMetrics().height() + 5) * min(4, len(faults) + 1))

    def _go_to_fault(self, index: int) -> None:
        if 0 <= index < len(self._faults) and self._faults[index].table == self.form.record_id:
            self.grid.setCurrentIndex(self.rows.index(self._faults[index].row or 0, RowColumn.ROLL))

    def _mend(self) -> None:
        self.rows.change("Mend table", mended)

    def _roll(self) -> None:
        self.grid.finish_typing()
        if table := self.workspace.campaign.find(Table, self.form.record_id):
            self.workspace.play(_ROLLER, f"Roll on {table.name}", roll_on_table.call(table=table.id))

    def _show_result(self, change: Change) -> None:
        if _ROLLER in change.ids(Run):
            pages = (self.workspace.campaign.find(Page, id) for id in change.ids(Page))
            lines = [line for page in pages if page for line in page.lines]
            self.result.setVisible(bool(lines))
            self.result.show_lines(lines)
