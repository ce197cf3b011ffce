import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

from hexjourney.combat.fight import STAND_ALONE
from hexjourney.ui.tracker.window import EncounterWindow
from tests.fighting import against


@pytest.fixture
def begin(window, qtbot):
    """Begins a fight, and gives the tracker that opens for it."""

    def begun(**setup):
        assert window.workspace.play(STAND_ALONE, "Begin", against(**setup))
        encounter = window.part(EncounterWindow)
        encounter.resize(1366, 700)
        qtbot.waitUntil(lambda: QApplication.activeWindow() is encounter)
        return encounter.tracker

    return begun


@pytest.fixture
def keys(qtbot):
    """Types at whatever has the focus. A newline is Enter."""

    def typed(*presses):
        for press in presses:
            for key in press if isinstance(press, str) else [press]:
                qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return if key == "\n" else key)

    return typed


@pytest.fixture
def choose(qtbot):
    """Picks an item of the menu that is open, by the start of its text."""

    def chosen(text):
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        item = next(item for item in menu.actions() if item.text().startswith(text))
        qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(item).center())

    return chosen
