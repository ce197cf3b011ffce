"""Changes to a whole map, with what they do to the parties that are on it or know it."""

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Bounds, Layout
from hexjourney.travel.knowledge import Knowledge, knowledge_layer
from hexjourney.travel.party import Party
from hexjourney.travel.roster import note_placing
from hexjourney.world.map_editing import cropped_away, delete_map, nearest_on, relay, resize
from hexjourney.world.maps import HexMap


def resize_with_parties(draft: Draft, hex_map: HexMap, bounds: Bounds) -> None:
    """Grow or crop a map. A party left outside steps to the nearest hex, and all forget the land that is gone."""
    lost = cropped_away(hex_map, bounds)
    resized = resize(draft, hex_map, bounds)
    if not lost:
        return
    for party in draft.all(Party):
        layers.write(draft, knowledge_layer(party.id, hex_map.id), lost.bounds, 0, lost.mask)
        if party.map != hex_map.id:
            continue
        if not resized.holds(party.hex):
            moved = party.but(hex=nearest_on(resized, party.hex), believed=None, zone="", route=())
            note_placing(draft, draft.put(moved))
        elif not all(map(resized.holds, party.route)):
            draft.put(party.but(route=()))


def change_layout(draft: Draft, hex_map: HexMap, layout: Layout) -> None:
    """Lay a map's hexes out another way. Refuses once a party has been there."""
    for party in draft.all(Party):
        if party.map == hex_map.id or draft.find(Knowledge, knowledge_layer(party.id, hex_map.id)):
            raise Refusal("A party has been on this map, so its layout can no longer change.")
    relay(draft, hex_map, layout)


def refuse_if_occupied(campaign: Campaign, hex_map: HexMap) -> None:
    for party in campaign.all(Party):
        if party.map == hex_map.id:
            raise Refusal(f"{party.name} is on this map. Move the party to another map first.")


def delete_with_knowledge(draft: Draft, map_id: str) -> None:
    """Delete a map, and what every party knows of it. Refuses while one is on it."""
    hex_map = draft.get(HexMap, map_id)
    refuse_if_occupied(draft, hex_map)
    delete_map(draft, hex_map)
    for party in draft.all(Party):
        layers.clear(draft, knowledge_layer(party.id, map_id))
        draft.delete(Knowledge, knowledge_layer(party.id, map_id))
