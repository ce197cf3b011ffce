"""Kinds of die, and a term: like dice that are thrown, kept and multiplied together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from typing import Literal

MAX_SIDES = 1_000_000
# Real dice that are read as digits. Any other number, such as d100 or d33, counts the sides of one die.
DIGIT_DICE = (44, 66, 88, 444, 666, 888)


@dataclass(frozen=True, slots=True)
class Die:
    """One die, whose `faces` rise and are equally likely. A d66 counts as one, with 36 faces."""

    name: str
    faces: Sequence[int]
    kind: Literal["numbered", "digits", "fudge"]


FUDGE = Die("dF", range(-1, 2), "fudge")


def numbered_die(sides: int) -> Die:
    """A die with faces from 1 up. Brackets tell one of 66 sides from a d66."""
    name = f"d[{sides}]" if sides in DIGIT_DICE else f"d{sides}"
    return Die(name, range(1, sides + 1), "numbered")


@cache
def digit_die(highest: int) -> Die:
    """Dice that are read as the digits of one number, such as a d66."""
    digits = "12345678"[: highest % 10]
    faces = tuple(int("".join(each)) for each in product(digits, repeat=len(str(highest))))
    return Die(f"d{highest}", faces, "digits")


@dataclass(frozen=True, slots=True)
class Term:
    """Like dice, such as `4d6dl1` or `3d6x10`. A subtracted term has a negative `times`.

    `rule` keeps or drops the highest or lowest `number` of them: it is kh, kl, dh, dl or blank.
    """

    count: int
    die: Die
    rule: str = ""
    number: int = 0
    times: int = 1

    @property
    def text(self) -> str:
        """The term's notation, without its sign."""
        text = self.die.name if self.count == 1 else f"{self.count}{self.die.name}"
        if self.rule:
            text += f"{self.rule}{self.number}"
        if abs(self.times) != 1:
            text += f"x{abs(self.times)}"
        return text

    @property
    def kept(self) -> range:
        """The places of the dice that count, with the highest die in place 0."""
        match self.rule:
            case "kh":
                return range(self.number)
            case "kl":
                return range(self.count - self.number, self.count)
            case "dh":
                return range(self.number, self.count)
        return range(self.count - self.number)

    @property
    def can_match(self) -> bool:
        """Whether its kept dice count towards a critical: they must be numbered, and added as they fall."""
        return self.die.kind == "numbered" and self.times == 1

    @property
    def ends(self) -> tuple[int, int]:
        """The least and the most that it adds to a total."""
        scale = len(self.kept) * self.times
        least, most = sorted((self.die.faces[0] * scale, self.die.faces[-1] * scale))
        return least, most

    @property
    def mean(self) -> Fraction:
        if self.rule:
            return (self._mean_of_highest(self.kept.stop) - self._mean_of_highest(self.kept.start)) * self.times
        return Fraction(sum(self.ends), 2)

    def _mean_of_highest(self, wanted: int) -> Fraction:
        """The mean sum of the highest `wanted` dice. Each gains the step up to every face that it reaches."""
        faces = self.die.faces
        gained = 0
        for below, (lower, face) in enumerate(pairwise(faces), 1):
            for reaching in range(1, self.count + 1):
                ways = math.comb(self.count, reaching) * (len(faces) - below) ** reaching
                ways *= below ** (self.count - reaching)
                gained += (face - lower) * min(wanted, reaching) * ways
        return wanted * faces[0] + Fraction(gained, len(faces) ** self.count)

    def split(self, faces: Sequence[int]) -> tuple[list[int], list[int]]:
        """Part thrown faces into the kept and the dropped, each in the order thrown."""
        highest_first = sorted(range(self.count), key=faces.__getitem__, reverse=True)
        keeping = {highest_first[place] for place in self.kept}
        kept = [face for index, face in enumerate(faces) if index in keeping]
        dropped = [face for index, face in enumerate(faces) if index not in keeping]
        return kept, dropped
