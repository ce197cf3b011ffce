"""The records of a campaign file, loaded when they are first asked for."""

import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, cast

from pydantic import ValidationError

from hexjourney.core.campaign import Campaign, R
from hexjourney.core.kinds import kind_named
from hexjourney.core.pictures import Picture, PictureBytes
from hexjourney.core.reads import Derivation, Read, read_of_record, read_of_tag, reads_changed_by
from hexjourney.core.records import KINDS, UNKNOWN_TAG, Record, complaint
from hexjourney.storage.bodies import like_patterns, stored_form, text_of
from hexjourney.storage.database import Database
from hexjourney.storage.errors import Damaged, reading
from hexjourney.storage.pictures import PictureTable

# The bookmark that holds what the GM must be told when she next opens the campaign.
NEWS = "news"
_MOST_WORDS = 20


class Rewrite(NamedTuple):
    """One record's stored text before and after a change. None means that it is absent."""

    kind: str
    id: str
    old_tag: str | None
    old: str | None
    new_tag: str | None
    new: str | None

    def reversed(self) -> "Rewrite":
        return Rewrite(self.kind, self.id, self.new_tag, self.new, self.old_tag, self.old)


def reads_rewritten(rewrites: Iterable[Rewrite]) -> set[Read]:
    """The reads whose answers these rewrites change."""
    reads: set[Read] = set()
    for rewrite in rewrites:
        tags = [rewrite.old_tag, rewrite.new_tag]
        if UNKNOWN_TAG in tags and rewrite.kind in KINDS:
            for body in filter(None, (rewrite.old, rewrite.new)):
                # One that cannot be read was in no list.
                with suppress(ValidationError):
                    tags.append(KINDS[rewrite.kind].model_validate_json(body).tag)
        reads |= reads_changed_by(rewrite.kind, rewrite.id, tags)
    return reads


class Store(Campaign):
    """The open campaign. It belongs to one thread: any other is given a snapshot."""

    def __init__(self, database: Database) -> None:
        super().__init__()
        self.database = database
        self.pictures = PictureTable(database)
        self._records: dict[str, dict[str, Any]] = {}
        # Sorted lists, by kind and then by tag. The tag None lists the whole kind.
        self._lists: dict[str, dict[str | None, list[Any]]] = {}
        # Several panels ask for the same last pages after every change.
        self._parse_again: Callable[[Any, str], Any] = lru_cache(256)(self.parse)
        self._loaded_pictures: dict[str, PictureBytes | None] = {}
        self._recordings: list[set[Read]] = []
        self._revision = 0

    @contextmanager
    def recording(self, reads: set[Read]) -> Iterator[None]:
        """Add to `reads` whatever the block reads, itself or through a derived value."""
        self._recordings.append(reads)
        try:
            yield
        finally:
            self._recordings.pop()

    def _note(self, read: Read) -> None:
        for reads in self._recordings:
            reads.add(read)

    def recall(self, key: Hashable) -> Derivation | None:
        derivation = self._memo.derivations.get(key)
        if derivation is not None:
            for reads in self._recordings:
                reads |= derivation.reads
        return derivation

    def revision(self) -> int:
        return self._revision

    def parse(self, kind: type[R], body: str) -> R:
        try:
            return kind.model_validate_json(body)
        except ValidationError as error:
            raise Damaged(f"{self.database.name} has a damaged {kind.KIND}. {complaint(error)}.") from error

    def find(self, kind: type[R], id: str) -> R | None:
        name = kind.KIND
        # A large fight's view asks thousands of times, so this makes no calls of its own.
        for reads in self._recordings:
            reads.add((name, id))
        if kind is PictureBytes:
            return cast(R | None, self._picture_bytes(id))
        loaded = self._records.get(name) or self._records.setdefault(name, {})
        if id not in loaded:
            body = self.stored(name, id)[1]
            loaded[id] = None if body is None else self.parse(kind, body)
        record: R | None = loaded[id]
        return record

    def _picture_bytes(self, digest: str) -> PictureBytes | None:
        # The renderer knows a picture by its bytes, so it must be given the same ones each time.
        if not self._loaded_pictures.get(digest):
            self._loaded_pictures[digest] = self.pictures.read(digest)
        return self._loaded_pictures[digest]

    def has(self, kind: str, id: str) -> bool:
        self._note(read_of_record(kind, id))
        return self.stored(kind, id)[1] is not None

    def stored(self, kind: str, id: str) -> tuple[str | None, str | None]:
        """A record's tag and text, as they are in the file."""
        rows = self.database.rows("SELECT tag, body FROM records WHERE kind = ? AND id = ?", kind, id)
        if not rows:
            return None, None
        tag, body = rows[0]
        return tag, text_of(body)

    def all(self, kind: type[R]) -> list[R]:
        self._note(kind.KIND)
        if kind is PictureBytes:
            return [self.get(kind, digest) for digest in self.pictures.held()]
        return self._listed(kind, None)

    def tagged(self, kind: type[R], tag: str) -> list[R]:
        self._note(read_of_tag(kind.KIND, tag))
        return self._listed(kind, tag)

    def _listed(self, kind: type[R], tag: str | None) -> list[R]:
        lists = self._lists.setdefault(kind.KIND, {})
        if tag not in lists:
            loaded = self._records.setdefault(kind.KIND, {})
            where, arguments = ("", ()) if tag is None else ("AND tag IN (?, ?)", (tag, UNKNOWN_TAG))
            query = f"SELECT id, body FROM records WHERE kind = ? {where} ORDER BY id"
            rows = self.database.rows(query, kind.KIND, *arguments)
            for id, body in rows:
                if id not in loaded:
                    loaded[id] = self.parse(kind, text_of(body))
            lists[tag] = [loaded[id] for id, _ in rows if tag is None or loaded[id].tag == tag]
        return list(lists[tag])

    def latest(
        self, kind: type[R], limit: int, *, before: str = "", tag: str = "", words: Sequence[str] = ()
    ) -> list[R]:
        """The last records of a long kind, newest first, without loading the rest.

        `words` are matched loosely, so they may let through more than was meant.
        """
        self._note(read_of_tag(kind.KIND, tag) if tag else kind.KIND)
        tests = [("kind = ?", kind.KIND), ("id < ?", before), ("tag = ?", tag)]
        patterns = [pattern for word in words for pattern in like_patterns(word[:200])]
        tests += [("ifnull(words, body) LIKE ?", pattern) for pattern in patterns[:_MOST_WORDS]]
        where, values = zip(*(test for test in tests if test[1]), strict=True)
        query = f"SELECT body FROM records WHERE {' AND '.join(where)} ORDER BY id DESC LIMIT ?"
        return [self._parse_again(kind, text_of(body)) for (body,) in self.database.rows(query, *values, limit)]

    def stored_kinds(self) -> list[str]:
        return [kind for (kind,) in self.database.rows("SELECT DISTINCT kind FROM records ORDER BY kind")]

    def bodies(self, *, with_pictures: bool = False, but_for: str = "") -> Iterator[tuple[str, str, str]]:
        """Every record's kind, id and text, and if asked the pictures' bytes in the same form.

        `but_for` is a kind to leave unread.
        """
        query = "SELECT kind, id, body FROM records WHERE kind != ? ORDER BY kind, id"
        with reading(self.database.name):
            for kind, id, body in self.database.sql.execute(query, (but_for,)):
                yield kind, id, text_of(body)
        digests = self.pictures.held() if with_pictures else []
        for picture in filter(None, map(self.pictures.read, digests)):
            yield picture.KIND, picture.id, picture.model_dump_json()

    def write(self, rewrites: Iterable[Rewrite]) -> None:
        """Write these changes, inside a transaction. Once it has committed, call `adopt`."""
        for deleted, run in groupby(rewrites, lambda rewrite: rewrite.new is None):
            if deleted:
                keys = [(rewrite.kind, rewrite.id) for rewrite in run]
                self.database.write_each("DELETE FROM records WHERE kind = ? AND id = ?", keys)
            else:
                rows = [(kind, id, tag, *stored_form(kind, cast(str, body))) for kind, id, _, _, tag, body in run]
                self.database.write_each("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)", rows)

    def adopt(self, rewrites: Sequence[Rewrite], parsed: dict[tuple[str, str], Record]) -> None:
        """Bring memory into line with the file."""
        touched: dict[str, list[Rewrite]] = {}
        for rewrite in rewrites:
            touched.setdefault(rewrite.kind, []).append(rewrite)
        self._revision += 1
        self._memo.forget(reads_rewritten(rewrites))
        if Picture.KIND in touched:
            self._loaded_pictures.clear()
        for kind, of_kind in touched.items():
            if kind not in self._records:
                continue
            loaded = self._records[kind]
            lists = self._lists.get(kind, {})
            for _, id, _, _, _, body in of_kind:
                loaded[id] = None if body is None else parsed.get((kind, id)) or self.parse(kind_named(kind), body)
            ids = {rewrite.id for rewrite in of_kind}
            tags = {None, *(tag for rewrite in of_kind for tag in (rewrite.old_tag, rewrite.new_tag))}
            for tag in list(lists) if UNKNOWN_TAG in tags else tags & lists.keys():
                records = [record for record in lists[tag] if record.id not in ids]
                records += [loaded[id] for id in ids if loaded[id] and tag in (None, loaded[id].tag)]
                lists[tag] = sorted(records, key=lambda record: record.id)

    def bookmark(self, name: str) -> Any:
        """Where the GM was looking, and the like: kept with the campaign, but outside its history."""
        rows = self.database.rows("SELECT value FROM bookmarks WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def set_bookmarks(self, values: dict[str, Any]) -> None:
        rows = [(name, json.dumps(value)) for name, value in values.items()]
        rows = [(name, text) for name, text in rows if json.loads(text) != self.bookmark(name)]
        if rows:
            with self.database.transaction():
                self.database.write_each("INSERT OR REPLACE INTO bookmarks VALUES (?, ?)", rows)
