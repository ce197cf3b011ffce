import json
from datetime import date
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader
from PySide6.QtGui import QImage, QTextDocument

from hexjourney.app.campaigns import new_campaign
from hexjourney.app.folders import app_folder
from hexjourney.app.journal import write_note
from hexjourney.app.session import Session
from hexjourney.characters.creatures import Creature
from hexjourney.cli.main import main
from hexjourney.core.journal import Page
from hexjourney.core.manifests import installed
from hexjourney.core.pictures import put_picture
from hexjourney.core.rules_choice import RulesChoice
from hexjourney.exports.formats import Request, prepare
from hexjourney.operations.game_nights import begin_night
from hexjourney.operations.revealing import conceal_all
from hexjourney.rulebooks.jorune.sheet import JoruneSheet, JoruneWeapon
from hexjourney.travel.roster import put_at
from hexjourney.world.features import Feature
from hexjourney.world.maps import new_map
from hexjourney.world.tables import Entry, Table
from tests.fighting import against
from tests.pictures import pdf_pages
from tests.spoilers import HOME, add, add_secrets, add_to_key, settle, the_map, the_party


@pytest.fixture
def export(qapp, campaign_path, tmp_path):
    with Session(campaign_path) as session, session.edit("Settle") as draft:
        settle(draft)

    def run(name, *options, status=0):
        assert main(["export", str(campaign_path), str(tmp_path / name), *options]) == status
        return tmp_path / name

    return run


def test_each_extension_gives_its_format(export):
    assert QImage(str(export("a.PNG", "--player", "--width", "333"))).width() == 333
    assert export("a.svg").read_text().startswith("<svg")
    assert len(pdf_pages(export("a.pdf"))) == 1
    assert "Row 2 of" in "".join(pdf_pages(export("b.pdf", "--hex-mm", "40", "--paper", "letter")))
    assert "Old Tower" in export("a.txt").read_text()
    assert "Rooks circle it" in export("a.csv").read_text()
    assert json.loads(export("a.json").read_text())["version"] == 2


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.gif", (), "must end in"),
        ("test.hexj", (), "must end in"),
        ("a.png", ("--width", "32001"), "32,000"),
        ("a.png", ("--player", "--width", "0"), "32,000"),
        ("a.pdf", ("--hex-mm", "nan"), "3 to 150"),
        ("a.png", ("--map", "Atlantis"), "Atlantis"),
        ("a.md", ("--player", "--party", "Nobody"), "Nobody"),
        *((name, ("--player",), "no players' version") for name in ("a.json", "a.txt", "a.csv")),
        *((f"missing/a.{suffix}", ("--gazetteer",), "cannot be written") for suffix in ("png", "pdf", "md", "json")),
    ],
)
def test_a_refusal_is_one_line_and_leaves_no_file(export, tmp_path, capsys, name, options, cause):
    export(name, *options, status=1)
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [path.name for path in tmp_path.iterdir()] == ["test.hexj"]


@pytest.mark.parametrize("name", ["a.pdf", "a.md", "a.json"])
def test_a_cancelled_export_keeps_the_old_file(export, campaign_path, tmp_path, name):
    def cancel(share):
        if share > 0.6:
            raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    with Session(campaign_path) as session, pytest.raises(KeyboardInterrupt):
        prepare(session.campaign, Request(the_map(session.campaign).id, gazetteer=True), tmp_path / name)(cancel)
    assert (tmp_path / name).read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_with_no_party_the_players_get_nothing_unless_all_the_land_is_asked_for(qapp, campaign_path, tmp_path, capsys):
    with Session(campaign_path) as session, session.edit("Stock") as draft:
        add(draft, Feature, hex=HOME, icon="town", name="Market")
        add(draft, Feature, hex=HOME, icon="cave", name="CANARY", visibility="hidden")
    out = tmp_path / "a.svg"
    assert main(["export", str(campaign_path), str(out), "--player"]) == 0
    assert "UNEXPLORED" in out.read_text() and "Market" not in out.read_text()
    assert "--all-land" in capsys.readouterr().out
    assert main(["export", str(campaign_path), str(out), "--all-land"]) == 0
    assert "Market" in out.read_text() and "CANARY" not in out.read_text()


def test_markup_comes_out_as_text_and_loads_nothing(export, campaign_path, tmp_path):
    red = QImage(50, 50, QImage.Format.Format_RGB32)
    red.fill(0xFF0000)
    red.save(str(tmp_path / "red.png"))
    tag, image = f"<img src='{tmp_path}/red.png'>", "![x](red.png) [y](other.md) &amp; | <h1>"
    with Session(campaign_path) as session, session.edit("Markup") as draft:
        add(draft, Feature, hex=HOME, icon="town", name="<b>Bold</b>")
        add_to_key(draft, HOME, f"{tag}\nLandmark: {image}\n1. first\n**Loud** words")
        draft.put(Table(id="t", name="<i>T", entries=(Entry(text=f"{tag}\n{image}"),)))
        write_note(draft, the_party(draft), None, f"# {tag}", shared=True)
    for options, line in (((), image), (("--player",), "\ny &amp; | <h1>")):
        viewer = QTextDocument()
        viewer.setMarkdown(export("a.md", *options).read_text())
        assert all(text in viewer.toPlainText() for text in (tag, line, "<b>Bold</b>"))
        assert "<img" not in viewer.toHtml() and "<a " not in viewer.toHtml()
    book = export("a.pdf", "--gazetteer")
    assert all(text in "".join(pdf_pages(book)) for text in ("<b>Bold</b>", "<img", "<i>T", "Loud words", "1. first"))
    assert sum(len(page.images) for page in PdfReader(book).pages[1:]) == 0


def test_the_gazetteer_has_every_part_and_loses_no_line_of_a_long_entry(export, campaign_path):
    with Session(campaign_path) as session, session.edit("Write") as draft:
        add_to_key(draft, HOME, "\n".join(f"Line{number}x of the saga" for number in range(300)))
        draft.put(Table(id="t", name="Long", entries=tuple(Entry(text=f"Row{number}x") for number in range(150))))
        draft.put(Creature(id="c", name="Crugar", written_for="jorune"))
        draft.put(RulesChoice(show_others=True))
        draft.put(JoruneSheet(id="c", weapons=(JoruneWeapon(name="Hooked pike", skill=17),)))
    text = "".join(pdf_pages(export("a.pdf", "--gazetteer")))
    assert "Hooked pike Reach normal" in text
    assert all(word in text for word in ("Key", "Tables", "Obstacles", "Creatures", "Wound limit", "The Common"))
    assert {text.count(f"Line{number}x") for number in range(300)} == {1}
    assert {text.count(f"Row{number}x") for number in range(150)} == {1}


def test_the_recap_is_the_last_game_night_alone(export, campaign_path):
    with Session(campaign_path) as session:
        for day, text in ((9, "We found the bell."), (16, "")):
            with session.edit("A night") as draft:
                begin_night(draft, draft.all(Page)[-1].id, date(2030, 3, day))
                draft.stamp = the_party(draft).stamp
                draft.log("dice", "arithmetic", "Room dice: 3.")
                if text:
                    write_note(draft, the_party(draft), None, text, shared=True)
    for options in ((), ("--player",)):
        recap = export("a.md", "--only", "recap", *options).read_text()
        assert "Game night 2, 9 March 2030" in recap and "We found the bell." in recap
        assert not any(text in recap for text in ("oath", "Room dice", "Old Tower"))
    assert "oath" in export("a.md", "--player").read_text()
    assert "Room dice" in export("a.md").read_text()


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 10**6), st.text(), st.binary(min_size=1), st.sampled_from(list(installed())))
def test_json_comes_back_without_loss(tmp_path_factory, seed, text, content, system):
    folder = tmp_path_factory.mktemp("trip")
    first, second, out, again = (str(folder / name) for name in ("1.hexj", "2.hexj", "1.json", "2.json"))
    with new_campaign(folder / "1.hexj") as draft:
        new_map(draft, f"Map {text}", 12, 10)
        settle(draft)
        add_secrets(draft, seed)
        add_to_key(draft, HOME, text)
        begin_night(draft, "0", date(2030, 1, 1))
        put_picture(draft, "Art", "png", content)
    with Session(folder / "1.hexj", Random(seed)) as session:
        party = the_party(session.campaign).id
        session.play(party, "Fight", against(party=party, system=system))
        before = list(session.campaign.bodies(with_pictures=True))
    assert [main(line) for line in (["export", first, out], ["import", out, second], ["export", second, again])] == [
        0
    ] * 3
    with Session(folder / "2.hexj") as session:
        assert list(session.campaign.bodies(with_pictures=True)) == before
    assert (folder / "1.json").read_bytes() == (folder / "2.json").read_bytes()


def test_a_slip_of_the_name_loses_nothing_and_spoils_nothing(export, campaign_path, tmp_path, capsys):
    (tmp_path / "notes.md").write_text("My own notes")
    export("notes.md")
    assert "the GM's version" in capsys.readouterr().out
    assert [copy.read_text() for copy in (app_folder() / "replaced").iterdir()] == ["My own notes"]
    handout = export("March (players).md", "--player").read_text()
    assert export("March (players).md", status=1).read_text() == handout
    (tmp_path / "alias.json").hardlink_to(campaign_path)
    export("alias.json", status=1)
    assert "the campaign itself" in capsys.readouterr().err


def test_a_recap_tells_the_story_of_a_watch_in_sentences(export, campaign_path):
    with Session(campaign_path) as session, session.edit("A watch") as draft:
        draft.stamp = the_party(draft).stamp
        draft.log("veers", "mishap", "That misses TN 9: the party veers left and is lost.")
        draft.log("test", "deed", "Room 1: Cliff", public="The party comes to: Cliff.")
        draft.log(
            "climb", "routine", "{who}: {rolls} against TN 7.", public="{who}: {rolls}.", who="Ada", rolls="12 averages"
        )
        draft.log("test", "deed", "Ada collapses.", public="Ada collapses.")
    assert "is lost. Room 1: Cliff. Ada collapses." in export("a.md", "--only", "recap").read_text()
    assert "lost" not in export("a.md", "--only", "recap", "--player").read_text()


@pytest.mark.parametrize("name", ["players.png", "PLAYER map.md", "for-Players.json", "myplayers.csv", "player.txt"])
def test_her_version_is_never_written_under_a_name_with_player_in_it(export, name, capsys):
    assert not export(name, status=1).exists()
    assert "a name for the players' version" in capsys.readouterr().err


def test_the_players_are_not_told_the_name_of_a_map_that_they_have_never_seen(export, campaign_path):
    with Session(campaign_path) as session, session.edit("Move") as draft:
        first = draft.put(the_map(draft).but(name="CANARY"))
        put_at(draft, the_party(draft), new_map(draft, "The Fens", 12, 10).id, HOME)
        conceal_all(draft, the_party(draft).id, first)
    assert export("a.md", "--player").read_text().startswith("# The Fens")
    for name in "a.md", "a.svg":
        assert "CANARY" not in export(name, "--player", "--map", "CANARY").read_text()
