"""Journey's fields of a party become a record of their own."""

from collections.abc import Iterator

from hexjourney.migrations.step import Before, StoredEntry

KINDS = ("party",)
_MOVED = ("routine", "sentry", "roles", "water_days", "camp", "tracking", "searching")


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    fields = entry.fields
    moved = {name: fields.pop(name) for name in _MOVED if name in fields}
    yield StoredEntry("journey_party", {"id": fields["id"]} | moved)
    yield entry
