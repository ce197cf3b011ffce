"""Reading Hexographer's .hxm."""

import re
from collections.abc import Iterator

import numpy as np

from hexjourney.core.errors import Refusal
from hexjourney.importers.bids import Bid, SourceFile
from hexjourney.importers.found import FoundMap, Source
from hexjourney.importers.limits import MAX_TERRAINS, check_count
from hexjourney.importers.readers import inkwell
from hexjourney.world.maps import Numbering, check_size

HEADER = re.compile(r"(\d{1,9}),(\d{1,9}),([^\n]{0,200})Hexographer")
_POINT = re.compile(r"(-?[\d.]+(?:E-?\d+)?),(-?[\d.]+(?:E-?\d+)?)")


class HexographerReader:
    def bids(self, file: SourceFile) -> Iterator[Bid]:
        def read() -> Source:
            return Source(file.name, [read_hexographer(file.text, file.name)])

        if file.syntax == "text" and HEADER.match(file.text):
            yield Bid("a Hexographer map", ["map"], read, signed=True)


def read_hexographer(text: str, name: str) -> FoundMap:
    header = HEADER.match(text)
    assert header is not None
    columns = int(header[1])
    rows = int(header[2])
    style = header[3].lower()
    if "square" in style:
        raise Refusal("It has a square grid, and only hex maps can be imported.")
    check_size(columns, rows)
    preamble, _, body = text.partition("\nhexes")
    numbering, *lines = body.split("\n")

    numbers: dict[str, int] = {}
    cells: list[int] = []
    others: list[tuple[int, list[str]]] = []
    for line in lines:
        if "\thasfeatures:" in line:
            cells.append(numbers.setdefault(line.partition("\t")[0].strip(), len(numbers) + 1))
        elif line.strip():
            others.append((len(cells) - 1, [field.strip() for field in line.split("\t")]))
    if len(cells) != columns * rows:
        raise Refusal(f"It is truncated or damaged: it holds {len(cells):,} of its {columns} x {rows} hexes.")
    check_count(len(numbers), MAX_TERRAINS, "different terrains")

    # After the font come the order, the position, the padding, the separator and the first column and row.
    fields = numbering.split("\t")
    first = (int(fields[9]), int(fields[10])) if len(fields) > 10 else (0, 0)
    layout, bounds = inkwell.grid("rows" not in style, first, columns, rows)
    terrains = [inkwell.stock_terrain(terrain) for terrain in numbers]
    found = FoundMap(name, layout, bounds, np.array(cells, np.int16).reshape(columns, rows).T, terrains)
    if len(fields) > 8:
        found.numbering = Numbering(separator=fields[8][:3], row_first=fields[5].startswith("Row"))
    if scale := re.search(r"^scale\t.*", preamble, re.MULTILINE):
        found.wheel = inkwell.scale(scale[0])
    symbols = set(re.findall(r"^terrain_template\t([^\t\n]+)", preamble, re.MULTILINE))
    for index, parts in others:
        _add(found, index, parts, symbols)
    found.left.add("Each hex's elevation")
    return found


def _add(found: FoundMap, index: int, fields: list[str], symbols: set[str]) -> None:
    """Add a drawn line, or a feature, which follows its hex and is named for one of the file's own templates."""
    values = [field.rpartition(":")[2] for field in fields]
    symbol = next((value for value in values if value in symbols), None)
    if fields[0] == "Line" and len(fields) > 1:
        points = [inkwell.point(found, float(at[1]), float(at[2])) for at in map(_POINT.fullmatch, fields) if at]
        found.add_line(points, fields[1])
    elif symbol and index >= 0 and fields[0].lower() not in ("text", "note"):
        column, row = divmod(index, found.bounds.rows)
        found.add_feature(found.layout.hex(column + found.bounds.left, row + found.bounds.top), symbol)
    else:
        found.left.add("Lines of a kind that is not understood", " ".join(fields))
