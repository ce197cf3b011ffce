"""Which hexes are on a party's own map, and where it has drawn them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.hexes import Hex
from hexjourney.core.layers import Cells
from hexjourney.travel.knowledge import UNKNOWN, VISITED, Sighting, knowledge_layer, knowledge_of
from hexjourney.travel.party import Party
from hexjourney.world.disguise import is_open
from hexjourney.world.features import Visibility
from hexjourney.world.maps import HexMap

T = TypeVar("T")


class ChartSpot(NamedTuple):
    """The hex `true`, as the party has it at `drawn`. `sighted` means that it was seen while lost."""

    drawn: Hex
    true: Hex
    grade: int
    sighted: bool = False


class Chart:
    """The land that a party has mapped.

    `grades` covers `area`, and holds what was learnt while the party knew its place. A GM-only hex is charted like any
    other, since a gap would point to it, but nothing that stands in it is. A lost party's sightings fill only blanks: a
    hex that changed before their eyes would tell them that they are lost.
    """

    def __init__(self, campaign: Campaign, party_id: str, hex_map: HexMap, all_land: bool) -> None:
        self.map = hex_map
        self.knowledge = knowledge_of(campaign, party_id, hex_map.id)
        if all_land:
            self.knowledge = self.knowledge.but(unseen=())
        layer = knowledge_layer(party_id, hex_map.id)
        self.area = hex_map.bounds if all_land else layers.stored_area(campaign, layer).overlap(hex_map.bounds)
        self.grades = layers.read(campaign, layer, self.area).clip(VISITED if all_land else UNKNOWN)
        self.sightings = [] if all_land else [seen for seen in self.knowledge.sightings if hex_map.holds(seen.true)]
        self._secret = layers.read(campaign, hex_map.layer("secret"), self.area) != 0
        self._secret_sights = {seen.true for seen in self.sightings if not is_open(campaign, hex_map, seen.true)}
        self.fillings: dict[Hex, Sighting] = {}
        for seen in self.sightings:
            if not self.grade(seen.believed):
                self.fillings.setdefault(seen.believed, seen)

    def grade(self, at: Hex) -> int:
        column, row = self.map.layout.to_grid(*at)
        held = self.area.holds(column, row)
        return self.grades.item(row - self.area.top, column - self.area.left) if held else UNKNOWN

    def grid_of(self, hexes: Iterable[Hex]) -> tuple[NDArray[Any], NDArray[Any]]:
        q, r = np.fromiter(chain.from_iterable(hexes), np.int64).reshape(-1, 2).T
        return self.map.layout.to_grid(q, r)

    def _grades_of(self, hexes: Iterable[Hex], gm_only: bool) -> Cells:
        columns, rows = self.grid_of(hexes)
        columns, rows = columns - self.area.left, rows - self.area.top
        held = (columns >= 0) & (columns < self.area.columns) & (rows >= 0) & (rows < self.area.rows)
        grades = np.zeros(len(held), np.int16)
        cells = rows[held], columns[held]
        grades[held] = self.grades[cells] * (gm_only | ~self._secret[cells])
        return grades

    def contents(self, by_hex: Mapping[Hex, Iterable[T]], *, gm_only: bool = False) -> Iterator[tuple[ChartSpot, T]]:
        """Whatever stands in the charted hexes, known or not. True places come before sightings.

        `gm_only` takes in GM-only hexes, for things that only pass through them.
        """
        hexes = list(by_hex)
        grades = self._grades_of(by_hex, gm_only)
        charted = np.flatnonzero(grades)
        spots = [
            ChartSpot(hexes[n], hexes[n], grade)
            for n, grade in zip(charted.tolist(), grades[charted].tolist(), strict=True)
        ]
        sightings = (seen for seen in self.sightings if gm_only or seen.true not in self._secret_sights)
        spots += [ChartSpot(*seen, sighted=True) for seen in sightings if seen.true in by_hex]
        return ((spot, thing) for spot in spots for thing in by_hex[spot.true])

    def has_ground(self, spot: ChartSpot) -> bool:
        """Whether the terrain drawn at this spot is its own."""
        filling = self.fillings.get(spot.drawn)
        return not spot.sighted or (filling is not None and filling.true == spot.true)

    def knows(self, id: str, visibility: Visibility, spot: ChartSpot) -> bool:
        """Whether a thing is on the party's map. A rumour is not enough to put a thing on the map."""
        return self.knowledge.grade_of(id, visibility, spot.grade, sighted=spot.sighted) in ("seen", "visited")


@derived
def chart_of(campaign: Campaign, party_id: str, map_id: str, all_land: bool) -> Chart:
    return Chart(campaign, party_id, campaign.get(HexMap, map_id), all_land)


def as_drawn(campaign: Campaign, party: Party, at: Hex) -> Hex:
    """Where a hex of the GM's map is on the party's own."""
    if at == party.hex:
        return party.supposed
    chart = chart_of(campaign, party.id, party.map, False)
    return at if chart.grade(at) else next((seen.believed for seen in chart.sightings if seen.true == at), at)
