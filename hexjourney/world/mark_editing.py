"""Placing and erasing the things that are drawn over a map's terrain."""

from collections.abc import Collection, Set

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, Point, neighbour
from hexjourney.core.pictures import Picture
from hexjourney.core.references import referrers
from hexjourney.core.words import counted
from hexjourney.world.features import Edge, Feature, Label, MapPath, OnMap, features_by_hex, paths_by_hex
from hexjourney.world.map_editing import nearest_on
from hexjourney.world.maps import HexMap
from hexjourney.world.paths import trim_path
from hexjourney.world.ways import spans_by_hex


def icon_at(campaign: Campaign, map_id: str, at: Hex, icon: str, picture: str) -> Feature | None:
    """Find the feature in a hex that has this icon and picture."""
    features = features_by_hex(campaign, map_id).get(at, ())
    return next((feature for feature in features if (feature.icon, feature.picture) == (icon, picture)), None)


def place_icon(draft: Draft, map_id: str, at: Hex, icon: str, picture: str = "") -> None:
    """Add a feature, unless the hex has one just like it."""
    if icon_at(draft, map_id, at, icon, picture) is None:
        draft.put(Feature(id=draft.new_id(), map=map_id, hex=at, icon=icon, picture=picture))


def place_crossing(draft: Draft, hex_map: HexMap, at: Hex, crossing: str) -> None:
    """Put a bridge or ford on a river or canyon, in place of any that is there."""
    if all(path.kind not in ("river", "canyon") for path in paths_by_hex(draft, hex_map.id).get(at, ())):
        raise Refusal(f"There is no river or canyon in {hex_map.number(at)} for a {crossing} to cross.")
    if spans := spans_by_hex(draft, hex_map.id).get(at):
        draft.put(spans[0].but(icon=crossing))
    else:
        place_icon(draft, hex_map.id, at, crossing)


def label_moved_to(hex_map: HexMap, label: Label, point: Point) -> Label:
    """Give a label whose middle is at this point, or as near as the map allows."""
    at = nearest_on(hex_map, hex_map.layout.hex_at(*point))
    x, y = hex_map.layout.centre(at)
    dx, dy = (round(min(max(step, -1), 1), 2) for step in (point[0] - x, point[1] - y))
    return label.but(hex=at, dx=dx, dy=dy)


def erase_marks(draft: Draft, map_id: str, hexes: Set[Hex], kinds: Collection[type[OnMap]]) -> None:
    """Delete things of these kinds from some hexes. A path loses only its stretch through them."""
    # A stroke adds none of these three, and the base lists them without sorting.
    stored = draft.base
    marks: list[Feature | Label] = []
    if Feature in kinds:
        marks += stored.tagged(Feature, map_id)
    if Label in kinds:
        marks += stored.tagged(Label, map_id)
    for mark in marks:
        if mark.hex in hexes:
            draft.delete(type(mark), mark.id)
    if Edge in kinds:
        for edge in stored.tagged(Edge, map_id):
            if edge.hex in hexes or neighbour(edge.hex, edge.side) in hexes:
                draft.delete(Edge, edge.id)
    if MapPath in kinds:
        for path in draft.tagged(MapPath, map_id):
            if not hexes.isdisjoint(path.hexes):
                trim_path(draft, path, lambda at: at not in hexes)


def delete_icon_picture(draft: Draft, picture_id: str) -> None:
    """Delete a picture of her own, provided that nothing shows it."""
    if users := referrers(draft, Picture, picture_id):
        raise Refusal(f"This picture is still used in {counted(len(users), 'place')}. Erase those icons first.")
    draft.delete(Picture, picture_id)
