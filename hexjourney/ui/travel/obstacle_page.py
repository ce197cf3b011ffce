"""The encounter window's page for travel: the latest action, and the obstacle in the way with its choices."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from hexjourney.core.calendar import date_text
from hexjourney.core.journal import Line, Page
from hexjourney.core.prompts import Option
from hexjourney.operations.runner import waiting
from hexjourney.travel.party import Party
from hexjourney.travel.views import ObstacleOverrule, TurnView
from hexjourney.ui.kit.log_view import LogView
from hexjourney.ui.kit.menu_buttons import menu_button
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.picker import Picker
from hexjourney.ui.kit.widgets import bring_forward, button, column, empty, framed, label, row, scrolled, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.cards import PartyCards
from hexjourney.ui.travel.dock import own_panel, party_prompt
from hexjourney.ui.travel.obstacle_card import ObstacleCard
from hexjourney.ui.travel.planner import Planner

_PAGES_SHOWN = 30
_SIDE_WIDTH = 320
_BACK_TO_MAP = Option("map", "Back to the map")
_TRAVEL_ON = Option("march", "Travel on", "Follow the route until something happens.")


class ObstaclePage(Panel):
    """Shows the obstacle in the party's way, and the choices.

    Digits pick the choices, and Enter the one that has the focus.
    """

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self._window = window
        self.planner = window.part(Planner)
        self.title = label(role="title")
        self.subtitle = label(role="quiet")
        self.own_panel = own_panel(self.workspace, self.planner.travel.forms.turn)
        self.card = ObstacleCard(self.planner)
        self.prompt = party_prompt(window, 3)
        self.prompt.finished.connect(self.take_focus)
        self.choices: dict[str, QPushButton] = {}
        self._options: list[Option] = []
        self._choice_row = row()
        card_area = scrolled(self.card)
        card_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        heading = row(self.title, (self.subtitle, 1), spacing=14)
        parts = heading, self.own_panel, (card_area, 1), self.prompt, self._choice_row, self._build_overrules()
        self.setLayout(row((column(*parts, spacing=8), 1), self._build_side(), margin=12, spacing=12))

    def _build_side(self) -> QWidget:
        self.cards = PartyCards(self._window, forecasts=False)
        self.log = LogView()
        self.log.place_clicked.connect(lambda place: self.workspace.go_to(place.map, place.hex))
        people = scrolled(framed(column(self.cards, None)))
        people.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        side = framed(column((people, 1), (self.log, 1)))
        side.setFixedWidth(_SIDE_WIDTH)
        return side

    def _build_overrules(self) -> QWidget:
        def overrule_button(text: str, how: ObstacleOverrule, picture: str, detail: str) -> QPushButton:
            return button(text, partial(self._overrule, how), picture=picture, detail=detail)

        self.redraw = overrule_button("Redraw", "redraw", "refresh", "Draw another from this place's table")
        self.skip = overrule_button("Skip", "skip", "debug-step-over", "Go on as if nothing were in the way")
        self.draw = overrule_button(
            "Draw one", "insert", "cards-outline", "Bring in an obstacle from this place's table"
        )
        self.insert = Picker("obstacle", self.workspace.campaign, "Insert an obstacle…")
        self.insert.edited.connect(lambda id: self._overrule("insert", id) if id else None)
        self.insert.setMaximumWidth(260)
        self.rolls = menu_button("dice-multiple-outline", "Change a roll of the latest action", self.prompt.offer_rolls)
        self.rolls.setText("Change a roll")
        parts = label("GM", "quiet"), self.redraw, self.skip, self.draw, (self.insert, 2), None, self.rolls
        self.overrules = framed(row(*parts))
        return self.overrules

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        party = self.planner.party
        rules = self.planner.rules
        turn = rules.turn_view(campaign, party) if party else None
        obstacle = rules.obstacle_in_way(campaign, party) if party else None
        run = waiting(campaign, party.id) if party else None
        self._show_heading(turn)
        self.log.show_lines(self._lines(party, turn) if party and turn else [], run.preview if run else ())
        self.overrules.setEnabled(party is not None)
        for made in self.redraw, self.skip:
            made.setEnabled(obstacle is not None and not run)
        for widget in self.draw, self.insert:
            widget.setEnabled(not run)
        if party and obstacle:
            options = rules.choices(campaign, party)
            self.card.show_obstacle(party, obstacle, options)
        else:
            options = [_BACK_TO_MAP, _TRAVEL_ON] if party and party.route else [_BACK_TO_MAP]
            self.card.show_clear_way(party, turn, options)
        self._offer([] if run else options)

    def _show_heading(self, turn: TurnView | None) -> None:
        self.title.setText(turn.title if turn else f"No {self.planner.travel.turn} yet")
        self.subtitle.setText(date_text(self.workspace.campaign, turn.minute) if turn else "")
        self.subtitle.setToolTip(tip(turn.detail if turn else ""))

    def _lines(self, party: Party, turn: TurnView) -> list[Line]:
        """The party's journal since its latest action began."""
        pages = sorted(self.workspace.campaign.latest(Page, _PAGES_SHOWN), key=lambda page: page.id)
        own = (page for page in pages if page.stamp.party == party.id and (page.stamp.minute or 0) >= turn.minute)
        return [line for page in own for line in page.lines]

    def _offer(self, options: list[Option]) -> None:
        if options == self._options:
            return
        self._options = options
        self.choices = {}
        empty(self._choice_row)
        first = next((option for option in options if not option.reason), None)
        for number, option in enumerate(options, 1):
            chance = "" if option.chance is None or option.reason else f"  {option.chance:.0%}"
            made = button(f"{number}  {option.label}{chance}", partial(self.choose, option), primary=option is first)
            made.setToolTip(tip(option.reason or option.detail))
            made.setEnabled(not option.reason)
            made.setAutoDefault(True)
            made.setMinimumHeight(34)
            self._choice_row.addWidget(made)
            made.show()
            self.choices[option.id] = made
        self.take_focus()

    def take_focus(self) -> None:
        if first := next((made for made in self.choices.values() if made.isEnabled()), None):
            first.setFocus()
        elif self.prompt.prompt:
            self.prompt.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = event.key() - Qt.Key.Key_1
        if 0 <= index < len(self.choices):
            list(self.choices.values())[index].click()
        else:
            super().keyPressEvent(event)

    def choose(self, option: Option) -> None:
        if option in (_BACK_TO_MAP, _TRAVEL_ON):
            self.window().hide()
            bring_forward(self._window)
            self._window.map_view.setFocus()
            if option == _TRAVEL_ON:
                self.workspace.attempt(self.planner.set_out)
        elif party := self.planner.party:
            self.workspace.play(party.id, option.label, self.planner.rules.choose(party, option.id))

    def _overrule(self, how: ObstacleOverrule, obstacle: str = "") -> None:
        def play(party: Party) -> None:
            call = self.planner.rules.overrule_obstacle(party, how, obstacle)
            self.workspace.session.play(party.id, f"{how.capitalize()} Obstacle", call)

        if party := self.planner.party:
            self.workspace.attempt(partial(play, party))
