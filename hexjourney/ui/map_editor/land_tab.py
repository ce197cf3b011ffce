"""The selected hex's terrain and indices, and what stands in it."""

from functools import partial
from typing import Annotated

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLabel

from hexjourney.core.hexes import Hex, neighbour, opposite
from hexjourney.core.journal import place_id
from hexjourney.core.records import Ref
from hexjourney.render.art import ICONS
from hexjourney.travel.climate import WeatherRules, climate_at, percent
from hexjourney.travel.locality import danger_at
from hexjourney.ui.kit.forms import ChoiceEditor, NumberEditor, RecordForm, RefEditor, Spec
from hexjourney.ui.kit.forms.spec import worded
from hexjourney.ui.kit.keeping import finish_typing, put_typing_aside, typing_for
from hexjourney.ui.kit.panel import Panel
from hexjourney.ui.kit.widgets import button, column, framed, icon_button, label, row, scrolled, tip
from hexjourney.ui.main_window import MainWindow
from hexjourney.ui.map_editor.choices import INDEX_NAMES
from hexjourney.ui.map_editor.fields import folded_numbers, follow_visibility
from hexjourney.ui.workspace import Workspace
from hexjourney.world.edge_editing import reversed_edge
from hexjourney.world.features import (
    Edge,
    Feature,
    HexKey,
    Label,
    MapPath,
    Region,
    features_by_hex,
    paths_by_hex,
)
from hexjourney.world.keys import blank_key, put_key
from hexjourney.world.map_editing import child_of
from hexjourney.world.maps import HexMap, LayerName, paint, set_values, swatch_at, value_at
from hexjourney.world.paths import reversed_path
from hexjourney.world.terrain import Offset

Thing = Feature | Label | MapPath | Edge
_FIELDS: dict[type[Thing], tuple[str, ...]] = {
    Feature: ("name", "icon", "visibility", "tn"),
    MapPath: ("name", "kind", "visibility", "tn"),
    Label: ("text", "size", "secret"),
    Edge: ("kind", "obstacle"),
}
_MOST_CARDS = 30


class ThingCard(QFrame):
    def __init__(self, workspace: Workspace, kind: type[Thing]) -> None:
        super().__init__()
        self._workspace = workspace
        self._kind = kind
        self.setProperty("role", "card")
        icons = {name: worded(name) for name in sorted(ICONS)}
        self.form = RecordForm(
            workspace, kind, fields=_FIELDS[kind], editors={"icon": lambda spec: ChoiceEditor(spec, icons)}
        )
        follow_visibility(self.form)
        self.heading = label(role="heading")
        self.turn = icon_button("swap-horizontal", "Reverse its direction", self._turn)
        self.remove = icon_button("delete-outline", "Delete", self._delete)
        self.setLayout(
            column(row(self.heading, None, self.turn, self.remove, spacing=0), self.form, margin=8, spacing=2)
        )

    def show_thing(self, thing: Thing, hex_map: HexMap, at: Hex) -> None:
        self.form.show_record(thing.id)
        if isinstance(thing, Edge):
            side = thing.side if thing.hex == at else opposite(thing.side)
            foot = ""
            if thing.kind == "cliff":
                foot = ", dropping away" if thing.hex == at else ", rising"
            heading = f"{thing.kind.title()} to the {hex_map.layout.side_name(side)}{foot}"
        elif isinstance(thing, MapPath):
            heading = f"{thing.kind.title()}, {hex_map.number(thing.hexes[0])} to {hex_map.number(thing.hexes[-1])}"
        else:
            heading = worded(thing.icon) if isinstance(thing, Feature) else "Label"
        self.heading.setText(heading)
        self.turn.setVisible(isinstance(thing, Edge | MapPath) and thing.kind in ("river", "cliff"))

    def _turn(self) -> None:
        thing = self.form.value
        turned = reversed_edge(thing) if isinstance(thing, Edge) else reversed_path(thing)
        self._workspace.edit(f"Reverse {thing.kind}", lambda draft: draft.put(turned))

    def _delete(self) -> None:
        self._workspace.edit(f"Delete {self._kind.KIND}", lambda draft: draft.delete(self._kind, self.form.record_id))


class LandTab(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.workspace)
        workspace = self.workspace
        self._place: tuple[str, Hex] | None = None
        self.terrain = RefEditor(Spec.of(Annotated[str, Ref("terrain")], "Terrain"), workspace.campaign)
        self.terrain.edited.connect(self._on_terrain)
        self.region = ChoiceEditor(Spec.of(int, "Region"), {})
        self.region.edited.connect(partial(self._set, "region", "region"))
        self._regions: dict[int, str] = {}
        self.key_form = RecordForm(workspace, HexKey, fields=("table",), save=put_key)
        self.key_form.titles["table"].hide()
        self.numbers = RecordForm(workspace, HexKey, fields=("numbers",), save=put_key)
        self.secret = QCheckBox("GM only: never on the players' map")
        self.secret.clicked.connect(lambda ticked: self._set("secret", "GM-only hex", int(ticked)))
        self.child = button("", window.commands["map.child"].trigger, picture="map-search-outline")
        self.source = label(role="quiet", wrap=True)
        fields = QGridLayout()
        fields.setColumnStretch(1, 1)
        for line, (name, field) in enumerate(
            (("Terrain", self.terrain), ("Region", self.region), ("Own table", self.key_form))
        ):
            fields.addWidget(label(name, "quiet"), line, 0)
            fields.addWidget(field, line, 1)
        self.cards: dict[type[Thing], list[ThingCard]] = {kind: [] for kind in _FIELDS}
        self._card_lists = {kind: column() for kind in _FIELDS}
        self._nothing = label("No icon, path or label here yet.", "quiet", wrap=True)
        content = column(
            fields, self.source, self._index_grid(), self.secret, folded_numbers(self.numbers),
            label("In this hex", "heading"), self._nothing, *self._card_lists.values(), row(self.child, None), None,
            margin=8, spacing=8,
        )  # fmt: skip
        self.setLayout(column(scrolled(framed(content))))

    def _index_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        self.offsets: dict[LayerName, NumberEditor] = {}
        self.totals: dict[LayerName, QLabel] = {}
        grid.addWidget(label("Offset", "quiet"), 1, 0)
        grid.addWidget(label("Total", "quiet"), 2, 0)
        for place, (index, name) in enumerate(INDEX_NAMES.items(), 1):
            offset = self.offsets[index] = NumberEditor(Spec.of(Offset, f"{name} offset"))
            offset.edited.connect(partial(self._set, index, name))
            self.totals[index] = label()
            for line, part in enumerate((label(name, "quiet"), offset, self.totals[index])):
                grid.addWidget(part, line, place, Qt.AlignmentFlag.AlignTop)
            grid.setColumnStretch(place, 1)
        return grid

    def _set(self, layer: LayerName, name: str, value: int) -> None:
        if place := self._place:
            map_id, at = place
            self.workspace.edit(
                f"Set {name}", lambda draft: set_values(draft, draft.get(HexMap, map_id), layer, [at], value)
            )

    def _on_terrain(self, terrain: str) -> None:
        if place := self._place:
            self.workspace.edit("Set terrain", lambda draft: paint(draft, place[0], [place[1]], terrain))

    def refresh(self) -> None:
        campaign = self.workspace.campaign
        hex_map = self.workspace.hex_map
        at = self.workspace.selected
        if hex_map is None or at is None:
            return
        if self._place != (hex_map.id, at):
            # What is half typed belongs to the hex that was showing.
            finish_typing(self)
            put_typing_aside(self)
            self._place = hex_map.id, at
            hex_map = campaign.get(HexMap, hex_map.id)
        swatch = swatch_at(campaign, hex_map, at)
        with typing_for(self, self.workspace.unfinished, f"land of {place_id(hex_map.id, at)}"):
            self.terrain.set_value(swatch.terrain if swatch else "")
            self._show_indices(hex_map, at)
        self.source.setText(f"Imported as “{swatch.source}”" if swatch else "")
        self.source.setVisible(bool(swatch and swatch.source))
        regions = {0: "None"} | {region.number: region.name for region in campaign.tagged(Region, hex_map.id)}
        self.region.set_value(value_at(campaign, hex_map, "region", at))
        if regions != self._regions:
            self._regions = regions
            self.region.set_choices(regions)
        self.secret.setChecked(bool(value_at(campaign, hex_map, "secret", at)))
        blank = blank_key(hex_map.id, at)
        for form in (self.key_form, self.numbers):
            form.show_record(blank.id, blank)
        self.child.setText("Open Child Map" if child_of(campaign, hex_map.id, at) else "Make a Child Map…")
        self._show_things(hex_map, at)

    def _show_indices(self, hex_map: HexMap, at: Hex) -> None:
        campaign = self.workspace.campaign
        danger = danger_at(campaign, hex_map, at)
        ti, hi, wi = climate_at(campaign, hex_map, at)
        readings = ("", campaign.settings(WeatherRules).degrees(ti.total), percent(hi.total), "")
        for index, total, reading in zip(INDEX_NAMES, (danger, ti, hi, wi), readings, strict=True):
            self.offsets[index].set_value(value_at(campaign, hex_map, index, at))
            self.totals[index].setText(f"{total.total} ({reading})" if reading else str(total.total))
            self.totals[index].setToolTip(tip(total.explain()))

    def _show_things(self, hex_map: HexMap, at: Hex) -> None:
        campaign = self.workspace.campaign
        things: list[Thing] = [
            *features_by_hex(campaign, hex_map.id).get(at, ()),
            *paths_by_hex(campaign, hex_map.id).get(at, ()),
            *(it for it in campaign.tagged(Label, hex_map.id) if it.hex == at),
            *(it for it in campaign.tagged(Edge, hex_map.id) if at in (it.hex, neighbour(it.hex, it.side))),
        ]
        self._nothing.setVisible(not things)
        for kind, cards in self.cards.items():
            mine = [thing for thing in things if isinstance(thing, kind)][:_MOST_CARDS]
            while len(cards) < len(mine):
                cards.append(ThingCard(self.workspace, kind))
                self._card_lists[kind].addWidget(cards[-1])
            for index, card in enumerate(cards):
                if index < len(mine):
                    card.show_thing(mine[index], hex_map, at)
                card.setVisible(index < len(mine))
