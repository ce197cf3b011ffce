"""Matching a file's features, labels, paths and cliffs with those on a map that she has."""

from collections.abc import Hashable
from typing import NamedTuple, get_args

from hexjourney.core.campaign import Campaign
from hexjourney.world.features import Edge, Feature, Label, MapPath, OnMap, Visibility
from hexjourney.world.maps import HexMap

_SECRECY = get_args(Visibility)


class MatchedThings(NamedTuple):
    """The file's things that her map lacks, and each of hers that the file has otherwise, with what it would be."""

    lacking: list[OnMap]
    changed: list[tuple[OnMap, OnMap]]


def _identity(thing: OnMap) -> Hashable:
    match thing:
        case Feature():
            return thing.KIND, thing.hex, thing.name.casefold() or thing.icon
        case Label():
            return thing.KIND, thing.hex, thing.text
        case MapPath():
            return thing.KIND, thing.kind, thing.hexes
        case Edge():
            return thing.KIND, thing.hex, thing.side
    return thing


def _match_keys(thing: OnMap) -> list[Hashable]:
    """List what a thing still has in common with itself once it has been moved, renamed or redrawn."""
    match thing:
        case Feature():
            named = [(thing.KIND, thing.name.casefold())] if thing.name else []
            return [*named, (thing.KIND, thing.hex, thing.source), (thing.KIND, thing.hex, thing.icon)]
        case Label():
            return [(thing.KIND, thing.text), (thing.KIND, thing.hex)]
        case MapPath():
            return [(thing.KIND, thing.kind, thing.hexes[0]), (thing.KIND, thing.kind, thing.hexes[-1])]
    return []


def _updated(mine: OnMap, theirs: OnMap) -> OnMap:
    """Update her thing to be where and as the file has it, and as secret as the more secret of the two."""
    if isinstance(mine, Label) and isinstance(theirs, Label):
        return mine.but(hex=theirs.hex, text=theirs.text, secret=mine.secret or theirs.secret)
    if isinstance(mine, Feature) and isinstance(theirs, Feature):
        visibility = _stricter(mine.visibility, theirs.visibility)
        return mine.but(hex=theirs.hex, name=theirs.name or mine.name, visibility=visibility)
    if isinstance(mine, MapPath) and isinstance(theirs, MapPath):
        waypoints = mine.waypoints if mine.hexes == theirs.hexes else ()
        visibility = _stricter(mine.visibility, theirs.visibility)
        return mine.but(hexes=theirs.hexes, waypoints=waypoints, name=theirs.name or mine.name, visibility=visibility)
    return mine


def _stricter(mine: Visibility, theirs: Visibility) -> Visibility:
    # Other programs know no landmarks, so their "open" says nothing against hers.
    return mine if theirs == "open" else max(mine, theirs, key=_SECRECY.index)


def match_things(campaign: Campaign, hex_map: HexMap, theirs: list[OnMap]) -> MatchedThings:
    kinds: tuple[type[OnMap], ...] = (Feature, Label, MapPath, Edge)
    hers = [thing for kind in kinds for thing in campaign.tagged(kind, hex_map.id)]
    by_identity = {_identity(thing): thing for thing in hers}
    in_file = {_identity(thing) for thing in theirs}
    by_clue = {clue: thing for thing in hers if _identity(thing) not in in_file for clue in _match_keys(thing)}
    matched = MatchedThings([], [])
    claimed: set[str] = set()
    for thing in theirs:
        mine = by_identity.get(_identity(thing))
        if mine is None:
            likely = (by_clue[clue] for clue in _match_keys(thing) if clue in by_clue)
            mine = next((each for each in likely if each.id not in claimed), None)
        if mine is None:
            matched.lacking.append(thing)
        elif mine.id not in claimed:
            claimed.add(mine.id)
            if (updated := _updated(mine, thing)) != mine:
                matched.changed.append((mine, updated))
    return matched


def thing_text(hex_map: HexMap, thing: OnMap) -> str:
    """Describe a thing in a few words, such as `0402 village Eelby (secret)`."""
    number = hex_map.number
    match thing:
        case Feature():
            parts = [number(thing.hex), thing.icon.replace("_", " "), thing.name, _visibility_text(thing.visibility)]
        case Label():
            parts = [number(thing.hex), "label", thing.text, _visibility_text("secret" if thing.secret else "open")]
        case MapPath():
            parts = [thing.kind, thing.name, *map(number, thing.hexes), _visibility_text(thing.visibility)]
        case Edge():
            parts = [number(thing.hex), thing.kind, hex_map.layout.side_name(thing.side)]
        case _:
            parts = [thing.KIND]
    return " ".join(filter(None, parts))


def _visibility_text(visibility: Visibility) -> str:
    return "" if visibility == "open" else f"({visibility})"
