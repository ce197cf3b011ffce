"""Everything about a creature that its line in the grid leaves out."""

from functools import partial

from hexjourney.characters.creatures import Creature
from hexjourney.combat.carrying import CreatureWounds
from hexjourney.core.rules_choice import RulesChoice
from hexjourney.presentation.sheets import creature_harm_text
from hexjourney.ui.kit.record_editor import RecordEditor, card
from hexjourney.ui.kit.rulebook_editor import RulebookEditor
from hexjourney.ui.kit.widgets import button, column, framed, label, row
from hexjourney.ui.library.pages import Tab, Tabs
from hexjourney.ui.library.sheet_tabs import sheet_tabs
from hexjourney.ui.workspace import Workspace


class _CreatureNotes(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        about = [self.form(Creature, "notes", 2)]
        if workspace.campaign.settings(RulesChoice).show_others:
            editors = {"written_for": partial(RulebookEditor, blank="Any rulebook")}
            about.append(self.form(Creature, "written_for", 1, editors))
        loot = card("", self.form(Creature, "loot", 2), None)
        self.setLayout(column(row((card("", *about, None), 2), (loot, 1)), None))


class CreatureEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        tabs: list[Tab] = []
        self._first_tabs: dict[str, int] = {}
        for rulebook, own in sheet_tabs(workspace.campaign, for_creature=True).items():
            self._first_tabs[rulebook] = len(tabs)
            tabs += own
        self.tabs = Tabs(workspace, [*tabs, ("Notes and loot", _CreatureNotes)])
        self.parts.append(self.tabs)
        who = row((self.form(Creature, "name", 1), 3), (self.form(Creature, "unique dead", 2), 1), spacing=12)
        self.wounds = label(wrap=True)
        self.heal = button("Heal it", self._heal, picture="bandage")
        self._hurt = framed(row((self.wounds, 1), self.heal))
        self.setLayout(column(who, self._hurt, (self.tabs, 1)))

    def _heal(self) -> None:
        id = self.record_id
        self.workspace.edit("Heal a Creature", lambda draft: draft.delete(CreatureWounds, id))

    def refresh(self) -> None:
        text = creature_harm_text(self.workspace.campaign, self.record_id)
        self.wounds.setText(text)
        self._hurt.setVisible(bool(text))

    def _written_for(self, id: str) -> str:
        creature = self.workspace.campaign.find(Creature, id)
        return creature.written_for if creature else ""

    def show_record(self, id: str) -> None:
        """Show a creature. One that was written for another rulebook than the last turns to that sheet."""
        before = self._written_for(self.record_id)
        super().show_record(id)
        now = self._written_for(id)
        if now == before:
            return
        self.tabs.setCurrentIndex(self._first_tabs.get(now, 0) if now else 0)
