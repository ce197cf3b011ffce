"""The buttons of the party's turn."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QToolButton

from hexjourney.travel.party import Action, Party, depth_of
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.theme import icon
from hexjourney.ui.kit.widgets import button, literal, row, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel import menus
from hexjourney.ui.travel.install import COMPASS, STAYING
from hexjourney.ui.travel.planner import Planner
from hexjourney.ui.travel.strip import fill_on_show, menu_button
from hexjourney.world.maps import HexMap
from hexjourney.world.zone_graph import zone_graph

# Where each point of the compass sits among nine squares.
_SQUARES = {
    "north-west": (0, 0), "north": (0, 1), "north-east": (0, 2), "west": (1, 0),
    "east": (1, 2), "south-west": (2, 0), "south": (2, 1), "south-east": (2, 2),
}  # fmt: skip


class ActionPad(Panel):
    """Pointing at a button shows its cost on the cards. `special` is for the dock to place."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        planner = self.planner = window.part(Planner)
        self._intents: dict[QObject, tuple[Action, int]] = {}
        self.arrows: dict[str, QToolButton] = {}
        self.buttons: dict[Action, QPushButton] = {}
        compass, grid = QGridLayout(), QGridLayout()
        compass.setSpacing(1)
        grid.setSpacing(4)
        for name, (key, picture) in COMPASS.items():
            arrow = self.arrows[name] = menu_button(picture, f"Travel {name} ({key})")
            arrow.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
            arrow.clicked.connect(window.commands[f"travel.{name}"].trigger)
            arrow.installEventFilter(self)
            compass.addWidget(arrow, *_SQUARES[name])
        self.centre = menu_button("flag-variant", "Find the party on the map (P)")
        self.centre.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self.centre.clicked.connect(planner.show_party)
        compass.addWidget(self.centre, 1, 1)
        for index, (action, (text, key, picture, about)) in enumerate(STAYING.items()):
            made = self.buttons[action] = button(text, partial(planner.act, action), picture=picture)
            made.setToolTip(tip(f"{about} ({key})"))
            made.installEventFilter(self)
            self._intents[made] = action, 0
            grid.addWidget(made, *divmod(index, 2))
        self.zones = button("Zone", lambda: self._pop(self.zones), picture="vector-polyline")
        self.zones.setToolTip(tip("Explore to a linked zone, in one watch"))
        self._zone_menu = QMenu(self)
        fill_on_show(self._zone_menu, lambda menu: menus.fill_zones(menu, planner))
        grid.addWidget(self.zones, 2, 1)
        self.special = menu_button(
            "star-four-points-outline",
            "An explorer special for the next action",
            lambda menu: menus.fill_specials(menu, planner),
        )
        self.setLayout(row(compass, (grid, 1), spacing=6))
        planner.changed.connect(self.invalidate)

    def _pop(self, below: QPushButton) -> None:
        self._zone_menu.popup(below.mapToGlobal(below.rect().bottomLeft()))

    def refresh(self) -> None:
        if party := self.planner.party:
            self._show(party, not self.planner.busy())

    def _show(self, party: Party, free: bool) -> None:
        campaign = self.workspace.campaign
        layout = campaign.get(HexMap, party.map).layout
        sides = {layout.side_name(side): side for side in range(6)}
        for name, arrow in self.arrows.items():
            arrow.setVisible(name in sides)
            arrow.setEnabled(free)
            self._intents[arrow] = "travel", sides.get(name, 0)
        for made in self.buttons.values():
            made.setEnabled(free)
        self.buttons["explore"].setText(f"{party.searching} more" if party.searching else "Explore")
        self.zones.setEnabled(free and bool(zone_graph(campaign, party.map, party.hex).zones))
        self.special.setEnabled(free and depth_of(campaign) != "lacking")
        self.special.setText(literal(self.planner.special[:12] or "Special"))
        self.special.setIcon(icon("star-four-points" if self.planner.special else "star-four-points-outline"))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.planner.point(self._intents.get(watched))
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.planner.point(None)
        return False
