import shutil
from random import Random

import pytest

from hexjourney.app.checking import faults_in
from hexjourney.app.folders import picture_folder
from hexjourney.app.restoring import deleted_records, restore_record
from hexjourney.app.session import Session
from hexjourney.characters.character import Character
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


def portray(session, *ids, content=CONTENT):
    with session.edit("Portrait") as draft:
        picture = put_picture(draft, "Face", "png", content)
        for id in ids:
            draft.put(Character(id=id, name=id, portrait=picture.id))
    return picture


def test_a_replaced_portrait_gives_its_space_back_but_an_icon_stays(campaign_path):
    empty = room_taken(campaign_path)
    with Session(campaign_path) as session:
        icon = add(session, b"icon")
        portray(session, "Oss")
        portray(session, "Oss", content=b"icon")
        last = portray(session, "Oss", content=b"last")
        assert [picture.id for picture in session.campaign.all(Picture)] == [icon.id, last.id]
    assert room_taken(campaign_path) < empty + 50_000


def test_a_picture_goes_with_its_last_use_and_comes_back_with_any(campaign_path):
    with Session(campaign_path) as session:
        picture = portray(session, "Oss", "Ida", content=b"twins")
        for id in "Oss", "Ida":
            assert session.campaign.all(Picture) == [picture]
            with session.edit("Delete") as draft:
                draft.delete(Character, id)
        assert session.campaign.all(Picture) == []
        restore_record(session, deleted_records(session)[-1])
        assert session.campaign.get(Character, "Oss").portrait == picture.id
        assert (content_of(session.campaign, picture), faults_in(session)) == (b"twins", [])
