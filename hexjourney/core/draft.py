"""A draft: changes to a campaign that are not yet made."""

from collections.abc import Callable, Hashable
from itertools import groupby
from typing import Any, ClassVar, LiteralString

from hexjourney.core.campaign import Campaign, R
from hexjourney.core.journal import Fact, Line, Page, Stamp
from hexjourney.core.moves import Move
from hexjourney.core.records import Record, Settings
from hexjourney.core.roles import Role

# By kind: what finishes a record whenever it is put, given the draft that still holds its last version.
COMPLETERS: dict[str, Callable[["Draft", Any], Any]] = {}


class Counter(Settings):
    KIND: ClassVar[str] = "counter"
    last: int = 0


class Draft(Campaign):
    """Reads through to its base and notes every write. Dropping it changes nothing."""

    def __init__(self, base: Campaign) -> None:
        super().__init__()
        self.base = base
        self.written: dict[str, dict[str, Any]] = {}
        self.lines: list[tuple[Stamp, Line]] = []
        # False where nobody will read the lines, as in most trials of a rehearsal.
        self.keeps_journal = True
        self.scenes: dict[str, None] = {}
        self._memos: dict[frozenset[str], tuple[Campaign, dict[Hashable, Any]]] = {}
        self.moves: list[Move] = []
        self.stamp: Stamp = base.stamp if isinstance(base, Draft) else Stamp()

    def find(self, kind: type[R], id: str) -> R | None:
        mine = self.written.get(kind.KIND)
        if mine is not None and id in mine:
            record: R | None = mine[id]
            return record
        return self.base.find(kind, id)

    def all(self, kind: type[R]) -> list[R]:
        return self._overlaid(kind, self.base.all(kind), None)

    def tagged(self, kind: type[R], tag: str) -> list[R]:
        return self._overlaid(kind, self.base.tagged(kind, tag), tag)

    def _overlaid(self, kind: type[R], stored: list[R], tag: str | None) -> list[R]:
        mine = self.written.get(kind.KIND)
        if not mine:
            return stored
        records = [record for record in stored if record.id not in mine]
        records += [record for record in mine.values() if record and (tag is None or record.tag == tag)]
        records.sort(key=lambda record: record.id)
        return records

    def memo(self, kinds: frozenset[str]) -> tuple[Campaign, dict[Hashable, Any]]:
        if known := self._memos.get(kinds):
            return known
        if not kinds.isdisjoint(self.written):
            known = self._memos[kinds] = super().memo(kinds)
            return known
        known = self.base.memo(kinds)
        # A draft below may yet write one of these kinds, and so take them over.
        if not isinstance(self.base, Draft):
            self._memos[kinds] = known
        return known

    def put(self, record: R) -> R:
        if record.KIND in COMPLETERS:
            record = COMPLETERS[record.KIND](self, record)
        self._write(record.KIND, record.id, record)
        return record

    def delete(self, kind: type[Record], id: str) -> None:
        self._write(kind.KIND, id, None)

    def _write(self, kind: str, id: str, record: Record | None) -> None:
        try:
            self.written[kind][id] = record
        except KeyError:
            self.written[kind] = {id: record}
            self._memos.clear()
        if self._derived:
            self.forget(kind)

    def new_id(self) -> str:
        """An id that no record has had, and that sorts after every earlier one."""
        counter = self.settings(Counter)
        return f"{self.put(counter.but(last=counter.last + 1)).last:08}"

    def log(
        self, key: str, role: Role, template: LiteralString, /, *, public: LiteralString | bool = False, **facts: Fact
    ) -> None:
        """Add a journal line under the current stamp. Users' text goes in `facts`, never in a template.

        `public` is the players' template, or True if they get the same one.
        """
        if self.keeps_journal:
            theirs = template if public is True else public or ""
            self.lines.append((self.stamp, Line(key, role, template, facts, theirs)))

    def scene(self, name: str) -> None:
        """Count this change as part of a scene, such as `fight:ID` or `watch:PARTY:N`, which undoes whole."""
        self.scenes[name] = None

    def absorb(self, child: "Draft") -> None:
        """Keep the changes of a draft that was made on this one."""
        for kind, records in child.written.items():
            for id, record in records.items():
                self._write(kind, id, record)
        self.lines += child.lines
        self.scenes |= child.scenes
        self.moves += child.moves
        self.stamp = child.stamp

    def bind_journal(self) -> None:
        """Turn the lines logged so far into records."""
        for stamp, stamped in groupby(self.lines, key=lambda entry: entry[0]):
            lines = tuple(line for _, line in stamped)
            self.put(Page.model_construct(id=self.new_id(), stamp=stamp, lines=lines))
        self.lines = []
