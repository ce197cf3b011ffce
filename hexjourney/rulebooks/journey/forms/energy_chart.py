"""Each character's energy over the journey."""

from hexjourney.core.calendar import date_text
from hexjourney.rulebooks.journey.travel.hours import start_of
from hexjourney.rulebooks.journey.travel.readings import energy_lines
from hexjourney.ui.kit.line_chart import LineChart, Series
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import column, label
from hexjourney.ui.workspace import Workspace


class EnergyChart(Panel):
    def __init__(self, workspace: Workspace, days: int) -> None:
        super().__init__(workspace)
        self._days = days
        self.chart = LineChart("Energy is charted here as the watches pass.")
        self.chart.setAccessibleName("Energy less exhaustion, by watch")
        self.body = column(self.chart)
        self.setLayout(self.body)

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        party = self.workspace.party
        if party is None:
            self.chart.show_series(())
            return
        first, lines = energy_lines(campaign, party, self._days)
        series = [Series(name, values) for name, values in lines]
        self.chart.show_series(series, first, lambda watch: date_text(campaign, start_of(watch)))


class WeekOfEnergy(EnergyChart):
    """The chart under the party's cards."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, 7)
        self.setMaximumHeight(240)


class SeasonOfEnergy(EnergyChart):
    """The chart in a window of its own."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, 90)
        self.setWindowTitle("Energy over the journey")
        self.body.setContentsMargins(14, 14, 14, 14)
        self.body.setStretch(0, 1)
        self.body.addWidget(label("Energy less exhaustion, for up to 90 days. Hover to read a watch.", "quiet"))
        self.resize(900, 420)
