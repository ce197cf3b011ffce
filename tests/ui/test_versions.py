"""Two versions of one campaign, as the GM meets them in the window."""

import os

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from hexjourney.app.backups import backups_of
from hexjourney.app.campaigns import new_campaign
from hexjourney.app.samples import stock_sample
from hexjourney.core.calendar import date_text
from hexjourney.core.hexes import Hex
from hexjourney.ui.application import Application
from hexjourney.ui.shell.version_dialog import VersionDialog
from hexjourney.ui.shell.versions import VersionWatch
from hexjourney.world.keys import key_at
from tests.app import test_backups
from tests.app.test_backups import name_in
from tests.app.test_versions import copy_of, on_her_other_computer, waiting_name
from tests.ui.test_recovery import save_as
from tests.ui.test_shell import rename, shown


@pytest.fixture
def application(qapp, _own_home):
    made = Application(qapp)
    yield made
    made.close()


def asked(application):
    QApplication.processEvents()
    pause = application.window.findChild(VersionWatch).asking
    if pause.isActive():
        pause.stop()
        pause.timeout.emit()
    return any(isinstance(each, VersionDialog) and each.isVisible() for each in QApplication.topLevelWidgets())


def words_beside(button):
    return [label.text() for label in button.parentWidget().findChildren(QLabel)]


def wait_a_while(application):
    for _ in range(2):
        application.window.findChild(VersionWatch).timer.timeout.emit()


def checkpoints(path):
    return sorted(name_in(backup) for backup in backups_of(path) if backup.note.checkpoint)


def overwrite_while_open(application, path):
    with on_her_other_computer(copy_of(path)) as theirs:
        test_backups.rename(theirs, "Theirs")
    application.start(path)
    rename(application.window, "Mine")
    path.write_bytes(theirs.path.read_bytes())


def test_she_is_told_at_the_next_launch_what_each_holds_and_can_go_back_to_hers(application, tmp_path, qtbot):
    with new_campaign(path := tmp_path / "march.hexj") as draft:
        stock_sample(draft)
    older = copy_of(path)
    application.start(path)
    workspace = application.window.workspace
    party, hex_map, at = workspace.party, workspace.hex_map, Hex(2, 2)
    first_date = date_text(workspace.campaign, party.minute)
    last_date = date_text(workspace.campaign, party.minute + 5000)
    workspace.edit("March on", lambda draft: draft.put(party.but(minute=party.minute + 5000)))
    workspace.edit("Write", lambda draft: draft.put(key_at(draft, hex_map.id, at).but(title="The well")))
    os.replace(older, path)
    application.close()

    application.start(path)
    assert asked(application)
    dialog = shown(VersionDialog)
    in_file, hers = words_beside(dialog.keep), words_beside(dialog.switch)
    title = key_at(application.session.campaign, hex_map.id, party.hex).title
    place = f"at {title}, {hex_map.name} {hex_map.number(party.hex)}"
    assert {f"{party.name}: {first_date}, {place}", "Nothing that the other lacks"} <= set(in_file)
    assert {f"{party.name}: {last_date}, {place}", "March on", "2 actions"} <= set(hers)
    assert any("“The well”" in line for line in hers)
    assert any(line.startswith("Last played") for line in hers)
    window = application.window
    dialog.switch.click()
    qtbot.waitUntil(lambda: application.window is not window)
    assert (application.session.path, application.session.undo().label, asked(application)) == (path, "Write", False)
    assert sum(backup.note.checkpoint for backup in backups_of(path)) == 2


def test_she_is_asked_until_she_chooses_and_what_she_did_meanwhile_is_kept(application, campaign_path, qtbot):
    overwrite_while_open(application, campaign_path)
    application.close()
    application.start(campaign_path)
    assert asked(application)
    shown(VersionDialog).cancel.click()
    rename(window := application.window, "Meanwhile")
    window.commands["versions"].trigger()
    shown(VersionDialog).switch.click()
    qtbot.waitUntil(lambda: application.window is not window)
    assert application.window.workspace.hex_map.name == "Mine"
    assert checkpoints(campaign_path) == ["Meanwhile", "Mine", "Theirs"]


@pytest.mark.parametrize("choice, name", [("keep", "Mine"), ("switch", "Theirs")])
def test_while_it_is_open_she_is_asked_without_an_edit_and_the_other_stays(application, campaign_path, choice, name):
    overwrite_while_open(application, campaign_path)
    wait_a_while(application)
    getattr(shown(VersionDialog), choice).click()
    assert not asked(application)
    assert application.window.workspace.hex_map.name == name
    assert rename(application.window, "Onwards")
    application.close()
    assert (waiting_name(campaign_path), checkpoints(campaign_path)) == (None, ["Mine", "Theirs"])


def test_an_edit_asks_too_and_hers_can_be_saved_elsewhere(application, campaign_path, tmp_path, qtbot):
    overwrite_while_open(application, campaign_path)
    theirs = campaign_path.read_bytes()
    assert not rename(application.window, "Refused")
    shown(VersionDialog).elsewhere.click()
    save_as(tmp_path / "mine.hexj")
    qtbot.waitUntil(lambda: application.session.path.name == "mine.hexj")
    assert application.session.undo().label == "Call it Mine"
    assert (campaign_path.read_bytes(), waiting_name(campaign_path)) == (theirs, None)


def test_a_plainly_newer_version_that_arrives_while_it_is_open_just_opens(application, campaign_path):
    with on_her_other_computer(copy_of(campaign_path)) as theirs:
        test_backups.rename(theirs, "Newer")
    application.start(campaign_path)
    os.replace(theirs.path, campaign_path)
    wait_a_while(application)
    assert not asked(application)
    assert application.window.workspace.hex_map.name == "Newer"
