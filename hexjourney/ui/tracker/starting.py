"""Starting a fight by hand, with no watch and no map."""

from typing import Annotated, Literal

from pydantic import Field
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Group
from hexjourney.characters.harm import harm_of
from hexjourney.combat.encounters import CombatChoice, Encounter
from hexjourney.combat.fight import STAND_ALONE
from hexjourney.combat.health import report_of
from hexjourney.combat.systems import system_for
from hexjourney.core.campaign import Campaign
from hexjourney.core.records import Ref, Value
from hexjourney.core.rules_choice import rulebook_name
from hexjourney.operations import fights
from hexjourney.travel.party import present
from hexjourney.travel.protocol import travel_rules_of
from hexjourney.ui.kit.dialogs import Dialog
from hexjourney.ui.kit.forms import Form
from hexjourney.ui.kit.keeping import keep_unsent
from hexjourney.ui.kit.rulebook_editor import RulebookEditor
from hexjourney.ui.kit.widgets import column, framed, label, scrolled
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.tracker.dialogs import Cover


class _FightChoices(Value):
    encounter: Annotated[str, Ref("encounter")] = Field("", title="Saved encounter")
    groups: tuple[Group, ...] = Field((), title="Foes")
    distance: int = Field(30, ge=5, le=1000, title="Distance (feet)")
    surprised: Literal["nobody", "party", "foes"] = "nobody"
    system: str = Field(title="Combat system")
    board: bool = Field(True, title="Use the battle board")
    hidden: bool = Field(False, title="The foes are hidden from the players")
    cover: Cover = ""


def _listed(campaign: Campaign, character: Character) -> str:
    """A character's name, with the reason if they will be unable to act."""
    state = report_of(campaign, character).state
    if not state and travel_rules_of(campaign).has_collapsed(campaign, character.id):
        state = "Collapsed"
    return f"{character.name} ({state.lower()}: cannot act)" if state else character.name


class NewFight(Dialog):
    """Asks who fights whom. Picking a saved encounter fills in the rest, which she can then change."""

    def __init__(self, window: MainWindow, encounter_id: str) -> None:
        super().__init__(window.in_front(), "New fight")
        self.workspace = workspace = window.workspace
        campaign = workspace.campaign
        choice = workspace.campaign.settings(CombatChoice)
        plan = _FightChoices(encounter=encounter_id, system=rulebook_name(campaign), board=choice.board)
        editors = {"system": RulebookEditor}
        self.form = Form(_FightChoices, campaign, editors=editors)
        self.form.set_value(plan)
        self.characters = QListWidget()
        self.characters.setAccessibleName("Who fights")
        self.characters.setFixedHeight(120)
        living = [each for each in campaign.all(Character) if not harm_of(campaign, each.id).dead]
        ticked = {each.id for each in (present(campaign, workspace.party) if workspace.party else living[:4])}
        for character in sorted(living, key=lambda each: each.id not in ticked):
            item = QListWidgetItem(_listed(campaign, character), self.characters)
            item.setData(Qt.ItemDataRole.UserRole, character.id)
            item.setCheckState(Qt.CheckState.Checked if character.id in ticked else Qt.CheckState.Unchecked)
        # A long list of foes scrolls, so that the buttons stay on the screen.
        rest = scrolled(framed(column(self.form, None)))
        begin = "Fight", lambda: workspace.attempt(lambda: self._begin(self.form.value))
        self.frame(label("Who fights", "heading"), self.characters, (rest, 1), confirm=begin)
        self.resize(500, 620)
        self.form.field_edited.connect(self._follow)
        self._follow("encounter")
        keep_unsent(self, workspace.unfinished, f"new fight {encounter_id}")
        self.form.setFocus()

    def _follow(self, field: str) -> None:
        campaign = self.workspace.campaign
        plan = self.form.value
        if field == "encounter" and (saved := campaign.find(Encounter, plan.encounter)):
            system = system_for(campaign, saved)
            self.form.set_value(plan.but(groups=saved.groups, distance=saved.distance, system=system))

    def _begin(self, plan: _FightChoices) -> None:
        campaign = self.workspace.campaign
        items = (self.characters.item(index) for index in range(self.characters.count()))
        ids = tuple(item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked)
        saved = campaign.find(Encounter, plan.encounter)
        setup = fights.Setup(
            characters=ids,
            groups=plan.groups,
            name=saved.name if saved else "",
            system=plan.system,
            distance=plan.distance,
            board=plan.board,
            hidden=plan.hidden,
            cover=plan.cover,
            surprised=(plan.surprised,),
        )
        self.workspace.session.play(STAND_ALONE, "Begin a fight", fights.begin.call(setup=setup))


def offer_fight(window: MainWindow, encounter_id: str = "") -> NewFight:
    dialog = NewFight(window, encounter_id)
    dialog.open()
    return dialog
