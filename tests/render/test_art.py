import base64

import pytest
from PySide6.QtGui import QColor, QImage

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Layout
from hexjourney.operations.starting_library import starting_library
from hexjourney.presentation.scene import Image, Look
from hexjourney.render.art import BOLD, CLEARINGS, FULL, GLYPHS, ICONS, decoded, icon_image, terrain_drawing
from hexjourney.world.terrain import Terrain
from tests.pictures import pixels


def test_every_terrain_has_distinct_variants_that_draw():
    assert {record.glyph for record in starting_library() if isinstance(record, Terrain)} == set(GLYPHS)
    variants = (*FULL, *BOLD, *CLEARINGS["flat"], *CLEARINGS["pointy"])
    drawn = [
        pixels(terrain_drawing(Look("", glyph), variant, None)[0].image(40)) for glyph in GLYPHS for variant in variants
    ]
    assert all(image.any() for image in drawn)
    assert len({image.tobytes() for image in drawn}) == len(drawn)


def test_icons_differ_and_anything_unknown_or_unreadable_is_the_marker():
    assert len({pixels(icon_image(name, 32)).tobytes() for name in ICONS}) == len(ICONS) >= 45
    assert icon_image("../signs/keyed", 32) == icon_image("", 32, Image("png", b"no")) == icon_image("marker", 32)


def test_her_svg_shows_embedded_pixels_but_loads_no_file(tmp_path):
    red = QImage(4, 4, QImage.Format.Format_RGB32)
    red.fill(QColor("red"))
    red.save(str(tmp_path / "red.png"))

    def middle(link):
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 4 4">'
            f'<rect width="4" height="4" fill="blue"/><image width="4" height="4" xlink:href="{link}"/></svg>'
        )
        return decoded(Image("svg", svg.encode())).pixelColor(500, 500).name()

    assert middle(tmp_path / "red.png") == "#0000ff"
    assert (
        middle("data:image/png;base64," + base64.b64encode((tmp_path / "red.png").read_bytes()).decode()) == "#ff0000"
    )


@pytest.mark.parametrize("image", [Image("png", b"\x89PNG"), Image("svg", b"<svg"), Image("png", b"<svg/>")])
def test_an_unreadable_picture_is_refused(image):
    with pytest.raises(Refusal, match="cannot be read"):
        decoded(image)


def test_a_solid_picture_fills_its_hex_and_a_clear_one_stands_in_the_middle(tmp_path):
    def drawn(alpha):
        picture = QImage(90, 30, QImage.Format.Format_ARGB32)
        picture.fill(QColor(255, 0, 0, alpha))
        picture.save(str(tmp_path / "own.png"))
        return terrain_drawing(Look("", image=Image("png", (tmp_path / "own.png").read_bytes())), "1", Layout())

    (tile, side), (symbol, smaller) = drawn(255), drawn(200)
    top, corner = (tile.image(110).pixelColor(*at).alpha() for at in ((55, 15), (12, 15)))
    assert (top, corner, symbol.size.width()) == (255, 0, 90) and smaller < 2 < side
