"""A route's aim and forecast, and the button that follows it."""

from PySide6.QtWidgets import QComboBox, QGridLayout

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.travel.party import Party
from hexjourney.travel.routing import route_ahead
from hexjourney.travel.views import RouteForecast
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import (
    LabelRole,
    after_pause,
    button,
    column,
    empty,
    framed,
    icon_button,
    label,
    literal,
    restyle,
    row,
    tip,
)
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.rehearsing.opening import rehearsal_window
from hexjourney.ui.travel.planner import Planner
from hexjourney.world.maps import HexMap

# A long forecast must not hold up the action that changed it.
_FORECAST_MILLISECONDS = 40


def rehearse_route(planner: Planner) -> None:
    """Rehearse the route in view, or else the party's own, or else the way to the selected hex."""
    party = planner.workspace.party
    window = rehearsal_window(planner.window)
    if planner.goal is not None:
        window.show_route(planner.goal, planner.aim)
    elif party and party.route:
        window.show_route(party.route[-1], party.aim)
    else:
        window.show_route(planner.workspace.selected, next(iter(planner.travel.aims)))


class RoutePanel(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.planner = window.part(Planner)
        commands = window.commands
        travel = self.planner.travel
        self.title = label(role="heading")
        self.aim = QComboBox()
        for aim, title in travel.aims.items():
            self.aim.addItem(title, aim)
        self.aim.setAccessibleName("Kind of route")
        self.aim.activated.connect(lambda: self.planner.consider(self._goal(), self.aim.currentData()))
        self.summary = label(wrap=True)
        self.warning = label(role="error", wrap=True)
        self.supplies = label(wrap=True)
        self.table = QGridLayout()
        self.table.setVerticalSpacing(0)
        self.table.setHorizontalSpacing(16)
        self.table.setColumnStretch(0, 1)
        self.go = button("", commands["party.march"].trigger, primary=True)
        own = [
            icon_button(each.icon, each.text.rstrip("…"), commands[f"party.{each.id}"].trigger)
            for each in travel.commands
            if each.button == "route"
        ]
        self.rehearse = icon_button("chart-bell-curve", "Rehearse this route", commands["rehearse.route"].trigger)
        top = row((self.title, 1), self.aim, icon_button("close", "Drop the route", self._drop), spacing=2)
        buttons = row((self.go, 1), *own, self.rehearse, spacing=2)
        parts = top, self.summary, self.table, self.warning, self.supplies, buttons
        self.setLayout(column(framed(column(*parts, margin=8, spacing=3), "card")))
        self.aim.setVisible(len(travel.aims) > 1)
        self.warning.hide()
        self._soon = after_pause(self, _FORECAST_MILLISECONDS, self._forecast)
        self.planner.changed.connect(self.invalidate)

    def _goal(self) -> Hex | None:
        if self.planner.goal is not None:
            return self.planner.goal
        party = self.planner.party
        return party.route[-1] if party and party.route else None

    def _drop(self) -> None:
        if self.planner.goal is None:
            self.planner.edit("Drop the Route", lambda draft, party: draft.put(party.but(route=())))
        self.planner.drop()

    def refresh(self) -> None:
        planner = self.planner
        campaign = self.workspace.campaign
        party = planner.party
        goal = self._goal()
        if party is None or goal is None:
            return
        self.title.setText(f"To {campaign.get(HexMap, party.map).number(goal)}")
        self.aim.setCurrentIndex(max(0, self.aim.findData(party.aim if planner.goal is None else planner.aim)))
        wording = planner.rules.route_button(campaign)
        self.go.setText(literal(wording.text))
        self.go.setToolTip(tip(f"{wording.detail} (T)"))
        self.go.setEnabled(not (planner.no_route or planner.busy()))
        self._soon.start(0 if planner.goal else _FORECAST_MILLISECONDS)

    def _forecast(self) -> None:
        party = self.planner.party
        if party is None or self._goal() is None:
            return
        try:
            forecast = self._forecast_for(party)
        except Refusal as refusal:
            forecast = RouteForecast(str(refusal))
        self._show(forecast)

    def _forecast_for(self, party: Party) -> RouteForecast:
        planner = self.planner
        campaign = self.workspace.campaign
        new = planner.goal is not None
        route = planner.route if new else route_ahead(campaign, party)
        if not route:
            return RouteForecast(planner.no_route or "The party is there.")
        return planner.rules.forecast(campaign, party, route, new)

    def _show(self, forecast: RouteForecast) -> None:
        self.summary.setText(forecast.summary)
        self.warning.setText(forecast.warning)
        self.warning.setVisible(bool(forecast.warning))
        self.supplies.setVisible(forecast.supplies is not None)
        if forecast.supplies:
            self.supplies.setText(forecast.supplies.text)
            restyle(self.supplies, "role", "error" if forecast.supplies.alarming else "quiet")
        empty(self.table)
        for line, remarks in enumerate(forecast.table):
            usual: LabelRole = "" if line else "quiet"
            for index, remark in enumerate(remarks):
                cell = label(remark.text, "error" if remark.alarming else usual, detail=remark.detail)
                self.table.addWidget(cell, line, index)
                # Left to Qt it would show a frame late, and the dock would jump.
                cell.show()
