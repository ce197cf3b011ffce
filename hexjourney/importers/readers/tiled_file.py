"""Tiled's two syntaxes and their encodings. XML is put into the shape of Tiled's JSON, so one reader serves both."""

import base64
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from hexjourney.core.errors import Refusal
from hexjourney.importers.found import Report, TilePicture
from hexjourney.importers.limits import check_bytes, file_bytes, near, xml_root

Node = dict[str, Any]
Numbers = NDArray[np.int64]
# The top four bits of a gid flip and turn the picture.
GID_MASK = 0x0FFFFFFF
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp")


def as_node(element: Element) -> Node:
    node: Node = dict(element.attrib)
    for child in element:
        if child.tag in _LAYERS:
            node.setdefault("layers", []).append(as_node(child) | {"type": _LAYERS[child.tag]})
        elif child.tag in ("tileset", "tile", "object"):
            node.setdefault(f"{child.tag}s", []).append(as_node(child))
        elif child.tag == "properties":
            node["properties"] = [{"value": each.text or ""} | each.attrib for each in child]
        elif child.tag == "image":
            node["image"] = child.get("source", "")
        elif child.tag == "data":
            node |= child.attrib
            chunks = [chunk.attrib | {"data": _data(chunk, node)} for chunk in child.iterfind("chunk")]
            node |= {"chunks": chunks} if chunks else {"data": _data(child, node)}
        elif child.tag in ("polyline", "polygon"):
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            node[child.tag] = [{"x": x, "y": y} for x, y in pairs]
        elif child.tag == "text":
            node["text"] = {"text": child.text or ""}
    return node


def _data(element: Element, layer: Node) -> str | list[str]:
    return (element.text or "").strip() if layer.get("encoding") else [tile.get("gid", "0") for tile in element]


def properties(node: Node) -> dict[str, str]:
    """Give a node's properties by lower-case name. Files from before Tiled 1.2 keep them in one object."""
    listed = node.get("properties") or {}
    pairs = listed.items() if isinstance(listed, dict) else ((each["name"], each.get("value", "")) for each in listed)
    return {str(name).lower(): str(value).strip() for name, value in pairs}


def is_hidden(node: Node) -> bool:
    return node.get("visible") in ("0", False)


def flattened(group: Node, x: float = 0, y: float = 0, hidden: bool = False) -> Iterator[Node]:
    """Every layer, bottom first, with the offsets and visibility of the groups that hold it."""
    for layer in group.get("layers", ()):
        left, top = x + float(layer.get("offsetx", 0)), y + float(layer.get("offsety", 0))
        if layer.get("type") == "group":
            yield from flattened(layer, left, top, hidden or is_hidden(layer))
        else:
            yield layer | {"offsetx": left, "offsety": top, "visible": not (hidden or is_hidden(layer))}


def chunks(layer: Node, infinite: bool) -> list[Node]:
    return list(layer.get("chunks", ())) if infinite or "chunks" in layer else [layer | {"x": 0, "y": 0}]


def cell_count(chunk: Node) -> int:
    return abs(int(chunk["width"]) * int(chunk["height"]))


def painted(layer: Node, infinite: bool) -> tuple[Numbers, Numbers, Numbers]:
    """The column, row and gid of each tile in a layer."""
    parts = [np.zeros((3, 0), np.int64)]
    for chunk in chunks(layer, infinite):
        gids = _gids(chunk["data"], layer, cell_count(chunk)) & GID_MASK
        if len(gids) != cell_count(chunk):
            raise Refusal(f"It is truncated or damaged: layer “{layer.get('name')}” has the wrong number of tiles.")
        places = np.flatnonzero(gids)
        rows, columns = np.divmod(places, max(1, int(chunk["width"])))
        parts.append(np.array([columns + int(chunk["x"]), rows + int(chunk["y"]), gids[places]]))
    columns, rows, gids = np.hstack(parts)
    return columns, rows, gids


def _gids(data: str | list[Any], layer: Node, count: int) -> Numbers:
    if isinstance(data, list):
        return np.array(data, np.int64)
    if layer.get("encoding") != "base64":
        return np.array(data.rstrip(",").split(","), np.int64)
    packed = base64.b64decode(data)
    most = 4 * count + 4
    match layer.get("compression") or "":
        case "":
            raw = packed
        case "zlib":
            raw = zlib.decompressobj().decompress(packed, most)
        case "gzip":
            raw = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(most)
        case "zstd":
            raw = _unzstd(packed, most)
        case other:
            raise Refusal(f"Its layers use “{other}” compression, which Tiled does not write.")
    return np.frombuffer(raw, "<u4", len(raw) // 4).astype(np.int64)


def _unzstd(packed: bytes, most: int) -> bytes:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    except zstandard.ZstdError as error:
        raise Refusal("It is damaged: a layer's zstd data cannot be unpacked.") from error


@dataclass(frozen=True)
class Tile:
    """One tile of a tileset. `label` is such as `hex#6 (water)`, and `name` the `water`, which most tiles lack.

    `anchor` is the point of its picture by which an object is placed, such as `bottomleft`.
    """

    label: str
    name: str
    picture: TilePicture | None
    anchor: str = ""


class Tilesets:
    """A map's tilesets. One in a file of its own is opened when a tile of it is first asked for."""

    def __init__(self, listed: list[Node], folder: Path | None, left: Report) -> None:
        self._listed = {int(tileset.get("firstgid", 1)): tileset for tileset in listed}
        self._opened: dict[int, tuple[Node, dict[int, Node], Path | None]] = {}
        self._folder = folder
        self._left = left
        self._bytes = 0

    def tile(self, gid: int) -> Tile:
        first = max((first for first in self._listed if first <= gid), default=None)
        if first is None:
            return Tile(f"tile#{gid}", "", None)
        if first not in self._opened:
            self._opened[first] = self._open(self._listed[first])
        tileset, tiles, folder = self._opened[first]
        index = gid - first
        tile = tiles.get(index, {})
        title = str(tileset.get("name", "tiles"))
        own_image = str(tile.get("image", ""))
        given = properties(tile)
        name = (
            tile.get("type")
            or tile.get("class")
            or next((given[key] for key in ("terrain", "type", "name", "biome") if given.get(key)), "")
            or PurePosixPath(own_image).name
        )
        label = f"{title}#{index}" + (f" ({name})" if name else "")
        name = name or (title if str(tileset.get("tilecount")) == "1" else "")
        picture = None
        if path := near(folder, own_image or str(tileset.get("image", "")), _IMAGES):
            size = int(tileset.get("tilewidth", 1)), int(tileset.get("tileheight", 1))
            gaps = int(tileset.get("margin", 0)), int(tileset.get("spacing", 0))
            picture = TilePicture(path) if own_image else TilePicture(path, index, size, *gaps)
        return Tile(label, str(name), picture, str(tileset.get("objectalignment", "")))

    def _open(self, tileset: Node) -> tuple[Node, dict[int, Node], Path | None]:
        folder = self._folder
        if source := str(tileset.get("source", "")):
            tileset = {"name": PurePosixPath(source).stem}
            if path := near(folder, source, (".tsx", ".tsj", ".json", ".xml")):
                content = file_bytes(path)
                folder = path.parent
                self._bytes += len(content)
                check_bytes(self._bytes)
                if opened := _tileset_in(content):
                    tileset = opened
                else:
                    self._left.add("The tile names in files that are damaged or are not tilesets", source)
            else:
                self._left.add("The tile names in tilesets that were not found", source)
        tiles = tileset.get("tiles", ())
        pairs = tiles.items() if isinstance(tiles, dict) else ((tile["id"], tile) for tile in tiles)
        return tileset, {int(index): tile for index, tile in pairs}, folder


def _tileset_in(content: bytes) -> Node | None:
    """Parse a tileset, or give None.

    A map may name any file near it, so nothing is taken from one that is not a tileset.
    """
    try:
        node = json.loads(content) if b"{" in content[:8] else as_node(xml_root(content))
    except (ValueError, Refusal):
        return None
    return node if isinstance(node, dict) and "tilewidth" in node else None
