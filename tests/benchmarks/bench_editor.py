"""Preparing a map of the largest size, with 20,000 keys and 10,000 icons, through the real window."""

import time
from itertools import count
from random import Random

import numpy as np

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.session import Session
from hexjourney.core import layers
from hexjourney.core.hexes import Bounds, Hex
from hexjourney.travel.party import Party
from hexjourney.world.clips import Area
from hexjourney.world.features import Feature
from hexjourney.world.keys import blank_key
from hexjourney.world.maps import new_map, palette_number
from hexjourney.world.zone_editing import ZoneTemplate, apply_template
from tests.benchmarks.measuring import Figure, application, median_ms

WORDS = "moss tower ford wolf barrow salt ember reed crow quarry hollow lantern thorn mere cairn".split()  # noqa: SIM905


def build(path):
    random = Random(1)
    with new_campaign(path) as draft:
        hex_map = new_map(draft, "Vast", 2000, 2000)
        numbers = [palette_number(draft, hex_map.id, id) for id in ("plains", "forest", "hills", "swamp")]
        cells = np.random.default_rng(1).choice(numbers, (200, 200)).repeat(10, 0).repeat(10, 1)
        layers.write(draft, hex_map.layer("terrain"), hex_map.bounds, cells)
        places = [hex_map.layout.hex(1 + n % 2000, 1 + n // 2000) for n in random.sample(range(2000**2), 20_000)]
        for index, at in enumerate(places):
            text = " ".join(random.choices(WORDS, k=60))
            draft.put(blank_key(hex_map.id, at).but(title=f"Site {index}", text=f"Landmark: {text}"))
            if index % 2:
                draft.put(Feature(id=draft.new_id(), map=hex_map.id, hex=at, icon="ruin", name=f"Ruin {index}"))
            if index < 1000:
                apply_template(draft, hex_map.id, at, draft.get(ZoneTemplate, "lair"))
        draft.put(Party(id="party", name="Party", map=hex_map.id, hex=hex_map.layout.hex(1000, 1000)))
    return places


def measure(folder):
    from hexjourney.ui.features import open_window
    from hexjourney.ui.map_editor.finder import Finder
    from hexjourney.ui.map_editor.hex_panel import HexPanel
    from hexjourney.ui.map_editor.selection import Selection
    from hexjourney.world.paths import route_leg

    app, path = application(), folder / "editor.hexj"
    places, turn = build(path), count()
    with Session(path) as session:
        window = open_window(session)
        window.resize(1920, 1080)
        workspace, panel, finder = window.workspace, window.part(HexPanel), window.part(Finder)
        hex_map = workspace.hex_map
        workspace.go_to(hex_map.id, places[0])

        def shown(name, work, target):
            def drawn():
                work()
                app.processEvents()

            return Figure(f"{name}, 2000x2000 with 20,000 keys", median_ms(drawn), target=target)

        start = time.perf_counter()
        while time.perf_counter() - start < 0.5:
            app.processEvents()
        for tab in ("land", "zones", "key"):
            panel.tab(tab)
            yield shown(f"Show a hex's {tab} tab", lambda: workspace.select(places[next(turn)]), 50)
        text = panel.tab("key").text
        yield shown("Save a key", lambda: (text.box.insertPlainText("x"), text.finish()), 50)

        def search(words):
            finder.search.box.setText(words)
            finder.search.refresh()

        finder.show_list("search")
        yield shown("Search for a common word", lambda: search("lantern"), 100)
        yield shown("Search for an absent word", lambda: search("basilisk"), 100)
        finder.show_list("keyed")
        yield shown("List the keyed hexes", finder.keyed.refresh, 100)
        yield shown("Sort them by terrain", lambda: finder.keyed.model.sort(2), 200)
        finder.show_list("unkeyed")
        finder.unkeyed.steps.setValue(18)
        yield shown("List unkeyed hexes within 18 watches", finder.unkeyed.refresh, 50)
        finder.hide()
        ends = hex_map.layout.hex(1000, 1000), hex_map.layout.hex(1030, 1010)
        yield shown("Route a road of 30 hexes", lambda: route_leg(session.campaign, hex_map, "road", *ends), 16)
        selection = window.part(Selection)
        selection.select(Area.box(hex_map.layout, Bounds(900, 900, 100, 100)))
        yield shown("Move 100x100 hexes", lambda: selection.move(Hex(3, 1)), 250)
        window.close()
