"""Zones, and the links that make a hex's zones a graph."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.hexes import Hex
from hexjourney.core.records import Prose, Ref, Value
from hexjourney.core.rulebook_numbers import Extensible
from hexjourney.world.features import OnMap, Visibility
from hexjourney.world.terrain import Colour, Offset

# The nodes of a hex's graph are its zones' ids and these.
OPEN_GROUND = "open"
SIDES = tuple(f"side{side}" for side in range(6))


class TableChange(Value):
    """Adds a table's entries to the merged table, replaces it, or reweighs the entries that `match` names."""

    how: Literal["add", "replace", "reweigh"] = "add"
    table: Annotated[str, Ref("table")] = ""
    match: str = ""
    factor: float = Field(1, ge=0, le=100)


class Zone(Extensible, OnMap):
    KIND: ClassVar[str] = "zone"
    HOST: ClassVar[str] = "zone"
    name: str = Field(min_length=1)
    hexes: tuple[Hex, ...] = Field(min_length=1)
    notes: Annotated[str, Prose] = ""
    colour: Colour = "#9c4a3c"
    visibility: Visibility = "open"
    tn: int = Field(8, ge=0, le=99, title="TN to find")
    danger: Offset = 0
    ti: Offset = Field(0, title="TI")
    hi: Offset = Field(0, title="HI")
    wi: Offset = Field(0, title="WI")
    haven: bool = False
    bars: tuple[int, ...] = Field((), description="Sides that open ground does not reach: they lead here")
    obstacles: tuple[Annotated[str, Ref("obstacle")], ...] = Field((), title="Static obstacles")
    table_changes: tuple[TableChange, ...] = ()
    cleared: bool = Field(False, description="Its creatures are gone until it is restocked")
    destroyed: bool = False


class Link(Value):
    start: str
    end: str
    one_way: bool = False
    hidden: bool = False
    tn: int = Field(8, ge=0, le=99, title="TN to find")
    obstacle: Annotated[str, Ref("obstacle")] = ""


class ZoneLinks(OnMap):
    """One hex's links, and where its nodes are drawn, in hex radii. Its id is the hex's `place_id`."""

    KIND: ClassVar[str] = "zone_links"
    hex: Hex
    links: tuple[Link, ...] = ()
    spots: dict[str, tuple[float, float]] = {}


@derived
def zones_by_hex(campaign: Campaign, map_id: str) -> dict[Hex, list[Zone]]:
    """List each hex's zones, destroyed ones included."""
    found: dict[Hex, list[Zone]] = {}
    for zone in campaign.tagged(Zone, map_id):
        for at in zone.hexes:
            found.setdefault(at, []).append(zone)
    return found
