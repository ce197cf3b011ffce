"""Rehearsing fights and journeys: the whole process, and the wait for the window's first figures."""

import json
import time

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.samples import stock_sample
from hexjourney.app.session import Session
from hexjourney.characters.creatures import Group
from hexjourney.combat.encounters import Encounter
from hexjourney.ui.rehearsing.opening import rehearsal_window
from tests.benchmarks.measuring import Figure, application, hexjourney, median_ms

# Corner to corner of the sample's valley, which takes the sample party about ten days.
ROUTE = "4,3", "21,14"


def measure(folder):
    path = folder / "rehearsal.hexj"
    with new_campaign(path) as draft:
        stock_sample(draft)
        draft.put(Encounter(id="0", name="Four bandits", groups=(Group(creature="bandit", count="4"),)))
    results = []

    def whole_process(*options):
        return median_ms(lambda: results.append(json.loads(hexjourney("rehearse", path, *options, "--json"))), 3)

    taken = whole_process("--encounter", "Four bandits", "--runs", 1000)
    yield Figure(
        f"Rehearse 1,000 fights of {results[-1]['turns']['mean']:.1f} turns, whole process", taken, target=5000
    )
    taken = whole_process("--route", *ROUTE, "--runs", 200)
    yield Figure(f"Rehearse 200 journeys of {results[-1]['days']['mean']:.1f} days, whole process", taken, target=5000)
    yield from _in_the_window(path)


def _in_the_window(path):
    from hexjourney.ui.features import open_window

    app = application()
    with Session(path) as session:
        window = open_window(session)
        app.processEvents()
        for work in "First figures after F9, with the workers to start", "First figures of the next rehearsal":
            start = time.perf_counter()
            window.commands["rehearse"].trigger()
            made = rehearsal_window(window)
            while made.rehearser.busy and not made.fight_results.isVisible():
                app.processEvents()
                time.sleep(0.002)
            yield Figure(work, (time.perf_counter() - start) * 1000, target=1000)
            made.cancel()
        window.close()
