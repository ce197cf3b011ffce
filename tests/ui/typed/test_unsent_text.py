"""Text that has no record yet waits in its own box, outside the history."""

import pytest

from hexjourney.app.journal import is_note
from hexjourney.core.journal import Page
from hexjourney.ui.journal.dock import Journal
from hexjourney.ui.journal.note_dialog import NoteDialog
from hexjourney.world.maps import HexMap


def name_box(dialog):
    return dialog.focusWidget()


def journal_of(gm):
    gm.run("play")
    journal = gm.window.findChild(Journal)
    gm.window.dock("journal").raise_()
    journal.note.setFocus()
    return journal


@pytest.mark.parametrize("command", ["map.new", "party.new", "checkpoint"])
def test_a_dialog_left_by_escape_has_its_text_after_a_restart(gm, command):
    gm.run("play" if command == "party.new" else "prepare")
    dialog = gm.dialog(command)
    gm.type("Under the hill")
    gm.escape()
    assert not dialog.isVisible()
    gm.restart()
    assert (name_box(gm.dialog(command)).text(), gm.steps()) == ("Under the hill", 0)


def test_text_that_came_back_is_used_and_then_forgotten(gm):
    dialog = gm.dialog("map.new")
    gm.type("Caves")
    gm.replace(dialog.form.editors["columns"].box, "5000")
    gm.restart()
    dialog = gm.dialog("map.new")
    dialog.go.click()
    assert dialog.isVisible() and "2,000" in dialog.form.editors["columns"].problem
    gm.replace(dialog.form.editors["columns"].box, "5")
    gm.enter()
    made = gm.campaign.all(HexMap)[-1]
    assert (made.name, made.bounds.columns) == ("Caves", 5)
    assert name_box(gm.dialog("map.new")).text() == "Map 3"


def test_a_note_is_written_down_as_she_types_and_is_gone_from_the_box_once_entered(gm):
    journal_of(gm)
    gm.type("They lied")
    gm.pause()
    assert "They lied" in str(gm.campaign.bookmark("unfinished"))
    gm.escape()
    gm.restart()
    assert journal_of(gm).note.text() == "They lied"
    gm.enter()
    gm.control("z")
    assert not gm.campaign.all(Page)
    gm.restart()
    assert journal_of(gm).note.text() == ""


def test_a_note_left_unfinished_in_format_1_is_in_the_box(gm):
    gm.workspace.remember("unfinished note", "Ask Oss")
    gm.restart()
    journal_of(gm)
    gm.restart()
    assert journal_of(gm).note.text() == "Ask Oss"


def test_a_half_changed_note_comes_back_for_that_note_only(gm):
    journal = journal_of(gm)
    for text in ("One", "Two"):
        gm.type(text)
        gm.enter()
    one, two = (line for page in gm.campaign.all(Page) for line in page.lines if is_note(line))

    def opened(note):
        journal.log.edit_wanted.emit(note)
        dialog = gm.dialog()
        assert isinstance(dialog, NoteDialog)
        return dialog.text.toPlainText()

    opened(one)
    gm.type(" more")
    gm.escape()
    assert opened(two) == "Two"
    gm.escape()
    assert opened(one) == "One more"


def test_the_name_of_a_campaign_that_was_not_started_is_kept(gm):
    gm.replace(gm.face(gm.application.show_welcome()).name, "Saltmarsh")
    gm.restart()
    assert gm.application.show_welcome().name.text() == "Saltmarsh"
