"""The library that ships with the app, of which each campaign owns a copy."""

import tomllib
from functools import cache

from hexjourney.core.draft import Draft
from hexjourney.core.kinds import kind_named
from hexjourney.core.records import Record
from hexjourney.core.shipped import shipped


@cache
def starting_library() -> tuple[Record, ...]:
    """The shipped terrain, creatures, items and tables. Each TOML array is named for a kind of record.

    A string such as "@item.dagger" stands for a copy of that record, where one record holds another.
    """
    entries = [
        (kind, fields)
        for path in sorted((shipped("resources") / "library").glob("*.toml"))
        for kind, records in tomllib.loads(path.read_text("utf-8")).items()
        for fields in records
    ]
    named = {f"@{kind}.{fields['id']}": fields for kind, fields in entries}

    def expanded(value: object) -> object:
        if isinstance(value, dict):
            return {name: expanded(part) for name, part in value.items()}
        if isinstance(value, list):
            return [expanded(part) for part in value]
        return named[value] if isinstance(value, str) and value.startswith("@") else value

    return tuple(kind_named(kind).model_validate(expanded(fields)) for kind, fields in entries)


def stock_library(draft: Draft) -> None:
    for record in starting_library():
        draft.put(record)
