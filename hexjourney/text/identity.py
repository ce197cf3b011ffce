"""Gives each marked line an id that is neither its words nor its place, whenever its record is written.

A line stays the same while it keeps its name or most of its words, and is not marked as more secret. That is judged
against the line as it read before she began to change it, so that many small saves come out as one large one.
"""

from typing import Any, ClassVar, NamedTuple, Self

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import COMPLETERS, Counter, Draft
from hexjourney.core.records import Record
from hexjourney.text.document import MARKS, Mark
from hexjourney.text.pairing import pairs
from hexjourney.text.parsing import MarkedLine, marked_lines
from hexjourney.text.revisions import Revised, Revisions
from hexjourney.text.wording import is_rewording, keeps_most, likeness

# A line this much like an old one cannot be it, but casts doubt on a namesake.
_RIVAL = 0.2
# What counts towards a pair, beside its share of words in common.
_SAME_MARK = 0.25
_SAME_WORDS = 1


class MarkedText(Record):
    """A record whose text, the field named by `TEXT`, can hold marks. `Draft.put` keeps `line_ids` true to it.

    They are listed by the digest of each line as it is typed, so a line and its exact copy are one.
    """

    TEXT: ClassVar[str] = "text"
    line_ids: dict[str, str] = Field(default_factory=dict)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "KIND" in cls.__dict__:
            COMPLETERS[cls.KIND] = _identified

    @property
    def origin(self) -> str:
        return f"{self.KIND}:{self.id}"

    def marked(self) -> dict[str, MarkedLine]:
        """Give the marked lines in order, by their digests."""
        return {line.digest: line for line in marked_lines(getattr(self, self.TEXT))}

    def id_of(self, line: MarkedLine) -> str:
        return self.line_ids.get(line.digest) or f"{self.id}@{line.digest}"

    def lines_by_id(self) -> dict[str, MarkedLine]:
        return {self.id_of(line): line for line in self.marked().values()}

    def respelt(self, text: str) -> Self:
        """Change the text mechanically, as in renumbering links, so that each line is the one that was in its place."""
        lines = zip(marked_lines(getattr(self, self.TEXT)), marked_lines(text), strict=True)
        return self.but(line_ids={new.digest: self.id_of(old) for old, new in lines}, **{self.TEXT: text})


def is_newer(id: str, campaign: Campaign) -> bool:
    """Tell whether a line's id was drawn after this state of the campaign."""
    drawn = id.partition(".")[0]
    return drawn.isdecimal() and int(drawn) > campaign.settings(Counter).last


def _identified(draft: Draft, record: MarkedText) -> MarkedText:
    stored = draft.find(type(record), record.id)
    lines = record.marked()
    before = stored.lines_by_id() if stored else {}
    # A record that is moved, restored or read from a file brings the ids of its own lines.
    held = {digest: stored.id_of(line) for digest, line in stored.marked().items()} if stored else {}
    brought = held | record.line_ids
    ids = {digest: brought[digest] for digest in lines if digest in brought}
    if ids != held or len(ids) < len(lines):
        ids = _Revision(draft, record.origin, before, lines, ids).settle()
    return record if ids == record.line_ids else record.but(line_ids=ids)


def _more_secret(new: Mark, old: Mark) -> bool:
    return MARKS.index(new) > MARKS.index(old)


class _LineIdentity(NamedTuple):
    """Who a changed line is. With no id it is new, and `fresh` if it may yet turn out to be a line that has left."""

    id: str = ""
    fresh: bool = False


class _Revision:
    """One write of one text. `ids` are those of the lines that have not changed."""

    def __init__(
        self,
        draft: Draft,
        origin: str,
        before: dict[str, MarkedLine],
        lines: dict[str, MarkedLine],
        ids: dict[str, str],
    ) -> None:
        self._draft = draft
        self._origin = origin
        self._before = before
        self._lines = lines
        self._ids = ids
        self._revisions = draft.settings(Revisions)
        self._revised = {line.id: line for line in self._revisions.lines}
        self._changed = [line for digest, line in lines.items() if digest not in ids]
        self._identities = {line.digest: _LineIdentity(fresh=True) for line in self._changed}
        self._unchanged = set(ids.values())
        self._departed = [line for line in self._revisions.lines if line.left and line.id not in self._unchanged]
        self._departed_words = {line.last for line in self._departed}

    def settle(self) -> dict[str, str]:
        if self._changed and self._before:
            self._follow_rewordings()
        if self._changed and self._departed:
            self._take_back_own()
            self._take_from_last_text()
        staying = self._unchanged | {identity.id for identity in self._identities.values()}
        drawn = self._draft.new_id() if "" in staying or not staying.issuperset(self._before) else ""
        ids = dict(self._ids)
        fresh = {id: born for id, born in self._revisions.fresh.items() if id in staying}
        for number, (digest, identity) in enumerate(self._identities.items()):
            ids[digest] = identity.id or f"{drawn}.{number}"
            if identity.fresh:
                fresh[ids[digest]] = drawn
        self._remember({ids[digest]: line for digest, line in self._lines.items()}, fresh, drawn)
        return {digest: ids[digest] for digest in self._lines}

    def _first(self, id: str) -> Revised:
        """Give a line as it read before she began to change it."""
        line = self._before[id]
        return self._revised.get(id) or Revised(id, line.mark, line.words, line.words, self._origin)

    def _follow_rewordings(self) -> None:
        olds = [(id, line) for id, line in self._before.items() if id not in self._unchanged]

        old_words = {line.words for _, line in olds if line.words}

        def score(old: int, new: int) -> float | None:
            id, was = olds[old]
            line = self._changed[new]
            wordings = (was.words, self._first(id).first)
            alike = max(likeness(words, line.words) for words in wordings)
            grown = line.words.startswith(was.words)
            related = alike >= _RIVAL or any(is_rewording(words, line.words) for words in wordings)
            if not (related or (grown and id in self._revisions.fresh)) or not (line.words or line.mark == was.mark):
                return None
            if line.mark == was.mark:
                alike += _SAME_MARK
            # Of two lines that are joined, the first goes on.
            if line.words == was.words or (grown and line.words[len(was.words) :].strip() in old_words):
                alike += _SAME_WORDS
            return alike

        wordings = [f"{line.words} {self._first(id).first}" for id, line in olds]
        for new, old in pairs(wordings, [line.words for line in self._changed], score).items():
            line = self._changed[new]
            self._identities[line.digest] = _LineIdentity() if old is None else self._identity_from(*olds[old], line)

    def _identity_from(self, id: str, was: MarkedLine, line: MarkedLine) -> _LineIdentity:
        if _more_secret(line.mark, was.mark):
            return _LineIdentity()
        if id in self._revisions.fresh:
            return _LineIdentity(id)
        if line.words and line.words != was.words and line.words in self._departed_words:
            # Another line has been pasted over this one.
            return _LineIdentity()
        return _LineIdentity(id) if is_rewording(self._first(id).first, line.words) else _LineIdentity(fresh=True)

    def _take_back_own(self) -> None:
        """Recognise a line that was cut, unmarked or half retyped. One that stood beside it is never taken for it."""
        olds = [line for line in self._departed if line.origin == self._origin]

        def score(old: int, new: int) -> float | None:
            was = olds[old]
            line = self._changed[new]
            identity = self._identities[line.digest]
            born_since = identity.fresh or self._revisions.fresh.get(identity.id, "") >= was.left
            if not (born_since and line.words) or _more_secret(line.mark, was.mark):
                return None
            if not (keeps_most(was.last, line.words) or keeps_most(was.first, line.words)):
                return None
            if not is_rewording(was.first, line.words):
                return None
            alike = max(likeness(was.first, line.words), likeness(was.last, line.words))
            return alike + (_SAME_WORDS if line.words == was.last else 0)

        wordings = [f"{line.first} {line.last}" for line in olds]
        for new, old in pairs(wordings, [line.words for line in self._changed], score).items():
            if old is not None:
                self._identities[self._changed[new].digest] = _LineIdentity(olds[old].id)

    def _take_from_last_text(self) -> None:
        """Recognise a line that arrives whole from the last other text to lose any."""
        others = [line for line in self._departed if line.origin != self._origin]
        by_words: dict[str, list[Revised]] = {}
        for was in others:
            if was.last and was.origin == others[-1].origin:
                by_words.setdefault(was.last, []).append(was)
        for line in self._changed:
            if self._identities[line.digest].fresh and len(by_words.get(line.words, ())) == 1:
                (was,) = by_words.pop(line.words)
                self._identities[line.digest] = (
                    _LineIdentity() if _more_secret(line.mark, was.mark) else _LineIdentity(was.id)
                )

    def _remember(self, after: dict[str, MarkedLine], fresh: dict[str, str], drawn: str) -> None:
        latest: dict[str, Revised] = {}
        for id, line in after.items():
            earlier = self._first(id) if id in self._before else self._revised.get(id)
            if earlier and id not in fresh and line.words != earlier.first:
                latest[id] = earlier._replace(mark=line.mark, last=line.words, origin=self._origin, left="")
        for id, was in self._before.items():
            if id not in after and (first := self._first(id)).first:
                latest[id] = first._replace(mark=was.mark, last=was.words, origin=self._origin, left=drawn)
        self._revisions.with_lines(latest, dropped=after).but(fresh=fresh).store(self._draft)
