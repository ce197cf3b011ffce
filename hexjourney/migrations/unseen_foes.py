"""Who left a fight hidden or under a cover is a record, and no longer read from the journal's words."""

from collections.abc import Iterator

from hexjourney.migrations.step import Before, StoredEntry

KINDS = ("journal",)
_HIDDEN = "The players' journal leaves out {who}."
_COVERED = "The players' journal calls {who} by its cover name."


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    yield entry
    for number, line in enumerate(entry.fields["lines"]):
        if line["template"] in (_HIDDEN, _COVERED):
            who = line["facts"]["who"]
            name = who["cover"] if line["template"] == _COVERED else ""
            known = {"fight": entry.fields["stamp"]["fight"], "who": who["name"], "name": name}
            yield StoredEntry("known_as", known | {"id": f"{entry.fields['id']}#{number}"})
