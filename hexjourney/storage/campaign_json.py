"""A whole campaign as sorted, versioned JSON: one record a line, so that versions compare well."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from pydantic import ValidationError

from hexjourney.core.campaign import Snapshot
from hexjourney.core.errors import Refusal
from hexjourney.core.kinds import all_kinds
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
    """Every record. Their ids mean nothing in another campaign, so they go only into a new, empty one."""
    try:
        document = json.loads(content)
        version, stored = int(document["version"]), dict(document["records"])
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError) as error:
        raise Refusal(f"The campaign's JSON is damaged or cut short: {error}.") from error
    if version > FORMAT_VERSION:
        raise Refusal("That campaign was exported by a newer Hexjourney. Update the app to read it.")
    records = []
    for kind, rows in stored.items():
        if kind not in all_kinds() or not isinstance(rows, list):
            raise Refusal(f"The campaign's JSON holds “{kind}”, which is not a list of records that Hexjourney knows.")
        for number, fields in enumerate(rows, 1):
            try:
                records.append(all_kinds()[kind].model_validate_json(json.dumps(fields)))
            except ValidationError as error:
                raise Refusal(f"The campaign's {kind} number {number} is faulty. {complaint(error)}.") from error
    if faults := layer_faults(Snapshot(records)):
        raise Refusal(faults[0])
    return records
