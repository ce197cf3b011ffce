"""A rulebook from outside the package, with travel of its own, in the real windows."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QMenu,
    QTabBar,
    QTableView,
    QTabWidget,
    QTreeView,
    QWidget,
)

from hexjourney.app.session import Session
from hexjourney.characters.creatures import Group
from hexjourney.core.calendar import DAY_MINUTES
from hexjourney.core.hexes import Hex, neighbour
from hexjourney.core.manifests import installed
from hexjourney.core.prompts import WORLD_SIDE, RealDice
from hexjourney.core.rules_choice import choose_rulebook
from hexjourney.exports.spreadsheet import tables_csv
from hexjourney.operations.health import change_rulebook
from hexjourney.presentation.gazetteer import library_sections
from hexjourney.travel.roster import make_party
from hexjourney.ui.application import Application
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.library.window import LibraryWindow
from hexjourney.ui.map_editor.hex_panel import HexPanel
from hexjourney.ui.players import sidebar
from hexjourney.ui.players.screen import PlayerScreen
from hexjourney.ui.rehearsing import window as rehearsing
from hexjourney.ui.rehearsing.opening import rehearsal_window
from hexjourney.ui.tracker.window import EncounterWindow
from hexjourney.ui.travel.cards import MemberButton
from hexjourney.ui.travel.menus import hex_menu, member_menu
from hexjourney.ui.travel.play_tool import PlayTool
from hexjourney.world.maps import HexMap
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Entry, Table
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import Zone
from tests.rulebooks.countdown import CountdownSheet
from tests.rulebooks.countdown_travel import Day, Pace
from tests.scripted import contents
from tests.travelling import HOME, READY, SOUTH, cover
from tests.ui.travel.conftest import Table as Play

JOURNEYS_WORDS = re.compile(r"\b(energy|watch(es)?|positions?|exhaustion|rooms?|forage tn|ctn|sentry)\b", re.IGNORECASE)
FAR = Hex(5, 7)
PATIENCE = 60_000


@pytest.fixture
def site(install_rulebook):
    return install_rulebook("countdown", "tests.rulebooks.countdown:RULEBOOK")


def set_up(draft):
    """Farmland where only wolves are met, and a party whose every member is quick."""
    choose_rulebook(draft, "countdown")
    cover(draft, "farmland")
    draft.put(Table(id="t", name="Wolves", entries=(Entry(groups=(Group(creature="wolf", count="2"),)),)))
    draft.put(Pace.changed(draft.get(Terrain, "farmland").but(table="t"), miles=12))
    for id in READY:
        draft.put(CountdownSheet(id=id, count=8))
    draft.put(CountdownSheet(id="wolf", count=2))
    return make_party(draft, "Us", READY, draft.all(HexMap)[0].id, HOME)


@pytest.fixture
def play(site, session, show, monkeypatch):
    monkeypatch.setitem(rehearsing._EFFORTS, "Usual", (10, 10))
    monkeypatch.setattr("hexjourney.app.workers.usual_count", lambda: 1)
    with session.edit("Start", undoable=False) as draft:
        set_up(draft)
        draft.put(RealDice(sides=(WORLD_SIDE,)))
    made = Play(show(session))
    made.window.commands["players.window"].trigger()
    made.window.activateWindow()
    return made


def roll(play, *typed):
    for text in typed:
        QTest.keyClicks(play.dock.prompt.entry, f"{text}\r")


def meet_wolves(play):
    play.dock.pad.buttons["halt"].click()
    roll(play, 1)
    return play.page


def players_view(play):
    QApplication.processEvents()
    return play.window.part(PlayerScreen).window.findChild(sidebar.Sidebar).view


def test_it_travels_by_the_day_and_fights_what_a_table_brings(play, qtbot):
    start = contents(play.workspace.session)
    assert play.window.part(PlayTool).cost_of(play.party, SOUTH)[1] == "6 miles, at 12 a day"
    play.click(FAR)
    qtbot.waitUntil(lambda: play.dock.route.summary.text() == "5 hexes in 3 days.")
    play.dock.route.go.click()
    roll(play, 6, 2)
    assert (play.party.hex, play.party.minute // DAY_MINUTES) == (Hex(5, 6), 2)
    assert play.journal().count("The party covers 12 miles.") == 2
    assert play.dock.stores.text() == "Food for 3 days, water for 5"
    qtbot.waitUntil(lambda: players_view(play).here.hex == Hex(5, 6))
    assert (play.page.card.facts.text(), play.dock.notice.text()) == ("2 × Wolf", "In the way: 2 × Wolf")

    play.page.choices["fight"].click()
    tracker = play.window.part(EncounterWindow).tracker
    qtbot.waitUntil(lambda: players_view(play).fight is not None)
    tracker.activateWindow()
    qtbot.waitUntil(tracker.isActiveWindow)
    for _ in range(200):
        if tracker.view.result:
            break
        play.press("1")
        play.press(Qt.Key.Key_Return)
    assert tracker.view.result == "won"
    tracker.tools.buttons["end"].click()
    assert tracker.prompt.prompt.what == "Loot"
    play.press(Qt.Key.Key_Return)
    assert play.page.card.name.text() == "The day is over"

    play.page.choices["march"].click()
    roll(play, 6)
    assert play.party.hex == FAR
    play.window.commands["undo.day"].trigger()
    assert play.party.hex == Hex(5, 6)
    play.workspace.session.jump_to(0)
    assert contents(play.workspace.session) == start


def test_it_rehearses_a_journey_and_the_fight_in_the_way(play, qtbot):
    play.click(FAR)
    play.dock.route.rehearse.click()
    made = rehearsal_window(play.window)
    made.journey.form.editors["creatures"].box.setCurrentText("Always fight")
    results = made.journey_results.plans[0]
    qtbot.waitUntil(lambda: "They fight" in results.terms.text() and not made.rehearser.busy, timeout=PATIENCE)
    report = made.job.report()
    assert (report.days.median, report.met[0].name) == (3, "2 × Wolf")
    assert report.fights.mean == report.obstacles.mean > 0
    assert not results.chart_card.isVisible()
    assert journeys_words_in(made) == []

    meet_wolves(play).card.difficulty.more.click()
    qtbot.waitUntil(lambda: made.fight_results.isVisible() and not made.rehearser.busy, timeout=PATIENCE)
    assert "Countdown, from 30 feet" in made.fight_results.terms.text()
    assert journeys_words_in(made) == []


def texts_of(widget):
    """All that a widget says, in its own text, its tips and its rows."""
    for name in ("text", "title", "windowTitle", "toolTip", "placeholderText", "plainText", "accessibleName",
                 "accessibleDescription"):  # fmt: skip
        yield widget.property(name)
    if isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    if isinstance(widget, MemberButton):
        yield repr(widget.face)
    if isinstance(widget, QComboBox | QAbstractItemView) and (model := widget.model()):
        is_grid = isinstance(widget, QTableView | QTreeView)
        for column in range(model.columnCount() if is_grid else 1):
            for role in Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole:
                yield model.headerData(column, Qt.Orientation.Horizontal, role)
                yield from (model.index(row, column).data(role) for row in range(min(model.rowCount(), 30)))


def journeys_words_in(top):
    """Search a window on each of its tabs, with its hidden widgets and all of its menus."""
    QApplication.processEvents()
    turned = set()
    while tabs := next((each for each in top.findChildren(QTabWidget) if each not in turned), None):
        turned.add(tabs)
        for index in range(tabs.count()):
            tabs.setCurrentIndex(index)
    for menu in top.findChildren(QMenu):
        menu.aboutToShow.emit()
    parts = [top, *top.findChildren(QWidget), *top.findChildren(QAction)]
    texts = {text for part in parts for text in texts_of(part) if isinstance(text, str)}
    return sorted(text for text in texts if JOURNEYS_WORDS.search(text))


def walk_everywhere(play, monkeypatch):
    """Open every window, menu and Library page. Returns Journey's words in them, and what the players were shown."""
    window = play.window
    workspace = play.workspace
    found = set()
    painted = []
    monkeypatch.setattr(sidebar._SidebarPainter, "write", lambda page, box, text, *_, **__: painted.append(text) or 0)
    with play.edit() as draft:
        draft.put(Zone(id="inn", map=play.party.map, name="Inn", hexes=(HOME,), haven=True))
    play.click(FAR)
    menus = [member_menu(play.planner, "ansa", window), hex_menu(play.planner, FAR, window)]
    QApplication.clipboard().setText("d2\tResult\n1\tRain\n2\tSun")
    for id, command in window.commands.table.items():
        if command.text.endswith("…") or id in ("dice", "encounter", "shortcuts", "about"):
            workspace.set_mode(command.mode or "play")
            workspace.select(HOME)
            window.commands[id].trigger()
            for dialog in window.findChildren(QDialog):
                if dialog.isVisible():
                    found.update(journeys_words_in(dialog))
                    dialog.close()
    workspace.set_mode("prepare")
    window.part(HexPanel).tab("zones").choose("inn")
    open_library(window)
    library = window.part(LibraryWindow)
    for row in range(library.sections.count()):
        library.sections.setCurrentRow(row)
    for row in range(library.page.topics.count()):
        library.page.topics.setCurrentRow(row)
    for id in "cliff", "rockfall", "bandits", "clear_spring":
        open_library(window, Obstacle, id)
        found.update(journeys_words_in(library.page))
    window.part(PlayerScreen).window.findChild(sidebar.Sidebar).grab()
    found.update(*map(journeys_words_in, [window, *menus]))
    return found, painted


def test_no_window_has_a_word_of_journey(play, monkeypatch):
    meet_wolves(play).choices["on"].click()
    found, painted = walk_everywhere(play, monkeypatch)
    assert found == set()
    opened = {type(each).__name__ for each in play.window.findChildren(QWidget)}
    assert {"Finder", "GearPage", "ObstacleCard", "JourneySetup", "TerrainEditor", "RowGrid", "LandTab"} <= opened
    assert any(text.startswith("Ansa") for text in painted)
    printed = [*painted, repr(library_sections(play.campaign)[1:2]), tables_csv(play.campaign).splitlines()[0]]
    assert not re.search(r"\b(energy|watches|position|ctn)\b", " ".join(printed), re.IGNORECASE)
    assert "Miles a day" in {each.text() for each in play.window.part(LibraryWindow).findChildren(QLabel)}


def test_the_search_finds_those_words_in_a_campaign_of_journey(table):
    found = journeys_words_in(table.window)
    assert {"Energy Chart", "Undo Watch", "Moderate: watch by watch"} <= set(found)


def test_changing_to_other_travel_rules_makes_a_new_window_with_the_library_where_it_was(site, campaign_path, qtbot):
    application = Application(QApplication.instance())
    application.open(campaign_path)
    try:
        first = application.window
        first.workspace.edit("Borrow", lambda draft: change_rulebook(draft, "jorune"))
        QApplication.processEvents()
        assert application.window is first
        first.commands["rulebook"].trigger()
        first.part(LibraryWindow).page.rulebook.box.setCurrentText("Countdown")
        qtbot.waitUntil(lambda: application.window is not first)
        library = application.window.part(LibraryWindow)
        qtbot.waitUntil(library.isVisible)
        assert library.page.rulebook.value == "countdown"
        assert "party.halt" in application.window.commands.table
        assert "party.forage" not in application.window.commands.table
        application.window.commands["undo"].trigger()
        qtbot.waitUntil(lambda: "party.forage" in application.window.commands.table)
    finally:
        application.close()


WITHOUT_IT = """
import sys
from pathlib import Path
from hexjourney.app.session import Session
from hexjourney.core.hexes import Hex
from hexjourney.travel.party import Party
from hexjourney.travel.roster import put_at
from hexjourney.world.terrain import Terrain

with Session(Path(sys.argv[1])) as session, session.edit("Edit") as draft:
    draft.put(draft.get(Terrain, "farmland").but(name="Fields"))
    party = draft.all(Party)[0]
    put_at(draft, party, party.map, Hex(2, 2))
"""


def test_uninstalled_it_goes_nowhere_and_its_records_are_kept(site, campaign_path, show):
    def its_records(session):
        own = {key: body for key, body in contents(session).items() if key[0].startswith("test_countdown")}
        return own, json.loads(session.campaign.stored("terrain", "farmland")[1])["numbers"]

    with Session(campaign_path) as session:
        with session.edit("Start") as draft:
            draft.put(Day(id=set_up(draft).id, spare=0.5, obstacle=draft.get(Obstacle, "wolves")))
        before = its_records(session)
    shutil.rmtree(site)
    installed.cache_clear()
    subprocess.run([sys.executable, "-c", WITHOUT_IT, campaign_path], check=True)
    with Session(campaign_path) as session:
        play = Play(show(session))
        play.click(neighbour(play.party.hex, SOUTH))
        assert "“countdown”, is not installed" in play.window.findChild(QLabel, "notice").text()
        play.click(FAR)
        assert not play.window.grab().isNull()
        assert (play.party.hex, its_records(session)) == (Hex(2, 2), before)
        assert before[1]["countdown"] == {"miles": 12}
        play.window.close()
