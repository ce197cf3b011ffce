"""What she types in the tracker waits for the fighter that it was meant for."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from hexjourney.combat.fight import Combatant
from hexjourney.ui.tracker.dialogs import offer_rename


def test_a_name_left_by_escape_comes_back_for_that_fighter_only(begin, session, qtbot):
    tracker = begin()
    first, second = session.campaign.all(Combatant)[:2]
    for who, expected in (first, first.name), (second, second.name), (first, f"{first.name} the Red"):
        offer_rename(tracker, who)
        box = QApplication.activeModalWidget().findChild(QLineEdit)
        assert box.text() == expected
        box.end(False)
        qtbot.keyClicks(box, " the Red")
        qtbot.keyClick(box, Qt.Key.Key_Escape)
    assert session.campaign.all(Combatant)[:2] == [first, second]


def test_the_words_of_an_action_outlast_escape_and_go_when_it_is_taken(begin, keys):
    tracker = begin()
    panel = tracker.actions_panel
    action = next(each for each in panel._turn[2] if each.inputs and each.inputs[0].label == "What")
    panel.pick(action)
    keys("Bars the door", Qt.Key.Key_Escape)
    panel.pick(action)
    assert panel.fields["text"].text() == "Bars the door"
    panel.buttons[0].click()
    assert panel.picking is None and not tracker.workspace.unfinished.texts
