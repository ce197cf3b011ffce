"""What the GM has chosen in the tool panel."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

from hexjourney.core.errors import Refusal
from hexjourney.core.records import FieldsOf, Record
from hexjourney.presentation.map_scene import LAYERS, Index, Layer
from hexjourney.ui.main_window import MainWindow
from hexjourney.world.features import Edge, Feature, HexKey, Label, MapPath, PathKind
from hexjourney.world.maps import LayerName
from hexjourney.world.terrain import Terrain
from hexjourney.world.zones import Zone, ZoneLinks

Ink = LayerName | Literal["zone"]
Erasable = Layer | Literal["ink"]
INDEX_NAMES: dict[Index, str] = {"danger": "Danger", "ti": "TI", "hi": "HI", "wi": "WI"}
INK_NAMES: dict[Ink, str] = {
    "terrain": "Terrain", "danger": "Danger", "ti": "Temperature (TI)", "hi": "Humidity (HI)", "wi": "Weather (WI)",
    "region": "Region", "zone": "Zone", "secret": "GM-only hexes",
}  # fmt: skip
# What a lock on each layer protects.
GUARDED: dict[Layer, tuple[LayerName | type[Record], ...]] = {
    "terrain": ("terrain", "danger", "ti", "hi", "wi", "secret"), "paths": (MapPath,), "edges": (Edge,),
    "features": (Feature,), "labels": (Label,), "zones": (Zone, ZoneLinks), "regions": ("region",),
    "keys": (HexKey,), "underlay": (),
}  # fmt: skip
LARGEST_BRUSH = 12


class ToolChoices(QObject):
    """The tool in hand and its options. Read the attributes, and change them with `set`."""

    changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._view = window.map_view
        self._workspace = window.workspace
        campaign = window.workspace.campaign
        self.tool = "pointer"
        self.ink: Ink = "terrain"
        self.terrain = "forest" if campaign.find(Terrain, "forest") else ""
        self.offset = 1
        self.region = ""
        self.zone = ""
        self.size = 1
        self.erased: frozenset[Erasable] = frozenset({"ink", "features", "labels", "paths", "edges"})
        self.contiguous = True
        self.path: PathKind = "road"
        self.edge: Literal["cliff", "wall"] = "cliff"
        self.crossing = "bridge"
        self.icon = "village"
        self.picture = ""
        self.label_size: Literal["small", "medium", "large"] = "medium"
        self.locked: frozenset[Layer] = frozenset(self._workspace.recall("locked") or ())

    def set(self, **choices: FieldsOf["ToolChoices"]) -> None:
        changed = {name: value for name, value in choices.items() if getattr(self, name) != value}
        for name, value in changed.items():
            setattr(self, name, value)
        if "ink" in changed:
            self._view.set_options(overlay=self.ink if self.ink in INDEX_NAMES else None)
        if "locked" in changed:
            self._workspace.remember("locked", sorted(self.locked))
        if changed:
            self.changed.emit()

    def free(self, layer: Layer) -> bool:
        """Tell whether a layer is neither locked nor hidden."""
        return layer not in self.locked and layer not in self._view.options.hidden

    def claim(self, layer: Layer) -> None:
        """Refuse to draw on a locked layer, and show a hidden one."""
        if layer in self.locked:
            raise Refusal(f"The “{LAYERS[layer]}” layer is locked. Unlock it on the Layers tab.")
        if layer in self._view.options.hidden:
            self._view.set_options(hidden=self._view.options.hidden - {layer})

    @property
    def spared(self) -> list[LayerName | type[Record]]:
        return [part for layer in self.locked for part in GUARDED[layer]]
