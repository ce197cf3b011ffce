"""The frame of every dialog, and two small ones: a line of text, and a list to pick from. None blocks."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from hexjourney.core.errors import Refusal
from hexjourney.ui.kit.keeping import boxes_in, finish_typing
from hexjourney.ui.kit.widgets import Part, button, column, label, row

T = TypeVar("T")
ButtonRole = QDialogButtonBox.ButtonRole
# The words on a dialog's main button, and what it does.
Confirm = tuple[str, Callable[[], object]]


class Dialog(QDialog):
    """A body, a line for a refusal, and buttons in the platform's order. Fill it with `frame`, then `open` it."""

    go: QPushButton

    def __init__(self, parent: QWidget, title: str, width: int = 380) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._least_width = width
        self.confirming = False
        self._act: Callable[[], object] = lambda: None

    def frame(
        self, *parts: Part, confirm: Confirm | None = None, aside: QWidget | None = None, way_out: str = ""
    ) -> None:
        """Lay out the parts above the buttons. `aside` stands to the left of the buttons.

        `confirm` is the main button. The dialog closes once it has acted, unless it raises a `Refusal`, which is
        shown, or returns False. With no `confirm` there is only the way out.
        """
        self.body = column(*parts, spacing=10)
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self.buttons = QDialogButtonBox()
        self.cancel = self.add_button(way_out or ("Cancel" if confirm else "Close"), self.reject, ButtonRole.RejectRole)
        if confirm:
            verb, self._act = confirm
            self.go = button(verb, self.confirm, primary=True)
            self.buttons.addButton(self.go, ButtonRole.AcceptRole)
            self.go.setDefault(True)
        foot = row((aside, 1), self.buttons) if aside else row(self.buttons)
        whole = column((self.body, 1), self.problem, foot, margin=14, spacing=10)
        whole.addStrut(self._least_width - 28)
        self.setLayout(whole)
        # Ticking a row lays out its list before the style sheet has given the rows their height.
        lists: list[QListWidget] = list(self.findChildren(QListWidget))
        for listed in lists:
            listed.ensurePolished()
            listed.doItemsLayout()
        first = next((box for box in boxes_in(self) if box.isVisibleTo(self)), None)
        if confirm and isinstance(first, QLineEdit):
            first.setFocus()
            first.selectAll()

    def event(self, event: QEvent) -> bool:
        # Qt does not make room for the lines that a wrapped refusal adds, and would squeeze the boxes instead.
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible() and (layout := self.layout()):
            self.resize(self.width(), max(self.height(), layout.totalMinimumHeightForWidth(self.width())))
        return super().event(event)

    def add_button(
        self, text: str, pressed: Callable[[], object], role: ButtonRole = ButtonRole.ActionRole
    ) -> QPushButton:
        made = button(text, pressed)
        self.buttons.addButton(made, role)
        return made

    def complain(self, reason: str) -> None:
        """Show why something was refused. A blank reason clears it."""
        self.problem.setText(reason)
        self.problem.setVisible(bool(reason))

    def attempt(self, work: Callable[[], object]) -> bool:
        """Do something, and show its refusal. Returns False if it was refused, or returned False itself."""
        self.complain("")
        try:
            return work() is not False
        except Refusal as refusal:
            self.complain(str(refusal))
            return False

    def confirm(self) -> None:
        """Press the main button. A field that holds a wrong value says so itself, and nothing is done."""
        if finish_typing(self):
            return
        self.confirming = True
        try:
            done = self.attempt(self._act)
        finally:
            self.confirming = False
        # Some acts close the dialog themselves, before they open another.
        if done and self.result() != QDialog.DialogCode.Accepted:
            self.accept()


def ask_text(parent: QWidget, title: str, question: str, text: str, then: Callable[[str], object]) -> Dialog:
    """Open a dialog that asks for one line. The caller gives the dialog to `keep_unsent`."""
    dialog = Dialog(parent, title)
    entry = QLineEdit(text)
    entry.setAccessibleName(title)
    dialog.frame(label(question, wrap=True), entry, None, confirm=("OK", lambda: then(entry.text().strip())))
    entry.textChanged.connect(lambda typed: dialog.go.setEnabled(bool(typed.strip())))
    dialog.open()
    return dialog


class ListDialog(Dialog, Generic[T]):
    """Rows of text, each standing for a thing, and a button that acts on the chosen one."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        headings: Sequence[str],
        verb: str,
        act: Callable[[T], object],
        aside: QWidget | None = None,
    ) -> None:
        super().__init__(parent, title)
        self.things: list[T] = []
        self._act_on = act
        self.note = label(role="quiet", wrap=True)
        self.rows = QTreeWidget()
        self.rows.setHeaderLabels(list(headings))
        self.rows.setRootIsDecorated(False)
        self.rows.setUniformRowHeights(True)
        self.rows.setObjectName("choices")
        self.rows.header().setStretchLastSection(False)
        self.rows.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.rows.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.rows.itemDoubleClicked.connect(self.confirm)
        self.frame(self.note, (self.rows, 1), confirm=(verb, self._act_on_chosen), aside=aside, way_out="Close")
        self.rows.setFocus()
        self.resize(620, 460)

    def fill(self, rows: Sequence[tuple[T, Sequence[str]]], note: str, current: int = 0) -> None:
        self.things = [thing for thing, _ in rows]
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.rows.clear()
        items = [QTreeWidgetItem(list(cells)) for _, cells in rows]
        self.rows.addTopLevelItems(items)
        if items:
            self.rows.setCurrentItem(items[current])
        self.go.setEnabled(bool(items))

    def confirm(self) -> None:
        """Act on the chosen row. The list stays open, unless the act closes it."""
        self.attempt(self._act)

    def _act_on_chosen(self) -> None:
        if self.things:
            self._act_on(self.things[self.rows.currentIndex().row()])
