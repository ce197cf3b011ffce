"""Copying, clearing, pasting and moving a part of a map, with everything that stands on it."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar, get_args

import numpy as np

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Bounds, Hex, Layout
from hexjourney.core.layers import Cells, Mask
from hexjourney.core.records import Record
from hexjourney.world.features import HexKey, MapPath
from hexjourney.world.keys import relink
from hexjourney.world.maps import HexMap, LayerName, palette_number
from hexjourney.world.pasting import InOneHex, Paster
from hexjourney.world.paths import stretches, trim_path
from hexjourney.world.zone_editing import withdraw_zone
from hexjourney.world.zones import Zone

LAYERS: tuple[LayerName, ...] = get_args(LayerName)
IN_ONE_HEX: tuple[type[InOneHex], ...] = get_args(InOneHex)
# The layers and kinds of record to leave alone.
Spared = Container[LayerName | type[Record]]


@dataclass(frozen=True, eq=False)
class Area:
    """Some of a map's hexes: those of `bounds` that `mask` marks."""

    layout: Layout
    bounds: Bounds
    mask: Mask

    @classmethod
    def box(cls, layout: Layout, bounds: Bounds) -> "Area":
        return cls(layout, bounds, np.ones((bounds.rows, bounds.columns), np.bool_))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.mask))

    def holds(self, at: Hex) -> bool:
        column, row = self.layout.to_grid(*at)
        return self.bounds.holds(column, row) and bool(self.mask[row - self.bounds.top, column - self.bounds.left])

    def hexes(self) -> Iterator[Hex]:
        rows, columns = np.nonzero(self.mask)
        qs, rs = self.layout.to_axial(columns + self.bounds.left, rows + self.bounds.top)
        return map(Hex, qs.tolist(), rs.tolist())

    def over(self, bounds: Bounds) -> Mask:
        """Its mask, as an array over other bounds."""
        mask = np.zeros((bounds.rows, bounds.columns), np.bool_)
        part = bounds.overlap(self.bounds)
        if part.columns and part.rows:
            mask[bounds.slices(part)] = self.mask[self.bounds.slices(part)]
        return mask

    def tightened(self) -> "Area":
        """The same hexes, of which there must be some, in the smallest bounds."""
        columns, rows = np.flatnonzero(self.mask.any(0)), np.flatnonzero(self.mask.any(1))
        bounds = Bounds.around(columns + self.bounds.left, rows + self.bounds.top)
        return Area(self.layout, bounds, self.over(bounds))

    @property
    def middle(self) -> Hex:
        bounds = self.bounds
        return self.layout.hex(bounds.left + bounds.columns // 2, bounds.top + bounds.rows // 2)

    def carried(self, cells: Cells, layout: Layout, by: Hex) -> tuple[Bounds, Cells]:
        """An array over this area, slid by an axial step. Odd and even lines slide apart, so it may grow by one."""
        bounds = self.bounds
        flat = self.layout.flat
        lines = cells.T if flat else cells
        count, length = lines.shape
        steps = np.arange(count)
        across = steps if flat else np.zeros_like(steps)
        down = np.zeros_like(steps) if flat else steps
        q, r = self.layout.to_axial(bounds.left + across, bounds.top + down)
        columns, rows = layout.to_grid(q + by.q, r + by.r)
        starts = rows - rows.min() if flat else columns - columns.min()
        slid = np.zeros((count, length + int(starts.max())), cells.dtype)
        for start in np.unique(starts).tolist():
            slid[starts == start, start : start + length] = lines[starts == start]
        slid = slid.T if flat else slid
        return Bounds(int(columns.min()), int(rows.min()), slid.shape[1], slid.shape[0]), slid

    def slid(self, layout: Layout, by: Hex) -> "Area":
        bounds, cells = self.carried(self.mask.astype(np.int16), layout, by)
        return Area(layout, bounds, cells != 0)


@dataclass(frozen=True, eq=False)
class Clip:
    """A copied part of a map. Zones and paths are cut down to the area."""

    source: HexMap
    area: Area
    cells: dict[LayerName, Cells]
    things: list[InOneHex]
    zones: list[Zone]
    paths: list[MapPath]
    gm_only: Area

    def without(self, spared: Spared) -> "Clip":
        return replace(
            self,
            cells={name: cells for name, cells in self.cells.items() if name not in spared},
            things=[thing for thing in self.things if type(thing) not in spared],
            zones=[] if Zone in spared else self.zones,
            paths=[] if MapPath in spared else self.paths,
        )


R = TypeVar("R", bound=Record)


def _on_map(campaign: Campaign, hex_map: HexMap, kind: type[R], spared: Spared) -> list[R]:
    return [] if kind in spared else campaign.tagged(kind, hex_map.id)


def standing_in(campaign: Campaign, hex_map: HexMap, area: Area, spared: Spared = ()) -> list[InOneHex]:
    return [it for kind in IN_ONE_HEX for it in _on_map(campaign, hex_map, kind, spared) if area.holds(it.hex)]


def copy(campaign: Campaign, hex_map: HexMap, area: Area, spared: Spared = ()) -> Clip:
    cells = {name: layers.read(campaign, hex_map.layer(name), area.bounds) for name in LAYERS if name not in spared}
    zones = [zone.but(hexes=tuple(filter(area.holds, zone.hexes))) for zone in _on_map(campaign, hex_map, Zone, spared)]
    paths = [part for path in _on_map(campaign, hex_map, MapPath, spared) for part in stretches(path, area.holds)]
    things = standing_in(campaign, hex_map, area, spared)
    gm_only = Area(area.layout, area.bounds, layers.read(campaign, hex_map.layer("secret"), area.bounds) != 0)
    return Clip(hex_map, area, cells, things, [zone for zone in zones if zone.hexes], paths, gm_only)


def clear(draft: Draft, hex_map: HexMap, area: Area, spared: Spared = ()) -> None:
    for name in LAYERS:
        if name not in spared:
            layers.write(draft, hex_map.layer(name), area.bounds, 0, area.mask)
    for zone in _on_map(draft, hex_map, Zone, spared):
        if gone := list(filter(area.holds, zone.hexes)):
            withdraw_zone(draft, zone, gone)
    for path in _on_map(draft, hex_map, MapPath, spared):
        trim_path(draft, path, lambda at: not area.holds(at))
    for thing in standing_in(draft, hex_map, area, spared):
        draft.delete(type(thing), thing.id)


def paste(draft: Draft, map_id: str, clip: Clip, by: Hex, *, moving: bool = False) -> Area:
    """Lay a clip down, an axial step from where it was copied. What falls off the map is left out.

    Terrain and indices are replaced. Keys, features and zones that are already there are kept.
    """
    hex_map = draft.get(HexMap, map_id)
    if hex_map.layout.flat != clip.area.layout.flat:
        raise Refusal("Hexes cannot be pasted between a flat-topped map and a pointy-topped one.")
    slid = clip.area.slid(hex_map.layout, by)
    bounds = slid.bounds.overlap(hex_map.bounds)
    target = Area(hex_map.layout, bounds, slid.over(bounds))
    if not target or (moving and len(target) < len(slid)):
        raise Refusal("That would put hexes off the edge of the map. Grow it first, with Map > Grow or Crop.")
    for name, cells in clip.cells.items():
        if name == "terrain":
            cells = _repainted(draft, map_id, clip)
        # Region numbers mean nothing on another map.
        if name != "region" or map_id == clip.source.id:
            moved = clip.area.carried(cells, hex_map.layout, by)[1][slid.bounds.slices(bounds)]
            # What stands in a GM-only hex is kept, so the hex stays GM-only.
            laid = target.mask & (moved != 0) if name == "secret" else target.mask
            layers.write(draft, hex_map.layer(name), bounds, moved, laid)
    _paste_records(draft, hex_map, clip, by, moving)
    return target


def _repainted(draft: Draft, map_id: str, clip: Clip) -> Cells:
    cells = clip.cells["terrain"]
    numbers = np.zeros(len(clip.source.palette) + 1, np.int16)
    for number in np.flatnonzero(np.bincount(cells[clip.area.mask])).tolist():
        if number:
            swatch = clip.source.palette[number - 1]
            numbers[number] = palette_number(draft, map_id, swatch.terrain, swatch.source)
    return numbers[cells]


def _paste_records(draft: Draft, hex_map: HexMap, clip: Clip, by: Hex, moving: bool) -> None:
    paster = Paster(draft, hex_map, by, clip.gm_only.holds, moving=moving)
    for zone in clip.zones:
        paster.lay_zone(zone)
    for path in clip.paths:
        paster.lay_path(path)
    for thing in clip.things:
        paster.lay(thing)


def put_down(draft: Draft, map_id: str, clip: Clip, by: Hex, spared: Spared = ()) -> Area:
    """Finish moving what has been cut. On the same map, child maps and the keys' links to these hexes follow them."""
    target = paste(draft, map_id, clip, by, moving=True)
    if HexKey in spared or map_id != clip.source.id:
        return target
    hex_map = draft.get(HexMap, map_id)
    area = clip.area
    for child in draft.all(HexMap):
        if child.parent == map_id and (at := child.parent_hex) is not None and area.holds(at):
            draft.put(child.but(parent_hex=Hex(at.q + by.q, at.r + by.r)))
    relink(draft, hex_map, lambda at: hex_map.number(Hex(at.q + by.q, at.r + by.r)) if area.holds(at) else "")
    return target


def move(draft: Draft, hex_map: HexMap, area: Area, by: Hex, spared: Spared = ()) -> Area:
    clip = copy(draft, hex_map, area, spared)
    clear(draft, hex_map, area, spared)
    return put_down(draft, hex_map.id, clip, by, spared)
