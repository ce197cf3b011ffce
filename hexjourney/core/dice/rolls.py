"""Throwing a pool, criticals, and a result that explains itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from hexjourney.core.dice.notation import pool
from hexjourney.core.dice.pools import Pool
from hexjourney.core.dice.terms import Term

FUDGE_SIGNS = {-1: "-", 0: "0", 1: "+"}


@dataclass(slots=True)
class Roll:
    """A result. `faces` follow the pool's order, and are empty for an average or a bare total."""

    dice: str
    faces: tuple[int, ...]
    total: int
    critical: int = 0
    how: Literal["rolled", "typed", "total", "average"] = "rolled"

    def explain(self) -> str:
        """Show the working, such as `4d6dl1: 5 + 3 + 4 (dropped 1) = 12`."""
        if self.how == "average":
            return f"{self.dice}, average = {self.total}"
        if not self.faces:
            return f"{self.dice} = {self.total}"
        dice = pool(self.dice)
        parts = [_working(term, faces) for term, faces in dice.by_term(self.faces)]
        if dice.bonus:
            parts.append(f"{'+' if dice.bonus > 0 else '-'} {abs(dice.bonus)}")
        if self.critical:
            parts.append(f"+ {self.critical} critical")
        working = " ".join(parts).removeprefix("+ ")
        if working == str(self.total):
            return f"{self.dice}: {working}"
        return f"{self.dice}: {working} = {self.total}"


def _working(term: Term, faces: Sequence[int]) -> str:
    """One term's part of the working, led by its sign."""
    kept, dropped = term.split(faces)
    if term.die.kind == "fudge":
        text = _fudge_faces(kept)
        left_out = _fudge_faces(dropped)
    else:
        text = " + ".join(map(str, kept))
        left_out = ", ".join(map(str, dropped))
        if len(kept) > 1 and term.times != 1:
            text = f"({text})"
    if abs(term.times) != 1:
        text += f" × {abs(term.times)}"
    if dropped:
        text += f" (dropped {left_out})"
    return f"{'+' if term.times > 0 else '-'} {text}"


def _fudge_faces(faces: Sequence[int]) -> str:
    return f"[{' '.join(FUDGE_SIGNS[face] for face in faces)}]"


def _critical_bonus(sides: Sequence[int], faces: Sequence[int]) -> int:
    """Half the size of the largest die that matches another. The dice come largest first."""
    if len(set(faces)) == len(faces):
        return 0
    return next(size for size, face in zip(sides, faces, strict=True) if faces.count(face) > 1) // 2


def showing(dice: Pool, faces: tuple[int, ...], crits: bool, how: Literal["rolled", "typed"]) -> Roll:
    """The result of a pool whose dice show these faces."""
    if not dice.special:
        critical = _critical_bonus(dice.sides, faces) if crits and len(faces) > 1 else 0
        return Roll(dice.text, faces, sum(faces) + dice.bonus + critical, critical, how)
    total = dice.bonus
    matching: list[tuple[int, int]] = []
    for term, thrown in dice.by_term(faces):
        kept, _ = term.split(thrown)
        total += sum(kept) * term.times
        if crits and term.can_match:
            matching += [(len(term.die.faces), face) for face in kept]
    matching.sort(reverse=True)
    critical = _critical_bonus([size for size, _ in matching], [face for _, face in matching])
    return Roll(dice.text, faces, total + critical, critical, how)


def throw(dice: Pool, random: Random, crits: bool = True) -> Roll:
    """Roll a pool, with one draw from the generator for each die."""
    draw = random.random
    if dice.special:
        faces = [die.faces[int(draw() * len(die.faces))] for die in dice.dice]
    else:
        faces = [int(draw() * size) + 1 for size in dice.sides]
    return showing(dice, tuple(faces), crits, "rolled")


def take_average(dice: Pool) -> Roll:
    return Roll(dice.text, (), dice.average, 0, "average")
