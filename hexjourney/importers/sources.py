"""Recognising a source by its content, and reading it into plain data."""

import csv
import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from hexjourney.core.errors import Refusal
from hexjourney.core.records import Record, complaint
from hexjourney.importers.columns import heading_kind
from hexjourney.importers.found import FoundMap
from hexjourney.importers.limits import check_bytes, file_bytes, text_of, unpacked, xml_root
from hexjourney.importers.readers import hexographer, text_mapper
from hexjourney.importers.readers.tiled import read_tiled
from hexjourney.importers.readers.tiled_file import as_node
from hexjourney.importers.readers.worldographer import read_worldographer
from hexjourney.importers.sheets import MARKED_UP, Sheet, read_delimited, read_workbook
from hexjourney.storage import campaign_json

_SHEETS = (".csv", ".tsv", ".tab")
_NOTES = (".md", ".markdown")
_MAPS = {".wxx": "Worldographer", ".hxm": "Hexographer", ".tmx": "Tiled", ".tmj": "Tiled"}
_FOREIGN = {
    b"SQLite format": "It is a campaign or another database. Open a campaign, or export it as JSON to import it.",
    b"\xd0\xcf\x11\xe0": "It is an old Office file. Save it as .xlsx or .csv.",
    b"%PDF": "It is a PDF. Copy a table out of it and import the clipboard.",
    b"\x89PNG": "It is a picture, not a map's own file.",
    b"\xff\xd8\xff": "It is a picture, not a map's own file.",
}
_UNKNOWN = "It is not a hex map, a random table, a hex key or a bestiary."


@dataclass
class Source:
    """Maps and sheets, or else the records of a whole `campaign`."""

    name: str
    maps: list[FoundMap] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    campaign: list[Record] | None = None
    path: Path | None = None


@contextmanager
def refusing(name: str) -> Iterator[None]:
    """Readers take a format at its word, and whatever breaks that word is named here."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name} was not imported. {refusal}") from refusal
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise Refusal(f"{name} was not imported. It is truncated or damaged, and cannot be unpacked.") from error
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RuntimeError, SyntaxError, OSError,
            csv.Error) as error:  # fmt: skip
        cause = complaint(error) if isinstance(error, ValidationError) else str(error)[:120]
        cause = f"{cause} is missing" if isinstance(error, KeyError) else cause
        raise Refusal(f"{name} was not imported. It is truncated or damaged: {cause.rstrip('.')}.") from error


def read_file(path: Path, terrain_layer: int | None = None) -> Source:
    with refusing(path.name or str(path)):
        name = path.stem.encode(errors="replace").decode()
        source = _read(file_bytes(path), name, path.suffix.lower(), path.parent, terrain_layer)
    source.path = path
    return source


def read_pasted(text: str) -> Source:
    with refusing("The clipboard"):
        check_bytes(len(text))
        return _read(text.encode(errors="replace"), "Pasted", "", None, None, pasted=True)


def _read(
    content: bytes, name: str, suffix: str, folder: Path | None, layer: int | None, *, pasted: bool = False
) -> Source:
    if content.startswith(b"\x1f\x8b"):
        content = unpacked(gzip.GzipFile(fileobj=io.BytesIO(content)))
    if not content.strip():
        raise Refusal("It is empty.")
    for mark, message in _FOREIGN.items():
        if content.startswith(mark):
            raise Refusal(message)
    if content.startswith(b"PK\x03\x04"):
        return _with_sheets(name, read_workbook(content))
    if campaign_json.is_campaign(content):
        return Source(name, campaign=campaign_json.read_campaign(content))
    # The start of the text, whatever its encoding.
    start = content[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if start.startswith((b"<?xml", b"<map", b"<tileset", b"<!DOCTYPE map")):
        root = xml_root(content)
        if root.tag == "map" and "hexOrientation" in root.attrib:
            return Source(name, [read_worldographer(root, name)])
        if root.tag == "map" and "orientation" in root.attrib:
            return Source(name, [read_tiled(as_node(root), name, folder, layer)])
        raise Refusal("It is a Tiled tileset. Import the map that uses it." if root.tag == "tileset" else _UNKNOWN)
    text = text_of(content)
    if re.match(rb'\{\s*"', start) or suffix == ".json":
        document = json.loads(text)
        if not (isinstance(document, dict) and "orientation" in document and "layers" in document):
            raise Refusal("It is JSON, but neither a Tiled map nor a Hexjourney campaign.")
        return Source(name, [read_tiled(document, name, folder, layer)])
    if hexographer.HEADER.match(text):
        return Source(name, [hexographer.read_hexographer(text, name)])
    if suffix in _MAPS:
        raise Refusal(f"It is damaged, or is not a {_MAPS[suffix]} map.")
    return _read_text(text, name, suffix, folder, pasted)


def _read_text(text: str, name: str, suffix: str, folder: Path | None, pasted: bool) -> Source:
    if suffix in _SHEETS:
        return _with_sheets(name, read_delimited(text, name))
    marked_up = MARKED_UP.search(text)
    if not marked_up and text_mapper.looks_like_a_map(text):
        return Source(name, text_mapper.read_text_mapper(text, name, folder))

    from hexjourney.importers.readers.notes import read_note

    # Cells copied from a spreadsheet have tabs between them. Commas alone may be those of a sentence in a list.
    sheets = [] if marked_up or suffix in _NOTES else read_delimited(text, name)
    plain = any(sheet.reading.kind != "skip" and ("\t" in text or heading_kind(sheet.rows[0])) for sheet in sheets)
    if not (plain and any(len(sheet.rows[0]) > 1 for sheet in sheets)):
        blocks, listed = read_note(text, name)
        maps = [found for block in blocks for found in text_mapper.read_text_mapper(block, name)]
        if maps or listed:
            return Source(name, maps, listed)
    return _with_sheets(name, [sheet for sheet in sheets if pasted or sheet.reading.kind != "skip"])


def _with_sheets(name: str, sheets: list[Sheet]) -> Source:
    if not sheets:
        raise Refusal(_UNKNOWN)
    return Source(name, sheets=sheets)
