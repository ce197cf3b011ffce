"""The form for an obstacle, which shows only the fields of its kind."""

from hexjourney.characters.sheets import shown_sheet_rules
from hexjourney.core.rulebook_numbers import Numbers, travel_numbers
from hexjourney.rehearsal.plans import obstacle_plan
from hexjourney.ui.kit.forms import RecordForm, TextEditor
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import column, framed, label, scrolled
from hexjourney.ui.rehearsing.difficulty import Difficulty
from hexjourney.ui.workspace import Workspace
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Table

_ALWAYS = ("name", "kind", "text")
_FIELDS = {
    "creature": ("reaction", "encounter", "groups"),
    "hazard": ("skill", "tn", "effect"),
    "composite": ("skill", "tn", "effect"),
    "discovery": ("reveals", "effect"),
    "text": (),
}
_ORDER = ("reaction", "encounter", "groups", "skill", "tn", "numbers", "reveals", "effect")
_EFFECTS = {"hazard": "Those who fail lose", "composite": "A fall costs", "discovery": "The party gains"}
_HOW_IT_PLAYS = {
    "discovery": "The party finds it, with no roll.",
    "text": "The text is shown, and the rest is up to you.",
}
_MOST_USES_NAMED = 12


class ObstacleEditor(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        checks = sorted(
            {name for rules in shown_sheet_rules(workspace.campaign).values() for name in rules.check_names}
        )
        editors = {"skill": lambda spec: TextEditor(spec, checks)}
        self.form = RecordForm(workspace, Obstacle, fields=(*_ALWAYS, *_ORDER), editors=editors)
        self.how = label(role="quiet", wrap=True)
        self.uses = label(role="quiet", wrap=True)
        self.difficulty = Difficulty(workspace)
        self.setLayout(
            column(scrolled(framed(column(self.form, self.difficulty, self.how, self.uses, None, spacing=10))))
        )

    def show_record(self, id: str) -> None:
        self.form.show_record(id)
        self.invalidate()

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        obstacle = campaign.find(Obstacle, self.form.record_id)
        kind = obstacle.kind if obstacle else "text"
        numbers = travel_numbers(campaign, obstacle) if obstacle else Numbers()
        shown = {*_ALWAYS, *_FIELDS[kind], *numbers.fields_for(obstacle)}
        for name in self.form.editors:
            self.form.show_field(name, name in shown)
        self.form.titles["effect"].setText(_EFFECTS.get(kind, ""))
        plan = obstacle_plan(campaign, obstacle, self.workspace.party) if obstacle and kind == "creature" else None
        self.difficulty.show_plan(plan)
        self.how.setText(numbers.advice(obstacle) or _HOW_IT_PLAYS.get(kind, ""))
        tables = [t.name for t in campaign.all(Table) if obstacle and any(e.obstacle == obstacle.id for e in t.entries)]
        named = ", ".join(tables[:_MOST_USES_NAMED]) + (" and more" if len(tables) > _MOST_USES_NAMED else "")
        self.uses.setText(f"In the tables: {named}." if tables else "No table leads to it.")
