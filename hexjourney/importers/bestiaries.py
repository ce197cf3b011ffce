"""Telling from its headings which rulebook a spreadsheet of creatures is written for."""

import re
from collections.abc import Sequence

from hexjourney.characters.sheet_rules import Bestiary
from hexjourney.characters.sheets import sheet_rules_of
from hexjourney.core.manifests import installed
from hexjourney.importers.stat_lines import StatColumns
from hexjourney.importers.vocabulary import plain_words

_SHARED_HEADINGS = {"name": "((creature|monster) )?name|creature|monster", "notes": "notes?|description|special"}


class BestiaryHeadings:
    """The headings by which one rulebook's columns are known."""

    def __init__(self, rulebook: str, bestiary: Bestiary) -> None:
        self.columns = StatColumns(rulebook)
        self.needed = bestiary.needed
        self.example = bestiary.example
        plain = {name: f"{plain_words(name)}|{plain_words(title)}" for name, title in self.columns.titles.items()}
        self.patterns = plain | _SHARED_HEADINGS | dict(bestiary.headings)
        self._any = re.compile("|".join(f"(?P<{name}>{text})" for name, text in self.patterns.items()))

    def field_of(self, words: str) -> str:
        """The field that a heading's plain words name, if any."""
        match = self._any.fullmatch(words)
        return (match and match.lastgroup) or ""


# A file is read before it is known which campaign it is for.
BESTIARIES = {
    name: BestiaryHeadings(name, bestiary)
    for name, rulebook in installed().items()
    if (bestiary := sheet_rules_of(rulebook).bestiary)
}


def bestiary_for(words: Sequence[str], preferred: str = "") -> BestiaryHeadings:
    """The first rulebook whose needed column is among these headings' plain words, with `preferred` tried first."""
    ordered = [BESTIARIES[name] for name in sorted(BESTIARIES, key=lambda name: name != preferred)]
    return next((each for each in ordered if each.needed in map(each.field_of, words)), ordered[0])
