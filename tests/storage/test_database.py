import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from hexjourney.app.journal import recent_lines, write_note
from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Page
from hexjourney.storage.connections import address
from hexjourney.storage.errors import NotSaved
from hexjourney.world.maps import HexMap
from tests.scripted import contents


def with_pragma(path, pragma):
    with closing(sqlite3.connect(path)) as sql:
        sql.execute(f"PRAGMA {pragma}")


def scribble(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * 8192 + content[12288:])


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda path: path.write_text("0101 forest\n" * 200), "not a Hexjourney campaign"),
        (lambda path: path.write_bytes(b""), "not a Hexjourney campaign"),
        (lambda path: with_pragma(path, "application_id = 7"), "not a Hexjourney campaign"),
        (lambda path: with_pragma(path, "user_version = 99"), "newer Hexjourney"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:-10]), "cut short"),
        (scribble, "damaged"),
    ],
)
def test_a_failed_open_names_the_cause_and_leaves_the_file_untouched(campaign_path, spoil, why):
    spoil(campaign_path)
    before = campaign_path.read_bytes()
    with pytest.raises(Refusal, match=why):
        Session(campaign_path)
    assert campaign_path.read_bytes() == before
    assert list(campaign_path.parent.iterdir()) == [campaign_path]


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(Refusal, match="no campaign file"):
        Session(tmp_path / "absent.hexj")
    assert not list(tmp_path.iterdir())


def test_an_open_campaign_can_be_neither_opened_again_nor_overwritten(campaign_path, session):
    with Session(campaign_path):
        with pytest.raises(Refusal, match="open in another"):
            Session(campaign_path)
        with pytest.raises(Refusal, match="open in another"):
            session.database.copy_to(campaign_path)


@pytest.mark.parametrize(
    ("fail", "why"),
    [
        (lambda session: session.database.file.sql.execute("PRAGMA max_page_count = 1"), "disk is full"),
        (lambda session: session.database.file.sql.execute("PRAGMA query_only = ON"), "read-only"),
        (lambda session: session.path.unlink(), "moved, replaced or deleted"),
    ],
)
def test_a_failed_save_changes_nothing_and_the_campaign_can_go_elsewhere(campaign_path, tmp_path, fail, why):
    with Session(campaign_path) as session:
        before = contents(session)
        fail(session)
        with pytest.raises(NotSaved, match=why), session.edit("Rename") as draft:
            draft.put(draft.all(HexMap)[0].but(name="x" * 100_000))
        assert session.campaign.all(HexMap)[0].name == "Test map"
        session.database.copy_to(tmp_path / "elsewhere.hexj")
    with Session(tmp_path / "elsewhere.hexj") as copy:
        assert contents(copy) == before


def test_a_commit_waits_for_the_drive_itself(campaign_path):
    with Session(campaign_path) as session:
        asked = [
            session.database.file.sql.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")
        ]
    assert asked == [(1,), (3,)]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\attic\games\a b.hexj"), "file:////attic/games/a%20b.hexj?mode=rw"),
        (PureWindowsPath(r"C:\games\a.hexj"), "file:///C:/games/a.hexj?mode=rw"),
        (PurePosixPath("/games/who? #1.hexj"), "file:///games/who%3F%20%231.hexj?mode=rw"),
    ],
)
def test_an_address_never_names_a_host(path, uri):
    assert address(path, "mode=rw") == uri


@pytest.mark.parametrize("sought", ["élodie's", "d8+d6", '"run":', "second", "100%", "east_gate", "?"])
def test_the_journal_is_compressed_and_still_searched(session, sought):
    text = 'Élodie\'s d8+d6 says "Run":\nsecond, 100% at east_gate? ' * 50
    with session.edit("Note") as draft:
        write_note(draft, None, None, text, shared=False)
    assert len(recent_lines(session.campaign, "", 10, sought, fights=True)[0]) == 1
    assert session.campaign.latest(Page, 1, words=["dragon"]) == []
    size = session.database.value("SELECT length(words) + length(body) FROM records WHERE kind = 'journal'")
    assert size < len(text) / 3
