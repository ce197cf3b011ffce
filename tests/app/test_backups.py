import json
import os
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from hexjourney.app.backup_files import Backup, BackupNote
from hexjourney.app.backups import Backups, backups_of, remove_unneeded_pictures
from hexjourney.app.campaigns import new_campaign
from hexjourney.app.checking import newest_good
from hexjourney.app.folders import app_folder, key_of, picture_folder
from hexjourney.app.session import Session
from hexjourney.app.thinning import DAY, INTERVAL, elapsed_after, surplus
from hexjourney.app.upgrading import readable_campaign
from hexjourney.cli.main import main
from hexjourney.core.pictures import Picture, content_of, digest_of, put_picture
from hexjourney.world.maps import HexMap
from tests.storage import old_files

YEAR = 365 * DAY


def rename(session, name):
    with session.edit(f"Call it {name}") as draft:
        draft.put(draft.all(HexMap)[0].but(name=name))


def name_in(backup):
    with closing(backup.open()) as database:
        return readable_campaign(database).all(HexMap)[0].name


def back_up(path, *names):
    with Session(path) as session:
        for name in names:
            rename(session, name)
            assert Backups(session.database).take(name) is None


def listed(path):
    return [backup.note.name for backup in backups_of(path)]


@pytest.fixture
def clock(monkeypatch):
    """Set `clock.ahead` to put the computer's clock wrong by so many seconds."""

    class Clock:
        ahead = 0

    monkeypatch.setattr(time, "time", lambda true=time.time: true() + Clock.ahead)
    return Clock


def test_only_a_changed_campaign_is_backed_up_again(campaign_path):
    back_up(campaign_path, "One", "One", "Two")
    assert listed(campaign_path) == ["Two", "One"]
    assert list(campaign_path.parent.iterdir()) == [campaign_path]


def test_a_damaged_backup_is_passed_over(campaign_path):
    back_up(campaign_path, "Good", "Bad")
    newest = backups_of(campaign_path)[0].file
    newest.write_bytes(newest.read_bytes()[:9000])
    assert newest_good(campaign_path).note.name == "Good"


@pytest.mark.parametrize("across_drives", [False, True])
def test_backups_follow_a_move_and_a_new_file_at_the_old_path_inherits_none(campaign_path, tmp_path, across_drives):
    back_up(campaign_path, "One")
    moved = tmp_path / "moved.hexj"
    (shutil.copy if across_drives else os.rename)(campaign_path, moved)
    campaign_path.unlink(missing_ok=True)
    with new_campaign(campaign_path, library=False):
        pass
    assert (listed(moved), listed(campaign_path)) == (["One"], [])
    back_up(moved, "Two")
    assert listed(moved) == ["Two", "One"]
    moved.unlink()
    assert listed(moved) == ["Two", "One"]


@pytest.mark.parametrize("spoil", [lambda whole: whole[:20000], lambda whole: bytes(200) + whole[200:], lambda _: b""])
def test_a_file_that_was_renamed_and_then_damaged_finds_its_own(campaign_path, tmp_path, spoil):
    back_up(campaign_path, "One")
    moved = campaign_path.rename(tmp_path / "moved.hexj")
    moved.write_bytes(spoil(moved.read_bytes()))
    assert name_in(newest_good(moved)) == "One"


def test_a_missing_file_finds_the_backups_of_the_last_campaign_that_was_there(campaign_path, clock):
    pristine = campaign_path.read_bytes()
    back_up(campaign_path, "Earlier")
    campaign_path.unlink()
    clock.ahead = -YEAR
    assert main(["new", str(campaign_path), "--blank"]) == 0
    assert campaign_path.read_bytes() != pristine
    back_up(campaign_path, "Later")
    campaign_path.unlink()
    assert listed(campaign_path) == ["Later"]


def test_work_since_the_last_backup_is_found_after_a_crash_and_the_loss_of_the_file(campaign_path):
    back_up(campaign_path, "One")
    with Session(campaign_path) as session:
        rename(session, "In no backup")
    campaign_path.unlink()
    assert name_in(newest_good(campaign_path)) == "In no backup"


@pytest.mark.parametrize("way", ["save a copy", "file manager", "restore", "json"])
def test_a_copy_never_thins_the_backups_of_its_original(campaign_path, tmp_path, clock, way):
    back_up(campaign_path, "One", "Two", "Three")
    copy = tmp_path / "copy.hexj"
    if way == "save a copy":
        with Session(campaign_path) as session:
            session.database.copy_to(copy)
    elif way == "file manager":
        shutil.copy2(campaign_path, copy)
    elif way == "restore":
        backups_of(campaign_path)[0].restore(copy)
    else:
        assert main(["export", str(campaign_path), str(tmp_path / "all.json")]) == 0
        assert main(["import", str(tmp_path / "all.json"), str(copy)]) == 0
    # Even while the original is on a drive that is unplugged.
    away = campaign_path.rename(tmp_path / "away")
    back_up(copy, "a", "b", "c")
    clock.ahead = 5 * DAY
    back_up(copy, *"defghijklm")
    away.rename(campaign_path)
    assert listed(campaign_path) == ["Three", "Two", "One"]
    assert len(listed(copy)) < 13


def test_the_latest_is_offered_although_the_clock_was_once_ahead(campaign_path, clock):
    clock.ahead = YEAR
    back_up(campaign_path, "Stale")
    clock.ahead = 0
    back_up(campaign_path, "Latest")
    assert name_in(newest_good(campaign_path)) == "Latest"


@pytest.mark.parametrize("left", [b"", b"[1", None])
def test_a_backup_whose_note_is_lost_is_listed_in_its_place_and_kept(campaign_path, left):
    back_up(campaign_path, "One", "Two", "Three")
    note = backups_of(campaign_path)[1].file.with_suffix(".json")
    note.unlink() if left is None else note.write_bytes(left)
    assert [name_in(backup) for backup in backups_of(campaign_path)] == ["Three", "Two", "One"]
    assert backups_of(campaign_path)[1].note.checkpoint


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="needs the names of open files")
def test_a_backup_its_note_and_their_names_are_synced(campaign_path, monkeypatch):
    synced = []
    with Session(campaign_path) as session:
        monkeypatch.setattr(
            os, "fsync", lambda descriptor: synced.append(Path(f"/proc/self/fd/{descriptor}").resolve())
        )
        folder = Backups(session.database).checkpoint("One").file.parent
    assert [path if path == folder else path.suffix for path in synced] == [".json", folder, ".zst", folder]


def thinned(moments, kept=()):
    """What is left after a backup at each of these readings of the clock. Each is named by its place in turn."""
    kept = list(kept)
    for made in moments:
        name = str(int(kept[0].note.name) + 1) if kept else "0"
        kept.insert(0, Backup(Path(), Path(), BackupNote(name=name, made=made, elapsed=elapsed_after(kept, made))))
        for backup in list(surplus(kept)):
            kept.remove(backup)
    return kept


def test_a_year_of_backups_thins_to_under_a_hundred_and_keeps_checkpoints():
    checkpoints = [Backup(Path(), Path(), BackupNote(name=name, made=1, checkpoint=True)) for name in "210"]
    kept = thinned(range(3600, YEAR, 12 * 3600), checkpoints)
    ages = [(YEAR - backup.note.made) / DAY for backup in kept]
    assert len(kept) < 100
    assert kept[-3:] == checkpoints
    assert all(any(low <= age <= high for age in ages) for low, high in ((0.2, 1), (6, 8), (20, 23), (150, 215)))


def test_every_backup_of_the_last_two_hours_is_kept():
    assert len(thinned(range(0, 7200, 200))) == 36


@pytest.mark.parametrize("leap", [20 * YEAR, -20 * YEAR])
def test_a_clock_that_leaps_wipes_out_neither_the_recent_backups_nor_the_old(leap):
    before = thinned([*range(0, YEAR, DAY), *range(YEAR, YEAR + 8 * INTERVAL, INTERVAL)])
    after = thinned([YEAR + leap, YEAR + 9 * INTERVAL], before)
    assert all(backup in after for backup in before[:8] + before[-10:])
    assert sum(YEAR - 20 * DAY < backup.note.made < YEAR for backup in after) >= 19


def old_backup(path, name, made):
    """A backup of a format 1 file, as its release made them."""
    folder = app_folder() / "backups" / key_of(path)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, folder / f"{made:.6f}.hexj")
    state = "{}@{}".format(*old_files.rows(path, "SELECT number, made FROM steps WHERE NOT undone")[-1])
    note = {"campaign": str(path), "made": made, "name": name, "checkpoint": False, "state": state}
    (folder / f"{made:.6f}.json").write_text(json.dumps(note))


@pytest.mark.parametrize("moved_first", [False, True])
def test_the_old_releases_backups_stay_with_a_campaign_that_is_upgraded_and_moved(tmp_path, moved_first):
    first = path = old_files.copied(old_files.FIXTURE, tmp_path)
    old_backup(path, "Stale", time.time() + YEAR)
    old_files.change(path, "table", "new", {"name": "New"})
    old_backup(path, "Latest", time.time())
    stored = old_files.stored(path)
    assert listed(path) == ["Latest", "Stale"]
    if moved_first:
        path = path.rename(tmp_path / "between.hexj")
    back_up(path, "New")
    path = path.rename(tmp_path / "moved.hexj")
    with new_campaign(first, library=False):
        pass
    assert (listed(path), listed(first)) == (["New", "Before the upgrade from format 1", "Latest", "Stale"], [])
    backups_of(path)[2].restore(tmp_path / "restored.hexj")
    assert old_files.stored(tmp_path / "restored.hexj") == stored


def test_a_picture_is_stored_once_across_backups_and_each_restores_with_it(campaign_path, tmp_path):
    content = os.urandom(3_000_000)
    with Session(campaign_path) as session, session.edit("Add") as draft:
        picture = put_picture(draft, "Scan", "png", content)
    back_up(campaign_path, "One", "Two", "Three")
    assert sum(file.stat().st_size for file in app_folder().rglob("*") if file.is_file()) < 2 * len(content)
    backups_of(campaign_path)[1].restore(tmp_path / "restored.hexj")
    shutil.rmtree(app_folder())
    with Session(tmp_path / "restored.hexj", read_only=True) as restored:
        assert content_of(restored.campaign, picture) == content


def test_a_picture_goes_only_when_no_backup_and_no_history_has_needed_it_for_a_month(campaign_path, clock):
    def left():
        remove_unneeded_pictures()
        return {content for content in (b"history", b"backup", b"nothing") if picture_folder().read(digest_of(content))}

    def add_and_remove(session, content, checkpoint=False):
        with session.edit("Add") as draft:
            picture = put_picture(draft, "Scan", "png", content)
        kept = Backups(session.database).checkpoint("With it") if checkpoint else None
        with session.edit("Remove") as draft:
            draft.delete(Picture, picture.id)
        return kept

    with Session(campaign_path) as session:
        checkpoint = add_and_remove(session, b"backup", checkpoint=True)
        add_and_remove(session, b"nothing")
        cap, session.history.cap = session.history.cap, 1
        rename(session, "The history is full")
        session.history.cap = cap
        add_and_remove(session, b"history")
    assert left() == {b"history", b"backup", b"nothing"}
    clock.ahead = 31 * DAY
    checkpoint.file.with_suffix(".json").unlink()
    assert left() == {b"history", b"backup"}
    checkpoint.remove()
    assert left() == {b"history"}
