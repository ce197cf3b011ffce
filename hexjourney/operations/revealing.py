"""The GM shows hexes to a party, or takes them off its map."""

from collections.abc import Collection

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.travel.knowledge import (
    UNKNOWN,
    Knowledge,
    ThingGrade,
    knowledge_layer,
    knowledge_of,
    raise_grades,
    set_grade,
    set_thing,
)
from hexjourney.travel.party import Party
from hexjourney.travel.sight import places_at
from hexjourney.travel.standpoints import Standpoint
from hexjourney.world.features import HexKey, features_by_hex
from hexjourney.world.keys import things_at
from hexjourney.world.maps import HexMap


def reveal(draft: Draft, party_id: str, hex_map: HexMap, hexes: Collection[Hex], grade: int) -> None:
    """Raise a party's knowledge of some hexes to a grade. Hexes that are known better already stay so."""
    raise_grades(draft, party_id, hex_map, dict.fromkeys(hexes, grade))
    known = knowledge_of(draft, party_id, hex_map.id)
    if known.unseen:
        shown = {thing.id for at in hexes if hex_map.holds(at) for thing in places_at(draft, hex_map, at)}
        draft.put(known.but(unseen=tuple(id for id in known.unseen if id not in shown)))


def conceal(draft: Draft, party_id: str, hex_map: HexMap, hexes: Collection[Hex]) -> None:
    """Make some hexes unknown to a party.

    What was found or sighted in them is forgotten too, or it would be left standing on blank paper.
    """
    set_grade(draft, party_id, hex_map, hexes, UNKNOWN)
    known = knowledge_of(draft, party_id, hex_map.id)
    gone = _ids_in(draft, hex_map, hexes)

    def kept(things: dict[str, ThingGrade]) -> dict[str, ThingGrade]:
        return {id: grade for id, grade in things.items() if id not in gone or grade in ("unknown", "rumoured")}

    sightings = tuple(seen for seen in known.sightings if seen.true not in hexes)
    left = kept(known.things), kept(known.unplaced), sightings
    if left != (known.things, known.unplaced, known.sightings):
        draft.put(known.but(things=left[0], unplaced=left[1], sightings=sightings))


def _ids_in(campaign: Campaign, hex_map: HexMap, hexes: Collection[Hex]) -> set[str]:
    features = features_by_hex(campaign, hex_map.id)
    ids = {feature.id for at in hexes for feature in features.get(at, ())}
    return ids | {thing.id for at in hexes for thing in things_at(campaign, hex_map.id, at)}


def reveal_all(draft: Draft, party_id: str, hex_map: HexMap, grade: int) -> None:
    layer = knowledge_layer(party_id, hex_map.id)
    layers.write(draft, layer, hex_map.bounds, layers.read(draft, layer, hex_map.bounds).clip(grade))
    known = knowledge_of(draft, party_id, hex_map.id)
    if known.unseen:
        draft.put(known.but(unseen=()))


def conceal_all(draft: Draft, party_id: str, hex_map: HexMap) -> None:
    layer = knowledge_layer(party_id, hex_map.id)
    layers.clear(draft, layer)
    draft.delete(Knowledge, layer)


def set_line_known(draft: Draft, party: Party, key: HexKey, line_id: str, *, known: bool) -> None:
    """Reveal one marked line of a key to a party, or hide it."""
    if not Standpoint(draft, party, key.map, (key.hex,)).is_open:
        raise Refusal("The players learn nothing of a GM-only hex. Change that on its Land tab.")
    set_thing(draft, party.id, key.map, line_id, "seen" if known else "unknown")
