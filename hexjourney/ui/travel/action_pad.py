"""The buttons of the party's turn."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QGridLayout, QPushButton, QToolButton

from hexjourney.travel.views import MOVE, Intent
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import button, icon_button, literal, row
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.compass import COMPASS, sides_by_name
from hexjourney.ui.travel.offers import CommandButtons
from hexjourney.ui.travel.planner import Planner


class ActionPad(Panel):
    """The buttons for a party's moves and other actions. Pointing at a button shows its cost on the cards."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self.planner = window.part(Planner)
        self._intents: dict[QObject, Intent] = {}
        self.arrows: dict[str, QToolButton] = {}
        self.buttons: dict[str, QPushButton] = {}
        self.own = CommandButtons(self.planner, "pad", QPushButton)
        self.setLayout(row(self._build_compass(window), (self._build_actions(), 1), spacing=6))
        self.planner.changed.connect(self.invalidate)

    def _build_compass(self, window: MainWindow) -> QGridLayout:
        compass = QGridLayout()
        compass.setSpacing(1)
        for name, point in COMPASS.items():
            arrow = icon_button(point.icon, f"Travel {name} ({point.key})", window.commands[f"travel.{name}"].trigger)
            arrow.installEventFilter(self)
            compass.addWidget(arrow, *point.square)
            self.arrows[name] = arrow
        self.centre = icon_button("flag-variant", "Find the party on the map (P)", self.planner.show_party)
        compass.addWidget(self.centre, 1, 1)
        return compass

    def _build_actions(self) -> QGridLayout:
        for action in self.planner.travel.actions:
            intent = Intent(action.id)
            detail = f"{action.detail} ({action.key})"
            made = button(action.title, partial(self.planner.act, intent), picture=action.icon, detail=detail)
            made.installEventFilter(self)
            self._intents[made] = intent
            self.buttons[action.id] = made
        grid = QGridLayout()
        grid.setSpacing(4)
        for index, each in enumerate([*self.buttons.values(), *self.own.by_id.values()]):
            grid.addWidget(each, *divmod(index, 2))
        return grid

    def refresh(self) -> None:
        party = self.planner.party
        if party is None:
            return
        free = not self.planner.busy()
        sides = sides_by_name(self.workspace)
        for name, arrow in self.arrows.items():
            arrow.setVisible(name in sides)
            arrow.setEnabled(free)
            self._intents[arrow] = Intent(MOVE, sides.get(name))
        for action in self.planner.travel.actions:
            made = self.buttons[action.id]
            made.setEnabled(free)
            made.setText(literal(self.planner.rules.action_title(self.workspace.campaign, party, action)))
        self.own.refresh(free=free)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.planner.point(self._intents.get(watched))
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.planner.point(None)
        return False
