from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QColor

from hexjourney.core.hexes import LAYOUTS, line
from hexjourney.presentation.scene import Mark, SceneBarrier, SceneLine
from hexjourney.render.changes import difference
from hexjourney.render.frame import Frame
from hexjourney.render.geometry import View
from tests.pictures import PLAIN, alike, busy, patchwork, pixels


def finished(frame, scene, view):
    frame.show(scene, view, QColor("white"))
    while not frame.finished:
        frame.show(scene, view, QColor("white"))
    return frame.image


@pytest.mark.parametrize(("layout", "gradual"), [(LAYOUTS[0], True), (LAYOUTS[3], False)])
def test_pans_zooms_and_edits_leave_the_same_picture_as_a_fresh_start(layout, gradual):
    scene, view, frame, at = busy(layout), View(27.3, 11, -40, 520, 400), Frame(gradual), layout.hex
    flooded = scene.terrain.copy()
    flooded[4:6, 4:7] = 2
    finished(frame, scene, view)
    for edit, move in [
        ({}, {"left": 30, "top": -27}),
        ({"terrain": flooded}, {}),
        ({"marks": (Mark(at(4, 3), "city", "A much longer name"), *scene.marks)}, {"left": 22}),
        ({"lines": (*scene.lines, SceneLine("river", tuple(line(at(0, 4), at(6, 4)))))}, {}),
        ({"barriers": (SceneBarrier(at(7, 2), 1, "wall"),), "keyed": frozenset()}, {}),
        ({"veil": np.tri(14, dtype=np.uint8) * 3, "secret": np.eye(14, dtype=np.int16)}, {}),
        ({}, {"scale": 12.5, "left": -100}),
        ({"secret": None}, {"left": -300}),
        ({"soft": True, "grid": False}, {"scale": 21.0, "left": 0}),
        ({"terrain": scene.terrain}, {"top": -20}),
        ({}, {"scale": 5.0}),
    ]:
        scene, view = replace(scene, **edit), view._replace(**move)
        assert alike(finished(frame, scene, view), finished(Frame(), scene, view)), (edit.keys(), move)


def test_painting_one_hex_redraws_only_its_surroundings():
    scene = patchwork(300)
    terrain = scene.terrain.copy()
    terrain[150, 150] += 1
    (rect,), spreads = difference(scene, replace(scene, terrain=terrain))
    assert rect.width() < 8 and rect.height() < 8 and not spreads
    assert difference(scene, replace(scene, terrain=scene.terrain.copy())).rects == []


def test_a_river_widens_downstream_and_one_laid_over_it_changes_nothing():
    scene = patchwork(40, looks=PLAIN[:1], left=0)
    river = SceneLine("river", tuple(scene.layout.hex(2, row) for row in range(30)))
    view = View(20.0, 0, 0, 120, 1000)
    alone = finished(Frame(), replace(scene, lines=(river,)), view)
    water = (pixels(alone)[..., 2] > 150).sum(1)
    assert water[40:].all() and water[800:].mean() > 1.7 * water[40:140].mean()
    assert alike(finished(Frame(), replace(scene, lines=(river, river._replace(hexes=river.hexes[9:]))), view), alone)
