"""Following the `Ref` fields of records: who points at whom, and which links are broken."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, get_args

from hexjourney.core.campaign import Campaign
from hexjourney.core.kinds import all_kinds
from hexjourney.core.records import HouseRules, Record, Ref, Value


def _mentions(annotation: Any) -> Iterator[Any]:
    yield annotation
    for part in get_args(annotation):
        yield from _mentions(part)


@cache
def _linking_fields(cls: type[Value]) -> dict[str, str]:
    """Each field that can hold a link, with the kind that it names, or "" if it holds values with links."""
    cls.model_rebuild()
    found = {}
    for name, field in cls.model_fields.items():
        for part in (*field.metadata, *_mentions(field.annotation)):
            if isinstance(part, Ref):
                found[name] = part.kind
            elif isinstance(part, type) and issubclass(part, Value) and (part is cls or _linking_fields(part)):
                found.setdefault(name, "")
    return found


def links(value: object, kind: str = "") -> Iterator[tuple[str, str]]:
    """The (kind, id) of each record that this one names."""
    if isinstance(value, Value):
        for name, named in _linking_fields(type(value)).items():
            yield from links(getattr(value, name), named)
    elif isinstance(value, tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from links(part, kind)
    elif kind and value and isinstance(value, str):
        yield kind, value


def describe(record: Record) -> str:
    """Such as `table “Forest”`."""
    if isinstance(record, HouseRules):
        return f"house rule topic “{record.TITLE}”"
    kind = record.KIND.replace("_", " ")
    name = getattr(record, "name", "") or getattr(record, "title", "")
    return f"{kind} “{name}”" if name else f"a {kind}"


def _linking_records(campaign: Campaign, skipped: Iterable[str] = ()) -> Iterator[Record]:
    for name, kind in all_kinds().items():
        if name not in skipped and _linking_fields(kind):
            yield from campaign.all(kind)


def referrers(campaign: Campaign, kind: type[Record], id: str) -> list[Record]:
    """The records that would have a broken link if this one were deleted."""
    able = {name for name, other in all_kinds().items() if can_name(other, kind)}
    records = _linking_records(campaign, all_kinds().keys() - able)
    target = kind.KIND, id
    return [record for record in records if target in links(record) and (record.KIND, record.id) != target]


def can_name(kind: type[Record], other: type[Record]) -> bool:
    return other.KIND in _reachable(kind)


@cache
def _reachable(cls: type[Value]) -> frozenset[str]:
    kinds = set(_linking_fields(cls).values())
    for name in _linking_fields(cls):
        for part in _mentions(cls.model_fields[name].annotation):
            if isinstance(part, type) and issubclass(part, Value) and part is not cls:
                kinds |= _reachable(part)
    return frozenset(kinds)


def broken_links(campaign: Campaign, skipped: Iterable[str] = ()) -> list[str]:
    """One sentence for each record that names a missing one."""
    kinds = all_kinds()
    faults = []
    for record in _linking_records(campaign, skipped):
        for kind, id in dict.fromkeys(links(record)):
            if campaign.find(kinds[kind], id) is None:
                missing = kind if id.isdigit() else f"{kind} ({id.replace('_', ' ')})"
                named = describe(record)
                faults.append(f"{named[0].upper()}{named[1:]} refers to a missing {missing}.")
    return faults
