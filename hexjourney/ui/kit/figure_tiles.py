"""A row of numbers, which explain themselves under the pointer."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel, QWidget

from hexjourney.characters.sheet_rules import Figure
from hexjourney.ui.kit.widgets import column, label, row, tip


class FigureTiles(QWidget):
    """Shows figures side by side. `tiles` holds the labels of each one's name and value."""

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[tuple[QLabel, QLabel]] = []
        self._row = row(spacing=14)
        self.setLayout(self._row)

    def show_figures(self, figures: Sequence[Figure]) -> None:
        while len(self.tiles) < len(figures):
            self.tiles.append((label(role="quiet"), label(role="title")))
            self._row.addLayout(column(*self.tiles[-1], spacing=0), 1)
        for index, (name, value) in enumerate(self.tiles):
            figure = figures[index] if index < len(figures) else Figure("", "")
            name.setText(figure.name)
            value.setText(figure.value)
            name.setToolTip(tip(figure.why))
            value.setToolTip(tip(figure.why))
