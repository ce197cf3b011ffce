"""A map: its layout, numbering, palette and bulk layers."""

import re
from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field, field_validator

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Bounds, Hex, Layout
from hexjourney.core.journal import Place
from hexjourney.core.records import Record, Ref, Value
from hexjourney.world.terrain import BLANK, Offset, Terrain

MAX_SIDE = 2000
# "terrain" holds palette numbers, "region" region numbers, and "secret" 1 for a GM-only hex.
LayerName = Literal["terrain", "danger", "ti", "hi", "wi", "region", "secret"]


class Numbering(Value):
    """How a map's hexes are numbered. The GM's hex numbers are the permanent column and row plus these shifts."""

    column_shift: int = 0
    row_shift: int = 0
    digits: int = Field(2, ge=1, le=4)
    separator: str = Field("", max_length=3)
    row_first: bool = False


class Swatch(Value):
    """One entry of a map's palette. `source` is the terrain as an imported file named it."""

    terrain: Annotated[str, Ref("terrain")]
    source: str = ""


class Underlay(Value):
    """An image to trace, placed in hex radii."""

    picture: Annotated[str, Ref("picture")]
    x: float = 0
    y: float = 0
    width: float = Field(gt=0)
    opacity: float = Field(0.5, ge=0, le=1)


class HexMap(Record):
    """A map, whose terrain is stored in layers. Terrain number n is `palette[n - 1]`, and 0 is unpainted."""

    KIND: ClassVar[str] = "map"
    name: str = Field(min_length=1)
    layout: Layout = Layout()
    bounds: Bounds
    numbering: Numbering = Field(default_factory=Numbering)
    palette: tuple[Swatch, ...] = ()
    wheel: str = Field("6 miles", description="How far a hex is from point to point")
    ti: Offset = Field(0, title="TI")
    hi: Offset = Field(0, title="HI")
    parent: Annotated[str, Ref("map")] = ""
    parent_hex: Hex | None = None
    underlay: Underlay | None = None

    @field_validator("bounds")
    @classmethod
    def _within_limit(cls, bounds: Bounds) -> Bounds:
        check_size(bounds.columns, bounds.rows)
        return bounds

    def layer(self, name: LayerName) -> str:
        return f"{self.id}/{name}"

    def holds(self, at: Hex) -> bool:
        return self.bounds.holds(*self.layout.to_grid(*at))

    def numbers(self, at: Hex) -> tuple[int, int]:
        """The column and row that the GM sees."""
        column, row = self.layout.to_grid(*at)
        return column + self.numbering.column_shift, row + self.numbering.row_shift

    def numbered(self, column: int, row: int) -> Hex:
        return self.layout.hex(column - self.numbering.column_shift, row - self.numbering.row_shift)

    def numbers_as_written(self, at: Hex) -> tuple[int, int]:
        """The column and row that the GM sees, in the order that she writes them."""
        column, row = self.numbers(at)
        return (row, column) if self.numbering.row_first else (column, row)

    def number(self, at: Hex) -> str:
        """Write a hex's number, such as `0402`.

        A number too long for its digits gets a dot, so that it reads one way.
        """
        style = self.numbering
        numbers = self.numbers_as_written(at)
        parts = [f"{'-' if n < 0 else ''}{abs(n):0{style.digits}}" for n in numbers]
        too_long = any(abs(n) >= 10**style.digits for n in numbers)
        return (style.separator or ("." if too_long else "")).join(parts)

    def place(self, at: Hex) -> Place:
        return Place(self.id, at, self.number(at))


def layout_name(layout: Layout) -> str:
    if layout.flat:
        return f"Flat tops, {layout.shifted} columns lower"
    return f"Pointy tops, {layout.shifted} rows to the right"


def check_size(columns: int, rows: int) -> None:
    if not (1 <= columns <= MAX_SIDE and 1 <= rows <= MAX_SIDE):
        raise Refusal(f"A map can be 1 to {MAX_SIDE:,} hexes a side, not {columns:,} x {rows:,}.")


def new_map(draft: Draft, name: str, columns: int, rows: int, layout: Layout | None = None) -> HexMap:
    """A blank map, numbered from 0101."""
    check_size(columns, rows)
    bounds = Bounds(1, 1, columns, rows)
    return draft.put(HexMap(id=draft.new_id(), name=name, layout=layout or Layout(), bounds=bounds))


def value_at(campaign: Campaign, hex_map: HexMap, name: LayerName, at: Hex) -> int:
    return layers.cell(campaign, hex_map.layer(name), *hex_map.layout.to_grid(*at))


def swatch_at(campaign: Campaign, hex_map: HexMap, at: Hex) -> Swatch | None:
    number = value_at(campaign, hex_map, "terrain", at)
    return hex_map.palette[number - 1] if number else None


def terrain_at(campaign: Campaign, hex_map: HexMap, at: Hex) -> Terrain:
    swatch = swatch_at(campaign, hex_map, at)
    return (swatch and campaign.find(Terrain, swatch.terrain)) or BLANK


def palette_number(draft: Draft, map_id: str, terrain: str, source: str = "") -> int:
    """The number that paints this terrain, added to the palette if it is new. No terrain is 0."""
    if not terrain:
        return 0
    hex_map = draft.get(HexMap, map_id)
    swatch = Swatch(terrain=terrain, source=source)
    if swatch not in hex_map.palette:
        hex_map = draft.put(hex_map.but(palette=(*hex_map.palette, swatch)))
    return hex_map.palette.index(swatch) + 1


def masked(hex_map: HexMap, hexes: Iterable[Hex]) -> tuple[Bounds, layers.Mask]:
    """The smallest area that holds those of the hexes that are on the map, and which cells they are."""
    grid = [hex_map.layout.to_grid(*at) for at in hexes if hex_map.holds(at)]
    if not grid:
        return Bounds(0, 0, 0, 0), np.zeros((0, 0), np.bool_)
    columns, rows = np.array(grid).T
    area = Bounds.around(columns, rows)
    mask = np.zeros((area.rows, area.columns), np.bool_)
    mask[rows - area.top, columns - area.left] = True
    return area, mask


def set_values(draft: Draft, hex_map: HexMap, name: LayerName, hexes: Iterable[Hex], value: int) -> None:
    area, mask = masked(hex_map, hexes)
    layers.write(draft, hex_map.layer(name), area, value, mask)


def paint(draft: Draft, map_id: str, hexes: Iterable[Hex], terrain: str) -> None:
    number = palette_number(draft, map_id, terrain)
    set_values(draft, draft.get(HexMap, map_id), "terrain", hexes, number)


def scale_of(hex_map: HexMap) -> tuple[float, str] | None:
    """Read the width of a map's hex as a number and its unit. None if it is not written that way."""
    written = re.fullmatch(r"(\d{1,9}(?:\.\d+)?)\s*([^\d\s/,].*)", hex_map.wheel.strip(), re.ASCII)
    return (float(written[1]), written[2]) if written else None
