"""Two versions of one campaign, between launches."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from hexjourney.app.backups import backups_of
from hexjourney.app.session import Session
from hexjourney.app.versions import meet_version_in_file, undecided
from hexjourney.cli.main import main
from hexjourney.world.maps import HexMap
from tests.app.test_backups import name_in, rename
from tests.storage import old_files


@contextmanager
def on_her_other_computer(path):
    """Open a copy that is played elsewhere, and yield its session."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXJOURNEY_HOME", str(path.parent / "other home"))
        with Session(path) as session:
            yield session


def copy_of(path):
    return type(path)(shutil.copy(path, path.with_name("other.hexj")))


def waiting_name(path):
    with Session(path) as session:
        other = undecided(session.database)
        return other and name_in(other)


def test_work_in_no_backup_is_kept_when_the_app_is_killed_and_an_older_version_arrives(campaign_path):
    older = copy_of(campaign_path)
    script = f"""
import os, pathlib
from hexjourney.app.session import Session
from hexjourney.world.maps import HexMap
with Session(pathlib.Path({str(campaign_path)!r})).edit("Rename") as draft:
    draft.put(draft.all(HexMap)[0].but(name="Tonight"))
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    os.replace(older, campaign_path)
    assert waiting_name(campaign_path) == waiting_name(campaign_path) == "Tonight"
    kept = [name_in(backup) for backup in backups_of(campaign_path) if backup.note.checkpoint]
    assert sorted(kept) == ["Test map", "Tonight"]


def test_a_version_that_went_further_elsewhere_but_lacks_hers_is_asked_about(campaign_path):
    with on_her_other_computer(copy_of(campaign_path)) as theirs:
        for name in "ABC":
            rename(theirs, name)
    with Session(campaign_path) as session:
        rename(session, "Mine")
    os.replace(theirs.path, campaign_path)
    assert waiting_name(campaign_path) == "Mine"


@pytest.mark.parametrize("undoing", [False, True])
def test_a_version_that_went_on_from_hers_just_opens(campaign_path, undoing):
    with Session(campaign_path) as session:
        rename(session, "Mine")
    with on_her_other_computer(copy_of(campaign_path)) as theirs:
        theirs.undo() if undoing else rename(theirs, "Later")
    os.replace(theirs.path, campaign_path)
    assert waiting_name(campaign_path) is None


def test_her_own_undo_is_no_other_version_but_a_file_that_lacks_it_is(campaign_path):
    with Session(campaign_path) as session:
        rename(session, "A slip")
    before_undo = copy_of(campaign_path)
    with Session(campaign_path) as session:
        session.undo()
    assert waiting_name(campaign_path) is None
    os.replace(before_undo, campaign_path)
    assert waiting_name(campaign_path) == "Test map"


def test_the_question_goes_once_the_sync_has_caught_up(campaign_path):
    older = campaign_path.read_bytes()
    with Session(campaign_path) as session:
        rename(session, "Mine")
    newer = campaign_path.read_bytes()
    campaign_path.write_bytes(older)
    assert waiting_name(campaign_path) == "Mine"
    campaign_path.write_bytes(newer)
    assert waiting_name(campaign_path) is None


def test_the_file_from_before_an_upgrade_is_known_as_an_older_version(tmp_path):
    path = old_files.copied(old_files.FIXTURE, tmp_path)
    with Session(path) as session:
        rename(session, "Since the upgrade")
    old_files.copied(old_files.FIXTURE, tmp_path)
    assert waiting_name(path) == "Since the upgrade"


def without_history(path):
    """Take a file of format 1 back to how it was before its first step."""
    records = old_files.at_step(path, 0)
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.executescript("DELETE FROM changes; DELETE FROM steps; DELETE FROM records")
        sql.executemany("INSERT INTO records VALUES (?, ?, '', ?)", [(*key, body) for key, body in records.items()])


def test_an_old_copy_from_before_any_play_is_an_older_version_and_another_campaign_is_not(tmp_path):
    path = old_files.copied(old_files.FIXTURE, tmp_path)
    unplayed = copy_of(path)
    without_history(unplayed)
    with Session(path) as session:
        rename(session, "Played")
        path.write_bytes(unplayed.read_bytes())
        assert meet_version_in_file(session.database)
    assert waiting_name(path) == "Played"
    old_files.rows(unplayed, "INSERT INTO records VALUES ('key', 'elsewhere', '', '{}')")
    path.write_bytes(unplayed.read_bytes())
    assert waiting_name(path) is None


def test_an_import_on_the_command_line_keeps_the_version_that_the_file_lacks(campaign_path, tmp_path, capsys):
    older = copy_of(campaign_path)
    with Session(campaign_path) as session:
        rename(session, "Mine")
    os.replace(older, campaign_path)
    (tmp_path / "map.txt").write_text("0101 forest\n0102 water\n")
    assert main(["import", str(tmp_path / "map.txt"), str(campaign_path)]) == 0
    assert "Both versions are kept" in capsys.readouterr().out
    assert waiting_name(campaign_path) == "Mine"
    with Session(campaign_path, read_only=True) as session:
        assert len(session.campaign.all(HexMap)) == 2
