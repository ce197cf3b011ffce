"""The editor of every house rule, and of the campaign's combat system."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QPushButton, QStackedWidget, QWidget

from hexjourney.combat.encounters import CombatChoice
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.kinds import all_kinds
from hexjourney.core.records import HouseRules
from hexjourney.operations.systems import SYSTEMS
from hexjourney.ui.kit.forms import ChoiceEditor, RecordForm, RefEditor, leave_fields
from hexjourney.ui.kit.forms.spec import specs_of, worded
from hexjourney.ui.kit.widgets import button, column, label, literal, restyle, row
from hexjourney.ui.library.pages import Page, card, scrolling
from hexjourney.ui.workspace import Workspace


def rule_sets() -> list[type[HouseRules]]:
    return sorted((kind for kind in all_kinds().values() if issubclass(kind, HouseRules)), key=lambda kind: kind.TITLE)


def changed_rules(campaign: Campaign, kind: type[HouseRules]) -> list[str]:
    rules, usual = campaign.settings(kind), kind()
    return [name for name in kind.model_fields if getattr(rules, name) != getattr(usual, name)]


class RulesForm(RecordForm):
    """One rule a line. A changed one is in bold, beside a button that resets it."""

    def __init__(self, workspace: Workspace, kind: type[HouseRules]) -> None:
        self._rules, self._usual = kind, kind()
        self.resets: dict[str, QPushButton] = {}
        super().__init__(workspace, kind, columns=5)

    def lay_out(self, columns: int) -> None:
        self.grid.setVerticalSpacing(4)
        for line, (name, editor) in enumerate(self.editors.items()):
            reset = self.resets[name] = button("Reset", partial(self.reset, name), picture="restore")
            reset.setAccessibleName(f"Reset {self.specs[name].title}")
            title = self.titles.get(name)
            cell = QWidget()
            if editor.wide or title is None:
                heading = row((title or editor, 1), reset)
                cell.setLayout(column(heading, *([editor] if title else [])))
                cell.setContentsMargins(0, 6 * editor.wide, 0, 6 * editor.wide)
            else:
                title.setWordWrap(True)
                title.setFixedWidth(380)
                editor.setFixedWidth(170)
                cell.setLayout(row(title, editor, reset, None))
            cell.setMinimumHeight(0 if editor.wide else reset.sizeHint().height())
            self.grid.addWidget(cell, line, 0)
            self.cells[name] = [cell]

    def display(self) -> None:
        super().display()
        for name, reset in self.resets.items():
            usual, editor = getattr(self._usual, name), self.editors[name]
            changed = getattr(self.value, name) != usual
            plain = type(usual) in (int, float, str) and usual != "" and not isinstance(editor, RefEditor)
            shown = f"{usual:g}" if isinstance(usual, float) else worded(usual) if self.specs[name].choices else usual
            reset.setText(literal(f"Reset to {shown}") if plain else "Reset")
            reset.setVisible(changed)
            if name in self.titles:
                restyle(self.titles[name], "role", "heading" if changed or editor.wide else "")
            else:
                editor.setStyleSheet("QCheckBox { font-weight: 600; }" if changed else "")

    def reset(self, name: str) -> None:
        self.editors[name].setFocus()
        leave_fields(self, self.workspace)
        rules = self.workspace.campaign.settings(self._rules).but(**{name: getattr(self._usual, name)})
        self.workspace.edit(f"Reset {self.specs[name].title}", lambda draft: draft.put(rules))


class HouseRulesEditor(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "house rules")
        self.kinds = rule_sets()
        self.forms: dict[type[HouseRules], RulesForm] = {}
        self._areas: dict[type[HouseRules], QWidget] = {}
        self.topics = QListWidget()
        self.topics.setAccessibleName("Topics")
        self.topics.setWordWrap(True)
        self.topics.setStyleSheet("QListView::item { padding: 4px 2px; }")
        self.topics.addItems([kind.TITLE for kind in self.kinds])
        self.topics.currentRowChanged.connect(self.refresh)
        self.search.textChanged.connect(self._on_search)
        self.reset_topic = button("Reset these", self._reset_topic, picture="restore")
        self.reset_all = button("Reset all house rules", partial(self._reset, self.kinds, "Reset all house rules"))
        titles = {name: listed.title for name, listed in SYSTEMS.items()}
        self.system = RecordForm(workspace, CombatChoice, editors={"system": lambda spec: ChoiceEditor(spec, titles)})
        self._title = label(role="title")
        self._stack = QStackedWidget()
        side = QWidget()
        side.setFixedWidth(235)
        side.setLayout(
            column(self.search, (self.topics, 1), self.reset_all, card("Combat in this campaign", self.system))
        )
        why = "These numbers fill gaps in the rulebooks. A change holds for this campaign, from the next roll on."
        page = column(row((self._title, 1), self.reset_topic), label(why, "quiet", wrap=True), (self._stack, 1))
        self.setLayout(row(side, (page, 1), spacing=10))
        self.topics.setCurrentRow(0)

    def _matching(self, kind: type[HouseRules]) -> list[str]:
        words = self.search.text().casefold().split()
        texts = {name: f"{kind.TITLE} {spec.title} {spec.description}" for name, spec in specs_of(kind).items()}
        return [name for name, text in texts.items() if name != "id" and all(w in text.casefold() for w in words)]

    def _on_search(self) -> None:
        found = [index for index, kind in enumerate(self.kinds) if self._matching(kind)]
        for index in range(len(self.kinds)):
            self.topics.setRowHidden(index, index not in found)
        if found and self.topics.currentRow() not in found:
            self.topics.setCurrentRow(found[0])
        self.refresh()

    def go_to(self, id: str) -> None:
        self.search.clear()
        self.topics.setCurrentRow(next((index for index, kind in enumerate(self.kinds) if id == kind.KIND), 0))
        self.topics.setFocus(Qt.FocusReason.OtherFocusReason)

    def refresh(self) -> None:
        counts = [len(changed_rules(self.workspace.campaign, kind)) for kind in self.kinds]
        for index, (kind, count) in enumerate(zip(self.kinds, counts, strict=True)):
            self.topics.item(index).setText(kind.TITLE + (f" ({count} changed)" if count else ""))
        current = max(0, self.topics.currentRow())
        kind = self.kinds[current]
        self.reset_all.setEnabled(any(counts))
        self.reset_topic.setEnabled(counts[current] > 0)
        if kind not in self.forms:
            self.forms[kind] = RulesForm(self.workspace, kind)
            self._areas[kind] = scrolling(card("", self.forms[kind]))
            self._stack.addWidget(self._areas[kind])
        self._stack.setCurrentWidget(self._areas[kind])
        matching = self._matching(kind)
        self._title.setText(kind.TITLE if matching else "No house rule matches the search")
        for name in self.forms[kind].editors:
            self.forms[kind].show_field(name, name in matching)

    def _reset_topic(self) -> None:
        kind = self.kinds[self.topics.currentRow()]
        self._reset([kind], f"Reset {kind.TITLE}")

    def _reset(self, kinds: list[type[HouseRules]], name: str) -> None:
        def reset(draft: Draft) -> None:
            for kind in kinds:
                draft.delete(kind, "settings")

        leave_fields(self, self.workspace)
        self.workspace.edit(name, reset)
