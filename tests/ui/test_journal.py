import pytest
from PySide6.QtCore import Qt, QUrl

from hexjourney.core.journal import Page, Stamp, wording
from hexjourney.ui.journal.dice_tray import DiceTray
from hexjourney.ui.journal.note_dialog import NoteDialog


@pytest.fixture
def journal(window):
    window.workspace.set_mode("play")
    return window.dock("journal").widget()


def type_in(qtbot, entry, text):
    entry.clear()
    qtbot.keyClicks(entry, text)
    qtbot.keyClick(entry, Qt.Key.Key_Return)


def test_a_note_stays_text_links_to_its_hex_and_is_secret(window, journal, qtbot):
    type_in(qtbot, journal.note, "<b>{Tracks}</b> lead to [[0402]]")
    assert journal.log.toPlainText() == "Note: <b>{Tracks}</b> lead to 0402 edit"
    journal.log.anchorClicked.emit(QUrl("span:0"))
    assert window.workspace.hex_map.number(window.workspace.selected) == "0402"
    assert wording(window.workspace.campaign.all(Page)[0].lines[0], players=True) == ""


def test_a_note_is_corrected_in_its_place_shared_and_removed(window, journal, qtbot):
    for text in ("Tracks at [[0402]]", "Rain"):
        type_in(qtbot, journal.note, text)
    journal.log.anchorClicked.emit(QUrl("edit:0"))
    dialog = journal.findChild(NoteDialog)
    assert dialog.text.toPlainText() == "Tracks at [[0402]]"
    dialog.text.setPlainText("Tracks at [[0403]]")
    dialog.shared.click()
    dialog.go.click()
    assert journal.log.toPlainText() == "Note: Tracks at 0403 edit\nNote: Rain edit"
    assert wording(window.workspace.campaign.all(Page)[0].lines[0], players=True) == "Tracks at 0403"
    journal.log.anchorClicked.emit(QUrl("edit:0"))
    journal.findChildren(NoteDialog)[-1].delete.click()
    assert journal.log.toPlainText() == "Note: Rain edit"


def test_an_unfinished_note_is_there_in_the_next_window(window, journal, qtbot, show):
    qtbot.keyClicks(journal.note, "Half a thou")
    window.close()
    assert show(window.workspace.session).dock("journal").widget().note.text() == "Half a thou"


def test_search_reaches_past_the_lines_on_show(window, journal, qtbot):
    window.workspace.edit(
        "Old", lambda draft: draft.log("test", "deed", "They meet {who}.", who="Örm the 100% Ferryman")
    )
    for number in range(70):
        window.workspace.edit("Later", lambda draft, number=number: draft.log("test", "deed", "Watch {n}.", n=number))
    assert "Ferryman" not in journal.log.toPlainText()
    journal.search.setText("meet örm 100%")
    qtbot.waitUntil(lambda: journal.log.toPlainText() == "They meet Örm the 100% Ferryman.")
    journal.search.clear()
    qtbot.waitUntil(lambda: "Watch 69" in journal.log.toPlainText())
    journal.log.verticalScrollBar().setValue(0)
    journal.earlier.click()
    assert "Ferryman" in journal.log.toPlainText()


def test_the_dice_tray_logs_a_roll_and_refuses_a_bad_pool(window, journal, qtbot):
    window.commands["dice"].trigger()
    tray = window.part(DiceTray)
    type_in(qtbot, tray.entry, "2000d6")
    assert "1,000 dice" in tray.error.text()
    type_in(qtbot, tray.entry, "3d1+2")
    assert (tray.total.text(), journal.log.toPlainText()) == ("5", "The GM rolls 3d1+2: 1 + 1 + 1 + 2 = 5.")
    type_in(qtbot, tray.entry, "3d1dl1 × 10 - d1")
    assert tray.working.text() == "The GM: 3d1dl1x10-d1: (1 + 1) × 10 (dropped 1) - 1 = 19"


def test_a_fight_in_brief_still_says_who_died(window, journal):
    def fight(draft):
        draft.stamp = Stamp(fight="brawl")
        draft.log("test", "deed", "Ada swings.", public="Ada swings.")
        draft.log("dies", "casualty", "{who} dies.", public="{who} dies.", who="Bo")

    window.workspace.edit("Fight", fight)
    journal.refresh()
    assert journal.log.toPlainText() == "Bo dies."
