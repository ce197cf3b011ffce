"""The roll column of a random table, as people type it and as spreadsheets spoil it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexjourney.core.dice import pool
from hexjourney.core.errors import Refusal

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMBER = r"(-?\d{1,6})(?:[.,]0+)?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-{{1,2}}|to|\.\.|or|,|/) ?{_NUMBER})?|d(\d{{1,4}})\.")
_OR_MORE = re.compile(rf"{_NUMBER} ?(?:\+|or (?:more|higher|above)|and up)|(?:≥|>=) ?{_NUMBER}")
_OR_LESS = re.compile(rf"{_NUMBER} ?or (?:less|lower|below|under)|(?:≤|<=) ?{_NUMBER}")
_DATE = re.compile(rf"(\d\d?)[- ]({'|'.join(_MONTHS)})|({'|'.join(_MONTHS)})[- ](\d\d?)")
_FULL_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)|(\d\d?)[/.](\d\d?)[/.]\d{4}")
_DICE = re.compile(r"(?<![\w+])\d{0,2}[dw](?:\d{1,4}|%)(?: ?\+ ?\d{0,2}d\d{1,4}| ?[+-] ?\d{1,3})*(?![\w.])")
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))


class Span(NamedTuple):
    """An end that is None is open, as in `10+`."""

    low: int | None
    high: int | None
    was_a_date: bool = False


def is_blank(cell: str) -> bool:
    """A dash alone says "not in this column"."""
    return not cell.translate(DASHES).strip("- ")


def read_span(cell: str) -> Span | None:
    if len(cell) > 30:
        return None
    text = " ".join(cell.translate(DASHES).lower().split()).strip("*")
    bare = text.rstrip(".):%")
    if found := _RANGE.fullmatch(bare) or _RANGE.fullmatch(text):
        return Span(int(found[1] or found[3]), int(found[2] or found[1] or found[3]))
    if found := _OR_MORE.fullmatch(bare):
        return Span(int(found[1] or found[2]), None)
    if found := _OR_LESS.fullmatch(bare):
        return Span(None, int(found[1] or found[2]))
    if re.fullmatch(r"\d{1,6}(, ?\d{1,6})+", bare):
        listed = [int(part) for part in bare.split(",")]
        return Span(listed[0], listed[-1]) if all(n == listed[0] + i for i, n in enumerate(listed)) else None
    # A spreadsheet reads 1-5 as a date. Whichever end became the month, the lower is the start.
    if found := _DATE.fullmatch(bare) or _FULL_DATE.fullmatch(bare):
        ends = [_MONTHS.index(part) + 1 if part.isalpha() else int(part) for part in found.groups() if part]
        return Span(min(ends), max(ends), True) if min(ends) else Span(max(ends), 0, True)
    return None


def dice_in(text: str) -> str:
    """The dice that a heading names, such as `d100` from `dice: 1d%`, or blank."""
    found = _DICE.search(text[:200].lower())
    try:
        return pool(re.sub(r"d00\b", "d100", found[0].replace("w", "d"))).text if found else ""
    except Refusal:
        return ""


def is_only_dice(cell: str) -> bool:
    return bool(dice_in(cell)) and _DICE.sub("", cell.lower()).strip(" :()*") in ("", "dice", "die", "roll")


def settle(spans: Sequence[Span], stated: str) -> tuple[str, list[tuple[int, int]]]:
    """A table's dice and each row's range, once zeros and open ends are read in the light of the whole column."""
    numbers = [end for span in spans for end in span[:2] if end is not None]
    top = 10 if max(numbers) <= 10 and stated != "d100" else 100

    def zeros(index: int, span: Span) -> tuple[int | None, int | None]:
        # A zero that ends a range, or stands alone after other rolls, is the die's top face.
        if span.high == 0 and (span.low or 0) > 0:
            return span.low, top
        return (top, top) if span[:2] == (0, 0) and index > 0 and min(numbers) == 0 else span[:2]

    ends = [zeros(index, span) for index, span in enumerate(spans)]
    numbers = [end for pair in ends for end in pair if end is not None]
    least, most = min(numbers), max(numbers)
    dice = pool(stated or _inferred(1 if any(low is None for low, _ in ends) and least > 1 else least, most))
    # Over rolls from 1 to 20, "3d20" says to roll three times.
    if least == 1 and set(dice.sides) == {most} and not dice.bonus:
        dice = pool(f"d{most}")
    if stated and least == 0 and dice.minimum == 1 and most < dice.maximum:
        dice += -1
    ranges = [
        (min(dice.minimum, least) if low is None else low, max(dice.maximum, most) if high is None else high)
        for low, high in ends
    ]
    if dice.text == "d66" and all(re.fullmatch("[1-6]{2}", str(number)) for number in numbers):
        return "d36", [(_of_36(low), _of_36(high)) for low, high in ranges]
    return dice.text, ranges


def _of_36(roll: int) -> int:
    """A d66 is two dice read as digits: 36 results, equally likely."""
    return (roll // 10 - 1) * 6 + roll % 10


def _inferred(least: int, most: int) -> str:
    if 1 < least <= 4 and most % least == 0 and most // least in (4, 6, 8, 10, 12, 20):
        return f"{least}d{most // least}"
    if (least, most) == (11, 66):
        return "d66"
    return f"d{most}" if least > 0 else f"d{most - least + 1}{least - 1:+}"
