"""The things in one hex, each with how well the party knows it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollBar, QSizePolicy, QWidget

from hexjourney.travel.knowledge import ThingGrade
from hexjourney.travel.sight import Findable
from hexjourney.ui.kit.widgets import WheellessComboBox, column, label, row, tip

_STATES: dict[ThingGrade, str] = {"unknown": "Unknown", "rumoured": "Rumoured", "seen": "Known"}
_ROWS = 7
_NAME_WIDTH = 172


class _ThingRow(QWidget):
    chosen = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self._thing: Findable | None = None
        self._name = label()
        self._name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        # Scrolling the list must never put a secret on the players' screen.
        self._box = WheellessComboBox()
        self._box.addItems(list(_STATES.values()))
        self._box.activated.connect(self._on_choice)
        self.setLayout(row((self._name, 1), self._box))

    def show_thing(self, thing: Findable, grade: ThingGrade) -> None:
        self._thing = thing
        self._name.setText(self.fontMetrics().elidedText(thing.name, Qt.TextElideMode.ElideRight, _NAME_WIDTH))
        self._name.setToolTip(tip(f"{thing.name}\n{thing.kind}, {thing.visibility}"))
        self._box.setAccessibleName(thing.name)
        self._box.setCurrentIndex(list(_STATES).index(grade if grade in _STATES else "seen"))

    def _on_choice(self, index: int) -> None:
        self.chosen.emit(self._thing, list(_STATES)[index])


class ThingList(QWidget):
    """Lists the things in a hex, each with a box for what the party knows of it.

    A few rows slide over any number of things. A long list has a box that narrows it.
    """

    chosen = Signal(object, str)  # a Findable and its new ThingGrade

    def __init__(self) -> None:
        super().__init__()
        self._things: list[tuple[Findable, ThingGrade]] = []
        self._matching = self._things
        self._place = ""
        self.sought = QLineEdit()
        self.sought.setAccessibleName("Find in this hex")
        self.sought.setPlaceholderText("Find in this hex")
        self.sought.textChanged.connect(self._narrow)
        self.bar = QScrollBar()
        self.bar.setAccessibleName("Things in this hex")
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bar.setPageStep(_ROWS)
        self.bar.valueChanged.connect(self._fill)
        self._rows = [_ThingRow() for _ in range(_ROWS)]
        for each in self._rows:
            each.chosen.connect(self.chosen)
        self.setLayout(column(self.sought, row((column(*self._rows, None, spacing=3), 1), self.bar)))

    def show_things(self, place: str, things: list[tuple[Findable, ThingGrade]]) -> None:
        """Show these, and stay scrolled and narrowed as before if they are of the same `place`."""
        self._things = things
        long = len(things) > _ROWS
        if place != self._place or not long:
            self._place = place
            self.sought.clear()
            self.bar.setValue(0)
        self.sought.setVisible(long)
        self.bar.setVisible(long)
        self.setVisible(bool(things))
        self._narrow()

    def _narrow(self) -> None:
        sought = self.sought.text().casefold()
        self._matching = [(thing, grade) for thing, grade in self._things if sought in thing.name.casefold()]
        self.bar.setMaximum(max(0, len(self._matching) - _ROWS))
        self._fill()

    def _fill(self) -> None:
        for index, each in enumerate(self._rows, self.bar.value()):
            each.setVisible(index < len(self._matching))
            if index < len(self._matching):
                each.show_thing(*self._matching[index])

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self.bar, event)
        event.accept()
