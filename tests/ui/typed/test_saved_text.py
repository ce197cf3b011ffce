"""Text that is typed for a record reaches that record, whatever she does next."""

import shutil

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from hexjourney.app.session import Session
from hexjourney.characters.items import Item
from hexjourney.core.hexes import Hex
from hexjourney.storage.errors import NotSaved
from hexjourney.ui.kit import kept_text
from hexjourney.ui.map_editor.choices import ToolChoices
from hexjourney.ui.players.screen import PlayerScreen
from hexjourney.world.features import HexKey, Label
from hexjourney.world.tables import Entry, Table

ELSEWHERE = Hex(3, 3)


@pytest.fixture
def table(gm):
    rows = Entry(low=1, high=1, text="Rain"), Entry(low=2, high=20, text="Sun")
    gm.workspace.edit("New", lambda draft: draft.put(Table(id="mine", name="Mine", dice="d20", entries=rows)))
    return gm.library(Table, "mine").editor


@pytest.fixture
def item(gm):
    def make(draft):
        draft.put(Item(id="a", name="Axe"))
        draft.put(Item(id="b", name="Bow"))

    gm.workspace.edit("New", make)
    return gm.library(Item, "a")


def test_escape_keeps_a_sentence_and_undo_takes_back_only_that(gm):
    box = gm.key_tab().text.box
    gm.type("A mill.")
    gm.escape()
    gm.type(" It turns.")
    gm.escape()
    assert gm.key().text == box.toPlainText() == "A mill. It turns."
    gm.control("z")
    assert gm.key().text == box.toPlainText() == "A mill."
    gm.control("y")
    assert box.toPlainText() == "A mill. It turns."


def test_undo_is_the_boxs_while_she_types_and_then_the_campaigns(gm):
    box = gm.key_tab().text.box
    gm.type("A mill.")
    gm.escape()
    gm.type(" Oops")
    gm.pause()
    gm.control("z")
    gm.pause()
    assert (gm.key().text, gm.steps()) == ("A mill.", 1)
    gm.control("y")
    assert box.toPlainText() == "A mill. Oops"
    gm.control("z")
    gm.control("z")
    assert (box.toPlainText(), gm.steps()) == ("", 0)


def test_typing_with_no_pause_is_in_the_file_as_one_step(gm, monkeypatch, tmp_path):
    monkeypatch.setattr(kept_text, "SAVE_DELAY", 40)
    gm.key_tab()
    for letter in "A leaning tower of stone":
        gm.type(letter)
        QTest.qWait(10)
    # The file as a crash would leave it.
    with Session(shutil.copy(gm.path, tmp_path / "crashed.hexj")) as crashed:
        assert crashed.campaign.all(HexKey)[0].text.startswith("A leaning tower")
        assert len(crashed.history.steps()) == 1


LEAVINGS = {
    "another hex": lambda gm: gm.workspace.select(ELSEWHERE),
    "play": lambda gm: gm.run("play"),
    "export": lambda gm: gm.run("export.md"),
    "copy": lambda gm: gm.run("copy"),
    "theme": lambda gm: (gm.run("theme.light"), QApplication.processEvents()),
    "quit": lambda gm: gm.restart(),
}


@pytest.mark.parametrize("leave", LEAVINGS)
def test_the_last_letter_is_kept_however_she_leaves(gm, leave, monkeypatch):
    monkeypatch.setattr(kept_text, "SAVE_DELAY", 60_000)
    gm.key_tab()
    gm.type("A mill")
    LEAVINGS[leave](gm)
    assert [key.text for key in gm.campaign.all(HexKey)] == [gm.key().text] == ["A mill"]


def test_opening_another_campaign_leaves_the_text_in_the_first(gm, tmp_path):
    other = tmp_path / "other.hexj"
    gm.workspace.session.database.copy_to(other)
    gm.key_tab()
    gm.type("A mill")
    gm.open(other)
    assert not gm.campaign.all(HexKey)
    gm.restart()
    assert gm.key().text == "A mill"


def test_undo_from_the_menu_takes_back_what_is_being_typed_and_redo_has_all_of_it(gm):
    box = gm.key_tab().text.box
    gm.type("A mill")
    gm.pause()
    gm.type(" turns")
    gm.run("undo")
    assert (box.toPlainText(), gm.steps()) == ("", 0)
    gm.run("redo")
    assert gm.key().text == "A mill turns"


def test_a_record_that_is_deleted_while_she_types_comes_back_with_her_text(gm, item):
    gm.replace(item.editor.fields["notes"].box, "Notched")
    item.delete_button.click()
    assert all(each.notes != "Notched" for each in gm.campaign.all(Item))
    gm.run("undo")
    assert gm.campaign.get(Item, "a").notes == "Notched"


def test_closing_the_library_saves_its_box(gm, item):
    gm.replace(item.editor.fields["name"].box, "Old axe")
    item.window().close()
    assert gm.campaign.get(Item, "a").name == "Old axe"


def test_a_value_passed_on_the_way_leaves_no_trace(gm, table):
    before, steps = gm.campaign.get(Table, "mine"), gm.steps()
    gm.replace(table.form.editors["dice"].box, "d2")
    gm.pause()
    assert gm.campaign.get(Table, "mine").dice == "d2"
    gm.type("x")
    gm.pause()
    assert (gm.campaign.get(Table, "mine"), gm.steps(), table.form.editors["dice"].problem) == (before, steps, "")
    gm.press(Qt.Key.Key_Backspace)
    gm.pause()
    gm.type("00")
    gm.enter()
    assert [entry.high for entry in gm.campaign.get(Table, "mine").entries] == [10, 200]


def test_a_wrong_value_waits_in_its_own_box_through_a_restart(gm, item):
    weight = gm.campaign.get(Item, "a").weight
    gm.replace(item.editor.fields["weight"].box, "heavy")
    item.go_to("b")
    assert item.editor.fields["weight"].box.text() == f"{weight:g}"
    gm.restart()
    steps, field = gm.steps(), gm.library(Item, "a").editor.fields["weight"]
    assert field.box.text() == "heavy" and "number" in field.problem
    field.box.setFocus()
    gm.escape()
    assert (field.box.text(), field.problem, gm.steps()) == (f"{weight:g}", "", steps)
    gm.control("z")
    assert field.box.text() == "heavy"


def test_a_new_record_does_not_get_the_text_of_an_undone_one_with_its_id(gm):
    page = gm.library(Item, "")
    page.add()
    first = page.record_id
    gm.replace(page.editor.fields["weight"].box, "heavy")
    gm.run("undo")
    page.add()
    assert page.record_id == first and page.editor.fields["weight"].box.text() != "heavy"


def test_a_new_table_row_is_saved_as_typed_and_kept_on_escape(gm, table):
    steps = gm.steps()
    table.grid.go_to(2)
    for words in ("Ha", "il", " falls"):
        gm.type(words)
        gm.pause()
    assert [entry.text for entry in gm.campaign.get(Table, "mine").entries] == ["Rain", "Sun", "Hail falls"]
    gm.type("!")
    gm.escape()
    assert (gm.campaign.get(Table, "mine").entries[2].text, gm.steps()) == ("Hail falls!", steps + 1)


def test_a_refused_cell_is_back_when_it_is_next_opened(gm, table):
    table.grid.go_to(0, 3)
    gm.type("Qqq")
    gm.escape()
    for row, text in (1, ""), (0, "Qqq"):
        table.grid.go_to(row, 3)
        gm.enter()
        assert QApplication.focusWidget().text() == text
        gm.escape()


def test_a_name_in_the_list_is_kept_on_escape(gm, item):
    item.grid.edit(item.grid.currentIndex().siblingAtColumn(0))
    gm.type("Zwei")
    gm.pause()
    gm.type("hander")
    gm.escape()
    assert [gm.campaign.get(Item, id).name for id in "ab"] == ["Zweihander", "Bow"]


def test_a_label_is_on_the_map_as_she_types_and_is_one_label(gm):
    view = gm.window.map_view
    gm.window.part(ToolChoices).set(tool="label")
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=QPointF(view.point_of(Hex(2, 2))).toPoint())
    for words in ("The ", "Fen"):
        gm.type(words)
        gm.pause()
    assert [label.text for label in gm.campaign.all(Label)] == ["The Fen"]
    gm.type("s")
    gm.escape()
    assert ([label.text for label in gm.campaign.all(Label)], gm.steps()) == (["The Fens"], 1)
    assert view.hasFocus()


def test_text_that_the_file_refuses_is_back_after_a_restart_and_she_is_told_once(gm, monkeypatch):
    def full(*_):
        raise NotSaved("The disk is full.")

    told = []
    gm.window.file_failed.connect(told.append)
    tab = gm.key_tab()
    with monkeypatch.context() as patched:
        patched.setattr(gm.campaign, "write", full)
        patched.setattr(gm.campaign, "set_bookmarks", full)
        gm.type("A mill")
        gm.pause()
        gm.window.findChild(QMessageBox).close()
        gm.face(gm.window)
        gm.type(" turns")
        gm.pause()
        assert len(told) == 1 and "Not saved" in tab.text.problem
        assert gm.key_tab(ELSEWHERE).text.box.toPlainText() == ""
        gm.restart()
    tab = gm.key_tab()
    assert (tab.text.box.toPlainText(), gm.key().text) == ("A mill turns", "")
    gm.escape()
    assert (gm.key().text, tab.text.problem) == ("A mill turns", "")
    gm.restart()
    assert not gm.workspace.unfinished.texts


def test_text_typed_after_the_file_was_renamed_follows_it(gm):
    gm.key_tab()
    gm.path = gm.path.rename(gm.path.with_name("renamed.hexj"))
    gm.type("A mill")
    gm.restart()
    assert gm.key_tab().text.box.toPlainText() == "A mill"
    gm.escape()
    gm.restart()
    assert (gm.key().text, gm.workspace.unfinished.texts) == ("A mill", {})


def test_text_typed_as_an_older_version_arrives_is_saved_once_she_keeps_hers(gm, tmp_path):
    older = shutil.copy(gm.path, tmp_path / "older.hexj")
    gm.workspace.edit("Rename", lambda draft: draft.put(gm.workspace.hex_map.but(name="Mine")))
    tab = gm.key_tab()
    shutil.copy(older, gm.path)
    gm.type("A mill")
    gm.pause()
    gm.dialog().keep.click()
    assert (gm.key().text, tab.text.problem) == ("A mill", "")


def test_the_players_screen_waits_until_she_has_finished(gm, monkeypatch):
    screen, shown = gm.window.part(PlayerScreen), []
    gm.key_tab()
    gm.type("Landmark: [[Lich's tomb")
    monkeypatch.setattr(screen, "refresh", lambda: shown.append(gm.key().text))
    QTest.qWait(150)
    assert gm.key().text and not shown
    gm.type("|a barrow]]")
    gm.escape()
    gm.qtbot.waitUntil(lambda: shown == ["Landmark: [[Lich's tomb|a barrow]]"])
