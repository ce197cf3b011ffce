"""Reading a campaign: the same questions for the file, a draft and a snapshot."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from hexjourney.core.errors import Refusal
from hexjourney.core.kinds import all_kinds
from hexjourney.core.reads import Derivation, Memo, Read, read_of_record, read_of_tag
from hexjourney.core.records import Record, Settings

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Settings)
T = TypeVar("T")
P = ParamSpec("P")
Key = tuple[str, str]


class Campaign(ABC):
    """Records by kind and id. Lists come in order of id, which for `Draft.new_id` is order of making."""

    def __init__(self) -> None:
        self._memo = Memo()

    @abstractmethod
    def find(self, kind: type[R], id: str) -> R | None: ...

    @abstractmethod
    def all(self, kind: type[R]) -> list[R]: ...

    @abstractmethod
    def tagged(self, kind: type[R], tag: str) -> list[R]: ...

    def get(self, kind: type[R], id: str) -> R:
        record = self.find(kind, id)
        if record is None:
            raise Refusal(f"That {kind.KIND.replace('_', ' ')} is no longer in the campaign.")
        return record

    def has(self, kind: str, id: str) -> bool:
        """Whether a record exists.

        It goes by the kind's name, so that the file can answer without loading that kind's module.
        """
        return kind in all_kinds() and self.find(all_kinds()[kind], id) is not None

    def settings(self, kind: type[S]) -> S:
        return self.find(kind, "settings") or cast(S, _defaults(kind))

    def recall(self, key: Hashable) -> Derivation | None:
        """What `derived` kept under a key, if it still holds."""
        return self._memo.derivations.get(key)

    def keep(self, key: Hashable, derivation: Derivation) -> None:
        self._memo.keep(key, derivation)

    def revision(self) -> int:
        """A number that grows whenever the campaign changes."""
        return 0


@cache
def _defaults(kind: type[Settings]) -> Settings:
    return kind()


class _Recorder(Campaign):
    """Reads through to a campaign, and notes each read. Recording apart keeps it off the path of other reads."""

    def __init__(self, source: Campaign) -> None:
        self.source = source
        self.reads: set[Read] = set()

    def find(self, kind: type[R], id: str) -> R | None:
        self.reads.add(read_of_record(kind.KIND, id))
        return self.source.find(kind, id)

    def all(self, kind: type[R]) -> list[R]:
        self.reads.add(kind.KIND)
        return self.source.all(kind)

    def tagged(self, kind: type[R], tag: str) -> list[R]:
        self.reads.add(read_of_tag(kind.KIND, tag))
        return self.source.tagged(kind, tag)

    def has(self, kind: str, id: str) -> bool:
        self.reads.add(read_of_record(kind, id))
        return self.source.has(kind, id)

    def recall(self, key: Hashable) -> Derivation | None:
        derivation = self.source.recall(key)
        if derivation is not None:
            self.reads |= derivation.reads
        return derivation

    def keep(self, key: Hashable, derivation: Derivation) -> None:
        self.source.keep(key, derivation)

    def revision(self) -> int:
        return self.source.revision()


def derived(function: Callable[Concatenate[Campaign, P], T]) -> Callable[Concatenate[Campaign, P], T]:
    """Cache `function(campaign, *arguments)` until a record or a list that it read changes.

    What it returns must never be changed, nor hold on to the campaign.
    """

    @wraps(function)
    def cached(campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, args, *kwargs.items()) if kwargs else (function, args)
        derivation = campaign.recall(key)
        if derivation is None:
            recorder = _Recorder(campaign)
            derivation = Derivation(function(recorder, *args, **kwargs), recorder.reads)
            # A read made later would go unheeded, so it must fail.
            del recorder.source
            campaign.keep(key, derivation)
        value: T = derivation.value
        return value

    return cached


class Snapshot(Campaign):
    """A campaign in memory, for workers, previews and tests."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        super().__init__()
        self._kinds: dict[str, dict[str, Any]] = {}
        self._tags: dict[Key, list[Any]] = {}
        for record in sorted(records, key=lambda record: record.id):
            self._kinds.setdefault(record.KIND, {})[record.id] = record
        for kind, of_kind in self._kinds.items():
            for record in of_kind.values():
                self._tags.setdefault((kind, record.tag), []).append(record)

    def find(self, kind: type[R], id: str) -> R | None:
        of_kind = self._kinds.get(kind.KIND)
        return of_kind.get(id) if of_kind else None

    def all(self, kind: type[R]) -> list[R]:
        return list(self._kinds.get(kind.KIND, {}).values())

    def tagged(self, kind: type[R], tag: str) -> list[R]:
        return list(self._tags.get((kind.KIND, tag), ()))
