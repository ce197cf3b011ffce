import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLineEdit, QListWidget, QStyle

from hexjourney.core.errors import Refusal
from hexjourney.ui.kit.dialogs import Dialog

REASON = "That cannot be done, for a reason that runs on and on, over several lines of the dialog. " * 3


def refuse(*_):
    raise Refusal(REASON)


@pytest.mark.parametrize("through_workspace", [False, True])
def test_a_refusal_is_shown_in_the_dialog_which_grows_for_it(window, qtbot, through_workspace):
    dialog, box = Dialog(window, "Try"), QLineEdit()
    act = (lambda: window.workspace.edit("Try", refuse)) if through_workspace else refuse
    dialog.frame(box, confirm=("Do it", act))
    dialog.open()
    qtbot.keyClick(box, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: dialog.problem.height() >= dialog.problem.heightForWidth(dialog.problem.width()))
    assert dialog.isVisible() and dialog.problem.text() == REASON
    assert box.height() >= box.minimumSizeHint().height()
    assert dialog.buttons.buttonRole(dialog.go) == QDialogButtonBox.ButtonRole.AcceptRole


def test_the_rows_of_a_list_are_taller_than_their_tick_boxes(window):
    window.commands["fight.new"].trigger()
    people = QApplication.activeModalWidget().findChild(QListWidget)
    tick = window.style().pixelMetric(QStyle.PixelMetric.PM_IndicatorHeight, None, people)
    first, second = (people.visualItemRect(people.item(row)) for row in range(2))
    assert second.top() - first.top() >= tick + 3
