"""The party's own window: members and animals, gear, and the daily routine with its standing roles."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QMenu, QTabWidget, QWidget

from hexjourney.characters.character import Character
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.operations import parties
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel import figures
from hexjourney.rulebooks.journey.travel.actions import TITLES
from hexjourney.rulebooks.journey.travel.hours import WATCHES
from hexjourney.rulebooks.journey.travel.land import POSITIONS, Position
from hexjourney.rulebooks.journey.travel.positions import KEEPS_HIGHEST, stand_in
from hexjourney.travel import roster
from hexjourney.travel.party import Carrier, Party, Routine, members_of
from hexjourney.ui.kit.forms import Form, RecordForm
from hexjourney.ui.kit.keeping import typing_for
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.picker import Picker
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import (
    Part,
    bring_forward,
    button,
    column,
    empty,
    framed,
    icon_button,
    label,
    row,
    scrolled,
    tip,
)
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.dialogs import spin
from hexjourney.ui.travel.gear_page import GearPage
from hexjourney.ui.travel.menus import offer
from hexjourney.ui.travel.planner import Planner
from hexjourney.ui.travel.strip import menu_button

_NEW_CARRIERS = {False: ("Mule", 20), True: ("Boat", 60)}


def _card(title: str, *parts: Part) -> QWidget:
    return framed(column(label(title, "heading"), *parts, None, margin=10), "card")


class MembersPage(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.planner, campaign = window.part(Planner), self.workspace.campaign
        self.name = RecordForm(self.workspace, Party, fields=("name",))
        self.picker = Picker("character", campaign, "Add a character…")
        self.picker.edited.connect(self._enlist)
        self.absent: dict[str, QCheckBox] = {}
        self._names: list[tuple[str, str]] = []
        self.carriers: dict[str, Form] = {}
        self._people, self._beasts = column(spacing=2), column()
        self.add_animal = button("Add a pack animal", partial(self._add_carrier, False), picture="donkey")
        self.add_boat = button("Add a boat", partial(self._add_carrier, True), picture="sail-boat")
        self.join = menu_button("call-merge", "Take in another party's people and knowledge", self._offer_others)
        self.join.setText("Join with…")
        self.disband = button(
            "Disband",
            partial(self.planner.edit, "Disband the Party", parties.disband),
            detail="The characters stay in the Library.",
        )
        split = button("Split…", window.commands["party.split"].trigger, picture="call-split")
        cards = row(
            (_card("Members", self._people, self.picker), 2),
            (_card("Pack animals and boats", self._beasts, row(self.add_animal, self.add_boat, None)), 3),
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
            self.absent = {each.id: self._member_row(each) for each in members}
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
            others = tuple(id for id in party.absent if id != who.id)
            draft.put(party.but(absent=(*others, who.id) if box.isChecked() else others))

        def dismiss(draft: Draft, party: Party) -> None:
            roster.enlist(draft, party.id, [id for id in party.members if id != who.id])

        box = QCheckBox("Absent")
        box.clicked.connect(lambda: self.planner.edit("Change Who Is Absent", mark))
        remove = icon_button(
            "close", f"Take {who.name} out of the party", partial(self.planner.edit, "Remove a Member", dismiss)
        )
        self._people.addLayout(row((label(who.name[:30]), 1), box, remove))
        return box

    def _carrier_row(self, carrier: Carrier) -> Form:
        def put(changed: Carrier | None) -> None:
            def change(draft: Draft, party: Party) -> None:
                if changed is None and any(each.inventory for each in party.carriers if each.id == carrier.id):
                    raise Refusal("It still carries gear. Move or drop that first, or leave it behind.")
                kept = (changed if each.id == carrier.id else each for each in party.carriers)
                draft.put(party.but(carriers=tuple(filter(None, kept))))

            self.planner.edit("Change an Animal or Boat", change)

        form = Form(Carrier, self.workspace.campaign, fields=("name", "capacity", "left_behind"), columns=3)
        form.edited.connect(put)
        picture = label()
        picture.setPixmap(icon("sail-boat" if carrier.boat else "donkey").pixmap(20, 20))
        self._beasts.addLayout(row(picture, (form, 1), icon_button("close", "Remove it", partial(put, None))))
        return form

    def _enlist(self, id: str) -> None:
        if id:
            self.planner.edit("Add a Member", lambda draft, party: roster.enlist(draft, party.id, [*party.members, id]))

    def _add_carrier(self, boat: bool) -> None:
        def add(draft: Draft, party: Party) -> None:
            name, capacity = _NEW_CARRIERS[boat]
            carrier = Carrier(id=draft.new_id(), name=name, boat=boat, capacity=capacity)
            draft.put(party.but(carriers=(*party.carriers, carrier)))

        self.planner.edit("Add a Boat" if boat else "Add a Pack Animal", add)

    def _offer_others(self, menu: QMenu) -> None:
        for other in self.workspace.campaign.all(Party):
            if other.id != self.workspace.party_id:
                offer(menu, other.name, partial(self.planner.join, other.id))


def _choice(name: str, chosen: Callable[[Any], object]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.activated.connect(lambda: chosen(box.currentData()))
    return box


def _fill(box: QComboBox, options: Mapping[Any, str], current: object) -> None:
    box.clear()
    for value, text in options.items():
        box.addItem(text, value)
    box.setCurrentIndex(list(options).index(current) if current in options else 0)


class RoutinePage(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        planner = self.planner = window.part(Planner)
        self.hours = [_choice(name, partial(self._set_hour, hour)) for hour, name in enumerate(WATCHES)]
        self.roles = {position: _choice(position, partial(self._set_role, position)) for position in POSITIONS}
        self.sentry = _choice("Sentry", lambda id: planner.set("Name the Sentry", sentry=id))
        self.water, self.days_out = spin(0, 0, 100, "Days of water"), spin(0, 0, 99_999, "Days since a haven")
        self.water.valueChanged.connect(lambda days: planner.set("Change the Water Carried", water_days=days))
        self.days_out.setToolTip(tip("The longest of anyone's. This sets everyone's, and a card's menu sets one."))
        self.days_out.valueChanged.connect(self._set_days_out)
        day, roles = QFormLayout(), QFormLayout()
        for name, box in zip(WATCHES, self.hours, strict=True):
            day.addRow(name, box)
        day.addRow("Sentry", self.sentry)
        day.addRow("Take on water for (days)", self.water)
        day.addRow("Days since a haven", self.days_out)
        for position, box in self.roles.items():
            roles.addRow(f"{position.capitalize()} ({'highest' if position in KEEPS_HIGHEST else 'lowest'})", box)
        about_day = label("What “Travel until something happens” does in each watch.", "quiet", wrap=True)
        about_roles = label(
            "A specialist's roll replaces the party's if it is higher. A skill's Position is on its sheet.",
            "quiet",
            wrap=True,
        )
        self.setLayout(
            row(
                (_card("Daily routine", about_day, day), 1), (_card("Standing roles", about_roles, roles), 1), margin=10
            )
        )

    def refresh(self) -> None:
        if (party := self.workspace.party) is None:
            return
        members = members_of(self.workspace.campaign, party)
        for box, action in zip(self.hours, party.routine, strict=True):
            _fill(box, TITLES, action)
        _fill(self.sentry, {"": "Each in turn"} | {each.id: each.name for each in members}, party.sentry)
        for position, box in self.roles.items():
            skilled = {
                each.id: f"{each.name}: {skill.name}"
                for each in members
                if (skill := stand_in(sheet_of(self.workspace.campaign, each.id), position))
            }
            options = dict([(None, "Every specialist"), *skilled.items(), ("", "Nobody")])
            _fill(box, options if skilled else {None: "No specialist"}, party.roles.get(position))
            box.setEnabled(bool(skilled))
        longest_out = max((party.days_out(each.id) for each in members), default=0)
        for number, value in (self.water, party.water_days), (self.days_out, longest_out):
            number.blockSignals(True)
            number.setValue(value)
            number.blockSignals(False)

    def _set_hour(self, hour: int, action: str) -> None:
        if party := self.workspace.party:
            routine = cast(Routine, (*party.routine[:hour], action, *party.routine[hour + 1 :]))
            self.planner.set("Change the Routine", routine=routine)

    def _set_role(self, position: Position, id: str | None) -> None:
        if party := self.workspace.party:
            others = {other: who for other, who in party.roles.items() if other != position}
            self.planner.set("Change a Role", roles=others if id is None else others | {position: id})

    def _set_days_out(self, days: int) -> None:
        def change(draft: Draft, party: Party) -> None:
            for member in members_of(draft, party):
                figures.overrule(draft, party.id, member, "days since a haven", days)

        self.planner.edit("Change the Road Wear", change)


class PartyWindow(QTabWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._workspace = window.workspace
        self.setWindowFlag(Qt.WindowType.Window)
        self.setWindowTitle("Party – Hexjourney")
        self.members, self.gear, self.routine = MembersPage(window), GearPage(window), RoutinePage(window)
        self.pages: dict[str, QWidget] = {"Members": self.members, "Gear": self.gear, "Routine": self.routine}
        for name, page in self.pages.items():
            self.addTab(page, name)
        window.workspace.focus_changed.connect(self._close_if_none)
        self.resize(900, 560)

    def _close_if_none(self) -> None:
        if self._workspace.party is None:
            self.close()


def open_party(window: MainWindow, tab: str) -> None:
    made = window.part(PartyWindow)
    made.setCurrentWidget(made.pages[tab])
    bring_forward(made)
