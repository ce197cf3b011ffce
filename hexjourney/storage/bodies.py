"""A record's text as the file holds it. The journal, which is most of a played campaign, is compressed."""

import re
from functools import cache

import zstandard
from pydantic import ValidationError

from hexjourney.core.journal import Page, wording
from hexjourney.storage.errors import Damaged

# Any character beyond ASCII counts as a letter.
_WORD = re.compile(r"[^\x00-/:-@\[-`{-\x7f]+")


def stored_form(kind: str, text: str) -> tuple[str | None, str | bytes]:
    """The record's `words` and `body`. A compressed one lists the words that it shows, for searches."""
    if kind != Page.KIND:
        return None, text
    try:
        page = Page.model_validate_json(text)
    except ValidationError:
        return None, text
    words = dict.fromkeys(_WORD.findall(" ".join(map(wording, page.lines)).lower()))
    return " ".join(words), _packer().compress(text.encode())


def text_of(body: str | bytes) -> str:
    if isinstance(body, str):
        return body
    try:
        return _unpacker().decompress(body).decode()
    except zstandard.ZstdError as error:
        raise Damaged("A page of the campaign's journal is damaged.") from error


def like_patterns(sought: str) -> list[str]:
    """What LIKE must find in a record that holds this text, in its words or in its plain body."""
    # LIKE ignores the case of ASCII letters only, so any other letter matches anything.
    words = ("".join(letter if letter.isascii() else "_" for letter in word) for word in _WORD.findall(sought))
    return [f"%{word}%" for word in words]


@cache
def _packer() -> zstandard.ZstdCompressor:
    return zstandard.ZstdCompressor(write_checksum=True)


@cache
def _unpacker() -> zstandard.ZstdDecompressor:
    return zstandard.ZstdDecompressor()
