"""Meeting a map that she already has: the same map imported again, or the one that a key is for."""

from collections.abc import Mapping

import numpy as np

from hexjourney.core.differences import Difference, Differences, Pick
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Bounds, Hex
from hexjourney.core.names import is_numbered_copy, unused_name
from hexjourney.importers.found import FoundMap
from hexjourney.importers.merging.ground import GroundComparison
from hexjourney.importers.merging.keys import merge_key, says_nothing_new
from hexjourney.importers.merging.likeness import alike
from hexjourney.importers.merging.things import MatchedThings, match_things, thing_text
from hexjourney.world.features import Feature, HexKey, features_by_hex
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap

_MOST_LISTED = 300


def lay_key_over(
    draft: Draft, differences: Differences, found: FoundMap, hex_map: HexMap, choices: Mapping[str, str]
) -> bool:
    """Bring a key's terrain, places and texts into her map. Returns whether anything was new or different."""
    ground = GroundComparison(draft, found, hex_map, choices)
    news = [merge_key(draft, differences, hex_map, key) for key in found.keys.values()]
    painted = ground.lacking.copy()
    for cell, at, mine, theirs in ground.hexes(ground.differing):
        number = hex_map.number(at)
        painted[cell] = differences.either(f"terrain/{hex_map.id}/{number}", f"{number}, terrain", mine, theirs)
    ground.paint(painted)
    places = [record for record in found.records if isinstance(record, Feature)]
    named = {(place.hex, place.name.casefold()) for place in places}
    hers = features_by_hex(draft.base, hex_map.id)
    present = {(each.hex, each.name.casefold()) for each in draft.tagged(Feature, hex_map.id)}
    for place in places:
        if (place.hex, place.name.casefold()) in present:
            continue
        present.add((place.hex, place.name.casefold()))
        news.append(True)
        others = (each for each in hers.get(place.hex, ()) if (each.hex, each.name.casefold()) not in named)
        twin = next((each for each in others if alike(each.name, place.name)), None)
        if twin is None:
            draft.put(place.but(id=draft.new_id(), map=hex_map.id))
        elif differences.either(f"place/{twin.id}", f"{hex_map.number(twin.hex)}, place", twin.name, place.name):
            draft.put(twin.but(name=place.name))
    return any(news) or bool(ground.lacking.any() or ground.differing.any())


class _Comparison:
    """How a found map stands to one of hers."""

    def __init__(self, draft: Draft, found: FoundMap, hex_map: HexMap, choices: Mapping[str, str]) -> None:
        self.found = found
        self.map = hex_map
        self.ground = GroundComparison(draft, found, hex_map, choices)
        self.things: MatchedThings = match_things(draft, hex_map, found.records)
        hers = {at: key_at(draft, hex_map.id, at) for at in found.keys}
        self.keys = {at: mine for at, mine in hers.items() if not says_nothing_new(mine, found.keys[at])}
        self.newly_secret = self.ground.newly_secret()
        self.fits = hex_map.bounds.overlap(found.bounds) == found.bounds

    @property
    def nothing_new(self) -> bool:
        ground = self.ground.lacking | self.ground.differing | self.newly_secret
        return self.fits and not (ground.any() or self.things.lacking or self.things.changed or self.keys)

    def texts(self) -> tuple[str, str]:
        """List what differs, as she has it and as the file does."""
        hex_map = self.map
        found = self.found
        mine = [f"{hex_map.bounds.columns} x {hex_map.bounds.rows} hexes"]
        theirs = [f"{found.bounds.columns} x {found.bounds.rows} hexes"]
        repainted = self.ground.lacking | self.ground.differing
        for _, at, my_terrain, their_terrain in self.ground.hexes(repainted, _MOST_LISTED):
            mine.append(f"{hex_map.number(at)} {my_terrain or 'unpainted'}")
            theirs.append(f"{hex_map.number(at)} {their_terrain}")
        if (more := int(repainted.sum()) - _MOST_LISTED) > 0:
            theirs.append(f"and other terrain in {more:,} more hexes")
        for _, at, _, _ in self.ground.hexes(self.newly_secret, _MOST_LISTED):
            theirs.append(f"{hex_map.number(at)} is for the GM only")
        for my_thing, their_thing in self.things.changed[:_MOST_LISTED]:
            mine.append(thing_text(hex_map, my_thing))
            theirs.append(thing_text(hex_map, their_thing))
        theirs += [thing_text(hex_map, thing) for thing in self.things.lacking[:_MOST_LISTED]]
        for at, my_key in list(self.keys.items())[:_MOST_LISTED]:
            mine += self._key_text(at, my_key)
            theirs += self._key_text(at, found.keys[at])
        return "\n".join(mine), "\n".join(theirs)

    def _key_text(self, at: Hex, key: HexKey) -> list[str]:
        return [f"{self.map.number(at)} key: {key.title}\n{key.text}".strip()] if key.title or key.text else []


def merge_map(
    draft: Draft, differences: Differences, found: FoundMap, hers: list[HexMap], choices: Mapping[str, str]
) -> tuple[HexMap | None, Pick | None]:
    """Bring a map into the one among `hers` that it is again, and return that with her pick.

    There is no pick where hers has it all. With no such map, or if she keeps both, nothing is done and no map
    is returned.
    """
    name = found.name.strip() or "Map"
    namesakes = [each for each in hers if is_numbered_copy(each.name, name) and each.layout == found.layout]
    comparisons = [_Comparison(draft, found, each, choices) for each in namesakes]
    for comparison in comparisons:
        if comparison.nothing_new:
            return comparison.map, None
    if not comparisons:
        return None, None
    comparison = comparisons[0]
    hex_map = namesakes[0]
    beside = unused_name(name, [each.name for each in draft.all(HexMap)])
    results: dict[Pick, str] = {
        "mine": "Your map stays as it is.",
        "add": "Your map gains the hexes, places, paths and lines of keys that it lacks. The rest stays as it is.",
        "theirs": "Your map takes the file's terrain, names and keys. What only you have stays, and so do your "
        "secrets and what the parties know.",
        "both": f"Your map stays as it is, and the file's comes in beside it as “{beside}”.",
    }
    subject = f"Map “{hex_map.name}”"
    mine, theirs = comparison.texts()
    difference = Difference(f"map/{hex_map.id}", subject, mine, theirs, results, "both", described=tuple(results))
    pick = differences.settle(difference)
    if pick == "both":
        return None, pick
    if pick != "mine":
        _update(draft, differences, comparison, pick)
    return hex_map, pick


def _update(draft: Draft, differences: Differences, comparison: _Comparison, pick: Pick) -> None:
    hex_map = comparison.map
    found = comparison.found
    ground = comparison.ground
    if not comparison.fits:
        both = (hex_map.bounds, found.bounds)
        columns = np.array([end for bounds in both for end in (bounds.left, bounds.right - 1)])
        rows = np.array([end for bounds in both for end in (bounds.top, bounds.bottom - 1)])
        draft.put(hex_map.but(bounds=Bounds.around(columns, rows)))
    if pick == "theirs":
        ground.paint(ground.lacking | ground.differing | comparison.newly_secret)
        for _, updated in comparison.things.changed:
            draft.put(updated)
    else:
        ground.paint(ground.lacking)
    for thing in comparison.things.lacking:
        draft.put(thing.but(id=draft.new_id(), map=hex_map.id))
    for at in comparison.keys:
        merge_key(draft, differences, hex_map, found.keys[at], pick)
