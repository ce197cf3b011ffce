"""The editor of a saved encounter."""

from functools import partial

from hexjourney.characters.creatures import Creature
from hexjourney.combat.encounters import MAX_COMBATANTS, Encounter
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.words import counted
from hexjourney.rehearsal.plans import encounter_plan
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.kit.record_editor import RecordEditor, card, scrolling
from hexjourney.ui.kit.rulebook_editor import RulebookEditor
from hexjourney.ui.kit.widgets import button, column, label, restyle, row
from hexjourney.ui.library.opening import open_library
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.rehearsing.difficulty import Difficulty
from hexjourney.ui.tracker.starting import offer_fight
from hexjourney.ui.workspace import Workspace
from hexjourney.world.obstacles import Obstacle


def _head_count(campaign: Campaign, encounter: Encounter) -> tuple[int, int]:
    """The fewest and the most foes that can turn up."""
    fewest = most = 0
    for group in encounter.groups:
        creature = campaign.find(Creature, group.creature)
        count = pool(group.count)
        if creature and not creature.dead:
            fewest += max(0, min(count.minimum, 1) if creature.unique else count.minimum)
            most += max(0, min(count.maximum, 1) if creature.unique else count.maximum)
    return fewest, most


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
        return next((each for each in self.workspace.campaign.all(Obstacle) if each.encounter == self.record_id), None)

    def _as_obstacle(self) -> None:
        def make(draft: Draft) -> None:
            saved = draft.get(Encounter, self.record_id)
            draft.put(Obstacle(id=draft.new_id(), name=saved.name, kind="creature", encounter=saved.id))

        window = self.workspace.parent()
        if problem := finish_typing(self):
            self.workspace.refused.emit(Refusal(problem))
            return
        if not self._obstacle():
            self.workspace.edit("Use as an Obstacle", make)
        if (obstacle := self._obstacle()) and isinstance(window, MainWindow):
            open_library(window, Obstacle, obstacle.id)

    def refresh(self) -> None:
        if (encounter := self.workspace.campaign.find(Encounter, self.record_id)) is None:
            return
        self.difficulty.show_plan(
            encounter_plan(self.workspace.campaign, encounter, self.workspace.party), encounter.id
        )
        fewest, most = _head_count(self.workspace.campaign, encounter)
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
