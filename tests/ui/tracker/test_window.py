from PySide6.QtWidgets import QApplication

from hexjourney.core.hexes import Hex
from hexjourney.operations import fights
from hexjourney.travel.roster import make_party
from hexjourney.ui.tracker.window import EncounterWindow
from tests.fighting import PARTY
from tests.journey_records import health_of
from tests.scripted import contents


def test_an_obstacle_becomes_a_fight_and_the_window_returns_with_the_wounds(window, session, qtbot, keys):
    workspace = window.workspace
    workspace.edit("Party", lambda draft: make_party(draft, "The party", PARTY, workspace.map_id, Hex(5, 2)))
    workspace.set_mode("play")
    window.commands["encounter"].trigger()
    encounter = window.part(EncounterWindow)
    qtbot.waitUntil(lambda: QApplication.activeWindow() is encounter)
    encounter.obstacles.insert.offer("bandits")
    before = contents(session)
    encounter.obstacles.choices["fight"].click()
    tracker = encounter.currentWidget()
    assert tracker is encounter.tracker and tracker.title.text() == "Bandits" and tracker.owner == workspace.party_id

    tracker.select("brannoch")
    keys("d", "7\n")
    tracker.tools.buttons["end"].click()
    assert encounter.isVisible() and encounter.currentWidget() is encounter.obstacles
    assert fights.open_fight(session.campaign, workspace.party_id) is None
    assert health_of(session.campaign, "brannoch").wounds >= 1

    window.commands["undo"].trigger()
    assert encounter.currentWidget() is tracker
    window.commands["undo.fight"].trigger()
    assert encounter.currentWidget() is encounter.obstacles and contents(session) == before
