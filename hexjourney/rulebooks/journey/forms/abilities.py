"""A character's attributes, traits and skills: a rank for each, or a pool typed in its place."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from hexjourney.characters.character import Character
from hexjourney.core.dice import DiceOrBlank
from hexjourney.core.draft import Draft
from hexjourney.rulebooks.journey.figures import ABILITIES, character_stats, explain_pool
from hexjourney.rulebooks.journey.forms.costs import CostTable
from hexjourney.rulebooks.journey.sheet import Rank, sheet_of
from hexjourney.ui.kit.forms import NumberEditor, Spec, TextEditor
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.keeping import typing_for
from hexjourney.ui.kit.record_editor import RecordEditor, card
from hexjourney.ui.kit.unfinished import subject_of
from hexjourney.ui.kit.widgets import column, label, restyle, row, tip
from hexjourney.ui.workspace import Workspace

_WHY = "The grey pool follows from the ranks. Type a pool, such as d8+d4, to replace it, and clear it to go back."


class AbilityCards(RecordEditor):
    """A card for each group of abilities, by its title."""

    def __init__(self, workspace: Workspace, groups: Mapping[str, Iterable[str]]) -> None:
        super().__init__(workspace)
        self.ranks: dict[str, NumberEditor] = {}
        self.pools: dict[str, TextEditor] = {}
        self._reason = label(_WHY, "quiet", wrap=True)
        cards = [(self._card(title, names), 1) for title, names in groups.items()]
        self.setLayout(column(row(*cards, spacing=6), self._reason))

    def _card(self, title: str, names: Iterable[str]) -> QFrame:
        grid = QGridLayout()
        grid.setHorizontalSpacing(4)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(2, 1)
        for place, heading in enumerate((label(title, "heading"), label("Rank", "quiet"), label("Pool", "quiet"))):
            grid.addWidget(heading, 0, place)
        for line, name in enumerate(names, 1):
            rank = self.ranks[name] = NumberEditor(Spec.of(Rank, f"{worded(name)} rank"))
            typed = self.pools[name] = TextEditor(Spec.of(DiceOrBlank, f"{worded(name)} pool"))
            rank.box.setAlignment(Qt.AlignmentFlag.AlignCenter)
            rank.box.setFixedWidth(36)
            grid.addWidget(label(worded(name)), line, 0)
            for place, (field, editor) in enumerate((("ranks", rank), ("pools", typed)), 1):
                editor.edited.connect(partial(self._set, field, name))
                editor.complain_in(self._complain)
                grid.addWidget(editor, line, place)
        made = card("", grid, None)
        made.setMinimumWidth(200)
        return made

    def _complain(self) -> None:
        """Show why any field is refused. The fields are too narrow to hold a reason, so it is shown under them all."""
        wrong = [editor for editor in (*self.ranks.values(), *self.pools.values()) if editor.problem]
        self._reason.setText("\n".join(f"{editor.spec.title}: {editor.problem}" for editor in wrong) or _WHY)
        restyle(self._reason, "role", "error" if wrong else "quiet")

    def _set(self, field: str, name: str, value: Any) -> None:
        if (character := self.workspace.campaign.find(Character, self.record_id)) is None:
            return

        def change(draft: Draft) -> None:
            sheet = sheet_of(draft, character.id)
            entries = {key: entry for key, entry in (getattr(sheet, field) | {name: value}).items() if entry}
            draft.put(sheet.but(id=character.id, **{field: entries}))

        if not self.workspace.edit(f"Edit {character.name}: {worded(name)}", change):
            self.refresh()

    def refresh(self) -> None:
        if character := self.workspace.campaign.find(Character, self.record_id):
            sheet = sheet_of(self.workspace.campaign, character.id)
            with typing_for(self, self.workspace.unfinished, subject_of(Character, character.id)):
                for name, rank in self.ranks.items():
                    rank.set_value(sheet.ranks.get(name, 0))
                    self.pools[name].set_value(sheet.pools.get(name, ""))
            for name, typed in self.pools.items():
                typed.box.setPlaceholderText(sheet.check(name).text)
                typed.box.setToolTip(tip(explain_pool(sheet, name)))


class AbilitiesEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.cards = AbilityCards(workspace, ABILITIES)
        self.costs = CostTable()
        self.parts.append(self.cards)
        self.setLayout(column(self.cards, card("", self.costs), None))

    def refresh(self) -> None:
        if character := self.workspace.campaign.find(Character, self.record_id):
            self.costs.show_stats(character_stats(self.workspace.campaign, character))
