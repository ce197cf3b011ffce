"""Small builders for widgets and layouts. Whatever they show is plain text."""

import html
from collections.abc import Callable
from typing import Literal, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from hexjourney.ui.kit.keeping import save_typing
from hexjourney.ui.kit.theme import colours, icon

L = TypeVar("L", bound=QBoxLayout)
# None is a stretch, and (part, n) gives a part its share of the spare room.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
LabelRole = Literal["", "title", "heading", "quiet", "warning", "error", "notice"]


def tip(text: str) -> str:
    """Text for a tooltip, where Qt would otherwise guess at markup."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """Text for a button, tab or menu, where an ampersand would otherwise mark a key."""
    return text.replace("&", "&&")


def label(text: str = "", role: LabelRole = "", *, wrap: bool = False, detail: str = "") -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    made.setToolTip(tip(detail))
    return made


def _press(pressed: Callable[[], object]) -> None:
    # Not every button takes the focus from the box that she is typing in.
    save_typing()
    pressed()


def button(
    text: str, pressed: Callable[[], object], *, picture: str = "", detail: str = "", primary: bool = False
) -> QPushButton:
    made = QPushButton(literal(text))
    made.setAutoDefault(False)
    made.setProperty("role", "primary" if primary else "")
    made.setToolTip(tip(detail))
    if picture:
        made.setIcon(icon(picture, colours().on_accent if primary else ""))
    made.clicked.connect(lambda: _press(pressed))
    return made


def icon_button(picture: str, name: str, pressed: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(picture))
    made.setToolTip(tip(name))
    made.setAccessibleName(name)
    made.clicked.connect(lambda: _press(pressed))
    return made


def _filled(layout: L, parts: tuple[Part, ...], margin: int, spacing: int) -> L:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        item, share = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, share)
        else:
            layout.addWidget(item, share)
    return layout


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def framed(layout: QLayout, role: Literal["", "card", "prompt"] = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setWidget(content)
    return area


def empty(layout: QLayout) -> None:
    """Remove and delete everything in a layout."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            empty(inner)
            inner.deleteLater()


def after_pause(owner: QObject, milliseconds: int, then: Callable[[], object]) -> QTimer:
    """A timer that fires once, this long after it was last started, and dies with its owner."""
    timer = QTimer(owner)
    timer.setSingleShot(True)
    timer.setInterval(milliseconds)
    timer.timeout.connect(then)
    return timer


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def complain(entry: QWidget, error: QLabel, reason: str) -> None:
    """Mark a box as wrong and show why, or with no reason clear both."""
    error.setText(reason)
    error.setVisible(bool(reason))
    restyle(entry, "wrong", bool(reason))


def passing_menu(parent: QWidget) -> QMenu:
    """A menu that is deleted when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def ask(parent: QWidget | None, title: str, text: str, choices: dict[str, Callable[[], object] | None]) -> QMessageBox:
    """Show a message with a button for each choice, the last being the way out. It does not block."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for name, chosen in choices.items():
        made = box.addButton(literal(name), QMessageBox.ButtonRole.ActionRole)
        box.setEscapeButton(made)
        if chosen:
            made.clicked.connect(lambda _=False, chosen=chosen: chosen())
    box.open()
    return box


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def refill(box: QComboBox, choices: dict[str, str]) -> None:
    """Refill a box, and keep her choice if it is still there."""
    chosen = box.currentData()
    box.clear()
    for key, text in choices.items():
        box.addItem(text, key)
    box.setCurrentIndex(max(0, box.findData(chosen)))


class WheellessComboBox(QComboBox):
    """A box in a list that scrolls. The wheel moves the list, and never changes a choice in passing."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(24)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
