"""A draft: changes to a campaign that are not yet made."""

from collections.abc import Callable, Hashable
from itertools import groupby
from typing import Any, ClassVar, LiteralString

from hexjourney.core.campaign import Campaign, Key, R
from hexjourney.core.journal import Fact, Line, Page, Stamp
from hexjourney.core.moves import Move
from hexjourney.core.reads import Derivation, Memo, Read, read_of_tag, reads_changed_by
from hexjourney.core.records import KINDS, Record, Settings
from hexjourney.core.roles import Role

# Records by kind and id, with None for one that is deleted.
Written = dict[str, dict[str, Any]]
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
        self.written: Written = {}
        self.lines: list[tuple[Stamp, Line]] = []
        # False where nobody will read the lines, as in most trials of a rehearsal.
        self.keeps_journal = True
        self.scenes: dict[str, None] = {}
        self.moves: list[Move] = []
        self.stamp: Stamp = base.stamp if isinstance(base, Draft) else Stamp()
        # The reads to which the base would give another answer, in all and for each written record.
        self._changed: set[Read] = set()
        self._changed_by: dict[Key, set[Read]] = {}
        # A write is weighed only when a derived value is next wanted, which for most drafts is never.
        self._unweighed: dict[Key, Record | None] = {}
        self._writes = 0
        self._base_revision = base.revision()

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

    def recall(self, key: Hashable) -> Derivation | None:
        if self._unweighed or self._base_revision != self.base.revision():
            self._weigh_writes()
        derivation = self._memo.derivations.get(key)
        if derivation is not None:
            return derivation
        derivation = self.base.recall(key)
        if derivation is not None and self._changed.isdisjoint(derivation.reads):
            return derivation
        return None

    def keep(self, key: Hashable, derivation: Derivation) -> None:
        """Cache a derived value.

        A value that read nothing of this draft's is the base's too, and is kept there for later drafts.
        """
        if self._changed.isdisjoint(derivation.reads):
            self.base.keep(key, derivation)
        else:
            self._memo.keep(key, derivation)

    def revision(self) -> int:
        return self._writes + self.base.revision()

    def _weigh_writes(self) -> None:
        """Work out which reads the latest writes changed, and drop the values that made them."""
        if self._base_revision != self.base.revision():
            self._base_revision = self.base.revision()
            self._memo = Memo()
            self._changed_by.clear()
            self._unweighed = {(kind, id): new for kind, of_kind in self.written.items() for id, new in of_kind.items()}
        for key, record in self._unweighed.items():
            reads = self._changed_by.get(key)
            if reads is None:
                reads = self._changed_by[key] = reads_changed_by(*key, [self._tag_in_base(*key)])
                self._changed |= reads
            if record is not None and (listing := read_of_tag(key[0], record.tag)) not in reads:
                reads.add(listing)
                self._changed.add(listing)
            self._memo.forget(reads)
        self._unweighed.clear()

    def _tag_in_base(self, kind: str, id: str) -> str | None:
        if kind not in KINDS or KINDS[kind].tag is Record.tag:
            return ""
        old = self.base.find(KINDS[kind], id)
        return old.tag if old else None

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
        self._unweighed[kind, id] = record
        self._writes += 1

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
        """Count this change as part of a scene, such as `fight:ID` or `day:PARTY:N`, which undoes whole."""
        self.scenes[name] = None

    def write_all(self, written: Written) -> None:
        """Make the writes that another draft made."""
        for kind, records in written.items():
            for id, record in records.items():
                self._write(kind, id, record)

    def absorb(self, child: "Draft") -> None:
        """Keep the changes of a draft that was made on this one."""
        self.write_all(child.written)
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
