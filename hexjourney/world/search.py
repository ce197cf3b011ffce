"""Finding words anywhere on a campaign's maps."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from hexjourney.characters.creatures import Creature
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.rules_choice import listed
from hexjourney.text.parsing import plain
from hexjourney.world.features import Feature, HexKey, Label, MapPath
from hexjourney.world.keys import read_number
from hexjourney.world.maps import HexMap
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Table
from hexjourney.world.zones import Zone

MOST_HITS = 500
Test = Callable[[str], bool]


class Hit(NamedTuple):
    """A place on a map, or else a creature of the library. The words were found in `name` or in `text`."""

    kind: str
    name: str
    text: str = ""
    map: str = ""
    hex: Hex | None = None
    creature: str = ""
    zone: str = ""


def search(campaign: Campaign, map_id: str, query: str) -> list[Hit]:
    """Find what holds every word of the query: names before texts, and this map before the others."""
    words = query.casefold().split()
    if not words:
        return []

    def matches(text: str) -> bool:
        folded = text.casefold()
        return words[0] in folded and all(word in folded for word in words)

    maps = sorted(campaign.all(HexMap), key=lambda each: each.id != map_id)
    numbered = [Hit("hex", each.name, "", each.id, at) for each in maps if (at := read_number(each, query))]
    hits = chain(
        numbered,
        *(_named(campaign, each.id, matches) for each in maps),
        _creatures(campaign, matches),
        *(_written(campaign, each.id, matches) for each in maps),
    )
    return [hit._replace(text=_excerpt(hit.text, words[0])) for hit in islice(hits, MOST_HITS)]


def _named(campaign: Campaign, map_id: str, matches: Test) -> Iterator[Hit]:
    for key in campaign.tagged(HexKey, map_id):
        if matches(key.title):
            yield Hit("key", key.title, key.text, map_id, key.hex)
    for feature in campaign.tagged(Feature, map_id):
        if matches(f"{feature.name} {(icon := feature.icon.replace('_', ' '))}"):
            yield Hit("icon", feature.name or icon.capitalize(), icon, map_id, feature.hex)
    for label in campaign.tagged(Label, map_id):
        if matches(label.text):
            yield Hit("label", label.text, "", map_id, label.hex)
    for zone in campaign.tagged(Zone, map_id):
        if matches(zone.name):
            yield Hit("zone", zone.name, zone.notes, map_id, zone.hexes[0], zone=zone.id)
    for path in campaign.tagged(MapPath, map_id):
        if matches(path.name):
            yield Hit(path.kind, path.name, "", map_id, path.hexes[len(path.hexes) // 2])


def _written(campaign: Campaign, map_id: str, matches: Test) -> Iterator[Hit]:
    for key in campaign.tagged(HexKey, map_id):
        if matches(f"{key.title} {key.text}") and not matches(key.title):
            yield Hit("key", key.title, key.text, map_id, key.hex)
    for zone in campaign.tagged(Zone, map_id):
        if matches(f"{zone.name} {zone.notes}") and not matches(zone.name):
            yield Hit("zone", zone.name, zone.notes, map_id, zone.hexes[0], zone=zone.id)


def _creatures(campaign: Campaign, matches: Test) -> Iterator[Hit]:
    """Each creature, and the zones and hexes that hold it or have it on a table of their own."""
    for creature in listed(campaign, Creature):
        if not matches(creature.name):
            continue
        yield Hit("creature", creature.name, creature.notes, creature=creature.id)
        met = {it.id for it in campaign.all(Obstacle) if any(group.creature == creature.id for group in it.groups)}
        tables = {
            table.id
            for table in campaign.all(Table)
            for entry in table.entries
            if entry.obstacle in met or any(group.creature == creature.id for group in entry.groups)
        }
        for zone in campaign.all(Zone):
            if not met.isdisjoint(zone.obstacles) or any(change.table in tables for change in zone.table_changes):
                yield Hit("zone", zone.name, f"{creature.name} can be met here", zone.map, zone.hexes[0], zone=zone.id)
        for key in campaign.all(HexKey):
            if key.table in tables:
                yield Hit("key", key.title, f"{creature.name} can be met here", key.map, key.hex)


def _excerpt(text: str, word: str) -> str:
    start = max(0, text.casefold().find(word) - 24)
    excerpt = plain(text[start : start + 160])
    return f"…{excerpt}" if start else excerpt
