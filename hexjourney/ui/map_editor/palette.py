"""A list to choose a paint from, which the palettes share."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexjourney.core.draft import Draft
from hexjourney.core.pictures import Picture
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.pictures import with_picture
from hexjourney.ui.kit.widgets import Part, column, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.choices import ToolChoices

_ID = Qt.ItemDataRole.UserRole
_CELL = QSize(109, 33)
PICTURE_SIDE = 28


class PaletteEntry(NamedTuple):
    """One row of a palette.

    `look` is whatever its picture depends on, so that an unchanged palette is not drawn again.
    """

    id: str
    name: str
    look: Any
    detail: str = ""


def patch_icon(colour: str) -> QIcon:
    patch = QPixmap(32, 32)
    patch.fill(QColor(colour))
    return QIcon(patch)


class Palette(Panel):
    """A list whose current row is one of the choices."""

    def __init__(self, window: MainWindow, name: str, *below: Part) -> None:
        super().__init__(window.workspace)
        self.main = window
        self.choices = window.part(ToolChoices)
        self.list = QListWidget()
        self.list.setAccessibleName(name)
        self.list.setUniformItemSizes(True)
        self.list.setMinimumHeight(70)
        self.list.setIconSize(QSize(16, 16))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._entries: list[PaletteEntry] = []
        self.list.itemClicked.connect(self._on_item)
        self.list.currentItemChanged.connect(self._on_key)
        self.choices.changed.connect(self._show_choice)
        self.setLayout(column((self.list, 1), *below))

    def entries(self) -> list[PaletteEntry]:
        raise NotImplementedError

    def picture(self, look: Any) -> QIcon:
        return patch_icon(look)

    def chosen(self) -> str:
        raise NotImplementedError

    def choose(self, id: str) -> None:
        raise NotImplementedError

    def as_grid(self) -> None:
        self.list.setFlow(QListWidget.Flow.LeftToRight)
        self.list.setWrapping(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setGridSize(_CELL)
        self.list.setIconSize(QSize(PICTURE_SIDE, PICTURE_SIDE))
        self.list.setWordWrap(True)
        self.list.setStyleSheet("QListWidget { font-size: 11px; }")

    def refresh(self) -> None:
        if (entries := self.entries()) != self._entries:
            self._entries = entries
            with QSignalBlocker(self.list):
                self.list.clear()
                for entry in entries:
                    item = QListWidgetItem(self.picture(entry.look), entry.name, self.list)
                    item.setData(_ID, entry.id)
                    item.setToolTip(tip(f"{entry.name}\n{entry.detail}".strip()))
                    if self.list.gridSize().isValid():
                        item.setSizeHint(_CELL)
        self._show_choice()

    def _show_choice(self) -> None:
        ids = [entry.id for entry in self._entries]
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(ids.index(self.chosen()) if self.chosen() in ids else -1)

    def _on_item(self, item: QListWidgetItem) -> None:
        self.choose(item.data(_ID))

    def _on_key(self, item: QListWidgetItem | None) -> None:
        # A list with no current row takes the first as it gains the focus, which is not her choice.
        if item and any(entry.id == self.chosen() for entry in self._entries):
            self._on_item(item)

    def add(self, label: str, make: Callable[[Draft], str]) -> None:
        """Make a record, and choose it by the id that `make` returns."""
        made: list[str] = []
        if self.workspace.edit(label, lambda draft: made.append(make(draft))):
            self.choose(made[0])

    def add_from_picture(self, title: str, make: Callable[[Draft, Picture], str], then: Callable[[], object]) -> None:
        made: list[str] = []

        def added() -> None:
            self.choose(made[0])
            then()

        with_picture(self.main, self.workspace, title, lambda draft, picture: made.append(make(draft, picture)), added)

    def take_brush(self) -> None:
        """Switch to the brush from a tool that has no use for the paint that she has just chosen."""
        if self.choices.tool in ("pointer", "eyedropper"):
            self.choices.set(tool="brush")
