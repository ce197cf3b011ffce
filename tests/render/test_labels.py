from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from hexjourney.core.hexes import line
from hexjourney.presentation.scene import Mark, SceneLine, Text
from hexjourney.render.geometry import View
from hexjourney.render.labels import labels_in
from tests.pictures import patchwork


def crowded():
    scene, random = patchwork(40, left=0), Random(3)

    def somewhere():
        return scene.layout.hex(random.randrange(40), random.randrange(38))

    def name():
        return " ".join(random.choices(["Ox", "Warm", "Mammoth", "of", "Wolfmere"], k=random.randint(1, 5)))

    return replace(
        scene,
        marks=tuple(Mark(somewhere(), random.choice(["city", "village", "cave"]), name()) for _ in range(200)),
        texts=tuple(Text(somewhere(), name(), random.choice(["small", "medium", "large"])) for _ in range(100)),
        lines=tuple(SceneLine("river", tuple(line(somewhere(), somewhere())), name()) for _ in range(20)),
    )


def whole(radius):
    return View(radius, -10 * radius, -10 * radius, 90 * radius, 90 * radius)


def test_labels_never_collide_and_thin_out_from_afar():
    scene, counts = crowded(), []
    for radius in (4, 10, 20, 60):
        boxes = [box for _, box in labels_in(scene, whole(radius))]
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
        counts.append(len(boxes))
    assert 0 < counts[0] < counts[1] < counts[2] <= counts[3]


@pytest.mark.parametrize("radius", [8, 30])
def test_a_label_is_in_the_same_place_whatever_the_viewport(radius):
    everything, corner = labels_in(crowded(), whole(radius)), View(radius, 20 * radius, 20 * radius, 300, 200)
    expected = [(words, box) for words, box in everything if box.intersects(corner.rect(20 * corner.hair))]
    assert labels_in(crowded(), corner) == expected != []
