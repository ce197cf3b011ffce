"""Small parts of the hex panel's forms."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from hexjourney.ui.kit.forms import RecordForm
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import column, row


class FoldedSection(QWidget):
    """A heading that opens to show something seldom needed."""

    def __init__(self, title: str, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.toggle = QToolButton()
        self.toggle.setText(title)
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.clicked.connect(lambda: self._open(content.isHidden()))
        self.setLayout(column(row(self.toggle, None), content, spacing=2))
        self._open(False)

    def _open(self, opened: bool) -> None:
        self._content.setVisible(opened)
        self.toggle.setIcon(icon("chevron-down" if opened else "chevron-right"))


def follow_visibility(form: RecordForm) -> None:
    """Show a thing's TN only while it is hidden."""
    if "tn" in form.editors:
        form.refreshed.connect(lambda: form.show_field("tn", bool(form.value and form.value.visibility == "hidden")))


def folded_numbers(form: RecordForm) -> QWidget:
    """Fold away a form of what the travel rules add, under its titles. With no fields, nothing shows."""
    folded = FoldedSection(", ".join(form.specs[name].title for name in form.editors), form)
    if len(form.editors) == 1:
        for title in form.titles.values():
            title.hide()
    if not form.editors:
        folded.hide()
    return folded
