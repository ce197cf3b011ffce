import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog

from hexjourney.core.draft import Counter
from hexjourney.ui.map_editor.choices import ToolChoices
from hexjourney.ui.map_editor.hex_panel import HexPanel
from hexjourney.ui.map_editor.tool_panel import ToolPanel
from hexjourney.ui.map_editor.toolbox import Toolbox
from hexjourney.world.maps import terrain_at

PLAIN = Qt.KeyboardModifier.NoModifier


class Hand:
    """A GM's mouse and keys. A place is a (column, row), or a QPointF of the widget."""

    MOVE = QEvent.Type.MouseMove

    def __init__(self, window):
        self.window, self.workspace, self.view = window, window.workspace, window.map_view
        self.session, self.campaign = self.workspace.session, self.workspace.campaign
        self.choices = window.part(ToolChoices)
        self.panel = window.findChild(ToolPanel)

    @property
    def map(self):
        return self.workspace.hex_map

    def hex(self, column, row):
        return self.map.layout.hex(column, row)

    def terrain(self, column, row):
        return terrain_at(self.campaign, self.map, self.hex(column, row)).id

    def state(self):
        return [row for row in self.campaign.bodies() if row[0] != Counter.KIND]

    def steps(self):
        return len(self.session.history.done_since(0))

    def take(self, tool, **choices):
        held = self.window.part(Toolbox).tools[tool]
        self.view.setFocus()
        QTest.keyClick(self.view, held.keys.lower())
        assert self.view.tool is held
        self.choices.set(**choices)
        return held

    def send(self, kind, place, modifiers=PLAIN, widget=None):
        point = place if isinstance(place, QPointF) else self.view.point_of(self.hex(*place))
        left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
        button = none if kind == QEvent.Type.MouseMove else left
        held = none if kind == QEvent.Type.MouseButtonRelease else left
        QApplication.sendEvent(widget or self.view, QMouseEvent(kind, point, point, button, held, modifiers))

    def press(self, *places, modifiers=PLAIN, widget=None):
        (widget or self.view).setFocus()
        self.send(QEvent.Type.MouseButtonPress, places[0], modifiers, widget)
        for place in places[1:]:
            self.send(QEvent.Type.MouseMove, place, modifiers, widget)

    def release(self, place, modifiers=PLAIN, widget=None):
        self.send(QEvent.Type.MouseButtonRelease, place, modifiers, widget)

    def drag(self, *places, modifiers=PLAIN, widget=None):
        self.press(*places, modifiers=modifiers, widget=widget)
        self.release(places[-1], modifiers, widget)

    click = drag

    def double_click(self, place):
        self.click(place)
        self.send(QEvent.Type.MouseButtonDblClick, place)
        self.release(place)

    def control(self, letter):
        QTest.keyClick(QApplication.focusWidget() or self.view, letter, Qt.KeyboardModifier.ControlModifier)

    def tab(self, name, place=None):
        if place:
            self.take("pointer")
            self.click(place)
        return self.window.part(HexPanel).tab(name)

    def push(self, within, text):
        (found,) = [it for it in within.findChildren(QAbstractButton) if it.text() == text and it.isVisibleTo(within)]
        found.click()

    def type(self, editor, text):
        editor.box.setFocus()
        editor.box.selectAll()
        QTest.keyClicks(editor.box, text)

    def enter(self, editor, text):
        self.type(editor, text)
        editor.finish()

    def dialog(self, command=""):
        if command:
            self.window.commands[command].trigger()
        return [it for it in self.window.findChildren(QDialog) if it.isVisible()][-1]

    def choose_file(self, path):
        dialog = self.dialog()
        dialog.fileSelected.emit(str(path))
        dialog.reject()
        QApplication.processEvents()

    def refusals(self):
        heard = []
        self.workspace.refused.connect(lambda refusal: heard.append(str(refusal)))
        return heard


@pytest.fixture
def hand(window):
    return Hand(window)
