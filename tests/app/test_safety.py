"""Ways in which work could be lost."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest

from hexjourney.app.backups import Backups, backups_of
from hexjourney.app.checking import newest_good
from hexjourney.app.folders import app_folder
from hexjourney.app.restoring import deleted_records, restore_record
from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import Page, place_id, wording
from hexjourney.core.pictures import Picture, content_of, put_picture
from hexjourney.operations.runner import Run, waiting
from hexjourney.storage.errors import NotSaved
from hexjourney.storage.store import Store
from hexjourney.world.features import HexKey
from hexjourney.world.map_editing import delete_map
from hexjourney.world.maps import HexMap, new_map
from tests.app.test_backups import name_in, rename
from tests.app.test_session import use_real_dice, wager
from tests.scripted import contents


def locked(path):
    probe = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('PRAGMA user_version')"
    return b"locked" in subprocess.run([sys.executable, "-S", "-c", probe, path], capture_output=True).stderr


def test_a_file_overwritten_in_place_is_not_written_to_and_both_versions_survive(campaign_path, tmp_path):
    with Session(Path(shutil.copy(campaign_path, tmp_path / "theirs.hexj"))) as theirs:
        rename(theirs, "Laptop")
    with Session(campaign_path) as session:
        rename(session, "Desktop")
        mine = contents(session)
        campaign_path.write_bytes(synced := theirs.path.read_bytes())
        with pytest.raises(NotSaved, match="another program"):
            rename(session, "Later")
        session.database.copy_to(tmp_path / "safe.hexj")
    with Session(tmp_path / "safe.hexj") as safe:
        assert contents(safe) == mine
    assert campaign_path.read_bytes() == synced


def test_a_file_that_was_only_touched_is_still_saved_to_and_locked(campaign_path):
    with Session(campaign_path) as session:
        rename(session, "One")
        os.utime(campaign_path, (1, 1))
        rename(session, "Two")
        assert locked(campaign_path)


def test_a_backup_whose_file_is_gone_is_made_again(campaign_path):
    with Session(campaign_path) as session:
        Backups(session.database).take("First")
        backups_of(campaign_path)[0].file.unlink()
        Backups(session.database).take("Second")
    assert [backup.note.name for backup in backups_of(campaign_path)] == ["Second"]


def test_a_backup_with_a_damaged_record_is_not_called_good(campaign_path):
    with Session(campaign_path) as session:
        for name in ("Good", "Bad"):
            rename(session, name)
            Backups(session.database).take(name)
    newest = backups_of(campaign_path)[0]
    with closing(newest.open()) as database:
        database.sql.execute("UPDATE records SET body = '{' WHERE kind = 'map'")
        newest.file.write_bytes(database.packed_image())
    assert newest_good(campaign_path).note.name == "Good"


def test_a_file_damaged_while_open_is_not_written_to_and_its_backup_is_sound(campaign_path):
    with Session(campaign_path) as session:
        rename(session, "Last")
        with campaign_path.open("r+b") as file:
            file.seek(campaign_path.stat().st_size // 8192 * 4096)
            file.write(bytes(16384))
        os.utime(campaign_path, (1, 1))
        with pytest.raises(NotSaved, match="another program"):
            rename(session, "Later")
        assert Backups(session.database).take("While working") is None
    assert name_in(newest_good(campaign_path)) == "Last"


def test_the_same_version_put_back_by_a_sync_program_is_still_saved_to(campaign_path, tmp_path):
    with Session(campaign_path) as session:
        rename(session, "One")
        session.database.copy_to(tmp_path / "same.hexj")
        os.replace(tmp_path / "same.hexj", campaign_path)
        rename(session, "Two")
        assert locked(campaign_path)
    with Session(campaign_path, read_only=True) as session:
        assert session.campaign.all(HexMap)[0].name == "Two"


def test_a_campaign_larger_than_any_cache_is_rescued_whole_and_unmixed(campaign_path, tmp_path):
    def write(session, word, keys):
        hex_map = session.campaign.all(HexMap)[0]
        with session.edit(word) as draft:
            put_picture(draft, word, "png", word.encode())
            for column in range(keys):
                at = Hex(column, 1)
                draft.put(HexKey(id=place_id(hex_map.id, at), map=hex_map.id, hex=at, title=word))
        session.campaign.set_bookmarks({f"{word} {number}": word * 10**6 for number in range(keys)})

    with Session(Path(shutil.copy(campaign_path, tmp_path / "theirs.hexj"))) as theirs:
        write(theirs, "Them", 2)
    with Session(campaign_path) as session:
        before = contents(session)
        write(session, "Mine", 10)
    assert campaign_path.stat().st_size > 40_000_000
    with Session(campaign_path) as session:
        campaign_path.write_bytes(theirs.path.read_bytes())
        session.database.sql.execute("PRAGMA shrink_memory")
        assert [key.title for key in session.campaign.all(HexKey)] == ["Mine"] * 10
        with pytest.raises(NotSaved):
            rename(session, "Later")
        session.move_to(tmp_path / "safe.hexj")
        assert session.campaign.bookmark("Mine 9") == "Mine" * 10**6
    shutil.rmtree(app_folder())
    with Session(tmp_path / "safe.hexj") as safe:
        assert [content_of(safe.campaign, picture) for picture in safe.campaign.all(Picture)] == [b"Mine"]
        safe.undo()
        assert contents(safe) == before


def test_a_change_is_kept_when_only_the_apps_own_disk_fails(campaign_path):
    with Session(campaign_path) as session:
        session.database.sql.set_authorizer(lambda action, word, *_: sqlite3.SQLITE_DENY if word == "COMMIT" else 0)
        rename(session, "One")
        rename(session, "Two")
        session.undo()
    with Session(campaign_path, read_only=True) as session:
        assert session.campaign.all(HexMap)[0].name == "One"


@pytest.mark.parametrize("label, text", [("Note", "a\ud83db"), ("a\ud83db", "Note")])
def test_half_a_character_is_refused(session, label, text):
    before = contents(session)
    with pytest.raises(Refusal, match="broken character"), session.edit(label) as draft:
        draft.log("test", "deed", "{text}", text=text)
    assert contents(session) == before


def test_odd_text_is_kept_through_undo_and_redo(session):
    text = "a\0b {x} \u2028 🐉" + "long " * 100_000
    with session.edit("a\0b") as draft:
        draft.log("test", "deed", "{text}", text=text)
    session.undo()
    session.redo()
    assert wording(session.campaign.latest(Page, 1, words=["a\0b"])[0].lines[0]) == text


def test_a_restored_map_gets_its_child_maps_back_but_not_one_deleted_since(session):
    with session.edit("Children") as draft:
        parent = draft.all(HexMap)[0]
        kept, gone = (
            draft.put(new_map(draft, name, 3, 3).but(parent=parent.id, parent_hex=Hex(1, row)))
            for row, name in enumerate(("Kept", "Gone"))
        )
    for each in (parent, gone):
        with session.edit("Delete") as draft:
            delete_map(draft, each)
    restore_record(session, deleted_records(session)[1])
    assert session.campaign.all(HexMap) == [parent, kept]


def test_a_key_is_not_restored_beyond_the_edge_of_a_cropped_map(session):
    hex_map, at = session.campaign.all(HexMap)[0], Hex(8, 2)
    with session.edit("Key") as draft:
        key = draft.put(HexKey(id=place_id(hex_map.id, at), map=hex_map.id, hex=at, title="Tower"))
    with session.edit("Crop") as draft:
        draft.delete(HexKey, key.id)
        draft.put(hex_map.but(bounds=new_map(draft, "Narrow", 4, 10).bounds))
    with pytest.raises(Refusal, match="Grow"):
        restore_record(session, deleted_records(session)[0])


def test_a_listener_that_fails_neither_hides_a_saved_change_nor_starves_the_others(session, monkeypatch):
    reported, heard = [], []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: reported.append(kind))
    session.listeners += [lambda change: 1 / 0, heard.append]
    rename(session, "Saved")
    assert (reported, len(heard)) == ([ZeroDivisionError], 1)


@pytest.mark.parametrize("seed", range(6))
def test_two_parties_prompts_cancels_and_overrules_all_undo_and_redo_exactly(session, seed):
    random, start = Random(seed), contents(session)

    def answer(owner):
        run = waiting(session.campaign, owner)
        session.answer(owner, "high" if run and run.prompt.kind == "choice" else "")

    def amend(owner):
        run = session.amendable(owner)
        session.amend(owner, run.answers[0].prompt.key if run else "", "")

    moves = (
        lambda owner: session.play(owner, "Wager", wager.call(again=random.random() < 0.5)),
        *(answer, answer, answer, amend, session.cancel),
        lambda owner: rename(session, str(random.random())),
        lambda owner: use_real_dice(session),
        lambda owner: session.undo(),
        lambda owner: session.redo(),
        lambda owner: session.jump_to(random.randint(0, len(session.history.steps()))),
    )
    states = {None: start}
    for _ in range(80):
        with suppress(Refusal):
            random.choice(moves)(random.choice("pq"))
        last, fresh = session.history.last(), Store(session.database)
        assert states.setdefault(last and (last.number, last.made), contents(session)) == contents(session)
        assert all(session.campaign.all(kind) == fresh.all(kind) for kind in (Run, Page, HexMap))
    session.jump_to(0)
    assert contents(session) == start
