"""Writing the selected hex's key."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolButton

from hexjourney.ui.editor.key_text import KeyHighlighter, KeyReader, follow_link, mark_colour
from hexjourney.ui.kit.forms import RecordForm, Spec
from hexjourney.ui.kit.forms.scalars import ProseEditor
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import column, icon_button, row
from hexjourney.ui.workspace import Workspace
from hexjourney.world.features import HexKey
from hexjourney.world.keys import LINK, MARKED, Mark, blank_key, marked, put_key

_MARKS: dict[Mark, tuple[str, str]] = {
    "landmark": ("flag-variant", "Landmark: the party sees this line from afar"),
    "hidden": ("magnify", "Hidden: found by exploring, with Awareness against its TN"),
    "secret": ("lock", "Secret: known only when you reveal it"),
}
_EXAMPLE = (
    "Write what is here. It is yours alone, except for lines that start with a mark:\n\n"
    "Landmark: A leaning tower\nHidden 9: A trapdoor in the floor\nSecret: The miller is a spy\n\n"
    "[[0402]] or [[Old Mill]] links to a hex."
)


class KeyText(ProseEditor):
    """Ctrl+click follows a link."""

    def __init__(self, workspace: Workspace, spec: Spec) -> None:
        super().__init__(spec)
        self._workspace = workspace
        self._highlighter = KeyHighlighter(self.box.document())
        self.box.setMaximumHeight(16_000)
        self.box.setPlaceholderText(_EXAMPLE)
        self.box.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease):
            return super().eventFilter(watched, event)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            cursor = self.box.cursorForPosition(event.position().toPoint())
            for link in LINK.finditer(cursor.block().text()):
                if link.start() <= cursor.positionInBlock() <= link.end():
                    follow_link(self._workspace, link[1])
        return False

    def _select(self, start: int, end: int) -> None:
        cursor = self.box.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        self.box.setTextCursor(cursor)

    def mark_line(self, mark: Mark) -> None:
        """Mark the line that the cursor is in, or unmark it if it has this mark."""
        cursor = self.box.textCursor()
        line = cursor.block().text()
        old = MARKED.match(line)
        bullet = old["bullet"] if old else line[:2] if line[:2] in ("- ", "* ") else ""
        text = old["text"] if old else line[len(bullet) :]
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(bullet + (text if old and old["mark"].lower() == mark else marked(mark, text)))
        self.box.setTextCursor(cursor)
        self.box.setFocus()

    def wrap(self, before: str, after: str) -> None:
        cursor = self.box.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cursor.insertText(before + cursor.selectedText() + after)
        self._select(start + len(before), end + len(before))
        self.box.setFocus()


class KeyTab(Panel):
    """The selected hex's title and key, to write or to read."""

    WATCHES = (HexKey,)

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

    def _on_read(self) -> None:
        self.workspace.remember("reading keys", self.read.isChecked())
        self.refresh()

    def start_writing(self) -> None:
        self.read.setChecked(False)
        self._on_read()
        self.text.setFocus()
        self.text.box.moveCursor(QTextCursor.MoveOperation.End)

    def refresh(self) -> None:
        workspace, reading = self.workspace, self.read.isChecked()
        if workspace.selected is None:
            return
        key = blank_key(workspace.map_id, workspace.selected)
        for form in (self.title, self.form):
            form.show_record(key.id, key)
        self._pages.setCurrentWidget(self.reader if reading else self.form)
        for made in self.buttons.values():
            made.setEnabled(not reading)
        if reading:
            self.reader.show_text(self.form.value.text)
