import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from hexjourney.core.journal import Page, wording
from hexjourney.rulebooks.journey.travel.party import journey_party
from hexjourney.travel.roster import make_party
from hexjourney.ui.tracker.window import EncounterWindow
from hexjourney.ui.travel.dock import PartyDock
from hexjourney.ui.travel.planner import Planner
from hexjourney.ui.travel.strip import PlayStrip
from hexjourney.world.maps import HexMap
from hexjourney.world.terrain import Terrain
from tests.travelling import HOME, READY, cover


class Table:
    """The window in Play, as a GM would work it."""

    def __init__(self, window):
        self.window, self.workspace, self.campaign = window, window.workspace, window.workspace.campaign
        self.workspace.set_mode("play")
        QApplication.processEvents()
        self.dock, self.strip, self.planner = window.part(PartyDock), window.part(PlayStrip), window.part(Planner)

    @property
    def party(self):
        return self.workspace.party

    @property
    def own(self):
        return journey_party(self.campaign, self.party.id)

    @property
    def page(self):
        return self.window.part(EncounterWindow).obstacles

    def edit(self):
        return self.workspace.session.edit("Prepare")

    def point(self, at):
        return self.window.map_view.point_of(at).toPoint()

    def click(self, at, button=Qt.MouseButton.LeftButton):
        QTest.mouseClick(self.window.map_view, button, pos=self.point(at))

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QApplication.processEvents()
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifier)

    def pick(self, *texts):
        """From the menu that is open, and on down its submenus."""
        top = menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for text in texts:
            action = next(each for each in menu.actions() if each.text().startswith(text))
            assert action.isEnabled()
            menu = next((each for each in menu.findChildren(QMenu) if each.title() == action.text()), None)
        top.close()
        action.trigger()
        self.window.activateWindow()

    def dialog(self):
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()][-1]

    def journal(self):
        return "\n".join(wording(line) for page in self.campaign.all(Page) for line in page.lines)


@pytest.fixture
def bare(session, show):
    """Farmland with no encounter table, and no party."""
    with session.edit("Paint", undoable=False) as draft:
        cover(draft, "farmland")
        draft.put(draft.get(Terrain, "farmland").but(table=""))
    return Table(show(session))


@pytest.fixture
def table(bare):
    with bare.edit() as draft:
        make_party(draft, "Us", READY, draft.all(HexMap)[0].id, HOME)
    bare.window.map_view.setFocus()
    return bare
