"""The one grammar of dice: reading a pool from its text, and finding one in prose."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from hexjourney.core.dice.pools import Pool, check_count, pool_of
from hexjourney.core.dice.terms import DIGIT_DICE, FUDGE, MAX_SIDES, Die, Term, digit_die, numbered_die
from hexjourney.core.errors import Refusal

MAX_NUMBER = 999_999_999
MAX_TIMES = 1_000_000
# The work of finding the odds of kept dice grows with the cube of their number and the square of their size.
MAX_SORTED_DICE = 40
MAX_SORTED_FACE = 100

# German books write 2W6.
_DIE = r"[dw](?:\d+|%|\[\d+\])"
_RULE = r"k[hl]?|d[hl]"
_FACTOR = r"\d{1,3}(?:,\d{3})+|\d+"
_PART = re.compile(
    rf"(?P<sign>[+-])"
    rf"(?:(?P<count>\d*)(?P<die>{_DIE}|df)(?:(?P<rule>{_RULE})(?P<number>\d*))?|(?P<flat>\d+)|\((?P<inner>[^()]+)\))"
    rf"(?:x(?P<times>{_FACTOR}))?"
)
_SIGNS = str.maketrans("−–×*", "--xx")

# A pattern that finds something in any lower-case text that `DICE_IN_PROSE` does, for a quick first test.
ANY_DIE = rf"{_DIE}|\ddf"

# Prose is read more warily than a box meant for dice: "DF" is no die, "*d6* 3" no product and "d6 - 2024" no sum.
_PROSE_TIMES = rf"(?: ?[x×] ?|\*| \* )(?:{_FACTOR})"
_PROSE_TERM = rf"(?:\d*{_DIE}|\d+df)(?:(?:{_RULE})\d*)?(?:{_PROSE_TIMES})?"
_PROSE_REST = rf"(?: ?[+−-] ?(?:{_PROSE_TERM}|\d{{1,3}})){{0,20}}"
DICE_IN_PROSE = re.compile(
    rf"(?<!\w)(?:{_PROSE_TERM}|\({_PROSE_TERM}{_PROSE_REST}\){_PROSE_TIMES}){_PROSE_REST}(?!\w)", re.IGNORECASE
)


@lru_cache(maxsize=4096)
def pool(text: str) -> Pool:
    """Read dice such as `d8+d4`, `4d6dl1`, `(d4+1)x10`, `d20-d4`, `d66` or `4dF`, or a plain number."""
    spaced = " ".join(text.lower().translate(_SIGNS).split())
    plain: list[int] = []
    special: list[Term] = []
    bonus = count = 0
    for part in _parts(re.sub(r" ?([-+x()]|[kd][hl]) ?", r"\1", spaced), 1, text):
        if isinstance(part, int):
            bonus += part
            continue
        count += part.count
        check_count(count)
        if part.can_match and not part.rule:
            plain += [len(part.die.faces)] * part.count
        else:
            special.append(part)
    if abs(bonus) > MAX_NUMBER:
        raise Refusal(f"A roll can add or subtract at most {MAX_NUMBER:,}.")
    if sum(term.count for term in special if term.rule) > MAX_SORTED_DICE:
        raise Refusal(f"A roll can keep or drop among at most {MAX_SORTED_DICE} dice.")
    return pool_of(tuple(plain), bonus, tuple(special))


def _parts(tight: str, outer_times: int, typed: str) -> Iterator[Term | int]:
    """The terms and numbers of a sum, with its brackets multiplied out."""
    signed = tight if tight.startswith(("+", "-")) else f"+{tight}"
    position = 0
    while position < len(signed):
        found = _PART.match(signed, position)
        if not found:
            raise Refusal(
                f"“{typed.strip()[:40]}” is not a dice pool. Write it like d8+d4, 2d6+1, 4d6dl1, 3d6x10 or 5."
            )
        position = found.end()
        times = outer_times * _number(found["times"] or "1")
        if not 1 <= abs(times) <= MAX_TIMES:
            raise Refusal(f"A multiplier is from 1 to {MAX_TIMES:,}.")
        if found["sign"] == "-":
            times = -times
        if found["inner"]:
            yield from _parts(found["inner"], times, typed)
        elif found["flat"]:
            yield _number(found["flat"]) * times
        else:
            term = Term(_number(found["count"] or "1"), _die(found["die"][1:]), times=times)
            if found["rule"]:
                yield _with_rule(term, found["rule"], _number(found["number"] or "1"))
            elif term.count:
                yield term


def _number(digits: str) -> int:
    """Read a number. One too long to be worth converting is past every limit."""
    return int(digits.replace(",", "")) if len(digits) < 20 else MAX_NUMBER + 1


def _die(size: str) -> Die:
    if size == "f":
        return FUDGE
    if size in ("%", "00"):
        return numbered_die(100)
    sides = _number(size.strip("[]"))
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die needs from 1 to {MAX_SIDES:,} sides.")
    if sides in DIGIT_DICE and not size.startswith("["):
        return digit_die(sides)
    return numbered_die(sides)


def _with_rule(term: Term, rule: str, number: int) -> Term:
    """The term with some of its dice kept or dropped."""
    check_count(term.count)
    ruled = replace(term, rule="kh" if rule == "k" else rule, number=number)
    if number > term.count:
        raise Refusal(f"{ruled.text} has too few dice to keep or drop {number}.")
    if not ruled.kept:
        raise Refusal(f"{ruled.text} leaves no dice to add up.")
    if len(ruled.kept) == term.count:
        return term
    if term.die.faces[-1] > MAX_SORTED_FACE:
        raise Refusal(f"Only dice up to a d{MAX_SORTED_FACE} can be kept or dropped.")
    return ruled


def _tidy(text: str) -> str:
    return pool(text).text


def _tidy_or_blank(text: str) -> str:
    return _tidy(text) if text.strip() else ""


# Records hold a pool as its text.
Dice = Annotated[str, AfterValidator(_tidy)]
DiceOrBlank = Annotated[str, AfterValidator(_tidy_or_blank)]
