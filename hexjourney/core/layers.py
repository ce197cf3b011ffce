"""Bulk layers: one small number a hex, kept as sparse chunks and addressed by column and row."""

import zlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Bounds
from hexjourney.core.records import Record

SIDE = 64
Cells = NDArray[np.int16]
Mask = NDArray[np.bool_]
_STORED = np.dtype("<i2")


class Chunk(Record):
    """A square of one layer, with the id `LAYER@X,Y`. A chunk of zeros is not stored."""

    KIND: ClassVar[str] = "chunk"
    packed: bytes

    @property
    def tag(self) -> str:
        return self.id.rpartition("@")[0]

    @cached_property
    def cells(self) -> Cells:
        raw = zlib.decompressobj().decompress(self.packed, SIDE * SIDE * _STORED.itemsize)
        return np.frombuffer(raw, _STORED).reshape(SIDE, SIDE)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chunk) and (self.id, self.packed) == (other.id, other.packed)

    def __hash__(self) -> int:
        return hash((self.id, self.packed))


def chunk_area(chunk_id: str) -> tuple[str, Bounds]:
    """The layer that a chunk belongs to, and the hexes that it covers."""
    layer, _, place = chunk_id.rpartition("@")
    x, y = map(int, place.split(","))
    return layer, Bounds(x * SIDE, y * SIDE, SIDE, SIDE)


def stored_area(campaign: Campaign, layer: str) -> Bounds:
    """An area outside which the layer is all zeros."""
    squares = [chunk_area(chunk.id)[1] for chunk in campaign.tagged(Chunk, layer)]
    if not squares:
        return Bounds(0, 0, 0, 0)
    return Bounds.around(
        (x for square in squares for x in (square.left, square.right - 1)),
        (y for square in squares for y in (square.top, square.bottom - 1)),
    )


def _chunks(layer: str, area: Bounds) -> Iterator[tuple[str, Bounds]]:
    for y in range(area.top // SIDE, (area.bottom - 1) // SIDE + 1):
        for x in range(area.left // SIDE, (area.right - 1) // SIDE + 1):
            yield f"{layer}@{x},{y}", Bounds(x * SIDE, y * SIDE, SIDE, SIDE)


def cell(campaign: Campaign, layer: str, column: int, row: int) -> int:
    chunk = campaign.find(Chunk, f"{layer}@{column // SIDE},{row // SIDE}")
    return 0 if chunk is None else chunk.cells.item(row % SIDE, column % SIDE)


def read(campaign: Campaign, layer: str, area: Bounds) -> Cells:
    """Read a layer into a new array over `area`."""
    cells = np.zeros((area.rows, area.columns), np.int16)
    for chunk_id, square in _chunks(layer, area):
        if chunk := campaign.find(Chunk, chunk_id):
            part = area.overlap(square)
            cells[area.slices(part)] = chunk.cells[square.slices(part)]
    return cells


class Assembler:
    """Joins a layer's chunks into a new array. It starts from its last one, so a stroke costs only its own chunks."""

    def __init__(self, area: Bounds) -> None:
        self._area = area
        self._last: tuple[Mapping[str, Chunk], Cells] = {}, np.zeros((area.rows, area.columns), np.int16)

    def assemble(self, chunks: Mapping[str, Chunk]) -> Cells:
        old_chunks, old_cells = self._last
        cells = old_cells.copy()
        for id in old_chunks.keys() | chunks.keys():
            chunk = chunks.get(id)
            if chunk is old_chunks.get(id):
                continue
            square = chunk_area(id)[1]
            part = self._area.overlap(square)
            if part.columns and part.rows:
                cells[self._area.slices(part)] = chunk.cells[square.slices(part)] if chunk else 0
        self._last = chunks, cells
        return cells


def write(draft: Draft, layer: str, area: Bounds, values: NDArray[Any] | int, where: Mask | None = None) -> None:
    """Set the cells of `area`, or those of them that `where` marks. Unchanged chunks are not written."""
    for chunk_id, square in _chunks(layer, area):
        part = area.overlap(square)
        given = area.slices(part)
        if where is not None and not where[given].any():
            continue
        old = draft.find(Chunk, chunk_id)
        cells = old.cells.copy() if old else np.zeros((SIDE, SIDE), _STORED)
        new = values[given] if isinstance(values, np.ndarray) else values
        np.copyto(cells[square.slices(part)], new, "unsafe", True if where is None else where[given])
        if not cells.any():
            if old:
                draft.delete(Chunk, chunk_id)
        elif old is None or not np.array_equal(cells, old.cells):
            draft.put(Chunk(id=chunk_id, packed=zlib.compress(cells.tobytes(), 1)))


def raise_cells(draft: Draft, layer: str, values: Mapping[tuple[int, int], int]) -> None:
    """Raise a few scattered cells, by column and row, to at least these values."""
    squares: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
    for (column, row), value in values.items():
        squares.setdefault((column // SIDE, row // SIDE), []).append((row % SIDE, column % SIDE, value))
    for (x, y), wanted in squares.items():
        chunk_id = f"{layer}@{x},{y}"
        old = draft.find(Chunk, chunk_id)
        cells = old.cells if old else np.zeros((SIDE, SIDE), _STORED)
        if higher := [(row, column, value) for row, column, value in wanted if cells.item(row, column) < value]:
            cells = cells.copy()
            for row, column, value in higher:
                cells[row, column] = value
            draft.put(Chunk(id=chunk_id, packed=zlib.compress(cells.tobytes(), 1)))


def clear(draft: Draft, layer: str) -> None:
    for chunk in draft.tagged(Chunk, layer):
        draft.delete(Chunk, chunk.id)
