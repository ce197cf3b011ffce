"""A quiet watch from the click to the saved file and the redrawn window, routes, and the rules with no window."""

import statistics
import time
from functools import partial
from random import Random

import numpy as np

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.session import Session
from hexjourney.core import layers
from hexjourney.core.hexes import Hex, neighbour
from hexjourney.rulebooks.journey.travel.roads import step_costs
from hexjourney.travel.party import Party
from hexjourney.travel.roster import make_party
from hexjourney.world.maps import new_map, palette_number
from hexjourney.world.routes import Traveller, find_route
from hexjourney.world.terrain import Terrain
from tests.benchmarks.measuring import Figure, application, median_ms
from tests.travelling import HOME, READY, SOUTH, Land, cover, watch_of


def measure(folder):
    for lines in 0, 100_000:
        path = folder / f"watch-{lines}.hexj"
        with new_campaign(path) as draft:
            hex_map = new_map(draft, "Map", 40, 30)
            cover(draft, "forest")
            draft.put(draft.get(Terrain, "forest").but(table=""))
            make_party(draft, "Party", READY, hex_map.id, HOME)
            for line in range(lines):
                draft.log("test", "deed", "Line {number} of a long campaign.", number=line)
                if line % 10 == 9:
                    draft.bind_journal()
        with Session(path, Random(1)) as session:
            watch, undo = _clicked(session)
        journal = f", {lines:,} journal lines" if lines else ""
        yield Figure(f"A quiet watch, saved and drawn{journal}", watch, target=50)
        yield Figure(f"Its undo, saved and drawn{journal}", undo, target=50)
    yield from _routes()


def _clicked(session):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from hexjourney.ui.features import open_window

    app = application()
    window = open_window(session)
    window.resize(1366, 768)
    window.workspace.set_mode("play")
    QTest.qWait(800)

    def drawn(work):
        start = time.perf_counter()
        work()
        app.processEvents()
        return (time.perf_counter() - start) * 1000

    def click():
        (party,), view = session.campaign.all(Party), window.map_view
        QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.point_of(neighbour(party.hex, SOUTH)).toPoint())
        assert watch_of(session.campaign.get(Party, party.id)) == watch_of(party) + 1

    watches, undos = [], []
    for _ in range(5):
        watches += [drawn(click) for _ in range(3)]
        undos += [drawn(window.commands["undo"].trigger) for _ in range(3)]
    window.close()
    return statistics.median(watches), statistics.median(undos)


def _routes():
    """On noise, where every hex differs from its neighbours. Each figure is the slowest aim's."""
    land = Land(size=(1000, 1000))
    kinds = [palette_number(land.draft, land.map_id, id) for id in ("plains", "forest", "hills", "swamp", "mountains")]
    noise = np.random.default_rng(1).choice(kinds, (1000, 1000))
    layers.write(land.draft, land.map.layer("terrain"), land.map.bounds, noise)
    hex_at = land.map.layout.hex
    for name, start, goal, target in (
        ("of 50 hexes", Hex(500, 250), Hex(550, 230), 16),
        ("across 1000x1000", hex_at(1, 1), hex_at(1000, 1000), 700),
    ):
        travellers = [
            Traveller(costs=step_costs(land.draft, aim, 2, False)) for aim in ("fastest", "safest", "easiest")
        ]
        taken = [median_ms(partial(find_route, land.draft, land.map, start, goal, each), 3) for each in travellers]
        yield Figure(f"A route {name}", max(taken), target=target)
