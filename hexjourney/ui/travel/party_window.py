"""The party's own window: members and animals, gear, and the pages of its travel rules."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QMenu, QTabWidget, QWidget

from hexjourney.characters.character import Character
from hexjourney.combat.health import report_of
from hexjourney.core.draft import Draft
from hexjourney.core.manifests import TravelCommand, load_part
from hexjourney.travel import roster
from hexjourney.travel.carriers import add_carrier, change_carrier, remove_carrier
from hexjourney.travel.party import Carrier, Party, members_of
from hexjourney.ui.kit.forms import Form, RecordForm
from hexjourney.ui.kit.keeping import typing_for
from hexjourney.ui.kit.menu_buttons import menu_button
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.picker import Picker
from hexjourney.ui.kit.record_editor import card
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import (
    bring_forward,
    button,
    column,
    empty,
    framed,
    icon_button,
    label,
    literal,
    row,
    scrolled,
)
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.gear_page import GearPage
from hexjourney.ui.travel.offers import add_entry
from hexjourney.ui.travel.planner import Planner


class MembersPage(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.planner = window.part(Planner)
        campaign = self.workspace.campaign
        self.name = RecordForm(self.workspace, Party, fields=("name",))
        self.picker = Picker("character", campaign, "Add a character…")
        self.picker.edited.connect(self._enlist)
        self.absent: dict[str, QCheckBox] = {}
        self.health: dict[str, QLabel] = {}
        self._names: list[tuple[str, str]] = []
        self.carriers: dict[str, Form] = {}
        self._people = column(spacing=2)
        self._beasts = column()
        self.add_animal = button("Add a pack animal", partial(self._add_carrier, False), picture="donkey")
        self.add_boat = button("Add a boat", partial(self._add_carrier, True), picture="sail-boat")
        self.join = menu_button("call-merge", "Take in another party's people and knowledge", self._offer_others)
        self.join.setText("Join with…")
        self.disband = button(
            "Disband",
            partial(self.planner.edit, "Disband the Party", roster.disband),
            detail="The characters stay in the Library.",
        )
        split = button("Split…", window.commands["party.split"].trigger, picture="call-split")
        cards = row(
            (card("Members", self._people, self.picker, None), 2),
            (card("Pack animals and boats", self._beasts, row(self.add_animal, self.add_boat, None), None), 3),
        )
        body = column(row((self.name, 1), split, self.join, self.disband), (cards, 1), margin=10)
        self.setLayout(column(scrolled(framed(body))))

    def refresh(self) -> None:
        if (party := self.workspace.party) is None:
            return
        self.name.show_record(party.id)
        self.join.setEnabled(len(self.workspace.campaign.all(Party)) > 1)
        members = members_of(self.workspace.campaign, party)
        if (names := [(each.id, each.name) for each in members]) != self._names:
            self._names = names
            empty(self._people)
            self.health = {each.id: label(role="quiet", wrap=True) for each in members}
            self.absent = {each.id: self._member_row(each) for each in members}
        for each in members:
            self.health[each.id].setText(report_of(self.workspace.campaign, each).summary)
        for id, box in self.absent.items():
            box.setChecked(id in party.absent)
        if [each.id for each in party.carriers] != list(self.carriers):
            empty(self._beasts)
            self.carriers = {each.id: self._carrier_row(each) for each in party.carriers}
        for carrier in party.carriers:
            form = self.carriers[carrier.id]
            with typing_for(form, self.workspace.unfinished, f"carrier {carrier.id}", "as typed"):
                form.set_value(carrier)

    def _member_row(self, who: Character) -> QCheckBox:
        def mark(draft: Draft, party: Party) -> None:
            roster.set_absent(draft, party, who.id, box.isChecked())

        box = QCheckBox("Absent")
        box.clicked.connect(lambda: self.planner.edit("Change Who Is Absent", mark))
        dismiss = partial(self.planner.edit, "Remove a Member", partial(roster.dismiss, character_id=who.id))
        remove = icon_button("close", f"Take {who.name} out of the party", dismiss)
        self._people.addLayout(row((column(label(who.name[:30]), self.health[who.id], spacing=0), 1), box, remove))
        return box

    def _carrier_row(self, carrier: Carrier) -> Form:
        edit = partial(self.planner.edit, "Change an Animal or Boat")
        form = Form(Carrier, self.workspace.campaign, fields=("name", "capacity", "left_behind"), columns=3)
        form.edited.connect(lambda changed: edit(partial(change_carrier, changed=changed)))
        picture = label()
        picture.setPixmap(icon("sail-boat" if carrier.boat else "donkey").pixmap(20, 20))
        remove = icon_button("close", "Remove it", partial(edit, partial(remove_carrier, carrier_id=carrier.id)))
        self._beasts.addLayout(row(picture, (form, 1), remove))
        return form

    def _enlist(self, id: str) -> None:
        if id:
            self.planner.edit("Add a Member", lambda draft, party: roster.enlist(draft, party.id, [*party.members, id]))

    def _add_carrier(self, boat: bool) -> None:
        self.planner.edit("Add a Boat" if boat else "Add a Pack Animal", partial(add_carrier, boat=boat))

    def _offer_others(self, menu: QMenu) -> None:
        for other in self.workspace.campaign.all(Party):
            if other.id != self.workspace.party_id:
                add_entry(menu, other.name, partial(self.planner.join, other.id))


class PartyWindow(QTabWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._workspace = window.workspace
        self.setWindowFlag(Qt.WindowType.Window)
        self.setWindowTitle("Party – Hexjourney")
        self.members = MembersPage(window)
        self.gear = GearPage(window)
        self.pages: dict[str, QWidget] = {"members": self.members, "gear": self.gear}
        self.addTab(self.members, "Members")
        self.addTab(self.gear, "Gear")
        for command in window.part(Planner).travel.commands:
            if command.tab:
                self.pages[command.id] = load_part(command.page)(window.workspace)
                self.addTab(self.pages[command.id], literal(command.tab))
        window.workspace.focus_changed.connect(self._close_if_none)
        self.resize(900, 560)

    def _close_if_none(self) -> None:
        if self._workspace.party is None:
            self.close()


def open_party(planner: Planner, tab: str) -> None:
    made = planner.window.part(PartyWindow)
    made.setCurrentWidget(made.pages[tab])
    bring_forward(made)


def open_page(planner: Planner, command: TravelCommand) -> None:
    """Show a page of the travel rules in a window of its own, which is made on first use."""
    name = f"page {command.id}"
    page = planner.window.findChild(QWidget, name, Qt.FindChildOption.FindDirectChildrenOnly)
    if not isinstance(page, QWidget):
        page = load_part(command.page)(planner.workspace)
        page.setObjectName(name)
        page.setParent(planner.window, Qt.WindowType.Window)
    bring_forward(page)
