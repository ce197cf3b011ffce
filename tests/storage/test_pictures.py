import shutil
from random import Random

import pytest

from hexjourney.app.checking import faults_in
from hexjourney.app.folders import picture_folder
from hexjourney.app.session import Session
from hexjourney.core.errors import Refusal
from hexjourney.core.pictures import Picture, content_of, put_picture
from hexjourney.storage import pictures
from hexjourney.world.maps import HexMap

CONTENT = Random(1).randbytes(3_000_000)


def add(session, content=CONTENT):
    with session.edit("Add") as draft:
        return put_picture(draft, "Scan", "png", content)


def room_taken(path):
    return sum(file.stat().st_size for file in path.parent.glob(f"{path.name}*"))


def test_a_picture_is_stored_once_and_costs_the_history_nothing(campaign_path):
    with Session(campaign_path) as session:
        empty = room_taken(campaign_path)
        session.history.cap = 100_000
        with session.edit("Rename") as draft:
            draft.put(draft.all(HexMap)[0].but(name="Renamed"))
        assert add(session) == add(session)
        assert [step.label for step in session.history.steps()] == ["Rename", "Add"]
        assert room_taken(campaign_path) < empty + 3_200_000


def test_removing_it_gives_the_space_back_and_still_undoes_after_a_restart(campaign_path):
    empty = room_taken(campaign_path)
    with Session(campaign_path) as session:
        picture = add(session)
        with session.edit("Remove") as draft:
            draft.delete(Picture, picture.id)
    assert room_taken(campaign_path) < empty + 50_000
    with Session(campaign_path) as session:
        session.undo()
    shutil.rmtree(picture_folder().path)
    with Session(campaign_path) as session:
        assert content_of(session.campaign, picture) == CONTENT


def test_on_another_computer_a_picture_brought_back_is_named_as_missing_until_she_adds_it(campaign_path):
    with Session(campaign_path) as session:
        picture = add(session)
        session.undo()
        shutil.rmtree(picture_folder().path)
        session.redo()
        assert content_of(session.campaign, picture) is None
        assert "“Scan” is missing" in faults_in(session)[0]
        assert add(session) == picture
        assert (content_of(session.campaign, picture), faults_in(session)) == (CONTENT, [])


def test_past_the_limit_a_picture_is_refused(session, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_BYTES", 4_000_000)
    add(session)
    with pytest.raises(Refusal, match="2 GB"):
        add(session, CONTENT[1:])
    assert len(session.campaign.all(Picture)) == 1
