"""The generator's working grid. A cell is an index into its flattened arrays.

Only arithmetic that IEEE 754 fixes to the last bit is used (no sines, powers or float sums over an
array), and ties are broken by index, so that every machine makes the same map.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexjourney.core import hexes
from hexjourney.core.hexes import Hex
from hexjourney.core.layers import Mask
from hexjourney.world.generation.recipe import Recipe

Field = NDArray[np.float32]
_ROW_PITCH = math.sqrt(3) / 2


class CellGrid:
    """The shape of a recipe's map: its neighbours, masks and noise."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.bounds = recipe.bounds
        self.layout = recipe.layout
        self.rows = self.bounds.rows
        self.columns = self.bounds.columns
        self.shape = self.rows, self.columns
        self.size = max(6.0, math.sqrt(self.rows * self.columns))
        # How many hexes a wood or a range spans. It grows more slowly than the map, so large maps have more of them.
        self.grain = 1.35 * math.sqrt(self.size) + max(0, self.size - 40) / 24
        self._steps = [self._steps_from(parity) for parity in (0, 1)]
        self._offsets = [[down * self.columns + across for across, down in steps] for steps in self._steps]

    def _steps_from(self, parity: int) -> list[tuple[int, int]]:
        column, row = self.bounds.left + parity, self.bounds.top + parity
        beside = (self.layout.to_grid(*at) for at in hexes.neighbours(self.layout.hex(column, row)))
        return [(x - column, y - row) for x, y in beside]

    def hex(self, cell: int) -> Hex:
        row, column = divmod(cell, self.columns)
        return self.layout.hex(column + self.bounds.left, row + self.bounds.top)

    def on_rim(self, cell: int) -> bool:
        row, column = divmod(cell, self.columns)
        return not (0 < row < self.rows - 1 and 0 < column < self.columns - 1)

    def neighbours(self, cell: int) -> list[int]:
        row, column = divmod(cell, self.columns)
        parity = (column if self.layout.flat else row) & 1
        if 0 < row < self.rows - 1 and 0 < column < self.columns - 1:
            return [cell + offset for offset in self._offsets[parity]]
        return [
            cell + down * self.columns + across
            for across, down in self._steps[parity]
            if 0 <= row + down < self.rows and 0 <= column + across < self.columns
        ]

    def beside(self, values: NDArray[Any]) -> Iterator[NDArray[Any]]:
        """For each side, every hex's neighbour on that side. The rim repeats outwards."""
        padded = np.pad(values, 1, "edge")
        for steps in zip(*self._steps, strict=True):
            even, odd = (padded[1 + y : 1 + y + self.rows, 1 + x : 1 + x + self.columns] for x, y in steps)
            moved = even.copy()
            part = np.s_[:, 1::2] if self.layout.flat else np.s_[1::2]
            moved[part] = odd[part]
            yield moved

    def count(self, mask: Mask) -> NDArray[np.uint8]:
        """How many of each hex's neighbours are marked."""
        total = np.zeros(self.shape, np.uint8)
        for moved in self.beside(mask):
            total += moved
        return total

    def spread(self, mask: Mask, steps: int = 1) -> Mask:
        """Grow a mask by some hexes in every direction."""
        for _ in range(steps):
            mask = mask | (self.count(mask) > 0)
        return mask

    def mark(self, cells: list[int]) -> Mask:
        """A mask of these cells."""
        mask = np.zeros(self.shape, np.bool_)
        mask.flat[cells] = True
        return mask

    def inner(self, margin: int) -> Mask:
        """The hexes at least this far from the rim, or as far as a small map allows."""
        margin = min(margin, (min(self.shape) - 1) // 4)
        return np.pad(np.ones((self.rows - 2 * margin, self.columns - 2 * margin), np.bool_), margin)

    def across(self) -> tuple[Field, Field]:
        """A row of x and a column of y, each from -1 to 1."""
        x, y = ((2 * np.arange(n, dtype=np.float32) + 1) / np.float32(n) - 1 for n in (self.columns, self.rows))
        return x[None, :].astype(np.float32), y[:, None].astype(np.float32)

    def _bits(self, purpose: str) -> np.random.PCG64:
        return np.random.PCG64(self.recipe.random(purpose).getrandbits(64))

    def scatter(self, purpose: str) -> Field:
        """An independent number from 0 to 1 for each hex."""
        return _uniform(self._bits(purpose), *self.shape)

    def noise(self, purpose: str, wavelength: float, roughness: float = 0.5, octaves: int = 8) -> Field:
        """Fractal gradient noise, mostly between -0.5 and 0.5."""
        bits = self._bits(purpose)
        flat = self.layout.flat
        # A pointy map is a flat one transposed: lines of hexes, every other one shifted by half.
        along, lines = (self.rows, self.columns) if flat else (self.columns, self.rows)
        first = self.bounds.left if flat else self.bounds.top
        if self.layout.shifted == "odd":
            first += 1
        shifted = first & 1
        total = np.zeros((along, lines), np.float32)
        weight = 1.0
        for _ in range(octaves):
            start_x, start_y = _uniform(bits, 1, 2)[0].tolist()
            x = start_x + np.arange(lines) * _ROW_PITCH / wavelength
            slopes = [_uniform(bits, int(along / wavelength) + 4, int(x[-1]) + 2) * 2 - 1 for _ in "xy"]
            for parity in (0, 1):
                offset = 0.5 if parity == shifted else 0.0
                y = start_y + (np.arange(along) + offset) / wavelength
                total[:, parity::2] += _octave(slopes, x[parity::2], y, weight)
            wavelength = wavelength / 2.1
            weight = weight * roughness
            if wavelength < 1.8:
                break
        return total if flat else np.ascontiguousarray(total.T)


def _uniform(bits: np.random.PCG64, rows: int, columns: int) -> Field:
    # Only the raw stream is promised to stay the same from one numpy to the next.
    whole = (bits.random_raw(rows * columns) >> np.uint64(40)).astype(np.float32)
    return (whole / np.float32(1 << 24)).reshape(rows, columns)


def _eased(places: NDArray[Any]) -> tuple[NDArray[np.intp], Field, Field]:
    index = places.astype(np.intp)
    part = (places - index).astype(np.float32)
    return index, part, (part * part * (3 - 2 * part)).astype(np.float32)


def _octave(slopes: list[NDArray[Any]], x: NDArray[Any], y: NDArray[Any], weight: float) -> Field:
    """One octave of noise. It is blended along x on the small lattice first, which leaves little for each hex."""
    i, dx, ease = _eased(x)
    level = slopes[0][:, i] * (dx * (1 - ease)) + slopes[0][:, i + 1] * ((dx - 1) * ease)
    tilt = slopes[1][:, i] * (1 - ease) + slopes[1][:, i + 1] * ease
    level = np.ascontiguousarray(level * weight)
    tilt = np.ascontiguousarray(tilt * weight)
    j, dy, ease = _eased(y)
    dy = dy[:, None]
    ease = ease[:, None]
    blended: Field = (level[j] + tilt[j] * dy) * (1 - ease) + (level[j + 1] + tilt[j + 1] * (dy - 1)) * ease
    return blended


def amount_where(mask: Mask, amount: float | Field) -> Field:
    """An amount in the marked hexes, and 0 in the rest."""
    return np.where(mask, np.asarray(amount, np.float32), np.float32(0))


def rank_shares(values: NDArray[Any], among: Mask | None = None) -> Field:
    """The share of hexes (or of those marked) that each value is above.

    Cutting by rank, not by value, is what gives every seed its fair share of each kind of land.
    """
    sample = values[among] if among is not None and among.any() else values.ravel()
    stride = sample.size // 20_000 * 2 + 1
    sample = np.sort(sample[::stride])
    low = float(values.min())
    high = float(values.max())
    bins = 8191
    step = (high - low) / bins or 1.0
    shares = np.searchsorted(sample, low + step * np.arange(bins + 2)) / sample.size
    ranks: Field = shares.astype(np.float32)[((values - low) / step).astype(np.int16)]
    return ranks


def best_spaced(grid: CellGrid, merit: NDArray[Any], most: int, gap: int) -> list[int]:
    """Up to `most` cells of positive merit, best first, none nearer than `gap` hexes to another."""
    # Only the best of each small block competes, which bounds the work on a large map.
    block = max(1, gap // 2)
    padded = np.pad(merit, ((0, -grid.rows % block), (0, -grid.columns % block)))
    down = padded.shape[0] // block
    across = padded.shape[1] // block
    blocks = padded.reshape(down, block, across, block).swapaxes(1, 2).reshape(down * across, -1)
    best = blocks.max(axis=1)
    inner = blocks.argmax(axis=1)
    with_merit = np.count_nonzero(best > 0)
    order = np.argsort(-best, kind="stable")[:with_merit]
    rows = order // across * block + inner[order] // block
    columns = order % across * block + inner[order] % block
    chosen: list[int] = []
    near: dict[tuple[int, int], list[Hex]] = {}
    for cell in (rows * grid.columns + columns).tolist():
        if len(chosen) >= most:
            break
        at = grid.hex(cell)
        q, r = at.q // gap, at.r // gap
        if all(hexes.distance(at, other) >= gap for other in near.get((q, r), ())):
            chosen.append(cell)
            for dq in (-1, 0, 1):
                for dr in (-1, 0, 1):
                    near.setdefault((q + dq, r + dr), []).append(at)
    return chosen
