"""The players' journal loses the comments and link targets that format 1 copied into it from keys and notes."""

import re
from collections.abc import Iterator

from hexjourney.migrations.step import Before, StoredEntry

KINDS = ("journal",)

_NAMING = ("Here: ", "In the distance: ", "The party finds: ", "A rumour tells of ")
_COMMENT = re.compile(r" ?(?:%%(?:.*?%%|[^\n]*)|<!--(?:.*?-->|[^\n]*))", re.DOTALL)
_LINK = re.compile(r"\[\[(?:[^\[\]\n]*\|([^\[\]\n|]*)|([^\[\]\n#]*)[^\[\]\n]*)\]\]")
_WITHHELD = re.compile(r" {0,8}(?:[-*+] |\d{1,3}\. )?(?:\*\*)?(?:hidden|secret)[ (TN\d)*]{0,10}:", re.IGNORECASE)


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    for line in entry.fields["lines"]:
        facts = line["facts"]
        if "note page" in facts:
            said = _LINK.sub(r"\1\2", _COMMENT.sub("", facts["typed"]))
            facts["said"] = "\n".join(part for part in said.splitlines() if not _WITHHELD.match(part))
        elif line.get("public", "").startswith(_NAMING):
            facts |= {name: _public_name(fact) for name, fact in facts.items() if isinstance(fact, str) and fact}
    yield entry


def _public_name(name: str) -> str:
    """Give the part of an old name that the players may read.

    A name had lost the brackets of its links, so all before a bar may be a target.
    """
    return _COMMENT.sub("", name.splitlines()[0]).rpartition("|")[2]
