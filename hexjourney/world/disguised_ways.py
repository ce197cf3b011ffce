"""The paths, cliffs and walls that belong to the disguise of GM-only hexes.

Whatever runs through is shown, since a gap would point to the hex. So would a road that led in and ended there.
"""

from collections.abc import Collection, Hashable, Iterable
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign, Snapshot, derived
from hexjourney.core.draft import Draft, Written
from hexjourney.core.hexes import Bounds, Hex, neighbour
from hexjourney.core.layers import Cells, Chunk
from hexjourney.world.disguise import gm_only_among, outward_values
from hexjourney.world.features import Edge, Feature, MapPath, paths_by_hex
from hexjourney.world.maps import HexMap, LayerName
from hexjourney.world.terrain import BLANK, Terrain
from hexjourney.world.ways import PAVED, spans_by_hex, usable

Stretches = list[tuple[Hex, ...]]
# Two neighbouring hexes, or the two ends of a hex's side.
Segment = frozenset[Hashable]
_OUTSIDE = "outside"
_DISGUISED: tuple[LayerName, ...] = ("terrain", "danger")


def _running_through(segments: Collection[Segment], ends: Iterable[Hashable]) -> set[Segment]:
    """The segments that lie on some way from one of the ends to another."""
    if not segments:
        return set()
    import networkx as nx

    network: nx.Graph[Hashable] = nx.Graph()
    network.add_edges_from((one, other) for one, other in segments)
    network.add_edges_from((_OUTSIDE, end) for end in ends)
    # Such a way makes a loop with the outside.
    loops = [nodes for nodes in nx.biconnected_components(network) if _OUTSIDE in nodes]
    return {frozenset(pair) for nodes in loops for pair in network.subgraph(nodes).edges}


def cut_paths(campaign: Campaign, hex_map: HexMap, found: Collection[str]) -> dict[str, Stretches]:
    """For each path that enters a GM-only hex, by id, the stretches that may be shown."""
    by_hex = paths_by_hex(campaign, hex_map.id)
    secret = gm_only_among(campaign, hex_map, by_hex)
    paths = {path.id: path for at in secret for path in by_hex[at]}
    through: dict[str, set[Segment]] = {}
    for kind in PAVED:
        roads = [path for path in paths.values() if path.kind == kind and usable(path, found)]
        steps = {frozenset(step) for road in roads for step in pairwise(road.hexes) if step[0] != step[1]}
        inside = [step for step in steps if step & secret]
        through[kind] = _running_through(inside, {at for step in inside for at in step - secret})

    def stretches(path: MapPath) -> Stretches:
        if path.kind not in PAVED:
            # A river may rise or end anywhere, so its end points to nothing.
            return [] if secret.issuperset(path.hexes) else [path.hexes]
        kept = through[path.kind]
        runs = groupby(pairwise(path.hexes), lambda step: secret.isdisjoint(step) or frozenset(step) in kept)
        shown = [list(run) for is_shown, run in runs if is_shown]
        return [(run[0][0], *(end for _, end in run)) for run in shown]

    return {id: stretches(path) for id, path in paths.items()}


def hidden_edges(campaign: Campaign, hex_map: HexMap) -> set[str]:
    """The ids of the cliffs and walls that stand between two GM-only hexes, and do not run through."""
    if not campaign.tagged(Chunk, hex_map.layer("secret")):
        return set()
    edges = campaign.tagged(Edge, hex_map.id)
    secret = gm_only_among(campaign, hex_map, [at for edge in edges for at in _parted(edge)])
    touching = [edge for edge in edges if not secret.isdisjoint(_parted(edge))]
    inside = {edge.id: _corners(edge) for edge in touching if secret.issuperset(_parted(edge))}
    ends = {corner for edge in touching if edge.id not in inside for corner in _corners(edge)}
    through = _running_through(set(inside.values()), ends)
    return {id for id, segment in inside.items() if segment not in through}


def _parted(edge: Edge) -> tuple[Hex, Hex]:
    return edge.hex, neighbour(edge.hex, edge.side)


def _corners(edge: Edge) -> Segment:
    """An edge's two ends, each as the three hexes that meet there."""
    return frozenset(frozenset((*_parted(edge), neighbour(edge.hex, (edge.side + turn) % 6))) for turn in (-1, 1))


@lru_cache(maxsize=2)
def _outward_layer(hex_map: HexMap, name: LayerName, area: Bounds, chunks: tuple[Chunk, ...]) -> Cells:
    """Work out a disguise from just the chunks that it rests on, since those of knowledge change with every step."""
    return outward_values(Snapshot(chunks), hex_map, name, area)


def land_for_routes(campaign: Campaign, map_id: str, boat: bool, found: frozenset[str]) -> Campaign | None:
    """The campaign as if each disguise were true, so that a party's course bends for nothing that is GM-only.

    Walls and water that would stop the party stay, since running into them would tell it more than going round.
    It is None for a map with no GM-only hex.
    """
    changes = _disguises(campaign, map_id, boat, found)
    if changes is None:
        return None
    land = Draft(campaign)
    land.write_all(changes)
    return land


@derived
def _disguises(campaign: Campaign, map_id: str, boat: bool, found: frozenset[str]) -> Written | None:
    hex_map = campaign.get(HexMap, map_id)
    area = layers.stored_area(campaign, hex_map.layer("secret")).overlap(hex_map.bounds)
    if not (area.columns and area.rows):
        return None
    draft = Draft(campaign)
    terrains = [BLANK, *(campaign.find(Terrain, swatch.terrain) or BLANK for swatch in hex_map.palette)]
    true = layers.read(campaign, hex_map.layer("terrain"), area)
    passable = np.array([boat or not terrain.water for terrain in terrains])[true]
    secret = campaign.tagged(Chunk, hex_map.layer("secret"))
    for name, where in zip(_DISGUISED, (passable, None), strict=True):
        chunks = (*secret, *campaign.tagged(Chunk, hex_map.layer(name)))
        layers.write(draft, hex_map.layer(name), area, _outward_layer(hex_map, name, area, chunks), where)
    for id, stretches in cut_paths(campaign, hex_map, found).items():
        path = campaign.get(MapPath, id)
        if usable(path, found) and stretches != [path.hexes]:
            draft.delete(MapPath, id)
            for number, hexes in enumerate(stretches):
                draft.put(path.but(id=f"{id}/{number}", hexes=hexes, visibility="open"))
    for id in hidden_edges(campaign, hex_map):
        if campaign.get(Edge, id).kind != "wall":
            draft.delete(Edge, id)
    spans = spans_by_hex(campaign, map_id)
    for at in gm_only_among(campaign, hex_map, spans):
        for span in spans[at]:
            draft.delete(Feature, span.id)
    return draft.written
