import base64
import gzip
import json
import re
import zlib

import numpy as np
import pytest
import zstandard

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import LAYOUTS, Bounds, Layout
from hexjourney.exports.text_mapper import text_mapper_text
from hexjourney.importers import limits
from hexjourney.importers.vocabulary import guess_terrain
from hexjourney.render.art import ICONS
from hexjourney.world.features import Edge, Feature, HexKey, Label, MapPath
from hexjourney.world.maps import HexMap, new_map, paint, swatch_at, terrain_at, value_at
from hexjourney.world.terrain import Terrain


class Newest:
    """The latest map, by the numbers that the GM sees."""

    def __init__(self, session):
        self.campaign, self.map = session.campaign, session.campaign.all(HexMap)[-1]

    def terrain(self, column, row):
        at = self.map.numbered(column, row)
        return terrain_at(self.campaign, self.map, at).id, swatch_at(self.campaign, self.map, at).source

    def all(self, kind):
        return self.campaign.tagged(kind, self.map.id)

    def features(self):
        return {self.map.numbers(f.hex): (f.icon, f.name, f.visibility) for f in self.all(Feature)}

    def paths(self):
        return [(path.kind, [self.map.numbers(at) for at in path.hexes]) for path in self.all(MapPath)]


def test_text_mapper(session, bring):
    assert bring("vale.txt").left == []
    new = Newest(session)
    assert (new.map.layout, new.map.bounds) == (Layout("flat", "even"), Bounds(1, 1, 6, 4))
    assert new.terrain(3, 3) == ("farmland", "light-soil fields village")
    assert [new.terrain(1, row)[0] for row in range(1, 5)] == ["mountains", "forested_hills", "forest", "deep_forest"]
    assert new.features()[2, 4] == ("tower", "Crow’s Perch", "open")
    assert [label.text for label in new.all(Label)] == ["Owlwood"]
    assert [new.map.layout.side_name(edge.side) for edge in new.all(Edge)] == ["north"]
    assert new.paths()[1] == ("trail", [(1, 3), (2, 3), (3, 3), (4, 3), (5, 3)])


def test_text_mapper_numbers_levels_and_repeats(session, bring):
    bring("odd.txt", "-01-02 green\n-01-02 forest\n120.03 water\n010101 rock\n0101--0102 river\n")
    upper, lower = session.campaign.all(HexMap)[-2:]
    assert (upper.bounds, lower.bounds, lower.name) == (Bounds(-1, -2, 122, 6), Bounds(1, 1, 1, 1), "odd, level 1")
    assert swatch_at(session.campaign, upper, upper.numbered(-1, -2)).source == "green forest"
    assert upper.numbers(session.campaign.tagged(MapPath, upper.id)[0].hexes[-1]) == (-1, 2)


def test_an_include_is_read_only_from_beside_the_map(session, bring, files):
    (files / "east.txt").write_text("0201 water\ninclude east.txt\n")
    (files.parent / "outside.txt").write_text("0301 sand\n")
    includes = "".join(f"include {name}\n" for name in ("east.txt", "../outside.txt", "https://a.invalid/x.txt"))
    outcome = bring("west.txt", f"0101 forest\n{includes}")
    assert Newest(session).map.bounds.columns == 2
    assert "../outside.txt, https://a.invalid/x.txt" in outcome.left[0]


def test_a_neighbour_that_is_no_map_is_not_quoted(session, bring, files):
    (files / "diary.txt").write_text("CANARY\n")
    (files.parent / "outside.txt").write_text("0301 sand\n")
    (files / "link.txt").symlink_to(files.parent / "outside.txt")
    assert "CANARY" not in bring("west.txt", "0101 forest\ninclude diary.txt\ninclude link.txt").text()
    assert Newest(session).map.bounds.columns == 1
    (files / "vale.tsx").write_text('<settings name="CANARY"/>')
    text = bring("vale.tmx").text()
    assert "are not tilesets: vale.tsx" in text and "CANARY" not in text


def test_tiled_blankets_and_anchors(session, bring):
    size = {"width": 3, "height": 1}
    layers = [size | {"type": "tilelayer", "data": data} for data in ([1, 1, 0], [2, 2, 2])]
    inn = {"gid": 1, "name": "Inn", "x": 40, "y": 28, "width": 64, "height": 56}
    grid = {"orientation": "hexagonal", "staggeraxis": "x", "tilewidth": 32, "tileheight": 28, "hexsidelength": 16}
    tilesets = [{"firstgid": 1, "name": "t", "objectalignment": "center"}]
    bring("m.tmj", json.dumps(size | grid | {"layers": [*layers, {"objects": [inn]}], "tilesets": tilesets}))
    new = Newest(session)
    assert list(new.features()) == [(1, 0)] and [swatch.source for swatch in new.map.palette] == ["t#0"]


def test_a_map_inside_a_note(session, bring):
    bring("vale.md")
    new = Newest(session)
    assert (new.map.layout, new.map.number(new.map.numbered(2, 1))) == (Layout("pointy", "odd"), "02.01")
    assert [label.text for label in new.all(Label)] == ["Owlwood"]


def test_worldographer(session, bring):
    outcome = bring("vale.wxx")
    new = Newest(session)
    assert (new.map.layout, new.map.bounds, new.map.wheel) == (Layout("flat", "even"), Bounds(1, 1, 3, 2), "3 leagues")
    assert new.terrain(1, 1) == ("forested_hills", "Classic/Hills Forest Mixed")
    assert (new.terrain(2, 2), new.terrain(3, 2)) == (("", "Blank"), ("swamp", "Classic/Flat Swamp"))
    assert value_at(session.campaign, new.map, "secret", new.map.numbered(1, 2)) == 1
    assert value_at(session.campaign, new.map, "ti", new.map.numbered(3, 1)) < 0
    assert new.features() == {
        (2, 1): ("village", "Heronsford", "open"),
        (1, 1): ("cave", "", "secret"),
        (1, 2): ("tower", "", "open"),
    }
    assert {label.text: label.secret for label in new.all(Label)} == {"The traitor's tower": True, "Grey Sound": False}
    assert new.paths() == [("river", [(1, 1), (2, 1), (3, 1)]), ("road", [(1, 2), (2, 1)])]
    assert [path.visibility for path in new.all(MapPath)] == ["open", "secret"]
    (key,) = new.all(HexKey)
    assert (new.map.number(key.hex), key.text) == ("02.01", "Toll & ferry.\n\n- Salt")
    assert "Drawn shapes: pond" in outcome.left


def test_hexographer(session, bring):
    outcome = bring("vale.hxm")
    new = Newest(session)
    assert new.map.layout == Layout("flat", "odd")
    assert (new.terrain(0, 1), new.terrain(1, 0)) == (("plains", "Grazing Land"), ("ocean", "Ocean"))
    assert new.features() == {(0, 1): ("village", "", "open")}
    assert new.paths() == [("river", [(0, 0), (1, 0)])]
    assert "Doodle 7" in outcome.left[0]


def test_tiled(session, bring):
    bring("vale.tmx")
    new = Newest(session)
    assert new.map.layout == Layout("flat", "even")
    assert (new.terrain(0, 1), new.terrain(1, 0)) == (("plains", "vale#0 (grass)"), ("ocean", "vale#1 (deep_water)"))
    assert session.campaign.get(Terrain, new.terrain(2, 0)[0]).name == "vale#2"
    assert new.features() == {(2, 1): ("cave", "", "open"), (1, 0): ("village", "Heronsford", "open")}
    assert new.paths() == [("road", [(0, 0), (1, 0)]), ("river", [(0, 1), (1, 1), (2, 1)])]
    assert new.all(HexKey)[0].text == "ruler: A reeve"


@pytest.mark.parametrize("infinite", [False, True])
@pytest.mark.parametrize("syntax", ["tmx", "tmj"])
@pytest.mark.parametrize("packing", ["plain", "", "zlib", "gzip", "zstd"])
def test_tiled_encodings(session, bring, packing, syntax, infinite):
    gids = [1, 2, 0, 1 | 0x30000000]
    pack = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}.get(packing, bytes)
    data = gids if packing == "plain" else base64.b64encode(pack(np.array(gids, "<u4").tobytes())).decode()
    coding = {} if packing == "plain" else {"encoding": "base64", "compression": packing}
    size, origin = {"width": 2, "height": 2}, -3 if infinite else 0
    head = size | {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd"}
    chunk = size | {"x": origin, "y": origin}
    if syntax == "tmj":
        layer = size | coding | {"type": "tilelayer"}
        layer |= {"chunks": [chunk | {"data": data}]} if infinite else {"data": data}
        tilesets = [{"firstgid": 1, "source": "vale.tsx"}]
        text = json.dumps(head | {"infinite": infinite, "layers": [layer], "tilesets": tilesets})
    else:

        def tag(name, attributes, inner=""):
            return f"<{name} {' '.join(f'{key}={str(value)!r}' for key, value in attributes.items())}>{inner}</{name}>"

        cells = "".join(tag("tile", {"gid": gid}) for gid in gids) if packing == "plain" else data
        layer = tag("layer", size, tag("data", coding, tag("chunk", chunk, cells) if infinite else cells))
        tileset = tag("tileset", {"firstgid": 1, "source": "vale.tsx"})
        text = tag("map", head | {"infinite": int(infinite)}, tileset + layer)
    bring(f"made.{syntax}", text)
    new = Newest(session)
    assert (new.map.layout, new.map.bounds) == (Layout("pointy", "odd"), Bounds(origin, origin, 2, 2))
    assert [new.terrain(origin + 1, origin + row)[0] for row in (0, 1)] == ["ocean", "plains"]


STOCK = {
    "Classic/Flat Forest Deciduous Heavy": "deep_forest", "Flat Forest Evergreen": "pine_forest",
    "Hills Forest Jungle": "forested_hills", "Mountains Forest Mixed": "mountains", "Mountain Volcano": "volcanic",
    "Flat Forest Wetlands": "swamp", "Flat Desert Coastal": "desert", "Flat Desert Rocky": "desert",
    "Flat Snowfields": "glacier", "Flat Beach": "coast", "Water Kelp Heavy": "sea", "Kelp Forest": "sea",
    "Water Sea Deep": "ocean", "Hills Shrubland": "hills", "Grassy Hills": "hills", "Broken Lands": "badlands",
    "Cultivated Farmland": "farmland", "Flat Steppe": "plains", "Moor": "scrub", "Light Jungle": "jungle",
    "Flat Tundra": "tundra", "Shoals": "sea", "Snowcapped Mountains": "mountains", "Nebula": None,
}  # fmt: skip


def test_stock_names_are_guessed():
    assert {name: guess_terrain(name) for name in STOCK} == STOCK


def test_every_icon_that_can_be_guessed_is_shipped():
    from hexjourney.importers import vocabulary

    assert {icon for _, icon in (*vocabulary._ICONS, *vocabulary._LANDFORMS)} <= set(ICONS)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_exported_map_imports_again(session, bring, layout):
    terrains = [terrain.id for terrain in session.campaign.all(Terrain)]
    with session.edit("Make") as draft:
        terrains.append(draft.put(Terrain(id="own", name="Glass Waste", colour="#aabbcc")).id)
        old = new_map(draft, "Old", 102, 2, layout)
        for column, terrain in enumerate(terrains, 1):
            paint(draft, old.id, [old.numbered(column, 1)], terrain)
        for column, icon in enumerate(ICONS, 1):
            draft.put(Feature(id=icon, map=old.id, hex=old.numbered(column, 2), icon=icon, name=f'"{icon}" <b> & |'))
        route = tuple(old.numbered(column, 1) for column in (99, 100, 101))
        draft.put(MapPath(id="p", map=old.id, kind="road", hexes=route))
    bring("out.txt", text_mapper_text(session.campaign, old.id))
    new = Newest(session)
    assert (new.map.layout, new.map.bounds) == (layout, old.bounds)
    assert [new.terrain(column, 1)[0] for column in range(1, len(terrains) + 2)] == [*terrains, ""]
    assert [name for _, name, _ in new.features().values()] == [f'"{icon}" <b> & |' for icon in ICONS]
    assert {new.terrain(column, 2)[0] for column in range(1, 60)} == {""}
    assert new.paths() == [("road", [(99, 1), (100, 1), (101, 1)])]


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("vale.wxx.xml", lambda text: text.replace("COLUMNS", "SQUARE").encode("utf-16"), "square grid"),
        ("vale.wxx.xml", lambda text: gzip.compress(text.encode("utf-16"))[:-40], "truncated"),
        ("vale.wxx.xml", lambda text: text.replace('Wide="3"', 'Wide="2001"').encode("utf-16"), "2,000 hexes a side"),
        ("vale.tmx", lambda text: text.replace("hexagonal", "orthogonal"), "square grid"),
        ("vale.tmx", lambda text: text[:400], "truncated"),
        ("vale.tmx", lambda text: text.replace("1,2,3,", "1,2,"), "wrong number of tiles"),
        ("vale.tmx", lambda text: text.replace("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map'), "entities"),
        ("vale.tmx", lambda text: text.replace("48,0", "1e12,0"), "limit of 300,000"),
        ("vale.hxm.txt", lambda text: text[: text.index("Ocean")], "2 of its 2 x 2"),
        ("vale.txt", lambda text: f"{text}3000.01 forest\n", "2,000 hexes a side"),
        ("vale.txt", lambda text: "2024 was a good year for the roses.\n", "not a hex map"),
        ("vale.txt", lambda text: "", "empty"),
        ("key.csv", lambda text: text[:55], "line 2 is never closed"),
    ],
)
def test_bad_input_is_refused_by_its_cause(session, bring, files, name, spoil, cause):
    before = session.history.last()
    with pytest.raises(Refusal, match=re.escape(cause)):
        bring(name, spoil((files / name).read_text("utf-8")))
    assert session.history.last() == before


def test_the_size_limit_is_of_the_unpacked_file(bring, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    with pytest.raises(Refusal, match="limit of 1 MB once unpacked"):
        bring("large.wxx", gzip.compress(b" " * 2**21))


def test_other_vocabularies(session, bring):
    bring("other.txt", "include gazetteer.txt\n0001 deserts oasis\n0002 hills hill_caves\n0003 clear small_town\n")
    new = Newest(session)
    assert [new.terrain(0, row)[0] for row in (1, 2, 3)] == ["desert", "hills", "plains"]
    assert [icon for icon, _, _ in new.features().values()] == ["oasis", "cave", "town"]
    assert "New terrain" in bring("own.txt", "".join(f"010{row} gloam\n" for row in range(1, 8))).text()
