"""Reading Tiled's hexagonal maps."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import SQRT3, Bounds, Hex, Layout, Point, neighbours
from hexjourney.importers.bids import Bid, SourceFile
from hexjourney.importers.flags import detail_lines
from hexjourney.importers.found import FoundMap, Report, Source, SourceTerrain
from hexjourney.importers.limits import MAX_TERRAINS, check_bytes, check_count
from hexjourney.importers.readers import tiled_file
from hexjourney.importers.readers.tiled_file import Node, Numbers, Tile, Tilesets
from hexjourney.importers.vocabulary import guess_icon, guess_path, guess_terrain, plain_words
from hexjourney.world.maps import check_size

_GRIDS = {"orthogonal": "a square", "isometric": "an isometric", "staggered": "a staggered isometric"}
_MAX_PLACED = 200_000


class TiledReader:
    def bids(self, file: SourceFile) -> Iterator[Bid]:
        def read() -> Source:
            root = tiled_file.as_node(file.xml) if file.syntax == "xml" else file.json
            return Source(file.name, [read_tiled(root, file.name, file.folder, file.terrain_layer)])

        if file.syntax == "xml" and file.xml.tag == "tileset":
            raise Refusal("It is a Tiled tileset. Import the map that uses it.")
        as_xml = file.syntax == "xml" and file.xml.tag == "map" and "orientation" in file.xml.attrib
        as_json = file.syntax == "json" and isinstance(file.json, dict) and {"orientation", "layers"} <= set(file.json)
        if as_xml or as_json:
            yield Bid("a Tiled map", ["map"], read, signed=True)


def read_tiled(root: Node, name: str, folder: Path | None, terrain_layer: int | None = None) -> FoundMap:
    """Read a Tiled map.

    `terrain_layer` counts among the map's `layers`. By default it is the one called terrain, or the first.
    """
    if root.get("orientation") != "hexagonal":
        raise Refusal(f"It has {_GRIDS.get(root['orientation'], 'another')} grid, and only hex maps can be imported.")
    infinite = root.get("infinite") in ("1", True)
    if not infinite:
        check_size(int(root["width"]), int(root["height"]))
    layers = list(tiled_file.flattened(root))
    tiled = [layer for layer in layers if layer.get("type") == "tilelayer"]
    check_bytes(4 * sum(tiled_file.cell_count(part) for each in tiled for part in tiled_file.chunks(each, infinite)))
    tiles = [(layer, cells) for layer in tiled if len((cells := tiled_file.painted(layer, infinite))[2])]
    if infinite and not tiles:
        raise Refusal("It is an infinite map with nothing painted on it.")
    if infinite:
        bounds = Bounds.around(*(np.hstack([cells[axis] for _, cells in tiles]) for axis in (0, 1)))
        check_size(bounds.columns, bounds.rows)
    else:
        bounds = Bounds(0, 0, int(root["width"]), int(root["height"]))

    layout = Layout(
        "flat" if root.get("staggeraxis") == "x" else "pointy", "even" if root.get("staggerindex") == "even" else "odd"
    )
    left = Report()
    found = FoundMap(name, layout, bounds, np.zeros((bounds.rows, bounds.columns), np.int16), [], left=left)
    found.layers = [str(layer.get("name", "")) for layer, _ in tiles]
    names = [plain_words(each) for each in found.layers]
    if terrain_layer is not None:
        found.layer = terrain_layer
    elif "terrain" in names:
        found.layer = names.index("terrain")
    reader = _LayerReader(root, found, Tilesets(root.get("tilesets", []), folder, left))
    for number in sorted(range(len(tiles)), key=lambda number: number != found.layer):
        reader.tiles(tiles[number][0], *tiles[number][1], is_terrain=number == found.layer)
    reader.join_path_tiles()
    for key in tiled_file.properties(root):
        left.add("The map's own properties", key)
    for layer in layers:
        if layer.get("type") == "imagelayer":
            left.add("Image layers", str(layer.get("name", "")))
        for thing in layer.get("objects", ()):
            reader.thing(layer, thing)
    return found


class _LayerReader:
    def __init__(self, root: Node, found: FoundMap, tilesets: Tilesets) -> None:
        self.root = root
        self.found = found
        self.tilesets = tilesets
        self._numbers: dict[int, int] = {}
        self._path_tiles: dict[tuple[str, bool], set[Hex]] = {}
        self._placed = 0

    def tiles(self, layer: Node, columns: Numbers, rows: Numbers, gids: Numbers, *, is_terrain: bool) -> None:
        """Read a layer of tiles.

        Other layers than the terrain's give places and paths, and terrain only where there is none.
        """
        found = self.found
        secret = tiled_file.is_hidden(layer) and not is_terrain
        painted = np.count_nonzero(found.cells)
        order = np.argsort(gids, kind="stable")
        used, starts = np.unique(gids[order], return_index=True)
        check_count(len(used) + len(self._numbers), MAX_TERRAINS, "different tiles")
        for gid, where in zip(used.tolist(), np.split(order, starts[1:]), strict=False):
            tile = self.tilesets.tile(gid)
            cell = (rows[where] - found.bounds.top, columns[where] - found.bounds.left)
            meaning = tile.name or ("" if is_terrain else str(layer.get("name", "")))
            icon = guess_icon(meaning)
            path = guess_path(meaning.replace("water", "").replace("walled", ""))
            if is_terrain:
                found.cells[cell] = self._number(gid, tile)
            if icon or (path and not (is_terrain and guess_terrain(meaning))):
                self._placed += len(where)
                check_count(self._placed, _MAX_PLACED, "tiles of places and paths")
                hexes = list(map(found.layout.hex, columns[where].tolist(), rows[where].tolist()))
                if path:
                    self._path_tiles.setdefault((path, secret), set()).update(hexes)
                for at in hexes if icon else ():
                    found.add_feature(at, meaning, visibility="secret" if secret else "open")
            elif not is_terrain:
                free = found.cells[cell] == 0
                # A tile that blankets the terrain and names none is fog, a grid or "nothing here".
                blanket = not guess_terrain(meaning) and 2 * (~free).sum() > painted
                free &= not (secret or blanket)
                if free.any():
                    found.cells[cell[0][free], cell[1][free]] = self._number(gid, tile)
                covering = f"Tiles of layer “{layer.get('name', '')}” that are hidden or lie over terrain"
                found.left.add(covering, tile.label, int((~free).sum()))

    def _number(self, gid: int, tile: Tile) -> int:
        if gid not in self._numbers:
            # A tile that shows only a place stands on open ground.
            words = "plains" if guess_icon(tile.name) and not guess_terrain(tile.name) else tile.name
            self.found.terrains.append(SourceTerrain(tile.label, tile.label, words, picture=tile.picture))
            self._numbers[gid] = len(self.found.terrains)
        return self._numbers[gid]

    def join_path_tiles(self) -> None:
        for (kind, secret), hexes in self._path_tiles.items():
            for chain in _chains(hexes):
                self.found.add_path(chain, kind, secret=secret)

    def _point(self, x: float, y: float) -> Point:
        """Convert a point from pixels to hex radii."""
        layout = self.found.layout
        side = int(self.root.get("hexsidelength", 0))
        width, height = int(self.root["tilewidth"]), int(self.root["tileheight"])
        along, across, length, breadth = (x, y, width, height) if layout.flat else (y, x, height, width)
        half = breadth // 2
        along = (along - length / 2) / ((length - side) // 2 + side) * 1.5
        across = (across - breadth / 2 - (half if layout.shifted == "even" else 0)) / (2 * half) * SQRT3
        return (along, across) if layout.flat else (across, along)

    def thing(self, layer: Node, thing: Node) -> None:
        found = self.found
        given = tiled_file.properties(thing)
        name = given.pop("name", "") or str(thing.get("name", ""))
        kind = str(thing.get("type") or thing.get("class") or given.pop("type", ""))
        notes, flagged = detail_lines(given.items())
        if tiled_file.is_hidden(layer) or tiled_file.is_hidden(thing):
            flagged = "secret"
        secret = flagged in ("hidden", "secret")
        x, y = float(thing.get("x", 0)) + layer["offsetx"], float(thing.get("y", 0)) + layer["offsety"]
        turn = math.radians(float(thing.get("rotation", 0)))

        def placed(dx: float, dy: float) -> Point:
            cos = math.cos(turn)
            sin = math.sin(turn)
            return self._point(x + dx * cos - dy * sin, y + dx * sin + dy * cos)

        corners = [placed(float(p["x"]), float(p["y"])) for p in thing.get("polyline") or thing.get("polygon") or ()]
        tile = self.tilesets.tile(int(thing["gid"]) & tiled_file.GID_MASK) if "gid" in thing else None
        # A tile object hangs from its bottom left unless its tileset says otherwise, any other from its top left.
        anchor = tile.anchor if tile else "topleft"
        if anchor in ("", "unspecified"):
            anchor = "bottomleft"
        across = _towards_centre(anchor, "left", "right")
        down = _towards_centre(anchor, "top", "bottom")
        centre = placed(across * float(thing.get("width", 0)) / 2, down * float(thing.get("height", 0)) / 2)
        if corners:
            centre = (sum(p[0] for p in corners) / len(corners), sum(p[1] for p in corners) / len(corners))
        if tile:
            kind = kind or tile.name
        at = found.layout.hex_at(*centre)
        if "polyline" in thing:
            hints = (kind, name, str(layer.get("name", "")))
            found.add_line(corners, next(filter(guess_path, hints), kind or name or "unnamed"), name, secret=secret)
        elif "text" in thing:
            found.add_text(centre, " ".join(str(thing["text"].get("text", "")).split()), secret=secret)
        elif corners and name:
            found.add_text(centre, name, secret=secret)
            found.left.add("The outlines of named areas", name)
        elif not corners and (name or kind or "gid" in thing):
            found.add_feature(at, kind, name, visibility=flagged or "open")
        elif "template" in thing:
            found.left.add("Objects named only in a template; detach them in Tiled", str(thing["template"]))
        else:
            found.left.add("Shapes with no name")
        if notes:
            found.add_key(at, name, "\n\n".join(notes))


def _towards_centre(anchor: str, near: str, far: str) -> int:
    if near in anchor:
        return 1
    return -1 if far in anchor else 0


def _chains(hexes: set[Hex]) -> Iterator[list[Hex]]:
    """Link neighbouring tiles of one kind into paths, leaving out the link that would close a triangle."""
    links: dict[Hex, list[Hex]] = {at: [] for at in sorted(hexes)}
    for at, linked in links.items():
        for other in neighbours(at):
            if other > at and other in links and set(linked).isdisjoint(links[other]):
                linked.append(other)
                links[other].append(at)
    yield from ([at] for at, linked in links.items() if not linked)
    for start in sorted(links, key=lambda at: len(links[at]) % 2 == 0):
        while links[start]:
            chain = [start]
            while links[chain[-1]]:
                chain.append(links[chain[-1]].pop())
                links[chain[-1]].remove(chain[-2])
            yield chain
