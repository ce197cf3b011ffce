"""The points of the compass, as keys and as buttons."""

from typing import NamedTuple

from hexjourney.ui.workspace import Workspace
from hexjourney.world.maps import HexMap


class CompassPoint(NamedTuple):
    """The key and the button for one direction. `square` is its row and column among nine."""

    key: str
    icon: str
    square: tuple[int, int]


# The keys lie on the keyboard as the points do on a compass.
COMPASS = {
    "north": CompassPoint("W", "arrow-up-bold", (0, 1)),
    "north-east": CompassPoint("E", "arrow-top-right-thick", (0, 2)),
    "east": CompassPoint("D", "arrow-right-bold", (1, 2)),
    "south-east": CompassPoint("C", "arrow-bottom-right-thick", (2, 2)),
    "south": CompassPoint("X", "arrow-down-bold", (2, 1)),
    "south-west": CompassPoint("Z", "arrow-bottom-left-thick", (2, 0)),
    "west": CompassPoint("A", "arrow-left-bold", (1, 0)),
    "north-west": CompassPoint("Q", "arrow-top-left-thick", (0, 0)),
}


def sides_by_name(workspace: Workspace) -> dict[str, int]:
    """The sides of a hex on the party's map, by their points of the compass."""
    party = workspace.party
    hex_map = workspace.campaign.find(HexMap, party.map) if party else None
    return {hex_map.layout.side_name(side): side for side in range(6)} if hex_map else {}
