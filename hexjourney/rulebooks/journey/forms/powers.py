"""The editor of a power, and of the powers that a sheet holds."""

from typing import ClassVar

from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Record
from hexjourney.rulebooks.journey.creature import ORDINARY_CREATURE
from hexjourney.rulebooks.journey.powers import Power
from hexjourney.rulebooks.journey.sheet import ATTRIBUTES, ORDINARY_PERSON, TRAITS
from hexjourney.ui.kit.forms import ChoiceEditor, Editor, Form, Spec
from hexjourney.ui.kit.forms.compound import RowsEditor
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.picker import Picker
from hexjourney.ui.kit.record_editor import RecordEditor, card, scrolling
from hexjourney.ui.kit.widgets import button, column, label, row
from hexjourney.ui.workspace import Workspace

_POWER_EDITORS: Editors = {
    "resisted_by": lambda spec: ChoiceEditor(
        spec, {"": "Nothing"} | {name: worded(name) for name in (*TRAITS, *ATTRIBUTES)}
    )
}
_COPIES = "Those who have it already keep their own copy, which is changed on their sheet."


class PowerEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        effects = "attack resisted_by damage armour_applies heals condition ticks modifier speed holds"
        cards = (
            card("", self.form(Power, "name target reach notes", 3)),
            card("Cost", self.form(Power, "action rank mental ongoing", 4)),
            card("Effect", self.form(Power, effects, 4, _POWER_EDITORS)),
        )
        self.setLayout(column(scrolling(*cards, label(_COPIES, "quiet", wrap=True))))


class _PowerRow(Editor):
    """A power in one line, which opens into its form."""

    wide = True

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.form: Form | None = None
        self._name = label(role="heading")
        self._summary = label(role="quiet", wrap=True)
        self.edit_button = button("Edit", self._toggle)
        self.edit_button.setCheckable(True)
        self._body = column(row(self._name, (self._summary, 1), self.edit_button, spacing=10))
        self.hold(self._body)

    def _toggle(self) -> None:
        if self.form is None:
            self.form = Form(Power, self._campaign, columns=4, editors=_POWER_EDITORS)
            self.form.edited.connect(self.offer)
            self._body.addWidget(self.form)
        self.form.setVisible(self.edit_button.isChecked())
        self.display()

    def display(self) -> None:
        self._name.setText(self.value.name[:40])
        self._summary.setText(self.value.summary)
        if self.form:
            self.form.set_value(self.value)


class PowersEditor(RowsEditor):
    """A sheet's own copies of powers from the library."""

    def __init__(self, spec: Spec, campaign: Campaign) -> None:
        super().__init__(spec, lambda _: _PowerRow(campaign), Spec(Power).blank)
        self._campaign = campaign
        self.picker = Picker("power", campaign, "Add a power from the library")
        self.picker.edited.connect(self._learn)
        self.add_button.hide()
        self._column.addWidget(self.picker)

    def _learn(self, id: str) -> None:
        if any(power.id == id for power in self.items()):
            self.complain("That power is already on the sheet.")
        else:
            self.offer_items([*self.items(), self._campaign.get(Power, id)])


class _SheetPowers(RecordEditor):
    BLANK: ClassVar[Record]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        editors: Editors = {"powers": lambda spec: PowersEditor(spec, workspace.campaign)}
        form = self.form(type(self.BLANK), "powers", 2, editors, blank=self.BLANK)
        form.titles["powers"].hide()
        self.setLayout(column(form, None))


class CharacterPowersEditor(_SheetPowers):
    BLANK = ORDINARY_PERSON


class CreaturePowersEditor(_SheetPowers):
    BLANK = ORDINARY_CREATURE
