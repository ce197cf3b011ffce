import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from hexjourney.core.hexes import Hex
from hexjourney.ui.application import Application
from hexjourney.ui.kit import kept_text
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.library.window import LibraryWindow
from hexjourney.ui.map_editor.hex_panel import HexPanel
from hexjourney.world.keys import key_at


class Typist:
    """A GM at the keyboard of the whole app. Her keys go to whatever has the focus."""

    def __init__(self, application, path, qtbot):
        self.application, self.path, self.qtbot = application, path, qtbot
        self.open(path)

    @property
    def window(self):
        return self.application.window

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def campaign(self):
        return self.workspace.campaign

    def steps(self):
        return len(self.workspace.session.history.done_since(0))

    def face(self, window):
        window.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
        return window

    def open(self, path):
        self.application.open(path)
        self.face(self.window)

    def restart(self):
        self.application.close()
        self.open(self.path)

    def type(self, text):
        for letter in text:
            QTest.keyClick(QApplication.focusWidget(), letter)

    def replace(self, box, text):
        box.setFocus()
        box.selectAll()
        self.type(text)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(QApplication.focusWidget(), key, modifier)

    def escape(self):
        self.press(Qt.Key.Key_Escape)

    def enter(self):
        self.press(Qt.Key.Key_Return)

    def control(self, letter):
        self.press(letter, Qt.KeyboardModifier.ControlModifier)

    def pause(self):
        """Long enough for a save."""
        QTest.qWait(5)
        QApplication.processEvents()

    def run(self, command):
        self.window.commands[command].trigger()

    def dialog(self, command=""):
        if command:
            self.run(command)
        return self.face([each for each in self.window.findChildren(QDialog) if each.isVisible()][-1])

    def key_tab(self, at=Hex(2, 2)):  # noqa: B008
        self.workspace.select(at)
        tab = self.window.part(HexPanel).tab("key")
        tab.start_writing()
        return tab

    def key(self, at=Hex(2, 2)):  # noqa: B008
        return key_at(self.campaign, self.workspace.map_id, at)

    def library(self, kind, id):
        open_library(self.window, kind, id)
        return self.face(self.window.part(LibraryWindow)).page


@pytest.fixture
def gm(qapp, qtbot, campaign_path, monkeypatch, _own_home):
    monkeypatch.setattr(kept_text, "SAVE_DELAY", 1)
    application = Application(qapp)
    yield Typist(application, campaign_path, qtbot)
    application.close()
