"""A whole campaign as sorted, versioned JSON: one record a line, so that versions compare well."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from pydantic import ValidationError

from hexjourney.core.campaign import Key, Snapshot
from hexjourney.core.errors import Refusal
from hexjourney.core.journal import Page
from hexjourney.core.journal_faults import page_fault
from hexjourney.core.kinds import kind_named
from hexjourney.core.pictures import PictureBytes, digest_of
from hexjourney.core.records import FORMAT_VERSION, Record, complaint
from hexjourney.world.checks import layer_faults

_MARK = re.compile(rb'"format"\s*:\s*"hexjourney"')


def campaign_text(bodies: Iterable[tuple[str, str, str]]) -> Iterator[str]:
    """The file's text, in pieces, from each record's (kind, id, JSON) in order, as `Store.bodies` gives them."""
    yield f'{{"format": "hexjourney", "version": {FORMAT_VERSION}, "records": {{'
    for index, (kind, rows) in enumerate(groupby(bodies, key=lambda row: row[0])):
        yield f'{"," if index else ""}\n"{kind}": [\n'
        for place, (_, _, body) in enumerate(rows):
            yield f",\n{body}" if place else body
        yield "\n]"
    yield "\n}}\n"


def is_campaign(content: bytes) -> bool:
    return bool(_MARK.search(content, 0, 200))


def read_campaign(content: bytes) -> list[Record]:
    """Every record, in the present format. Their ids mean nothing in another campaign, so they go into an empty one."""
    try:
        document = json.loads(content)
        version = int(document["version"])
        stored = dict(document["records"])
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError) as error:
        raise Refusal(f"The campaign's JSON is damaged or cut short: {error}.") from error
    if version > FORMAT_VERSION:
        raise Refusal("That campaign was exported by a newer Hexjourney. Update the app to read it.")
    if version < 1:
        raise Refusal(f"The campaign's JSON is damaged: there is no format {version}.")
    texts = _texts(stored)
    records: list[Record] = []
    if version < FORMAT_VERSION:
        from hexjourney.storage.conversion import Conversion

        conversion = Conversion(version, texts)
        texts = {key: text for key, (_, text) in conversion.records.items()}
        records += conversion.pictures.values()
    records += (_record(kind, id, text) for (kind, id), text in texts.items())
    if faults := layer_faults(Snapshot(records)):
        raise Refusal(faults[0])
    return records


def _texts(stored: dict[str, Any]) -> dict[Key, str]:
    texts = {}
    for kind, rows in stored.items():
        if not isinstance(rows, list):
            raise Refusal(f"The campaign's JSON holds “{kind}”, which is not a list of records.")
        for number, fields in enumerate(rows, 1):
            # A record of settings may leave out its id, as any field with a default.
            id = fields.get("id", "settings") if isinstance(fields, dict) else None
            if not isinstance(id, str):
                raise Refusal(f"The campaign's {kind} number {number} is not a record with an id.")
            texts[kind, id] = json.dumps({"id": id} | fields)
    return texts


def _record(kind: str, id: str, text: str) -> Record:
    try:
        record = kind_named(kind).model_validate_json(text)
    except ValidationError as error:
        raise Refusal(f"The campaign's {kind} {id} is faulty. {complaint(error)}.") from error
    if isinstance(record, PictureBytes) and digest_of(record.content) != id:
        raise Refusal("One of the campaign's pictures is damaged.")
    if isinstance(record, Page) and (fault := page_fault(record)):
        raise Refusal(f"Page {id} of the campaign's journal {fault}.")
    return record
