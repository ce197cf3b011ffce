"""A section's records: the list, New, Duplicate and Delete, and the editor of the chosen one."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QSplitter, QStackedWidget, QWidget

from hexjourney.core.draft import Draft
from hexjourney.core.kinds import kind_named
from hexjourney.core.manifests import LibrarySection
from hexjourney.core.records import Record
from hexjourney.core.references import describe, referrers
from hexjourney.operations.library import delete_record, duplicate_record, new_record
from hexjourney.ui.kit.forms import Spec
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.kit.notice import notify
from hexjourney.ui.kit.widgets import ask, button, column, icon_button, label, row
from hexjourney.ui.library.pages import LibraryPage
from hexjourney.ui.library.record_grid import RecordGrid, RecordRows
from hexjourney.ui.workspace import Workspace

_NAMED_AT_MOST = 8
_NARROW_COLUMNS = 3


class RecordBrowser(LibraryPage):
    def __init__(self, workspace: Workspace, section: LibrarySection, editor: Any) -> None:
        super().__init__(workspace, section.title.lower())
        self.kind = kind_named(section.kind)
        self.editor = editor
        self.record_id = ""
        self._plural = section.title.lower()
        self._place = 0
        self.rows = RecordRows(workspace, self.kind, section.columns)
        # With many columns, the list lies above the editor and not beside it.
        wide = self._wide = len(self.rows.names) > _NARROW_COLUMNS
        self.grid = RecordGrid(self.rows, spreadsheet=wide)
        self.grid.setAccessibleName(section.title)
        self.new_button = button("New", self.add, picture="plus", detail=f"New {self.kind.KIND} (Ctrl+N)")
        self.duplicate_button = icon_button("content-duplicate", "Duplicate (Ctrl+D)", self.duplicate)
        self.delete_button = icon_button("delete-outline", "Delete (Del)", self.delete)
        self.count = label(role="quiet")
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self._nothing = label(role="quiet", wrap=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._detail = QStackedWidget()
        self._detail.addWidget(self._nothing)
        self._detail.addWidget(editor)
        self._lay_out(wide)
        self.search.textChanged.connect(self.rows.search)
        self.search.returnPressed.connect(self.grid.setFocus)
        self.rows.refused.connect(self._show_problem)
        self.rows.modelReset.connect(self._reselect)
        self.grid.selectionModel().currentRowChanged.connect(self._on_row)
        QShortcut(QKeySequence("Ctrl+N"), self, self.add)
        QShortcut(QKeySequence("Ctrl+D"), self, self.duplicate)
        QShortcut(QKeySequence("Del"), self.grid, self.delete).setContext(Qt.ShortcutContext.WidgetShortcut)
        QShortcut(QKeySequence("Down"), self.search, self.grid.setFocus).setContext(Qt.ShortcutContext.WidgetShortcut)

    def _lay_out(self, wide: bool) -> None:
        actions = self.new_button, self.duplicate_button, self.delete_button
        listing = QWidget()
        if wide:
            listing.setLayout(column(row((self.search, 1), *actions, None, self.count), self.grid, self.problem))
        else:
            listing.setLayout(column(self.search, self.grid, self.problem, row(*actions, None, self.count, spacing=2)))
        splitter = QSplitter(Qt.Orientation.Vertical if wide else Qt.Orientation.Horizontal)
        splitter.setChildrenCollapsible(False)
        splitter.setHandleWidth(10)
        splitter.addWidget(listing)
        splitter.addWidget(self._detail)
        splitter.setStretchFactor(0, 1 if wide else 0)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([320, 360] if wide else [215, 900])
        self.setLayout(column(splitter))

    def refresh(self) -> None:
        self.rows.reload()
        if not self.rows.ids:
            self._reselect()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # A renamed record kept its place while she worked on it.
        self.rows.search(self.search.text())

    def _show_problem(self, reason: str) -> None:
        self.problem.setText(reason)
        self.problem.setVisible(bool(reason))

    def _reselect(self) -> None:
        self._show_problem("")
        ids = self.rows.ids
        total = len(self.rows.records)
        self.count.setText(f"{total:,}" if len(ids) == total else f"{len(ids):,} of {total:,}")
        self._nothing.setText(
            f"No {self._plural} match the search."
            if total
            else f"There are no {self._plural} yet. Press New to make one."
        )
        if not ids:
            self._choose("")
        elif self.record_id in ids:
            self.grid.selectRow(ids.index(self.record_id))
        else:
            # After a deletion its neighbour is next; after a search, the best match.
            self.grid.selectRow(0 if self.record_id in self.rows.records else min(self._place, len(ids) - 1))

    def _on_row(self) -> None:
        if (index := self.grid.currentIndex()).isValid():
            self._place = index.row()
            self._choose(self.rows.ids[index.row()])

    def _choose(self, id: str) -> None:
        if id != self.record_id:
            self.record_id = id
            self.editor.show_record(id)
        self._detail.setCurrentIndex(1 if id else 0)
        self.duplicate_button.setEnabled(bool(id))
        self.delete_button.setEnabled(bool(id))

    def go_to(self, id: str) -> None:
        self.rows.reload()
        if id not in self.rows.ids:
            self.search.clear()
        if id in self.rows.ids:
            self.grid.selectRow(self.rows.ids.index(id))
            self.grid.setFocus()

    def _make(self, verb: str, make: Callable[[Draft, Record, str], Record], source: Record, name: str) -> None:
        made: list[Record] = []
        if self.workspace.edit(f"{verb} {self.kind.KIND}", lambda draft: made.append(make(draft, source, name))):
            self.go_to(made[0].id)
            if self._wide:
                # Typed in its line, so that Tab carries on along it.
                self.grid.setCurrentIndex(name_cell := self.grid.currentIndex().siblingAtColumn(0))
                self.grid.edit(name_cell)
                return
            field = self.editor.findChild(QWidget, "name")
            if field and (box := field.findChild(QLineEdit)):
                box.setFocus()
                box.selectAll()

    def _finish_typing(self) -> None:
        # A cell of the list or of a table is saved as its box loses the focus.
        self.grid.setFocus()
        finish_typing(self)

    def add(self) -> None:
        self._finish_typing()
        self._make("New", new_record, Spec(self.kind).blank(), f"New {self.kind.KIND}")

    def duplicate(self) -> None:
        self._finish_typing()
        if record := self.rows.records.get(self.record_id):
            self._make("Duplicate", duplicate_record, record, f"{record.name} (copy)")

    def delete(self) -> None:
        """Delete the chosen record. She is asked first only if something refers to it, since Undo brings it back."""
        self._finish_typing()
        if (record := self.rows.records.get(self.record_id)) is None:
            return

        def confirmed() -> None:
            if self.workspace.edit(f"Delete {record.name}", lambda draft: delete_record(draft, record)):
                notify(self.window(), f"Deleted “{record.name[:60]}”. Undo brings it back.")

        users = [describe(user) for user in referrers(self.workspace.campaign, self.kind, record.id)]
        if not users:
            confirmed()
            return
        lines = [f"• {user}" for user in users[:_NAMED_AT_MOST]]
        if len(users) > _NAMED_AT_MOST:
            lines.append(f"• and {len(users) - _NAMED_AT_MOST:,} more")
        text = "\n".join([f"“{record.name}” is used by:", "", *lines, "", "They will go on without it."])
        ask(self, f"Delete {self.kind.KIND}", text, {"Delete": confirmed, "Keep": None})
