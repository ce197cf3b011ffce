import base64
import json
import subprocess
import sys
from random import Random

import pytest
from PySide6.QtWidgets import QMessageBox

from hexjourney.app.backups import backups_of
from hexjourney.app.checking import faults_in
from hexjourney.app.session import Session
from hexjourney.characters.items import Item
from hexjourney.cli.main import main
from hexjourney.core.campaign import Snapshot
from hexjourney.core.dice import pool
from hexjourney.core.pictures import Picture, content_of
from hexjourney.core.procedures import PROCEDURES
from hexjourney.core.prompts import WORLD, Option
from hexjourney.core.records import FORMAT_VERSION
from hexjourney.core.rules_choice import rulebook_name
from hexjourney.migrations.converter import Converter
from hexjourney.migrations.step import StoredEntry
from hexjourney.operations.runner import Run, waiting
from hexjourney.operations.starting_library import starting_library
from hexjourney.storage import library_update
from hexjourney.storage.campaign_json import read_campaign
from hexjourney.storage.errors import NotSaved
from hexjourney.world.tables import Entry as Row
from hexjourney.world.tables import Table
from tests.scripted import contents
from tests.storage import old_files


@pytest.fixture
def old(tmp_path):
    return old_files.copied(old_files.FIXTURE, tmp_path)


def version(path):
    return old_files.rows(path, "PRAGMA user_version")[0][0]


def test_the_old_file_is_kept_as_a_checkpoint(old, tmp_path):
    before = old_files.stored(old)
    Session(old).close()
    (checkpoint,) = [backup for backup in backups_of(old) if backup.note.checkpoint]
    checkpoint.restore(tmp_path / "restored.hexj")
    assert (version(old), version(tmp_path / "restored.hexj")) == (FORMAT_VERSION, 1)
    assert old_files.stored(tmp_path / "restored.hexj") == before


def test_readers_work_side_by_side_and_change_nothing(old, tmp_path, capsys):
    before = old.read_bytes()
    with Session(old, read_only=True) as reader:
        assert main(["info", str(old), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["format"] == 1
        assert main(["export", str(old), str(tmp_path / "all.json")]) == 0
        with pytest.raises(NotSaved), reader.edit("Delete") as draft:
            draft.delete(Table, draft.all(Table)[0].id)
    assert (old.read_bytes(), backups_of(old)) == (before, [])


def test_old_json_gives_the_same_campaign_as_the_old_file(old, tmp_path):
    (tmp_path / "old.json").write_text(old_files.as_json(old), "utf-8")
    assert main(["import", str(tmp_path / "old.json"), str(tmp_path / "new.hexj")]) == 0
    with Session(old, read_only=True) as file, Session(tmp_path / "new.hexj") as imported:
        assert contents(imported) == contents(file)


def test_old_json_may_leave_out_the_id_of_its_settings():
    old = {"format": "hexjourney", "version": 1, "records": {"combat_choice": [{"system": "jorune"}]}}
    assert rulebook_name(Snapshot(read_campaign(json.dumps(old).encode()))) == "jorune"


def test_with_nowhere_for_a_checkpoint_it_is_read_and_can_be_saved_elsewhere(old, tmp_path, monkeypatch):
    before = old.read_bytes()
    (tmp_path / "a file").touch()
    monkeypatch.setenv("HEXJOURNEY_HOME", str(tmp_path / "a file"))
    with Session(old) as session:
        with pytest.raises(NotSaved, match="could not be upgraded"):
            session.undo()
        session.move_to(tmp_path / "elsewhere.hexj")
        assert session.undo()
    assert old.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("signal", ["SIG_IGN", "SIG_DFL"], ids=["full disk", "killed"])
def test_an_upgrade_that_is_cut_off_leaves_the_old_file(old, signal):
    before = old_files.stored(old)
    script = f"""
import resource, signal, sys
from pathlib import Path
from hexjourney.app.session import Database, Session
become = Database.become
def cut_off(self, other):
    signal.signal(signal.SIGXFSZ, signal.{signal})
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Room for the journal and for the old pages, so that it fails while the file is half rewritten.
    resource.setrlimit(resource.RLIMIT_FSIZE, (self.path.stat().st_size + 100_000,) * 2)
    other.sql.execute("INSERT INTO bookmarks VALUES ('padding', hex(zeroblob(2000000)))")
    print("writing", flush=True)
    become(self, other)
Database.become = cut_off
Session(Path(sys.argv[1])).close()
"""
    ran = subprocess.run([sys.executable, "-c", script, old], capture_output=True, text=True)
    assert (ran.stdout, ran.returncode == 0) == ("writing\n", signal == "SIG_IGN")
    assert (version(old), old_files.stored(old)) == (1, before)


def test_a_picture_that_only_the_history_holds_comes_back(old):
    content = bytes(range(256)) * 4000
    fields = {"name": "Scan", "format": "png", "content": base64.urlsafe_b64encode(content).decode()}
    old_files.change(old, "picture", "scan", fields)
    old_files.change(old, "picture", "scan", None)
    with Session(old) as session:
        assert old.stat().st_size < 1_500_000
        while not (picture := session.campaign.find(Picture, "scan")):
            session.undo()
        assert content_of(session.campaign, picture) == content


def test_a_damaged_record_is_named_and_the_rest_opens(old):
    old_files.change(old, "picture", "scan", {"name": "No content"})
    with Session(old) as session:
        (fault,) = faults_in(session)
    assert "picture scan is damaged" in fault


def test_the_library_gains_what_is_new_and_updates_only_what_she_never_edited(old, monkeypatch):
    untouched, edited, deleted, reverted = [record.id for record in starting_library() if isinstance(record, Item)][:4]
    old_files.change(old, "item", edited, {"name": "Hers"})
    old_files.change(old, "item", deleted, None)
    name = json.loads(old_files.stored(old)["item", reverted])["name"]
    old_files.change(old, "item", reverted, {"name": "For a while"})
    old_files.change(old, "item", reverted, {"name": name})
    gone = next(record.id for record in starting_library() if isinstance(record, Table))
    old_files.change(old, "table", gone, None)
    today = [record.but(name="Today's") if isinstance(record, Item) else record for record in starting_library()]
    today += [Table(id="new", name="New"), Table(id="needy", name="Needy", entries=(Row(table=gone),))]
    monkeypatch.setattr(library_update, "starting_library", lambda: today)

    def names():
        return [getattr(session.campaign.find(Item, id), "name", None) for id in (untouched, edited, deleted, reverted)]

    with Session(old) as session:
        assert names() == ["Today's", "Hers", None, "Today's"]
        assert [bool(session.campaign.find(Table, id)) for id in ("new", "needy")] == [True, False]
        session.jump_to(0)
        assert names()[::3] == ["Today's", "Today's"]
        assert all(names())
        assert session.campaign.find(Table, "new")


def waiting_run(path):
    runs = (json.loads(body) for (kind, _), body in old_files.stored(path).items() if kind == "run")
    return next(run for run in runs if run["prompt"] and run["answers"])


def test_a_waiting_action_whose_rule_changed_begins_again_with_its_dice(old, monkeypatch, show, qtbot):
    run = waiting_run(old)
    die = next(answer for answer in run["answers"] if answer["roll"])
    thrown = []

    def changed(draft, roller, /, **arguments):
        roller.choose("new_question", "New question", WORLD, [Option("yes", "Yes"), Option("no", "No")])
        actor = type(WORLD)(*die["prompt"]["actor"])
        thrown.append(roller.roll("attack", "Attack", actor, pool(die["prompt"]["dice"])))

    with Session(old, read_only=True) as reader:
        monkeypatch.setitem(PROCEDURES, reader.campaign.get(Run, run["id"]).call.procedure, changed)
    with Session(old, Random(1)) as session:
        window = show(session)
        qtbot.waitUntil(lambda: window.findChild(QMessageBox) is not None)
        assert "begins again" in window.findChild(QMessageBox).text()
        assert waiting(session.campaign, run["id"]).prompt.what == "New question"
        session.answer(run["id"], "yes")
        assert (list(thrown[-1].faces), thrown[-1].total) == (die["roll"]["faces"], die["roll"]["total"])
        window.close()


def test_a_waiting_action_whose_rule_is_gone_is_cancelled(old):
    run = waiting_run(old)
    old_files.change(old, "run", run["id"], {"call": {"procedure": "gone", "arguments": {}}})
    with Session(old) as session:
        assert waiting(session.campaign, run["id"]) is None
        assert any("cancelled" in line for line in session.campaign.bookmark("news"))


def test_a_step_that_reads_another_record_follows_it():
    class Label:
        KINDS = ("pet",)

        def convert(self, entry, before):
            owner = before.find("owner", entry.fields["owner"])
            yield StoredEntry("pet", {"id": entry.fields["id"], "of": owner and owner["name"]})
            if owner:
                yield StoredEntry("collar", {"id": entry.fields["id"]})

    converter = Converter([Label()])
    converter.apply({("pet", "1"): '{"id":"1","owner":"2"}', ("owner", "2"): '{"id":"2","name":"A"}'})
    assert converter.apply({("owner", "2"): '{"id":"2","name":"B"}'})["pet", "1"] == '{"id":"1","of":"B"}'
    assert converter.apply({("owner", "2"): None}) == {
        ("owner", "2"): None,
        ("pet", "1"): '{"id":"1","of":null}',
        ("collar", "1"): None,
    }
