"""A page of forms for one record, and the cards that it is made of."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from hexjourney.core.draft import Draft
from hexjourney.core.records import Record
from hexjourney.ui.kit.forms import RecordForm, leave_fields
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import Part, column, framed, label, scrolled
from hexjourney.ui.workspace import Workspace


class RecordEditor(Panel):
    """Shows one record at a time, and turns each of its `parts` to the same one."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.record_id = ""
        self.parts: list[Any] = []
        self.fields: dict[str, Any] = {}
        self._blanks: dict[RecordForm, Record] = {}

    def form(
        self,
        kind: type[Record],
        fields: str,
        columns: int,
        editors: Editors | None = None,
        *,
        blank: Record | None = None,
        save: Callable[[Draft, Any], object] = Draft.put,
    ) -> RecordForm:
        """A form of some of the record's fields, named with spaces between.

        `blank` is shown, under the record's id, until the first edit stores it.
        """
        made = RecordForm(self.workspace, kind, fields=fields.split(), columns=columns, editors=editors, save=save)
        if blank is None:
            self.parts.append(made)
        else:
            self._blanks[made] = blank
        self.fields |= made.editors
        return made

    def show_record(self, id: str) -> None:
        if id != self.record_id:
            leave_fields(self, self.workspace)
        self.record_id = id
        for part in self.parts:
            part.show_record(id)
        for form, blank in self._blanks.items():
            form.show_record(id, blank.but(id=id) if id else None)
        self.invalidate()

    def refresh(self) -> None:
        """Draw whatever the forms do not."""


def card(title: str, *parts: Part) -> QFrame:
    return framed(column(*([label(title, "heading")] if title else []), *parts, margin=10), "card")


def scrolling(*parts: Part) -> QScrollArea:
    """Parts one under another, at the top of an area that scrolls."""
    content = QWidget()
    content.setLayout(column(*parts, None, spacing=8))
    return scrolled(content)
