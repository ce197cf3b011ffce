"""The map beside Tiled: the same noise maps and art, real input, and the time until the pixels are final.

It needs Linux with Xvfb, openbox, xdotool and Tiled.
"""

import base64
import os
import statistics
import subprocess
import sys
import time
import zlib
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.session import Session
from hexjourney.core import layers
from hexjourney.presentation.map_scene import looks
from hexjourney.render.art import GLYPHS, ICONS, swatch_image
from hexjourney.world.features import Feature, Label
from hexjourney.world.maps import HexMap, new_map, palette_number
from tests.benchmarks.measuring import Figure, application, hexjourney, median_ms, percentile_95
from tests.benchmarks.screen import HEIGHT, WIDTH, megabytes, running, virtual_screen

# For each side of a map, how many times Tiled's speed is wanted for a redraw or a pan, a fill and a PNG.
RATIOS = {100: (None, 2, 1.5), 316: (2, 10, 2), 1000: (10, 100, 2)}
# Tiled's own Fit Map in View stops at 12%, and choosing a tile otherwise takes a click in its tileset panel.
TILED_SCRIPT = """
tiled.registerAction("Whole", function () {
    const side = tiled.activeAsset.width, view = tiled.mapEditor.currentMapView;
    view.scale = 900 / (side * 28);
    view.centerOn(side * 12, side * 14);
}).shortcut = "F10";
tiled.registerAction("Brush", function () {
    const brush = new TileMap(), layer = new TileLayer();
    brush.setSize(1, 1);
    const edit = layer.edit();
    edit.setTile(0, 0, tiled.activeAsset.tilesets[0].tile(%d));
    edit.apply();
    brush.addLayer(layer);
    tiled.mapEditor.currentBrush = brush;
}).shortcut = "F12";
tiled.extendMenu("Edit", [{action: "Whole"}, {action: "Brush"}]);
""".replace("%d", str(GLYPHS.index("forest")))


class Keys(NamedTuple):
    setup: list
    fit: tuple
    fill: list


OURS = Keys([], ("Control_L", "0"), ["f"])
# Tiled's grid is turned off, since ours draws none from so far away.
TILEDS = Keys([("Control_L", "g")], ("F10",), ["F12", "f"])


def noise(side):
    """Islands of every terrain in one that covers a little over half of the map, and the strip that is clicked."""
    field = ndimage.gaussian_filter(np.random.default_rng(side).random((side, side)), 3)
    height = field.argsort(None).argsort().reshape(side, side) / side**2
    terrain = np.where(height < 0.55, 2, 1 + (height - 0.55) / 0.45 * len(GLYPHS)).astype(int)
    terrain[side * 46 // 100 : side * 54 // 100] = 2
    return terrain


def make_campaign(path, side, features=0):
    random = np.random.default_rng(1)
    with new_campaign(path) as draft:
        hex_map = new_map(draft, "Noise", side, side)
        for terrain in GLYPHS:
            palette_number(draft, hex_map.id, terrain)
        layers.write(draft, hex_map.layer("terrain"), hex_map.bounds, noise(side))
        for number, (column, row) in enumerate(random.integers(1, side + 1, (features, 2)).tolist()):
            where = {"id": draft.new_id(), "map": hex_map.id, "hex": hex_map.layout.hex(column, row)}
            if number % 2:
                draft.put(Feature(**where, icon=ICONS[number // 2 % len(ICONS)], name=f"Site {number}"))
            else:
                size = "large" if number % 100 == 0 else "medium" if number % 10 == 0 else "small"
                draft.put(Label(**where, text=f"Place {number}", size=size))
    return path


def make_tmx(path, campaign, side):
    with Session(campaign) as session:
        palette = looks(session.campaign, session.campaign.all(HexMap)[0].id)[1:]
    for number, look in enumerate(palette):
        swatch_image(look, 32).copy(0, 2, 32, 28).save(str(path.with_name(f"{number}.png")))
    tiles = "".join(f'<tile id="{n}"><image width="32" height="28" source="{n}.png"/></tile>' for n in range(20))
    cells = base64.b64encode(zlib.compress(noise(side).astype("<u4").tobytes())).decode()
    size, tile = f'width="{side}" height="{side}"', 'tilewidth="32" tileheight="28"'
    path.write_text(
        f'<map version="1.8" orientation="hexagonal" {size} {tile} hexsidelength="16" staggeraxis="x"'
        f' staggerindex="odd"><tileset firstgid="1" name="art" {tile} tilecount="20" columns="0">{tiles}</tileset>'
        f'<layer id="1" name="Land" {size}><data encoding="base64" compression="zlib">{cells}</data></layer></map>'
    )
    return path


def drive(screen, command, keys):
    """Milliseconds for a redraw, a pan and a fill, and megabytes, in one program."""
    with running(*command, stdout=subprocess.DEVNULL) as process:

        def settled(*presses):
            for names in presses:
                screen.keys(*names)
                screen.wait_for(process)

        screen.fill_with(process)
        screen.move(WIDTH // 2, HEIGHT // 2)
        settled(*keys.setup, keys.fit)
        memory, redraws = megabytes(process), []
        for _ in range(7):
            settled(*[("Control_L", "equal")] * 2)
            redraws.append(screen.answer_ms(lambda: screen.keys(*keys.fit)))
        screen.button(2, True)
        # The map is first dragged partly out of view, so that each step brings some of it back.
        for step in (20, 40, 400):
            screen.move(WIDTH // 2 + step, HEIGHT // 2 + step)
            screen.wait_for(process)
        pans = [
            screen.answer_ms(lambda step=step: screen.move(WIDTH // 2 + step, HEIGHT // 2 + step), 0.25)
            for step in range(360, 79, -40)
        ]
        screen.button(2, False)
        # Tiled works out a fill when the pointer comes over the area, so the move is timed with the click.
        screen.move(WIDTH - 100, 60)
        settled(keys.fit, *zip(keys.fill))
        fills = []
        while len(fills) < 3 and sum(fills) < 5000:
            if fills:
                screen.move(WIDTH - 100, 60)
                settled(("Control_L", "z"))
            fills.append(screen.answer_ms(lambda: (screen.move(850 + 30 * len(fills), 572), screen.button(1)), 1))
        return *map(statistics.median, (redraws, pans, fills)), memory


def beside_tiled(screen, folder, side):
    campaign = make_campaign(folder / f"{side}.hexj", side)
    tmx, out = make_tmx(folder / f"{side}.tmx", campaign, side), folder / "out.png"
    ours = drive(screen, [sys.executable, "-m", "hexjourney", campaign], OURS)
    theirs = drive(screen, ["tiled", "--new-instance", tmx], TILEDS)
    view, fill, png = RATIOS[side]
    size = f"{side}x{side}"
    works = ("Redraw, whole map in view", "Pan at that zoom", "Fill half the map")
    for work, mine, peer, ratio in zip(works, ours, theirs, (view, view, fill), strict=False):
        if ratio:
            yield Figure(f"{work}, {size}", mine, "ms", peer / ratio, peer)
    if side == 1000:
        yield Figure(f"Memory with {size} open", ours[3], "MB", 250, theirs[3])
    rasterize = ["tmxrasterizer", "--scale", str(4096 / (side * 24 + 8)), tmx, out]
    peer = median_ms(lambda: subprocess.run(rasterize, check=True, capture_output=True), 3)
    mine = median_ms(lambda: hexjourney("export", campaign, out, "--width", 4096), 3)
    yield Figure(f"PNG 4096 wide, whole process, {size}", mine, "ms", peer / png, peer)


def poster(folder):
    command = [sys.executable, "-m", "hexjourney", "export", folder / "100.hexj", folder / "out.png", "--width=20000"]
    with running(*command, stdout=subprocess.DEVNULL) as process:
        most = 0
        while process.poll() is None:
            time.sleep(0.05)
            try:
                most = megabytes(process, "VmHWM")
            except IndexError:
                process.wait()
        assert process.returncode == 0
    return Figure("Memory for a PNG 20,000 wide", most, "MB", 1000)


def in_use(campaign, which, levels):
    """Each input and its repaint, in this process. A zoom's sharpening frames count as frames of their own."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from hexjourney.ui.features import open_window

    app, frames, sharp = application(), {"Pan": [], "Zoom step": [], "Brush move": []}, []
    with Session(campaign) as session:
        window = open_window(session)
        window.setGeometry(0, 0, WIDTH, HEIGHT)
        QTest.qWait(1500)
        view = window.map_view

        def timed(work, act, *arguments):
            start = began = time.perf_counter()
            act(*arguments)
            while True:
                app.processEvents()
                frames[work].append((time.perf_counter() - start) * 1000)
                start = time.perf_counter()
                if view.frame.finished:
                    return (start - began) * 1000
                view.update()

        window.commands["tool.brush"].trigger()
        for level in range(levels):
            sharp.append(timed("Zoom step", view.zoom, 1.25))
            for step in range(20):
                timed("Pan", view.pan, -16 if level < levels // 3 or step < 10 else 16, 9 if level % 2 else -9)
            point = view.rect().center()
            QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=point)
            for step in range(20):
                point.setX(point.x() + 12)
                point.setY(point.y() + step % 3 * 4)
                timed("Brush move", QTest.mouseMove, view, point)
            QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=point)
            QTest.qWait(30)
        sharp += [timed("Zoom step", view.zoom, 1 / 1.24) for _ in range(levels)]
        window.close()
    for work, taken in frames.items():
        yield Figure(f"{work}, {which}, 95th percentile", percentile_95(taken), "ms", 16)
    yield Figure(f"Until a zoom step is fully sharp, {which}, median", statistics.median(sharp))


def measure(folder):
    scripts = folder / "config" / "tiled" / "extensions"
    scripts.mkdir(parents=True)
    (scripts / "brush.js").write_text(TILED_SCRIPT)
    os.environ.update({f"XDG_{kind.upper()}_HOME": str(folder / kind) for kind in ("config", "data", "cache")})
    with virtual_screen() as screen:
        application()
        for side in RATIOS:
            yield from beside_tiled(screen, folder, side)
        yield poster(folder)
        yield from in_use(make_campaign(folder / "crowded.hexj", 316, 10_000), "10,000 features and labels", 18)
        hexjourney("new", folder / "generated.hexj", "--size", "200x200", "--seed", 7)
        yield from in_use(folder / "generated.hexj", "a generated 200x200", 16)
        hexjourney("new", folder / "sample.hexj", "--sample")
        yield from in_use(folder / "sample.hexj", "the sample", 6)
        application().shutdown()
