"""Drawing cliffs and walls along the sides of hexes."""

from collections.abc import Sequence
from typing import Literal

from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, Layout, Point, neighbour, opposite
from hexjourney.world.features import Edge
from hexjourney.world.maps import HexMap
from hexjourney.world.obstacles import Obstacle

HexSide = tuple[Hex, int]


def ends_of(layout: Layout, side: HexSide) -> tuple[Point, Point]:
    corners = layout.corners(side[0])
    return corners[side[1]], corners[(side[1] + 1) % 6]


def other_face(side: HexSide) -> HexSide:
    return neighbour(*side), opposite(side[1])


def sides_onward(side: HexSide) -> list[HexSide]:
    """List the two sides that carry on clockwise from this one, with the same ground on their right."""
    at, number = side
    return [(at, (number + 1) % 6), (neighbour(at, number + 1), (number - 1) % 6)]


def sides_backward(side: HexSide) -> list[HexSide]:
    return [other_face(each) for each in sides_onward(other_face(side))]


def reversed_edge(edge: Edge) -> Edge:
    """Give the same edge as its other hex has it, which for a cliff swaps the high side and the low."""
    at, side = other_face((edge.hex, edge.side))
    return edge.but(hex=at, side=side)


def toggle_edges(draft: Draft, hex_map: HexMap, kind: Literal["cliff", "wall"], sides: Sequence[HexSide]) -> None:
    """Put an edge of this kind on each side, or take it off them all if the first already has one."""
    standing = {(edge.hex, edge.side): edge for edge in draft.tagged(Edge, hex_map.id)}
    standing |= {other_face(side): edge for side, edge in standing.items()}
    first = standing.get(sides[0])
    removing = first is not None and first.kind == kind
    obstacle = "cliff" if kind == "cliff" and draft.find(Obstacle, "cliff") else ""
    for at, side in dict.fromkeys(sides):
        old = standing.get((at, side))
        if old and old.kind == kind:
            if removing:
                draft.delete(Edge, old.id)
        elif not removing:
            if old:
                draft.delete(Edge, old.id)
            if hex_map.holds(at):
                draft.put(Edge(id=draft.new_id(), map=hex_map.id, hex=at, side=side, kind=kind, obstacle=obstacle))
