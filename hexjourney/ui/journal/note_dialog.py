"""Correcting or removing one of the GM's notes."""

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from hexjourney.app.journal import rewrite_note
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Line, Page
from hexjourney.ui.kit.dialogs import ButtonRole, Dialog
from hexjourney.ui.kit.keeping import keep_unsent
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.workspace import Workspace
from hexjourney.world.maps import HexMap


class NoteDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, note: Line) -> None:
        super().__init__(parent, "Journal note")
        self._workspace = workspace
        self._page = str(note.facts.get("note page", ""))
        self.text = QPlainTextEdit()
        self.text.setPlainText(str(note.facts.get("typed", "")))
        self.text.setAccessibleName("Note")
        self.text.setTabChangesFocus(True)
        self.text.moveCursor(self.text.textCursor().MoveOperation.End)
        self.shared = QCheckBox("In the players' recap too")
        self.shared.setChecked(bool(note.public))
        self.frame((self.text, 1), self.shared, confirm=("Save", self._save))
        self.delete = self.add_button("Remove", self._delete, ButtonRole.ResetRole)
        self.text.textChanged.connect(lambda: self.go.setEnabled(bool(self.text.toPlainText().strip())))
        keep_unsent(self, workspace.unfinished, subject_of(Page, self._page))
        self.text.setFocus()
        self.resize(460, 230)

    def _save(self) -> bool:
        def rewrite(draft: Draft) -> None:
            page = draft.get(Page, self._page)
            hex_map = draft.find(HexMap, page.stamp.map) or self._workspace.hex_map
            rewrite_note(draft, page, hex_map, self.text.toPlainText().strip(), shared=self.shared.isChecked())

        return self._workspace.edit("Change a journal note", rewrite)

    def _delete(self) -> None:
        if self._workspace.edit("Remove a journal note", lambda draft: draft.delete(Page, self._page)):
            self.accept()
