"""An attack, and its undo, from the key press to the saved file and the redrawn tracker."""

import statistics
import time
from random import Random

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.session import Session
from hexjourney.combat.fight import STAND_ALONE
from hexjourney.operations.runner import waiting
from hexjourney.rulebooks.journey.creature import JourneyCreature
from hexjourney.world.maps import new_map
from tests.benchmarks.measuring import Figure, application
from tests.fighting import against

_CASES = (("4 against 4", 4, 0), ("4 against 4, 100,000 journal lines", 4, 100_000), ("4 against 36", 36, 0))


def measure(folder):
    for index, (name, foes, lines) in enumerate((*_CASES, ("4 against 196", 196, 0))):
        path = folder / f"fight-{index}.hexj"
        with new_campaign(path) as draft:
            new_map(draft, "Map", 40, 30)
            # With this reach everyone can attack on every turn, and so be timed.
            draft.put(draft.get(JourneyCreature, "bandit").but(reach=500))
            for line in range(lines):
                draft.log("test", "deed", "Line {number} of a long campaign.", number=line)
                if line % 10 == 9:
                    draft.bind_journal()
        with Session(path, Random(1)) as session:
            attack, undo = _timed(session, foes)
        target = 50 if foes < 100 else None
        yield Figure(f"An attack, saved and drawn: {name}", attack, target=target)
        yield Figure(f"Its undo, saved and drawn: {name}", undo, target=target)


def _timed(session, foes):
    """The slowest input of an attack is what she waits for. Each attack is undone, and then rolls anew."""
    from PySide6.QtTest import QTest

    from hexjourney.ui.features import open_window
    from hexjourney.ui.tracker.window import EncounterWindow

    app = application()
    window = open_window(session)
    window.workspace.set_mode("play")
    session.play(STAND_ALONE, "Begin", against(count=str(foes), distance=5))
    tracker = window.part(EncounterWindow).tracker
    tracker.window().resize(1366, 768)
    while tracker.actions_panel.offers[0].reason:
        QTest.keyClick(tracker, "n")
    QTest.qWait(600)

    def drawn(work):
        start = time.perf_counter()
        work()
        app.processEvents()
        return (time.perf_counter() - start) * 1000

    attacks, undos = [], []
    for _ in range(15):
        inputs = [drawn(lambda key=key: QTest.keyClick(tracker, key)) for key in "a\r"]
        if waiting(session.campaign, STAND_ALONE):
            inputs.append(drawn(lambda: QTest.keyClick(tracker.prompt, "4")))
        attacks.append(max(inputs))
        undos.append(drawn(session.undo))
    window.close()
    return statistics.median(attacks), statistics.median(undos)
