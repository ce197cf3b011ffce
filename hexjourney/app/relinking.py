"""Putting back the mentions of a record that its deletion took out of another, and keeping every change made since."""

from typing import Any, NamedTuple, TypeVar

from hexjourney.core.records import Value
from hexjourney.core.references import links

V = TypeVar("V", bound=Value)


class _Wanted(NamedTuple):
    """The id whose links are to be restored.

    `departed` are the ids that the other record has stopped linking to since, such as a bearer who has left.
    """

    id: str
    departed: frozenset[str]

    def in_part(self, part: object) -> bool:
        named = _texts_in(part)
        return self.id in named and named.isdisjoint(self.departed)


class _Field(NamedTuple):
    before: Any
    after: Any
    now: Any


def _texts_in(part: object) -> set[str]:
    """Gather every string in a part of a record.

    Ids are found by value, as some stand where no `Ref` can mark them: a link ends at a zone or at a side.
    """
    if isinstance(part, str):
        return {part}
    if isinstance(part, Value):
        part = [getattr(part, name) for name in type(part).model_fields]
    elif isinstance(part, dict):
        part = list(part.items())
    if isinstance(part, tuple | list):
        return {text for each in part for text in _texts_in(each)}
    return set()


def emptied(record: V) -> V:
    """The record with nothing in its lists, which is what a deletion may remove for being empty."""
    fields = {name: getattr(record, name) for name in type(record).model_fields}
    return record.but(**{name: type(value)() for name, value in fields.items() if _is_collection(value)})


def relinked(id: str, before: V, after: V, now: V) -> V:
    """`now`, with the mentions of this id that were in `before` the deletion and not `after` it."""
    departed = frozenset(linked for _, linked in set(links(after)) - set(links(now)))
    return _in_value(_Wanted(id, departed), before, after, now)


def _in_value(wanted: _Wanted, before: V, after: V, now: V) -> V:
    changes = {
        name: _Field(getattr(before, name), getattr(after, name), getattr(now, name))
        for name in type(before).model_fields
        if getattr(before, name) != getattr(after, name)
    }
    fields = {name: _in_part(wanted, *field) for name, field in changes.items()}
    lone = {name: field for name, field in changes.items() if not _is_collection(field.before)}
    named = any(field.before == wanted.id and not field.now for field in lone.values())
    # A lone link comes back with what was cleared beside it, such as the hex of a parent map. If the deletion also
    # set something, as a crop moves a party out of its zone, the link would no longer be true.
    if named and not any(field.after for field in lone.values()):
        fields |= {name: field.before for name, field in lone.items() if not field.now}
    return now.but(**fields)


def _in_part(wanted: _Wanted, before: Any, after: Any, now: Any) -> Any:
    if isinstance(before, Value) and type(before) is type(after) is type(now):
        return _in_value(wanted, before, after, now)
    if not (_is_collection(before) and type(before) is type(after) is type(now)):
        return now
    if isinstance(before, dict):
        lost = {key: entry for key, entry in before.items() if key not in after and wanted.in_part((key, entry))}
        return lost | now
    items = list(now)
    for place, item in enumerate(before):
        if item not in after and item not in items and wanted.in_part(item):
            # After those that it followed, so that the order comes back too.
            followed = [earlier for earlier in before[:place] if earlier in items]
            items.insert(len(followed), item)
    return tuple(items)


def _is_collection(part: object) -> bool:
    """Whether a part is a plain tuple or a dict. A named tuple, such as a hex, is one value."""
    return type(part) in (tuple, dict)
