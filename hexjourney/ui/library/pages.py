"""A page of the Library, and the tabs of a record that has several editors."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import column, literal, scrolled
from hexjourney.ui.workspace import Workspace


class LibraryPage(Panel):
    """One section of the Library, with its search box."""

    def __init__(self, workspace: Workspace, what: str) -> None:
        super().__init__(workspace)
        self.search = QLineEdit()
        mark_unkept(self.search, "search")
        self.search.setPlaceholderText(f"Search {what}")
        self.search.setAccessibleName(f"Search {what}")
        self.search.setToolTip("Search (Ctrl+F)")
        self.search.setClearButtonEnabled(True)
        self.search.addAction(icon("magnify", colours().quiet), QLineEdit.ActionPosition.LeadingPosition)

    def go_to(self, id: str) -> None:
        raise NotImplementedError


Tab = tuple[str, Callable[[Workspace], Any]]


class Tabs(QTabWidget):
    """Editors of the same record, each built when it is first looked at. `editors` has those by position."""

    def __init__(self, workspace: Workspace, tabs: Sequence[Tab]) -> None:
        super().__init__()
        self.editors: dict[int, Any] = {}
        self._workspace = workspace
        self._tabs = tabs
        self._record_id = ""
        self._areas = [scrolled(QWidget()) for _ in tabs]
        for (title, _), area in zip(tabs, self._areas, strict=True):
            self.addTab(area, literal(title))
        self.currentChanged.connect(self._build)
        self._build(0)

    def _build(self, index: int) -> None:
        _, build = self._tabs[index]
        if index not in self.editors:
            editor = self.editors[index] = build(self._workspace)
            editor.show_record(self._record_id)
            holder = QWidget()
            holder.setLayout(column(editor))
            holder.setContentsMargins(0, 8, 0, 0)
            self._areas[index].setWidget(holder)

    def show_record(self, id: str) -> None:
        self._record_id = id
        for editor in self.editors.values():
            editor.show_record(id)
