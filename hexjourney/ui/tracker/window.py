"""The encounter window: the obstacle in the way, or the tracker while there is a fight."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from hexjourney.combat.fight import STAND_ALONE
from hexjourney.ui.kit.preferences import preferences
from hexjourney.ui.kit.widgets import bring_forward
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.tracker.showing import shown_owner

if TYPE_CHECKING:
    from hexjourney.ui.tracker.tracker import Tracker
    from hexjourney.ui.travel.obstacle_page import ObstaclePage


class EncounterWindow(QStackedWidget):
    """Holds the tracker and the obstacle page, each built when it is first needed."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.main = window
        self.tracker: Tracker | None = None
        self.obstacles: ObstaclePage | None = None
        self._owner = ""
        self.setWindowFlag(Qt.WindowType.Window)
        self.setWindowTitle("Encounter – Hexjourney")
        geometry = preferences().value("encounter/geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            # The screen must also hold the window's frame.
            room = self.screen().availableSize() - QSize(4, 40)
            self.resize(room.boundedTo(QSize(1600, 900)).expandedTo(QSize(1100, 640)))
        window.workspace.changed.connect(self._follow)
        window.workspace.focus_changed.connect(self._follow)

    def present(self) -> None:
        self._turn_page()
        bring_forward(self)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        # A fight that came from no journey has no obstacle to go back to.
        if self._owner == STAND_ALONE and not shown_owner(self.main.workspace):
            self.close()
        else:
            self._turn_page()

    def _turn_page(self) -> None:
        self._owner = shown_owner(self.main.workspace)
        page = self._tracker() if self._owner else self._obstacles()
        if page is not self.currentWidget():
            self.setCurrentWidget(page)

    def _tracker(self) -> QWidget:
        if self.tracker is None:
            from hexjourney.ui.tracker.tracker import Tracker

            self.tracker = Tracker(self.main)
            self.addWidget(self.tracker)
        return self.tracker

    def _obstacles(self) -> QWidget:
        if self.obstacles is None:
            from hexjourney.ui.travel.obstacle_page import ObstaclePage

            self.obstacles = ObstaclePage(self.main)
            self.addWidget(self.obstacles)
        return self.obstacles

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences().setValue("encounter/geometry", self.saveGeometry())
        super().closeEvent(event)
