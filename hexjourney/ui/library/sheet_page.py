"""The page of a sheet whose rulebook has no widgets of its own, drawn from its `SheetRules`."""

from functools import partial
from typing import Any

from hexjourney.characters.sheet_rules import FieldGroup
from hexjourney.characters.sheets import sheet_rules_of
from hexjourney.core.draft import Draft
from hexjourney.core.manifests import Rulebook
from hexjourney.operations.health import settle_health
from hexjourney.ui.kit.forms import Form
from hexjourney.ui.kit.forms.compound import RowsEditor
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.forms.spec import specs_of
from hexjourney.ui.kit.record_editor import RecordEditor, card
from hexjourney.ui.kit.widgets import Part, button, column, framed, label, row, tip
from hexjourney.ui.workspace import Workspace


class SheetPage(RecordEditor):
    """The page of one rulebook's sheet. Offers the templates until there is a sheet."""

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

    def _save(self, draft: Draft, sheet: Any) -> None:
        settle_health(draft, draft.put(sheet).id)

    def _start_from(self, name: str) -> None:
        sheet = self._sheet_kind.templates[name].but(id=self.record_id)
        self.workspace.edit(f"Add a sheet for {self._title}", lambda draft: self._save(draft, sheet))

    def _remove(self) -> None:
        def remove(draft: Draft) -> None:
            draft.delete(self._sheet_kind.kind, self.record_id)
            settle_health(draft, self.record_id)

        self.workspace.edit(f"Remove the sheet for {self._title}", remove)

    def refresh(self) -> None:
        sheet = self.workspace.campaign.find(self._sheet_kind.kind, self.record_id)
        self._offer.setVisible(sheet is None)
        self._sheet.setVisible(sheet is not None)
        if sheet and self._rules.follows:
            text, working = self._rules.follows(self.workspace.campaign, sheet)
            self.follows.setText(text)
            self.follows.setToolTip(tip(working))
