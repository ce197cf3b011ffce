"""The roll column of a random table, as people type it and as spreadsheets spoil it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexjourney.core.dice import DICE_IN_PROSE, DIGIT_DICE, Pool, pool, pool_of, totals_of
from hexjourney.core.errors import Refusal
from hexjourney.world.table_odds import totals_within

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMBER = r"([+-]?\d{1,6})(?:[.,]0+)?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-{{1,2}}|to|\.\.|or|,|/) ?{_NUMBER})?|d(\d{{1,4}})\.")
_OR_MORE = re.compile(rf"{_NUMBER} ?(?:\+|or (?:more|higher|above)|and up)|(?:≥|>=) ?{_NUMBER}")
_OR_LESS = re.compile(rf"{_NUMBER} ?or (?:less|lower|below|under)|(?:≤|<=) ?{_NUMBER}")
_DATE = re.compile(rf"(\d\d?)[- ]({'|'.join(_MONTHS)})|({'|'.join(_MONTHS)})[- ](\d\d?)")
_FULL_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)|(\d\d?)[/.](\d\d?)[/.]\d{4}")
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))


class RollSpan(NamedTuple):
    """A row's lowest and highest rolls. An end that is None is open, as in `10+`."""

    low: int | None
    high: int | None
    was_a_date: bool = False


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or has only a dash to say "not in this column"."""
    return not cell.translate(DASHES).strip("- ")


def read_span(cell: str) -> RollSpan | None:
    """The rolls that a cell gives, such as `7`, `2-5` or `10+`, or None if it is no roll."""
    if len(cell) > 30:
        return None
    text = " ".join(cell.translate(DASHES).lower().split()).strip("*")
    # Two hyphens are a dash, except after a negative roll.
    text = re.sub(r"^(-\d+) ?--", r"\1 to -", text)
    bare = text.rstrip(".):%")
    if found := _RANGE.fullmatch(bare) or _RANGE.fullmatch(text):
        return RollSpan(int(found[1] or found[3]), int(found[2] or found[1] or found[3]))
    if found := _OR_MORE.fullmatch(bare):
        return RollSpan(int(found[1] or found[2]), None)
    if found := _OR_LESS.fullmatch(bare):
        return RollSpan(None, int(found[1] or found[2]))
    if re.fullmatch(r"\d{1,6}(, ?\d{1,6})+", bare):
        listed = [int(part) for part in bare.split(",")]
        return RollSpan(listed[0], listed[-1]) if all(n == listed[0] + i for i, n in enumerate(listed)) else None
    # A spreadsheet reads 1-5 as a date. Whichever end became the month, the lower is the start.
    if found := _DATE.fullmatch(bare) or _FULL_DATE.fullmatch(bare):
        ends = [_MONTHS.index(part) + 1 if part.isalpha() else int(part) for part in found.groups() if part]
        return RollSpan(min(ends), max(ends), True) if min(ends) else RollSpan(max(ends), 0, True)
    return None


def dice_in(text: str) -> str:
    """The dice that a heading names, such as `d100` from `dice: 1d%`, or blank."""
    heading = text[:200]
    if _is_tidy_dice(heading):
        return heading
    for found in DICE_IN_PROSE.finditer(heading):
        # "d4." numbers a row, and "+d4" is a bonus.
        if heading.startswith(".", found.end()) or heading.endswith("+", 0, found.start()):
            continue
        try:
            return pool(found[0]).text
        except Refusal:
            return ""
    return ""


def _is_tidy_dice(text: str) -> bool:
    """Whether a text is dice just as an export writes them, which may be a form that prose is not read for."""
    try:
        return "d" in text and pool(text).text == text
    except Refusal:
        return False


def is_only_dice(cell: str) -> bool:
    return bool(dice_in(cell)) and DICE_IN_PROSE.sub("", cell.lower()).strip(" :()*") in ("", "dice", "die", "roll")


def settle(spans: Sequence[RollSpan], stated: str) -> tuple[str, list[tuple[int, int]]]:
    """A table's dice and each row's range, once zeros and open ends are read in the light of the whole column."""
    if not stated or pool(stated).minimum > 0:
        spans = _with_zero_as_top_face(spans, stated)
    numbers = _ends(spans)
    least = min(numbers)
    most = max(numbers)
    if stated:
        dice = _corrected(pool(stated), least, most)
    elif any(span.low is None for span in spans):
        dice = _inferred(min(least, 1), most)
    else:
        dice = _inferred(least, most)
    ranges = [
        (min(dice.minimum, least) if low is None else low, max(dice.maximum, most) if high is None else high)
        for low, high, _ in spans
    ]
    if dice.maximum in DIGIT_DICE and dice == pool(f"d{dice.maximum}"):
        totals = totals_of(dice)
        # Rows that count 1, 2, 3 up to 66 are for a die of that many sides.
        if least < dice.minimum or not all(totals_within(totals, low, high) for low, high in ranges):
            dice = pool_of((dice.maximum,))
    return dice.text, ranges


def _ends(spans: Sequence[RollSpan]) -> list[int]:
    return [end for span in spans for end in (span.low, span.high) if end is not None]


def _with_zero_as_top_face(spans: Sequence[RollSpan], stated: str) -> list[RollSpan]:
    """Read a zero that ends a range, or stands alone after other rolls, as the die's top face."""
    numbers = _ends(spans)
    least = min(numbers)
    top = 10 if max(numbers) <= 10 and stated != "d100" else 100
    read = []
    for index, span in enumerate(spans):
        if span.high == 0 and (span.low or 0) > 0:
            read.append(RollSpan(span.low, top))
        elif span.low == span.high == least == 0 and index > 0:
            read.append(RollSpan(top, top))
        else:
            read.append(span)
    return read


def _corrected(stated: Pool, least: int, most: int) -> Pool:
    """The dice that a heading means, given its lowest and highest rolls."""
    # Over rolls from 1 to 20, "3d20" and "d20 x 3" say to roll three times.
    if least == 1 < stated.minimum and set(stated.sides) == {most} and not stated.bonus:
        return pool_of((most,))
    if least == 0 and stated.minimum == 1 and most < stated.maximum:
        return stated + -1
    return stated


def _inferred(least: int, most: int) -> Pool:
    """The likeliest dice for rolls that run from `least` to `most`."""
    if 1 < least <= 4 and most % least == 0 and most // least in (4, 6, 8, 10, 12, 20):
        return pool_of((most // least,) * least)
    if most in DIGIT_DICE and pool(f"d{most}").minimum == least:
        return pool(f"d{most}")
    if least > 0:
        return pool_of((most,))
    return pool_of((most - least + 1,), least - 1)
