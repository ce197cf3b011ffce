"""The editors of items and powers, and of the powers that a sheet holds."""

from typing import Annotated

from hexjourney.characters.items import Item, Power
from hexjourney.characters.sheet import ATTRIBUTES, TRAITS
from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Ref
from hexjourney.ui.kit.forms import ChoiceEditor, Editor, Form, RefEditor, Spec
from hexjourney.ui.kit.forms.compound import RowsEditor
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.unfinished import mark_unkept
from hexjourney.ui.kit.widgets import button, column, label, row
from hexjourney.ui.library.pages import RecordEditor, card, scrolling
from hexjourney.ui.workspace import Workspace

_POWER_EDITORS: Editors = {
    "resisted_by": lambda spec: ChoiceEditor(
        spec, {"": "Nothing"} | {name: worded(name) for name in (*TRAITS, *ATTRIBUTES)}
    )
}
_COPIES = "Those who have it already keep their own copy, which is changed on their sheet."


class ItemEditor(RecordEditor):
    WATCHES = (Item,)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        cards = (
            card("", self.form(Item, "name weight hit_points use notes", 4)),
            card("Fighting and carrying", self.form(Item, "weapon armour container", 3)),
            card("Comfort", self.form(Item, "warmth shade humidity", 4)),
        )
        self.setLayout(column(scrolling(*cards, label(_COPIES, "quiet", wrap=True))))


class PowerEditor(RecordEditor):
    WATCHES = (Power,)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        effects = "attack resisted_by damage armour_applies heals condition ticks modifier speed holds"
        cards = (
            card("", self.form(Power, "name target reach notes", 3)),
            card("Cost", self.form(Power, "action rank mental ongoing", 4)),
            card("Effect", self.form(Power, effects, 4, _POWER_EDITORS)),
        )
        self.setLayout(column(scrolling(*cards, label(_COPIES, "quiet", wrap=True))))


class Picker(RefEditor):
    """Chooses a record from the library, emits its id and is blank again."""

    def __init__(self, kind: str, campaign: Campaign, prompt: str) -> None:
        super().__init__(Spec.of(Annotated[str, Ref(kind)], prompt), campaign)
        self.box.setPlaceholderText(prompt)
        mark_unkept(self, "search")
        self._picking = False
        self.set_value("")

    def _offer_text(self, text: str) -> None:
        """Half a name, left behind, picks nothing."""
        if self._picking:
            super()._offer_text(text)

    def _on_return(self) -> None:
        if self.box.text().strip() and not ((popup := self.popup) and popup.currentIndex().isValid()):
            self.pick(self.box.text())

    def pick(self, text: str) -> None:
        self._picking = True
        super().pick(text)
        self._picking = False

    def offer(self, value: str) -> None:
        super().offer(value)
        self.set_value("")


class _PowerRow(Editor):
    """A power in one line, which opens into its form."""

    wide = True

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.form: Form | None = None
        self._name, self._summary = label(role="heading"), label(role="quiet", wrap=True)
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
