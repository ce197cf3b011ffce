"""The selected hex's zones: the node editor, its warnings, and a preview of a crossing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QMenu

from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, Point
from hexjourney.core.journal import place_id
from hexjourney.travel.locality import locality_at
from hexjourney.travel.protocol import travel_rules_of
from hexjourney.ui.kit.keeping import finish_typing
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import button, column, framed, label, literal, row, scrolled, tip
from hexjourney.ui.kit.zone_view import ZoneView, compass_point
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.zone_forms import LinkCard, ZoneCard
from hexjourney.world import zone_editing
from hexjourney.world.maps import HexMap, terrain_at
from hexjourney.world.zone_editing import ZoneTemplate
from hexjourney.world.zone_graph import ZoneGraph, zone_graph
from hexjourney.world.zones import SIDES, Link, Zone


class ZoneTab(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        self._place: tuple[str, Hex] = "", Hex(0, 0)
        self._nodes: dict[str, str] = {}
        self.view = ZoneView()
        self.view.chose.connect(self.choose)
        self.view.moved.connect(self._on_move)
        self.view.linked.connect(self._on_link)
        self.view.delete_wanted.connect(self._delete)
        self.add = button("Add Zone", self._add_zone, picture="plus")
        self.templates = button(
            "From a Template", lambda: None, detail="Add ready-made zones, or keep these as a template"
        )
        self.templates.setStyleSheet(
            "QPushButton { padding-right: 24px } ::menu-indicator { subcontrol-position: right center; right: 7px }"
        )
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_templates)
        self.templates.setMenu(self.menu)
        self.warnings = label(role="warning", wrap=True)
        self.hint = label("Drag a zone to move it. Drag any node onto another to link them.", "quiet", wrap=True)
        self.start = QComboBox()
        self.end = QComboBox()
        for box, name in ((self.start, "Crossing from"), (self.end, "Crossing to")):
            box.setAccessibleName(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(lambda: self.refresh())
        self.preview = label(wrap=True)
        self.zone = ZoneCard(window, self._delete)
        self.link = LinkCard(window, self._change_link)
        crossing = row(label("Cross from", "quiet"), (self.start, 1), label("to", "quiet"), (self.end, 1))
        content = column(
            row(self.add, self.templates, None), self.view, crossing, self.preview, self.warnings, self.hint, self.zone,
            self.link, None, margin=6,
        )  # fmt: skip
        self.setLayout(column(scrolled(framed(content))))

    def _graph(self) -> ZoneGraph:
        return zone_graph(self.workspace.campaign, *self._place)

    def choose(self, chosen: str | Link | None) -> None:
        finish_typing(self)
        self.view.chosen = chosen
        self.refresh()

    def _add(self, name: str, make: Callable[[Draft], Zone]) -> None:
        made: list[Zone] = []
        if self.workspace.edit(name, lambda draft: made.append(make(draft))):
            self.choose(made[0].id)
            self.zone.form.editors["name"].box.selectAll()
            self.zone.form.setFocus()

    def _add_zone(self) -> None:
        self._add("Add zone", lambda draft: zone_editing.add_zone(draft, self._place[0], [self._place[1]]))

    def _use(self, template: ZoneTemplate) -> None:
        self._add(f"Add {template.name}", lambda draft: zone_editing.apply_template(draft, *self._place, template)[0])

    def _list_templates(self) -> None:
        edit = self.workspace.edit
        templates = self.workspace.campaign.all(ZoneTemplate)
        templates.sort(key=lambda template: template.name.casefold())
        self.menu.clear()
        for template in templates:
            self.menu.addAction(literal(template.name), partial(self._use, template))
        self.menu.addSeparator()
        keep = partial(edit, "Keep template", lambda draft: zone_editing.save_template(draft, *self._place))
        self.menu.addAction("Keep These Zones as a Template", keep).setEnabled(bool(self._graph().zones))
        deleting = self.menu.addMenu("Delete a Template")
        deleting.setEnabled(bool(templates))
        for template in templates:
            delete = partial(Draft.delete, kind=ZoneTemplate, id=template.id)
            deleting.addAction(literal(template.name), partial(edit, "Delete template", delete))

    def _on_move(self, spots: dict[str, Point]) -> None:
        self.workspace.edit("Move zone", lambda draft: zone_editing.place_nodes(draft, *self._place, spots))

    def _on_link(self, start: str, end: str) -> None:
        spots = self.view.spots

        def link(draft: Draft) -> None:
            zone_editing.add_link(draft, *self._place, start, end)
            # An unplaced node is drawn near what it links to, and would otherwise jump from under her hand.
            zone_editing.place_nodes(draft, *self._place, spots)

        self.workspace.edit("Link zones", link)
        self.choose(Link(start=start, end=end))

    def _change_link(self, old: Link, new: Link | None) -> None:
        self.workspace.edit(
            "Edit link" if new else "Delete link", lambda draft: zone_editing.change_link(draft, *self._place, old, new)
        )

    def _delete(self) -> None:
        chosen = self.view.chosen
        at = self._place[1]
        if isinstance(chosen, Link):
            self._change_link(chosen, None)
        elif zone := self.workspace.campaign.find(Zone, chosen or ""):
            self.workspace.edit(f"Delete {zone.name}", lambda draft: zone_editing.withdraw_zone(draft, zone, [at]))

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        hex_map = self.workspace.hex_map
        at = self.workspace.selected
        if hex_map is None or at is None:
            return
        if self._place != (hex_map.id, at):
            finish_typing(self)
            self._place = (hex_map.id, at)
            self.view.chosen = None
        graph = self._graph()
        chosen = self.view.chosen
        layout = hex_map.layout
        link = None
        zone = None
        if isinstance(chosen, Link):
            ends = {chosen.start, chosen.end}
            twins = [each for each in graph.drawn + graph.implied if {each.start, each.end} == ends]
            link = self.view.chosen = chosen if chosen in twins else next(iter(twins), None)
        elif chosen:
            zone = graph.zones.get(chosen) or graph.destroyed.get(chosen)
        if zone:
            self.zone.show_zone(zone, layout)
        if link:
            self.link.show_link(link, graph, layout, place_id(hex_map.id, at))
        self.zone.setVisible(zone is not None)
        self.link.setVisible(link is not None)
        self.hint.setVisible(not (zone or link))
        self.warnings.setText("\n".join(faults(graph)))
        self.warnings.setVisible(bool(self.warnings.text()))
        self._preview(graph, hex_map, at)
        self.view.show_graph(graph, layout, terrain_at(campaign, hex_map, at).colour)

    def _preview(self, graph: ZoneGraph, hex_map: HexMap, at: Hex) -> None:
        nodes = {side: compass_point(hex_map.layout, number) for number, side in enumerate(SIDES)}
        nodes |= {id: zone.name for id, zone in graph.zones.items()}
        if nodes != self._nodes:
            self._nodes = nodes
            for box, usual in ((self.start, 3), (self.end, 0)):
                old = box.currentData()
                box.clear()
                for node, name in nodes.items():
                    box.addItem(name, node)
                box.setCurrentIndex(box.findData(old) if old in nodes else usual)
        start = self.start.currentData()
        end = self.end.currentData()
        open_way = graph.cheapest(start, end, ())
        way = self.view.way = open_way or graph.cheapest(start, end)
        if way is None:
            self.preview.setText("There is no way between them.")
            self.preview.setToolTip("")
            return
        campaign = self.workspace.campaign
        crossing = travel_rules_of(campaign).crossing(campaign, locality_at(campaign, hex_map.id, at), graph, way)
        self.preview.setText(crossing.text if open_way else f"{crossing.text} The party must find this way first.")
        self.preview.setToolTip(tip(crossing.detail))


def faults(graph: ZoneGraph) -> list[str]:
    return [
        *(f"⚠ No way leads to {zone.name}." for zone in graph.unreachable()),
        *(f"⚠ No way leads out of {zone.name}." for zone in graph.inescapable()),
    ]
