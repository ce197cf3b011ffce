"""Kills the running app at random moments: `python -m tests.endurance.kills [KILLS] [SEED]`."""

import hashlib
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.checking import faults_in
from hexjourney.app.samples import stock_sample
from hexjourney.app.session import Session
from hexjourney.core.shipped import shipped
from tests.endurance.playing import do_something

KILLS_A_CAMPAIGN = 10


def digest(session):
    state = [*session.campaign.bodies(), *session.database.sql.execute("SELECT number, undone FROM steps")]
    return hashlib.sha1(repr(state).encode()).hexdigest()


def victim(path, seed):
    """Plays in the real window, and prints each state just before it is committed and again once it is drawn."""
    from hexjourney.ui.features import open_window
    from tests.benchmarks.measuring import application

    app, random = application(), Random(seed)
    session = Session(path, random)
    window = open_window(session)
    window.workspace.set_mode("play")
    session.database.file.sql.set_trace_callback(lambda sql: sql == "COMMIT" and print("committing", flush=True))
    doing = "editing"
    while True:
        app.processEvents()
        print("shown", digest(session), doing, flush=True)
        doing = do_something(session, random)


def kill_once(path, random):
    """Returns what the app was doing, and whether it left a transaction half written."""
    seed = random.randrange(10**9)
    before = path.with_name("before.hexj")
    before.write_bytes(path.read_bytes())
    command = [sys.executable, "-c", f"from tests.endurance.kills import *; victim(Path({str(path)!r}), {seed})"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=shipped("maps").parent) as process:
        lines = [process.stdout.readline() for _ in range(random.randint(3, 60))]
        # Half of the kills aim at a commit, which is otherwise a small target.
        aimed = random.random() < 0.5
        while aimed and lines[-1] not in ("committing\n", ""):
            lines.append(process.stdout.readline())
        time.sleep(0 if aimed else random.uniform(0, 0.05))
        assert process.poll() is None, "the app stopped by itself"
        process.kill()
        shown = [line.split() for line in lines + process.stdout.readlines() if line.startswith("shown")]
    journal = Path(f"{path}-journal")
    torn = journal.exists() and journal.read_bytes()[:8].strip(b"\0") != b""
    with Session(path) as session:
        assert faults_in(session) == []
        found = digest(session)
    if found != shown[-1][1]:
        # The kill came between a commit and its drawing, so the file must hold exactly one action more.
        replay = Random(seed)
        with Session(before, replay) as session:
            for _ in shown:
                do_something(session, replay)
            assert found == digest(session), "the file is at neither the last action shown nor the next"
    return shown[-1][2], torn


def massacre(folder, kills, seed):
    random, tally = Random(seed), Counter()
    for kill in range(kills):
        path = folder / f"campaign {kill // KILLS_A_CAMPAIGN}.hexj"
        if not path.exists():
            with new_campaign(path) as draft:
                stock_sample(draft)
        doing, torn = kill_once(path, random)
        tally.update([doing] + ["inside a commit"] * torn)
    return tally


if __name__ == "__main__":
    kills, seed = (int(word) for word in [*sys.argv[1:], *("200", "1")[len(sys.argv) - 1 :]])
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HEXJOURNEY_HOME"] = folder
        print(f"{kills} kills, and nothing lost:", dict(massacre(Path(folder), kills, seed)))
