import pytest

from hexjourney.core.campaign import Snapshot
from hexjourney.core.hexes import Bounds, Hex
from hexjourney.world.features import HexKey
from hexjourney.world.keys import read_number, resolve, things
from hexjourney.world.maps import HexMap, Numbering

MAP = HexMap(id="m", name="Map", bounds=Bounds(-3, -3, 120, 20))


def key(text, title=""):
    return HexKey(id="m/1,1", map="m", hex=Hex(1, 1), text=text, title=title)


def test_only_marked_lines_are_things():
    text = (
        "Landmark: A *tower*, leaning.\nBandits nest here.\n- **Hidden (TN 11):** Trapdoor. To [[0402]].\nsecret: Gold"
    )
    assert [run.text for run in things(key(text))[0].runs if run.italic] == ["tower"]
    assert [(it.visibility, it.tn, it.name, it.text) for it in things(key(text))] == [
        ("landmark", 8, "A tower", "A tower, leaning."),
        ("hidden", 11, "Trapdoor", "Trapdoor. To 0402."),
        ("secret", 8, "Gold", "Gold"),
    ]


@pytest.mark.parametrize("separator", ["", ".", "-", ", "])
@pytest.mark.parametrize("row_first", [False, True])
@pytest.mark.parametrize("digits", [1, 2, 3])
def test_every_number_reads_back(separator, row_first, digits):
    hex_map = MAP.but(numbering=Numbering(digits=digits, separator=separator, row_first=row_first, row_shift=1))
    for at in (hex_map.layout.hex(column, row) for column in (-3, 0, 4, 12, 110) for row in (-3, -1, 2, 15)):
        assert read_number(hex_map, hex_map.number(at)) == at


def test_links_lead_to_numbers_and_names():
    campaign = Snapshot([MAP, key("", "Old Mill")])
    assert resolve(campaign, MAP, "4,2") == resolve(campaign, MAP, "0402") == ("m", MAP.numbered(4, 2))
    assert resolve(campaign, MAP, "old mill") == ("m", Hex(1, 1))
    assert resolve(campaign, MAP, "9999") is resolve(campaign, MAP, "Nowhere") is None
