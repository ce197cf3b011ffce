"""What one party knows goes to another: whole when they split, and pooled when they join."""

from collections.abc import Iterator, Sequence

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.layers import Chunk
from hexjourney.travel.knowledge import (
    Knowledge,
    best_grades,
    grade_at,
    higher,
    knowledge_layer,
    knowledge_of,
    path_visibility,
)
from hexjourney.world.features import Feature, HexKey, MapPath, Visibility
from hexjourney.world.keys import things_at
from hexjourney.world.maps import HexMap
from hexjourney.world.zones import Zone


def share_knowledge(draft: Draft, giver_id: str, taker_id: str) -> None:
    """Give a party the higher of the two parties' grades for every hex and thing, on every map."""
    for hex_map in draft.all(HexMap):
        _share_things(draft, hex_map, giver_id, taker_id)
        layer = knowledge_layer(taker_id, hex_map.id)
        for chunk in draft.tagged(Chunk, knowledge_layer(giver_id, hex_map.id)):
            area = layers.chunk_area(chunk.id)[1]
            layers.write(draft, layer, area, chunk.cells, chunk.cells > layers.read(draft, layer, area))


def _share_things(draft: Draft, hex_map: HexMap, giver_id: str, taker_id: str) -> None:
    given = knowledge_of(draft, giver_id, hex_map.id)
    known = knowledge_of(draft, taker_id, hex_map.id)
    things = best_grades(known.things, given.things)
    # A stated grade outranks the hex's, so one party's rumour would hide what the other has simply walked past.
    doubtful = {id for id, grade in things.items() if grade in ("unknown", "rumoured")}
    doubtful |= given.overlooked | known.overlooked
    for id, visibility, hexes in _standing(draft, hex_map) if doubtful else ():
        for each in (given, known) if id in doubtful else ():
            hex_grade = max(grade_at(draft, each.party, hex_map, at) for at in hexes)
            if (grade := each.grade_of(id, visibility, hex_grade)) != "unknown":
                things[id] = higher(things.get(id, grade), grade)
    pooled = known.but(
        things=things,
        unplaced=best_grades(known.unplaced, given.unplaced),
        sightings=tuple(dict.fromkeys(known.sightings + given.sightings)),
        unseen=tuple(dict.fromkeys(known.unseen + given.unseen)),
        withdrawn=given.withdrawn | known.withdrawn,
    )
    if draft.find(Knowledge, given.id) or things != known.things:
        draft.put(pooled)


def _standing(campaign: Campaign, hex_map: HexMap) -> Iterator[tuple[str, Visibility, Sequence[Hex]]]:
    """The id, visibility and hexes of everything that can be known by its hex alone."""
    for feature in campaign.tagged(Feature, hex_map.id):
        yield feature.id, feature.visibility, [feature.hex]
    for path in campaign.tagged(MapPath, hex_map.id):
        yield path.id, path_visibility(path.visibility), path.hexes
    for zone in campaign.tagged(Zone, hex_map.id):
        yield zone.id, zone.visibility, zone.hexes
    for key in campaign.tagged(HexKey, hex_map.id):
        for thing in things_at(campaign, hex_map.id, key.hex):
            yield thing.id, thing.visibility, [key.hex]
