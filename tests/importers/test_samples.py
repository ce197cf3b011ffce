"""Other programs' real files, against the contents that come with them. They are not part of the project."""

import json
from collections import Counter

import pytest

from hexjourney.core.campaign import Snapshot
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.importers.importing import Choices, bring_in
from hexjourney.importers.sources import read_file
from hexjourney.world.features import Feature, MapPath
from hexjourney.world.tables import Table


def listed(samples, *formats):
    expected = json.loads((samples / "expected.json").read_text("utf-8"))
    found = [(samples / name, facts) for name, facts in expected.items() if facts.get("format") in formats]
    assert found
    return found


def test_maps(samples):
    for path, facts in listed(samples, "worldographer", "hexographer", "textmapper", "tiled"):
        if facts.get("not_a_hex_map"):
            with pytest.raises(Refusal, match="square grid"):
                read_file(path)
            continue
        (found,) = read_file(path).maps
        assert (found.bounds.columns, found.bounds.rows) == (facts["columns"], facts["rows"]), path
        assert (found.layout.orientation, found.layout.shifted) == (facts["orientation"], facts["shifted"].split()[0])
        check_terrain(found, facts)
        check_things(found, facts)


def check_terrain(found, facts):
    names = [None, *(terrain.name for terrain in found.terrains)]
    for spot in facts["spot_checks"]:
        assert names[found.cells[spot["row"] - found.bounds.top, spot["column"] - found.bounds.left]] == spot["terrain"]
    counts, expected = Counter(names[cell] for cell in found.cells.flat if cell), Counter(facts["terrain_histogram"])
    # Other layers fill the hexes that the terrain layer leaves empty.
    filled = facts.get("hexes_painted_on_any_layer", 0) - facts["hex_count"] if "layers" in facts else 0
    stacked = facts["counts"].get("extra_terrain", 0)
    assert ((expected - counts).total(), (counts - expected).total()) == (stacked, stacked + filled), found.name


def check_things(found, facts):
    def at(check):
        return found.layout.hex(check["column"], check["row"])

    features = [each for each in found.records if isinstance(each, Feature)]
    for check in facts.get("feature_checks", ()):
        assert (at(check), check["type"], check["label"]) in [(f.hex, f.source, f.name) for f in features]
    for check in facts.get("object_checks", ()):
        assert (at(check), check["name"]) in [(feature.hex, feature.name) for feature in features]
    for check in facts.get("label_checks", ()):
        assert found.keys[at(check)].title == check["label"]
    for check in facts.get("note_checks", ()):
        assert found.keys[found.layout.hex(*check["parent_feature_hex"] or check["own_hex"])].title == check["title"]
    routes = [[list(found.layout.to_grid(*at)) for at in p.hexes] for p in found.records if isinstance(p, MapPath)]
    for check in facts.get("path_checks", ()):
        assert (check.get("hexes") or check["vertex_hexes"]) in routes


def test_tables(samples):
    for path, facts in listed(samples, "tables"):
        draft = Draft(Snapshot())
        bring_in(draft, read_file(path), Choices())
        tables = draft.all(Table)
        for expected in facts["tables"]:
            # Each result column is a table of its own.
            table, tables = tables[0], tables[expected.get("result_columns", 1) :]
            assert table.name.startswith(expected["name"])
            assert table.dice == pool(expected["dice"].replace(" read 0-99", "-1")).text
            assert len(table.entries) == expected["entries"], table.name
            dice = pool(table.dice)
            hits = Counter(roll for entry in table.entries for roll in range(entry.low, entry.high + 1))
            assert [n for n in range(dice.minimum, dice.maximum + 1) if not hits[n]] == expected["uncovered_rolls"]
            assert [n for n in sorted(hits) if hits[n] > 1] == expected["overlapping_rolls"]
            for spot in expected["spot_checks"]:
                texts = [entry.text for entry in table.entries if entry.low <= spot["roll"] <= entry.high]
                assert any(text.endswith(spot["text"]) if spot["text"] else not text for text in texts)
        assert not tables
