"""The library that ships with the app, of which each campaign owns a copy."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from hexjourney.core.campaign import Key
from hexjourney.core.draft import Draft
from hexjourney.core.kinds import kind_named
from hexjourney.core.manifests import installed
from hexjourney.core.records import Record
from hexjourney.core.shipped import shipped


def _texts() -> Iterator[str]:
    """The shared library's files, and then each rulebook's."""
    for path in sorted((shipped("resources") / "library").glob("*.toml")):
        yield path.read_text("utf-8")
    for rulebook in installed().values():
        for name in rulebook.library:
            yield files(rulebook.package).joinpath(name).read_text("utf-8")


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    both = old | new
    for name in old.keys() & new.keys():
        if isinstance(old[name], dict) and isinstance(new[name], dict):
            both[name] = _merged(old[name], new[name])
    return both


@cache
def starting_library() -> tuple[Record, ...]:
    """The shipped terrain, creatures, items and tables. Each TOML array is named for a kind of record.

    A second entry with the same id adds to the first, which is how a rulebook gives an item its numbers.
    A string such as "@item.dagger" stands for a copy of that record, where one record holds another.
    """
    entries: dict[Key, dict[str, Any]] = {}
    for text in _texts():
        for kind, records in tomllib.loads(text).items():
            for fields in records:
                key = kind, fields["id"]
                entries[key] = _merged(entries.get(key, {}), fields)
    named = {f"@{kind}.{id}": fields for (kind, id), fields in entries.items()}

    def expanded(value: object) -> object:
        if isinstance(value, dict):
            return {name: expanded(part) for name, part in value.items()}
        if isinstance(value, list):
            return [expanded(part) for part in value]
        return named[value] if isinstance(value, str) and value.startswith("@") else value

    return tuple(kind_named(kind).model_validate(expanded(fields)) for (kind, _), fields in entries.items())


def stock_library(draft: Draft) -> None:
    for record in starting_library():
        draft.put(record)
