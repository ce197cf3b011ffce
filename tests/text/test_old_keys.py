"""Keys and journals of format 1."""

import zlib

from hexjourney.app.session import Session
from hexjourney.core.journal import Page, wording
from hexjourney.travel.knowledge import Knowledge
from hexjourney.world.features import HexKey
from hexjourney.world.keys import things
from tests.storage.old_files import FIXTURE, change, copied, stored


def test_each_party_knows_what_it_knew_now_and_at_every_step(tmp_path):
    path = copied(FIXTURE, tmp_path)
    records = stored(path)
    place = next(id for kind, id in records if kind == "key")
    known = next(id for kind, id in records if kind == "knowledge")
    first = "Hidden 9: *Door*. Oak.\r\n- **Secret:** St. Anne\nSecret: [[Tomb|a barrow]] %%14%%\vSecret: Lich"
    second = f"{first}\nSecret: St. Bede"
    ids = ("door", "st", "tomb|a barrow %%14%%\vsecret", f"st~{zlib.crc32(b'St. Bede'):x}")
    change(path, "key", place, {"text": first})
    change(path, "knowledge", known, {"things": {f"{place}#{id}": "seen" for id in ids}})
    change(path, "key", place, {"text": second})

    with Session(path) as session:

        def found():
            ids = session.campaign.get(Knowledge, known).found
            return [thing.text for thing in things(session.campaign.get(HexKey, place)) if thing.id in ids]

        assert session.campaign.get(HexKey, place).text == second
        assert found() == ["Door. Oak.", "a barrow", "St. Bede"]
        session.undo()
        assert found() == ["Door. Oak.", "St. Anne", "a barrow"]
        with session.edit("Add") as draft:
            draft.put(draft.get(HexKey, place).but(text=second))
        assert found() == ["Door. Oak.", "St. Anne", "a barrow"]


def test_the_players_journal_loses_old_comments_and_link_targets(tmp_path):
    path = copied(FIXTURE, tmp_path)
    typed = "We met [[Lich|a hermit]] at [[Mill#Lich]] %%Lich%%\nSecret: Lich"
    lines = [
        {
            "template": "Note: {a}",
            "facts": {"a": "", "said": typed, "typed": typed, "note page": "x"},
            "public": "{said}",
        },
        {"template": "Here: {a}.", "facts": {"a": "Lich's tomb|a barrow <!-- Lich"}, "public": "Here: {a}."},
    ]
    page = next(id for kind, id in stored(path) if kind == "journal")
    change(path, "journal", page, {"lines": lines})
    with Session(path) as session:
        told = [wording(line, players=True) for line in session.campaign.get(Page, page).lines]
    assert told == ["We met a hermit at Mill", "Here: a barrow."]
