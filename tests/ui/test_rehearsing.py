import multiprocessing

import pytest
from PySide6.QtCore import Qt

from hexjourney.app.samples import stock_sample
from hexjourney.combat.encounters import Encounter
from hexjourney.rulebooks.journey.creature import JourneyCreature
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.rehearsing import window as window_module
from hexjourney.ui.rehearsing.difficulty import Difficulty
from hexjourney.ui.rehearsing.opening import rehearsal_window
from hexjourney.ui.rehearsing.window import HOW_MANY, LOG
from hexjourney.ui.travel.obstacle_page import ObstaclePage
from hexjourney.ui.travel.planner import Planner
from hexjourney.ui.travel.route_panel import RoutePanel
from hexjourney.world.maps import HexMap
from tests.scripted import contents

PATIENCE = 60_000
GRADES = ("Easy", "Fair", "Hard", "Deadly", "Hopeless")


@pytest.fixture(autouse=True)
def _few_trials(monkeypatch):
    monkeypatch.setitem(window_module._EFFORTS, "Usual", (20, 4))
    monkeypatch.setattr("hexjourney.app.workers.usual_count", lambda: 1)
    monkeypatch.setattr("hexjourney.ui.rehearsing.difficulty._RUNS", 20)


@pytest.fixture
def in_play(session, show):
    with session.edit("Sample") as draft:
        stock_sample(draft)
    window = show(session)
    window.workspace.set_map(window.workspace.party.map)
    window.workspace.set_mode("play")
    return window


def settled(qtbot, made, old=None):
    qtbot.waitUntil(lambda: made.job not in (None, old) and not made.rehearser.busy, timeout=PATIENCE)
    return made.job


def test_f9_rehearses_a_fight_and_changes_nothing(window, session, qtbot):
    before, others = contents(session), set(multiprocessing.active_children())
    qtbot.keyClick(window, Qt.Key.Key_F9)
    made = rehearsal_window(window)
    job = settled(qtbot, made)
    made.fight.encounter.pick("Wolf pack")
    made.fight.form.editors["ours"].editors["flee"].box.setCurrentText("Flee when badly hurt")
    job = settled(qtbot, made, job)
    results = made.fight_results
    assert results.isVisible() and results.verdict.words.text() == job.report().verdict
    assert all(words in results.terms.text() for words in ("Wolf ×", "60 feet", "flee when badly hurt"))
    assert len(results.people.rows) == len(job.plans[0].characters) and sum(results.lengths.bars) == 20
    assert not made.grab().isNull()

    made.tabs.setCurrentIndex(LOG)
    qtbot.waitUntil(lambda: "Wolf 1 rolls Initiative" in made.log.log.toPlainText(), timeout=PATIENCE)
    assert made.log.number.value() == job.ranked("worst")
    made.tabs.setCurrentIndex(HOW_MANY)
    job = settled(qtbot, made, job)
    assert "fair fight" in made.sweep_results.verdict.words.text() and len(made.sweep_results.table.rows) > 3

    made.tabs.setCurrentIndex(0)
    assert results.isVisible() and not made.rehearser.busy
    made.effort.setCurrentText("Thorough")
    made.go.click()
    qtbot.waitUntil(results.isVisible, timeout=PATIENCE)
    made.stop.click()
    assert made.status.text().startswith("Stopped after") and results.isVisible() and not made.stop.isVisible()

    for box in made.fight.form.editors["characters"].boxes.values():
        if box.isChecked():
            box.click()
    qtbot.waitUntil(lambda: made.message.isVisible() and "nobody on the party's side" in made.message.text())
    assert contents(session) == before
    window.close()
    qtbot.waitUntil(lambda: set(multiprocessing.active_children()) <= others, timeout=PATIENCE)


def test_a_previewed_route_is_rehearsed_and_two_loads_compared(in_play, qtbot):
    workspace = in_play.workspace
    in_play.part(Planner).consider(workspace.campaign.get(HexMap, workspace.map_id).numbered(12, 9))
    in_play.findChild(RoutePanel).rehearse.click()
    made = rehearsal_window(in_play)
    job = settled(qtbot, made)
    first, second = made.journey_results.plans
    assert "0809 to 1209" in first.terms.text() and len(first.charts) == 4 and not second.verdict.isVisible()
    made.journey.compare.click()
    made.journey.form.editors["rations"].pick("0")
    settled(qtbot, made, job)
    assert second.verdict.isVisible() and "0 rations each" in second.terms.text()
    assert "what they carry" in first.terms.text() and not made.grab().isNull()
    made.journey.form.editors["goal"].box.setText("9999")
    made.go.click()
    assert "not the number of a hex" in made.message.text()


def difficulty_in(widget):
    return next(each for each in widget.findChildren(Difficulty) if each.isVisible())


def test_the_encounter_editor_shows_a_difficulty_that_follows_edits(in_play, qtbot):
    open_library(in_play, Encounter, "wolf_pack")
    difficulty = difficulty_in(in_play)
    qtbot.waitUntil(lambda: difficulty.badge.text() in GRADES[:2], timeout=PATIENCE)
    wolf = in_play.workspace.campaign.get(JourneyCreature, "wolf")
    in_play.workspace.edit("Dire", lambda draft: draft.put(wolf.but(health="90", attack="30", damage="30")))
    qtbot.waitUntil(lambda: difficulty.badge.text() == "Hopeless", timeout=PATIENCE)
    difficulty.more.click()
    assert rehearsal_window(in_play).fight.encounter.value == "wolf_pack" and rehearsal_window(in_play).isVisible()


def test_the_obstacle_page_shows_the_odds_of_the_creatures_in_the_way(in_play, qtbot):
    workspace = in_play.workspace
    call = procedures.overrule_obstacle.call(party=workspace.party_id, how="insert", obstacle="wolves")
    assert workspace.play(workspace.party_id, "Insert", call)
    page = in_play.findChild(ObstaclePage)
    qtbot.waitUntil(lambda: page.card.difficulty.badge.text() in GRADES, timeout=PATIENCE)
    assert page.card.difficulty.plan.distance == page.card.own_panel.creature_form.value.feet
    page.skip.click()
    assert page.card.difficulty.isHidden()
