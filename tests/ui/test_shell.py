import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from hexjourney.app.backups import Backups, backups_of
from hexjourney.app.session import Session
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import place_id
from hexjourney.ui.application import Application
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.theme import DARK, colours
from hexjourney.ui.shell.faults import report_faults
from hexjourney.ui.shell.history import DeletedList, HistoryList
from hexjourney.ui.shell.palette import CommandPalette
from hexjourney.ui.shell.recovery import BackupBrowser
from hexjourney.world.maps import HexMap
from hexjourney.world.zones import OPEN_GROUND, Link, Zone, ZoneLinks
from tests.scripted import contents


@pytest.fixture
def application(qapp, _own_home):
    made = Application(qapp)
    yield made
    made.close()


def rename(window, name):
    return window.workspace.edit(f"Call it {name}", lambda draft: draft.put(draft.all(HexMap)[0].but(name=name)))


def shown(kind):
    return next(each for each in QApplication.topLevelWidgets() if isinstance(each, kind) and each.isVisible())


def press(text):
    box = shown(QMessageBox)
    said = box.text()
    next(each for each in box.buttons() if each.text() == text).click()
    return said


def test_the_first_launch_offers_a_sample_and_the_next_resumes_it(application):
    application.start(None)
    application.welcome.tiles["bellwater"].click()
    path, party = application.session.path, application.window.workspace.party
    assert (application.welcome, application.window.workspace.mode, len(party.members)) == (None, "play", 4)
    application.close()
    application.start(None)
    assert (application.session.path, application.window.workspace.mode) == (path, "play")


def test_a_damaged_file_offers_its_backup_and_is_kept(application, campaign_path):
    with Session(campaign_path) as session:
        Backups(session.database).take("On opening")
        good = contents(session)
    campaign_path.write_bytes(damaged := campaign_path.read_bytes()[:10000])
    application.start(campaign_path)
    assert "cut short" in press("Restore the backup")
    assert (application.session.path.name, contents(application.session)) == ("test (restored).hexj", good)
    assert campaign_path.read_bytes() == damaged


def test_a_file_that_is_no_campaign_leaves_the_open_one_alone(application, campaign_path, tmp_path):
    application.start(campaign_path)
    (tmp_path / "notes.hexj").write_text("<b>notes</b>")
    application.open(tmp_path / "notes.hexj")
    assert press("OK") == "notes.hexj is not a Hexjourney campaign."
    assert rename(application.window, "Still here")


def test_a_vanished_file_can_be_saved_elsewhere(application, campaign_path, tmp_path, qtbot):
    application.start(campaign_path)
    rename(application.window, "Before")
    campaign_path.unlink()
    assert not rename(application.window, "After")
    assert "moved, replaced or deleted" in press("Save elsewhere…")
    dialog = shown(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "safe.hexj"))
    dialog.accept()
    qtbot.waitUntil(lambda: application.session.path.name == "safe.hexj")
    assert application.window.windowTitle().startswith("safe")
    assert application.window.workspace.hex_map.name == "Before"
    assert rename(application.window, "After")


def test_a_checkpoint_restores_as_a_new_file(application, campaign_path, qtbot):
    application.start(campaign_path)
    rename(application.window, "Then")
    application.window.commands["checkpoint"].trigger()
    qtbot.keyClicks(entry := shown(Dialog).findChild(QLineEdit), "Before the dragon")
    qtbot.keyClick(entry, Qt.Key.Key_Return)
    rename(application.window, "Now")
    application.window.commands["backups"].trigger()
    browser = shown(BackupBrowser)
    browser.rows.setCurrentItem(browser.rows.findItems("Before the dragon", Qt.MatchFlag.MatchExactly)[0])
    browser.go.click()
    qtbot.waitUntil(lambda: application.window.workspace.hex_map.name == "Then")
    qtbot.waitUntil(
        lambda: len(application.session.listeners) == 1 and not list(campaign_path.parent.glob("*-journal"))
    )
    with Session(campaign_path) as original:
        assert original.campaign.all(HexMap)[0].name == "Now"


def test_backups_are_made_on_opening_and_while_working(application, campaign_path, qtbot):
    application.start(campaign_path)
    qtbot.waitUntil(lambda: len(backups_of(campaign_path)) == 1)
    rename(application.window, "Changed")
    timer = application.window.findChild(QTimer, "backups")
    assert timer.interval() == 15 * 60 * 1000
    timer.timeout.emit()
    assert [backup.note.name for backup in backups_of(campaign_path)] == ["While working", "On opening"]


def test_changing_the_theme_keeps_the_campaign_and_its_history(application, campaign_path, qtbot):
    application.start(campaign_path)
    rename(old := application.window, "Kept")
    old.commands["theme.dark"].trigger()
    qtbot.waitUntil(lambda: application.window is not old)
    assert (colours(), application.window.commands["undo"].text()) == (DARK, "Undo Call it Kept")


@pytest.mark.qt_no_exception_capture
def test_an_error_in_a_slot_is_shown_and_logged_and_changes_nothing(window, qtbot, monkeypatch, caplog):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_faults(lambda: window)
    before = contents(window.workspace.session)

    def broken(draft):
        draft.put(draft.all(HexMap)[0].but(name="Half done"))
        raise KeyError("surprise")

    QTimer.singleShot(0, lambda: window.workspace.edit("Break", broken))
    qtbot.waitUntil(lambda: window.findChild(QMessageBox) is not None)
    assert "surprise" in press("OK") and "surprise" in caplog.text
    assert contents(window.workspace.session) == before


def test_the_history_list_jumps_back_and_forward(window):
    for name in "ABC":
        rename(window, name)
    window.commands["history"].trigger()
    dialog = shown(HistoryList)
    for row, name in (2, "A"), (3, "Test map"), (1, "B"):
        dialog.rows.setCurrentItem(dialog.rows.topLevelItem(row))
        dialog.go.click()
        assert (window.workspace.hex_map.name, dialog.rows.currentItem().text(1)) == (name, "now")


def test_a_deleted_zone_comes_back_alone_with_its_links(window):
    workspace, at = window.workspace, Hex(2, 2)
    zone = Zone(id="z", map=workspace.map_id, name="Crypt", hexes=(at,))
    links = ZoneLinks(id=place_id(zone.map, at), map=zone.map, hex=at, links=(Link(start=OPEN_GROUND, end="z"),))
    workspace.edit("Add", lambda draft: (draft.put(zone), draft.put(links)))
    workspace.edit("Delete", lambda draft: (draft.delete(Zone, "z"), draft.put(links.but(links=()))))
    rename(window, "Later work")
    window.commands["deleted"].trigger()
    dialog = shown(DeletedList)
    assert dialog.rows.currentItem().text(0) == "Zone “Crypt”"
    dialog.go.click()
    assert (workspace.campaign.all(Zone), workspace.campaign.all(ZoneLinks)) == ([zone], [links])
    assert (workspace.hex_map.name, dialog.things) == ("Later work", [])


def test_undoing_a_fight_names_the_edits_made_meanwhile(window):
    start = contents(window.workspace.session)
    window.workspace.edit("Attack", lambda draft: (draft.scene("fight:1"), draft.log("test", "deed", "A blow.")))
    rename(window, "Meanwhile")
    window.commands["undo.fight"].trigger()
    assert "Call it Meanwhile" in press("Undo all of it")
    assert contents(window.workspace.session) == start


def test_the_palette_runs_a_command_by_a_few_letters(window, qtbot):
    qtbot.keyClick(window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClicks(search := shown(CommandPalette).search, "play f6")
    qtbot.keyClick(search, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: window.workspace.mode == "play")


def test_the_shortcut_sheet_has_the_keys_of_play_and_the_tracker(window):
    window.commands["shortcuts"].trigger()
    sheet = shown(CommandPalette)
    for sought, keys, runs in ("play forage", "F", True), ("tracker heal", "D", False):
        sheet.search.setText(sought)
        assert (sheet.rows.currentItem().text(2), sheet.go.isEnabled()) == (keys, runs)


def test_no_two_commands_of_a_mode_share_a_key(window):
    for mode in ("prepare", "play"):
        usable = [command for command in window.commands.table.values() if command.mode in (None, mode)]
        keys = [keys.toString() for command in usable for keys in window.commands[command.id].shortcuts()]
        assert sorted(keys) == sorted(set(keys))
