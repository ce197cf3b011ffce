"""Describes everything that a campaign stores. Run it to refresh the snapshot of a format that is not yet released."""

import hashlib
import inspect
import sys
from pathlib import Path

from hexjourney.core.kinds import all_kinds
from hexjourney.core.procedures import PROCEDURES
from hexjourney.core.records import FORMAT_VERSION
from hexjourney.operations.starting_library import starting_library
from hexjourney.storage.schema import SCHEMA

RELEASED_FORMATS = (1,)
SNAPSHOT = Path(__file__).parent / f"format-{FORMAT_VERSION}.txt"
_WORDING = ("title", "description")


def shape(schema, definitions, within=()):
    """A JSON schema in a few words, without its wording or the names of classes, neither of which is stored."""
    if isinstance(schema, list):
        return f"[{', '.join(shape(part, definitions, within) for part in schema)}]"
    if not isinstance(schema, dict):
        return repr(schema) if isinstance(schema, str) and not schema.isidentifier() else str(schema)
    if list(schema) == ["type"]:
        return schema["type"]
    parts = []
    for word, value in sorted(schema.items()):
        if word == "$ref":
            name = value.rpartition("/")[2]
            parts.append("itself" if name in within else shape(definitions[name], definitions, (*within, name)))
        elif word == "properties":
            parts += [f"{name}: {shape(field, definitions, within)}" for name, field in value.items()]
        elif word not in (*_WORDING, "$defs"):
            parts.append(f"{word}={shape(value, definitions, within)}")
    return f"({', '.join(parts)})"


def _is_ours(thing):
    return thing.__module__.startswith("hexjourney.")


def lines():
    yield from (" ".join(statement.split()) for statement in SCHEMA.split(";")[:-1])
    for name, kind in sorted(all_kinds().items()):
        if _is_ours(kind):
            schema = kind.model_json_schema()
            for field, described in schema["properties"].items():
                yield f"{name}.{field}: {shape(described, schema.get('$defs', {}))}"
    for name, function in sorted(PROCEDURES.items()):
        if _is_ours(function):
            arguments = list(inspect.signature(function).parameters.values())[2:]
            bare = [str(argument.replace(annotation=argument.empty)) for argument in arguments]
            yield f"procedure {name}({', '.join(bare)})"
    if FORMAT_VERSION in RELEASED_FORMATS:
        # Only an upgrade brings new content to old campaigns.
        library = sorted(record.model_dump_json() for record in starting_library() if _is_ours(type(record)))
        yield f"library {hashlib.sha256(''.join(library).encode()).hexdigest()}"


def described():
    return "\n".join(lines()) + "\n"


if __name__ == "__main__":
    if FORMAT_VERSION in RELEASED_FORMATS:
        sys.exit(f"Format {FORMAT_VERSION} is released. Raise FORMAT_VERSION, and add a migration.")
    SNAPSHOT.write_text(described(), "utf-8")
