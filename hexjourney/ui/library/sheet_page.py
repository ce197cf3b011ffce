"""The page of a sheet whose rulebook has no widgets of its own, drawn from its `SheetRules`."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QPushButton

from hexjourney.characters.character import Character
from hexjourney.characters.harm import Harm, harm_of
from hexjourney.characters.sheet_rules import Explained, FieldGroup, HarmKind, Treatment
from hexjourney.characters.sheets import sheet_rules_of
from hexjourney.combat.fight import Combatant
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Page
from hexjourney.core.manifests import Rulebook
from hexjourney.core.records import Record
from hexjourney.operations.runner import waiting
from hexjourney.ui.kit.forms import Form
from hexjourney.ui.kit.forms.compound import RowsEditor
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.forms.spec import specs_of
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.prompt_panel import PromptPanel
from hexjourney.ui.kit.record_editor import RecordEditor, card
from hexjourney.ui.kit.widgets import Part, button, column, framed, label, row, tip
from hexjourney.ui.workspace import Workspace

# Owns the prompts of a treatment that is given from a sheet.
CARE = "care"


class HarmCard(RecordEditor):
    """A character's harm in one rulebook, and the treatments for it."""

    def __init__(self, workspace: Workspace, harm: HarmKind) -> None:
        super().__init__(workspace)
        self._harm = harm
        self.summary = label(wrap=True)
        self.treatments: list[QPushButton] = []
        self.result = LogView()
        self.result.setFixedHeight(72)
        self.result.hide()
        self._before = workspace.campaign.latest(Page, 1)
        own = self.form(harm.kind, harm.fields, 4, blank=harm.kind(id=""), save=self._save)
        state = self.form(Harm, "unconscious dead", 4, blank=Harm(id=""))
        self.setLayout(column(card("Harm", self.summary, *self._care(), self.result, own, state)))

    def _care(self) -> list[Part]:
        for each in self._harm.treatments:
            give = partial(self._give, each)
            self.treatments.append(button(each.label, give, picture=each.icon, detail=each.detail))
        if not self.treatments:
            return []
        self.prompt = PromptPanel(self.workspace, lambda: CARE)
        self.prompt.finished.connect(self._report)
        return [row(*self.treatments, None), self.prompt]

    def _save(self, draft: Draft, harm: Record) -> None:
        self._harm.save(draft, harm)
        if self._harm.settle:
            self._harm.settle(draft, harm.id, harm.id)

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
        state = harm_of(campaign, self.record_id)
        text, working = self._harm.summary(campaign, self.record_id) if self._harm.summary else Explained("")
        if state.dead:
            text += " Dead."
        elif state.laid_up:
            text += " Laid up."
        self.summary.setText(text.strip())
        self.summary.setToolTip(tip(working))
        free = campaign.find(Combatant, self.record_id) is None and not state.dead
        for each, made in zip(self._harm.treatments, self.treatments, strict=True):
            made.setEnabled(free and each.possible(campaign, self.record_id))


class SheetPage(RecordEditor):
    """Offers the templates until there is a sheet. Only a character has harm outside a fight."""

    def __init__(self, workspace: Workspace, rulebook: Rulebook, *, for_creature: bool) -> None:
        super().__init__(workspace)
        self._title = rulebook.title
        self._rules = sheet_rules_of(rulebook)
        self._sheet_kind = self._rules.creature if for_creature else self._rules.character
        self.templates = {name: button(name, partial(self._start_from, name)) for name in self._sheet_kind.templates}
        hint = f"There is no {rulebook.title} sheet yet. Start from a template, and change what you like."
        self._offer = card("", label(hint, "quiet", wrap=True), row(*self.templates.values(), None))
        every_field = " ".join(name for name in self._sheet_kind.kind.model_fields if name != "id")
        cards: list[Part] = [self._card(group) for group in self._sheet_kind.layout or [FieldGroup(every_field)]]
        self.follows = label(wrap=True)
        if self._rules.follows:
            cards.insert(1, card("What follows", self.follows))
        self.harm: HarmCard | None = None
        if self._rules.harm and not for_creature:
            self.harm = HarmCard(workspace, self._rules.harm)
            self.parts.append(self.harm)
            cards.append(self.harm)
        self.remove_button = button("Remove this sheet", self._remove, picture="delete-outline")
        self._sheet = framed(column(*cards, row(self.remove_button, None)))
        self.setLayout(column(self._offer, self._sheet, None))

    def _card(self, group: FieldGroup) -> Part:
        kind = self._sheet_kind.kind
        spec = specs_of(kind).get(group.names)
        if spec is None or not (spec.is_list and spec.parts[0].is_value):
            return card(group.title, self.form(kind, group.names, group.columns, save=self._save))
        entry = spec.parts[0]

        def entry_form(_: int) -> Form:
            return Form(entry.kind, self.workspace.campaign, columns=group.columns)

        editors: Editors = {group.names: lambda spec: RowsEditor(spec, entry_form, entry.blank)}
        return card(group.title, self.form(kind, group.names, 2, editors, save=self._save))

    def _settle(self, draft: Draft, id: str) -> None:
        """Lay a character up, or put them back on their feet, as their changed sheet has it."""
        harm = self._rules.harm
        if harm and harm.settle and draft.find(Character, id):
            harm.settle(draft, id, id)

    def _save(self, draft: Draft, sheet: Any) -> None:
        self._settle(draft, draft.put(sheet).id)

    def _start_from(self, name: str) -> None:
        sheet = self._sheet_kind.templates[name].but(id=self.record_id)
        self.workspace.edit(f"Add a sheet for {self._title}", lambda draft: self._save(draft, sheet))

    def _remove(self) -> None:
        def remove(draft: Draft) -> None:
            draft.delete(self._sheet_kind.kind, self.record_id)
            if self._rules.harm:
                draft.delete(self._rules.harm.kind, self.record_id)
            self._settle(draft, self.record_id)

        self.workspace.edit(f"Remove the sheet for {self._title}", remove)

    def refresh(self) -> None:
        sheet = self.workspace.campaign.find(self._sheet_kind.kind, self.record_id)
        self._offer.setVisible(sheet is None)
        self._sheet.setVisible(sheet is not None)
        if sheet and self._rules.follows:
            text, working = self._rules.follows(self.workspace.campaign, sheet)
            self.follows.setText(text)
            self.follows.setToolTip(tip(working))
