import csv
import io
import unicodedata
from datetime import datetime
from random import Random

import openpyxl
import pytest

from hexjourney.characters.creatures import Creature, Group
from hexjourney.cli.main import main
from hexjourney.core.campaign import Snapshot
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.exports.spreadsheet import campaign_csv
from hexjourney.importers.importing import Choices, bring_in
from hexjourney.importers.limits import text_of
from hexjourney.importers.sources import read_file, read_pasted, refusing
from hexjourney.importers.stat_lines import StatColumns
from hexjourney.operations.starting_library import starting_library
from hexjourney.rulebooks.journey.creature import JourneyCreature, pools_of
from hexjourney.world.features import Feature, HexKey
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap, paint, terrain_at
from hexjourney.world.tables import Entry, Table, leads_to
from tests.journey_records import journey_creature


def tables(campaign):
    """The imported ones, whose ids are numbers."""
    return {
        table.name: (table.dice, [(entry.low, entry.high, entry.text) for entry in table.entries])
        for table in campaign.all(Table)
        if table.id.isdigit()
    }


def drafted(source):
    draft = Draft(Snapshot(starting_library()))
    bring_in(draft, source, Choices())
    return draft


def test_one_result_with_several_roll_columns(session, bring):
    bring("meetings.csv")
    assert tables(session.campaign) == {
        "Moor": ("d100", [(1, 60, "2d4 marsh hounds"), (61, 90, "A pedlar, lost"), (91, 100, "Café wreckage")]),
        "Shore": ("d100", [(1, 20, "A pedlar, lost"), (21, 100, "Café wreckage")]),
    }


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("2-6,Rain\n7,Fog\n8-12,Sun", "2d6", [(2, 6, "Rain"), (7, 7, "Fog"), (8, 12, "Sun")]),
        ("Chance,1-2,\nFoe,Number,d%\nEel,1d3,0-20\nPike,2,21-99", "d100-1", [(0, 20, "1d3 Eel"), (21, 99, "2 Pike")]),
        ("d10\tResult\n1-8\tDry\n9-0\tWet", "d10", [(1, 8, "Dry"), (9, 10, "Wet")]),
        (
            "d12,Mood\n3 or less,Cross\n4 to 9,Calm\n10+,Glad",
            "d12",
            [(1, 3, "Cross"), (4, 9, "Calm"), (10, 12, "Glad")],
        ),
        ("d6,Find\n3-Jan,Rope\nApr-06,Oar", "d6", [(1, 3, "Rope"), (4, 6, "Oar")]),
        ("Min,Max,Find\n1,3,Rope\n4,6,Oar", "d6", [(1, 3, "Rope"), (4, 6, "Oar")]),
        ("d4,Find,d4,Find\n1,A,3,C\n2,B,4,D", "d4", [(1, 1, "A"), (2, 2, "B"), (3, 3, "C"), (4, 4, "D")]),
        ("d66,Find\n11-36,Rope\n41-66,Oar", "d66", [(11, 36, "Rope"), (41, 66, "Oar")]),
        ("Roll,Find\n11-28,Rope\n31-88,Oar", "d88", [(11, 28, "Rope"), (31, 88, "Oar")]),
        ("d66,Find\n1-33,Rope\n34-66,Oar", "d[66]", [(1, 33, "Rope"), (34, 66, "Oar")]),
        ("Roll,Find\n1-20,Rope\n21-44,Oar", "d[44]", [(1, 20, "Rope"), (21, 44, "Oar")]),
        ("Roll 4dF,Find\n-4 to -1,Rope\n0,Net\n+1 to +4,Oar", "4dF", [(-4, -1, "Rope"), (0, 0, "Net"), (1, 4, "Oar")]),
        ("2d20kh1,Find\n1-10,Rope\n11-20,Oar", "2d20kh1", [(1, 10, "Rope"), (11, 20, "Oar")]),
        ("d6 × 10,Find\n10-30,Rope\n40-60,Oar", "d6x10", [(10, 30, "Rope"), (40, 60, "Oar")]),
        ("d20 x 3,Find\n1-10,Rope\n11-20,Oar", "d20", [(1, 10, "Rope"), (11, 20, "Oar")]),
        ("d6-d4,Find\n1-5,Rope\n0,Net\n-3--1,Oar", "d6-d4", [(1, 5, "Rope"), (0, 0, "Net"), (-3, -1, "Oar")]),
        ("2W6,Fund\n2-7,Seil\n8-12,Ruder", "2d6", [(2, 7, "Seil"), (8, 12, "Ruder")]),
        ("Find,Weight\nRope,3\nOar,1", "", [(None, None, "Rope"), (None, None, "Oar")]),
        ("01-50 Rain in the hills\n51-00 Sun", "d100", [(1, 50, "Rain in the hills"), (51, 100, "Sun")]),
        ("1. Rope\n1. Oar", "d2", [(1, 1, "Rope"), (2, 2, "Oar")]),
        (
            "\n".join(f"{n},{'Dry' if n < 90 else 'Wet'}" for n in range(1, 101)),
            "d100",
            [(1, 89, "Dry"), (90, 100, "Wet")],
        ),
    ],
)
def test_ways_of_writing_a_table(text, dice, rows):
    assert list(tables(drafted(read_pasted(text))).values()) == [(dice, rows)]


def test_tables_one_under_another():
    found = tables(drafted(read_pasted("Sky,\nd4,Result\n1-4,Grey\n\nSea state,\nd6,Result\n1-5,Calm\n6,2d4")))
    assert found == {"Sky": ("d4", [(1, 4, "Grey")]), "Sea state": ("d6", [(1, 5, "Calm"), (6, 6, "2d4")])}


def test_a_faulty_table_imports_with_its_faults_named(bring):
    text = bring("faulty.csv", "d8,Result\n1-3,Rope\n3-4,Oar\n?,Net\n6-8,Sail").text()
    assert "overlaps row 1 on 3" in text and "no row for 5" in text and "line 4 (? Net)" in text


def test_a_note_with_tables_and_lists(session, bring):
    outcome = bring("vale.md")
    found = tables(session.campaign)
    assert list(found) == ["Sky", "Wind", "Rumours (d4)"]
    assert found["Wind"] == ("d6", [(1, 3, "Still"), (4, 6, "Gusts")])
    assert found["Rumours (d4)"][1][2] == (3, 3, "A tower has a new light.")
    assert outcome.left[0].endswith("Before play")


def test_a_workbook(session, bring):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Flotsam"
    for row in ([None, "D20", "Item"], [0, datetime(2024, 1, 5), "Rope"], [1, "6-19", None], [2, 20, "Oar"]):
        book.active.append(row)
    book.save(content)
    assert "dates were turned back" in bring("book.xlsx", content.getvalue()).text()
    assert tables(session.campaign) == {"Flotsam": ("d20", [(1, 5, "Rope"), (6, 19, ""), (20, 20, "Oar")])}


@pytest.mark.parametrize("order", [("creatures.csv", "meetings.csv"), ("meetings.csv", "creatures.csv")])
def test_rows_lead_to_the_creatures_that_they_name(session, bring, order):
    for name in order:
        bring(name)
    hound = next(each for each in session.campaign.all(Creature) if each.name == "Marsh hound")
    pools = pools_of(session.campaign, hound.id)
    assert (pools.speed, pools.armor_rating, hound.notes) == ("d8+d6", 1, "Bays, then bites\nHabitat: Fens")
    moor = next(each for each in session.campaign.all(Table) if each.name == "Moor")
    assert moor.entries[0].groups == (Group(creature=hound.id, count="2d4"),)


def test_faulty_creatures_and_namesakes(session, bring):
    text = bring("b.csv", "Name,Health,Speed\nEel,lots,4\nPike,d6,fast\n").text()
    assert "line 2 (Eel)" in text and "line 3 (Pike) Speed “fast”" in text


def creatures(session, name):
    return {
        each.name: each.value("health")
        for each in StatColumns("journey").lines(session.campaign)
        if each.name.startswith(name)
    }


def test_her_own_creature_is_overwritten_only_if_she_asks(session, bring):
    bring("b.csv", "Name,Health,Notes\nPike,7 (2d6),Lurks")
    for _ in range(2):
        bring("b.csv", "Name,Health\nPike,d10")
    assert creatures(session, "Pike") == {"Pike": "2d6", "Pike (2)": "d10"}
    bring("b.csv", "Name,Health\nPike,d8", overwrite_creatures=True)
    pike = next(each for each in StatColumns("journey").lines(session.campaign) if each.name == "Pike")
    assert (pike.value("health"), pike.notes) == ("d8", "Lurks")


def test_a_starting_creature_gives_way_until_she_edits_it(session, bring):
    with session.edit("Edit") as draft:
        wolf = draft.put(draft.get(Creature, "wolf").but(notes="Mine"))
    bring("b.csv", "Name,Health\nWolf,d20\nOgre,d20")
    assert session.campaign.get(Creature, "wolf") == wolf and creatures(session, "Wolf (") == {"Wolf (2)": "d20"}
    assert session.campaign.get(JourneyCreature, "ogre").health == "d20"


@pytest.mark.parametrize("name", ["meetings.csv", "creatures.csv", "export.csv"])
def test_a_sheet_imported_twice_adds_nothing(session, bring, files, name):
    (files / "export.csv").write_text(campaign_csv(session.campaign), "utf-8")
    bring(name)
    before = session.campaign.all(Table), session.campaign.all(Creature)
    assert "Already in the campaign" in bring(name).text()
    assert (session.campaign.all(Table), session.campaign.all(Creature)) == before


def test_a_changed_table_comes_in_beside_hers(session, bring):
    for result in ("Rope", "Oar"):
        bring("Finds.csv", f"d4,Result\n1-4,{result}")
    assert tables(session.campaign) == {"Finds": ("d4", [(1, 4, "Rope")]), "Finds (2)": ("d4", [(1, 4, "Oar")])}


def test_a_note_of_tables_with_the_same_columns():
    table = "## {}\n|`dice: d4`|Find|\n|-|-|\n|1-4|`dice: 2d4` oars|\n\n"
    priced = "|d4|Ware|Price|\n|-|-|-|\n|1-4|Net|5 gold|"
    found = tables(drafted(read_pasted(table.format("Moor") + table.format("Shore") + priced)))
    assert list(found) == ["Find (Moor)", "Find (Shore)", "Ware"] and found["Find (Moor)"][1] == [(1, 4, "2d4 oars")]


@pytest.mark.parametrize(
    ("text", "keyed"),
    [
        ("Hex\tText\n3.01\ta\n3.1\tb\n3\tc", {(3, 1): "a", (3, 10): "b", (3, 0): "c"}),
        ("Hex\tText\n3.1\ta\n3.10\tb", {(3, 1): "a", (3, 10): "b"}),
        ("Hex\tText\n0303, 0305\ta\n0401-0402\tb", {(3, 3): "a", (3, 5): "a", (4, 1): "b", (4, 2): "b"}),
        ("Hex\tText\nA1\ta\nAB12\tb", {(1, 1): "a", (28, 12): "b"}),
        ('Hex\tText\n0101\t"Old Tom" fishes', {(1, 1): '"Old Tom" fishes'}),
        ("## 0101 Mill\n1. a\n2. b\n## Hex 0203: Ford\n### c\n# Index\nd", {(1, 1): "1. a\n2. b", (2, 3): "### c"}),
    ],
)
def test_ways_of_writing_a_key(text, keyed):
    draft = drafted(read_pasted(text))
    (made,) = draft.all(HexMap)
    assert {made.numbers(key.hex): key.text for key in draft.all(HexKey)} == keyed


def test_a_key_makes_a_map_or_adds_to_one(session, bring):
    bring("key.csv")
    mine, made = session.campaign.all(HexMap)
    assert (made.bounds.columns, made.bounds.rows) == (2, 2)
    assert terrain_at(session.campaign, made, made.numbered(2, 1)).id == "swamp"
    with session.edit("Paint") as draft:
        paint(draft, mine.id, [mine.numbered(1, 1)], "lake")
    for _ in range(2):
        outcome = bring("key.csv", key_map=mine.id)
    mine = session.campaign.get(HexMap, mine.id)
    key = key_at(session.campaign, mine.id, mine.numbered(2, 2))
    assert (key.title, key.text) == ("Rüdiger’s Tower", "A light at dusk.\n\nNobody answers.")
    assert [terrain_at(session.campaign, mine, mine.numbered(n, n)).id for n in (1, 2)] == ["lake", "hills"]
    assert len(session.campaign.tagged(Feature, mine.id)) == 2
    assert outcome.differences.lines() == [
        "0101, terrain: kept yours. Only in yours: “Lake”. Only in the file: “Scrub”."
    ]


def _saved(rows, delimiter=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue()


SAVINGS = {
    "semicolons": lambda rows: _saved(rows, ";").encode(),
    "tabs": lambda rows: _saved(rows, "\t").encode(),
    "bom": lambda rows: _saved(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: _saved(rows).encode("utf-16"),
    "windows-1252": lambda rows: _saved(rows).encode("cp1252"),
    "accents apart": lambda rows: unicodedata.normalize("NFD", _saved(rows)).encode(),
    "crlf": lambda rows: _saved(rows, end="\r\n").encode(),
    "empty rows": lambda rows: _saved(each for row in rows for each in ([""] * len(row), row, [])).encode(),
    "title rows": lambda rows: _saved([["Heron Vale, spring"], ["Kept by", "the GM"], [], *rows]).encode(),
    "capitals": lambda rows: _saved([[cell.upper() for cell in rows[0]], *rows[1:]]).encode(),
}


def _content(path):
    written = drafted(read_file(path)).written
    return [
        str(each.but(notes="") if kind == "table" else each).lower()
        for kind in written
        for each in written[kind].values()
    ]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", ["meetings.csv", "key.csv", "creatures.csv"])
def test_however_a_sheet_was_saved(files, name, saving):
    expected = _content(files / name)
    rows = list(csv.reader((files / name).read_text("utf-8").splitlines()))
    (files / name).write_bytes(SAVINGS[saving](rows))
    assert _content(files / name) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["# Café", "2 × 3"])
def test_short_text_that_is_mostly_symbols(text, encoding):
    assert text_of(text.encode(encoding)) == text


def test_an_export_cannot_run_and_imports_again(session, files):
    hex_map, nasty = session.campaign.all(HexMap)[0], ["=1+1", "+A1", "-2+3", "@SUM(A1)", "'=kept", "a\n=b"]
    with session.edit("Make") as draft:
        entries = tuple(Entry(text=text, low=n, high=n) for n, text in enumerate(nasty, -1))
        draft.put(Table(id="t", name="=Nasty", dice="d6-2", entries=entries, notes="@note"))
        journey_creature(id="c", name="=Imp", notes="\t=2", minor=False).put(draft)
        draft.put(key_at(draft, hex_map.id, hex_map.numbered(3, 4)).but(title="-Pit", text="=1\n\nHidden 9: A lever"))
    text = campaign_csv(session.campaign, hex_map.id)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(text[1:])) for cell in row)

    (files / "all.csv").write_text(text, "utf-8")
    draft = Draft(Snapshot(each for each in starting_library() if each.KIND not in ("table", "creature")))
    outcome = bring_in(draft, read_file(files / "all.csv"), Choices())
    assert outcome.left == []

    def told(campaign):
        plain = {"table": "", "obstacle": "", "groups": ()}
        return (
            {
                t.name: (t.dice, t.notes, [(e.but(**plain), leads_to(campaign, e)) for e in t.entries])
                for t in campaign.all(Table)
            },
            {
                c.name: (c.but(id="", loot=(), written_for="", notes=c.notes.strip()), sheet.but(id="", powers=()))
                for c, sheet, _ in StatColumns("journey").lines(campaign)
                if c.written_for in ("", "journey")
            },
            [(key.hex, key.title, key.text) for key in campaign.all(HexKey)],
        )

    assert told(draft) == told(session.campaign)


NAMES = ["vale.txt", "vale.md", "vale.wxx.xml", "vale.hxm.txt", "vale.tmx", "meetings.csv", "key.csv", "creatures.csv"]
SPLINTERS = ['"', ",", "\t", "\n", "-", "0", "99999999999", "1e308", "nan", "<", "|", "d", ".", "é", "\0", " "]


@pytest.mark.parametrize("name", NAMES)
def test_a_mutated_file_imports_or_is_refused(session, files, name):
    random, original, imported = Random(name), (files / name).read_text("utf-8"), 0
    for _ in range(60):
        text = original
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(SPLINTERS) + text[at + random.choice([0, 1, 1, 8, 200]) :]
        (files / name).write_bytes(text.encode("utf-16" if "wxx" in name else "utf-8"))
        try:
            source = read_file(files / name)
            with session.edit("Import") as draft, refusing(name):
                bring_in(draft, source, Choices())
            imported += 1
            session.undo()
        except Refusal as refusal:
            assert len(str(refusal)) < 300
    assert imported


def test_the_command_line(files, tmp_path, capsys):
    campaign = tmp_path / "new.hexj"
    assert main(["import", str(files / "vale.tsx"), str(campaign)]) == 1
    assert not campaign.exists() and "tileset" in capsys.readouterr().err
    assert main(["import", str(files / "vale.txt"), str(campaign)]) == 0
    assert main(["import", str(files / "key.csv"), str(campaign)]) == 0
    assert "Key for “vale”: 3 keyed hexes" in capsys.readouterr().out
    before = campaign.read_bytes()
    (files / "none.csv").write_text("Name,Speed,Dodge\nEel,4,d6\n")
    assert main(["import", str(files / "none.csv"), str(campaign)]) == 1
    assert "no Health column" in capsys.readouterr().err and campaign.read_bytes() == before


def test_a_whole_campaign_goes_only_into_a_new_file(session, tmp_path, capsys):
    from hexjourney.app.session import Session
    from hexjourney.storage.campaign_json import campaign_text

    (tmp_path / "all.json").write_text("".join(campaign_text(session.campaign.bodies())), "utf-8")
    command = ["import", str(tmp_path / "all.json"), str(tmp_path / "new.hexj")]
    assert (main(command), main(command)) == (0, 1)
    assert "needs a new file" in capsys.readouterr().err
    with Session(tmp_path / "new.hexj") as copy:
        assert list(copy.campaign.bodies()) == list(session.campaign.bodies())


def test_pasted_from_a_web_page_with_an_extra_column():
    text = "Find\tMoor\tShore\tSeen\n1×3\xa0rope\t1-3\t1-5\tyes\nOar\t4-6\t6\tno\n"
    found = tables(drafted(read_pasted(text)))
    assert found["Shore"] == ("d6", [(1, 5, "1×3 rope"), (6, 6, "Oar")]) and len(found) == 2
