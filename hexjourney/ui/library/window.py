"""The Library window: its sections down the side, and the open one beside them."""

import pkgutil

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QWidget

from hexjourney.core.errors import Refusal
from hexjourney.core.records import HouseRules, Record
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.kit.preferences import preferences
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import row
from hexjourney.ui.library.pages import Page
from hexjourney.ui.library.sections import SECTIONS
from hexjourney.ui.library.shelf import Shelf
from hexjourney.ui.main_window import MainWindow


class LibraryWindow(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.workspace = window.workspace
        self.setWindowTitle("Library – Hexjourney")
        self._pages: dict[int, Page] = {}
        self._stack = QStackedWidget()
        self.sections = self._section_list()
        self.sections.currentRowChanged.connect(self._turn_to)
        self.setLayout(row(self.sections, (self._stack, 1), margin=10, spacing=10))
        QShortcut(QKeySequence("Ctrl+F"), self, lambda: self.page.search.setFocus(Qt.FocusReason.ShortcutFocusReason))
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)
        geometry = preferences().value("library/geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize((self.screen().availableSize() - QSize(40, 70)).boundedTo(QSize(1440, 860)))

    def _section_list(self) -> QListWidget:
        made, theme = QListWidget(), colours()
        made.setAccessibleName("Sections")
        made.setIconSize(QSize(20, 20))
        made.setStyleSheet(
            "QListView { border: none; background: transparent; outline: none; }"
            "QListView::item { padding: 7px 4px; border-radius: 5px; border: 1px solid transparent; }"
            f"QListView::item:hover {{ background: {theme.raised}; }}"
            f"QListView::item:selected {{ background: {theme.tint}; color: {theme.text}; }}"
            f"QListView::item:focus {{ border-color: {theme.accent}; }}"
        )
        for section in SECTIONS:
            picture = QIcon(icon(section.icon))
            picture.addPixmap(picture.pixmap(20), picture.Mode.Selected)
            made.addItem(QListWidgetItem(picture, section.title))
        made.setFixedWidth(made.sizeHintForColumn(0) + 14)
        return made

    @property
    def page(self) -> Page:
        return self._pages[self.sections.currentRow()]

    def _turn_to(self, index: int) -> None:
        if index not in self._pages:
            section = SECTIONS[index]
            editor = pkgutil.resolve_name(f"hexjourney.ui.{section.editor}")(self.workspace)
            self._pages[index] = editor if section.kind is HouseRules else Shelf(self.workspace, section, editor)
            self._stack.addWidget(self._pages[index])
        self._stack.setCurrentWidget(self._pages[index])

    def open_at(self, kind: type[Record] | None, id: str) -> None:
        holding = (index for index, section in enumerate(SECTIONS) if kind and issubclass(kind, section.kind))
        self.sections.setCurrentRow(next(holding, max(0, self.sections.currentRow())))
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        if wanted := id or (getattr(kind, "KIND", "") if kind and issubclass(kind, HouseRules) else ""):
            self.page.go_to(wanted)
        else:
            self.page.search.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.page.search.setFocus()
        if problem := finish_typing(self):
            self.workspace.refused.emit(Refusal(f"One field is not saved, and your text waits in its box. {problem}"))
        preferences().setValue("library/geometry", self.saveGeometry())
        super().closeEvent(event)
