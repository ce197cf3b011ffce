"""The GM's map as a scene. Each part is cached, so the renderer can tell at a glance what changed."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.hexes import Bounds, Hex
from hexjourney.core.layers import Cells, Chunk
from hexjourney.core.pictures import Picture, content_of
from hexjourney.presentation.scene import (
    GRID_INK,
    Backdrop,
    Band,
    Image,
    Look,
    Mark,
    Outline,
    Scene,
    SceneBarrier,
    SceneLine,
    Shading,
    Text,
    Token,
)
from hexjourney.world.features import Edge, Feature, HexKey, Label, MapPath, Region
from hexjourney.world.maps import HexMap
from hexjourney.world.terrain import BLANK, Terrain
from hexjourney.world.zones import Zone

Layer = Literal[
    "terrain", "features", "labels", "paths", "edges", "zones", "regions", "keys", "numbers", "grid", "underlay"
]
LAYERS: dict[Layer, str] = {
    "terrain": "Terrain", "paths": "Rivers and roads", "edges": "Cliffs and walls", "features": "Icons",
    "labels": "Labels", "zones": "Zones", "regions": "Regions", "keys": "Key marks", "underlay": "Underlay",
    "numbers": "Hex numbers", "grid": "Grid",
}  # fmt: skip
Index = Literal["danger", "ti", "hi", "wi"]
_LAYERS_KEPT = 8
_UNSEEN = ("hidden", "secret")
# A title, the values at the ends of the scale, and the colours from one end to the other.
_SCALES: dict[Index, tuple[str, int, int, tuple[str, ...]]] = {
    "danger": ("Danger", 0, 7, ("#fbf6d9", "#f3c05f", "#dd6b3a", "#a62639", "#4d1238")),
    "ti": ("Temperature (TI)", -6, 6, ("#27508f", "#86b6d8", "#f5f2e8", "#ee9f6b", "#a92530")),
    "hi": ("Humidity (HI)", -6, 6, ("#86500f", "#dcb974", "#f5f2e8", "#6fbdb1", "#0a5c5c")),
    "wi": ("Weather (WI)", -6, 6, ("#2b6f3c", "#9fcd94", "#f5f2e8", "#b495c9", "#5b2579")),
}
OVERLAYS: dict[Index, str] = {index: scale[0] for index, scale in _SCALES.items()}


@dataclass(frozen=True, eq=False)
class MapOptions:
    """What to show of a map, and over it. `veil` holds a `Veil` for each hex of the map."""

    hidden: frozenset[Layer] = frozenset()
    overlay: Index | None = None
    veil: NDArray[Any] | None = None
    tokens: tuple[Token, ...] = ()


def map_scene(campaign: Campaign, map_id: str, options: MapOptions | None = None) -> Scene:
    """Everything on one map, secrets included."""
    options = options or MapOptions()
    hex_map = campaign.get(HexMap, map_id)
    hidden = options.hidden
    bounds = hex_map.bounds
    palette = looks(campaign, map_id)
    terrain = _layer(campaign, hex_map.layer("terrain"), bounds)
    named = "labels" not in hidden
    fits = options.veil is not None and options.veil.shape == (bounds.rows, bounds.columns)
    return Scene(
        hex_map.layout,
        bounds,
        _zeros(bounds) if terrain is None else terrain,
        palette[:1] * len(palette) if "terrain" in hidden else palette,
        marks=() if "features" in hidden else _marks(campaign, map_id, named),
        texts=() if "labels" in hidden else _texts(campaign, map_id),
        lines=() if "paths" in hidden else _lines(campaign, map_id, named),
        barriers=() if "edges" in hidden else _barriers(campaign, map_id),
        outlines=() if "zones" in hidden else _outlines(campaign, map_id, named),
        regions=None if "regions" in hidden else _regions(campaign, map_id, hex_map.layer("region"), bounds, named),
        overlay=_overlay(campaign, map_id, options.overlay) if options.overlay else None,
        backdrop=None if "underlay" in hidden else _backdrop(campaign, hex_map),
        veil=options.veil if fits else None,
        secret=_layer(campaign, hex_map.layer("secret"), bounds),
        keyed=frozenset() if "keys" in hidden else _keyed(campaign, map_id),
        tokens=options.tokens,
        number=None if "numbers" in hidden else hex_map.number,
        grid="" if "grid" in hidden else GRID_INK,
        title=hex_map.name,
    )


def image_of(campaign: Campaign, picture_id: str) -> Image | None:
    picture = campaign.find(Picture, picture_id) if picture_id else None
    content = content_of(campaign, picture) if picture else None
    return Image(picture.format, content) if picture and content else None


def look_of(campaign: Campaign, terrain: Terrain) -> Look:
    return Look(terrain.colour, terrain.glyph, terrain.water, image_of(campaign, terrain.picture))


def _terrains(campaign: Campaign, map_id: str) -> list[Terrain]:
    return [
        BLANK,
        *(campaign.find(Terrain, swatch.terrain) or BLANK for swatch in campaign.get(HexMap, map_id).palette),
    ]


@derived
def looks(campaign: Campaign, map_id: str) -> tuple[Look, ...]:
    """A look for each number of the map's terrain layer."""
    return tuple(look_of(campaign, terrain) for terrain in _terrains(campaign, map_id))


def _zeros(bounds: Bounds) -> Cells:
    return np.zeros((bounds.rows, bounds.columns), np.int16)


@derived
def _layer(campaign: Campaign, layer: str, bounds: Bounds) -> Cells | None:
    """A whole layer as one array, or None if there is nothing in it."""
    chunks = {chunk.id: chunk for chunk in campaign.tagged(Chunk, layer)}
    return _assembler(layer, bounds).assemble(chunks) if chunks else None


@lru_cache(_LAYERS_KEPT)
def _assembler(layer: str, bounds: Bounds) -> layers.Assembler:
    return layers.Assembler(bounds)


@derived
def _marks(campaign: Campaign, map_id: str, named: bool) -> tuple[Mark, ...]:
    return tuple(
        Mark(it.hex, it.icon, it.name if named else "", it.visibility in _UNSEEN, image_of(campaign, it.picture))
        for it in campaign.tagged(Feature, map_id)
    )


@derived
def _texts(campaign: Campaign, map_id: str) -> tuple[Text, ...]:
    return tuple(Text(it.hex, it.text, it.size, it.dx, it.dy, it.secret) for it in campaign.tagged(Label, map_id))


@derived
def _lines(campaign: Campaign, map_id: str, named: bool) -> tuple[SceneLine, ...]:
    paths = campaign.tagged(MapPath, map_id)
    return tuple(SceneLine(it.kind, it.hexes, it.name if named else "", it.visibility in _UNSEEN) for it in paths)


@derived
def _barriers(campaign: Campaign, map_id: str) -> tuple[SceneBarrier, ...]:
    return tuple(SceneBarrier(it.hex, it.side, it.kind) for it in campaign.tagged(Edge, map_id))


@derived
def _outlines(campaign: Campaign, map_id: str, named: bool) -> tuple[Outline, ...]:
    """Give the outline of each zone that covers several hexes.

    A zone within one hex belongs to that hex's graph, and would only clutter the map.
    """
    zones = (zone for zone in campaign.tagged(Zone, map_id) if len(zone.hexes) > 1 and not zone.destroyed)
    return tuple(Outline(it.hexes, it.colour, it.name if named else "", it.visibility in _UNSEEN) for it in zones)


@derived
def _keyed(campaign: Campaign, map_id: str) -> frozenset[Hex]:
    keys = (key.hex for key in campaign.tagged(HexKey, map_id) if key.title or key.text)
    return frozenset((*keys, *(zone.hexes[0] for zone in campaign.tagged(Zone, map_id) if len(zone.hexes) == 1)))


@derived
def _regions(campaign: Campaign, map_id: str, layer: str, bounds: Bounds, named: bool) -> Shading | None:
    """The map's regions. It reads no map record, or painting a new terrain would have their names placed afresh."""
    bands = tuple(Band(it.number, it.colour, it.name if named else "") for it in campaign.tagged(Region, map_id))
    numbers = _layer(campaign, layer, bounds) if bands else None
    return None if numbers is None else Shading("Regions", numbers, bands)


def _backdrop(campaign: Campaign, hex_map: HexMap) -> Backdrop | None:
    underlay = hex_map.underlay
    image = image_of(campaign, underlay.picture) if underlay else None
    return Backdrop(image, underlay.x, underlay.y, underlay.width, underlay.opacity) if underlay and image else None


@derived
def _overlay(campaign: Campaign, map_id: str, index: Index) -> Shading:
    """The sum of the map's, the terrain's and the hex's own value."""
    hex_map = campaign.get(HexMap, map_id)
    title, low, high, stops = _SCALES[index]
    by_terrain = np.array([getattr(terrain, index) for terrain in _terrains(campaign, map_id)], np.int16)
    terrain = _layer(campaign, hex_map.layer("terrain"), hex_map.bounds)
    values = (by_terrain + getattr(hex_map, index, 0)).take(
        _zeros(hex_map.bounds) if terrain is None else terrain, mode="clip"
    )
    if (painted := _layer(campaign, hex_map.layer(index), hex_map.bounds)) is not None:
        values += painted
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    places = np.linspace(low, high, len(stops))

    def band(value: int) -> Band:
        colour = bytes(round(float(np.interp(value, places, channel))) for channel in channels)
        name = f"{value:+}".replace("-", "−") if low < 0 and value else str(value)
        return Band(value, f"#{colour.hex()}", name)

    # A value beyond the scale keeps its number, and takes the colour of the scale's end.
    shown = range(min(low, int(values.min())), max(high, int(values.max())) + 1)
    return Shading(title, values, tuple(map(band, shown)))
