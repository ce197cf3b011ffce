"""The editor of every house rule, under the choice of the campaign's rulebook."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QPushButton, QStackedWidget, QWidget

from hexjourney.combat.encounters import CombatChoice
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.kinds import all_kinds
from hexjourney.core.manifests import rulebook_named
from hexjourney.core.records import HouseRules
from hexjourney.core.rules_choice import RulesChoice, missing_rulebook_text, rulebook_name, shows_kind
from hexjourney.operations.health import change_rulebook
from hexjourney.ui.kit.forms import RecordForm, RefEditor, leave_fields
from hexjourney.ui.kit.forms.spec import specs_of, worded
from hexjourney.ui.kit.record_editor import card, scrolling
from hexjourney.ui.kit.rulebook_editor import RulebookEditor
from hexjourney.ui.kit.widgets import button, column, label, literal, restyle, row
from hexjourney.ui.library.pages import LibraryPage
from hexjourney.ui.workspace import Workspace


def rule_sets(campaign: Campaign) -> list[type[HouseRules]]:
    """The topics that the campaign shows, by title."""
    topics = (kind for kind in all_kinds().values() if issubclass(kind, HouseRules) and shows_kind(campaign, kind))
    return sorted(topics, key=lambda kind: kind.TITLE)


def changed_rules(campaign: Campaign, kind: type[HouseRules]) -> list[str]:
    rules = campaign.settings(kind)
    usual = kind()
    return [name for name in kind.model_fields if getattr(rules, name) != getattr(usual, name)]


class RulesForm(RecordForm):
    """The form of one topic, with one rule a line. A changed one is in bold, beside a button that resets it."""

    def __init__(self, workspace: Workspace, kind: type[HouseRules]) -> None:
        self._rules = kind
        self._usual = kind()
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
                if editor.wide:
                    cell.setContentsMargins(0, 6, 0, 6)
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
            usual = getattr(self._usual, name)
            editor = self.editors[name]
            changed = getattr(self.value, name) != usual
            plain = type(usual) in (int, float, str) and usual != "" and not isinstance(editor, RefEditor)
            shown = worded(usual) if self.specs[name].choices else usual
            if isinstance(usual, float):
                shown = f"{usual:g}"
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


class HouseRulesEditor(LibraryPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "house rules")
        self.kinds: list[type[HouseRules]] = []
        self.forms: dict[type[HouseRules], RulesForm] = {}
        self._areas: dict[type[HouseRules], QWidget] = {}
        self.topics = QListWidget()
        self.topics.setAccessibleName("Topics")
        self.topics.setWordWrap(True)
        self.topics.setStyleSheet("QListView::item { padding: 4px 2px; }")
        self.topics.currentRowChanged.connect(self.refresh)
        self.search.textChanged.connect(self._on_search)
        self.reset_topic = button("Reset these", self._reset_topic, picture="restore")
        self.reset_all = button("Reset all house rules", lambda: self._reset(self.kinds, "Reset all house rules"))
        self._title = label(role="title")
        self._stack = QStackedWidget()
        side = QWidget()
        side.setFixedWidth(235)
        side.setLayout(column(self.search, (self.topics, 1), self.reset_all))
        why = "These numbers fill gaps in the rulebooks. A change holds for this campaign, from the next roll on."
        page = column(row((self._title, 1), self.reset_topic), label(why, "quiet", wrap=True), (self._stack, 1))
        self.setLayout(column(self._rulebook_card(), (row(side, (page, 1), spacing=10), 1), spacing=8))
        self._list_topics()

    def _rulebook_card(self) -> QWidget:
        workspace = self.workspace
        self.rulebook = RulebookEditor(specs_of(RulesChoice)["rulebook"])
        self.rulebook.setFixedWidth(220)
        self.rulebook.edited.connect(self._choose)
        self.others = RecordForm(workspace, RulesChoice, fields=["show_others"])
        self._blurb = label(role="quiet", wrap=True)
        choice = row(label("Rulebook", "heading"), self.rulebook, (self._blurb, 1), spacing=10)
        return card("", choice, row(RecordForm(workspace, CombatChoice), self.others, None, spacing=20))

    def _choose(self, name: str) -> None:
        if not self.workspace.edit("Change the rulebook", lambda draft: change_rulebook(draft, name)):
            self.refresh()

    def _show_rulebook(self) -> None:
        campaign = self.workspace.campaign
        name = rulebook_name(campaign)
        self.rulebook.set_value(name)
        if missing := missing_rulebook_text(campaign):
            self._blurb.setText(missing)
        else:
            self._blurb.setText(f"{rulebook_named(name).blurb} If you change it, sheets and health are kept.")
        restyle(self._blurb, "role", "error" if missing else "quiet")

    def _list_topics(self) -> None:
        kinds = rule_sets(self.workspace.campaign)
        if kinds == self.kinds:
            return
        self.kinds = kinds
        with QSignalBlocker(self.topics), QSignalBlocker(self.search):
            self.search.clear()
            self.topics.clear()
            self.topics.addItems([kind.TITLE for kind in kinds])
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
        focused = self.rulebook if id == RulesChoice.KIND else self.topics
        focused.setFocus(Qt.FocusReason.OtherFocusReason)

    def refresh(self) -> None:
        self._show_rulebook()
        self._list_topics()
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
