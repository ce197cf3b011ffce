"""The numbers that follow from a sheet, which explain themselves under the pointer."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheet import Character
from hexjourney.presentation.sheets import cost_rows, figures
from hexjourney.ui.kit.widgets import column, label, row, tip
from hexjourney.ui.library.pages import RecordEditor
from hexjourney.ui.workspace import Workspace


class _OfSheet(RecordEditor):
    def __init__(self, workspace: Workspace, kind: type[Character] | type[Creature]) -> None:
        super().__init__(workspace)
        self._kind = kind

    def refresh(self) -> None:
        if isinstance(who := self.workspace.campaign.find(self._kind, self.record_id), Character | Creature):
            self.draw(who)

    def draw(self, who: Character | Creature) -> None:
        raise NotImplementedError


class Figures(_OfSheet):
    def __init__(self, workspace: Workspace, kind: type[Character] | type[Creature]) -> None:
        super().__init__(workspace, kind)
        self.tiles: list[tuple[QLabel, QLabel]] = []
        self._row = row(spacing=14)
        self.setLayout(self._row)

    def draw(self, who: Character | Creature) -> None:
        for index, figure in enumerate(figures(self.workspace.campaign, who)):
            if index == len(self.tiles):
                self.tiles.append((label(role="quiet"), label(role="title")))
                tile = QWidget()
                tile.setLayout(column(*self.tiles[index], spacing=0))
                self._row.addWidget(tile, 1)
            for part, text in zip(self.tiles[index], figure, strict=False):
                part.setText(text)
                part.setToolTip(tip(figure.why))


class CostTable(_OfSheet):
    """What each type of action costs this fighter, in ticks."""

    def __init__(self, workspace: Workspace, kind: type[Character] | type[Creature]) -> None:
        super().__init__(workspace, kind)
        self.cells: dict[tuple[str, str], QLabel] = {}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(3)
        self._grid.addWidget(label("Action costs", "heading", detail="In ticks. Point at one to see its sum."), 0, 0)
        self.setLayout(column(self._grid))

    def draw(self, who: Character | Creature) -> None:
        for line, (title, costs) in enumerate(cost_rows(self.workspace.campaign, who).items(), 1):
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
