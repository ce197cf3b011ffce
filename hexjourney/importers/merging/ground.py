"""Comparing a file's terrain with that of a map that she has, and painting it there."""

from collections.abc import Iterator, Mapping

import numpy as np

from hexjourney.core import layers
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.importers.found import FoundMap, SourceTerrain
from hexjourney.importers.placing import ICY_TI, UNPAINTED, chosen_terrain, guesses
from hexjourney.importers.vocabulary import plain_words
from hexjourney.world.maps import HexMap, Swatch, palette_number
from hexjourney.world.terrain import Terrain


class GroundComparison:
    """Compares the terrain of an imported map with that of hers.

    Over the file's bounds, `lacking` marks the hexes that only it paints, and `differing` where the two disagree.
    """

    def __init__(self, draft: Draft, found: FoundMap, hex_map: HexMap, choices: Mapping[str, str]) -> None:
        self._draft = draft
        self._found = found
        self._map = hex_map
        self._names = {terrain.id: terrain.name for terrain in draft.all(Terrain)}
        # What she made of a source's terrain the last time holds until she chooses anew.
        before = {swatch.source: swatch.terrain for swatch in hex_map.palette if swatch.source}
        self._chosen = guesses(draft, found.terrains)
        self._chosen |= {terrain.kind: before[terrain.name] for terrain in found.terrains if terrain.name in before}
        self._chosen |= choices
        self._asked = set(choices)
        self._hers = layers.read(draft, hex_map.layer("terrain"), found.bounds)
        hers_painted = np.array([False, *(bool(swatch.terrain) for swatch in hex_map.palette)])[self._hers]
        painted = np.array([False, *(self._chosen[each.kind] != UNPAINTED for each in found.terrains)])[found.cells]
        self._painted: layers.Mask = painted
        self.lacking: layers.Mask = painted & ~hers_painted
        width = len(found.terrains) + 1
        pairs = self._hers.astype(np.int64) * width + found.cells
        at_odds = [
            pair for pair in np.unique(pairs[painted & hers_painted]).tolist() if not self._agree(*divmod(pair, width))
        ]
        self.differing = np.isin(pairs, at_odds)

    def _agree(self, swatch_number: int, cell: int) -> bool:
        swatch: Swatch = self._map.palette[swatch_number - 1]
        source: SourceTerrain = self._found.terrains[cell - 1]
        if swatch.terrain == self._chosen[source.kind]:
            return True
        named = plain_words(self._names.get(swatch.terrain, "")) == plain_words(source.kind)
        return source.kind not in self._asked and (named or swatch.source == source.name)

    def newly_secret(self) -> layers.Mask:
        """Mark the hexes that are for the GM only in the file, and not on her map."""
        found = self._found
        if found.secret is None:
            return np.zeros_like(self.lacking)
        open_to_all: layers.Mask = layers.read(self._draft, self._map.layer("secret"), found.bounds) == 0
        return found.secret & open_to_all & self._painted

    def hexes(self, mask: layers.Mask, most: int | None = None) -> Iterator[tuple[tuple[int, int], Hex, str, str]]:
        """Yield each marked cell, its hex, and the names of her terrain and the file's."""
        bounds = self._found.bounds
        for column, row in np.argwhere(mask.T)[:most].tolist():
            number = self._hers[row, column]
            source = self._found.terrains[self._found.cells[row, column] - 1]
            mine = self._names.get(self._map.palette[number - 1].terrain, "") if number else ""
            at = self._map.layout.hex(column + bounds.left, row + bounds.top)
            yield (row, column), at, mine, self._names.get(self._chosen[source.kind], source.kind)

    def paint(self, mask: layers.Mask) -> None:
        """Paint the marked hexes as the file has them. A GM-only hex of hers stays so."""
        draft = self._draft
        found = self._found
        hex_map = self._map
        used = np.unique(found.cells[mask]).tolist()
        sources = [found.terrains[cell - 1] for cell in used]
        chosen = chosen_terrain(draft, sources, self._chosen)
        numbers = np.zeros(len(found.terrains) + 1, np.int16)
        numbers[used] = [palette_number(draft, hex_map.id, chosen[each.kind], each.name) for each in sources]
        layers.write(draft, hex_map.layer("terrain"), found.bounds, numbers[found.cells], mask)
        if found.secret is not None:
            layers.write(draft, hex_map.layer("secret"), found.bounds, 1, found.secret & mask)
        if found.icy is not None:
            layers.write(draft, hex_map.layer("ti"), found.bounds, ICY_TI, found.icy & mask)
