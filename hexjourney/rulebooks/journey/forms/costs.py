"""The table of what a fighter's actions cost."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from hexjourney.rulebooks.journey.combat.stats import Stats
from hexjourney.rulebooks.journey.figures import cost_rows
from hexjourney.ui.kit.widgets import column, label, tip


class CostTable(QWidget):
    """What each type of action costs this fighter, in ticks."""

    def __init__(self) -> None:
        super().__init__()
        self.cells: dict[tuple[str, str], QLabel] = {}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(3)
        self._grid.addWidget(label("Action costs", "heading", detail="In ticks. Point at one to see its sum."), 0, 0)
        self.setLayout(column(self._grid))

    def show_stats(self, stats: Stats) -> None:
        for line, (title, costs) in enumerate(cost_rows(stats).items(), 1):
            for place, figure in enumerate(costs, 1):
                if (title, figure.name) not in self.cells:
                    self._add(title, figure.name, line, place)
                self.cells[title, figure.name].setText(figure.value)
                self.cells[title, figure.name].setToolTip(tip(figure.why))

    def _add(self, title: str, action: str, line: int, place: int) -> None:
        centre = Qt.AlignmentFlag.AlignCenter
        if line == 1:
            self._grid.addWidget(label(action, "quiet"), 0, place, centre)
        if place == 1:
            self._grid.addWidget(label(title), line, 0)
        cell = self.cells[title, action] = label()
        cell.setAlignment(centre)
        self._grid.addWidget(cell, line, place)
