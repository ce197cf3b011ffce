"""The GM's frames with the player window open, and the documents of a large campaign."""

import time

from hexjourney.app.session import Session
from hexjourney.core.hexes import Hex, within
from hexjourney.core.journal import Stamp
from hexjourney.operations.revealing import reveal_all
from hexjourney.rulebooks.journey.travel import procedures
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.knowledge import UNKNOWN, VISITED, set_grade
from hexjourney.travel.roster import make_party
from hexjourney.world.features import Feature
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap
from hexjourney.world.terrain import Terrain
from tests.benchmarks.bench_map import make_campaign
from tests.benchmarks.measuring import Figure, application, hexjourney, median_ms, percentile_95
from tests.benchmarks.screen import HEIGHT, WIDTH, virtual_screen
from tests.fighting import PARTY

NOTES = "Landmark: A leaning tower. Rooks circle it.\nHidden 9: A trapdoor.\n" + "The keeper has a tale to tell. " * 8


def large_campaign(path):
    """316x316 with 10,000 features and labels, 5,000 keys and 100,000 journal lines. The party knows nearly all."""
    with Session(make_campaign(path, 316, 10_000)) as session, session.edit("Stock", undoable=False) as draft:
        hex_map = draft.all(HexMap)[0]
        for terrain in draft.all(Terrain):
            draft.put(terrain.but(table="", water=False))
        for feature in draft.all(Feature):
            draft.put(key_at(draft, hex_map.id, feature.hex).but(title=feature.name, text=NOTES))
        party = make_party(draft, "The party", PARTY, hex_map.id, Hex(158, 74))
        reveal_all(draft, party.id, hex_map, VISITED)
        set_grade(draft, party.id, hex_map, within(party.hex, 14), UNKNOWN)
        for watch in range(10_000):
            draft.stamp = Stamp(party.id, watch * 240, hex_map.id, party.hex)
            for line in range(10):
                text = "{who} walks {feet} feet."
                draft.log(
                    "test", "deed" if line else "scene", text, public=text * (line % 2 == 0), who="Ansa", feet=watch
                )
    return path


def frames(path):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from hexjourney.ui.features import open_window
    from hexjourney.ui.players.screen import PlayerScreen

    app, taken = application(), {"Pan": [], "Zoom step": [], "Brush move": [], "watch": [], "players": []}
    with Session(path) as session:
        window = open_window(session)
        window.setGeometry(0, 0, WIDTH, HEIGHT)
        for command in ("players.window", "players.follow.gm", "tool.brush"):
            window.commands[command].trigger()
        screen, view, party = window.part(PlayerScreen), window.map_view, window.workspace.party_id
        # The two overlap on the one virtual screen, so the players' is moved aside only as far as it stays drawn.
        screen.window.setGeometry(WIDTH - 200, HEIGHT - 200, WIDTH, HEIGHT)
        QTest.qWait(1500)

        def timed(work, act, *arguments):
            """Whatever the players' screen does between two inputs counts against the second."""
            start = time.perf_counter()
            act(*arguments)
            while True:
                app.processEvents()
                taken[work].append((time.perf_counter() - start) * 1000)
                if view.frame.finished:
                    return time.sleep(0.008)
                start = time.perf_counter()
                view.update()

        for level in range(14):
            timed("Zoom step", view.zoom, 1.3)
            for step in range(20):
                timed("Pan", view.pan, -16 if step < 10 else 16, 9 if level % 2 else -9)
            point = view.rect().center()
            QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=point)
            for _ in range(20):
                point.setX(point.x() + 12)
                timed("Brush move", QTest.mouseMove, view, point)
            QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=point)
        window.workspace.set_mode("play")
        window.commands["players.follow.party"].trigger()
        QTest.qWait(500)
        for step in range(12):
            call = procedures.take_watch.call(party=party, action="travel", side=1 + step % 2, force=True)
            taken["watch"].append(
                median_ms(lambda call=call: (session.play(party, "Travel", call), app.processEvents()), 1)
            )
            assert not open_watch(session.campaign, party)
            taken["players"].append(median_ms(lambda: (screen.refresh(), app.processEvents()), 1))
            QTest.qWait(400)
        window.close()
    for work in ("Pan", "Zoom step", "Brush move"):
        yield Figure(f"{work} with the player window open, 95th percentile", percentile_95(taken[work]), "ms", 16)
    yield Figure("A watch, saved and drawn, with the player window open", sorted(taken["watch"])[6], "ms", 50)
    yield Figure("The player window then catches up, with 100,000 hexes known", sorted(taken["players"])[6])


def measure(folder):
    path = large_campaign(folder / "large.hexj")
    for work, name, *options in (
        ("Markdown of 100,000 journal lines and 5,000 keys", "a.md"),
        ("The same for the players", "a.md", "--player"),
        ("Gazetteer of 5,000 keys", "a.pdf", "--gazetteer"),
        ("JSON of that campaign", "a.json"),
    ):
        command = ("export", path, folder / name, *options)
        yield Figure(f"{work}, whole process", median_ms(lambda command=command: hexjourney(*command), 1) / 1000, "s")
    with virtual_screen():
        yield from frames(path)
        application().shutdown()
