"""What was read from a campaign, and a cache of values that last until something that they read is written."""

from collections.abc import Hashable, Iterable, Set
from typing import Any, NamedTuple

# One question put to a campaign. A kind's name alone stands for the list of all its records.
Read = str | tuple[str, str] | tuple[str, str, str]


def read_of_record(kind: str, id: str) -> Read:
    return kind, id


def read_of_tag(kind: str, tag: str) -> Read:
    return kind, "tagged", tag


def reads_changed_by(kind: str, id: str, tags: Iterable[str | None]) -> set[Read]:
    """The questions whose answers change when a record is written, given its tags before and after."""
    reads: set[Read] = {kind, (kind, id)}
    for tag in tags:
        if tag is not None:
            reads.add(read_of_tag(kind, tag))
    return reads


class Derivation(NamedTuple):
    """A value, with everything that was read to work it out."""

    value: Any
    reads: Set[Read]


class Memo:
    """Derivations by key, indexed by their reads so that a write costs only what it spoils."""

    def __init__(self) -> None:
        self.derivations: dict[Hashable, Derivation] = {}
        self._readers: dict[Read, set[Hashable]] = {}

    def keep(self, key: Hashable, derivation: Derivation) -> None:
        if self.derivations.setdefault(key, derivation) is not derivation:
            return
        for read in derivation.reads:
            self._readers.setdefault(read, set()).add(key)

    def forget(self, changed: Set[Read]) -> None:
        """Drop every derivation that made one of these reads."""
        for read in changed:
            if read in self._readers:
                for key in list(self._readers[read]):
                    self._drop(key)

    def _drop(self, key: Hashable) -> None:
        for read in self.derivations.pop(key).reads:
            readers = self._readers[read]
            readers.remove(key)
            if not readers:
                del self._readers[read]
