"""A pool: everything that is thrown and added for one roll."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from hexjourney.core.dice.terms import Die, Term, numbered_die
from hexjourney.core.errors import Refusal

MAX_DICE = 1000


class Pool:
    """Dice and a flat bonus. Get one from `pool` or `pool_of`.

    `plain` has the sizes of the dice that are simply added, largest first, and `special` the other terms.
    `terms` has both, and `sides` the number of faces of every die, in the order that they are thrown.
    """

    __slots__ = ("average", "bonus", "maximum", "mean", "minimum", "plain", "sides", "special", "terms", "text")

    def __init__(self, plain: tuple[int, ...], bonus: int, special: tuple[Term, ...]) -> None:
        self.plain = plain
        self.bonus = bonus
        self.special = special
        self.terms = (*(Term(len(list(same)), numbered_die(size)) for size, same in groupby(plain)), *special)
        self.sides = tuple(len(die.faces) for die in self.dice)
        self.minimum = sum(term.ends[0] for term in self.terms) + bonus
        self.maximum = sum(term.ends[1] for term in self.terms) + bonus
        mean = sum(term.mean for term in self.terms) + bonus
        self.mean = float(mean)
        self.average = math.floor(mean)
        self.text = _notation(self.terms, bonus)

    @property
    def dice(self) -> list[Die]:
        """Every die, in the order thrown."""
        return [term.die for term in self.terms for _ in range(term.count)]

    @property
    def matching_sides(self) -> list[int]:
        """The sizes of the dice that count towards a critical, largest first."""
        sizes = (len(term.die.faces) for term in self.terms if term.can_match for _ in term.kept)
        return sorted(sizes, reverse=True)

    def by_term(self, faces: Sequence[int]) -> Iterator[tuple[Term, Sequence[int]]]:
        """Pair each term with its own share of a throw's faces."""
        start = 0
        for term in self.terms:
            yield term, faces[start : start + term.count]
            start += term.count

    def __add__(self, other: "Pool | int") -> "Pool":
        if isinstance(other, int):
            return pool_of(self.plain, self.bonus + other, self.special)
        return pool_of(self.plain + other.plain, self.bonus + other.bonus, self.special + other.special)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pool) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text


def _notation(terms: Sequence[Term], bonus: int) -> str:
    if not terms:
        return str(bonus)
    dice = "".join(f"{'-' if term.times < 0 else '+'}{term.text}" for term in terms).removeprefix("+")
    if bonus > 0 and dice.startswith("-"):
        return f"{bonus}{dice}"
    return f"{dice}{bonus:+}" if bonus else dice


def check_count(dice: int) -> None:
    """Refuse more dice than a roll can have."""
    if dice > MAX_DICE:
        raise Refusal(f"A roll can have at most {MAX_DICE:,} dice.")


@lru_cache(maxsize=4096)
def pool_of(plain: tuple[int, ...], bonus: int = 0, special: tuple[Term, ...] = ()) -> Pool:
    """The pool with dice of these sizes, a bonus and any other terms. Subtracted terms go last."""
    check_count(len(plain) + sum(term.count for term in special))
    added_first = sorted(special, key=lambda term: term.times < 0)
    return Pool(tuple(sorted(plain, reverse=True)), bonus, tuple(added_first))
