"""Names and sentences, drawn from the shipped word lists."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from hexjourney.core.shipped import shipped

_SLOT = re.compile(r"\{(\w+)\}")
# Such as Bellley or Mallowwade.
_CLUMSY = re.compile(r"(.)\1\1|ww|hh")


@cache
def shipped_lists(name: str) -> dict[str, Any]:
    return tomllib.loads((shipped("resources") / "generator" / f"{name}.toml").read_text("utf-8"))


class NameMaker:
    """Fills templates from the word lists. Each is dealt like a deck, so that nothing repeats until it runs out."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._decks: dict[tuple[str, ...], list[str]] = {}
        self._names: set[str] = set()

    def deal(self, choices: Sequence[str]) -> str:
        deck = self._decks.setdefault(tuple(choices), [])
        if not deck:
            deck += sorted(choices, key=lambda _: self._random.random())
        return deck.pop()

    def write(self, template: str, **known: str) -> str:
        """Fill each slot of a template from `known`, or else from the list of its name."""

        def fill(slot: re.Match[str]) -> str:
            return known.get(slot[1]) or self.write(self.deal(shipped_lists("words")[slot[1]]), **known)

        return _SLOT.sub(fill, template)

    def name(self, *templates: str) -> str:
        """Make a name that this map does not have yet, if a few tries can find it."""
        for _ in range(12):
            name = self.write(self.deal(templates))
            if name not in self._names and not _CLUMSY.search(name):
                break
        self._names.add(name)
        return name
