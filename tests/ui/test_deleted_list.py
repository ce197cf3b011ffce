from PySide6.QtWidgets import QApplication

from hexjourney.app.samples import stock_sample
from hexjourney.characters.character import Character
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.library.window import LibraryWindow
from tests.ui.test_shell import press


def test_a_character_deleted_in_the_library_is_restored_to_the_party(session, show):
    with session.edit("Sample") as draft:
        stock_sample(draft)
    window = show(session)
    party = window.workspace.party
    open_library(window, Character, party.members[1])
    window.part(LibraryWindow).page.delete_button.click()
    press("Delete")
    assert party.members[1] not in window.workspace.party.members
    window.commands["deleted"].trigger()
    QApplication.activeModalWidget().go.click()
    assert window.workspace.party == party
