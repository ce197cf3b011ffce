"""The small dialogs of play: numbers, and who goes in a new party. None of them blocks."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from hexjourney.characters.character import Character
from hexjourney.core.draft import Draft
from hexjourney.operations import parties
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel import figures, havens
from hexjourney.travel.dates import MAX_DAYS
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import Party, members_of
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.keeping import keep_unsent
from hexjourney.ui.kit.widgets import label, row
from hexjourney.ui.travel.planner import READY_PARTY, Planner

_MOST = 999


def spin(value: int, low: int, high: int, name: str) -> QSpinBox:
    box = QSpinBox()
    box.setRange(low, high)
    box.setValue(value)
    box.setAccessibleName(name)
    box.setKeyboardTracking(False)
    return box


def ask_numbers(
    parent: QWidget,
    title: str,
    note: str,
    fields: Mapping[str, tuple[int, int, int]],
    then: Callable[[list[int]], object],
) -> Dialog:
    """Each field is (value, lowest, highest)."""
    form, boxes = QFormLayout(), [spin(*limits, name) for name, limits in fields.items()]
    for name, box in zip(fields, boxes, strict=True):
        form.addRow(label(name), box)

    def answer() -> object:
        for box in boxes:
            box.interpretText()
        return then([box.value() for box in boxes])

    dialog = Dialog(parent.window(), title)
    dialog.frame(label(note, wrap=True), form, None, confirm=("OK", answer))
    boxes[0].setFocus()
    boxes[0].selectAll()
    dialog.open()
    return dialog


def overrule_figures(planner: Planner, id: str, parent: QWidget) -> None:
    campaign = planner.workspace.campaign
    who = campaign.get(Character, id)
    old = figures.figures(campaign, campaign.get(Party, planner.workspace.party_id), who)

    def change(numbers: list[int]) -> bool:
        def overrule(draft: Draft, party: Party) -> None:
            for what, new in zip(old, numbers, strict=True):
                if new != old[what]:
                    figures.overrule(draft, party.id, draft.get(Character, id), what, new)

        return planner.edit(f"Overrule {who.name}", overrule)

    fields = {
        what.capitalize(): (value, 0, sheet_of(campaign, id).hit_points if what == "hit points" else max(value, _MOST))
        for what, value in old.items()
    }
    ask_numbers(parent, "Overrule", who.name, fields, change)


def _away_from_haven(planner: Planner) -> str:
    party = planner.party
    return (
        ""
        if party and in_haven(planner.workspace.campaign, party)
        else " The party is not in a haven: OK overrules that."
    )


def ask_to_resupply(planner: Planner) -> None:
    def resupply(days: list[int]) -> bool:
        return planner.edit("Resupply", lambda draft, party: havens.resupply(draft, party, days[0], force=True))

    note = "Bring food and water up to this many days for everyone." + _away_from_haven(planner)
    ask_numbers(planner.window, "Resupply", note, {"Days": (5, 1, MAX_DAYS)}, resupply)


def ask_to_stay(planner: Planner) -> None:
    note = "The party rests and heals, and its road wear ends." + _away_from_haven(planner)
    ask_numbers(planner.window, "Pass Days", note, {"Days": (1, 1, MAX_DAYS)}, lambda days: planner.stay(days[0]))


def ask_for_reach(planner: Planner) -> None:
    note = "Outline the hexes that the party can reach. Esc on the map clears it."
    ask_numbers(
        planner.window, "Show Reach", note, {"Watches of travel": (3, 1, 60)}, lambda n: planner.show_reach(n[0])
    )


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
    name, names = QLineEdit(f"Party {count + 1}" if count else "The party"), QListWidget()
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
        planner, "New Party", "Place on the Map", "new party", planner.unattached(), READY_PARTY, planner.new_party
    )


def ask_to_split(planner: Planner) -> None:
    def split(name: str, members: list[str]) -> bool:
        return planner.edit("Split the Party", lambda draft, party: parties.split(draft, party, name, members))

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
