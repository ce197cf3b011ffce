"""A note, in a draft, that a thing which a party can know has been moved or copied."""

from typing import Literal, NamedTuple

from hexjourney.core.hexes import Hex

# A landmark is seen from afar, an open thing on arrival, a hidden one by Awareness against its TN,
# and a secret one only when the GM reveals it.
Visibility = Literal["landmark", "open", "hidden", "secret"]


class Placement(NamedTuple):
    """Where a thing stands. One with no `visibility`, such as a road, is known only as far as its hexes are."""

    id: str
    map: str
    hexes: tuple[Hex, ...] = ()
    visibility: Visibility | None = None


class Move(NamedTuple):
    old: Placement
    new: Placement
    copied: bool = False
