"""What roads, rivers, cliffs and their kin mean for one step from hex to hex."""

from collections.abc import Container
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.hexes import Hex, neighbour, opposite, side_towards
from hexjourney.core.records import HouseRules, Ref
from hexjourney.world.features import Edge, Feature, MapPath, PathKind

Step = tuple[Hex, int]
# The kinds of path that a party can follow, best first.
FOLLOWED: tuple[PathKind, ...] = ("road", "trail", "river", "canyon")
PAVED = ("road", "trail")


class WayRules(HouseRules):
    KIND: ClassVar[str] = "way_rules"
    TITLE: ClassVar[str] = "Rivers and barriers"
    ford: int = Field(3, ge=0, le=20, title="A ford or trail lowers a crossing's TN by")
    descent: int = Field(2, ge=0, le=20, title="Going down a cliff lowers its TN by")
    river_obstacle: Annotated[str, Ref("obstacle")] = Field("river_ford", title="Obstacle for crossing a river")
    cliff_obstacle: Annotated[str, Ref("obstacle")] = Field("cliff", title="Obstacle for a cliff or a canyon")


class Barrier(NamedTuple):
    """Something across the way. `ease` lowers its obstacle's TN; a wall with no obstacle cannot be passed."""

    kind: Literal["river", "canyon", "border", "cliff", "wall"]
    name: str
    obstacle: str = ""
    ease: int = 0


@derived
def path_sides(campaign: Campaign, map_id: str) -> dict[Hex, dict[int, list[MapPath]]]:
    """For each hex, the paths that leave by each of its sides."""
    sides: dict[Hex, dict[int, list[MapPath]]] = {}
    for path in campaign.tagged(MapPath, map_id):
        for start, end in zip(path.hexes, path.hexes[1:], strict=False):
            if start != end:
                side = side_towards(start, end)
                sides.setdefault(start, {}).setdefault(side, []).append(path)
                sides.setdefault(end, {}).setdefault(opposite(side), []).append(path)
    return sides


@derived
def edges_by_step(campaign: Campaign, map_id: str) -> dict[Step, Edge]:
    found = {}
    for edge in sorted(campaign.tagged(Edge, map_id), key=lambda edge: edge.kind == "wall"):
        found[edge.hex, edge.side] = found[neighbour(edge.hex, edge.side), opposite(edge.side)] = edge
    return found


@derived
def spans_by_hex(campaign: Campaign, map_id: str) -> dict[Hex, list[Feature]]:
    """The bridges and fords in each hex."""
    found: dict[Hex, list[Feature]] = {}
    for feature in campaign.tagged(Feature, map_id):
        if feature.icon in ("bridge", "ford"):
            found.setdefault(feature.hex, []).append(feature)
    return found


def usable(thing: MapPath | Feature, found: Container[str]) -> bool:
    """Whether a party can use a road or ford: a hidden one only once it is found."""
    return thing.visibility in ("landmark", "open") or thing.id in found


def way_along(campaign: Campaign, map_id: str, at: Hex, side: int, found: Container[str]) -> PathKind | None:
    """The best kind of path that leaves a hex by this side."""
    sides = path_sides(campaign, map_id).get(at)
    if not sides or side not in sides:
        return None
    kinds = [path.kind for path in sides[side] if usable(path, found)]
    return next((kind for kind in FOLLOWED if kind in kinds), None)


def kinds_in(campaign: Campaign, map_id: str, at: Hex) -> set[PathKind]:
    sides = path_sides(campaign, map_id).get(at)
    return {path.kind for paths in sides.values() for path in paths} if sides else set()


def passes(edge: Edge, way: PathKind | None) -> bool:
    """Whether a way leads freely past a wall or cliff.

    A road or trail has its gate or ramp, unless the edge names an obstacle. A trail climbs any cliff.
    """
    return (way in PAVED and not edge.obstacle) or (way == "trail" and edge.kind == "cliff")


def _divides(cuts: set[int], entered: int, leaving: int) -> bool:
    """Whether lines from the centre to these sides part the two others. Following a line crosses nothing."""
    if entered in cuts or leaving in cuts:
        return False
    between = {(entered + turn) % 6 for turn in range(1, (leaving - entered) % 6)}
    return bool(cuts & between and cuts - between)


def barriers(
    campaign: Campaign, map_id: str, at: Hex, entered: int | None, side: int, boat: bool, found: Container[str]
) -> list[Barrier]:
    """What stands between the side by which a party entered a hex and the next hex, in order."""
    sides = path_sides(campaign, map_id).get(at)
    edge = edges_by_step(campaign, map_id).get((at, side))
    if not (sides or edge):
        return []
    rules = campaign.settings(WayRules)
    way = way_along(campaign, map_id, at, side, found)
    met = []
    if sides and entered is not None:
        helps = {way, way_along(campaign, map_id, at, entered, found)}
        aids = {span.icon for span in spans_by_hex(campaign, map_id).get(at, ()) if usable(span, found)}
        bridged = "bridge" in aids or "road" in helps
        ease = rules.ford if "ford" in aids or "trail" in helps else 0
        crossings = [Barrier("border", "a border")]
        if not bridged:
            crossings.append(Barrier("canyon", "a canyon", rules.cliff_obstacle, ease))
        if not (bridged or boat):
            crossings.append(Barrier("river", "a river", rules.river_obstacle, ease))
        for barrier in crossings:
            cuts = {cut: path for cut, paths in sides.items() for path in paths if path.kind == barrier.kind}
            if _divides(set(cuts), entered, side):
                named = next((path.name for path in cuts.values() if path.name), barrier.name)
                met.append(barrier._replace(name=named))
    if edge and not passes(edge, way):
        if edge.kind == "wall":
            met.append(Barrier("wall", "a wall", edge.obstacle))
        else:
            ease = rules.descent if edge.hex == at else 0
            met.append(Barrier("cliff", "a cliff", edge.obstacle or rules.cliff_obstacle, ease))
    return met
