"""Launching, and keeping safe, the sample and a campaign ten times a large one."""

import os
import statistics
import subprocess
import sys
import time
from functools import partial
from random import Random

from hexjourney.app.backups import Backups
from hexjourney.app.journal import recent_lines
from hexjourney.app.restoring import deleted_records
from hexjourney.app.session import Session
from hexjourney.characters.creatures import Creature, Group
from hexjourney.combat.encounters import Encounter
from hexjourney.core.journal import Stamp
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.travel.procedures import take_watch
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.party import Party
from hexjourney.travel.roster import enlist
from tests.benchmarks.bench_editor import build
from tests.benchmarks.measuring import Figure, application, hexjourney, median_ms
from tests.benchmarks.screen import running, virtual_screen
from tests.fighting import PARTY

OPENED = {"the player window": "players.window", "the Library": "library", "a rehearsal": "rehearse"}
# Each program says when its first whole frame is on the screen.
FLOOR = """
import numpy, pydantic
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

class Map(pydantic.BaseModel):
    side: int

class View(QWidget):
    def paintEvent(self, event):
        cells = numpy.random.default_rng(1).integers(2**24, size=(Map(side=100).side,) * 2, dtype="u4")
        pixels = cells.repeat(10, 0).repeat(18, 1)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, QImage(pixels.data, 1800, 1000, QImage.Format.Format_RGB32))
        QTimer.singleShot(0, lambda: print(flush=True))

app, view = QApplication([]), View()
view.resize(1728, 972)
view.show()
app.exec()
"""
APP = """
import sys
from PySide6.QtCore import QTimer
from hexjourney.cli.main import main
from hexjourney.ui.canvas.map_view import MapView

def painted(self, event, paint=MapView.paintEvent):
    paint(self, event)
    QTimer.singleShot(0, lambda: print(flush=True))

MapView.paintEvent = painted
main(sys.argv[1:])
"""


def launch_ms(*arguments):
    taken = []
    for _ in range(7):
        start = time.perf_counter()
        with running(sys.executable, "-c", *arguments, stdout=subprocess.PIPE) as process:
            assert process.stdout.readline()
            taken.append((time.perf_counter() - start) * 1000)
    return statistics.median(taken)


def build_large(path):
    build(path)
    with Session(path) as session, session.edit("Fill", undoable=False) as draft:
        party = draft.get(Party, "party")
        enlist(draft, party.id, PARTY)
        draft.put(Encounter(id="road", name="Bandits on the road", groups=(Group(creature="bandit", count="4"),)))
        for number in range(2000):
            draft.put(Creature(id=draft.new_id(), name=f"Beast {number}"))
        for line in range(100_000):
            draft.stamp = Stamp("party", line // 10 * 240)
            draft.log(
                "test",
                "deed",
                "{who} pays {cost} energy.",
                who=f"Walker {line}",
                cost=Sum.of(("Watch", 1), ("Forest", 2)),
            )


def on_the_command_line(name, path):
    commands = {"`info`": ["info"], "`check`": ["check"]}
    commands["`rehearse`, 1,000 fights"] = ["rehearse", "--encounter", "Bandits on the road"]
    for suffix in "png", "svg", "pdf", "md", "json", "csv":
        commands[f"`export` as {suffix}"] = ["export", path.with_suffix(f".{suffix}")]
    for work, (command, *options) in commands.items():
        yield Figure(f"{work}, {name}", median_ms(partial(hexjourney, command, path, *options), 1))


def in_the_window(name, path, goal):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from hexjourney.ui.features import open_window

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = application()
    with Session(path, Random(1)) as session:
        window = open_window(session)
        window.resize(1920, 1080)
        workspace, view = window.workspace, window.map_view
        workspace.set_mode("play")
        party = workspace.party
        workspace.go_to(party.map, party.hex)
        QTest.qWait(1500)

        def drawn(work, act, repeats=1, target=None):
            return Figure(f"{work}, {name}", median_ms(lambda: (act(), app.processEvents()), repeats), target=target)

        def click(at):
            view.centre_on(at)
            QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.point_of(at).toPoint())

        def scout():
            if open_watch(session.campaign, party.id):
                session.undo()
            session.play(party.id, "Scout", take_watch.call(party=party.id, action="scout"))

        yield drawn("The first watch", scout)
        yield drawn("A watch", scout, 7, 50)
        yield drawn("An undo", session.undo, 5, 50)
        session.jump_to(0)
        yield drawn("Click a far hex for a route", partial(click, workspace.hex_map.numbered(*goal)))
        for work, command in OPENED.items():
            yield drawn(f"Open {work}", window.commands[command].trigger)
        window.close()


def measure(folder):
    sample, large = folder / "sample.hexj", folder / "large.hexj"
    hexjourney("new", sample, "--sample")
    build_large(large)
    with virtual_screen():
        floor = launch_ms(FLOOR)
        for mode in "prepare", "play":
            with Session(sample) as session:
                session.campaign.set_bookmarks({"focus": [mode, "", ""]})
            yield Figure(
                f"Launch to a usable map, the sample, in {mode.title()}",
                launch_ms(APP, sample),
                "ms",
                2.5 * floor,
                floor,
            )
        yield Figure("Launch to a usable map, the huge campaign", launch_ms(APP, large), "ms", None, floor)
    for name, path, goal in ("the sample", sample, (14, 12)), ("the huge campaign", large, (1012, 1006)):
        yield from on_the_command_line(name, path)
        yield from in_the_window(name, path, goal)
    with Session(large) as session:
        for name, work in {
            "A backup or checkpoint": lambda: Backups(session.database).checkpoint("Benchmark"),
            "Search the journal for one line": lambda: recent_lines(
                session.campaign, "", 60, "walker 12345", fights=True
            ),
            "Search the journal for an absent word": lambda: recent_lines(
                session.campaign, "", 60, "dragon", fights=True
            ),
            "List what was deleted": lambda: deleted_records(session),
        }.items():
            yield Figure(f"{name}, the huge campaign", median_ms(work, 3))
