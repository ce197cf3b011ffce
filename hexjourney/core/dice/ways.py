"""Counting the ways that dice can fall, without listing them.

Ways are an array with a place for each total, from the lowest. Only their proportions matter, and only a total that
cannot come up has none.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hexjourney.core.dice.terms import Term

Ways = NDArray[np.float64]
_MOST_DIRECT_PRODUCTS = 4_000_000
_LARGEST_EXACT_COUNT = 2.0**53
_RAREST = 1e-300


def _convolve(first: Ways, second: Ways) -> Ways:
    if len(first) * len(second) <= _MOST_DIRECT_PRODUCTS:
        return np.convolve(first, second)
    length = len(first) + len(second) - 1
    padded = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(first, padded) * np.fft.rfft(second, padded), padded)[:length]


def _added(first: Ways, second: Ways) -> Ways:
    """The ways of the sum of two throws."""
    ways = _convolve(first, second)
    if ways.sum() > _LARGEST_EXACT_COUNT:
        ways /= ways.sum()
    # Rounding must neither lose a rare total nor invent an impossible one.
    ways = np.maximum(ways, _RAREST)
    if not (first.all() and second.all()):
        ways[_convolve(np.sign(first), np.sign(second)) < 0.5] = 0
    return ways


def ways_of_sum(throws: Sequence[Ways]) -> Ways:
    """The ways of the sum of any number of throws. The shortest are added first, which is least work."""
    waiting = [(len(ways), order, ways) for order, ways in enumerate([np.ones(1), *throws])]
    heapq.heapify(waiting)
    while len(waiting) > 1:
        _, order, first = heapq.heappop(waiting)
        ways = _added(first, heapq.heappop(waiting)[2])
        heapq.heappush(waiting, (len(ways), order, ways))
    return waiting[0][2]


def ways_of_term(term: Term, step: int) -> Ways:
    """The ways of one term, with no critical, for totals that are `step` apart."""
    if term.rule:
        unscaled = ways_face_by_face([term], crits=False)
    else:
        faces = np.array(term.die.faces)
        unscaled = _repeated(np.bincount(faces - faces[0]).astype(np.float64), term.count)
    stride = abs(term.times) // step
    ways = np.zeros((len(unscaled) - 1) * stride + 1)
    ways[::stride] = unscaled
    return ways if term.times > 0 else ways[::-1]


def _repeated(ways: Ways, count: int) -> Ways:
    if count == 1:
        return ways
    half = _repeated(ways, count // 2)
    doubled = _added(half, half)
    return _added(doubled, ways) if count % 2 else doubled


def ways_face_by_face(terms: Sequence[Term], *, crits: bool) -> Ways:
    """The ways of terms where order or matching matters, before any multiplier.

    It goes down the faces, and chooses how many dice of each term show each. So the dice are placed highest first,
    which tells the kept ones, and those that match are placed together.
    """
    length = 1 + sum(len(term.kept) * (term.die.faces[-1] - term.die.faces[0]) for term in terms)
    start = np.zeros(length)
    start[0] = 1
    # By how many dice of each term are placed, and the critical so far.
    states = {((0,) * len(terms), 0): start}
    for face in sorted({face for term in terms for face in term.die.faces}, reverse=True):
        following: dict[tuple[tuple[int, ...], int], Ways] = {}
        for (placed, critical), ways in states.items():
            for now_placed, orders, gain, matched in _placings(terms, placed, face):
                state = now_placed, max(critical, matched // 2) if crits else 0
                if state not in following:
                    following[state] = np.zeros(length)
                following[state][gain:] += ways[: length - gain] * orders
        states = following
    total = np.zeros(length + max(critical for _, critical in states))
    for (_, critical), ways in states.items():
        total[critical : critical + length] += ways
    return total


def _placings(
    terms: Sequence[Term], placed: tuple[int, ...], face: int
) -> Iterator[tuple[tuple[int, ...], float, int, int]]:
    """Each choice of how many more dice show a face.

    It gives the dice then placed, the orders that they could fall in, what they add above their lowest faces, and the
    size of the largest die in a match, or 0.
    """
    choices = [_term_placings(term, before, face) for term, before in zip(terms, placed, strict=True)]
    for chosen in product(*choices):
        orders = 1.0
        gain = showing = largest = 0
        for term, (_, term_orders, kept) in zip(terms, chosen, strict=True):
            orders *= term_orders
            if kept:
                gain += kept * (face - term.die.faces[0])
                showing += kept
                largest = max(largest, len(term.die.faces))
        yield tuple([after for after, _, _ in chosen]), orders, gain, largest if showing > 1 else 0


def _term_placings(term: Term, before: int, face: int) -> list[tuple[int, int, int]]:
    """For one term: the dice then placed, the orders that they could fall in, and how many of the new are kept."""
    if face not in term.die.faces:
        return [(before, 1, 0)]
    fewest = term.count if face == term.die.faces[0] else before
    kept = term.kept
    return [
        (after, math.comb(term.count - before, after - before), max(0, min(after, kept.stop) - max(before, kept.start)))
        for after in range(fewest, term.count + 1)
    ]
