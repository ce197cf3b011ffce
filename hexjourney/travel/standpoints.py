"""What one party knows of the things in one place, lost or not."""

from collections.abc import Iterable

from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.travel.knowledge import UNKNOWN, ThingGrade, grade_at, grade_so_far, knowledge_of
from hexjourney.travel.party import Party
from hexjourney.world.disguise import is_open
from hexjourney.world.features import Visibility
from hexjourney.world.maps import HexMap

_KNOWN: tuple[ThingGrade, ...] = ("seen", "visited")


class Standpoint:
    """What a party knows of some hexes.

    It holds the party's knowledge as it was when this was made. Nothing in a GM-only hex counts as known.
    """

    def __init__(self, campaign: Campaign, party: Party, map_id: str, hexes: Iterable[Hex]) -> None:
        self.known = knowledge_of(campaign, party.id, map_id)
        self.is_open = False
        self._mapped = UNKNOWN
        self._sighted = UNKNOWN
        hex_map = campaign.find(HexMap, map_id)
        for at in hexes:
            if hex_map and is_open(campaign, hex_map, at):
                self.is_open = True
                self._mapped = max(self._mapped, grade_at(campaign, party.id, hex_map, at))
                self._sighted = max(self._sighted, grade_so_far(campaign, party, hex_map, at))

    def grade_of(self, id: str, visibility: Visibility) -> ThingGrade:
        return self.known.grade_of(id, visibility, self._sighted, sighted=True) if self.is_open else "unknown"

    def knows(self, id: str, visibility: Visibility) -> bool:
        return self.grade_of(id, visibility) in _KNOWN

    def has_placed(self, id: str, visibility: Visibility) -> bool:
        """Tell whether the party knows a thing from a time when it was not lost."""
        return self.known.grade_of(id, visibility, self._mapped) in _KNOWN
