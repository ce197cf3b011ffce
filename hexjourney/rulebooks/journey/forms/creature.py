"""A creature's pools."""

from hexjourney.rulebooks.journey.combat.stats import Stats
from hexjourney.rulebooks.journey.creature import ORDINARY_CREATURE, JourneyCreature, pools_of
from hexjourney.rulebooks.journey.figures import creature_figures
from hexjourney.rulebooks.journey.forms.costs import CostTable
from hexjourney.ui.kit.figure_tiles import FigureTiles
from hexjourney.ui.kit.record_editor import RecordEditor, card
from hexjourney.ui.kit.widgets import column, label, row
from hexjourney.ui.workspace import Workspace

_POOLS = (
    "health speed acumen weight movement initiative reflex awareness mobility minor "
    "attack attack_skill reach damage dodge block parry armor_rating absorbs"
)


class CreaturePoolsEditor(RecordEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.figures = FigureTiles()
        self.costs = CostTable()
        pools = self.form(JourneyCreature, _POOLS, 10, blank=ORDINARY_CREATURE)
        follows = row((card("", self.figures, None), 1), (card("", self.costs), 1))
        self.setLayout(column(card("", pools), follows, None))

    def refresh(self) -> None:
        sheet = pools_of(self.workspace.campaign, self.record_id)
        self.figures.show_figures(creature_figures(sheet))
        self.costs.show_stats(Stats(None, sheet))


class CreatureTravelEditor(RecordEditor):
    """All that Journey's travel reads of a creature that fights by another rulebook."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        pools = self.form(JourneyCreature, "awareness mobility", 4, blank=ORDINARY_CREATURE)
        hint = label("It rolls Awareness when the party sneaks, and Mobility when the party runs.", "quiet", wrap=True)
        self.setLayout(column(card("", pools, hint), None))
