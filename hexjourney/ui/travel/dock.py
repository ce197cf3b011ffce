"""The Party dock: the actions, whatever is waiting on the GM, and the party itself."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from hexjourney.core.words import counted
from hexjourney.operations.fights import open_fight
from hexjourney.rulebooks.journey.travel.burdens import cargo
from hexjourney.rulebooks.journey.travel.supplies import stock
from hexjourney.rulebooks.journey.travel.toll import water_needed
from hexjourney.rulebooks.journey.travel.watch import open_watch
from hexjourney.travel.climate import sky_of
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import Party, present
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.prompt_panel import PromptPanel
from hexjourney.ui.kit.widgets import button, column, framed, label, restyle, row, scrolled
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.action_pad import ActionPad
from hexjourney.ui.travel.cards import PartyCards
from hexjourney.ui.travel.energy_chart import EnergyChart
from hexjourney.ui.travel.planner import READY_PARTY, Planner
from hexjourney.ui.travel.route_panel import RoutePanel
from hexjourney.ui.travel.strip import menu_button
from hexjourney.ui.travel.zones_page import ZonesPage

_CHART_DAYS = 7


def party_prompt(window: MainWindow, columns: int = 2) -> PromptPanel:
    """The party's prompts, but not its fight's, which the tracker asks."""
    workspace = window.workspace
    return PromptPanel(
        workspace, lambda: "" if open_fight(workspace.campaign, workspace.party_id) else workspace.party_id, columns
    )


class PartyDock(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self._window, self.planner = window, window.part(Planner)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._build_empty())
        self._pages.addWidget(self._build_playing())
        self.planner.changed.connect(self.invalidate)

    def _build_empty(self) -> QWidget:
        commands = self._window.commands
        self.invitation, self.ready_names = label(wrap=True), label(role="quiet", wrap=True)
        self.place = button("", self._place, picture="flag-variant", primary=True)
        self.choose = button("Choose who goes…", commands["party.new"].trigger)
        self.empty_title = label(role="title")
        parts = self.empty_title, self.invitation, self.place, self.ready_names, self.choose
        return framed(column(*parts, None, margin=14, spacing=10))

    def _build_playing(self) -> QWidget:
        window, planner = self._window, self.planner
        self.pad, self.prompt = ActionPad(window), party_prompt(window, 1)
        self.prompt.finished.connect(window.map_view.setFocus)
        self.rolls = menu_button("dice-multiple-outline", "Change a roll of the latest action", self.prompt.offer_rolls)
        self.rolls.setText("Rolls")
        self.notice, self.answer = label(wrap=True), button("", self._answer, primary=True)
        self.banner = framed(column(self.notice, self.answer, margin=8), "prompt")
        self.cards, self.stores = PartyCards(window), label(role="quiet", wrap=True)
        self.route, self.chart = RoutePanel(window), EnergyChart(self.workspace, _CHART_DAYS)
        self.chart.setMaximumHeight(240)
        area = scrolled(framed(column(self.cards, self.stores, (self.chart, 100), None, spacing=4)))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs, self.zones_page = QTabWidget(), ZonesPage(window)
        people = framed(column(area, margin=0))
        people.setContentsMargins(0, 4, 0, 0)
        self.tabs.addTab(people, "Party")
        self.tabs.addTab(self.zones_page, "Zones")
        self.tabs.setCornerWidget(framed(row(self.pad.special, self.rolls, spacing=0)))
        parts = self.pad, self.prompt, self.banner, self.route, (self.tabs, 1)
        page = framed(column(*parts, spacing=4))
        page.setContentsMargins(8, 0, 2, 4)
        planner.changed.connect(self.cards.invalidate)
        return page

    def _place(self) -> None:
        if self.workspace.party:
            self._window.commands["party.move"].trigger()
        else:
            self.planner.new_party()

    def _answer(self) -> None:
        if self.planner.objection:
            self.planner.overrule()
        else:
            self.planner.show_encounter()

    def refresh(self) -> None:
        party = self.planner.party
        self._pages.setCurrentIndex(party is not None)
        if party:
            self._show(party)
            return
        stranded, ready = self.workspace.party, self.planner.unattached()[:READY_PARTY]
        self.empty_title.setText("The party has no map" if stranded else "No party yet")
        usual = "Put a party on the map. Then a click on a neighbouring hex plays a watch."
        self.invitation.setText(
            self.planner.note or (usual if self.workspace.hex_map else "Make or import a map first.")
        )
        self.place.setText("Put it on this map" if stranded else "Place a ready-made party")
        self.place.setEnabled(bool(self.workspace.hex_map and (stranded or ready)))
        self.choose.setEnabled(bool(self.workspace.hex_map))
        self.ready_names.setText("" if stranded else ", ".join(each.name for each in ready))

    def _show(self, party: Party) -> None:
        campaign, planner = self.workspace.campaign, self.planner
        watch, fight = open_watch(campaign, party.id), open_fight(campaign, party.id)
        held = fight.name if fight else watch.meeting.obstacle.name if watch and watch.meeting else ""
        self.banner.setVisible(bool(held or planner.objection))
        self.notice.setText(
            planner.objection.reason if planner.objection else f"{'Fighting' if fight else 'In the way'}: {held}"
        )
        self.answer.setText("Overrule, and go anyway (O)" if planner.objection else "Open the encounter (Ctrl+E)")
        self.route.setVisible((planner.goal is not None or bool(party.route)) and not self.prompt.prompt and not held)
        people, sky, haven = present(campaign, party), sky_of(campaign, party), in_haven(campaign, party)
        thirst = sum(water_needed(campaign, party, each.id, sky, haven) for each in people)
        food = stock(campaign, party, "ration") // max(1, len(people))
        water, dry = stock(campaign, party, "water") // max(1, thirst), " (dry air)" * (thirst > len(people))
        out = max((party.days_out(each.id) for each in people), default=0)
        lines = [f"Food for {counted(food, 'day')}, water for {water}{dry}  ·  {counted(out, 'day')} out"]
        restyle(self.stores, "role", "quiet" if haven or (food and water) else "error")
        for carrier in party.with_it:
            burden = cargo(campaign, party, carrier)
            lines.append(f"{carrier.name}: load {burden.load:g} of {burden.endurance}")
        self.stores.setText("\n".join(lines))
