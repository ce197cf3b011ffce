"""How a party comes to know things: by sight, arrival, scouting, searching and rumour."""

from functools import cache
from typing import NamedTuple

from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.dice import pool_of
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance, line, neighbour, side_towards, within
from hexjourney.core.prompts import WORLD, Roller
from hexjourney.text.parsing import public_name
from hexjourney.travel.climate import Sky
from hexjourney.travel.knowledge import (
    SEEN,
    VISITED,
    ThingGrade,
    find_things,
    grade_at,
    grade_so_far,
    knowledge_of,
    learn,
    path_visibility,
    set_thing,
)
from hexjourney.travel.locality import Locality
from hexjourney.travel.party import Party
from hexjourney.travel.wording import log_each
from hexjourney.world.disguise import is_gm_only, is_open, outward_terrain, outward_value, reaches_the_open
from hexjourney.world.disguised_ways import cut_paths
from hexjourney.world.features import Visibility, features_by_hex, paths_by_hex
from hexjourney.world.keys import things_at
from hexjourney.world.maps import HexMap
from hexjourney.world.zone_graph import zone_graph
from hexjourney.world.zones import Zone, zones_by_hex

_ORIGIN = Hex(0, 0)


class Findable(NamedTuple):
    """Something in a hex that a party can come to know. `icon` is given for a feature that has no name of its own."""

    id: str
    name: str
    visibility: Visibility
    tn: int
    kind: str
    icon: str = ""


def findables(campaign: Campaign, hex_map: HexMap, at: Hex) -> list[Findable]:
    """Every feature, zone, path, hidden link and marked line of the key in one hex."""
    found = [Findable(t.id, t.name, t.visibility, t.tn, "key") for t in things_at(campaign, hex_map.id, at)]
    for feature in features_by_hex(campaign, hex_map.id).get(at, ()):
        own_name = public_name(feature.name)
        name = own_name or f"a {feature.icon.replace('_', ' ').replace('-', ' ')}"
        icon = "" if own_name else feature.icon
        found.append(Findable(feature.id, name, feature.visibility, feature.tn, "feature", icon))
    for path in paths_by_hex(campaign, hex_map.id).get(at, ()):
        name = public_name(path.name) or f"a {path.kind}"
        found.append(Findable(path.id, name, path_visibility(path.visibility), path.tn, path.kind))
    graph = zone_graph(campaign, hex_map.id, at)
    found += [Findable(it.id, public_name(it.name), it.visibility, it.tn, "zone") for it in graph.zones.values()]
    return found + [
        Findable(graph.link_id(link), "a hidden way", "hidden", link.tn, "link") for link in graph.drawn if link.hidden
    ]


def places_at(campaign: Campaign, hex_map: HexMap, at: Hex) -> list[Findable]:
    """The marked lines, features and zones of one hex."""
    return [thing for thing in findables(campaign, hex_map, at) if thing.kind in ("key", "feature", "zone")]


def outward_places(campaign: Campaign, hex_map: HexMap, at: Hex) -> list[Findable]:
    """The places that the players can come to know. In a GM-only hex, they are the zones that pass through it."""
    places = places_at(campaign, hex_map, at)
    if not (places and is_gm_only(campaign, hex_map, at)):
        return places
    zones = (thing for thing in places if thing.kind == "zone")
    return [zone for zone in zones if reaches_the_open(campaign, hex_map, campaign.get(Zone, zone.id))]


def without_illustrations(things: list[Findable]) -> list[Findable]:
    """Leave out each unnamed icon, where it only illustrates what the key calls by name."""
    keyed = any(thing.kind == "key" for thing in things)
    return [thing for thing in things if not (keyed and thing.icon)]


@cache
def _sight_lines(radius: int) -> tuple[tuple[Hex, tuple[Hex, ...]], ...]:
    return tuple((at, tuple(line(_ORIGIN, at)[1:-1])) for at in within(_ORIGIN, radius))


def in_sight(campaign: Campaign, hex_map: HexMap, at: Hex, radius: int) -> list[Hex]:
    """List the hexes that can be seen from this one. Mountains hide what lies behind them."""
    q, r = at
    blocking = set()
    if radius > 1:
        nearer = (offset for offset, _ in _sight_lines(radius - 1))
        blocking = {o for o in nearer if outward_terrain(campaign, hex_map, Hex(q + o[0], r + o[1])).blocks_sight}
    return [Hex(q + dq, r + dr) for (dq, dr), between in _sight_lines(radius) if blocking.isdisjoint(between)]


def sight_radius(locality: Locality, sky: Sky) -> int:
    return 0 if sky.dark else min(locality.sight, sky.kind.sight)


def _names(things: list[Findable]) -> list[tuple[str]]:
    return [(thing.name,) for thing in things]


@derived
def _has_marked_lines(campaign: Campaign, map_id: str, at: Hex) -> bool:
    return bool(things_at(campaign, map_id, at))


def _is_plain(thing: Findable, grade: int) -> bool:
    """Whether it cannot be missed in a hex of this grade."""
    return thing.visibility == "landmark" or (thing.visibility == "open" and grade >= VISITED)


def look_around(draft: Draft, party: Party, locality: Locality, radius: int, grade: int = VISITED) -> bool:
    """Learn this hex and those in sight. Returns whether something new turned up."""
    hex_map = locality.map
    known = knowledge_of(draft, party.id, party.map)
    grades = dict.fromkeys(in_sight(draft, hex_map, locality.hex, radius), SEEN) | {locality.hex: grade}
    features = features_by_hex(draft, hex_map.id)
    zones = zones_by_hex(draft, hex_map.id)
    met: dict[str, ThingGrade] = {}
    withheld: list[Findable] = []
    for at, now in grades.items():
        if not (at in features or at in zones or _has_marked_lines(draft, hex_map.id, at)):
            continue
        again = grade_so_far(draft, party, hex_map, at) >= min(now, VISITED)
        if again and not known.overlooked:
            continue
        places = outward_places(draft, hex_map, at)
        new = []
        if again:
            places = [thing for thing in places if thing.id in known.overlooked]
        for thing in places:
            stated = known.unplaced.get(thing.id) or known.things.get(thing.id)
            if _is_plain(thing, now) and thing.id not in met and stated != "unknown":
                if now >= VISITED and stated != "visited":
                    met[thing.id] = "visited"
                    new.append(thing)
                elif now < VISITED and stated in (None, "rumoured"):
                    met[thing.id] = "seen"
                    new.append(thing)
        names = _names(without_illustrations(new))
        if at == locality.hex:
            log_each(draft, "sight.here", "deed", "Here: ", "{#a}", names, public=True)
        else:
            log_each(draft, "sight.distant", "deed", "In the distance: ", "{#a}", names, public=True)
        if at == locality.hex and not again and is_gm_only(draft, hex_map, at):
            withheld = [it for it in places_at(draft, hex_map, at) if it not in places and _is_plain(it, now)]
            names = _names(without_illustrations(withheld))
            log_each(draft, "sight.withheld", "deed", "Here, in a GM-only hex: ", "{#a}", names)
    if met:
        find_things(draft, party, met)
    learn(draft, party, hex_map, grades)
    return bool(met or withheld)


def knows_its_place(campaign: Campaign, party: Party, hex_map: HexMap) -> bool:
    """Whether it stands at a road, river or landmark that it knew before it was lost."""
    at = party.hex
    known = knowledge_of(campaign, party.id, party.map)
    ways = [thing for thing in findables(campaign, hex_map, at) if thing.kind in ("road", "river")]
    if ways and is_gm_only(campaign, hex_map, at):
        cut = cut_paths(campaign, hex_map, known.found)
        ways = [way for way in ways if any(at in stretch for stretch in cut[way.id])]
    landmarks = [thing for thing in outward_places(campaign, hex_map, at) if thing.visibility == "landmark"]
    grade = grade_at(campaign, party.id, hex_map, at)
    return any(known.grade_of(thing.id, thing.visibility, grade) in ("seen", "visited") for thing in ways + landmarks)


def survey(draft: Draft, party: Party, hex_map: HexMap) -> None:
    """Have a scout learn each neighbour's danger and open zones."""
    dangers = []
    zones: dict[str, str] = {}
    for side in range(6):
        at = neighbour(party.hex, side)
        if hex_map.holds(at):
            danger = outward_terrain(draft, hex_map, at).danger + outward_value(draft, hex_map, "danger", at)
            dangers.append((hex_map.layout.side_name(side), max(0, danger)))
            places = outward_places(draft, hex_map, at)
            zones |= {it.id: it.name for it in places if it.kind == "zone" and it.visibility == "open"}
    log_each(draft, "sight.danger", "routine", "Danger nearby: ", "{#a} {#b}", dangers, public=True)
    known = knowledge_of(draft, party.id, party.map)
    if new := {id: name for id, name in zones.items() if known.things.get(id) in (None, "rumoured")}:
        find_things(draft, party, dict.fromkeys(new, "seen"))
        line = "The scouts make out: "
        log_each(draft, "sight.zones", "deed", line, "{#a}", [(name,) for name in new.values()], public=True)


def unfound(campaign: Campaign, party: Party, hex_map: HexMap) -> list[Findable]:
    found = knowledge_of(campaign, party.id, party.map).found
    here = findables(campaign, hex_map, party.hex)
    return [thing for thing in here if thing.visibility == "hidden" and thing.id not in found]


def search(
    draft: Draft, party: Party, hex_map: HexMap, things: list[Findable], awareness: int | None, rumour_help: int = 0
) -> bool:
    """Find those whose TN the Awareness meets, or with no roll all of them."""
    known = knowledge_of(draft, party.id, party.map)
    found = []
    for thing in things:
        tn = thing.tn - (rumour_help if known.things.get(thing.id) == "rumoured" else 0)
        if awareness is None or awareness >= tn:
            found.append(thing)
        else:
            draft.log("sight.missed", "arithmetic", "They miss {name}, of TN {tn}.", name=thing.name, tn=tn)
    if found:
        find_things(draft, party, {thing.id: "seen" if thing.kind == "zone" else "visited" for thing in found})
        public = not is_gm_only(draft, hex_map, party.hex)
        log_each(draft, "sight.found", "deed", "The party finds: ", "{#a}", _names(found), public=public)
    return bool(found)


def unheard_of(campaign: Campaign, party: Party, hex_map: HexMap, at: Hex) -> list[Findable]:
    known = knowledge_of(campaign, party.id, hex_map.id)
    grade = grade_at(campaign, party.id, hex_map, at)
    return [
        thing
        for thing in findables(campaign, hex_map, at)
        if known.grade_of(thing.id, thing.visibility, grade, sighted=True) == "unknown"
    ]


def hear_of(draft: Draft, party: Party, hex_map: HexMap, at: Hex, thing: Findable) -> None:
    draft.stamp = party.stamp
    set_thing(draft, party.id, hex_map.id, thing.id, "rumoured")
    away = hex_map.id == party.map and at != party.supposed
    where = f"to the {hex_map.layout.side_name(side_towards(party.supposed, at))}" if away else "hereabouts"
    line = "A rumour tells of {name}, in {place}."
    public = "A rumour tells of {name}, {where}."
    draft.log("sight.rumour", "deed", line, public=public, name=thing.name, place=hex_map.place(at), where=where)


def roll_rumour(draft: Draft, roller: Roller, party: Party, reach: int) -> None:
    """Give the party a rumour of one unknown place nearby. Secrets stay the GM's."""
    hex_map = draft.get(HexMap, party.map)
    subjects: dict[str, tuple[Hex, Findable]] = {}
    for at in sorted(within(party.hex, reach), key=lambda at: distance(at, party.hex)):
        if is_open(draft, hex_map, at):
            for thing in unheard_of(draft, party, hex_map, at):
                if thing.visibility != "secret" and thing.kind in ("key", "feature", "zone"):
                    subjects.setdefault(thing.id, (at, thing))
    if not subjects:
        raise Refusal(f"The party has already heard of everything within {reach} hexes.")
    roll = roller.roll("sight.rumour", "Which rumour", WORLD, pool_of((len(subjects),)), crits=False)
    hear_of(draft, party, hex_map, *list(subjects.values())[roll.total - 1])
