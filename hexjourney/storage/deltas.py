"""One version of a record's text, compressed as its difference from another."""

from functools import cache

import zstandard

from hexjourney.storage.errors import Damaged

# Past this size the quick level's tables forget most of the base.
_LONG = 100_000
_QUICK = 3
_THOROUGH = 9


def pack(text: str | None, base: str | None) -> bytes | None:
    if text is None:
        return None
    if base is None:
        return _plain_packer().compress(text.encode())
    level = _THOROUGH if len(base) > _LONG else _QUICK
    packer = zstandard.ZstdCompressor(level, _dictionary(base), write_checksum=True)
    return packer.compress(text.encode())


def unpack(packed: bytes | None, base: str | None) -> str | None:
    if packed is None:
        return None
    unpacker = _plain_unpacker() if base is None else zstandard.ZstdDecompressor(_dictionary(base))
    try:
        return unpacker.decompress(packed).decode()
    except zstandard.ZstdError as error:
        raise Damaged("That part of the campaign's history is damaged. Nothing was changed.") from error


def _dictionary(base: str) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(base.encode(), zstandard.DICT_TYPE_RAWCONTENT)


@cache
def _plain_packer() -> zstandard.ZstdCompressor:
    return zstandard.ZstdCompressor(_QUICK, write_checksum=True)


@cache
def _plain_unpacker() -> zstandard.ZstdDecompressor:
    return zstandard.ZstdDecompressor()
