"""Marked lines in the window: the eyes beside them, and what the players' own screen and exports then hold."""

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from hexjourney.app.journal import write_note
from hexjourney.characters.creatures import Creature
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import Page
from hexjourney.exports.formats import Request, prepare
from hexjourney.presentation.players.view import player_view
from hexjourney.travel.locality import locality_at
from hexjourney.travel.sight import search, unfound
from hexjourney.ui.kit.keeping import save_typing
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.map_editor.selection import Selection
from hexjourney.ui.players.revealing import RevealCard
from hexjourney.ui.travel.key_panel import KeyPanel
from hexjourney.world.keys import key_at, put_key
from hexjourney.world.merged_tables import obstacle_of
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Entry, Table
from tests.spoilers import HOME, settle, the_party

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(hand):
    hand.workspace.edit("Settle", settle)
    return hand.tab("key", hand.map.layout.to_grid(*HOME))


def write(hand, text):
    hand.workspace.edit("Write", lambda draft: put_key(draft, key_at(draft, hand.map.id, HOME).but(text=text)))


def told(hand, at=HOME):
    notes = player_view(hand.campaign, hand.workspace.party_id).land.things.notes
    return [note.text for note in notes if note.hex == at]


def eyes(tab):
    return [eye.state.picture for _, eye in tab.text.margin.in_view()]


def click_eye(tab, index):
    QTest.mouseClick(tab.text.margin, LEFT, pos=list(tab.text.margin.in_view())[index][0].center())


def retype(tab, old, new):
    """Type over some words, with a save after every key."""
    box = tab.text.box
    box.setFocus()
    box.moveCursor(QTextCursor.MoveOperation.Start if old else QTextCursor.MoveOperation.End)
    assert not old or box.find(old)
    for letter in new:
        QTest.keyClick(box, Qt.Key.Key_Return if letter == "\n" else letter)
        save_typing()


def exported(hand, path, **options):
    prepare(hand.campaign, Request(hand.map.id, hand.workspace.party_id, **options), path)(lambda share: None)
    if path.suffix == ".pdf":
        return " ".join(page.extract_text() for page in PdfReader(path).pages)
    return path.read_text("utf-8")


def test_a_click_on_an_eye_reveals_or_hides_its_line_and_undoes(hand, tab):
    retype(tab, "", "Secret: St. Anne's well\nMine\nSecret: St. Bede's well\nLandmark: Mt. Grim")
    assert eyes(tab) == ["eye-off-outline", "eye-off-outline", "eye"]
    click_eye(tab, 1)
    assert (eyes(tab)[:2], told(hand)) == (["eye-off-outline", "eye"], ["Mt. Grim", "St. Bede's well"])
    QTest.keyClick(tab.text.box, "K", Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    assert told(hand) == ["St. Bede's well"]
    hand.session.undo()
    hand.session.undo()
    assert (eyes(tab), told(hand)) == (["eye-off-outline", "eye-off-outline", "eye"], ["Mt. Grim"])
    hand.workspace.set_mode("play")
    hand.workspace.select(HOME)
    digest = next(iter(key_at(hand.campaign, hand.map.id, HOME).line_ids))
    reader = hand.window.findChild(KeyPanel).key
    assert f"line:{digest}" in reader.toHtml()
    reader.anchorClicked.emit(QUrl(f"line:{digest}"))
    assert told(hand) == ["Mt. Grim", "St. Anne's well"]


@pytest.mark.parametrize(("mark", "known"), [("Landmark", ["Ashes."]), ("Secret", [])])
def test_a_namesake_stays_secret_when_the_known_line_is_renamed(hand, tab, mark, known):
    write(hand, f"{mark}: The old mill.")
    if mark == "Secret":
        click_eye(tab, 0)
    retype(tab, "", "\nSecret: The old mill, where the cult meets.")
    retype(tab, "The old mill", "Ashes")
    assert (told(hand), eyes(tab)[1]) == (known, "eye-off-outline")


def test_a_seen_landmark_made_a_secret_is_unknown_again(hand, tab):
    write(hand, "Landmark: A tower.")
    click_eye(tab, 0)
    click_eye(tab, 0)
    retype(tab, "Landmark", "Secret")
    retype(tab, "", " It is an illusion.")
    assert (told(hand), eyes(tab)) == ([], ["eye-off-outline"])
    hand.session.undo()
    assert told(hand) == ["A tower."]


def test_a_cut_hex_is_known_where_it_is_first_pasted_and_no_further(hand, tab):
    write(hand, "Secret: Gold")
    click_eye(tab, 0)
    selection = hand.window.part(Selection)
    selection.cut()
    selection.paste_at(Hex(3, 2))
    hand.session.undo()
    selection.paste_at(Hex(4, 2))
    selection.paste_at(Hex(6, 1))
    assert [told(hand, at) for at in (HOME, Hex(4, 2), Hex(6, 1))] == [[], ["Gold"], []]


def test_no_comment_or_link_target_reaches_the_players(hand, tab, tmp_path):
    line = "[[Lich's tomb|a barrow]] %%Lich 14%% <!-- Lich\nLandmark: Lich -->\vSecret: Lich"
    write(hand, f"Hidden 9: {line}\vLandmark: [[Lich|a cairn]]\u2028Lich")
    with hand.session.edit("Search") as draft:
        party = the_party(draft)
        draft.stamp = party.stamp
        hex_map = locality_at(draft, party.map, HOME).map
        search(draft, party, hex_map, unfound(draft, party, hex_map), None)
        write_note(draft, party, hex_map, f"We dug up {line}", shared=True)
    view = player_view(hand.campaign, party.id, journal=True)
    assert "Lich" not in repr((view.land.things, view.land.scene.texts, view.here, view.nights))
    assert obstacle_of(hand.campaign, Entry(text=line)).name == "a barrow"
    text = exported(hand, tmp_path / "players.md", players=True)
    assert "Lich" not in text and "The party finds: a barrow." in text and "We dug up a barrow\n" in text


def test_tables_and_emphasis_are_drawn_on_screen_in_print_and_in_markdown(hand, tab, tmp_path):
    text = "_Damp_ and __dark__\n\n| d4 | Find |\n|---|---|\n| 1 | [[0405|Rats]] |"
    write(hand, text)
    hand.workspace.edit("Note", lambda draft: write_note(draft, the_party(draft), hand.map, text, shared=False))
    with hand.session.edit("Shorten the book") as draft:
        for record in (*draft.all(Table), *draft.all(Obstacle), *draft.all(Creature)):
            draft.delete(type(record), record.id)
    tab.read.click()
    log = LogView()
    log.show_lines(hand.campaign.all(Page)[-1].lines)
    printed = exported(hand, tmp_path / "book.pdf", gazetteer=True)
    for shown in (tab.reader.toPlainText(), log.toPlainText(), printed):
        assert "Damp and dark d4 Find 1 Rats" in " ".join(shown.split())
    assert all("<table" in view.toHtml() and "href" in view.toHtml() for view in (tab.reader, log))
    written = exported(hand, tmp_path / "notes.md")
    assert written.count("*Damp* and **dark**") == written.count("| 1 | Rats |") == 2


def test_reveal_lists_any_number_of_lines_in_a_few_rows(hand, tab):
    hand.workspace.select(None)
    write(hand, "\n".join(f"Secret: Thing {number}" for number in range(300)))
    hand.window.commands["players.reveal"].trigger()
    hand.workspace.select(HOME)
    things = hand.window.part(RevealCard).things
    boxes = things.findChildren(QComboBox)
    things.bar.setValue(100)
    boxes[1].activated.emit(2)
    assert (len(boxes), boxes[1].currentText(), told(hand)) == (7, "Known", ["Thing 101"])
    QTest.keyClicks(things.sought, "g 299")
    assert [box.accessibleName() for box in boxes if box.isVisible()] == ["Thing 299"]
