"""Importing what she already has: nothing doubled, nothing lost, no secret told and no find forgotten."""

from random import Random

import pytest

from hexjourney.characters.creatures import Creature, Group
from hexjourney.cli.main import main
from hexjourney.core.differences import Differences, changed_words
from hexjourney.exports.spreadsheet import campaign_csv, keys_csv, tables_csv
from hexjourney.importers.merging.texts import merge_text
from hexjourney.presentation.players.view import player_view
from hexjourney.travel.knowledge import VISITED, set_grade, set_thing
from hexjourney.travel.party import Party
from hexjourney.world.features import Feature, HexKey
from hexjourney.world.keys import key_at, things
from hexjourney.world.maps import HexMap, paint, set_values, terrain_at, value_at
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Entry, Table


def merged(mine, theirs, pick="add"):
    return merge_text(Differences({"t": pick}), "t", "Text", mine, theirs).text


@pytest.mark.parametrize(
    ("mine", "theirs", "result"),
    [
        ("A mill.\n\nGeese.", "A mill.\n\nA weir.\n\nGeese.", "A mill.\n\nA weir.\n\nGeese."),
        ("A mill.", "Wolves howl at night.", "A mill.\n\nWolves howl at night."),
        ("- Rope\n- Oar\n\nMine.", "- Rope\n- Lantern\n- Oar", "- Rope\n- Lantern\n- Oar\n\nMine."),
        ("A ruined tower.", "A ruined tower. Bats roost here.", "A ruined tower.\nBats roost here."),
        ("Room 1 is empty.", "Room 1 is empty.\nRoom 2 is empty.", "Room 1 is empty.\nRoom 2 is empty."),
        ("St. Odo's well is dry.", "St. Brigid keeps bees.", "St. Odo's well is dry.\n\nSt. Brigid keeps bees."),
        ("The miller is a ghoul.", "The reeve is a spy.", "The miller is a ghoul.\n\nThe reeve is a spy."),
        ("Three wolfs sleep here.", "Three wolves sleep here.", None),
        ("Crowes.", "Crows.", None),
        ("One.\nTwo.", "Two.\n\nOne.  ", None),
        ("A long road runs\nnorth to the\nsea.", "A long road runs north to the sea.", None),
        ("A long road runs north to the sea.", "A long road runs\nnorth to the\nsea.", None),
        ("Secret: A tower. It is an illusion.", "Landmark: A tower.", None),
        ("Secret: The hag conjured this tower from mist.", "Landmark: A tower.", None),
        ("A tower.", "- **Landmark:** A tower.", None),
    ],
)
def test_only_what_hers_lacks_is_added(mine, theirs, result):
    assert merged(mine, theirs) == (result or mine)
    assert merged(result or mine, theirs) == (result or mine)


WORDS = ["mill", "tower", "wolves", "reeve", "salt", "ferry", "under", "the", "old", "drowned", "bell", "hag"]


def some_lines(random):
    def sentence():
        return " ".join(random.choices(WORDS, k=random.randint(1, 6))).capitalize() + "."

    starts = ["", "", "- ", "Landmark: ", "Hidden 9: ", "Secret: "]
    return [random.choice(starts) + " ".join(sentence() for _ in range(random.randint(1, 2))) for _ in range(4)]


def edited(random, lines):
    choices = (
        random.choice([line, line, line.replace("the", "a"), f"{line} More.", line.partition(": ")[2], other, ""])
        for line, other in zip(lines, some_lines(random), strict=True)
    )
    return random.choice(["\n", "\n\n"]).join(choices).strip()


def test_adding_keeps_her_lines_in_order_and_adding_again_changes_nothing():
    random = Random(1)
    for _ in range(400):
        lines = some_lines(random)
        mine, theirs = edited(random, lines), edited(random, lines)
        once = merged(mine, theirs)
        rest = iter(once.split("\n"))
        assert all(line in rest for line in mine.split("\n") if line)
        assert merged(once, theirs) == once


def test_changed_words_are_found_in_both_texts():
    mine, theirs = "A mill.\nThree wolfs sleep.", "A mill.\nThree wolves sleep.\nA weir."
    in_mine, in_theirs = changed_words(mine, theirs)
    assert [mine[start:end] for start, end in in_mine] == ["wolfs"]
    assert [theirs[start:end] for start, end in in_theirs] == ["wolves", "A weir."]


class Keyed:
    """Hex 0101 of the test map, which a party has visited."""

    def __init__(self, session, bring):
        self.session, self._bring = session, bring
        (self.map,) = session.campaign.all(HexMap)
        self.at = self.map.numbered(1, 1)
        with session.edit("Party") as draft:
            draft.put(Party(id="p", name="Us", map=self.map.id, hex=self.at))
            set_grade(draft, "p", self.map, [self.at], VISITED)

    @property
    def key(self):
        return key_at(self.session.campaign, self.map.id, self.at)

    def write(self, text, *revealed):
        with self.session.edit("Write") as draft:
            draft.put(self.key.but(title="Old Mill", text=text))
        with self.session.edit("Reveal") as draft:
            for index in revealed:
                set_thing(draft, "p", self.map.id, things(self.key)[index].id, "visited")

    def bring(self, text, pick):
        picks = {f"key/{self.key.id}": pick}
        return self._bring("key.csv", f'Hex,Description\n0101,"{text}"', key_map=self.map.id, picks=picks)

    def known(self):
        return [note.text for note in player_view(self.session.campaign, "p").land.things.notes]


@pytest.fixture
def keyed(session, bring):
    return Keyed(session, bring)


def test_one_corrected_word_is_reported_and_can_be_taken_and_undone(keyed, session, bring):
    keyed.write("Geese.\n\nHidden 9: A trapdor under the sacks. It leads down.", 0)
    before, fixed = keyed.key, keys_csv(session.campaign, keyed.map.id).replace("trapdor", "trapdoor")
    text = bring("key.csv", fixed, key_map=keyed.map.id).text()
    assert keyed.key == before and "0101 Old Mill, key: kept yours" in text and "trapdoor" in text
    bring("key.csv", key_map=keyed.map.id, picks={f"key/{before.id}": "theirs"})
    assert keyed.key.text == before.text.replace("trapdor", "trapdoor")
    assert keyed.known() == ["A trapdoor under the sacks. It leads down."]
    session.undo()
    assert keyed.key == before and keyed.known() == ["A trapdor under the sacks. It leads down."]


@pytest.mark.parametrize("pick", ["mine", "add", "theirs"])
@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ("Secret: A tower. It is an illusion.", "Landmark: A tower."),
        ("Hidden 12: A tall tower.", "Landmark: A tall tower."),
        ("A tower of bone.", "Landmark: A tower of bones."),
        ("Landmark: A tower.\nSecret: It is an illusion.", "Landmark: A tower. It is an illusion."),
        ("Landmark: A tower.", "Secret: A tower. It is an illusion."),
        ("Landmark: A tower.", "Secret: A tower."),
        ("Landmark: A tower.", "A tower."),
        ("Landmark: A tall tower. %%Quite unreal%%", "Landmark: A tall tower. Quite unreal"),
        ("Landmark: An old [[Lich's tomb|barrow]] in the heather.", "Landmark: An old [[Lich's tomb]] in the heather."),
        ("%%\nLandmark: A tower.\n%%", "Landmark: A tower."),
        ("Landmark: A tower.", "%%\nLandmark: A tower.\n%%"),
        ("Landmark: A tower.\n\nGeese.", "Ducks on a pond."),
    ],
)
def test_no_pick_changes_what_the_party_knows(keyed, mine, theirs, pick):
    keyed.write(mine)
    known = keyed.known()
    keyed.bring(theirs, pick)
    assert keyed.known() == known
    once = keyed.key
    keyed.bring(theirs, pick)
    assert keyed.key == once


def test_no_import_makes_the_party_forget_a_line_or_learn_one_of_her_secrets(keyed):
    random = Random(2)
    for _ in range(40):
        lines = some_lines(random)
        keyed.write("")
        with keyed.session.edit("Play") as draft:
            draft.log("test", "deed", "A day passes.")
        keyed.write(edited(random, lines))
        keyed.write(keyed.key.text, *range(min(1, len(things(keyed.key)))))
        known = keyed.known()
        found = {thing.id for thing in things(keyed.key) if thing.text in known}
        unknown = {thing.text for thing in things(keyed.key)} - set(known)
        keyed.bring(edited(random, lines) or "Nothing.", random.choice(["add", "theirs"]))
        now = keyed.known()
        assert found <= {thing.id for thing in things(keyed.key) if thing.text in now}
        assert unknown.isdisjoint(now)


def test_a_title_and_its_place_are_not_doubled_by_a_correction(session, bring):
    (hex_map,) = session.campaign.all(HexMap)
    bring("key.csv", "Hex,Place\n0101,Herron Tower", key_map=hex_map.id)
    met = bring("key.csv", "Hex,Place\n0101,Heron Tower", key_map=hex_map.id).differences.met

    def names():
        keys, places = session.campaign.all(HexKey), session.campaign.all(Feature)
        return [(key.title, key.text) for key in keys], [place.name for place in places]

    assert names() == ([("Herron Tower", "")], ["Herron Tower"])
    bring("key.csv", key_map=hex_map.id, picks=dict.fromkeys(met, "theirs"))
    assert names() == ([("Heron Tower", "")], ["Heron Tower"])


def test_the_names_in_a_key_are_private_and_an_answer_is_no_line(session, bring):
    bring("k.csv", "Hex,Name,Hidden,Secret\n0202,Wight's barrow,yes,\n0303,Smugglers' cove,no,The reeve knows")
    made = session.campaign.all(HexMap)[-1]
    assert [(key.title, key.text) for key in session.campaign.all(HexKey)] == [
        ("Wight's barrow", ""),
        ("Smugglers' cove", "Secret: The reeve knows"),
    ]
    seen = player_view(session.campaign, "", map_id=made.id, all_land=True).land.things
    assert not (seen.marks or seen.notes or seen.texts)


def test_a_landmark_column_is_for_the_players_unless_the_row_is_hidden(session, bring):
    bring("k.csv", "Hex,Landmark,Hidden\n0202,Beacon,no\n0303,Cache,yes")
    assert [(each.name, each.visibility) for each in session.campaign.all(Feature)] == [
        ("Beacon", "open"),
        ("Cache", "hidden"),
    ]


def test_a_tiled_property_that_says_secret_hides_its_object(session, bring, files):
    text = (files / "vale.tmx").read_text("utf-8")
    bring("vale.tmx", text.replace("<properties>", '<properties><property name="Secret" value="true"/>'))
    village = next(each for each in session.campaign.all(Feature) if each.name == "Heronsford")
    assert village.visibility == "secret" and session.campaign.all(HexKey)[0].text == "ruler: A reeve"


FILES = ["vale.txt", "vale.md", "vale.wxx", "vale.hxm", "vale.tmx", "key.csv", "meetings.csv", "creatures.csv"]


@pytest.mark.parametrize("name", FILES)
def test_the_same_file_again_is_not_even_a_step(session, bring, name):
    bring(name)
    step = session.history.last()
    outcome = bring(name)
    assert session.history.last() == step and outcome.already_here and not outcome.has_news


def test_her_own_export_is_already_here(keyed, session, bring):
    keyed.write("Geese.\n\n  Hidden 9: A\xa0trapdoor.  \n")
    step = session.history.last()
    assert not bring("all.csv", campaign_csv(session.campaign, keyed.map.id), key_map=keyed.map.id).has_news
    assert session.history.last() == step


@pytest.mark.parametrize(
    ("pick", "maps", "terrains", "places"),
    [
        ("mine", 1, ["lake", ""], ["Eelby"]),
        ("both", 2, ["lake", ""], ["Eelby"]),
        ("add", 1, ["lake", "hills"], ["Eelby", "Lookout"]),
        ("theirs", 1, ["forest", "hills"], ["Eelbury", "Lookout"]),
    ],
)
def test_a_changed_map(session, bring, pick, maps, terrains, places):
    bring("fen.txt", '0101 forest\n0102 swamp village "Eelby"')
    fen = session.campaign.all(HexMap)[-1]
    with session.edit("Hers") as draft:
        paint(draft, fen.id, [fen.numbered(1, 1)], "lake")
        draft.put(draft.all(Feature)[0].but(visibility="secret"))
    changed = '0101 forest\n0102 swamp village "Eelbury"\n0103 hill tower "Lookout"'
    for _ in range(2):
        bring("fen.txt", changed, picks={f"map/{fen.id}": pick})
    fen, hers = session.campaign.get(HexMap, fen.id), session.campaign.tagged(Feature, fen.id)
    assert len(session.campaign.all(HexMap)) == 1 + maps
    assert [terrain_at(session.campaign, fen, fen.numbered(1, row)).id for row in (1, 3)] == terrains
    assert [place.name for place in hers] == places and hers[0].visibility == "secret"
    assert key_at(session.campaign, fen.id, fen.numbered(1, 2)).title == places[0]


def test_taking_a_map_leaves_her_hidden_hexes_hidden(session, bring):
    bring("vale.wxx")
    vale = session.campaign.all(HexMap)[-1]
    at = vale.numbered(1, 1)
    with session.edit("Hers") as draft:
        paint(draft, vale.id, [at], "lake")
        set_values(draft, vale, "secret", [at], 1)
    bring("vale.wxx", picks={f"map/{vale.id}": "theirs"})
    vale = session.campaign.get(HexMap, vale.id)
    assert terrain_at(session.campaign, vale, at).id == "forested_hills"
    assert value_at(session.campaign, vale, "secret", at) == 1


def test_taking_a_table_keeps_its_id_and_what_the_file_does_not_say(session, bring):
    rows = (
        Entry(text="Roap and tackle", low=1, high=2, light="dark"),
        Entry(text="Oar", low=3, high=4, table="forest"),
    )
    with session.edit("Hers") as draft:
        draft.put(Table(id="t", name="Finds", dice="d4", entries=rows, notes="Mine"))
    bring("Finds.csv", "d4,Result\n1-2,Rope and tackle\n3-4,Oar", picks={"table/t": "theirs"})
    table = session.campaign.get(Table, "t")
    assert table.entries == (rows[0].but(text="Rope and tackle"), rows[1]) and table.notes == "Mine"


def test_a_weighted_table_can_gain_the_rows_that_it_lacks(session, bring):
    bring("Finds.csv", "Result,Weight\nA coil of roap,3")
    id = session.campaign.all(Table)[0].id
    bring("Finds.csv", "Result,Weight\nA coil of rope,3\nOar,1", picks={f"table/{id}": "add"})
    assert [entry.text for entry in session.campaign.get(Table, id).entries] == ["A coil of roap", "Oar"]


@pytest.mark.parametrize("pick", ["theirs", "both"])
@pytest.mark.parametrize("numbered", [True, False])
def test_a_row_leads_to_the_same_one_of_two_namesakes(session, bring, pick, numbered):
    with session.edit("Hers") as draft:
        for id in ("01", "02"):
            draft.put(Obstacle(id=id, name="Sinkhole"))
            draft.put(Creature(id=id, name="Eel"))
        rows = (
            Entry(text="Deep", obstacle="02"),
            Entry(text="Shalow water", obstacle="01"),
            Entry(text="Bite", groups=(Group(creature="02"),)),
        )
        draft.put(Table(id="t", name="Perils", entries=rows))
    text = tables_csv(session.campaign).replace("Shalow", "Shallow")
    before = len(session.campaign.all(Table))
    bring("all.csv", text if numbered else text.replace("Sinkhole (2)", "Sinkhole"), picks={"table/t": pick})
    table = next(
        each for each in session.campaign.all(Table) if each.entries[1:] and "Shallow w" in each.entries[1].text
    )
    assert table.entries == (rows[0], rows[1].but(text="Shallow water"), rows[2])
    assert len(session.campaign.all(Table)) == before + (pick == "both")


def test_a_creature_gains_the_notes_that_it_lacks(session, bring):
    for notes in ("Lurks.", "Bites hard at dusk."):
        bring("b.csv", f"Name,Health,Notes\nPike,d6,{notes}")
    pikes = [each.notes for each in session.campaign.all(Creature) if each.name.startswith("Pike")]
    assert pikes == ["Lurks.\n\nBites hard at dusk."]


def test_the_command_line_adds_keeps_reports_and_succeeds(tmp_path, capsys):
    key, campaign = tmp_path / "key.csv", str(tmp_path / "new.hexj")
    for text in ("Three wolfs sleep here.", "Three wolves sleep here.\nA well."):
        key.write_text(f'Hex,Description\n0101,"{text}"')
        assert main(["import", str(key), campaign]) == 0
    said = capsys.readouterr().out
    assert "Differs: 0101, key: kept yours and added what it lacked." in said and "“Three wolves sleep here.”" in said
    assert main(["info", campaign, "--hex", "0101", "--json"]) == 0
    assert '"Three wolfs sleep here.\\nA well."' in capsys.readouterr().out
