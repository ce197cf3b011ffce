"""The editor of a saved encounter."""

from functools import partial

from hexjourney.characters.creatures import Creature
from hexjourney.combat.encounters import MAX_COMBATANTS, Encounter, head_count
from hexjourney.core.errors import Refusal
from hexjourney.core.words import counted
from hexjourney.operations.library import add_obstacle_for, obstacle_for
from hexjourney.rehearsal.plans import encounter_plan
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.kit.record_editor import RecordEditor, card, scrolling
from hexjourney.ui.kit.rulebook_editor import RulebookEditor
from hexjourney.ui.kit.widgets import button, column, label, restyle, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.rehearsing.difficulty import Difficulty
from hexjourney.ui.tracker.starting import offer_fight
from hexjourney.ui.workspace import Workspace
from hexjourney.world.obstacles import Obstacle


class EncounterEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.summary = label(role="quiet", wrap=True)
        self.start_button = button("Start this fight…", self._start, picture="sword-cross", primary=True)
        self.obstacle_button = button(
            "Use as an obstacle", self._as_obstacle, detail="Zones and tables can then hold it, under the same name"
        )
        self.actions_row = row(self.start_button, self.obstacle_button, None)
        editors = {"system": partial(RulebookEditor, blank="The campaign's")}
        about = self.form(Encounter, "name system distance notes", 3, editors)
        self.cards = column(card("", about), card("", self.form(Encounter, "groups", 2), self.summary), spacing=8)
        self.difficulty = Difficulty(workspace)
        self._odds = card("Difficulty", self.difficulty)
        self.cards.addWidget(self._odds)
        self.setLayout(column(scrolling(self.cards, self.actions_row)))

    def _start(self) -> None:
        window = self.workspace.parent()
        if problem := finish_typing(self):
            self.workspace.refused.emit(Refusal(problem))
        elif isinstance(window, MainWindow):
            offer_fight(window, self.record_id)

    def _obstacle(self) -> Obstacle | None:
        return obstacle_for(self.workspace.campaign, self.record_id)

    def _as_obstacle(self) -> None:
        if problem := finish_typing(self):
            self.workspace.refused.emit(Refusal(problem))
            return
        if not self._obstacle():
            self.workspace.edit("Use as an Obstacle", lambda draft: add_obstacle_for(draft, self.record_id))
        if obstacle := self._obstacle():
            self.workspace.record_wanted.emit(Obstacle, obstacle.id)

    def refresh(self) -> None:
        if (encounter := self.workspace.campaign.find(Encounter, self.record_id)) is None:
            return
        self.difficulty.show_plan(
            encounter_plan(self.workspace.campaign, encounter, self.workspace.party), encounter.id
        )
        fewest, most = head_count(self.workspace.campaign, encounter)
        text = f"{counted(most, 'foe')}." if fewest == most else f"{fewest:,} to {most:,} foes."
        if most > MAX_COMBATANTS:
            text += f" A fight holds at most {MAX_COMBATANTS} combatants."
        if not most:
            text = "Add a living creature, with a count such as 3 or 2d4."
        listed = (self.workspace.campaign.find(Creature, group.creature) for group in encounter.groups)
        if dead := dict.fromkeys(creature.name for creature in listed if creature and creature.dead):
            text += f" Dead, and so left out: {', '.join(dead)}."
        self._odds.setVisible(most > 0)
        self.start_button.setEnabled(most > 0)
        self.obstacle_button.setText("Show its obstacle" if self._obstacle() else "Use as an obstacle")
        self.summary.setText(text)
        restyle(self.summary, "role", "warning" if most > MAX_COMBATANTS else "quiet")
