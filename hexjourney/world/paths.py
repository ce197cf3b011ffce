"""Laying, joining, reshaping and cutting rivers, roads, trails and borders."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby, pairwise

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, distance, line, neighbours, within
from hexjourney.core.moves import Move, Placement
from hexjourney.world.features import MapPath, PathKind, paths_by_hex
from hexjourney.world.maps import HexMap, terrain_at

# A leg strays at most this far from the straight line, and a very long one not at all: it is routed on each mouse move.
_STRAY = 3
_LONGEST_ROUTED = 80


def route_leg(campaign: Campaign, hex_map: HexMap, kind: PathKind, start: Hex, end: Hex) -> list[Hex]:
    """Find a path's hexes from one waypoint to the next.

    Roads and rivers keep to easy ground, out of the water, and along their own kind. The rest run straight.
    """
    straight = line(start, end)
    # An imported path can end beyond the map, where there is no ground to choose.
    beyond = not (hex_map.holds(start) and hex_map.holds(end))
    if beyond or kind in ("border", "canyon") or not 2 < len(straight) <= _LONGEST_ROUTED:
        return _kept_on_map(hex_map, straight)
    import networkx as nx

    laid = paths_by_hex(campaign, hex_map.id)
    on_line = set(straight)

    @cache
    def cost(at: Hex) -> float:
        terrain = terrain_at(campaign, hex_map, at)
        if any(path.kind == kind for path in laid.get(at, ())):
            return 1
        effort = terrain.roughness + terrain.danger / 4
        if terrain.water:
            effort = 20
        elif kind == "trail":
            effort /= 3
        straying = 0 if at in on_line else 0.01
        return 1 + effort + straying

    corridor = {near for at in straight for near in within(at, _STRAY) if hex_map.holds(near)}
    graph = nx.Graph((at, near) for at in sorted(corridor) for near in neighbours(at)[:3] if near in corridor)
    return list(nx.dijkstra_path(graph, start, end, lambda _, to, __: cost(to)))


def _kept_on_map(hex_map: HexMap, hexes: list[Hex]) -> list[Hex]:
    """Move a line's hexes back onto the map, where it zigzags along a ragged edge."""
    for index in range(1, len(hexes) - 1):
        if not hex_map.holds(hexes[index]):
            between = set(neighbours(hexes[index - 1])) & set(neighbours(hexes[index + 1]))
            hexes[index] = min(filter(hex_map.holds, between), default=hexes[index])
    return hexes


def route_through(campaign: Campaign, hex_map: HexMap, kind: PathKind, waypoints: Sequence[Hex]) -> list[Hex]:
    hexes = [waypoints[0]]
    for start, end in pairwise(waypoints):
        hexes += route_leg(campaign, hex_map, kind, start, end)[1:]
    return hexes


def handles(path: MapPath) -> tuple[Hex, ...]:
    """A path's ends and waypoints. One that was imported or generated has a waypoint at every third hex."""
    held = {path.hexes[0], path.hexes[-1], *(path.waypoints or path.hexes[::3])}
    return tuple(at for at in path.hexes if at in held)


def reversed_path(path: MapPath) -> MapPath:
    """Give the path from its other end, as for a river that runs the other way."""
    return path.but(hexes=path.hexes[::-1], waypoints=path.waypoints[::-1])


def _turned(path: MapPath) -> MapPath:
    return path.but(hexes=path.hexes[::-1], waypoints=handles(path)[::-1])


def lay_path(draft: Draft, map_id: str, kind: PathKind, waypoints: Sequence[Hex]) -> MapPath | None:
    """Add a path through waypoints. If it carries on from the loose end of one of its kind, it becomes part of it."""
    hexes = route_through(draft, draft.get(HexMap, map_id), kind, waypoints)
    if len(hexes) < 2:
        return None
    laid = paths_by_hex(draft, map_id)
    path = MapPath(id=draft.new_id(), map=map_id, kind=kind, hexes=tuple(hexes), waypoints=tuple(waypoints))
    for end in (hexes[0], hexes[-1]):
        met = [other for other in laid.get(end, ()) if other.kind == kind]
        if len(met) == 1 and (joined := _joined(met[0], path, end)):
            draft.delete(MapPath, path.id)
            path = joined
    return draft.put(path)


def _joined(old: MapPath, new: MapPath, at: Hex) -> MapPath | None:
    """The old path, with its name and direction, lengthened by the new. None if they should stay apart."""
    clash = (new.name and new.name != old.name) or old.visibility != new.visibility
    if clash or at not in (old.hexes[0], old.hexes[-1]) or len(set(old.hexes) & set(new.hexes)) > 1:
        return None
    if old.hexes[-1] == at:
        first = old
        second = new if new.hexes[0] == at else _turned(new)
    else:
        first = new if new.hexes[-1] == at else _turned(new)
        second = old
    return old.but(hexes=first.hexes + second.hexes[1:], waypoints=handles(first) + handles(second)[1:])


def reshaped(campaign: Campaign, path: MapPath, grabbed: Hex, to: Hex) -> MapPath:
    """Pull one hex of a path to another. Only the stretch between the waypoints on either side is routed again."""
    index = path.hexes.index(grabbed)
    held = set(handles(path))
    before = max((n for n in range(index) if path.hexes[n] in held), default=-1)
    after = min((n for n in range(index + 1, len(path.hexes)) if path.hexes[n] in held), default=len(path.hexes))
    head = path.hexes[: before + 1]
    tail = path.hexes[after:]
    stretch = route_through(campaign, campaign.get(HexMap, path.map), path.kind, [*head[-1:], to, *tail[:1]])
    hexes = (*head[:-1], *stretch, *tail[1:])
    if grabbed == to or len(hexes) < 2:
        return path
    return path.but(hexes=hexes, waypoints=tuple(at for at in hexes if at == to or at in held - {grabbed}))


def stretches(path: MapPath, keep: Callable[[Hex], bool]) -> list[MapPath]:
    """The unbroken parts of a path that lie in the hexes to keep. They all have its id."""
    runs = [tuple(run) for kept, run in groupby(path.hexes, keep) if kept]
    held = set(path.waypoints)
    return [path.but(hexes=run, waypoints=tuple(at for at in run if at in held)) for run in runs if len(run) > 1]


def trim_path(draft: Draft, path: MapPath, keep: Callable[[Hex], bool]) -> None:
    """Cut a path down to the hexes to keep, which may leave it in several parts."""
    parts = stretches(path, keep)
    if parts != [path]:
        draft.delete(MapPath, path.id)
        for index, part in enumerate(parts):
            left = draft.put(part.but(id=draft.new_id()) if index else part)
            draft.moves.append(Move(Placement(path.id, path.map), Placement(left.id, path.map)))


def snapped(campaign: Campaign, map_id: str, kind: PathKind, at: Hex) -> Hex:
    """The loose end of a path of this kind that is one hex away, unless this hex is on such a path itself."""
    laid = paths_by_hex(campaign, map_id)
    near = [path for each in within(at, 1) for path in laid.get(each, ()) if path.kind == kind]
    if any(at in path.hexes for path in near):
        return at
    return next((end for path in near for end in (path.hexes[0], path.hexes[-1]) if distance(end, at) == 1), at)
