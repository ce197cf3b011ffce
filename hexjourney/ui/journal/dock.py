"""The journal: what has happened, a search of it, and the GM's own notes."""

from PySide6.QtWidgets import QLineEdit, QToolButton

from hexjourney.app.journal import is_note, recent_lines, write_note
from hexjourney.operations.runner import waiting
from hexjourney.ui.journal.note_dialog import NoteDialog
from hexjourney.ui.kit.keeping import forget_sent, keep_unsent
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import after_pause, button, column, icon_button, row
from hexjourney.ui.workspace import Workspace

_FIRST_LINES = 60
_NOTE_OF_FORMAT_1 = "unfinished note"


class Journal(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._wanted = _FIRST_LINES
        self.search = QLineEdit()
        mark_unkept(self.search, "search")
        self.search.setPlaceholderText("Search the journal")
        self.search.setClearButtonEnabled(True)
        pause = after_pause(self, 150, self.refresh)
        self.search.textChanged.connect(lambda: pause.start())
        self.fights = self._toggle("sword-cross", "Show fights blow by blow")
        self.fights.toggled.connect(self.refresh)
        self.earlier = button("Show earlier lines", self._show_earlier)
        self.earlier.hide()
        self.log = LogView(editable=is_note)
        self.log.edit_wanted.connect(lambda line: NoteDialog(self, workspace, line).open())
        self.log.place_clicked.connect(lambda place: workspace.go_to(place.map, place.hex))
        self.log.verticalScrollBar().valueChanged.connect(self._offer_earlier)
        self._more = False
        self.note = QLineEdit()
        keep_unsent(self.note, workspace.unfinished, "new note")
        if earlier := workspace.recall(_NOTE_OF_FORMAT_1):
            self.note.setText(earlier)
            workspace.remember(_NOTE_OF_FORMAT_1, None)
        self.note.setPlaceholderText("Add a note; [[0402]] links to a hex")
        self.note.returnPressed.connect(self._add_note)
        self.shared = self._toggle("account-eye-outline", "Put new notes in the players' recap too")
        top = row((self.search, 1), self.fights)
        bottom = row((self.note, 1), self.shared)
        self.setLayout(column(top, self.earlier, (self.log, 1), bottom, margin=4, spacing=4))

    @staticmethod
    def _toggle(picture: str, name: str) -> QToolButton:
        made = icon_button(picture, name, lambda: None)
        made.setCheckable(True)
        return made

    def refresh(self) -> None:
        workspace = self.workspace
        sought = self.search.text().strip()
        lines, more = recent_lines(
            workspace.campaign, workspace.party_id, self._wanted, sought, fights=self.fights.isChecked()
        )
        run = None if sought else waiting(workspace.campaign, workspace.party_id)
        self.log.setPlaceholderText("Nothing matches." if sought else "Whatever happens in play is written here.")
        # New lines take the log to its top and back. To show the button meanwhile would lay them out thrice.
        self._more = False
        self.log.show_lines(lines, run.preview if run else ())
        self._more = more
        self._offer_earlier()

    def _offer_earlier(self) -> None:
        self.earlier.setVisible(self._more and self.log.verticalScrollBar().value() == 0)

    def _show_earlier(self) -> None:
        bar = self.log.verticalScrollBar()
        from_end = bar.maximum() - bar.value()
        self._wanted = self.log.document().blockCount() + 5 * _FIRST_LINES
        self.refresh()
        bar.setValue(bar.maximum() - from_end)
        # The next action goes back to the short list, so that it is drawn as quickly as the first.
        self._wanted = _FIRST_LINES

    def _add_note(self) -> None:
        workspace = self.workspace
        text = self.note.text().strip()
        shared = self.shared.isChecked()
        if text and workspace.edit(
            "Journal note", lambda draft: write_note(draft, workspace.party, workspace.hex_map, text, shared=shared)
        ):
            self.note.setText("")
            forget_sent(self.note)
