"""The fixture holds every kind of record of format 1, a history, and an open fight in each system."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from hexjourney.app.checking import faults_in
from hexjourney.app.session import Session
from hexjourney.combat.fight import Fight
from hexjourney.core.kinds import kind_named
from hexjourney.operations.runner import waiting
from hexjourney.travel.party import Party
from tests.endurance.playing import play_on
from tests.scripted import contents


@pytest.fixture
def released(tmp_path):
    with Session(
        Path(shutil.copy(Path(__file__).parent.parent / "fixtures/format-1.hexj", tmp_path)), Random(1)
    ) as made:
        yield made


def holds(new, old):
    """A later release may add fields, but must keep every stored value."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_it_opens_whole(released):
    assert faults_in(released) == []
    for (kind, id), body in contents(released).items():
        assert holds(json.loads(released.campaign.get(kind_named(kind), id).model_dump_json()), json.loads(body))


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
