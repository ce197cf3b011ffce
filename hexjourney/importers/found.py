"""What a reader found in a file: plain data, with nothing yet decided and no campaign touched."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from hexjourney.core.hexes import Bounds, Hex, Layout, Point, distance, line
from hexjourney.core.layers import Cells, Mask
from hexjourney.core.records import Record
from hexjourney.importers.columns import Kind
from hexjourney.importers.limits import MAX_PATH_STEPS, check_count
from hexjourney.importers.sheets import Sheet
from hexjourney.importers.vocabulary import feature_icon, guess_path
from hexjourney.world.features import Feature, HexKey, Label, MapPath, OnMap, Visibility
from hexjourney.world.maps import Numbering

Holding = Literal["map", "key", "tables", "creatures"]
# What a file can hold, by the word that `import --as` takes.
HOLDINGS: dict[Holding, str] = {"map": "a map", "key": "a hex key", "tables": "random tables", "creatures": "creatures"}
SHEET_HOLDS: dict[Kind, Holding] = {"table": "tables", "key": "key", "bestiary": "creatures"}
ALREADY_HERE = "Already in the campaign, and not added again"
_EXAMPLES = 6


class Report:
    """Remarks on one theme, gathered so that a thousand alike make one line."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, dict[str, None]] = {}

    def add(self, what: str, example: str = "", count: int = 1) -> None:
        if count:
            self._counts[what] += count
            examples = self._examples.setdefault(what, {})
            if example and len(examples) <= _EXAMPLES:
                examples[" ".join(example[:80].split())] = None

    def count(self, what: str) -> int:
        return self._counts[what]

    def lines(self) -> list[str]:
        lines = []
        for what, count in self._counts.items():
            examples = list(self._examples[what])
            shown = ", ".join(examples[:_EXAMPLES]) + (", …" if len(examples) > _EXAMPLES else "")
            lines.append(what + (f" ({count:,})" if count > 1 else "") + (f": {shown}" if shown else ""))
        return lines


@dataclass(frozen=True)
class TilePicture:
    """An image file, which only the preview opens. A sheet's tile is `index`, of `size`, in its grid."""

    path: Path
    index: int = 0
    size: tuple[int, int] | None = None
    margin: int = 0
    spacing: int = 0


@dataclass(frozen=True)
class SourceTerrain:
    """One terrain of an imported map.

    `name` is the file's own. Those of one `kind` differ only in what stands on them, and share a choice.
    """

    name: str
    kind: str
    words: str = ""
    colour: str = ""
    picture: TilePicture | None = None
    blank: bool = False


@dataclass(eq=False)
class FoundMap:
    """A map as it was read from a file.

    Cell n is `terrains[n - 1]`, over `bounds` in the source's numbers. Its records have no ids yet.
    """

    name: str
    layout: Layout
    bounds: Bounds
    cells: Cells
    terrains: list[SourceTerrain]
    numbering: Numbering = field(default_factory=Numbering)
    wheel: str = ""
    secret: Mask | None = None
    icy: Mask | None = None
    records: list[OnMap] = field(default_factory=list)
    keys: dict[Hex, HexKey] = field(default_factory=dict)
    left: Report = field(default_factory=Report)
    layers: list[str] = field(default_factory=list)
    layer: int = 0
    _steps: int = 0

    def holds(self, at: Hex, margin: int = 0) -> bool:
        return (self.bounds.grown(margin) if margin else self.bounds).holds(*self.layout.to_grid(*at))

    def add_feature(self, at: Hex, source: str, name: str = "", *, visibility: Visibility = "open") -> None:
        if not self.holds(at):
            self.left.add("Features beyond the edge of the map", name or source)
            return
        icon = feature_icon(source, name)
        self.records.append(Feature(id="", map="", hex=at, icon=icon, name=name, source=source, visibility=visibility))

    def add_label(self, label: Label) -> None:
        if self.holds(label.hex, margin=1):
            self.records.append(label)
        else:
            self.left.add("Labels beyond the edge of the map", label.text)

    def add_key(self, at: Hex, title: str, text: str) -> None:
        if self.holds(at):
            self.keys[at] = extended(self.keys.get(at) or HexKey(id="", map="", hex=at), title, text)
        else:
            self.left.add("Notes beyond the edge of the map", title or text)

    def spend_steps(self, steps: float) -> None:
        """Count steps of a path against the limit for one map.

        Called before a line is followed, since a few bytes can describe a very long one.
        """
        self._steps += int(steps) + 1
        check_count(self._steps, MAX_PATH_STEPS, "hexes of road and river")

    def add_text(self, point: Point, text: str, *, secret: bool = False) -> None:
        """Add a label at a point in hex radii."""
        at = self.layout.hex_at(*point)
        x, y = self.layout.centre(at)
        dx, dy = round(point[0] - x, 2), round(point[1] - y, 2)
        self.add_label(Label(id="", map="", hex=at, text=text, size="medium", dx=dx, dy=dy, secret=secret))

    def add_line(self, points: list[Point], source: str, name: str = "", *, secret: bool = False) -> None:
        """Add a freehand line in hex radii, as the hexes that it runs through."""
        self.spend_steps(sum(math.dist(*segment) for segment in pairwise(points)) / 1.5)
        self.add_path(_traced(self.layout, points), source, name, secret=secret)

    def add_path(self, hexes: Iterable[Hex], source: str, name: str = "", *, secret: bool = False) -> None:
        """Add a path through adjacent hexes. One step past the edge is kept, so that a river runs off the map."""
        route = [at for at, _ in groupby(hexes)]
        runs = [tuple(run) for near, run in groupby(route, lambda at: self.holds(at, margin=1)) if near]
        runs = [run for run in runs if len(run) > 1]
        kind = guess_path(source) or guess_path(name)
        if not runs:
            self.left.add("Lines that stay within one hex or off the map", name or source)
        elif kind is None:
            self.left.add("The meaning of lines that are drawn as borders and do not affect travel", source)
        for run in runs:
            path = MapPath(id="", map="", kind=kind or "border", hexes=run, name=name, source=source)
            self.records.append(path.but(visibility="secret") if secret else path)


class Alternative(NamedTuple):
    """One of the likely readings of a file, and how many of its lines that would leave over."""

    title: str
    holds: list[Holding]
    left_over: int
    source: "Source"


@dataclass(eq=False)
class Source:
    """Maps and sheets, or else the records of a whole `campaign`.

    If it is not clear how to read the file, `doubts` has the likely readings, this one first.
    """

    name: str
    maps: list[FoundMap] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    campaign: list[Record] | None = None
    path: Path | None = None
    left: Report = field(default_factory=Report)
    doubts: list[Alternative] = field(default_factory=list)

    def holds(self) -> list[Holding]:
        found = {SHEET_HOLDS.get(sheet.reading.kind) for sheet in self.sheets}
        if self.maps:
            found.add("map")
        return [holding for holding in HOLDINGS if holding in found]

    def keep_only(self, wanted: Holding) -> None:
        """Leave out the parts of a mixed file that hold anything else."""
        other = f"What is not {HOLDINGS[wanted]}"
        if wanted != "map":
            for found in self.maps:
                self.left.add(other, found.name)
            self.maps = []
        for sheet in self.sheets:
            if SHEET_HOLDS.get(sheet.reading.kind) != wanted:
                self.left.add(other, sheet.name)
        self.sheets = [sheet for sheet in self.sheets if SHEET_HOLDS.get(sheet.reading.kind) == wanted]


def _traced(layout: Layout, points: list[Point]) -> list[Hex]:
    """Find the hexes that a line runs through.

    A hex whose corner the line only clips is passed by, so that a line along edges does not zigzag.
    """
    route: list[Hex] = []
    entered: set[Hex] = set()
    for (x0, y0), (x1, y1) in pairwise(points):
        steps = int(math.hypot(x1 - x0, y1 - y0) / 0.4) + 1
        for step in range(steps + 1):
            point = (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps)
            at = layout.hex_at(*point)
            if math.dist(point, layout.centre(at)) < 0.6:
                entered.add(at)
            while len(route) > 1 and route[-1] != at and route[-1] not in entered and distance(route[-2], at) < 2:
                route.pop()
            if not route or route[-1] != at:
                route += line(route[-1], at)[1:] if route else [at]
    return route


def extended(key: HexKey, title: str, text: str) -> HexKey:
    """A key with one more entry. The first title is the key's own, and what it already says is not said twice."""
    own_title = key.title or title
    if title not in ("", own_title) and f"**{title}**" not in key.text:
        text = f"**{title}**\n\n{text}".strip()
    if f"\n\n{text}\n\n" in f"\n\n{key.text}\n\n":
        text = ""
    return key.but(title=own_title, text="\n\n".join(filter(None, (key.text, text))))
