"""Each character's energy over the journey."""

from PySide6.QtCore import Qt

from hexjourney.core.calendar import date_text
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY, start_of, watch_at
from hexjourney.rulebooks.journey.travel.readings import Reading, reading_id
from hexjourney.travel.party import members_of
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import column, label
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.chart import LineChart, Series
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
        campaign, party = self.workspace.campaign, self.workspace.party
        if party is None:
            self.chart.show_series(())
            return
        now = watch_at(party.minute)
        watches = range(max(0, now - self._days * WATCHES_A_DAY), now + 1)
        readings = [campaign.find(Reading, reading_id(party.id, watch)) for watch in watches]
        start = next((index for index, reading in enumerate(readings) if reading), 0)
        series = []
        for character in members_of(campaign, party):
            levels = [reading.levels.get(character.id) if reading else None for reading in readings[start:]]
            series.append(Series(character.name, [level[0] - level[2] if level else None for level in levels]))
        self.chart.show_series(series, watches[start], lambda watch: date_text(campaign, start_of(watch)))


class EnergyWindow(EnergyChart):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace, 90)
        self.setParent(window, Qt.WindowType.Window)
        self.setWindowTitle("Energy over the journey")
        self.body.setContentsMargins(14, 14, 14, 14)
        self.body.setStretch(0, 1)
        self.body.addWidget(label("Energy less exhaustion, for up to 90 days. Hover to read a watch.", "quiet"))
        self.resize(900, 420)
