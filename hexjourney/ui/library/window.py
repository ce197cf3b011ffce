"""The Library window: its sections down the side, and the open one beside them."""

from PySide6.QtCore import QByteArray, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QCloseEvent, QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QWidget

from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import LibrarySection, load_part
from hexjourney.core.records import HouseRules, Record
from hexjourney.core.rules_choice import RulesChoice, travel_of
from hexjourney.ui.kit.following import Follower
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.kit.preferences import preferences
from hexjourney.ui.kit.theme import colours, icon
from hexjourney.ui.kit.widgets import row
from hexjourney.ui.library.pages import LibraryPage
from hexjourney.ui.library.record_browser import RecordBrowser
from hexjourney.ui.library.sections import CHOOSING_RULES, HOUSE_RULES, sections_of
from hexjourney.ui.main_window import MainWindow


class LibraryWindow(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.workspace = window.workspace
        self._travel = travel_of(self.workspace.campaign)
        self.setWindowTitle("Library – Hexjourney")
        self.listed: list[LibrarySection] = []
        self._pages: dict[LibrarySection, LibraryPage] = {}
        self._stack = QStackedWidget()
        self.sections = self._section_list()
        self._follower = Follower(self, self.workspace, self._follow_rulebook)
        self._list_sections()
        self.sections.currentRowChanged.connect(self._turn_to)
        self.setLayout(row(self.sections, (self._stack, 1), margin=10, spacing=10))
        QShortcut(QKeySequence("Ctrl+F"), self, lambda: self.page.search.setFocus(Qt.FocusReason.ShortcutFocusReason))
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)
        geometry = preferences().value("library/geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize((self.screen().availableSize() - QSize(40, 70)).boundedTo(QSize(1440, 860)))

    def _section_list(self) -> QListWidget:
        made = QListWidget()
        theme = colours()
        made.setAccessibleName("Sections")
        made.setIconSize(QSize(20, 20))
        made.setStyleSheet(
            "QListView { border: none; background: transparent; outline: none; }"
            "QListView::item { padding: 7px 4px; border-radius: 5px; border: 1px solid transparent; }"
            f"QListView::item:hover {{ background: {theme.raised}; }}"
            f"QListView::item:selected {{ background: {theme.tint}; color: {theme.text}; }}"
            f"QListView::item:focus {{ border-color: {theme.accent}; }}"
        )
        return made

    def _list_sections(self) -> None:
        with self._follower.reading():
            self.listed = sections_of(self.workspace.campaign)
        with QSignalBlocker(self.sections):
            self.sections.clear()
        for section in self.listed:
            picture = QIcon(icon(section.icon))
            picture.addPixmap(picture.pixmap(20), picture.Mode.Selected)
            self.sections.addItem(QListWidgetItem(picture, section.title))
        self.sections.setFixedWidth(self.sections.sizeHintForColumn(0) + 14)

    def _follow_rulebook(self) -> None:
        """Build the pages afresh when the rulebook changes, but for the one on which it is chosen."""
        if not self._pages:
            self._list_sections()
            return
        if self.isVisible() and travel_of(self.workspace.campaign) is not self._travel:
            self.workspace.remember(CHOOSING_RULES, True)
        current = self.listed[self.sections.currentRow()]
        for section in self._pages.keys() - {HOUSE_RULES}:
            page = self._pages.pop(section)
            self._stack.removeWidget(page)
            page.deleteLater()
        self._list_sections()
        self.sections.setCurrentRow(self.listed.index(current) if current in self.listed else 0)

    @property
    def page(self) -> LibraryPage:
        return self._pages[self.listed[self.sections.currentRow()]]

    def _turn_to(self, index: int) -> None:
        section = self.listed[index]
        if section not in self._pages:
            editor = load_part(section.editor)(self.workspace)
            self._pages[section] = editor if section is HOUSE_RULES else RecordBrowser(self.workspace, section, editor)
            self._stack.addWidget(self._pages[section])
        self._stack.setCurrentWidget(self._pages[section])

    def open_at(self, kind: type[Record] | None, id: str) -> None:
        name = getattr(kind, "KIND", "")
        if kind and issubclass(kind, HouseRules | RulesChoice):
            id = name
            name = HOUSE_RULES.kind
        holding = (index for index, section in enumerate(self.listed) if section.kind == name)
        self.sections.setCurrentRow(next(holding, max(0, self.sections.currentRow())))
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        if id:
            self.page.go_to(id)
        else:
            self.page.search.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.page.search.setFocus()
        if problem := finish_typing(self):
            self.workspace.refused.emit(Refusal(f"One field is not saved, and your text waits in its box. {problem}"))
        preferences().setValue("library/geometry", self.saveGeometry())
        super().closeEvent(event)
