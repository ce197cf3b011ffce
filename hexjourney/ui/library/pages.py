"""What the Library's pages and editors are made of."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea, QTabWidget, QWidget

from hexjourney.core.records import Record
from hexjourney.ui.kit.forms import RecordForm, leave_fields
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import Part, column, framed, label, literal, scrolled
from hexjourney.ui.workspace import Workspace


class Page(Panel):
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


class RecordEditor(Panel):
    """Shows one record at a time, and turns each of its `parts` to the same one."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.record_id = ""
        self.parts: list[Any] = []
        self.fields: dict[str, Any] = {}

    def form(self, kind: type[Record], fields: str, columns: int, editors: Editors | None = None) -> RecordForm:
        """A form of some of the record's fields, named with spaces between."""
        made = RecordForm(self.workspace, kind, fields=fields.split(), columns=columns, editors=editors)
        self.parts.append(made)
        self.fields |= made.editors
        return made

    def show_record(self, id: str) -> None:
        if id != self.record_id:
            leave_fields(self, self.workspace)
        self.record_id = id
        for part in self.parts:
            part.show_record(id)
        self.invalidate()

    def refresh(self) -> None:
        """Draw whatever the forms do not."""


Tab = tuple[str, Callable[[Workspace], Any]]


class Tabs(QTabWidget):
    """Editors of the same record, each built when it is first looked at."""

    def __init__(self, workspace: Workspace, tabs: Sequence[Tab]) -> None:
        super().__init__()
        self._workspace, self._tabs, self._record_id = workspace, tabs, ""
        self.editors: dict[str, Any] = {}
        self._areas = [scrolled(QWidget()) for _ in tabs]
        for (title, _), area in zip(tabs, self._areas, strict=True):
            self.addTab(area, literal(title))
        self.currentChanged.connect(self._build)
        self._build(0)

    def _build(self, index: int) -> None:
        title, build = self._tabs[index]
        if title not in self.editors:
            editor = self.editors[title] = build(self._workspace)
            editor.show_record(self._record_id)
            holder = QWidget()
            holder.setLayout(column(editor))
            holder.setContentsMargins(0, 8, 0, 0)
            self._areas[index].setWidget(holder)

    def show_record(self, id: str) -> None:
        self._record_id = id
        for editor in self.editors.values():
            editor.show_record(id)


def card(title: str, *parts: Part) -> QFrame:
    return framed(column(*([label(title, "heading")] if title else []), *parts, margin=10), "card")


def scrolling(*parts: Part) -> QScrollArea:
    """Parts one under another, at the top of an area that scrolls."""
    content = QWidget()
    content.setLayout(column(*parts, None, spacing=8))
    return scrolled(content)
