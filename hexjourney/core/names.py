"""Telling things of one name apart by a number, as in `Wolf (2)`."""

import re
from collections.abc import Iterable, Mapping
from itertools import count


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Number a name if it is taken. `taken` may be a set of case-folded names, which is then used as it is."""
    names = taken if isinstance(taken, set) else {each.casefold() for each in taken}
    candidates = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in candidates if each.casefold() not in names)


def unnumbered(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)


def is_numbered_copy(name: str, original: str) -> bool:
    """Whether a name is the original, with or without a number."""
    return original.casefold() in (name.casefold(), unnumbered(name).casefold())


def distinct_names(names: Mapping[str, str]) -> dict[str, str]:
    """Give each id a name that no other has. A shipped record keeps the plain one, since every campaign has it."""
    taken = {name.casefold() for name in names.values()}
    plain: set[str] = set()
    distinct = {}
    for id in sorted(names, key=str.isdigit):
        name = unused_name(names[id], taken) if names[id].casefold() in plain else names[id]
        plain.add(name.casefold())
        taken.add(name.casefold())
        distinct[id] = name
    return distinct
