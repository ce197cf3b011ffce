"""The daily routine and the standing roles: a page of the party's window, and a field of a rehearsal's plan."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFormLayout, QGridLayout

from hexjourney.characters.character import Character
from hexjourney.core.draft import Draft
from hexjourney.core.records import FieldsOf
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.figures import overrule_figure
from hexjourney.rulebooks.journey.travel.hours import WATCHES
from hexjourney.rulebooks.journey.travel.land import POSITIONS, Position
from hexjourney.rulebooks.journey.travel.party import (
    TITLES,
    Action,
    JourneyParty,
    Routine,
    change_journey_party,
    journey_party,
)
from hexjourney.rulebooks.journey.travel.positions import KEEPS_HIGHEST, stand_in
from hexjourney.travel.party import Party, members_of
from hexjourney.ui.kit.forms.editor import Editor
from hexjourney.ui.kit.forms.scalars import ChoiceEditor
from hexjourney.ui.kit.forms.spec import Spec
from hexjourney.ui.kit.number_dialog import spin
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.record_editor import card
from hexjourney.ui.kit.widgets import column, label, row, tip
from hexjourney.ui.workspace import Workspace

_ABOUT_DAY = "What “Travel until something happens” does in each watch."
_ABOUT_ROLES = "A specialist's roll replaces the party's if it is higher. A skill's Position is on its sheet."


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
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.hours = [_choice(name, partial(self._set_hour, hour)) for hour, name in enumerate(WATCHES)]
        self.roles = {position: _choice(position, partial(self._set_role, position)) for position in POSITIONS}
        self.sentry = _choice("Sentry", lambda id: self._set("Name the Sentry", sentry=id))
        self.water = spin(0, 0, 100, "Days of water")
        self.water.valueChanged.connect(lambda days: self._set("Change the Water Carried", water_days=days))
        self.days_out = spin(0, 0, 99_999, "Days since a haven")
        self.days_out.setToolTip(tip("The longest of anyone's. This sets everyone's, and a card's menu sets one."))
        self.days_out.valueChanged.connect(self._set_days_out)

        day = QFormLayout()
        for name, box in zip(WATCHES, self.hours, strict=True):
            day.addRow(name, box)
        day.addRow("Sentry", self.sentry)
        day.addRow("Take on water for (days)", self.water)
        day.addRow("Days since a haven", self.days_out)
        roles = QFormLayout()
        for position, box in self.roles.items():
            roles.addRow(f"{position.capitalize()} ({'highest' if position in KEEPS_HIGHEST else 'lowest'})", box)
        day_card = card("Daily routine", label(_ABOUT_DAY, "quiet", wrap=True), day, None)
        roles_card = card("Standing roles", label(_ABOUT_ROLES, "quiet", wrap=True), roles, None)
        self.setLayout(row((day_card, 1), (roles_card, 1), margin=10))

    @property
    def _own(self) -> JourneyParty:
        return journey_party(self.workspace.campaign, self.workspace.party_id)

    def refresh(self) -> None:
        party = self.workspace.party
        if party is None:
            return
        own = self._own
        members = members_of(self.workspace.campaign, party)
        for box, action in zip(self.hours, own.routine, strict=True):
            _fill(box, TITLES, action)
        _fill(self.sentry, {"": "Each in turn"} | {each.id: each.name for each in members}, own.sentry)
        for position in POSITIONS:
            self._show_role(position, members)
        longest_out = max((party.days_out(each.id) for each in members), default=0)
        for number, value in (self.water, own.water_days), (self.days_out, longest_out):
            with QSignalBlocker(number):
                number.setValue(value)

    def _show_role(self, position: Position, members: list[Character]) -> None:
        skilled: dict[str | None, str] = {}
        for each in members:
            if skill := stand_in(sheet_of(self.workspace.campaign, each.id), position):
                skilled[each.id] = f"{each.name}: {skill.name}"
        options = {None: "Every specialist", **skilled, "": "Nobody"} if skilled else {None: "No specialist"}
        _fill(self.roles[position], options, self._own.roles.get(position))
        self.roles[position].setEnabled(bool(skilled))

    def _set(self, name: str, **changes: FieldsOf[JourneyParty]) -> None:
        if party := self.workspace.party:
            self.workspace.edit(name, lambda draft: change_journey_party(draft, party.id, **changes))

    def _set_hour(self, hour: int, action: Action) -> None:
        routine = list(self._own.routine)
        routine[hour] = action
        self._set("Change the Routine", routine=cast(Routine, tuple(routine)))

    def _set_role(self, position: Position, id: str | None) -> None:
        others = {other: who for other, who in self._own.roles.items() if other != position}
        self._set("Change a Role", roles=others if id is None else others | {position: id})

    def _set_days_out(self, days: int) -> None:
        def change(draft: Draft) -> None:
            party = draft.get(Party, self.workspace.party_id)
            for member in members_of(draft, party):
                overrule_figure(draft, party.id, member, "days since a haven", days)

        self.workspace.edit("Change the Road Wear", change)


class RoutineEditor(Editor):
    """An action for each watch of the day."""

    wide = True

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        self.hours = [ChoiceEditor(Spec.of(Action, name)) for name in WATCHES]
        grid = QGridLayout()
        for hour, (name, editor) in enumerate(zip(WATCHES, self.hours, strict=True)):
            editor.edited.connect(lambda: self.offer(tuple(each.value for each in self.hours)))
            grid.addLayout(column(label(name, "quiet"), editor, spacing=1), *divmod(hour, 3))
        self.hold(grid)

    def display(self) -> None:
        for editor, action in zip(self.hours, self.value or (), strict=False):
            editor.set_value(action)
