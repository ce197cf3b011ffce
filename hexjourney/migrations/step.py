"""What a migration step is given, and what it must supply."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

Fields = dict[str, Any]


class StoredEntry(NamedTuple):
    """A stored record as plain values. Its id is among its fields."""

    kind: str
    fields: Fields


class Before(Protocol):
    """The rest of the campaign at the same moment, as the earlier steps left it."""

    def find(self, kind: str, id: str) -> Fields | None: ...

    def all(self, kind: str) -> list[Fields]:
        """List the records of a kind, in order of id.

        Keep this to short kinds, as the reader is converted again whenever one of them changes.
        """


class Migration(Protocol):
    @property
    def KINDS(self) -> tuple[str, ...]: ...

    def convert(self, entry: StoredEntry, before: Before) -> Iterable[StoredEntry]: ...
