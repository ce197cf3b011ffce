"""What an upgrade does to a campaign's library: it adds what is new, and updates what the GM never edited."""

import gzip
import json
from collections.abc import Mapping

from hexjourney.core.campaign import Key
from hexjourney.core.records import Record
from hexjourney.core.references import links
from hexjourney.core.shipped import shipped
from hexjourney.migrations.chain import steps_from
from hexjourney.migrations.converter import Converter
from hexjourney.operations.starting_library import starting_library


def released_library(version: int) -> dict[Key, str]:
    """The library that a campaign of this format began with, as it was stored."""
    packed = (shipped("resources") / "released" / f"library-{version}.json.gz").read_bytes()
    return {(kind, id): text for kind, id, text in json.loads(gzip.decompress(packed))}


def library_update(version: int, stored: Mapping[Key, str], converted: set[Key]) -> dict[Key, Record]:
    """Today's records to put into an old campaign, given its `stored` texts and the records that they become."""
    converter = Converter(steps_from(version))
    shipped_before: set[Key] = set()
    untouched: set[Key] = set()
    deleted_ids: set[str] = set()
    for key, text in released_library(version).items():
        # A record may become several, and an edit to it protects them all.
        parts = converter.apply({key: text}).keys() - shipped_before
        shipped_before |= parts
        if key not in stored:
            deleted_ids.add(key[1])
        elif _same(stored[key], text):
            untouched |= parts

    update = {}
    for record in starting_library():
        key = record.KIND, record.id
        is_new = key not in shipped_before and key not in converted and record.id not in deleted_ids
        if is_new or key in untouched:
            update[key] = record
    return _without_broken_links(update, converted)


def _same(text: str, other: str) -> bool:
    try:
        return text == other or bool(json.loads(text) == json.loads(other))
    except ValueError:
        return False


def _without_broken_links(update: dict[Key, Record], present: set[Key]) -> dict[Key, Record]:
    """Leave out whatever needs a record that she deleted."""
    while True:
        whole = {
            key: record
            for key, record in update.items()
            if all(link in present or link in update for link in links(record))
        }
        if len(whole) == len(update):
            return whole
        update = whole
