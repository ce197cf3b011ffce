"""A character's one health, in the form of whichever rulebook is the campaign's."""

from functools import partial

from PySide6.QtWidgets import QPushButton

from hexjourney.characters.character import Character
from hexjourney.characters.harm import Condition, Harm, harm_of
from hexjourney.characters.sheet_rules import Treatment
from hexjourney.characters.sheets import sheet_rules_of
from hexjourney.combat.fight import Combatant
from hexjourney.combat.health import counting_rulebook, health_named, report_of
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Page
from hexjourney.core.manifests import Rulebook
from hexjourney.core.records import Record
from hexjourney.operations.health import put_state, settle_health
from hexjourney.operations.runner import waiting
from hexjourney.ui.kit.forms import Form, Spec
from hexjourney.ui.kit.forms.compound import RowsEditor
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.prompt_panel import PromptPanel
from hexjourney.ui.kit.record_editor import RecordEditor, card
from hexjourney.ui.kit.widgets import Part, button, column, framed, label, row, tip
from hexjourney.ui.workspace import Workspace

# Owns the prompts of a treatment that is given from a sheet.
CARE = "care"


class HealthPage(RecordEditor):
    """Wounds, the treatments for them, and conditions."""

    def __init__(self, workspace: Workspace, rulebook: Rulebook) -> None:
        super().__init__(workspace)
        self._rulebook = rulebook.name
        self._rules = sheet_rules_of(rulebook).harm
        self.summary = label(wrap=True)
        self.treatments: list[QPushButton] = []
        self.result = LogView()
        self.result.setFixedHeight(72)
        self.result.hide()
        self._before = workspace.campaign.latest(Page, 1)
        kind = health_named(rulebook.name).HARM
        fields = self._rules.fields or " ".join(name for name in kind.model_fields if name != "id")
        wounds = self.form(kind, fields, 4, blank=kind(id=""), save=self._save)
        save_state = partial(put_state, down_is_ticked="down" in self._rules.states.split())
        state = self.form(Harm, self._rules.states, 4, blank=Harm(id=""), save=save_state)
        self._editable = framed(column(*self._care(), self.result, wounds, state))
        editors: Editors = {"conditions": self._conditions_editor}
        conditions = self.form(Harm, "conditions", 2, editors, blank=Harm(id=""))
        self.setLayout(column(card("Health", self.summary, self._editable), card("", conditions), None))

    def _conditions_editor(self, spec: Spec) -> RowsEditor:
        def line(index: int) -> Form:
            return Form(Condition, self.workspace.campaign, fields=["name", "minutes_left"], columns=2)

        return RowsEditor(spec, line, Spec(Condition).blank)

    def _care(self) -> list[Part]:
        for each in self._rules.treatments:
            give = partial(self._give, each)
            self.treatments.append(button(each.label, give, picture=each.icon, detail=each.detail))
        if not self.treatments:
            return []
        self.prompt = PromptPanel(self.workspace, lambda: CARE)
        self.prompt.finished.connect(self._report)
        return [row(*self.treatments, None), self.prompt]

    def _save(self, draft: Draft, harm: Record) -> None:
        self._rules.save(draft, harm)
        settle_health(draft, harm.id)

    def _give(self, treatment: Treatment) -> None:
        self._before = self.workspace.campaign.latest(Page, 1)
        if self.workspace.play(CARE, treatment.label, treatment.call(self.workspace.campaign, self.record_id)):
            self._report()

    def _report(self) -> None:
        pages = self.workspace.campaign.latest(Page, 1)
        news = pages != self._before and not waiting(self.workspace.campaign, CARE)
        self.result.show_lines([line for page in pages for line in page.lines] if news else [])
        self.result.setVisible(news)

    def show_record(self, id: str) -> None:
        super().show_record(id)
        self.result.hide()

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        character = campaign.find(Character, self.record_id)
        if character is None:
            return
        report = report_of(campaign, character)
        at_home = counting_rulebook(campaign, character.id) == self._rulebook
        sentences = [report.detail]
        if report.state:
            sentences.append(f"{report.state}.")
        if not at_home:
            sentences.append("A fight by another rulebook counts this until it closes. Change it in the tracker.")
        elif self._rules.advice:
            sentences.append(self._rules.advice(campaign, character.id))
        self.summary.setText(" ".join(sentences).strip())
        self.summary.setToolTip(tip("\n".join(gauge.detail for gauge in report.gauges)))
        self._editable.setVisible(at_home)
        free = campaign.find(Combatant, character.id) is None and not harm_of(campaign, character.id).dead
        for each, made in zip(self._rules.treatments, self.treatments, strict=True):
            made.setEnabled(free and each.possible(campaign, character.id))
