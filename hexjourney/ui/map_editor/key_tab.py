"""Writing the selected hex's key."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QMouseEvent, QShortcut, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTextEdit, QToolButton

from hexjourney.text.document import Mark
from hexjourney.text.parsing import marked_lines
from hexjourney.text.syntax import Scan, toggled
from hexjourney.ui.kit.forms import RecordForm, Spec
from hexjourney.ui.kit.forms.scalars import ProseEditor
from hexjourney.ui.kit.key_reader import KeyReader, follow_link
from hexjourney.ui.kit.known_lines import line_states, toggle_line
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.prose import mark_colour
from hexjourney.ui.kit.text_boxes import qt_positions
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import column, icon_button, row
from hexjourney.ui.map_editor.key_highlighter import KeyHighlighter
from hexjourney.ui.map_editor.key_margin import KeyMargin
from hexjourney.ui.workspace import Workspace
from hexjourney.world.features import HexKey
from hexjourney.world.keys import blank_key, key_at, put_key

_MARKS: dict[Mark, tuple[str, str]] = {
    "landmark": ("flag-variant", "Landmark: the party sees this line from afar"),
    "hidden": ("magnify", "Hidden: found by exploring, with Awareness against its TN"),
    "secret": ("lock", "Secret: known only when you reveal it"),
}
_EXAMPLE = (
    "Write what is here. It is yours alone, except for lines that start with a mark:\n\n"
    "Landmark: A leaning tower\nHidden 9: A trapdoor in the floor\nSecret: The miller is a spy\n\n"
    "[[0402]] or [[Old Mill|a ruin]] links to a hex.\n%%A comment%% is never shown to the players."
)


class KeyText(ProseEditor):
    """The box in which a key is written. Ctrl+click follows a link."""

    def __init__(self, workspace: Workspace, spec: Spec) -> None:
        super().__init__(spec)
        self._workspace = workspace
        self._highlighter = KeyHighlighter(self.box.document())
        self.box.setMaximumHeight(16_000)
        self.box.setPlaceholderText(_EXAMPLE)
        self.box.viewport().installEventFilter(self)
        self.box.textChanged.connect(self._dim_private_words)
        self.margin = KeyMargin(self.box)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease):
            return super().eventFilter(watched, event)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            cursor = self.box.cursorForPosition(event.position().toPoint())
            line = cursor.block().text()
            position = qt_positions(line)
            for start, end, run in Scan(line).pieces():
                if run.link and run.link.target and position(start) <= cursor.positionInBlock() <= position(end):
                    follow_link(self._workspace, run.link.target)
                    break
        return False

    def _dim_private_words(self) -> None:
        text = self.box.toPlainText()
        position = qt_positions(text)
        dimmed = []
        for start, end, run in Scan(text).pieces_between(0, len(text)):
            if run.private:
                selection: Any = QTextEdit.ExtraSelection()
                selection.format.setForeground(QColor(colours().quiet))
                selection.format.setBackground(QColor(colours().raised))
                selection.cursor = self._spanning(position(start), position(end))
                dimmed.append(selection)
        self.box.setExtraSelections(dimmed)

    def _spanning(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.box.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _line_at_cursor(self) -> QTextCursor:
        """Select the cursor's line, which a soft break ends too."""
        cursor = self.box.textCursor()
        start = cursor.block().position()
        for line in cursor.block().text().split("\u2028"):
            end = start + qt_positions(line)(len(line))
            if cursor.position() <= end:
                break
            start = end + 1
        return self._spanning(start, end)

    def digest_at_cursor(self) -> str:
        return next((line.digest for line in marked_lines(self._line_at_cursor().selectedText())), "")

    def _select(self, start: int, end: int) -> None:
        self.box.setTextCursor(self._spanning(start, end))

    def mark_line(self, mark: Mark) -> None:
        """Mark the line that the cursor is in, or unmark it if it has this mark."""
        cursor = self._line_at_cursor()
        cursor.insertText(toggled(cursor.selectedText(), mark))
        self.box.setTextCursor(cursor)
        self.box.setFocus()

    def wrap(self, before: str, after: str) -> None:
        cursor = self.box.textCursor()
        start = cursor.selectionStart()
        end = cursor.selectionEnd()
        cursor.insertText(before + cursor.selectedText() + after)
        self._select(start + len(before), end + len(before))
        self.box.setFocus()


class KeyTab(Panel):
    """The selected hex's title and key, to write or to read."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.title = RecordForm(workspace, HexKey, fields=("title",), save=put_key)
        self.title.titles["title"].hide()
        self.title.editors["title"].box.setPlaceholderText("Title")
        self.title.editors["title"].box.returnPressed.connect(self.start_writing)
        self.form = RecordForm(
            workspace, HexKey, fields=("text",), editors={"text": partial(KeyText, workspace)}, save=put_key
        )
        self.form.titles["text"].hide()
        self.form.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.text: KeyText = self.form.editors["text"]
        self.reader = KeyReader(workspace)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.form)
        self._pages.addWidget(self.reader)
        self.buttons: dict[str, QToolButton] = {}
        for mark, (picture, detail) in _MARKS.items():
            made = self.buttons[mark] = icon_button(picture, detail, partial(self.text.mark_line, mark))
            made.setIcon(icon(picture, mark_colour(mark)))
        self.buttons["known"] = icon_button(
            "eye-outline", "Reveal or hide this line (Ctrl+Shift+K)", self._toggle_at_cursor
        )
        QShortcut("Ctrl+Shift+K", self.text.box, self._toggle_at_cursor, Qt.ShortcutContext.WidgetShortcut)
        self.text.margin.clicked.connect(self._toggle)
        self.buttons["link"] = icon_button("link-variant", "Link to a hex", partial(self.text.wrap, "[[", "]]"))
        self.buttons["bold"] = icon_button("format-bold", "Bold", partial(self.text.wrap, "**", "**"))
        for made in self.buttons.values():
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.read = icon_button("book-open-variant", "Read the key, with its links to click", self._on_read)
        self.read.setText("Read")
        self.read.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.read.setCheckable(True)
        self.read.setChecked(bool(workspace.recall("reading keys")))
        tools = row(*self.buttons.values(), None, self.read, spacing=2)
        self.setLayout(column(self.title, tools, (self._pages, 1), margin=6))

    def _toggle_at_cursor(self) -> None:
        self._toggle(self.text.digest_at_cursor())

    def _toggle(self, digest: str) -> None:
        self.text.finish()
        if self.workspace.selected is not None:
            toggle_line(self.workspace, blank_key(self.workspace.map_id, self.workspace.selected), digest)

    def _on_read(self) -> None:
        self.workspace.remember("reading keys", self.read.isChecked())
        self.refresh()

    def start_writing(self) -> None:
        self.read.setChecked(False)
        self._on_read()
        self.text.setFocus()
        self.text.box.moveCursor(QTextCursor.MoveOperation.End)

    def refresh(self) -> None:
        workspace = self.workspace
        reading = self.read.isChecked()
        if workspace.selected is None:
            return
        key = blank_key(workspace.map_id, workspace.selected)
        for form in (self.title, self.form):
            form.show_record(key.id, key)
        self._pages.setCurrentWidget(self.reader if reading else self.form)
        for made in self.buttons.values():
            made.setEnabled(not reading)
        self.buttons["known"].setVisible(workspace.party is not None)
        key = key_at(workspace.campaign, key.map, key.hex)
        if reading:
            self.reader.show_key(key)
        else:
            self.text.margin.show_states(line_states(workspace, key), wanted=workspace.party is not None)
