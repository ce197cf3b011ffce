"""What Worldographer and Hexographer, both by Inkwell Ideas, have in common."""

import re

from hexjourney.core.hexes import SQRT3, Bounds, Layout, Point
from hexjourney.importers.found import FoundMap, SourceTerrain
from hexjourney.importers.vocabulary import plain_words


def grid(flat: bool, first: tuple[int, int], columns: int, rows: int) -> tuple[Layout, Bounds]:
    """Give the layout and the bounds of a map.

    The second column (or row) is always the shifted one, whatever number the GM starts from.
    """
    start = first[0] if flat else first[1]
    return Layout("flat" if flat else "pointy", "even" if start % 2 else "odd"), Bounds(*first, columns, rows)


def point(found: FoundMap, x: float, y: float) -> Point:
    """Convert a point from the programs' units, in which every hex fills a box 300 square, to hex radii."""
    left, top = found.layout.centre(found.layout.hex(found.bounds.left, found.bounds.top))
    width, height = (2, SQRT3) if found.layout.flat else (SQRT3, 2)
    return left + (x - 150) / 300 * width, top + (y - 150) / 300 * height


def stock_terrain(name: str) -> SourceTerrain:
    blank = plain_words(name) in ("blank", "border only", "empty")
    return SourceTerrain(name, name, name.rpartition("/")[2], blank=blank)


def scale(text: str) -> str:
    """Read a map's scale: `6 miles` from `1 Hex = 6 miles`, and nothing from the untouched `1 Hex = ? units`."""
    stated = re.search(r"=\s*(\d[^=]{0,30})$", text.strip())
    return stated[1] if stated else ""
