"""The map as it will be, beside the choice of terrain for each kind in the source."""

from collections import Counter
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from hexjourney.core.campaign import Campaign
from hexjourney.importers.found import FoundMap
from hexjourney.importers.placing import NEW_TERRAIN, UNPAINTED, guesses
from hexjourney.presentation.map_scene import look_of
from hexjourney.render.art import swatch_icon
from hexjourney.ui.canvas.canvas import HexCanvas
from hexjourney.ui.importing.tiles import look_at_tiles
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import WheellessComboBox, column, label, row, tip
from hexjourney.world.terrain import Terrain

_MOST_KINDS = 400


class TerrainPage(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign, choices: dict[str, str]) -> None:
        super().__init__()
        self._campaign = campaign
        self._choices = choices
        self._options = QStandardItemModel(self)
        terrains = sorted(campaign.all(Terrain), key=lambda terrain: terrain.name.casefold())
        for picture, text, choice in (
            *((swatch_icon(look_of(campaign, terrain)), terrain.name, terrain.id) for terrain in terrains),
            (icon("plus"), "A new terrain", NEW_TERRAIN),
            (icon("hexagon-outline"), "Unpainted", UNPAINTED),
        ):
            option = QStandardItem(picture, text)
            option.setData(choice, Qt.ItemDataRole.UserRole)
            self._options.appendRow(option)

        self.table = QTableWidget(0, 3)
        self.table.setAccessibleName("Terrain")
        self.table.setHorizontalHeaderLabels(["In the file", "Hexes", "Becomes"])
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setIconSize(QSize(32, 32))
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(34)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.setColumnWidth(1, 68)
        self.table.setColumnWidth(2, 156)
        self.table.setFixedWidth(470)
        self._more = label(role="quiet")
        self.canvas = HexCanvas()
        self.canvas.setAccessibleName("Preview of the map")
        self.canvas.setMinimumSize(300, 200)
        self.setLayout(row(column(self.table, self._more), (self.canvas, 1), spacing=10))

    def show_kinds(self, found: FoundMap) -> None:
        """List a map's kinds of terrain, the commonest first."""
        pictures = look_at_tiles(found)
        chosen = guesses(self._campaign, found.terrains) | self._choices
        counts: Counter[str] = Counter()
        totals = np.bincount(found.cells.ravel(), minlength=len(found.terrains) + 1)[1:]
        for terrain, total in zip(found.terrains, totals.tolist(), strict=True):
            counts[terrain.kind] += total
        kinds = (+counts).most_common(_MOST_KINDS)
        self.table.setRowCount(0)
        self.table.setRowCount(len(kinds))
        for line, (kind, total) in enumerate(kinds):
            self._fill(line, kind, total, pictures.get(kind), chosen[kind])
        self._more.setText(f"The {len(counts) - _MOST_KINDS:,} rarest kinds keep their guess.")
        self._more.setVisible(len(counts) > _MOST_KINDS)

    def _fill(self, line: int, kind: str, total: int, picture: QImage | None, choice: str) -> None:
        name = QTableWidgetItem(kind.removeprefix("Classic/"))
        count = QTableWidgetItem(f"{total:,} ")
        name.setToolTip(tip(kind))
        if picture is not None:
            name.setIcon(QIcon(QPixmap.fromImage(picture)))
        count.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        box = WheellessComboBox(kind)
        box.setModel(self._options)
        box.setIconSize(QSize(20, 20))
        box.setCurrentIndex(box.findData(choice))
        box.currentIndexChanged.connect(partial(self._choose, kind))
        self.table.setItem(line, 0, name)
        self.table.setItem(line, 1, count)
        self.table.setCellWidget(line, 2, box)

    def _choose(self, kind: str, index: int) -> None:
        self._choices[kind] = self._options.item(index).data(Qt.ItemDataRole.UserRole)
        self.changed.emit()
