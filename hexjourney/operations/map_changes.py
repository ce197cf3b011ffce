"""Changes to a whole map, with what they do to the parties on it and to what they know of it."""

from typing import NamedTuple

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Bounds, Hex, Layout
from hexjourney.travel.knowledge import Knowledge, knowledge_layer
from hexjourney.travel.party import Party
from hexjourney.travel.roster import note_placing
from hexjourney.world import map_editing
from hexjourney.world.features import Feature, HexKey, Label, MapPath
from hexjourney.world.maps import HexMap
from hexjourney.world.zones import Zone


class CropLosses(NamedTuple):
    """What lies wholly or partly outside new bounds, and the hex to which each party there would step."""

    keys: list[HexKey]
    features: list[Feature]
    labels: list[Label]
    zones: list[Zone]
    paths: list[MapPath]
    parties: list[tuple[Party, Hex]]


def _parties_on(campaign: Campaign, hex_map: HexMap) -> list[Party]:
    return [party for party in campaign.all(Party) if party.map == hex_map.id]


def crop_losses(campaign: Campaign, hex_map: HexMap, bounds: Bounds) -> CropLosses:
    resized = hex_map.but(bounds=bounds)

    def is_cut(*hexes: Hex) -> bool:
        return any(hex_map.holds(at) and not resized.holds(at) for at in hexes)

    outside = [party for party in _parties_on(campaign, hex_map) if is_cut(party.hex)]
    return CropLosses(
        keys=[key for key in campaign.tagged(HexKey, hex_map.id) if is_cut(key.hex)],
        features=[feature for feature in campaign.tagged(Feature, hex_map.id) if is_cut(feature.hex)],
        labels=[label for label in campaign.tagged(Label, hex_map.id) if is_cut(label.hex)],
        zones=[zone for zone in campaign.tagged(Zone, hex_map.id) if is_cut(*zone.hexes)],
        paths=[path for path in campaign.tagged(MapPath, hex_map.id) if is_cut(*path.hexes)],
        parties=[(party, map_editing.nearest_on(resized, party.hex)) for party in outside],
    )


def resize_map(draft: Draft, hex_map: HexMap, bounds: Bounds) -> None:
    """Grow or crop a map. A party left outside steps to the nearest hex, and all forget the land that is gone."""
    lost = map_editing.cropped_away(hex_map, bounds)
    resized = map_editing.resize(draft, hex_map, bounds)
    if not lost:
        return
    for party in draft.all(Party):
        layers.write(draft, knowledge_layer(party.id, hex_map.id), lost.bounds, 0, lost.mask)
    for party in _parties_on(draft, hex_map):
        if not resized.holds(party.hex):
            nearest = map_editing.nearest_on(resized, party.hex)
            note_placing(draft, draft.put(party.but(hex=nearest, believed=None, zone="", route=())))
        elif not all(map(resized.holds, party.route)):
            draft.put(party.but(route=()))


def change_layout(draft: Draft, hex_map: HexMap, layout: Layout) -> None:
    """Change the layout of a map that no party has been on."""
    known = (draft.find(Knowledge, knowledge_layer(party.id, hex_map.id)) for party in draft.all(Party))
    if any(known) or _parties_on(draft, hex_map):
        raise Refusal("A party has been on this map, so its layout can no longer change.")
    map_editing.set_layout(draft, hex_map, layout)


def refuse_if_occupied(campaign: Campaign, hex_map: HexMap) -> None:
    if parties := _parties_on(campaign, hex_map):
        raise Refusal(f"{parties[0].name} is on this map. Move the party to another map first.")


def remove_map(draft: Draft, hex_map: HexMap) -> None:
    """Delete a map that no party is on, with all that any party knows of it."""
    refuse_if_occupied(draft, hex_map)
    map_editing.delete_map(draft, hex_map)
    for party in draft.all(Party):
        layers.clear(draft, knowledge_layer(party.id, hex_map.id))
        draft.delete(Knowledge, knowledge_layer(party.id, hex_map.id))
