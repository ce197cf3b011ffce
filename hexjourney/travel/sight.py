"""How a party comes to know things: by sight, arrival, scouting, searching and rumour."""

from functools import cache
from typing import NamedTuple

from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import pool_of
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance, line, neighbour, side_towards, within
from hexjourney.core.prompts import WORLD, Roller
from hexjourney.rulebooks.journey.travel.rules import WatchRules
from hexjourney.travel.climate import Sky
from hexjourney.travel.knowledge import (
    SEEN,
    VISITED,
    ThingGrade,
    find_things,
    grade_at,
    knowledge_of,
    learn,
    path_visibility,
    set_thing,
)
from hexjourney.travel.locality import Locality, locality_at
from hexjourney.travel.party import Party
from hexjourney.travel.wording import log_each
from hexjourney.world.features import Visibility, features_by_hex, paths_by_hex
from hexjourney.world.keys import things_at
from hexjourney.world.maps import HexMap, terrain_at, value_at
from hexjourney.world.zone_graph import zone_graph
from hexjourney.world.zones import zones_by_hex

_ORIGIN = Hex(0, 0)


class Findable(NamedTuple):
    id: str
    name: str
    visibility: Visibility
    tn: int
    kind: str


def findables(campaign: Campaign, hex_map: HexMap, at: Hex) -> list[Findable]:
    """Every feature, zone, path, hidden link and marked line of the key in one hex."""
    found = [Findable(t.id, t.name, t.visibility, t.tn, "key") for t in things_at(campaign, hex_map.id, at)]
    for feature in features_by_hex(campaign, hex_map.id).get(at, ()):
        name = feature.name or f"a {feature.icon.replace('_', ' ').replace('-', ' ')}"
        found.append(Findable(feature.id, name, feature.visibility, feature.tn, "feature"))
    for path in paths_by_hex(campaign, hex_map.id).get(at, ()):
        found.append(
            Findable(path.id, path.name or f"a {path.kind}", path_visibility(path.visibility), path.tn, path.kind)
        )
    graph = zone_graph(campaign, hex_map.id, at)
    found += [Findable(zone.id, zone.name, zone.visibility, zone.tn, "zone") for zone in graph.zones.values()]
    return found + [
        Findable(graph.link_id(link), "a hidden way", "hidden", link.tn, "link") for link in graph.drawn if link.hidden
    ]


@cache
def _sight_lines(radius: int) -> tuple[tuple[Hex, tuple[Hex, ...]], ...]:
    return tuple((at, tuple(line(_ORIGIN, at)[1:-1])) for at in within(_ORIGIN, radius))


def in_sight(campaign: Campaign, hex_map: HexMap, at: Hex, radius: int) -> list[Hex]:
    """Mountains hide what lies behind them."""
    q, r = at
    blocking = set()
    if radius > 1:
        nearer = (offset for offset, _ in _sight_lines(radius - 1))
        blocking = {o for o in nearer if terrain_at(campaign, hex_map, Hex(q + o[0], r + o[1])).blocks_sight}
    return [Hex(q + dq, r + dr) for (dq, dr), between in _sight_lines(radius) if blocking.isdisjoint(between)]


def sight_radius(site: Locality, sky: Sky) -> int:
    return 0 if sky.dark else min(site.terrain.sight, sky.kind.sight)


def _grade_so_far(campaign: Campaign, party: Party, hex_map: HexMap, at: Hex) -> int:
    sightings = knowledge_of(campaign, party.id, party.map).sightings
    return max([grade_at(campaign, party.id, hex_map, at), *[seen.grade for seen in sightings if seen.true == at]])


def _announce(draft: Draft, hex_map: HexMap, at: Hex, opening: str, things: list[Findable]) -> None:
    public = not value_at(draft, hex_map, "secret", at)
    log_each(draft, opening, "{#a}", [(thing.name,) for thing in things], public=public)


def look_around(draft: Draft, party: Party, site: Locality, radius: int, grade: int = VISITED) -> bool:
    """Learn this hex and those in sight. Returns whether something new turned up."""
    hex_map, known = site.map, knowledge_of(draft, party.id, party.map)
    grades = dict.fromkeys(in_sight(draft, hex_map, site.hex, radius), SEEN) | {site.hex: grade}
    features, zones = features_by_hex(draft, hex_map.id), zones_by_hex(draft, hex_map.id)
    met: dict[str, ThingGrade] = {}
    for at, now in grades.items():
        if not (at in features or at in zones or (site.key and at == site.hex)):
            continue
        before, new = _grade_so_far(draft, party, hex_map, at), []
        for thing in findables(draft, hex_map, at) if before < min(now, VISITED) else ():
            plain = thing.visibility == "landmark" or (thing.visibility == "open" and now >= VISITED)
            stated = known.unplaced.get(thing.id) or known.things.get(thing.id)
            if plain and thing.kind in ("key", "feature", "zone") and thing.id not in met and stated != "unknown":
                if now >= VISITED and stated != "visited":
                    met[thing.id] = "visited"
                    new.append(thing)
                elif now < VISITED and stated in (None, "rumoured"):
                    met[thing.id] = "seen"
                    new.append(thing)
        # An unnamed icon only illustrates what the key calls by name.
        unnamed = {feature.id for feature in features.get(at, ()) if not feature.name}
        if any(thing.kind == "key" for thing in new):
            new = [thing for thing in new if thing.id not in unnamed]
        _announce(draft, hex_map, at, "Here: " if at == site.hex else "In the distance: ", new)
    if met:
        find_things(draft, party, met)
    learn(draft, party, hex_map, grades)
    return bool(met)


def knows_its_place(campaign: Campaign, party: Party, hex_map: HexMap) -> bool:
    """Whether it stands at a road, river or landmark that it knew before it was lost."""
    known, grade = knowledge_of(campaign, party.id, party.map), grade_at(campaign, party.id, hex_map, party.hex)
    return any(
        known.grade_of(thing.id, thing.visibility, grade) in ("seen", "visited")
        for thing in findables(campaign, hex_map, party.hex)
        if thing.kind in ("road", "river")
        or (thing.visibility == "landmark" and thing.kind in ("key", "feature", "zone"))
    )


def survey(draft: Draft, party: Party, hex_map: HexMap) -> None:
    """A scout learns each neighbour's danger and open zones."""
    dangers = []
    zones: dict[str, str] = {}
    for side in range(6):
        at = neighbour(party.hex, side)
        if hex_map.holds(at) and not value_at(draft, hex_map, "secret", at):
            dangers.append((hex_map.layout.side_name(side), locality_at(draft, party.map, at).danger))
            zones |= {z.id: z.name for z in zone_graph(draft, party.map, at).zones.values() if z.visibility == "open"}
    log_each(draft, "Danger nearby: ", "{#a} {#b}", dangers, public=True)
    known = knowledge_of(draft, party.id, party.map)
    if new := {id: name for id, name in zones.items() if known.things.get(id) in (None, "rumoured")}:
        find_things(draft, party, dict.fromkeys(new, "seen"))
        log_each(draft, "The scouts make out: ", "{#a}", [(name,) for name in new.values()], public=True)


def unfound(campaign: Campaign, party: Party, hex_map: HexMap) -> list[Findable]:
    found = knowledge_of(campaign, party.id, party.map).found
    here = findables(campaign, hex_map, party.hex)
    return [thing for thing in here if thing.visibility == "hidden" and thing.id not in found]


def search(draft: Draft, party: Party, hex_map: HexMap, things: list[Findable], awareness: int | None) -> bool:
    """Find those whose TN the Awareness meets, or with no roll all of them."""
    known, help_ = knowledge_of(draft, party.id, party.map), draft.settings(WatchRules).rumour_help
    found = []
    for thing in things:
        tn = thing.tn - (help_ if known.things.get(thing.id) == "rumoured" else 0)
        if awareness is None or awareness >= tn:
            found.append(thing)
        else:
            draft.log("They miss {name}, of TN {tn}.", name=thing.name, tn=tn)
    if found:
        find_things(draft, party, {thing.id: "seen" if thing.kind == "zone" else "visited" for thing in found})
        _announce(draft, hex_map, party.hex, "The party finds: ", found)
    return bool(found)


def unheard_of(campaign: Campaign, party: Party, hex_map: HexMap, at: Hex) -> list[Findable]:
    known, grade = knowledge_of(campaign, party.id, hex_map.id), grade_at(campaign, party.id, hex_map, at)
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
    draft.log(
        "A rumour tells of {name}, in {place}.", public="A rumour tells of {name}, {where}.",
        name=thing.name, place=hex_map.place(at), where=where,
    )  # fmt: skip


def roll_rumour(draft: Draft, roller: Roller, party: Party) -> None:
    """One unknown place nearby. Secrets stay the GM's."""
    hex_map, reach = draft.get(HexMap, party.map), draft.settings(WatchRules).rumour_reach
    subjects: dict[str, tuple[Hex, Findable]] = {}
    for at in sorted(within(party.hex, reach), key=lambda at: distance(at, party.hex)):
        if hex_map.holds(at) and not value_at(draft, hex_map, "secret", at):
            for thing in unheard_of(draft, party, hex_map, at):
                if thing.visibility != "secret" and thing.kind in ("key", "feature", "zone"):
                    subjects.setdefault(thing.id, (at, thing))
    if not subjects:
        raise Refusal(f"The party has already heard of everything within {reach} hexes.")
    roll = roller.roll("Which rumour", WORLD, pool_of((len(subjects),)), crits=False)
    hear_of(draft, party, hex_map, *list(subjects.values())[roll.total - 1])
