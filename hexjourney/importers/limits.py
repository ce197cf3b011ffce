"""Getting at a file's content, within the limits of an import."""

import os
from pathlib import Path
from typing import Protocol
from xml.etree.ElementTree import Element

from hexjourney.core.errors import Refusal

MAX_BYTES = 256 * 2**20
MAX_TERRAINS = 30_000
MAX_PATH_STEPS = 300_000
MAX_SHEET_CELLS = 5_000_000


class Stream(Protocol):
    def read(self, size: int, /) -> bytes: ...


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"It is past the limit of {MAX_BYTES // 2**20} MB once unpacked.")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(f"It is past the limit of {limit:,} {what}.")


def file_bytes(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Refusal("It is a folder or a device, not a file.")
        check_bytes(size)
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"It cannot be read: {(error.strerror or str(error)).lower()}.") from error


def unpacked(stream: Stream) -> bytes:
    """All of a compressed stream, given up as soon as it passes the limit."""
    parts = []
    size = 0
    while part := stream.read(2**22):
        size += len(part)
        check_bytes(size)
        parts.append(part)
    return b"".join(parts)


def xml_root(content: bytes) -> Element:
    from defusedxml import DefusedXmlException, ElementTree  # type: ignore[import-untyped, unused-ignore]

    try:
        root: Element = ElementTree.fromstring(content)
    except DefusedXmlException as error:
        raise Refusal("Its XML defines entities, which no map needs.") from error
    except (ElementTree.ParseError, LookupError) as error:
        raise Refusal(f"It is truncated or damaged: its XML stops making sense ({error}).") from error
    return root


def near(folder: Path | None, reference: str, suffixes: tuple[str, ...]) -> Path | None:
    """A file that a map names by a relative path. An address or an absolute path is never followed."""
    relative = reference.replace("\\", "/")
    if folder is None or relative.startswith("/") or ":" in relative or not relative.lower().endswith(suffixes):
        return None
    return folder / relative if os.path.isfile(folder / relative) else None


def text_of(content: bytes) -> str:
    """Text as editors and spreadsheets save it, with every line ending in a plain newline."""
    from charset_normalizer import from_bytes

    # With no sample to score for tidiness, the first encoding that fits wins. A score takes "2 × 3" for mojibake.
    match = from_bytes(content, steps=1, chunk_size=1, threshold=10, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise Refusal("It is not a map or a sheet: it is not text in UTF-8, UTF-16 or Windows-1252.")
    text = str(match)
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise Refusal(f"It is damaged, or is not a map or a sheet: line {line} holds a zero byte, which no text has.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
