"""The character sheet."""

from functools import partial
from pathlib import Path
from typing import Any

from hexjourney.characters.harm import Harm
from hexjourney.characters.sheet import ATTRIBUTES, HOMELANDS, Character, Skill
from hexjourney.ui.kit.files import choose_save
from hexjourney.ui.kit.forms import ChoiceEditor, RecordForm, Spec
from hexjourney.ui.kit.forms.compound import RowsEditor
from hexjourney.ui.kit.forms.form import Editors, form_row
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.kit.notice import notify
from hexjourney.ui.kit.widgets import button, column, label, row
from hexjourney.ui.library.abilities import AbilitiesEditor
from hexjourney.ui.library.editors import PowersEditor
from hexjourney.ui.library.figures import Figures
from hexjourney.ui.library.inventory import InventoryEditor
from hexjourney.ui.library.pages import RecordEditor, Tabs, card
from hexjourney.ui.library.printing import print_sheet
from hexjourney.ui.library.sheet_tabs import SYSTEM_TABS
from hexjourney.ui.workspace import Workspace
from hexjourney.world.terrain import POSITIONS


def _one_of(names: tuple[str, ...], spec: Spec) -> ChoiceEditor:
    return ChoiceEditor(spec, {"": "None"} | {name: worded(name) for name in names})


class _Training(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        choices: Editors = {"attribute": partial(_one_of, ATTRIBUTES), "position": partial(_one_of, POSITIONS)}
        skill_row = partial(form_row, Skill, workspace.campaign, editors=choices)
        rows: Editors = {"skills": lambda spec: RowsEditor(spec, skill_row, Spec(Skill).blank)}
        hint = label("A weapon's damage is rolled with the skill that it names, such as Swords.", "quiet", wrap=True)
        skills = card("", self.form(Character, "skills", 2, rows), hint)
        self.setLayout(column(skills, card("", self.form(Character, "talents", 2)), None))


class _Powers(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        form = self.form(Character, "powers", 2, {"powers": lambda spec: PowersEditor(spec, workspace.campaign)})
        form.titles["powers"].hide()
        self.setLayout(column(form, None))


class _Condition(RecordEditor):
    WATCHES = (Character,)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.harm = RecordForm(workspace, Harm, columns=4)
        bands: dict[Any, str] = {band: f"{name} ({band[0]} to {band[1]})" for name, band in HOMELANDS.items()}
        self.homeland = ChoiceEditor(Spec(str, title="Homeland"), bands | {None: "Other"})
        self.homeland.edited.connect(self._settle)
        homeland = column(label("Homeland", "quiet"), self.homeland, None, spacing=2)
        comfort = row((homeland, 1), (self.form(Character, "ti_band hi_band", 2), 2), spacing=10)
        hint = label("Weather outside a band costs energy. Gear and a camp widen the bands.", "quiet", wrap=True)
        notes = card("", self.form(Character, "notes", 2))
        self.setLayout(column(card("Harm", self.harm), card("Comfort", comfort, hint), notes, None))

    def _settle(self, band: tuple[int, int] | None) -> None:
        if band:
            self.fields["ti_band"].offer(band)

    def show_record(self, id: str) -> None:
        super().show_record(id)
        self.harm.show_record(id, Harm(id=id) if id else None)

    def refresh(self) -> None:
        if character := self.workspace.campaign.find(Character, self.record_id):
            self.homeland.set_value(character.ti_band if character.ti_band in HOMELANDS.values() else None)


class CharacterEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.figures = Figures(workspace, Character)
        own = (
            ("Abilities", AbilitiesEditor),
            ("Inventory", InventoryEditor),
            ("Skills and talents", _Training),
            ("Powers", _Powers),
            ("Harm and notes", _Condition),
        )
        self.tabs = Tabs(workspace, (*own, *SYSTEM_TABS))
        self.parts += self.figures, self.tabs
        self.print_button = button("Print…", self._choose_file, picture="printer", detail="Save this sheet as a PDF")
        who = row((self.form(Character, "name species age explorer", 4), 1), column(None, self.print_button))
        self.setLayout(column(card("", who, self.figures), (self.tabs, 1)))

    def _choose_file(self) -> None:
        finish_typing(self)
        character = self.workspace.campaign.get(Character, self.record_id)
        choose_save(self, "Save the sheet", f"{character.name}.pdf", "PDF (*.pdf)", partial(self._print, character))

    def _print(self, character: Character, path: Path) -> None:
        if self.workspace.attempt(lambda: print_sheet(self.workspace.campaign, character, path)):
            notify(self.window(), f"Saved {path.name}.")
