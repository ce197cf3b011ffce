"""Scenes and pixels for the tests of drawing."""

import numpy as np
from pypdf import PdfReader
from PySide6.QtGui import QImage

from hexjourney.core.hexes import Bounds, Layout, line
from hexjourney.presentation.scene import Band, Look, Mark, Outline, Scene, SceneBarrier, SceneLine, Shading, Text

PLAIN = (Look("#c03030"), Look("#30a040"), Look("#3050c0"), Look("#d0c040"))
LOOKS = (Look("#cdd3a0", "plains"), Look("#a4bb88", "forest"), Look("#93b9c9", "sea", True))


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)[..., 2::-1].copy()


def alike(a, b):
    """The same picture, but for the last bits of a few smoothed edges."""
    return (abs(pixels(a).astype(int) - pixels(b)).max(-1) > 48).mean() < 0.0005


def patchwork(side, layout=None, looks=PLAIN, left=-3):
    terrain = np.random.default_rng(side).integers(len(looks), size=(side, side), dtype=np.int16)
    return Scene(layout or Layout(), Bounds(left, -2, side, side), terrain, looks, grid="")


def busy(layout=None):
    """A little of everything."""
    base = patchwork(14, layout, LOOKS, left=0)
    at = base.layout.hex
    return Scene(
        base.layout, base.bounds, base.terrain, LOOKS,
        marks=(Mark(at(3, 3), "town", "Ashby"), Mark(at(8, 6), "cave", "Deep Hole", True), Mark(at(8, 6), "odd")),
        texts=(Text(at(6, 1), "The <North> & Co", "large"),),
        lines=(
            SceneLine("river", tuple(line(at(1, 0), at(11, 9))), "Long Water"),
            SceneLine("road", tuple(line(at(0, 7), at(13, 2)))),
            SceneLine("trail", tuple(line(at(3, 3), at(4, 10))), secret=True),
            SceneLine("border", tuple(line(at(9, -2), at(12, 5)))),
            SceneLine("canyon", tuple(line(at(5, 10), at(9, 11)))),
        ),
        barriers=(SceneBarrier(at(5, 5), 2, "cliff"), SceneBarrier(at(2, 8), 0, "wall")),
        outlines=(Outline((at(10, 8), at(10, 9)), "#9c4a3c", "Haunt"),),
        regions=Shading("Regions", np.tri(14, k=-8, dtype=np.int16), (Band(1, "#a8743f", "The March"),)),
        keyed=frozenset({at(3, 3)}),
        number=lambda hex: "{:02}{:02}".format(*base.layout.to_grid(*hex)),
        title="Test & map",
    )  # fmt: skip


def pdf_pages(path):
    """The words of each page, however this machine's fonts wrap them."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]
