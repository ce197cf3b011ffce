"""Reading Worldographer's .wxx, classic and 2025."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Point
from hexjourney.importers.bids import Bid, SourceFile
from hexjourney.importers.found import FoundMap, Source
from hexjourney.importers.limits import MAX_TERRAINS, check_count
from hexjourney.importers.readers import inkwell
from hexjourney.importers.readers.html_text import html_as_text
from hexjourney.importers.vocabulary import guess_path
from hexjourney.world.maps import Numbering, check_size

_FINER_LEVELS = ("CONTINENT", "KINGDOM", "PROVINCE")
_DIGITS = {"NONE": 1, "ZERO": 1, "TRIPLE_ZERO": 3}
_CURVE_STEPS = 24


class WorldographerReader:
    def bids(self, file: SourceFile) -> Iterator[Bid]:
        def read() -> Source:
            return Source(file.name, [read_worldographer(file.xml, file.name)])

        if file.syntax == "xml" and file.xml.tag == "map" and "hexOrientation" in file.xml.attrib:
            yield Bid("a Worldographer map", ["map"], read, signed=True)


def read_worldographer(root: Element, name: str) -> FoundMap:
    orientation = root.get("hexOrientation")
    if orientation not in ("COLUMNS", "ROWS"):
        raise Refusal("It has a square grid, and only hex maps can be imported.")
    levels = root.findall("tiles")
    if not levels:
        raise Refusal("It is a Worldographer map with no hexes.")
    found = _terrain(root, levels[0], name, orientation == "COLUMNS")
    for other in levels[1:]:
        found.left.add("The terrain of other zoom levels", other.get("viewLevel", "").lower())
    reader = _OverlayReader(root, found, levels[0].get("viewLevel", "WORLD"))
    reader.extra_terrain()
    reader.notes(reader.features())
    reader.labels()
    reader.shapes()
    if root.find("informations/information") is not None:
        found.left.add("World information (nations, cultures, religions), which belongs to no hex")
    found.left.add("Each hex's elevation and resources")
    return found


def _terrain(root: Element, tiles: Element, name: str, flat: bool) -> FoundMap:
    columns, rows = int(tiles.attrib["tilesWide"]), int(tiles.attrib["tilesHigh"])
    check_size(columns, rows)
    # Each tilerow is a column, in both orientations.
    lines = [(column.text or "").strip().split("\n") for column in tiles.findall("tilerow")]
    if len(lines) != columns or any(len(column) != rows or not column[0] for column in lines):
        raise Refusal(f"It is damaged: it does not hold the {columns} x {rows} hexes that it declares.")
    fields = np.array([np.loadtxt(column, np.int32, delimiter="\t", usecols=(0, 2, 3), ndmin=2) for column in lines])
    indices, icy, secret = fields.T

    listed = root.findtext("terrainmap", "").strip().split("\t")
    names = {int(index): terrain for terrain, index in zip(listed[::2], listed[1::2], strict=False)}
    used, cells = np.unique(indices, return_inverse=True)
    check_count(len(used), MAX_TERRAINS, "different terrains")
    terrains = [inkwell.stock_terrain(names.get(index, f"Terrain {index}")) for index in used.tolist()]

    style, key = (next(root.iterfind(tag), Element(tag)).attrib for tag in ("gridandnumbering", "mapkey"))
    first = int(style.get("numberFirstCol", 0)), int(style.get("numberFirstRow", 0))
    layout, bounds = inkwell.grid(flat, first, columns, rows)
    found = FoundMap(name, layout, bounds, (cells + 1).astype(np.int16), terrains, secret=secret > 0, icy=icy > 0)
    found.wheel = inkwell.scale(key.get("scaleText", ""))
    found.numbering = Numbering(
        digits=_DIGITS.get(style.get("numberPrePad", ""), 2),
        separator=style.get("numberSeparator", ".")[:3],
        row_first=style.get("numberOrder") == "ROW_COL",
    )
    # Only a colour has commas.
    coloured = sum(1 for column in lines for line in column if "," in line)
    found.left.add("Hexes' own background colours", count=coloured)
    return found


def _label_text(label: Element | None) -> str:
    """Give a label's text, which is the tail of its location."""
    return "" if label is None else " ".join("".join(label.itertext()).split())


class _OverlayReader:
    def __init__(self, root: Element, found: FoundMap, level: str) -> None:
        self.root = root
        self.found = found
        self.level = level
        self.hidden_layers = {
            layer.get("name") for layer in root.iterfind("maplayer") if layer.get("isVisible") == "false"
        }

    def _secret(self, thing: Element) -> bool:
        return thing.get("isGMOnly") == "true" or thing.get("mapLayer") in self.hidden_layers

    def _hexes_across(self, level: str) -> float:
        finer = _FINER_LEVELS[: _FINER_LEVELS.index(level) + 1] if level in _FINER_LEVELS else ()
        return math.prod(max(1.0, float(self.root.get(f"{each.lower()}Factor", 1))) for each in finer)

    def _point(self, x: str, y: str, level: str | None) -> Point:
        factor = 1.0
        if level and level != self.level:
            factor = self._hexes_across(self.level) / self._hexes_across(level)
        if factor != 1:
            self.found.left.add("The exact place of points drawn at another zoom level")
        return inkwell.point(self.found, float(x) * factor, float(y) * factor)

    def _location(self, thing: Element) -> Point:
        place = next(thing.iterfind("location"), thing)
        return self._point(place.attrib["x"], place.attrib["y"], place.get("viewLevel"))

    def extra_terrain(self) -> None:
        found = self.found
        for extra in self.root.iterfind("extraTerrain/mapLayer/terrainAndLocation"):
            # Its location is the top left of the hex's box.
            x, y = (float(part) + 150 for part in extra.attrib["location"].split(","))
            column, row = found.layout.to_grid(*found.layout.hex_at(*inkwell.point(found, x, y)))
            cell = row - found.bounds.top, column - found.bounds.left
            terrain = inkwell.stock_terrain(extra.get("name", "Blank"))
            if not (found.bounds.holds(column, row) and found.terrains[found.cells[cell] - 1].blank):
                found.left.add("Extra terrain stacked on a painted hex", terrain.name)
                continue
            if terrain not in found.terrains:
                found.terrains.append(terrain)
            found.cells[cell] = found.terrains.index(terrain) + 1
            if found.secret is not None and extra.get("gmOnly") == "true":
                found.secret[cell] = True

    def features(self) -> dict[str, Point]:
        """Add the map's features, and return where each one is, for the notes that hang on them."""
        places = {}
        for feature in self.root.iterfind("features/feature"):
            kind = feature.get("type", "")
            label = feature.find("label")
            point = places[feature.get("uuid", "")] = self._location(feature)
            at = self.found.layout.hex_at(*point)
            text = _label_text(label)
            secret = self._secret(feature)
            if "Coasts" in kind and not text:
                self.found.left.add("Shoreline decorations, since coasts are drawn from the terrain")
            elif text and label is not None and self._secret(label) and not secret:
                self.found.add_feature(at, kind)
                self.found.add_text(self.found.layout.centre(at), text, secret=True)
            else:
                self.found.add_feature(at, kind, text, visibility="secret" if secret else "open")
        places.pop("", None)
        return places

    def labels(self) -> None:
        for label in self.root.iterfind("labels/label"):
            if text := _label_text(label):
                self.found.add_text(self._location(label), text, secret=self._secret(label))

    def notes(self, features: dict[str, Point]) -> None:
        for note in self.root.iterfind("notes/note"):
            # A note stays behind when its feature is moved, so the feature's place is the true one.
            point = features.get(note.get("parent", ""))
            if point is None and "key" in note.attrib:
                level, x, y = note.attrib["key"].split(",")
                point = self._point(x, y, level)
            at = self.found.layout.hex_at(*(point or self._location(note)))
            title = note.get("title", "").strip()
            self.found.add_key(at, title, html_as_text(note.findtext("notetext", "")))

    def shapes(self) -> None:
        for shape in self.root.iterfind("shapes/shape"):
            kind = shape.get("type", "shape")
            tags = shape.get("tags", "").strip()
            meaning = next((text for text in (tags, shape.get("mapLayer", "")) if _names_a_path(text)), "")
            if kind != "Path" and not (kind == "Polygon" and guess_path(meaning) == "border"):
                self.found.left.add("Drawn shapes", tags or kind.lower())
                continue
            meaning = meaning or _by_colour(shape.get("strokeColor", "")) or tags or "untagged"
            for points in self._strokes(shape):
                closed = points + points[:1] if kind == "Polygon" else points
                self.found.add_line(closed, meaning, secret=self._secret(shape))

    def _strokes(self, shape: Element) -> Iterator[list[Point]]:
        level = shape.get("currentShapeViewLevel")
        points: list[Point] = []
        for step in shape.iterfind("p"):
            end = self._point(step.attrib["x"], step.attrib["y"], level)
            if step.get("type") == "m" and points:
                yield points
                points = []
            if step.get("type") == "c" and points:
                controls = [self._point(step.attrib[f"cx{n}"], step.attrib[f"cy{n}"], level) for n in (1, 2)]
                points += _curve([points[-1], *controls, end])
            else:
                points.append(end)
        yield points


def _names_a_path(text: str) -> bool:
    # The stock layers are called Above Water and Terrain Water, whatever is drawn on them.
    return text not in ("Above Water", "Terrain Water") and guess_path(text) is not None


def _by_colour(colour: str) -> str:
    if colour.count(",") != 3:
        return ""
    red, green, blue, _ = map(float, colour.split(","))
    if blue > red + 0.15 and blue >= green - 0.1:
        return "river, by its colour"
    if red > 0.7 and max(green, blue) < 0.25:
        return "border, by its colour"
    return "road, by its colour" if red >= green >= blue and blue < 0.7 else ""


def _curve(controls: list[Point]) -> list[Point]:
    t = np.linspace(0, 1, _CURVE_STEPS + 1)[1:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return [(x, y) for x, y in (weights @ np.array(controls)).tolist()]
