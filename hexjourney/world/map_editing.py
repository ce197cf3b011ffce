"""Growing, cropping, nesting and deleting whole maps, and their regions."""

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Bounds, Hex, Layout
from hexjourney.core.journal import place_id
from hexjourney.core.records import Record
from hexjourney.world import clips
from hexjourney.world.features import Edge, Feature, HexKey, Label, MapPath, Region
from hexjourney.world.keys import relink
from hexjourney.world.maps import HexMap, Numbering, Underlay, check_size
from hexjourney.world.zones import Zone, ZoneLinks

_REGION_COLOURS = ("#a8743f", "#5b7fa6", "#8a5f9c", "#4f8a6b", "#b0564c", "#a39430")


def regrown(bounds: Bounds, left: int, top: int, right: int, bottom: int) -> Bounds:
    """Give the bounds with this many columns or rows added on each side. A negative number crops."""
    grown = Bounds(bounds.left - left, bounds.top - top, bounds.columns + left + right, bounds.rows + top + bottom)
    check_size(grown.columns, grown.rows)
    return grown


def cropped_away(hex_map: HexMap, bounds: Bounds) -> clips.Area:
    return clips.Area(hex_map.layout, hex_map.bounds, ~clips.Area.box(hex_map.layout, bounds).over(hex_map.bounds))


def resize(draft: Draft, hex_map: HexMap, bounds: Bounds) -> HexMap:
    """Give a map new bounds. Nothing moves and no number changes. What is left outside is deleted."""
    if lost := cropped_away(hex_map, bounds):
        clips.clear(draft, hex_map, lost)
    resized = draft.put(hex_map.but(bounds=bounds))
    for child in draft.all(HexMap):
        if child.parent == hex_map.id and child.parent_hex is not None and not resized.holds(child.parent_hex):
            draft.put(child.but(parent="", parent_hex=None))
    return resized


def renumber(draft: Draft, hex_map: HexMap, numbering: Numbering) -> None:
    """Change a map's numbering. The keys' links go on leading to the same hexes."""
    if numbering != hex_map.numbering:
        relink(draft, hex_map, draft.put(hex_map.but(numbering=numbering)).number)


def set_layout(draft: Draft, hex_map: HexMap, layout: Layout) -> None:
    """Change the layout. Each hex keeps its number and what is in it, but not its neighbours."""
    joining: dict[str, type[Record]] = {
        "paths": MapPath,
        "cliffs or walls": Edge,
        "zones": Zone,
        "zone links": ZoneLinks,
    }
    if found := [name for name, kind in joining.items() if draft.tagged(kind, hex_map.id)]:
        raise Refusal(f"Another layout gives hexes other neighbours, which would break this map's {found[0]}.")

    def moved(at: Hex) -> Hex:
        return layout.hex(*hex_map.layout.to_grid(*at))

    draft.put(hex_map.but(layout=layout))
    marks: list[Feature | Label] = [*draft.tagged(Feature, hex_map.id), *draft.tagged(Label, hex_map.id)]
    for mark in marks:
        draft.put(mark.but(hex=moved(mark.hex)))
    keys = draft.tagged(HexKey, hex_map.id)
    for key in keys:
        draft.delete(HexKey, key.id)
    for key in keys:
        draft.put(key.but(id=place_id(hex_map.id, moved(key.hex)), hex=moved(key.hex)))
    for child in draft.all(HexMap):
        if child.parent == hex_map.id and child.parent_hex is not None:
            draft.put(child.but(parent_hex=moved(child.parent_hex)))


def corner_numbers(hex_map: HexMap) -> tuple[str, str]:
    """The numbers of the first hex and the last."""
    bounds = hex_map.bounds
    hex = hex_map.layout.hex
    return hex_map.number(hex(bounds.left, bounds.top)), hex_map.number(hex(bounds.right - 1, bounds.bottom - 1))


def nearest_on(hex_map: HexMap, at: Hex) -> Hex:
    (column, row) = hex_map.layout.to_grid(*at)
    bounds = hex_map.bounds
    return hex_map.layout.hex(
        min(max(column, bounds.left), bounds.right - 1), min(max(row, bounds.top), bounds.bottom - 1)
    )


def child_of(campaign: Campaign, map_id: str, at: Hex) -> HexMap | None:
    return next((child for child in campaign.all(HexMap) if (child.parent, child.parent_hex) == (map_id, at)), None)


def make_child(draft: Draft, hex_map: HexMap, parent: HexMap, at: Hex) -> None:
    """Make a map the inside of one hex of another, with that map's climate."""
    draft.put(hex_map.but(parent=parent.id, parent_hex=at, ti=parent.ti, hi=parent.hi, wheel="1 mile"))


def set_underlay(draft: Draft, map_id: str, underlay: Underlay | None) -> None:
    draft.put(draft.get(HexMap, map_id).but(underlay=underlay))


def delete_map(draft: Draft, hex_map: HexMap) -> None:
    """Delete a map and all that is on it. Its child maps stay, as maps of their own."""
    for name in clips.LAYERS:
        layers.clear(draft, hex_map.layer(name))
    for kind in (*clips.IN_ONE_HEX, MapPath, Region, Zone):
        for record in draft.tagged(kind, hex_map.id):
            draft.delete(kind, record.id)
    for child in draft.all(HexMap):
        if child.parent == hex_map.id:
            draft.put(child.but(parent="", parent_hex=None))
    draft.delete(HexMap, hex_map.id)


def add_region(draft: Draft, map_id: str) -> Region:
    number = 1 + max((region.number for region in draft.tagged(Region, map_id)), default=0)
    colour = _REGION_COLOURS[(number - 1) % len(_REGION_COLOURS)]
    return draft.put(Region(id=draft.new_id(), map=map_id, number=number, name=f"Region {number}", colour=colour))


def delete_region(draft: Draft, region: Region) -> None:
    hex_map = draft.get(HexMap, region.map)
    layer = hex_map.layer("region")
    bounds = hex_map.bounds
    layers.write(draft, layer, bounds, 0, layers.read(draft, layer, bounds) == region.number)
    draft.delete(Region, region.id)
