"""The campaign's history: a tree of steps, each with the records that it changed.

The steps that are not undone are the path to the present. A change made after an undo starts a new branch, and the old
one is set aside, never dropped. For each record, a step keeps only the version on its far side from the present, as a
difference from the near one. Undo and redo swap the two.
"""

import json
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexjourney.core.campaign import Key
from hexjourney.storage.deltas import pack, unpack
from hexjourney.storage.store import Rewrite, Store

SIZE_CAP = 64 * 2**20
# What a changed record costs in the file, besides its difference.
_ROW_BYTES = 60
_ADD_CHANGE = "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)"


class HistoryStep(NamedTuple):
    """One commit, made upon step `parent`. Steps of one action share its id, and `asking` ones left it at a prompt.

    Steps that one command undid share a number in `undone`, so that Redo brings them back together.
    """

    number: int
    parent: int
    action: str
    label: str
    scenes: tuple[str, ...]
    asking: bool
    made: float
    undone: int


class History:
    """A campaign's steps, for undo and redo. Methods that write are called inside a transaction."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._database = store.database
        self.cap = SIZE_CAP
        self._added_since_trim = self.cap

    def _steps(self, where: str, *arguments: object) -> list[HistoryStep]:
        rows = self._database.rows(f"SELECT {', '.join(HistoryStep._fields)} FROM steps WHERE {where}", *arguments)
        steps = map(HistoryStep._make, rows)
        return [step._replace(scenes=tuple(json.loads(str(step.scenes)))) for step in steps]

    def steps(self) -> list[HistoryStep]:
        return self._steps("1 ORDER BY number")

    def last(self, before: int = 2**62) -> HistoryStep | None:
        """The latest step that is not undone."""
        return next(iter(self._steps("undone = 0 AND number < ? ORDER BY number DESC LIMIT 1", before)), None)

    def present(self) -> int:
        """The number of the latest step that is not undone, or 0 at the start."""
        return self._database.value("SELECT max(number) FROM steps WHERE undone = 0")

    def done_since(self, number: int) -> list[HistoryStep]:
        return self._steps("undone = 0 AND number >= ? ORDER BY number", number)

    def to_redo(self) -> list[HistoryStep]:
        """What was last undone from here."""
        batch = self._database.value("SELECT max(undone) FROM steps WHERE parent = ?", self.present())
        return self._steps("undone = ? ORDER BY number", batch) if batch else []

    def undone_way_to(self, number: int) -> list[HistoryStep]:
        """The undone steps that lead to this one from the path to the present, oldest first."""
        way = """
            WITH RECURSIVE way(step) AS (
                SELECT ? UNION ALL SELECT parent FROM steps JOIN way ON number = step WHERE undone > 0)
            SELECT step FROM way"""
        return self._steps(f"number IN ({way}) AND undone > 0 ORDER BY number", number)

    def action_start(self, step: HistoryStep) -> HistoryStep:
        """The first of the unbroken run of steps that belong to this one's action."""
        while step.action and (earlier := self.last(step.number)) and earlier.action == step.action:
            step = earlier
        return step

    def scene_start(self, scene: str) -> HistoryStep | None:
        found = self._steps("undone = 0 AND instr(scenes, ?) ORDER BY number LIMIT 1", json.dumps(scene))
        return self.action_start(found[0]) if found else None

    def latest_scene(self, prefix: str) -> str:
        where = "undone = 0 AND instr(scenes, ?) ORDER BY number DESC LIMIT 1"
        steps = self._steps(where, f'"{prefix}')
        return next((scene for step in steps for scene in reversed(step.scenes) if scene.startswith(prefix)), "")

    def rewrites(self, step: HistoryStep) -> list[Rewrite]:
        """What a step that is not undone changed, worked out backwards from the present."""
        query = """
            SELECT kind, id, other_tag, other FROM changes JOIN steps ON step = number
            WHERE step >= ?1 AND undone = 0 AND (kind, id) IN (SELECT kind, id FROM changes WHERE step = ?1)
            ORDER BY step DESC"""
        found: dict[Key, Rewrite] = {}
        for kind, id, old_tag, packed in self._database.rows(query, step.number):
            later = found.get((kind, id))
            tag, text = (later.old_tag, later.old) if later else self._store.stored(kind, id)
            found[kind, id] = Rewrite(kind, id, old_tag, unpack(packed, text), tag, text)
        return list(found.values())

    def changed_since(self, first: HistoryStep) -> list[Key]:
        """The records that this step and the later ones changed, the latest first."""
        query = """
            SELECT kind, id FROM changes JOIN steps ON step = number WHERE step >= ? AND undone = 0
            GROUP BY kind, id ORDER BY max(step) DESC"""
        return self._database.rows(query, first.number)

    def deletions(self, kinds: Sequence[str]) -> Iterator[tuple[Rewrite, HistoryStep]]:
        """The last deletion of each record that is still absent, newest first."""
        query = f"""
            SELECT kind, id, other_tag, other, max(step) FROM changes JOIN steps ON step = number
            WHERE absent AND undone = 0 AND kind IN ({", ".join("?" * len(kinds))})
              AND NOT EXISTS (SELECT 1 FROM records WHERE records.kind = changes.kind AND records.id = changes.id)
            GROUP BY kind, id ORDER BY max(step) DESC"""
        for kind, id, tag, packed, number in self._database.rows(query, *kinds):
            yield Rewrite(kind, id, tag, unpack(packed, None), None, None), self._steps("number = ?", number)[0]

    def add(self, label: str, action: str, scenes: Sequence[str], asking: bool, rewrites: Sequence[Rewrite]) -> None:
        number = self._database.value("SELECT max(number) FROM steps") + 1
        step = HistoryStep(number, self.present(), action, label, tuple(scenes), asking, time.time(), undone=0)
        self._added_since_trim += self.insert(step, rewrites)
        if self._added_since_trim > self.cap // 64:
            self._trim()

    def insert(self, step: HistoryStep, rewrites: Sequence[Rewrite]) -> int:
        """Store a step as it is given, and return its size."""
        rows = []
        size = 0
        for rewrite in rewrites:
            kind, id, far_tag, far, _, near = rewrite.reversed() if step.undone else rewrite
            packed = pack(far, near)
            rows.append((step.number, kind, id, near is None, far_tag, packed))
            size += _ROW_BYTES + len(packed or b"")
        values = (step._asdict() | {"scenes": json.dumps(step.scenes), "size": size}).values()
        self._database.write("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *values)
        self._database.write_each(_ADD_CHANGE, rows)
        return size

    def cross(self, steps: Sequence[HistoryStep]) -> list[Rewrite]:
        """Undo each done step and redo each undone one, in this order. Returns what must be written to the records."""
        merged: dict[Key, Rewrite] = {}
        batch = self._database.value("SELECT max(undone) FROM steps") + 1
        for step in steps:
            swapped = []
            size = 0
            query = "SELECT kind, id, other_tag, other FROM changes WHERE step = ?"
            for kind, id, far_tag, packed in self._database.rows(query, step.number):
                so_far = merged.get((kind, id)) or self._unchanged(kind, id)
                far = unpack(packed, so_far.new)
                repacked = pack(so_far.new, far)
                swapped.append((step.number, kind, id, far is None, so_far.new_tag, repacked))
                size += _ROW_BYTES + len(repacked or b"")
                merged[kind, id] = so_far._replace(new_tag=far_tag, new=far)
            self._database.write("DELETE FROM changes WHERE step = ?", step.number)
            self._database.write_each(_ADD_CHANGE, swapped)
            undone = 0 if step.undone else batch
            self._database.write("UPDATE steps SET undone = ?, size = ? WHERE number = ?", undone, size, step.number)
        return list(merged.values())

    def _unchanged(self, kind: str, id: str) -> Rewrite:
        tag, text = self._store.stored(kind, id)
        return Rewrite(kind, id, tag, text, tag, text)

    def replace_last(self, label: str, rewrites: Sequence[Rewrite]) -> None:
        """Fold changes that are not yet written into the latest step, which goes if they cancel it."""
        last = self.last()
        assert last is not None
        merged = {(rewrite.kind, rewrite.id): rewrite for rewrite in self.rewrites(last)}
        for rewrite in rewrites:
            first = merged.get((rewrite.kind, rewrite.id), rewrite)
            merged[rewrite.kind, rewrite.id] = first._replace(new_tag=rewrite.new_tag, new=rewrite.new)
        self._database.write("DELETE FROM changes WHERE step = ?", last.number)
        self._database.write("DELETE FROM steps WHERE number = ?", last.number)
        if left := [rewrite for rewrite in merged.values() if rewrite.old != rewrite.new]:
            self.add(label, "", (), False, left)

    def holds_any(self, rewrites: Sequence[Rewrite]) -> bool:
        """Whether a step depends on the text of one of these records."""
        held = set(self._database.rows("SELECT DISTINCT kind, id FROM changes"))
        return any((rewrite.kind, rewrite.id) in held for rewrite in rewrites)

    def _trim(self) -> None:
        """Drop the oldest actions past the cap, with the branches that left them. The latest stays, however large."""
        self._added_since_trim = 0
        if self._database.value("SELECT sum(size) FROM steps") <= self.cap:
            return
        running = "SELECT number, sum(size) OVER (ORDER BY number DESC) AS total FROM steps"
        last_over = self._database.value(f"SELECT max(number) FROM ({running}) WHERE total > ?", self.cap)
        fitting = self._steps("undone = 0 AND number > ? ORDER BY number LIMIT 1", last_over)
        oldest = fitting[0] if fitting else self.last()
        assert oldest is not None
        first = self.action_start(oldest).number
        kept = f"""
            WITH RECURSIVE kept(step) AS (SELECT {first} UNION ALL SELECT number FROM steps JOIN kept ON parent = step)
            SELECT step FROM kept"""
        self._drop(f"number NOT IN ({kept})")
        self._database.write("UPDATE steps SET parent = 0 WHERE number = ?", first)

    def _drop(self, where: str) -> None:
        self._database.write(f"DELETE FROM changes WHERE step IN (SELECT number FROM steps WHERE {where})")
        self._database.write(f"DELETE FROM steps WHERE {where}")
