import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.samples import stock_sample
from hexjourney.app.session import Session
from hexjourney.core.prompts import RealDice
from hexjourney.operations.runner import waiting
from hexjourney.rulebooks.journey.travel.procedures import take_watch
from hexjourney.travel.party import Party
from tests.benchmarks.screen import running
from tests.endurance.kills import digest, massacre
from tests.endurance.monkey import SKIPPED, Monkey, rampage, settle
from tests.endurance.playing import play_on
from tests.fighting import against
from tests.travelling import watch_of


def test_a_killed_app_keeps_every_action_that_it_showed(tmp_path):
    assert massacre(tmp_path, 4, seed=1).total() >= 4


@pytest.mark.qt_no_exception_capture
def test_a_monkey_meets_no_exception_and_undoes_to_the_start(qapp, tmp_path):
    assert len(rampage(tmp_path, 500, seed=1, rounds=2)) == 2


def test_running_every_command_again_leaves_no_more_widgets(session, show):
    with session.edit("Sample", undoable=False) as draft:
        stock_sample(draft)
    window = show(session)
    monkey, counts = Monkey(window, 1), []
    for _ in range(3):
        for id, command in window.commands.table.items():
            if not id.startswith(SKIPPED):
                window.workspace.set_mode(command.mode or "play")
                window.commands[id].trigger()
                settle()
                monkey.tidy(collect=False)
        monkey.tidy()
        counts.append(len(QApplication.allWidgets()))
    assert counts[2] <= max(counts[:2])


def play_until_killed(path):
    """Ten watches and three combat actions, and then a fourth that waits for real dice."""
    session = Session(Path(path), Random(12))
    party = session.campaign.all(Party)[0]
    for _ in range(10):
        session.play(party.id, "Rest", take_watch.call(party=party.id, action="rest"))
    session.play(party.id, "Fight", against(party=party.id, count="8", distance=5, board=False))
    for _ in range(3):
        play_on(session, party.id, session.random)
    with session.edit("Real dice") as draft:
        draft.put(RealDice(sides=("party", "foes")))
    while not ((run := waiting(session.campaign, party.id)) and run.prompt.kind == "roll"):
        play_on(session, party.id, session.random)
    print(digest(session), flush=True)
    time.sleep(60)


def test_a_kill_in_mid_roll_keeps_the_clock_energy_journal_and_prompt(tmp_path):
    with new_campaign(path := tmp_path / "night.hexj") as draft:
        stock_sample(draft)
    code = f"from tests.endurance.test_endurance import *; play_until_killed({str(path)!r})"
    with running(sys.executable, "-c", code, stdout=subprocess.PIPE, text=True) as process:
        shown = process.stdout.readline().strip()
    with Session(path) as session:
        party = session.campaign.all(Party)[0]
        assert (digest(session), watch_of(party), waiting(session.campaign, party.id).prompt.kind) == (
            shown,
            12,
            "roll",
        )
