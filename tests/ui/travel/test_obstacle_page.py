import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from hexjourney.characters.creatures import Creature
from hexjourney.core.hexes import neighbour
from hexjourney.operations import fights
from hexjourney.operations.runner import waiting
from hexjourney.presentation.players.view import player_view
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.roster import enlist
from hexjourney.ui.tracker.window import EncounterWindow
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.zones import Zone
from tests.journey_records import health_of, journey_harm
from tests.travelling import HOME, NORTH, SOUTH, walker, watch_of

NEXT = neighbour(HOME, SOUTH)


def walk_into(table, *obstacles):
    with table.edit() as draft:
        draft.put(Zone(id="z", map=table.party.map, name="Pass", hexes=(NEXT,), bars=(NORTH,), obstacles=obstacles))
    table.click(NEXT)
    assert table.page.isVisible()
    return table.page


def test_an_obstacle_and_its_creatures_have_their_text_drawn(table):
    with table.edit() as draft:
        bandits = draft.put(draft.get(Obstacle, "bandits").but(text="_Six_ <b>men</b>\n- at [[0402|the ford]]"))
        draft.put(draft.get(Creature, bandits.groups[0].creature).but(notes="__Cowards__"))
    page = walk_into(table, "bandits")
    assert QTextDocumentFragment.fromHtml(page.card.text.text()).toPlainText() == "Six <b>men</b>\nat the ford"
    assert "<b>Cowards</b>" in page.card.foes.text()


def test_the_cliffs_of_insanity(table):
    with table.edit() as draft:
        enlist(draft, table.party.id, [walker("warrior", load=5.9, pools={"vitality": "d8+d6"}).put(draft).id])
    page = walk_into(table, "cliff")
    row = page.card.own_panel.climbs.rows["warrior"]
    assert (row.check.text(), row.needs.text()) == ("d8+d4 v 7", "24")
    QTest.mouseClick(row.buttons["average"], Qt.MouseButton.LeftButton)
    shown = [cell.text() for cell in (row.progress, row.checks, row.spent, row.energy, row.exhaustion)]
    assert shown == ["Over", "12", "24", "0", "10"]
    assert "Dry after check 7" in row.energy.toolTip()
    assert not page.grab().isNull()
    table.press("1")
    assert (table.party.hex, page.card.name.text()) == (NEXT, "The watch is over")
    table.press(Qt.Key.Key_Return)
    assert not page.isVisible()


def test_bandits_become_a_fight_and_the_window_returns_to_the_next_room(table):
    page = walk_into(table, "bandits", "cliff")
    assert [node.state for node in page.own_panel.graph.nodes] == ["behind", "here", "ahead", "ahead"]
    page.card.own_panel.creature_form.editors["feet"].box.setText("15")
    page.card.own_panel.creature_form.editors["feet"].finish()
    page.choices["fight"].click()
    encounter, session = table.window.part(EncounterWindow), table.workspace.session
    assert encounter.currentWidget() is encounter.tracker
    assert "at 15 feet" in table.journal()
    with table.edit() as draft:
        journey_harm(id="corvin", lost=3, wounds=1).put(draft)
    session.play(table.party.id, "End", fights.close.call(fight=fights.open_fight(table.campaign, table.party.id).id))
    assert waiting(table.campaign, table.party.id) is None
    assert (encounter.currentWidget(), page.card.name.text()) == (page, "Cliff")
    page.skip.click()
    assert (table.party.hex, health_of(table.campaign, "corvin").wounds) == (NEXT, 1)
    assert table.dock.cards.cards["corvin"].face.states == "1 wound"


@pytest.mark.parametrize("kind", ["hazard", "discovery", "text", "composite"])
def test_each_kind_is_inserted_and_got_through_with_enter(table, kind):
    obstacle = next((each for each in table.campaign.all(Obstacle) if each.kind == kind), None)
    with table.edit() as draft:
        obstacle = obstacle or draft.put(Obstacle(id="sign", name="A sign"))
    table.planner.show_encounter()
    table.page.insert.offer(obstacle.id)
    assert table.page.card.name.text() == obstacle.name
    for _ in range(30):
        if open_watch(table.campaign, table.party.id):
            table.press(Qt.Key.Key_Return)
    assert open_watch(table.campaign, table.party.id) is None


def test_the_map_waits_while_an_obstacle_is_in_the_way(table):
    page = walk_into(table, "cliff")
    page.window().close()
    table.click(HOME)
    assert watch_of(table.party) == 2
    assert table.dock.notice.text() == "In the way: Cliff"
    table.dock.answer.click()
    assert page.isVisible()


def test_only_the_obstacle_that_is_not_skipped_reaches_the_players(table):
    with table.edit() as draft:
        draft.put(Obstacle(id="hoard", name="CANARY", kind="discovery"))
        draft.put(Obstacle(id="spring", name="A spring", kind="discovery"))
    walk_into(table, "hoard", "spring").skip.click()
    table.press("1")
    nights = player_view(table.campaign, table.party.id, journal=True).nights
    assert "The party comes to: A spring." in repr(nights) and "CANARY" not in repr(nights)
