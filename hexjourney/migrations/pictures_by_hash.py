"""A picture's bytes leave its record, which names them by their hash."""

import base64
import hashlib
from collections.abc import Iterator

from hexjourney.migrations.step import Before, Entry

KINDS = ("picture",)


def convert(entry: Entry, before: Before) -> Iterator[Entry]:
    content = entry.fields.pop("content")
    digest = hashlib.sha256(base64.urlsafe_b64decode(content)).hexdigest()
    yield Entry("picture", entry.fields | {"digest": digest})
    yield Entry("picture_bytes", {"id": digest, "content": content})
