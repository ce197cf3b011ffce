"""Pairs changed lines with the lines that they were. In doubt it pairs neither."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from hexjourney.text.wording import words_of

# A pair must beat every rival by this much.
_MARGIN = 0.15
# A word in more lines than this does not help to tell them apart.
_COMMON = 24


def pairs(olds: Sequence[str], news: Sequence[str], score: Callable[[int, int], float | None]) -> dict[int, int | None]:
    """Give the index of each new wording that resembles old ones, with that of its old one, or None in doubt.

    `score` rates an old and a new index, and gives None where they cannot be the same line.
    """
    rated = [(rating, old, new) for old, new in _candidates(olds, news) if (rating := score(old, new)) is not None]
    rated.sort(key=lambda pair: -pair[0])
    by_old: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
    by_new: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
    for rating, old, new in rated:
        by_old[old].append((rating, new))
        by_new[new].append((rating, old))
    found: dict[int, int | None] = {}
    spent: set[int] = set()
    for rating, old, new in rated:
        if old in spent or new in found:
            continue
        close_news = [other for near, other in by_old[old] if near > rating - _MARGIN and other not in found]
        close_olds = [other for near, other in by_new[new] if near > rating - _MARGIN and other not in spent]
        spent.update(close_olds)
        found |= dict.fromkeys(close_news, old if len(close_news) == len(close_olds) == 1 else None)
    return found


def _candidates(olds: Sequence[str], news: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Give the pairs worth rating: all of a few lines, and of many those that share an uncommon word."""
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for old, text in enumerate(olds if len(olds) > _COMMON else ()):
        for word in set(words_of(text)):
            holders[word].append(old)
    for new, text in enumerate(news):
        likely: Iterable[int] = range(len(olds))
        if len(olds) > _COMMON:
            likely = sorted({old for word in words_of(text) if len(holders[word]) <= _COMMON for old in holders[word]})
        for old in likely:
            yield old, new
