"""The small dialogs of play: how far to look, and who goes in a new party. None of them blocks."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from hexjourney.characters.character import Character
from hexjourney.travel.party import Party, members_of, unattached
from hexjourney.travel.roster import split_party
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.keeping import keep_unsent
from hexjourney.ui.kit.number_dialog import ask_numbers
from hexjourney.ui.kit.widgets import label, row
from hexjourney.ui.travel.planner import READY_PARTY, Planner


def ask_for_reach(planner: Planner) -> None:
    note = "Outline the hexes that the party can reach. Esc on the map clears it."
    fields = {f"{planner.travel.step[1].capitalize()} of travel": (3, 1, 60)}
    ask_numbers(planner.window, "Show Reach", note, fields, lambda steps: planner.show_reach(steps[0]))


def _ask_for_people(
    planner: Planner,
    title: str,
    verb: str,
    subject: str,
    people: Sequence[Character],
    ticked: int,
    then: Callable[[str, list[str]], object],
) -> None:
    count = len(planner.workspace.campaign.all(Party))
    name = QLineEdit(f"Party {count + 1}" if count else "The party")
    names = QListWidget()
    name.setAccessibleName("Name")
    names.setAccessibleName("Members")
    for index, character in enumerate(people):
        QListWidgetItem(character.name, names).setCheckState(
            Qt.CheckState.Checked if index < ticked else Qt.CheckState.Unchecked
        )

    def answer() -> object:
        chosen = [each.id for n, each in enumerate(people) if names.item(n).checkState() == Qt.CheckState.Checked]
        return then(name.text().strip() or "The party", chosen)

    note = (
        "Tick who goes."
        if people
        else "Everyone is in a party already. Make characters in the Library, or split a party."
    )
    dialog = Dialog(planner.window, title)
    dialog.frame(row(label("Name"), (name, 1)), label(note, wrap=True), (names, 1), confirm=(verb, answer))
    keep_unsent(dialog, planner.workspace.unfinished, subject)
    dialog.open()


def ask_for_party(planner: Planner) -> None:
    _ask_for_people(
        planner,
        "New Party",
        "Place on the Map",
        "new party",
        unattached(planner.workspace.campaign),
        READY_PARTY,
        planner.new_party,
    )


def ask_to_split(planner: Planner) -> None:
    def split(name: str, members: list[str]) -> bool:
        return planner.edit("Split the Party", lambda draft, party: split_party(draft, party, name, members))

    if party := planner.party:
        _ask_for_people(
            planner,
            "Split the Party",
            "Split",
            f"split of {party.id}",
            members_of(planner.workspace.campaign, party),
            0,
            split,
        )
