"""Reading a file or the clipboard into plain data, by the reading that explains it best."""

import csv
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import ValidationError

from hexjourney.core.errors import Refusal
from hexjourney.core.records import complaint
from hexjourney.importers.bids import Bid, Reader, SourceFile, collect_bids, weigh
from hexjourney.importers.found import HOLDINGS, Alternative, Holding, Source
from hexjourney.importers.limits import check_bytes, file_bytes, unpacked
from hexjourney.importers.readers import (
    campaign,
    delimited,
    hexographer,
    key_lines,
    notes,
    text_mapper,
    tiled,
    workbook,
    worldographer,
)

# Formats that sign their files come first, which spares the rest their work. Of two equal bids the earlier wins.
READERS: tuple[Reader, ...] = (
    campaign.CampaignReader(),
    workbook.WorkbookReader(),
    worldographer.WorldographerReader(),
    tiled.TiledReader(),
    hexographer.HexographerReader(),
    text_mapper.TextMapperReader(),
    delimited.DelimitedReader(),
    notes.NoteReader(),
    key_lines.KeyLinesReader(),
)
_MAPS = {".wxx": "Worldographer", ".hxm": "Hexographer", ".tmx": "Tiled", ".tmj": "Tiled"}
_FOREIGN = {
    b"SQLite format": "It is a campaign or another database. Open a campaign, or export it as JSON to import it.",
    b"\xd0\xcf\x11\xe0": "It is an old Office file. Save it as .xlsx or .csv.",
    b"%PDF": "It is a PDF. Copy a table out of it and import the clipboard.",
    b"\x89PNG": "It is a picture, not a map's own file.",
    b"\xff\xd8\xff": "It is a picture, not a map's own file.",
}


@contextmanager
def refusing(name: str) -> Iterator[None]:
    """Name whatever goes wrong in an import, since readers take a format at its word."""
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


def read_file(path: Path, terrain_layer: int | None = None, wanted: Holding | None = None) -> Source:
    """Read a file by its best reading, or by the best that finds what is `wanted`."""
    with refusing(path.name or str(path)):
        name = path.stem.encode(errors="replace").decode()
        content = file_bytes(path)
        if content.startswith(b"\x1f\x8b"):
            content = unpacked(gzip.GzipFile(fileobj=io.BytesIO(content)))
        source = _read(SourceFile(content, name, path.suffix.lower(), path.parent, terrain_layer), wanted)
    source.path = path
    for alternative in source.doubts:
        alternative.source.path = path
    return source


def read_pasted(text: str) -> Source:
    with refusing("The clipboard"):
        check_bytes(len(text))
        return _read(SourceFile(text.encode(errors="replace"), "Pasted"), None)


def _read(file: SourceFile, wanted: Holding | None) -> Source:
    if not file.content.strip():
        raise Refusal("It is empty.")
    for mark, message in _FOREIGN.items():
        if file.content.startswith(mark):
            raise Refusal(message)
    bids = collect_bids(READERS, file)
    if file.suffix in _MAPS and not any(bid.signed for bid in bids):
        raise Refusal(f"It is damaged, or is not a {_MAPS[file.suffix]} map.")
    verdict = weigh(bids, wanted)
    if not verdict.likely:
        raise Refusal(_why_not(file, bids, wanted))
    best, *others = verdict.likely
    source = best.read()
    if wanted:
        source.keep_only(wanted)
    if verdict.doubt:
        source.doubts = [_alternative(best, source)]
        for bid in others:
            # A reading that breaks down is no choice.
            with suppress(Refusal):
                source.doubts.append(_alternative(bid, bid.read()))
    return source


def _alternative(bid: Bid, source: Source) -> Alternative:
    return Alternative(bid.title, [holding for holding in HOLDINGS if holding in bid.holds], bid.left_over, source)


def _why_not(file: SourceFile, bids: list[Bid], wanted: Holding | None) -> str:
    if wanted:
        likely = [bid.title for bid in weigh(bids).likely]
        return f"It cannot be read as {HOLDINGS[wanted]}." + (f" It looks like {likely[0]}." if likely else "")
    if file.syntax == "json":
        return "It is JSON, but neither a Tiled map nor a Hexjourney campaign."
    return "It is not a hex map, a random table, a hex key or a bestiary."
