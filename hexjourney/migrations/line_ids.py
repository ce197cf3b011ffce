"""A key lists the ids of its marked lines. Each keeps the one that format 1 worked out from its hex and its name.

So what the parties know needs no change, now or at any moment of the history.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2s

from hexjourney.migrations.step import Before, StoredEntry

KINDS = ("key",)

_MARKED = re.compile(
    r"^ {0,8}(?:[-*+] |\d{1,3}\. )?(?P<line>(?P<bold>\*\*)?(?:landmark|hidden|secret)"
    r" ?\(?(?:TN ?)?(?:\d{1,2})?\)?(?(bold)(?:\*\*:|:\*\*)|:)[ \t]*(?P<text>.*))",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_LINK = re.compile(r"\[\[([^\[\]\n]{1,120})\]\]")


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    lines = []
    for match in _MARKED.finditer(entry.fields.get("text", "")):
        if words := re.sub(r"[*`]|^#+ |(?<!\w)_|_(?!\w)", "", _LINK.sub(r"\1", match["text"])).strip():
            name = re.split(r"[.,;:!?](?:\s|$)| [-–—(]", words, maxsplit=1)[0] or words
            lines.append((_digest(match["line"]), f"{entry.fields['id']}#{name.casefold()}", words))
    uses = Counter(id for _, id, _ in lines)
    ids = {digest: f"{id}~{zlib.crc32(words.encode()):x}" if uses[id] > 1 else id for digest, id, words in lines}
    yield StoredEntry("key", entry.fields | {"line_ids": ids})


def _digest(line: str) -> str:
    typed = re.sub("[\0\ufdd0\ufdd1]", "�", line.splitlines()[0]).rstrip()
    return blake2s(typed.encode(errors="replace"), digest_size=6).hexdigest()
