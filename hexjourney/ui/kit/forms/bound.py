"""A form that edits a record of the campaign."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from hexjourney.app.session import Change
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.records import Record, Settings
from hexjourney.ui.kit.forms.form import Editors, Form
from hexjourney.ui.kit.keeping import finish_typing, keepers_in, put_typing_aside, typing_for
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.workspace import Workspace


def leave_fields(widget: QWidget, workspace: Workspace) -> None:
    """Save what is being typed before a widget turns to another record, and report what cannot be saved."""
    if finish_typing(widget):
        kept = next(kept for kept in keepers_in(widget) if kept.problem)
        name = kept.box.accessibleName() or "One field"
        workspace.refused.emit(Refusal(f"{name} is not saved, and your text waits in its box. {kept.problem}"))
    put_typing_aside(widget)


class RecordForm(Form):
    """A form bound to one record.

    Saves as she types, one undo step to a field, and follows undo and other windows by itself.

    A kind of `Settings` needs no `show_record`. `save(draft, record)` replaces the plain `draft.put`.
    """

    refreshed = Signal()

    def __init__(
        self,
        workspace: Workspace,
        kind: type[Record],
        *,
        fields: Sequence[str] = (),
        exclude: Sequence[str] = (),
        columns: int = 1,
        editors: Editors | None = None,
        save: Callable[[Draft, Any], object] = Draft.put,
    ) -> None:
        super().__init__(kind, workspace.campaign, fields=fields, exclude=exclude, columns=columns, editors=editors)
        self.workspace = workspace
        self.record_id = ""
        self._kind = kind
        self._save = save
        self._blank: Record | None = None
        workspace.changed.connect(self._on_change)
        if issubclass(kind, Settings):
            self.show_record("settings", kind())
        else:
            self.setEnabled(False)

    def show_record(self, id: str, blank: Record | None = None) -> None:
        """Switch records, saving what was being typed. `blank` stands in for one that is made by its first edit."""
        if id != self.record_id:
            leave_fields(self, self.workspace)
        self.record_id = id
        self._blank = blank
        self.refresh()

    def _record(self) -> Record | None:
        return self.workspace.campaign.find(self._kind, self.record_id) or self._blank

    def refresh(self) -> None:
        record = self._record()
        if record is None:
            put_typing_aside(self)
        with typing_for(self, self.workspace.unfinished, subject_of(self._kind, self.record_id), "as typed"):
            self.set_value(record)
        self.setEnabled(record is not None)
        self.refreshed.emit()

    def _on_change(self, change: Change) -> None:
        if self.isVisible() or self.record_id in change.ids(self._kind):
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        super().showEvent(event)

    def accept(self, name: str, whole: Any) -> None:
        if (record := self._record()) is None:
            return

        def change(draft: Draft) -> None:
            # The draft's record is the one from before she began to type.
            before = draft.find(self._kind, record.id) or self._blank or record
            self._save(draft, self.with_field(before, name, self.field_of(whole, name)))

        owner = getattr(record, "name", "") or getattr(record, "TITLE", "") or record.KIND.replace("_", " ")
        saved = self.workspace.edit(f"Edit {owner}: {self.specs[name].title}", change)
        self.refresh()
        if saved:
            self.edited.emit(self.value)
            self.field_edited.emit(name)
