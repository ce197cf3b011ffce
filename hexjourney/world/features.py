"""What stands on a map: features, labels, paths, edges, regions and keys."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.hexes import Hex
from hexjourney.core.moves import Visibility as Visibility
from hexjourney.core.records import Prose, Record, Ref
from hexjourney.core.rulebook_numbers import Extensible
from hexjourney.text.identity import MarkedText
from hexjourney.world.terrain import Colour

PathKind = Literal["river", "road", "trail", "border", "canyon"]


class OnMap(Record):
    """A record that belongs to a map, and is tagged by it."""

    map: Annotated[str, Ref("map")]

    @property
    def tag(self) -> str:
        return self.map


class Feature(OnMap):
    """A place or a thing in one hex, shown by an icon.

    `icon` names shipped art. The icons "bridge" and "ford" also ease a river crossing.
    """

    KIND: ClassVar[str] = "feature"
    hex: Hex
    icon: str
    picture: Annotated[str, Ref("picture")] = ""
    name: str = ""
    source: str = ""
    visibility: Visibility = "open"
    tn: int = Field(8, ge=0, le=99, title="TN to find")


class Label(OnMap):
    """Free text, `dx` and `dy` hex radii from the centre of its hex."""

    KIND: ClassVar[str] = "label"
    hex: Hex
    text: str
    size: Literal["small", "medium", "large"] = "small"
    dx: float = 0
    dy: float = 0
    secret: bool = False


class MapPath(OnMap):
    """A road, river or other line through the centres of adjacent `hexes`.

    `waypoints` are the ones that the GM placed.
    """

    KIND: ClassVar[str] = "path"
    kind: PathKind
    hexes: tuple[Hex, ...] = Field(min_length=2)
    waypoints: tuple[Hex, ...] = ()
    name: str = ""
    source: str = ""
    visibility: Visibility = "open"
    tn: int = Field(8, ge=0, le=99, title="TN to find")


class Edge(OnMap):
    """A barrier on one side of a hex. A cliff drops away from `hex`."""

    KIND: ClassVar[str] = "edge"
    hex: Hex
    side: int = Field(ge=0, le=5)
    kind: Literal["cliff", "wall"]
    obstacle: Annotated[str, Ref("obstacle")] = ""


class Region(OnMap):
    """A named area: the hexes where the map's region layer holds its number."""

    KIND: ClassVar[str] = "region"
    number: int = Field(ge=1, le=32767)
    name: str
    colour: Colour = "#a8743f"
    table: Annotated[str, Ref("table")] = Field("", title="Encounter table")


class HexKey(Extensible, OnMap, MarkedText):
    """The GM's notes on one hex, in Markdown. Its id is the hex's `place_id`."""

    KIND: ClassVar[str] = "key"
    HOST: ClassVar[str] = "key"
    hex: Hex
    title: str = ""
    text: Annotated[str, Prose] = ""
    table: Annotated[str, Ref("table")] = Field("", title="Encounter table")

    def __hash__(self) -> int:
        """Leave out the table of line ids, which cannot be hashed."""
        return hash((self.id, self.text))


@derived
def features_by_hex(campaign: Campaign, map_id: str) -> dict[Hex, list[Feature]]:
    found: dict[Hex, list[Feature]] = {}
    for feature in campaign.tagged(Feature, map_id):
        found.setdefault(feature.hex, []).append(feature)
    return found


@derived
def paths_by_hex(campaign: Campaign, map_id: str) -> dict[Hex, list[MapPath]]:
    found: dict[Hex, list[MapPath]] = {}
    for path in campaign.tagged(MapPath, map_id):
        for at in dict.fromkeys(path.hexes):
            found.setdefault(at, []).append(path)
    return found
