"""The view of differences: hers beside the file's, and her pick for each."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QTextCharFormat
from PySide6.QtWidgets import QButtonGroup, QHeaderView, QPlainTextEdit, QRadioButton, QTableView, QWidget

from hexjourney.core.differences import Difference, Pick, Stretch, changed_words
from hexjourney.ui.kit.theme import colours
from hexjourney.ui.kit.widgets import button, column, label, row, tip

Index = QModelIndex | QPersistentModelIndex
PICK_TITLES: dict[Pick, str] = {
    "mine": "Keep mine",
    "add": "Add what mine lacks",
    "theirs": "Take the file's",
    "both": "Keep both",
}
_HEADINGS = ("What differs", "Your pick")
_TOP = QModelIndex()


class _DifferenceRows(QAbstractTableModel):
    """The list of differences. Only the rows in sight are ever asked for, so thousands cost no more than ten."""

    def __init__(self, parent: QWidget, picks: dict[str, Pick]) -> None:
        super().__init__(parent)
        self.differences: list[Difference] = []
        self._picks = picks

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.differences)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        shown = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return _HEADINGS[section] if shown else None

    def data(self, index: Index, role: int = 0) -> object:
        difference = self.differences[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(difference.subject)
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return PICK_TITLES[difference.pick(self._picks)] if index.column() else difference.subject


class _Version(QPlainTextEdit):
    """A text to read, whose changed words are bold and underlined as well as tinted."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setMinimumHeight(60)

    def show_text(self, text: str, changed: list[Stretch], colour: str) -> None:
        tint = QColor(colour)
        tint.setAlpha(56)
        plain = QTextCharFormat()
        marked = QTextCharFormat()
        marked.setFontWeight(QFont.Weight.Bold)
        marked.setFontUnderline(True)
        marked.setBackground(tint)
        self.clear()
        cursor = self.textCursor()
        cursor.beginEditBlock()
        done = 0
        first_change = 0
        for start, end in changed:
            cursor.insertText(text[done:start], plain)
            if not done:
                first_change = cursor.position()
            cursor.insertText(text[start:end], marked)
            done = end
        cursor.insertText(text[done:], plain)
        cursor.endEditBlock()
        cursor.setPosition(first_change)
        self.setTextCursor(cursor)
        self.centerCursor()


class DifferencesView(QWidget):
    """Shows differences, and writes her picks into `picks` by their ids."""

    picked = Signal()

    def __init__(self, picks: dict[str, Pick]) -> None:
        super().__init__()
        self._picks = picks
        self._rows = _DifferenceRows(self, picks)
        self.listing = self._listing()
        self.mine = _Version("Mine")
        self.theirs = _Version("The file's")
        self.result = _Version("After the import")
        self.note = label(role="quiet", wrap=True)
        self.choices = {pick: QRadioButton(title) for pick, title in PICK_TITLES.items()}
        self.for_all = {pick: button(title, partial(self._pick_for_all, pick)) for pick, title in PICK_TITLES.items()}
        group = QButtonGroup(self)
        for pick, choice in self.choices.items():
            group.addButton(choice)
            choice.clicked.connect(lambda _=False, pick=pick: self._pick(pick))
            self.for_all[pick].setAccessibleName(f"{PICK_TITLES[pick]}, for all")
        self._all = label(role="quiet")

        versions = row(
            column(label("Mine", "heading"), self.mine, spacing=4),
            column(label("The file's", "heading"), self.theirs, spacing=4),
            spacing=10,
        )
        detail = column(
            (versions, 3),
            row(*self.choices.values(), None, spacing=18),
            label("After the import", "heading"),
            (self.result, 2),
            self.note,
        )
        top = row((self.listing, 1), (detail, 2), spacing=10)
        self.setLayout(column((top, 1), row(self._all, *self.for_all.values(), None), spacing=8))

    def _listing(self) -> QTableView:
        listing = QTableView()
        listing.setAccessibleName("Differences")
        listing.setModel(self._rows)
        listing.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        listing.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        listing.setTabKeyNavigation(False)
        listing.setShowGrid(False)
        listing.setWordWrap(False)
        listing.verticalHeader().hide()
        listing.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        header = listing.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        listing.setColumnWidth(1, max(map(self.fontMetrics().horizontalAdvance, PICK_TITLES.values())) + 16)
        listing.selectionModel().currentRowChanged.connect(self._show_current)
        return listing

    @property
    def current(self) -> Difference | None:
        index = self.listing.currentIndex()
        return self._rows.differences[index.row()] if index.isValid() else None

    def show_differences(self, differences: Iterable[Difference]) -> None:
        """List these, staying on the one that she was looking at."""
        was = self.current.id if self.current else ""
        self._rows.beginResetModel()
        listed = self._rows.differences = list(differences)
        self._rows.endResetModel()
        offered = {pick for difference in listed for pick in difference.results}
        self._all.setText(f"For all {len(listed):,}:")
        self._all.setVisible(len(listed) > 1)
        for pick, each in self.for_all.items():
            each.setVisible(pick in offered and len(listed) > 1)
        place = next((number for number, difference in enumerate(listed) if difference.id == was), 0)
        self.listing.setCurrentIndex(self._rows.index(place, 0))

    def _show_current(self) -> None:
        if (difference := self.current) is None:
            return
        in_mine, in_theirs = changed_words(difference.mine, difference.theirs)
        self.mine.show_text(difference.mine, in_mine, colours().warning)
        self.theirs.show_text(difference.theirs, in_theirs, colours().accent)
        self.note.setText(difference.note)
        self.note.setVisible(bool(difference.note))
        for pick, choice in self.choices.items():
            choice.setVisible(pick in difference.results)
        self._show_pick(difference)

    def _show_pick(self, difference: Difference) -> None:
        pick = difference.pick(self._picks)
        self.choices[pick].setChecked(True)
        result = difference.results[pick]
        changed = [] if pick in difference.described else changed_words(difference.mine, result)[1]
        self.result.show_text(result, changed, colours().accent)

    def _pick(self, pick: Pick) -> None:
        if self.current:
            self._picks[self.current.id] = pick
            self._announce()

    def _pick_for_all(self, pick: Pick) -> None:
        """Make one pick for every difference. Where that pick is not on offer, the marked one holds."""
        self._picks.update({difference.id: pick for difference in self._rows.differences})
        self._announce()

    def _announce(self) -> None:
        self._rows.dataChanged.emit(self._rows.index(0, 1), self._rows.index(self._rows.rowCount() - 1, 1))
        if self.current:
            self._show_pick(self.current)
        self.picked.emit()
