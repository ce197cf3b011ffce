"""Prepare, travel, meet an obstacle, fight and return, through the widgets alone."""

import shutil
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexjourney.app.session import Session
from hexjourney.characters.creatures import Group
from hexjourney.core.hexes import neighbour
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.ui.importing.dialog import ImportDialog
from hexjourney.ui.tracker.window import EncounterWindow
from hexjourney.world.features import MapPath
from hexjourney.world.keys import key_at
from hexjourney.world.maps import value_at
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Entry, Table
from hexjourney.world.zone_graph import zone_graph
from tests.journey_records import health_of, journey_creature
from tests.scripted import contents
from tests.travelling import watch_of
from tests.ui.map_editor.conftest import Hand
from tests.ui.travel.conftest import Table as PlayTable

MAP = "\n".join(f"{x:02}{y:02} {'forest' if x < 5 else 'hill'}" for x in range(1, 7) for y in range(1, 6))
MAP += '\n0105 forest village "Oxley"\n0101-0601 river\n0105-0605 trail\n'
CONTROL, ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier


def type_keys(text):
    QApplication.processEvents()
    QTest.keyClicks(QApplication.focusWidget(), text)


def prepare(window, tmp_path, qtbot):
    hand = Hand(window)
    (tmp_path / "vale.txt").write_text(MAP)
    window.commands["import"].trigger()
    hand.choose_file(tmp_path / "vale.txt")
    qtbot.waitUntil(lambda: window.findChild(ImportDialog) is not None)
    window.findChild(ImportDialog).go.click()
    with qtbot.waitActive(window):
        window.activateWindow()
    assert {path.kind for path in hand.campaign.all(MapPath)} == {"river", "trail"}
    assert (hand.terrain(2, 2), hand.map.number(hand.hex(1, 5))) == ("forest", "0105")

    camera = hand.view.camera
    QTest.keyClick(hand.view, Qt.Key.Key_Minus, CONTROL)
    QTest.keyClick(hand.view, Qt.Key.Key_Left)
    assert hand.view.camera != camera
    hand.take("brush", terrain="swamp")
    hand.drag((1, 2), (1, 4))
    hand.take("fill", terrain="mountains")
    hand.click((5, 3))
    assert [hand.terrain(*place) for place in ((1, 3), (6, 1), (2, 3))] == ["swamp", "mountains", "forest"]

    hand.enter(hand.tab("key", (3, 3)).text, "A ruined mill.")
    for index, offset in ("ti", "1"), ("hi", "-1"), ("wi", "2"):
        hand.enter(hand.tab("land").offsets[index], offset)
    zones = hand.tab("zones")
    zones.add.click()
    zones.add.click()
    at = hand.hex(3, 3)
    first, second = zone_graph(hand.campaign, hand.map.id, at).zones
    hand.drag(zones.view.point_of(first), zones.view.point_of(second), widget=zones.view)
    assert first in zone_graph(hand.campaign, hand.map.id, at).cheapest("side0", second).nodes
    assert key_at(hand.campaign, hand.map.id, at).text == "A ruined mill."
    assert [value_at(hand.campaign, hand.map, index, at) for index in ("ti", "hi", "wi")] == [1, -1, 2]
    return hand.hex(3, 2)


def travel_into_bandits(table, start):
    """The world's dice are typed, so that a 1 in the first room draws from the forest's table."""
    table.dock.place.click()
    table.click(start)
    table.strip.dice.click()
    table.pick("Weather")
    before = contents(table.workspace.session)
    table.click(neighbour(start, 3))
    while prompt := table.dock.prompt.prompt:
        QTest.keyClicks(table.dock.prompt.entry, "1\r" if prompt.dice == "d12" else "\r")
    assert table.page.isVisible() and table.page.card.name.text() == "Bandits"
    assert len(table.page.own_panel.graph.nodes) > 1
    return before


def fight_one_input(tracker):
    offered = {offer.key for offer in tracker.actions_panel.offers if not offer.reason}
    if tracker.prompt.prompt or tracker.view.result:
        type_keys("\r")
    else:
        key = next((key for key in "AMD" if key in offered), "N")
        type_keys(key.lower())
        if key != "N" and tracker.actions_panel.isVisible() and not tracker.prompt.prompt:
            type_keys("\r")


def undone(window, scene):
    window.commands[f"undo.{scene}"].trigger()
    if box := QApplication.activeModalWidget():
        box.buttons()[0].click()
    return contents(window.workspace.session)


def test_the_whole_loop(campaign_path, tmp_path, show, qtbot):
    session = Session(campaign_path, Random(4))
    with session.edit("Only bandits in the forest") as draft:
        draft.put(draft.get(Table, "forest").but(dice="", entries=(Entry(obstacle="bandits"),)))
        draft.put(draft.get(Obstacle, "bandits").but(groups=(Group(creature="bandit", count="3"),)))
        # They are sure to draw blood, and sure to lose.
        sure = {"initiative": "30", "attack": "30", "attack_skill": "ranged", "reach": 500}
        journey_creature(id="bandit", name="Bandit", damage="4", speed="0", weight=20, **sure).put(draft)
    window = show(session)
    start = prepare(window, tmp_path, qtbot)
    table = PlayTable(window)
    before_watch = travel_into_bandits(table, start)
    before_fight = contents(session)

    table.page.choices["fight"].click()
    encounter = window.part(EncounterWindow)
    tracker = encounter.currentWidget()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is encounter)
    assert tracker is encounter.tracker
    assert {slot.who for slot in tracker.view.order.slots} > set(table.party.members)
    while " attacks " not in table.journal() or tracker.prompt.prompt:
        if not tracker.prompt.prompt:
            before_attack = contents(session)
        fight_one_input(tracker)
    after_attack = contents(session)
    table.press("z", CONTROL)
    assert contents(session) == before_attack
    table.press("y", CONTROL)
    assert contents(session) == after_attack

    # Real dice for the party, and then the file as a kill would leave it: copied with nothing closed.
    tracker.tools.buttons["dice"].click()
    table.pick("The party")
    with qtbot.waitActive(encounter):
        encounter.activateWindow()
    while not (tracker.prompt.prompt and tracker.prompt.prompt.what == "Attack"):
        fight_one_input(tracker)
    type_keys("99\r")
    assert tracker.prompt.error.isVisible()
    tracker.prompt.entry.clear()
    asked, at_kill = tracker.prompt.prompt, contents(session)
    shutil.copy(campaign_path, tmp_path / "killed.hexj")

    while encounter.currentWidget() is tracker:
        fight_one_input(tracker)
    assert encounter.currentWidget() is table.page
    hurt = {id: health_of(session.campaign, id) for id in table.party.members}
    assert any(harm.lost or harm.wounds for harm in hurt.values())
    while open_watch(session.campaign, table.party.id) or table.dock.prompt.prompt:
        type_keys("12\r" if table.dock.prompt.prompt and table.dock.prompt.prompt.dice == "d12" else "\r")
    assert watch_of(table.party) == 3
    assert {id: health_of(session.campaign, id) for id in table.party.members} == hurt
    assert [
        word for word in ("Navigation", "room", "energy", "weather") if word.lower() not in table.journal().lower()
    ] == []
    end = contents(session)

    assert (undone(window, "fight"), undone(window, "watch")) == (before_fight, before_watch)
    window.commands["redo"].trigger()
    window.commands["redo"].trigger()
    assert contents(session) == end
    window.close()
    session.close()

    with Session(tmp_path / "killed.hexj") as session:
        window = show(session)
        qtbot.waitUntil(lambda: window.part(EncounterWindow).isVisible())
        assert (window.part(EncounterWindow).tracker.prompt.prompt, contents(session)) == (asked, at_kill)
        assert (undone(window, "fight"), undone(window, "watch")) == (before_fight, before_watch)
        window.close()
