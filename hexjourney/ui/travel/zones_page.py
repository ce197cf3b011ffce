"""A hex in Play: its zones to move among, and what the party knows of it."""

from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from hexjourney.core.hexes import Hex
from hexjourney.travel.knowledge import grade_at, knowledge_of
from hexjourney.travel.party import Party
from hexjourney.travel.sight import findables
from hexjourney.travel.views import MOVE, Intent
from hexjourney.travel.zone_ways import destinations
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import column, framed, label, scrolled
from hexjourney.ui.kit.zone_view import ZoneView
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.travel.planner import Planner
from hexjourney.world.features import PathKind
from hexjourney.world.maps import HexMap, terrain_at
from hexjourney.world.zone_graph import zone_graph
from hexjourney.world.zones import OPEN_GROUND, SIDES


class ZoneMap(ZoneView):
    """The editor's drawing, with nothing to drag."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            super().mouseMoveEvent(event)


class ZonesPage(Panel):
    """Shows the selected hex, or else the party's. In the party's, a click on a zone or a side goes there."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self._window = window
        self.planner = window.part(Planner)
        self.title = label(role="heading", wrap=True)
        self.zones = ZoneMap()
        self.things = label(wrap=True)
        self.zones.chose.connect(self._go)
        self.hint = label("Click a linked zone to go to it, or a side to travel.", "quiet", wrap=True)
        parts = self.title, self.zones, self.hint, self.things
        area = scrolled(framed(column(*parts, None, margin=2, spacing=4)))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(area))

    def _at_home(self) -> bool:
        party = self.planner.on_screen
        return party is not None and party.hex == self.planner.hex_in_view

    def refresh(self) -> None:
        hex_map = self.workspace.hex_map
        party = self.workspace.party
        at = self.planner.hex_in_view
        for widget in self.zones, self.hint, self.things:
            widget.hide()
        if hex_map and party and at is not None:
            self._show(hex_map, party, at)
        else:
            self.title.setText("Click a hex to see its zones.")

    def _show(self, hex_map: HexMap, party: Party, at: Hex) -> None:
        campaign = self.workspace.campaign
        graph = zone_graph(campaign, hex_map.id, at)
        grade = grade_at(campaign, party.id, hex_map, at)
        known = knowledge_of(campaign, party.id, hex_map.id)
        self.title.setText(hex_map.number(at) + ("" if graph.zones else " has no zones"))
        lines = []
        for thing in findables(campaign, hex_map, at):
            if thing.kind in get_args(PathKind) and thing.visibility == "landmark":
                continue
            how = {"hidden": f" (hidden, TN {thing.tn})", "secret": " (secret)"}.get(thing.visibility, "")
            lines.append(f"{thing.name}{how}: {known.grade_of(thing.id, thing.visibility, grade, sighted=True)}")
        self.things.setText("\n".join(["What the party knows:", *lines]))
        self.things.setVisible(bool(lines))
        standing_in = party.zone if party.zone in graph.zones else OPEN_GROUND
        self.zones.chosen = standing_in if self._at_home() else None
        if graph.zones:
            self.zones.show_graph(graph, hex_map.layout, terrain_at(campaign, hex_map, at).colour)
            self.zones.show()
            self.hint.setVisible(self._at_home())

    def _go(self, node: object) -> None:
        campaign = self.workspace.campaign
        party = self.planner.on_screen
        if not (party and isinstance(node, str) and self._at_home()) or node == self.zones.chosen:
            return
        if node in SIDES:
            self.planner.act(Intent(MOVE, SIDES.index(node)))
        elif node in destinations(campaign, party):
            self.planner.do(self.planner.rules.enter_zone(campaign, party, node))
        else:
            self._window.say("No known link leads there from where the party is.")
