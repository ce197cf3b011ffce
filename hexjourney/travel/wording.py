"""Journal lines that list something for each character."""

from collections.abc import Sequence
from functools import lru_cache

from hexjourney.characters.character import Character
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Fact
from hexjourney.core.roles import Role


@lru_cache(maxsize=256)
def _template(opening: str, each: str, count: int) -> tuple[str, tuple[str, ...]]:
    """A template for this many entries, and its fields. `each` has `{#a}`, `{#b}` and so on for the parts of one."""
    letters = [letter for letter in "abcdef" if f"#{letter}" in each]
    names = tuple(f"n{number}{letter}" for number in range(count) for letter in letters)
    return opening + ", ".join(each.replace("#", f"n{number}") for number in range(count)) + ".", names


@lru_cache(maxsize=64)
def _shortened(names: tuple[str, ...]) -> tuple[str, ...]:
    firsts = tuple(name.partition(" ")[0] for name in names)
    return tuple(
        first if len(first) > 3 and firsts.count(first) == 1 else name
        for first, name in zip(firsts, names, strict=True)
    )


def short_names(characters: Sequence[Character]) -> tuple[str, ...]:
    """First names, wherever they tell people apart."""
    return _shortened(tuple([character.name for character in characters]))


def log_each(
    draft: Draft,
    key: str,
    role: Role,
    opening: str,
    each: str,
    entries: Sequence[Sequence[Fact]],
    /,
    *,
    public: bool = False,
    **facts: Fact,
) -> None:
    """Log one line that lists the entries, each worded by `each`. With no entries, nothing is logged."""
    if entries and draft.keeps_journal:
        template, names = _template(opening, each, len(entries))
        facts.update(zip(names, [fact for entry in entries for fact in entry], strict=True))
        draft.log(key, role, template, public=public, **facts)
