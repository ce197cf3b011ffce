import pytest
from PySide6.QtGui import QRawFont

from hexjourney.ui.kit.theme import icon_letter


@pytest.mark.parametrize("name", ["sword-cross", "import", "dice-d20"])
def test_the_icon_font_has_each_name(qapp, name):
    font, letter = icon_letter(name, 20)
    raw = QRawFont.fromFont(font)
    assert raw.familyName() == "Material Design Icons"
    assert raw.glyphIndexesForString(letter)[0] > 0
