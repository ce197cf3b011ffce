"""A picture's bytes leave its record, which names them by their hash."""

import base64
import hashlib
from collections.abc import Iterator

from hexjourney.migrations.step import Before, StoredEntry

KINDS = ("picture",)


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    content = entry.fields.pop("content")
    digest = hashlib.sha256(base64.urlsafe_b64decode(content)).hexdigest()
    yield StoredEntry("picture", entry.fields | {"digest": digest})
    yield StoredEntry("picture_bytes", {"id": digest, "content": content})
