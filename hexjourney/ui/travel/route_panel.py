"""A route's aim, time, energy and supplies, and the button that follows it."""

from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.words import counted
from hexjourney.rulebooks.journey.travel import journeys
from hexjourney.rulebooks.journey.travel.hours import watches_text
from hexjourney.travel.party import AIMS, Party, depth_of, present
from hexjourney.travel.wording import short_names
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import after_pause, button, column, empty, framed, icon_button, label, restyle, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.planner import Planner
from hexjourney.world.maps import HexMap


class RoutePanel(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.planner, commands = window.part(Planner), window.commands
        self.title = label(role="heading")
        self.aim = QComboBox()
        self.aim.addItems(["Fastest", "Safest", "Least energy"])
        self.aim.setAccessibleName("Kind of route")
        self.aim.activated.connect(self._aim_anew)
        self.summary, self.supplies = label(wrap=True), label(wrap=True)
        self.table = QGridLayout()
        self.table.setVerticalSpacing(0)
        self.table.setHorizontalSpacing(16)
        self.table.setColumnStretch(0, 1)
        self.go = button("", commands["party.march"].trigger, primary=True, detail="Follow the daily routine (T)")
        routine = icon_button("clock-edit-outline", "Daily routine", commands["party.routine"].trigger)
        self.rehearse = icon_button(
            "chart-bell-curve", "Rehearse this route", lambda: commands["rehearse.route"].trigger()
        )
        self.buttons = row((self.go, 1), routine, self.rehearse, spacing=2)
        top = row((self.title, 1), self.aim, icon_button("close", "Drop the route", self._drop), spacing=2)
        parts = top, self.summary, self.table, self.supplies, self.buttons
        self.setLayout(column(framed(column(*parts, margin=8, spacing=3), "card")))
        # A long forecast must not hold up the watch that changed it.
        self._soon = after_pause(self, 40, self._forecast)
        self.planner.changed.connect(self.invalidate)

    def _goal(self) -> Hex | None:
        party = self.planner.party
        return self.planner.goal or (party.route[-1] if party and party.route else None)

    def _aim_anew(self, index: int) -> None:
        self.planner.consider(self._goal(), AIMS[index])

    def _drop(self) -> None:
        if self.planner.goal is None:
            self.planner.set("Drop the Route", route=())
        self.planner.drop()

    def refresh(self) -> None:
        planner, campaign, party, goal = self.planner, self.workspace.campaign, self.planner.party, self._goal()
        if party is None or goal is None:
            return
        self.title.setText(f"To {campaign.get(HexMap, party.map).number(goal)}")
        self.aim.setCurrentIndex(AIMS.index(party.aim if planner.goal is None else planner.aim))
        whole = depth_of(campaign) in ("lacking", "shallow")
        self.go.setText("Make the journey" if whole else "Travel until something happens")
        self.go.setEnabled(not (planner.no_route or planner.busy()))
        self._soon.start(0 if planner.goal else 40)

    def _forecast(self) -> None:
        planner, campaign, party = self.planner, self.workspace.campaign, self.planner.party
        if party is None or self._goal() is None:
            return
        empty(self.table)
        self.supplies.hide()
        try:
            route = planner.route if planner.goal else journeys.route_ahead(campaign, party)
            if route:
                self._show(party, route, journeys.forecast(campaign, party, route))
            else:
                self.summary.setText(planner.no_route or "The party is there.")
        except Refusal as refusal:
            self.summary.setText(str(refusal))

    def _show(self, party: Party, route: tuple[Hex, ...], forecast: journeys.Forecast) -> None:
        campaign, barriers = self.workspace.campaign, list(dict.fromkeys(forecast.barriers))
        crossing = f" Crosses {', '.join(barriers[:3])}{', …' * (len(barriers) > 3)}." if barriers else ""
        hexes = counted(len(route), "hex", "hexes")
        self.summary.setText(f"{hexes} in {watches_text(forecast.watches)}.{crossing}")
        if depth_of(campaign) == "lacking":
            return
        short = any(forecast.needs[what] > has for what, has in forecast.has.items())
        needs = " and ".join(f"{forecast.needs[what]} {what} (has {has})" for what, has in forecast.has.items())
        self.supplies.setText(f"Needs {needs}.")
        restyle(self.supplies, "role", "error" if short else "quiet")
        self.supplies.show()
        if depth_of(campaign) == "shallow":
            return
        if self.planner.goal is None:
            # Under way, the cards need the room more than the table does.
            spent = [who for who in present(campaign, party) if forecast.exhaustion[who.id]]
            if spent:
                self._put(label(f"It will exhaust {', '.join(short_names(spent))}.", "error", wrap=True), 0, 0)
            return
        detail = "In today's weather, fed, and on course. Cliffs and fords count, unaided; other obstacles do not."
        for index, heading in enumerate(("Energy" if forecast.whole else "First 30 days", "Spent", "Lowest")):
            self._put(label(heading, "quiet", detail=detail), 0, index)
        for line, who in enumerate(present(campaign, party), 1):
            tokens = forecast.exhaustion[who.id]
            lowest = (
                label(f"Exh. {tokens}", "error", detail="Exhaustion") if tokens else label(str(forecast.lowest[who.id]))
            )
            for index, cell in enumerate((label(who.name[:24]), label(str(forecast.spent[who.id])), lowest)):
                self._put(cell, line, index)

    def _put(self, cell: QLabel, line: int, index: int) -> None:
        self.table.addWidget(cell, line, index)
        # Left to Qt it would show a frame late, and the dock would jump.
        cell.show()
