"""Walks every window, page and dialog: a text box is kept or is marked as holding no words of hers."""

from random import Random

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QColorDialog,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QTableView,
    QTabWidget,
    QTextEdit,
    QWidget,
)

from hexjourney.app.journal import write_note
from hexjourney.app.samples import stock_sample
from hexjourney.app.session import Session
from hexjourney.combat.fight import STAND_ALONE, Combatant, Fight
from hexjourney.core.journal import Page
from hexjourney.operations.starting_library import stock_library
from hexjourney.ui.journal.dock import Journal
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.keeping import boxes_in, keepers_in
from hexjourney.ui.kit.unfinished import is_unkept, slot_of
from hexjourney.ui.library.window import LibraryWindow
from hexjourney.ui.map_editor.choices import ToolChoices
from hexjourney.ui.map_editor.hex_panel import HexPanel
from hexjourney.ui.map_editor.toolbox import Toolbox
from hexjourney.ui.shell.welcome import Welcome
from hexjourney.ui.tracker import dialogs as tracker_dialogs
from hexjourney.ui.tracker.window import EncounterWindow
from hexjourney.world.zones import ZoneLinks
from tests.fighting import against

QTS_OWN = QFileDialog | QColorDialog | QMessageBox


class Walk:
    def __init__(self, window):
        self.window = window
        self.kept = set()
        self.loose = set()
        self._turned = set()

    def look(self, widget):
        """Note each box on view in a widget, on each of its tabs, and in a cell of each column of its grids."""
        self._note_boxes(widget)
        turned = self._turned
        while tabs := next((it for it in widget.findChildren(QTabWidget) if it.isVisible() and it not in turned), None):
            turned.add(tabs)
            for index in [*range(tabs.count()), tabs.currentIndex()]:
                tabs.setCurrentIndex(index)
                self.look(tabs.currentWidget())
        for grid in widget.findChildren(QTableView):
            for column in range(grid.model().columnCount()) if grid.isVisible() else ():
                cell = grid.model().index(0, column)
                if cell.flags() & Qt.ItemFlag.ItemIsEditable and grid.editTriggers():
                    grid.openPersistentEditor(cell)
                    self._note_boxes(grid)
                    grid.closePersistentEditor(cell)

    def _note_boxes(self, widget):
        rich = [box for box in widget.findChildren(QTextEdit) if not box.isReadOnly()]
        for box in boxes_in(widget) + rich:
            if box.isVisible() and not is_unkept(box) and not isinstance(box.window(), QTS_OWN):
                found = self.kept if keepers_in(box) and slot_of(box) else self.loose
                found.add(f"{box.window().windowTitle()}: {box.accessibleName() or box.placeholderText()}")

    def look_at_windows(self):
        """Look at whatever has opened, and close it."""
        for opened in self.window.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly) + list(
            self.window.findChildren(QDialog)
        ):
            if opened.isWindow() and opened.isVisible():
                assert not isinstance(opened, QDialog) or isinstance(opened, Dialog | QTS_OWN)
                self.look(opened)
                opened.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def walk(show):
    with Session(None, Random(1)) as session:
        with session.edit("Start", undoable=False) as draft:
            stock_library(draft)
            stock_sample(draft)
        made = Walk(show(session))
        yield made
        made.window.close()


def walk_the_editor(walk):
    window, workspace = walk.window, walk.window.workspace
    links = next(each for each in workspace.campaign.all(ZoneLinks) if each.links)
    workspace.go_to(links.map, links.hex)
    for tool in window.part(Toolbox).tools:
        window.part(ToolChoices).set(tool=tool)
        walk._note_boxes(window)
    walk.look(window)
    zones = window.part(HexPanel).tab("zones")
    for chosen in (*zones._graph().zones, links.links[0]):
        zones.choose(chosen)
        walk.look(zones)
    window.part(ToolChoices).set(tool="label")
    QTest.mouseClick(window.map_view, Qt.MouseButton.LeftButton, pos=window.map_view.point_of(links.hex).toPoint())
    walk._note_boxes(window.map_view)


def walk_the_library(walk):
    walk.window.commands["library"].trigger()
    library = walk.window.part(LibraryWindow)
    for row in range(library.sections.count()):
        library.sections.setCurrentRow(row)
        walk.look(library)
    library.close()


def walk_the_commands(walk):
    """Those that end in dots ask for something, and the others named here open a window or a panel."""
    commands = walk.window.commands
    for id, command in commands.table.items():
        if command.text.endswith("…") or id in ("dice", "manual", "encounter", "shortcuts", "about"):
            walk.window.workspace.set_mode(command.mode or "play")
            commands[id].trigger()
            walk.look_at_windows()
    walk.look(walk.window)


def walk_a_fight(walk):
    workspace = walk.window.workspace
    workspace.play(STAND_ALONE, "Begin", against())
    tracker = walk.window.part(EncounterWindow).tracker
    panel = tracker.actions_panel
    for action in panel._turn[2]:
        if action.inputs:
            panel.pick(action)
            QApplication.processEvents()
            walk.look(panel)
    tracker_dialogs.offer_addition(tracker)
    tracker_dialogs.offer_rename(tracker, workspace.campaign.all(Combatant)[0])
    tracker_dialogs.offer_board_size(tracker, workspace.campaign.all(Fight)[0])
    walk.look_at_windows()


def test_every_text_box_is_kept_or_marked_and_looking_changes_nothing(walk, qtbot):
    window, workspace = walk.window, walk.window.workspace
    QApplication.clipboard().setText("d2\tResult\n1\tRain\n2\tSun")
    for part in walk_the_editor, walk_the_library, walk_the_commands:
        part(walk)
    welcome = Welcome(print, print)
    qtbot.addWidget(welcome)
    welcome.show()
    walk.look(welcome)
    assert workspace.session.history.last() is None and not workspace.unfinished.texts
    workspace.edit("Note", lambda draft: write_note(draft, None, None, "A note", shared=False))
    window.findChild(Journal).log.edit_wanted.emit(workspace.campaign.all(Page)[-1].lines[0])
    walk_a_fight(walk)
    assert not walk.loose
    reached = ("Library", "New Map", "Split the Party", "Calendar", "Journal note", "Rename", "New fight", "Import")
    assert [title for title in reached if not any(name.startswith(title) for name in walk.kept)] == []


def test_the_walk_finds_a_box_that_is_not_kept(window):
    dialog = Dialog(window, "Careless")
    dialog.frame(QLineEdit(placeholderText="Motto"))
    dialog.open()
    walk = Walk(window)
    walk.look_at_windows()
    assert walk.loose == {"Careless: Motto"}
