"""A Journey character's skills and comfort, and the page of one who only travels by Journey's rules."""

from functools import partial
from typing import Any

from hexjourney.rulebooks.journey.figures import TRAVEL_ABILITIES
from hexjourney.rulebooks.journey.forms.abilities import AbilityCards
from hexjourney.rulebooks.journey.sheet import ATTRIBUTES, HOMELANDS, ORDINARY_PERSON, JourneySheet, Skill, sheet_of
from hexjourney.rulebooks.journey.travel.land import POSITIONS
from hexjourney.ui.kit.forms import ChoiceEditor, Form, RecordForm, Spec
from hexjourney.ui.kit.forms.compound import RowsEditor
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.record_editor import RecordEditor, card
from hexjourney.ui.kit.widgets import Part, column, label, row
from hexjourney.ui.workspace import Workspace


def _one_of(names: tuple[str, ...], spec: Spec) -> ChoiceEditor:
    return ChoiceEditor(spec, {"": "None"} | {name: worded(name) for name in names})


class _SheetEditor(RecordEditor):
    """Builds the cards that several of a character's tabs have."""

    homeland: ChoiceEditor | None = None

    def sheet_form(self, fields: str, columns: int, editors: Editors | None = None) -> RecordForm:
        return self.form(JourneySheet, fields, columns, editors, blank=ORDINARY_PERSON)

    def skills_form(self, fields: str) -> RecordForm:
        """The character's own skills, one to a line, with these of their fields."""
        names = fields.split()
        choices: Editors = {"attribute": partial(_one_of, ATTRIBUTES), "position": partial(_one_of, POSITIONS)}

        def line(index: int) -> Form:
            form = Form(Skill, self.workspace.campaign, fields=names, columns=len(names), editors=choices)
            form.wide = False
            if index:
                for title in form.titles.values():
                    title.hide()
            return form

        return self.sheet_form("skills", 2, {"skills": lambda spec: RowsEditor(spec, line, Spec(Skill).blank)})

    def comfort_card(self) -> Part:
        bands: dict[Any, str] = {band: f"{name} ({band[0]} to {band[1]})" for name, band in HOMELANDS.items()}
        self.homeland = ChoiceEditor(Spec(str, title="Homeland"), bands | {None: "Other"})
        self.homeland.edited.connect(self._settle)
        homeland = column(label("Homeland", "quiet"), self.homeland, None, spacing=2)
        comfort = row((homeland, 1), (self.sheet_form("ti_band hi_band", 2), 2), spacing=10)
        hint = label("Weather outside a band costs energy. Gear and a camp widen the bands.", "quiet", wrap=True)
        return card("Comfort", self.sheet_form("species age explorer", 3), comfort, hint)

    def _settle(self, band: tuple[int, int] | None) -> None:
        if band:
            self.fields["ti_band"].offer(band)

    def refresh(self) -> None:
        if self.homeland:
            band = sheet_of(self.workspace.campaign, self.record_id).ti_band
            self.homeland.set_value(band if band in HOMELANDS.values() else None)


class TrainingEditor(_SheetEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        hint = label("A weapon's damage is rolled with the skill that it names, such as Swords.", "quiet", wrap=True)
        skills = card("", self.skills_form(" ".join(Skill.model_fields)), hint)
        self.setLayout(column(skills, card("", self.sheet_form("talents", 2)), None))


class ComfortEditor(_SheetEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setLayout(column(self.comfort_card(), None))


class TravellerEditor(_SheetEditor):
    """All that Journey's travel reads of a character who fights by another rulebook."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.cards = AbilityCards(workspace, TRAVEL_ABILITIES)
        self.parts.append(self.cards)
        skills = card("", self.skills_form("name attribute rank position"))
        self.setLayout(column(self.cards, skills, self.comfort_card(), None))
