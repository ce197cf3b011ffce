"""A d66 becomes two dice read as digits. A table that needs its 66 sides keeps them, as d[66]."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from hexjourney.migrations.step import Before, StoredEntry

KINDS = ("table",)
_DIGIT_DIE = re.compile(r"d(44|66|88|444|666|888)\b")


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    dice = entry.fields.get("dice", "")
    alone = _DIGIT_DIE.fullmatch(dice)
    if dice and not (alone and _written_in_digits(entry.fields.get("entries", []), alone[1])):
        entry.fields["dice"] = _DIGIT_DIE.sub(r"d[\1]", dice)
    yield entry


def _written_in_digits(rows: list[dict[str, Any]], highest: str) -> bool:
    """Whether the rows start at 11 or above, and each can still come up."""
    digits = "12345678"[: int(highest[0])]
    totals = [int("".join(each)) for each in product(digits, repeat=len(highest))]
    spans = [(row["low"], row.get("high") or row["low"]) for row in rows if row.get("low") is not None]
    return all(low >= totals[0] and any(low <= total <= high for total in totals) for low, high in spans)
