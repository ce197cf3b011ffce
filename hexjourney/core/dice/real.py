"""Reading what the GM types after she has rolled real dice."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from hexjourney.core.dice.odds import totals_of
from hexjourney.core.dice.pools import Pool
from hexjourney.core.dice.rolls import FUDGE_SIGNS, Roll, showing, take_average
from hexjourney.core.dice.terms import FUDGE, Die
from hexjourney.core.errors import Refusal

_FUDGE_FACES = {sign: face for face, sign in FUDGE_SIGNS.items()}
_EXAMPLE_DICE = 6


def read_roll(dice: Pool, typed: str, *, crits: bool = True, faces_only: bool = False) -> Roll:
    """Read real dice: their faces, a bare total, or "average"."""
    typed = typed.strip().lower().replace("−", "-")
    if typed in ("average", "avg", "a") and not faces_only:
        return take_average(dice)
    count = len(dice.sides)
    wanted = f"Type {'its face' if count == 1 else f'all {count} faces'} for {dice.text}"
    numbers = _numbers(dice, typed)
    if not numbers:
        raise Refusal(f"{wanted}{'' if faces_only else ', a total or “average”'}.")
    numbers = _with_digits_joined(dice.dice, numbers)
    # 40 is no face of a d6x10, so it is the total.
    lone_total = count == 1 and dice.special and numbers[0] not in dice.dice[0].faces and not faces_only
    if len(numbers) == count and not lone_total:
        return showing(dice, _fitted(dice.dice, numbers), crits, "typed")
    if len(numbers) > 1 or faces_only:
        raise Refusal(f"{wanted}: that is {len(numbers)}.")
    _check_total(dice, numbers[0], crits)
    return Roll(dice.text, (), numbers[0], 0, "total")


def example_faces(dice: Pool) -> str:
    """Faces that she might type for a pool's first dice, to show the way."""
    shown = []
    for index, die in enumerate(dice.dice[:_EXAMPLE_DICE]):
        if die.kind == "fudge":
            shown.append("+0-"[index % 3])
        elif die.kind == "digits":
            shown.append(" ".join(str(die.faces[len(die.faces) // 2])))
        else:
            shown.append(str(max(1, len(die.faces) // 2)))
    return " ".join(shown)


def _numbers(dice: Pool, typed: str) -> list[int]:
    """The numbers that she typed, or none if there is anything else. Only on Fudge dice is a sign a face."""
    signs = _FUDGE_FACES if FUDGE in dice.dice else {}
    if not signs:
        words = re.split(r"[\s,;+]+", typed.removeprefix("+"))
    elif len(typed) == len(dice.sides) and set(typed) <= set(signs):
        words = list(typed)
    else:
        words = re.split(r"[\s,;]+", typed)
    if not all(word in signs or re.fullmatch(r"[+-]?[0-9]{1,16}", word) for word in words):
        return []
    return [signs[word] if word in signs else int(word) for word in words]


def _with_digits_joined(dice: Sequence[Die], numbers: list[int]) -> list[int]:
    """Turn the 3 and 5 of a d66 into 35, if every real die was typed by itself."""
    widths = [len(str(die.faces[0])) if die.kind == "digits" else 1 for die in dice]
    if len(numbers) != sum(widths):
        return numbers
    joined = []
    unread = iter(numbers)
    for die, width in zip(dice, widths, strict=True):
        digits = list(islice(unread, width))
        sides = die.faces[-1] % 10
        if width > 1 and (wrong := [digit for digit in digits if not 1 <= digit <= sides]):
            raise Refusal(f"A d{sides} cannot show {wrong[0]}.")
        joined.append(int("".join(map(str, digits))))
    return joined


def _fitted(dice: Sequence[Die], faces: list[int]) -> tuple[int, ...]:
    """Give each die its face: in the order typed if that fits, or else the highest to the largest die."""
    if any(face not in die.faces for face, die in zip(faces, dice, strict=True)):
        largest_first = sorted(range(len(dice)), key=lambda index: dice[index].faces[-1], reverse=True)
        given = dict(zip(largest_first, sorted(faces, reverse=True), strict=True))
        faces = [given[index] for index in range(len(dice))]
    for face, die in zip(faces, dice, strict=True):
        if face not in die.faces:
            raise Refusal(f"A {die.name} cannot show {face}.")
    return tuple(faces)


def _check_total(dice: Pool, total: int, crits: bool) -> None:
    """Refuse a total that the dice cannot give."""
    matching = dice.matching_sides if crits else []
    # The best critical has two dice match on the smaller one's top face.
    highest = dice.maximum + max([0, *(large // 2 - (large - small) for large, small in pairwise(matching))])
    if not dice.minimum <= total <= highest:
        raise Refusal(f"{dice.text} gives a total from {dice.minimum} to {highest}, not {total}.")
    criticals = {0, *(size // 2 for size in matching[:-1])}
    if not any(total - critical in totals_of(dice) for critical in criticals):
        raise Refusal(f"{dice.text} cannot give a total of {total}.")
