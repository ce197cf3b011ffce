"""The brush, line, fill, eraser and eyedropper, which all work with the chosen ink."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from hexjourney.core import layers
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, within
from hexjourney.presentation.map_scene import Layer
from hexjourney.ui.canvas.tool import Pointer
from hexjourney.ui.canvas.viewport import HexViewport
from hexjourney.ui.map_editor.choices import INDEX_NAMES, INK_NAMES
from hexjourney.ui.map_editor.selection import Selection
from hexjourney.ui.map_editor.tools.base import EditTool, trace
from hexjourney.world.clips import Area
from hexjourney.world.features import Edge, Feature, Label, MapPath, OnMap, Region
from hexjourney.world.fill import patch, stroke
from hexjourney.world.maps import palette_number, swatch_at, value_at
from hexjourney.world.mark_editing import erase_marks
from hexjourney.world.terrain import Terrain
from hexjourney.world.zone_editing import check_zone_size, spread_zone, withdraw_zone
from hexjourney.world.zones import Zone, zones_by_hex

_ERASABLE: dict[Layer, type[OnMap]] = {"features": Feature, "labels": Label, "edges": Edge, "paths": MapPath}
_LAYERS_OF_INK: dict[str, Layer] = {"zone": "zones", "region": "regions"}


class InkTool(EditTool):
    sections: ClassVar[tuple[str, ...]] = ("ink",)

    @property
    def layer(self) -> Layer:
        return _LAYERS_OF_INK.get(self.choices.ink, "terrain")

    def ink_name(self) -> str:
        choices = self.choices
        if choices.ink == "terrain" and (terrain := self.workspace.campaign.find(Terrain, choices.terrain)):
            return terrain.name
        return INK_NAMES[choices.ink]

    def value(self, draft: Draft) -> int:
        """What the ink puts in its layer."""
        choices = self.choices
        if choices.ink == "terrain":
            if draft.find(Terrain, choices.terrain) is None:
                raise Refusal("Choose a terrain to paint with.")
            return palette_number(draft, self.hex_map.id, choices.terrain)
        if choices.ink == "region":
            region = draft.find(Region, choices.region)
            if region is None or region.map != self.hex_map.id:
                raise Refusal("Choose a region to paint, or add one.")
            return region.number
        return 1 if choices.ink == "secret" else choices.offset

    def apply(self, draft: Draft, area: Area) -> None:
        hex_map = self.hex_map
        ink = self.choices.ink
        if ink != "zone":
            layers.write(draft, hex_map.layer(ink), area.bounds, self.value(draft), area.mask)
            return
        zone = draft.find(Zone, self.choices.zone)
        if zone is None or zone.map != hex_map.id:
            raise Refusal("Choose a zone to paint, or add one.")
        # Listing the hexes of a huge area would be slow, only to have them refused.
        check_zone_size(len(area))
        spread_zone(draft, zone, area.hexes())
        check_zone_size(len(draft.get(Zone, zone.id).hexes))

    def pick(self, at: Hex) -> None:
        """Take up the ink that is in a hex."""
        campaign = self.workspace.campaign
        hex_map = self.hex_map
        choices = self.choices
        if not hex_map.holds(at):
            return
        if choices.ink == "zone":
            choices.set(zone=next((zone.id for zone in zones_by_hex(campaign, hex_map.id).get(at, ())), choices.zone))
        elif choices.ink == "region":
            number = value_at(campaign, hex_map, "region", at)
            regions = campaign.tagged(Region, hex_map.id)
            choices.set(region=next((region.id for region in regions if region.number == number), choices.region))
        elif choices.ink in INDEX_NAMES:
            choices.set(offset=value_at(campaign, hex_map, choices.ink, at))
        elif swatch := swatch_at(campaign, hex_map, at):
            choices.set(ink="terrain", terrain=swatch.terrain)

    def ready(self, pointer: Pointer) -> bool:
        """Whether a press should paint. With Alt held, it picks instead."""
        if pointer.modifiers & Qt.KeyboardModifier.AltModifier:
            self.pick(pointer.hex)
            return False
        return self.claim(self.layer)

    @property
    def radius(self) -> int:
        return self.choices.size - 1 if "size" in self.sections else 0

    def sweep(self, start: Hex, end: Hex, *, afresh: bool = False) -> bool:
        area = stroke(self.hex_map, start, end, self.radius)
        return self.draw(lambda draft: self.apply(draft, area), afresh=afresh)

    def paint(self, painter: QPainter, canvas: HexViewport) -> None:
        if self.pointer:
            trace(painter, canvas.outline_of(list(within(self.pointer.hex, self.radius))))


class Brush(InkTool):
    id = "brush"
    name = "Brush"
    icon = "brush"
    keys = "B"
    hint = "Drag to paint. Alt+click picks up what is there. [ and ] change the size."
    sections = ("size", "ink")
    _last = Hex(0, 0)

    def press(self, pointer: Pointer) -> bool:
        self._last = pointer.hex
        return self.ready(pointer) and self.sweep(pointer.hex, pointer.hex)

    def move(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if pointer.hex != self._last:
            self.reach(pointer.hex)

    def reach(self, at: Hex) -> None:
        # A fast drag reports few points, so paint every hex between them.
        start = self._last
        self._last = at
        self.sweep(start, at)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.commit(self.label())

    def label(self) -> str:
        return f"Paint {self.ink_name()}"


class LineTool(Brush):
    id = "line"
    name = "Line"
    icon = "vector-line"
    keys = "L"
    hint = "Drag from one end of the line to the other."
    _start = Hex(0, 0)

    def press(self, pointer: Pointer) -> bool:
        self._start = pointer.hex
        return super().press(pointer)

    def reach(self, at: Hex) -> None:
        self._last = at
        self.sweep(self._start, at, afresh=True)


class Eraser(Brush):
    id = "eraser"
    name = "Eraser"
    icon = "eraser"
    keys = "E"
    hint = "Drag to erase what is ticked. Keys, and locked or hidden layers, are left alone."
    sections = ("size", "erased")

    def ready(self, pointer: Pointer) -> bool:
        return True

    def label(self) -> str:
        return "Erase"

    def _erases(self, layer: Layer) -> bool:
        return layer in self.choices.erased and self.choices.free(layer)

    def apply(self, draft: Draft, area: Area) -> None:
        hex_map = self.hex_map
        choices = self.choices
        gone = set(area.hexes())
        if "ink" in choices.erased and choices.free(self.layer):
            if choices.ink != "zone":
                layers.write(draft, hex_map.layer(choices.ink), area.bounds, 0, area.mask)
            elif (zone := draft.find(Zone, choices.zone)) and zone.map == hex_map.id:
                withdraw_zone(draft, zone, gone)
        kinds = [kind for layer, kind in _ERASABLE.items() if self._erases(layer)]
        erase_marks(draft, hex_map.id, gone, kinds)


class Fill(InkTool):
    id = "fill"
    name = "Fill"
    icon = "format-color-fill"
    keys = "F"
    hint = "Click to paint a whole stretch of one terrain, or click in the selection to paint all of that."
    needs = "scipy.ndimage"

    def press(self, pointer: Pointer) -> bool:
        if not (self.hex_map.holds(pointer.hex) and self.ready(pointer)):
            return False
        self.workspace.edit(f"Fill with {self.ink_name()}", lambda draft: self._fill(draft, pointer.hex))
        return True

    def _fill(self, draft: Draft, at: Hex) -> None:
        chosen = self.window.part(Selection).hexes
        self.apply(draft, chosen if chosen and chosen.holds(at) else patch(draft, self.hex_map, at))


class Eyedropper(InkTool):
    id = "eyedropper"
    name = "Eyedropper"
    icon = "eyedropper-variant"
    keys = "I"
    hint = "Click a hex to paint with what is there."

    def press(self, pointer: Pointer) -> bool:
        self.pick(pointer.hex)
        return True

    def release(self, pointer: Pointer) -> None:
        self.choices.set(tool=Brush.id)
