"""Readers bid for a file, and one place takes a clear winner or asks."""

import pytest

from hexjourney.cli.main import main
from hexjourney.core.errors import Refusal
from hexjourney.importers import sources
from hexjourney.importers.bids import Bid, weigh
from hexjourney.importers.found import Source
from hexjourney.importers.sheets import Sheet
from hexjourney.importers.sources import read_file, read_pasted
from hexjourney.world.features import HexKey

NAMES = "0101 Old Mill\n0102 Black Tower\n0103 Wolf Cave\n"


def bid(holds, fit, taken=1, left_over=0):
    return Bid(holds, [holds], lambda: Source(holds), fit, taken, left_over)


@pytest.mark.parametrize(
    ("bids", "likely", "doubt"),
    [
        ([bid("map", 0.4), bid("key", 0.9)], ["key"], False),
        ([bid("map", 0.85), bid("key", 0.9)], ["key", "map"], True),
        ([bid("tables", 1, 2, 20), bid("key", 0.9, 22)], ["key"], False),
        ([bid("tables", 0.9), bid("tables", 0.95)], ["tables"], False),
        ([bid("tables", 0.5), bid("map", 0.1)], ["tables"], True),
        ([bid("map", 0.1)], [], False),
    ],
)
def test_weighing_does_not_depend_on_who_bids_first(bids, likely, doubt):
    for order in (bids, bids[::-1]):
        verdict = weigh(order)
        assert ([each.title for each in verdict.likely], verdict.doubt) == (likely, doubt)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("0101 forest\n0102 swamp village\n", ["map"]),
        ("0101 Forest\n0102 Hills\n", ["map"]),
        ("0101\tforest\n0102\thills\n", ["map"]),
        ("0101 Old Mill. A wheel turns.\n0102 Tower. Empty.\n", ["key"]),
        ("- **0101:** A cairn\n- **0204:** A quarry\n", ["key"]),
        ("01,01,0101,Forest,Oaks stand here.\n01,02,0102,Hills,Sheep.\n", ["key"]),
        ("1. Rope, coiled\n2. Oar, broken\n3. Net\n", ["tables"]),
        ("1012 The king died.\n1013 War came.\n\n|d4|Find|\n|-|-|\n|1-4|Rope|\n", ["tables"]),
        ("Name\tHealth\nEel\td6\n", ["creatures"]),
    ],
)
def test_a_clear_winner_is_taken(text, holds):
    source = read_pasted(text)
    assert source.holds() == holds and not source.doubts


def test_a_key_in_prose(session, bring):
    bring("k.md", "**0101 Mill** A wheel.\n\nGeese.\n\n0102 Ford: Knee deep.\n0103 Secret: A cellar.\n# Index\nNone")
    assert [(key.title, key.text) for key in session.campaign.all(HexKey)] == [
        ("Mill", "A wheel.\n\nGeese."),
        ("Ford", "Knee deep."),
        ("", "Secret: A cellar."),
    ]


def test_in_doubt_the_command_line_changes_nothing_and_names_the_choices(tmp_path, capsys):
    (tmp_path / "names.txt").write_text(NAMES)
    command = ["import", str(tmp_path / "names.txt"), str(tmp_path / "new.hexj")]
    assert main(command) == 1 and not (tmp_path / "new.hexj").exists()
    (line,) = capsys.readouterr().err.splitlines()
    assert "--as map" in line and "--as key" in line
    assert main([*command, "--as", "key"]) == 0
    assert "from a key: 1 x 3 flat-topped hexes, 3 hex keys" in capsys.readouterr().out


def test_rolls_that_repeat_or_skip_are_not_taken_on_trust():
    source = read_pasted("Calling\tPage\nWarden\t12\nWitch\t18\nFriar\t12\n")
    assert [each.holds for each in source.doubts] == [["tables"]]


def test_asking_for_one_kind_takes_only_that(files):
    source = read_file(files / "vale.md", wanted="tables")
    assert source.holds() == ["tables"] and "What is not random tables" in " ".join(source.left.lines())
    with pytest.raises(Refusal, match=r"cannot be read as creatures\. It looks like a Tiled map"):
        read_file(files / "vale.tmx", wanted="creatures")


def test_a_new_reader_needs_only_to_be_listed(monkeypatch):
    class Oracle:
        def bids(self, file):
            if file.text.startswith("oracle:"):
                rows = [["Result", "Weight"], *([word, "1"] for word in file.text.split()[1:])]
                yield Bid("an oracle", ["tables"], lambda: Source("Oracle", sheets=[Sheet("Oracle", rows, [0, 1, 1])]))

    monkeypatch.setattr(sources, "READERS", (*sources.READERS, Oracle()))
    assert read_pasted("oracle: yes no").sheets[0].rows[2] == ["no", "1"]
