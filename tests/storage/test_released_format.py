"""The fixture holds every kind of record of format 1, a history, and an open fight in each system."""

import json
from random import Random

import pytest

from hexjourney.app.checking import faults_in, record_faults
from hexjourney.app.session import Session
from hexjourney.combat.fight import Fight
from hexjourney.operations.runner import waiting
from hexjourney.operations.starting_library import starting_library
from hexjourney.storage.conversion import Conversion
from hexjourney.storage.library_update import released_library
from hexjourney.travel.party import Party
from tests.endurance.playing import play_on
from tests.scripted import contents
from tests.storage import old_files


@pytest.fixture
def released(tmp_path):
    with Session(old_files.copied(old_files.FIXTURE, tmp_path), Random(1)) as made:
        yield made


@pytest.fixture(params=["fixture", "five-days.hexj", "cliff-and-split.hexj"])
def old(request, tmp_path):
    """A file that stays in format 1, and a session on an upgraded copy."""
    name = request.param
    source = old_files.FIXTURE if name == "fixture" else request.getfixturevalue("samples") / "format-1" / name
    (tmp_path / "old").mkdir()
    with Session(old_files.copied(source, tmp_path), Random(1)) as session:
        yield old_files.copied(source, tmp_path / "old"), session


def texts_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return {text for part in parts for text in texts_in(part)}
    return {value} if isinstance(value, str) else set()


def test_it_opens_whole(old):
    path, session = old
    assert faults_in(session) == []
    before, after = old_files.stored(path), contents(session)
    kept = texts_in([json.loads(body) for body in after.values()])
    shipped = released_library(1)
    for key, body in before.items():
        if body != shipped.get(key):
            fields = json.loads(body)
            assert {fields.get(name) or "" for name in ("name", "title", "text", "notes")} <= kept, key
    for kind in "map", "chunk", "key", "zone", "feature", "path", "party", "knowledge", "journal", "character":
        assert {key for key in before if key[0] == kind} <= after.keys()
    for key in (key for key in before if key[0] == "journal"):
        assert len(json.loads(after[key])["lines"]) == len(json.loads(before[key])["lines"])


def test_each_moment_of_its_history_is_that_moment_converted(old):
    path, session = old
    steps = old_files.rows(path, "SELECT number, label FROM steps ORDER BY number")
    assert [(step.number, step.label) for step in session.history.steps()][: len(steps)] == steps
    end, present = contents(session), session.history.present()
    library = {(record.KIND, record.id) for record in starting_library()}
    for number in (steps[-1][0], steps[len(steps) // 2][0], 0):
        session.jump_to(number)
        converted = Conversion(1, old_files.at_step(path, number), update_library=False).records
        hers = {key: text for key, (_, text) in converted.items() if key not in library}
        assert {key: text for key, text in contents(session).items() if key not in library} == hers
        assert record_faults(session.campaign) == []
    session.jump_to(present)
    assert contents(session) == end


def test_its_history_undoes_and_redoes(released):
    end = contents(released)
    undone = sum(1 for _ in iter(released.undo, None))
    assert (undone > 10, released.campaign.all(Fight), faults_in(released)) == (True, [], [])
    for _ in range(undone):
        released.redo()
    assert contents(released) == end


def test_its_waiting_roll_and_its_fights_play_on(released):
    campaign = released.campaign
    assert waiting(campaign, campaign.all(Party)[0].id).prompt.kind == "roll"
    assert sorted(fight.system for fight in campaign.all(Fight)) == ["indivisible", "jorune", "journey", "opend20"]
    for fight in campaign.all(Fight):
        while campaign.find(Fight, fight.id):
            play_on(released, fight.party, released.random)
    assert faults_in(released) == []


def test_the_window_opens_on_it(released, show):
    assert show(released).workspace.party.name == "The Lantern Company"
