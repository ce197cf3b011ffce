"""Failures as the GM meets them in the window."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

from hexjourney.app.backups import Backups, backups_of
from hexjourney.app.checking import newest_good
from hexjourney.app.folders import campaigns_folder
from hexjourney.app.session import Session
from hexjourney.core.hexes import Hex
from hexjourney.ui.application import Application
from hexjourney.ui.journal import install as journal
from hexjourney.ui.kit.preferences import note_recent, preferences, recent_campaigns
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.key_tab import KeyTab
from hexjourney.ui.shell.history import HistoryList
from hexjourney.world.features import HexKey
from tests.app.test_backups import name_in
from tests.app.test_safety import locked
from tests.ui.test_shell import press, rename, shown


@pytest.fixture
def application(qapp, _own_home):
    made = Application(qapp)
    yield made
    made.close()


def save_as(path):
    dialog = shown(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def type_a_key(window, qtbot, text):
    with qtbot.waitActive(window):
        window.activateWindow()
    window.workspace.select(Hex(2, 2))
    tab = window.findChild(KeyTab)
    tab.start_writing()
    qtbot.keyClicks(tab.text.box, text)
    return tab


def test_a_deleted_file_can_be_saved_under_its_old_name_with_the_text_being_typed(application, campaign_path, qtbot):
    application.start(campaign_path)
    tab = type_a_key(application.window, qtbot, "A well")
    campaign_path.unlink()
    tab.text.finish()
    assert not rename(application.window, "Refused too")
    assert sum(box.isVisible() for box in application.window.findChildren(QMessageBox)) == 1
    press("Save elsewhere…")
    save_as(campaign_path)
    qtbot.waitUntil(campaign_path.exists)
    assert rename(application.window, "After") and locked(campaign_path)
    tab.text.finish()
    assert application.session.campaign.all(HexKey)[0].text == "A well"


def test_quitting_after_the_file_was_deleted_leaves_a_backup_of_the_last_action(application, campaign_path):
    application.start(campaign_path)
    rename(application.window, "Last")
    campaign_path.unlink()
    application.close()
    assert name_in(newest_good(campaign_path)) == "Last"


@pytest.mark.parametrize("left", [b"", bytes(20000)], ids=["emptied", "zeroed"])
def test_a_wiped_file_offers_its_backup(application, campaign_path, left):
    with Session(campaign_path) as session:
        Backups(session.database).take("On opening")
    campaign_path.write_bytes(left)
    application.start(campaign_path)
    press("Restore the backup")
    assert (application.window.workspace.hex_map.name, campaign_path.read_bytes()) == ("Test map", left)


def test_a_window_that_cannot_be_built_leaves_the_first_screen_and_frees_the_file(
    application, campaign_path, monkeypatch, qtbot
):
    note_recent(campaign_path)
    monkeypatch.setattr(journal, "install", lambda window: 1 / 0)
    application.start(None)
    assert "ZeroDivisionError" in press("Cancel")
    assert application.welcome.isVisible() and not locked(campaign_path)
    qtbot.waitUntil(lambda: not any(isinstance(each, MainWindow) for each in QApplication.topLevelWidgets()))


def test_a_damaged_record_offers_a_backup_from_before_the_damage(application, campaign_path):
    with Session(campaign_path) as session:
        Backups(session.database).take("On opening")
    with closing(sqlite3.connect(campaign_path)) as sql, sql:
        sql.execute("UPDATE records SET body = '{' WHERE kind = 'map'")
    application.start(campaign_path)
    assert "damaged map" in press("Restore the backup")
    assert application.window.workspace.hex_map.name == "Test map"


def test_a_launch_that_died_while_opening_is_not_repeated(application, campaign_path):
    note_recent(campaign_path)
    preferences().setValue("opening", str(campaign_path))
    application.start(None)
    assert application.window is None and "test.hexj" in application.welcome.error.text()


def test_garbled_preferences_do_not_stop_the_launch(application):
    preferences().setValue("recent", '["/cut')
    application.start(None)
    assert application.welcome.isVisible()


@pytest.mark.parametrize("tile", ["map.new", "map.generate"])
def test_cancelling_the_first_map_leaves_no_campaign_behind(application, qtbot, tile):
    application.start(None)
    application.welcome.tiles[tile].click()
    Backups(application.session.database).take("On opening")
    shown(QDialog).reject()
    qtbot.waitUntil(lambda: application.window is None)
    assert application.welcome.isVisible()
    assert (list(campaigns_folder().iterdir()), backups_of(None), recent_campaigns()) == ([], [], [])


def test_a_new_campaign_does_not_inherit_the_backups_of_a_deleted_one(application):
    application.start(None)
    application.welcome.tiles["bellwater"].click()
    Backups(application.session.database).take("On opening")
    path = application.session.path
    application.close()
    path.unlink()
    application.show_welcome().tiles["bellwater"].click()
    assert (application.session.path, backups_of(path)) == (path, [])


def test_work_jumped_back_over_and_then_replaced_is_in_a_backup(application, campaign_path):
    application.start(campaign_path)
    rename(application.window, "A night's work")
    application.window.commands["history"].trigger()
    dialog = shown(HistoryList)
    dialog.rows.setCurrentItem(dialog.rows.topLevelItem(1))
    dialog.go.click()
    rename(application.window, "A slip")
    assert name_in(newest_good(campaign_path)) == "A night's work"


@pytest.mark.parametrize("leave", ["quit", "theme.dark", "copy"])
def test_text_still_being_typed_is_kept(application, campaign_path, tmp_path, qtbot, leave):
    application.start(campaign_path)
    type_a_key(window := application.window, qtbot, "A well")
    window.commands[leave].trigger()
    if leave == "copy":
        save_as(campaign_path := tmp_path / "copy.hexj")
        qtbot.waitUntil(campaign_path.exists)
    elif leave != "quit":
        qtbot.waitUntil(lambda: application.window is not window)
    application.close()
    with Session(campaign_path) as session:
        assert session.campaign.all(HexKey)[0].text == "A well"


def test_a_file_dialog_that_lists_the_open_campaign_leaves_it_locked(application, campaign_path, qtbot):
    preferences().setValue("folder", str(campaign_path.parent))
    application.start(campaign_path)
    application.window.commands["open"].trigger()
    qtbot.wait(300)
    shown(QFileDialog).reject()
    second = subprocess.run([sys.executable, "-m", "hexjourney", "info", campaign_path], capture_output=True)
    assert b"open in another" in second.stderr


def test_cancelling_the_first_import_leaves_no_campaign_behind(application, qtbot, tmp_path):
    (source := tmp_path / "map.txt").write_text("0101 forest\n0102 water\n")
    application.start(None)
    application.welcome.tiles["import"].click()
    save_as(source)
    qtbot.waitUntil(lambda: application.window is not None)
    shown(QDialog).reject()
    qtbot.waitUntil(lambda: application.window is None)
    assert list(campaigns_folder().iterdir()) == []
