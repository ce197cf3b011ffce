import re
import runpy
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from hexjourney.cli.main import main
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import LAYOUTS, Hex
from hexjourney.exports import png
from hexjourney.exports.pdf import export_pdf, tiling
from hexjourney.exports.png import export_png, picture
from hexjourney.exports.svg import export_svg
from hexjourney.presentation.scene import ABSENT, Text
from hexjourney.render.geometry import centres, corner_offsets, marked
from hexjourney.render.sheet import PAPER, sheet_view
from tests.pictures import PLAIN, alike, busy, patchwork, pixels

COLOURS = np.array([list(bytes.fromhex(look.colour[1:])) for look in PLAIN])


def drawn_svg(path, view):
    image = QImage(view.width, view.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(str(path)).render(painter)
    return image


def colours_at(image, scene, view, offset=(0, 0)):
    hexes = marked(scene.layout, scene.bounds, np.ones(scene.terrain.shape, bool))
    x, y = ((centres(scene.layout, hexes) + offset) * view.scale - (view.left, view.top)).astype(int).T
    return pixels(image)[y, x]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("side", "width"), [(15, 777), (99, 1531)])
def test_every_hex_is_whole_and_has_its_colour_with_no_seam(tmp_path, layout, side, width):
    scene = patchwork(side, layout)
    export_png(scene, tmp_path / "map.png", width)
    image, view = QImage(str(tmp_path / "map.png")), sheet_view(scene, width)
    assert image.width() == width
    for offset in [(0, 0), *corner_offsets(layout) * 0.85]:
        assert (colours_at(image, scene, view, offset) == COLOURS[scene.terrain.ravel()]).all()
    inner = pixels(image)[image.height() // 8 : -image.height() // 8, width // 8 : -width // 8]
    assert set(np.unique(inner @ (65536, 256, 1))) == set(COLOURS @ (65536, 256, 1))


def test_hexes_smaller_than_their_shape_still_have_their_colours():
    for layout in LAYOUTS:
        scene = patchwork(99, layout)
        view = sheet_view(scene, 330)
        assert (colours_at(picture(scene, view), scene, view) == COLOURS[scene.terrain.ravel()]).all()


def test_bands_join_into_the_picture_drawn_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(png, "_BAND_PIXELS", 1)
    scene, progress = busy(), []
    with ThreadPoolExecutor() as thread:
        thread.submit(export_png, scene, tmp_path / "map.png", 900, progress.append).result()
    assert len(progress) > 4 and progress == sorted(progress) and progress[-1] == 1
    assert alike(QImage(str(tmp_path / "map.png")), picture(scene, sheet_view(scene, 900)))


@pytest.mark.parametrize("export", [export_png, export_svg])
@pytest.mark.parametrize("width", [0, 32_001, 31_000])
def test_a_size_past_the_limit_is_refused(tmp_path, export, width):
    with pytest.raises(Refusal, match="32,000"):
        export(patchwork(15), tmp_path / "map", width)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("export", [export_png, export_svg, export_pdf])
def test_a_cancelled_or_unwritable_export_leaves_nothing(tmp_path, export):
    def cancel(fraction):
        if fraction > 0:
            raise InterruptedError

    with pytest.raises(Refusal, match="cannot be written"):
        export(busy(), tmp_path / "missing" / "map")
    with pytest.raises((InterruptedError, Refusal)):
        export(busy(), tmp_path / "map", report=cancel)
    assert not list(tmp_path.iterdir())


def test_an_svg_shows_the_map_and_keeps_markup_as_text(tmp_path):
    scene = replace(busy(), texts=(Text(Hex(5, 0), "<script>&\x07", "medium"),))
    export_svg(scene, tmp_path / "map.svg", 800)
    root, view = ElementTree.parse(tmp_path / "map.svg").getroot(), sheet_view(scene, 800)
    assert {"<script>&", "Ashby", "Test & map"} <= {element.text for element in root.iter()}
    assert not any(element.tag.endswith(("script", "image")) for element in root.iter())
    apart = abs(pixels(drawn_svg(tmp_path / "map.svg", view)).astype(int) - pixels(picture(scene, view)))
    assert apart.mean() < 8


def test_a_huge_map_has_raster_terrain_in_an_svg(tmp_path):
    scene = patchwork(330)
    export_svg(scene, tmp_path / "map.svg", 2001)
    view = sheet_view(scene, 2001)
    assert (tmp_path / "map.svg").read_text().count("<image") == 1
    found = colours_at(drawn_svg(tmp_path / "map.svg", view), scene, view)
    assert abs(found - COLOURS[scene.terrain.ravel()]).max() < 10


def test_a_pdf_has_one_page_or_as_many_as_its_tiling(tmp_path):
    def pages(**options):
        export_pdf(busy(), tmp_path / "map.pdf", **options)
        return len(re.findall(rb"/Type /Page\b", (tmp_path / "map.pdf").read_bytes()))

    assert pages() == 1
    assert tiling(busy(), "letter", 25)[:2] == (2, 2)
    assert pages(paper="letter", hex_mm=25) == 4
    with pytest.raises(Refusal, match="limit is 400"):
        export_pdf(patchwork(99), tmp_path / "big.pdf", hex_mm=100)


@pytest.mark.parametrize("soft", [False, True])
def test_absent_hexes_are_bare_paper(soft):
    scene = busy()
    terrain = scene.terrain.copy()
    terrain[:, 6:] = ABSENT
    scene = replace(scene, terrain=terrain, marks=(), texts=(), barriers=(), outlines=(), soft=soft)
    scene = replace(scene, lines=tuple(line._replace(name="") for line in scene.lines), regions=None)
    shown = pixels(picture(scene, sheet_view(scene, 600)))
    assert (shown[:, 300:] == list(bytes.fromhex(PAPER[1:]))).all()
    assert len(np.unique(shown[:, :200, 0])) > 50


def test_the_command_line_exports_a_picture(campaign_path, tmp_path):
    assert main(["export", str(campaign_path), str(tmp_path / "map.png"), "--width", "333"]) == 0
    assert QImage(str(tmp_path / "map.png")).width() == 333


def test_a_png_is_the_same_without_isal(tmp_path, monkeypatch):
    scene = patchwork(15, LAYOUTS[0])
    export_png(scene, tmp_path / "quick.png", 300)
    monkeypatch.setitem(sys.modules, "isal", None)
    plain = runpy.run_path(png.__file__)
    plain["export_png"](scene, tmp_path / "plain.png", 300)
    assert plain["zlib"] is zlib
    assert QImage(str(tmp_path / "plain.png")).width() == 300
    assert QImage(str(tmp_path / "plain.png")) == QImage(str(tmp_path / "quick.png"))
