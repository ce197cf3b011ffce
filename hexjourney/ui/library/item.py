"""The editor of an item, and the form of what the campaign's rules add to one."""

from functools import partial
from typing import Any

from hexjourney.characters.items import Item
from hexjourney.characters.sheets import shown_sheet_rules
from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Value
from hexjourney.core.rulebook_numbers import numbers_class
from hexjourney.ui.kit.forms import Editor, Form
from hexjourney.ui.kit.forms.form import Editors
from hexjourney.ui.kit.record_editor import RecordEditor, card, scrolling
from hexjourney.ui.kit.widgets import column, label
from hexjourney.ui.workspace import Workspace

_COPIES = "Those who have it already keep their own copy, which is changed on their sheet."


class ItemNumbersEditor(Editor):
    """Edits an item's `numbers`, with a card for each group of fields. `editors` has the fields' own, by name."""

    wide = True
    titled = True

    def __init__(self, campaign: Campaign, *, narrow: bool = False) -> None:
        super().__init__()
        self.editors: dict[str, Any] = {}
        self._forms: list[tuple[str, Form]] = []
        cards = column(spacing=8)
        for rulebook, rules in shown_sheet_rules(campaign).items():
            if (kind := numbers_class(rulebook, Item)) is None:
                continue
            for group in rules.item_layout:
                form = Form(kind, campaign, fields=group.names.split(), columns=1 if narrow else group.columns)
                form.edited.connect(partial(self._on_form, rulebook))
                self._forms.append((rulebook, form))
                self.editors |= form.editors
                cards.addWidget(form if narrow else card(group.title, form))
        self.hold(cards)

    def _on_form(self, rulebook: str, numbers: Value) -> None:
        self.offer(self.value | {rulebook: numbers})

    def display(self) -> None:
        for rulebook, form in self._forms:
            form.set_value((self.value or {}).get(rulebook) or form.kind())


class ItemEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        about = card("", self.form(Item, "name weight hands use notes container", 4))
        editors: Editors = {"numbers": lambda _: ItemNumbersEditor(workspace.campaign)}
        numbers = self.form(Item, "numbers", 1, editors)
        self.setLayout(column(scrolling(about, numbers, label(_COPIES, "quiet", wrap=True))))
