"""The Party dock: the actions, whatever is waiting on the GM, and the party itself."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from hexjourney.core.manifests import load_part
from hexjourney.operations.fights import open_fight
from hexjourney.travel.party import Party, unattached
from hexjourney.ui.kit.menu_buttons import menu_button
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.prompt_panel import PromptPanel
from hexjourney.ui.kit.widgets import button, column, framed, label, restyle, row, scrolled
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.action_pad import ActionPad
from hexjourney.ui.travel.cards import PartyCards
from hexjourney.ui.travel.offers import CommandButtons
from hexjourney.ui.travel.planner import READY_PARTY, Planner
from hexjourney.ui.travel.route_panel import RoutePanel
from hexjourney.ui.travel.zones_page import ZonesPage
from hexjourney.ui.workspace import Workspace


def party_prompt(window: MainWindow, columns: int = 2) -> PromptPanel:
    """Make a panel for the party's prompts, but not its fight's, which the tracker asks."""
    workspace = window.workspace
    return PromptPanel(
        workspace, lambda: "" if open_fight(workspace.campaign, workspace.party_id) else workspace.party_id, columns
    )


def own_panel(workspace: Workspace, address: str) -> QWidget:
    """Make a widget of the travel rules, or a hidden blank if they name none."""
    if address:
        panel: QWidget = load_part(address)(workspace)
        return panel
    blank = QWidget()
    blank.hide()
    return blank


class PartyDock(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self._window = window
        self.planner = window.part(Planner)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._build_empty())
        self._pages.addWidget(self._build_playing())
        self.planner.changed.connect(self.invalidate)

    def _build_empty(self) -> QWidget:
        commands = self._window.commands
        self.invitation = label(wrap=True)
        self.ready_names = label(role="quiet", wrap=True)
        self.place = button("", self._place, picture="flag-variant", primary=True)
        self.choose = button("Choose who goes…", commands["party.new"].trigger)
        self.empty_title = label(role="title")
        parts = self.empty_title, self.invitation, self.place, self.ready_names, self.choose
        return framed(column(*parts, None, margin=14, spacing=10))

    def _build_playing(self) -> QWidget:
        window = self._window
        planner = self.planner
        self.pad = ActionPad(window)
        self.prompt = party_prompt(window, 1)
        self.prompt.finished.connect(window.map_view.setFocus)
        self.rolls = menu_button("dice-multiple-outline", "Change a roll of the latest action", self.prompt.offer_rolls)
        self.rolls.setText("Rolls")
        self.notice = label(wrap=True)
        self.answer = button("", self._answer, primary=True)
        self.banner = framed(column(self.notice, self.answer, margin=8), "prompt")
        self.cards = PartyCards(window)
        self.stores = label(role="quiet", wrap=True)
        self.route = RoutePanel(window)
        self.own_panel = own_panel(self.workspace, planner.travel.forms.dock)
        self.own = CommandButtons(planner, "dock")
        area = scrolled(framed(column(self.cards, self.stores, (self.own_panel, 100), None, spacing=4)))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs = QTabWidget()
        self.zones_page = ZonesPage(window)
        people = framed(column(area, margin=0))
        people.setContentsMargins(0, 4, 0, 0)
        self.tabs.addTab(people, "Party")
        self.tabs.addTab(self.zones_page, "Zones")
        self.tabs.setCornerWidget(framed(row(*self.own.by_id.values(), self.rolls, spacing=0)))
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
        if self.planner.refused:
            self.planner.overrule()
        else:
            self.planner.show_encounter()

    def refresh(self) -> None:
        party = self.planner.party
        self._pages.setCurrentIndex(1 if party else 0)
        if party:
            self._show(party)
            return
        stranded = self.workspace.party
        ready = unattached(self.workspace.campaign)[:READY_PARTY]
        self.empty_title.setText("The party has no map" if stranded else "No party yet")
        usual = f"Put a party on the map. Then a click on a neighbouring hex plays a {self.planner.travel.turn}."
        invitation = usual if self.workspace.hex_map else "Make or import a map first."
        self.invitation.setText(self.planner.note or invitation)
        self.place.setText("Put it on this map" if stranded else "Place a ready-made party")
        self.place.setEnabled(bool(self.workspace.hex_map and (stranded or ready)))
        self.choose.setEnabled(bool(self.workspace.hex_map))
        self.ready_names.setText("" if stranded else ", ".join(each.name for each in ready))

    def _show(self, party: Party) -> None:
        campaign = self.workspace.campaign
        planner = self.planner
        held = self._held_by(party)
        self.banner.setVisible(bool(held or planner.refused))
        self.notice.setText(planner.refused.objection if planner.refused else held)
        self.answer.setText("Overrule, and go anyway (O)" if planner.refused else "Open the encounter (Ctrl+E)")
        has_route = planner.goal is not None or bool(party.route)
        self.route.setVisible(has_route and not self.prompt.prompt and not held)
        supplies = planner.rules.supplies(campaign, party)
        self.stores.setText(supplies.text)
        restyle(self.stores, "role", "error" if supplies.alarming else "quiet")
        self.own.refresh(free=not planner.busy())

    def _held_by(self, party: Party) -> str:
        """Name the fight or the obstacle that holds the party up, if one does."""
        campaign = self.workspace.campaign
        if fight := open_fight(campaign, party.id):
            return f"Fighting: {fight.name}"
        obstacle = self.planner.rules.obstacle_in_way(campaign, party)
        return f"In the way: {obstacle.name}" if obstacle else ""
