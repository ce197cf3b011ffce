"""An obstacle that the GM skipped or drew again leaves the players' journal, which had it as soon as it was drawn."""

from collections.abc import Iterator

from hexjourney.migrations.step import Before, Fields, StoredEntry

KINDS = ("journal", "watch")
_DRAWN = "Room {number}: {name}"
_DROPPED = ("The GM skips {name}.", "The GM draws again, in place of {name}.")
# Pages take their ids from the counter that all records share, so the next one is seldom further on than this.
_NEARBY = 12


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    fields = entry.fields
    if entry.kind == "watch":
        if fields.get("meeting"):
            fields["meeting"]["met"] = True
    else:
        drawn = [line for line in fields["lines"] if line["template"] == _DRAWN]
        if drawn and drawn[-1].get("public") and _is_dropped_next(fields, before):
            drawn[-1]["public"] = ""
    yield entry


def _is_dropped_next(page: Fields, before: Before) -> bool:
    """Whether the GM dropped the obstacle before the party did anything that its journal tells."""
    for step in range(1, _NEARBY):
        later = before.find("journal", f"{int(page['id']) + step:08}")
        if later and later["stamp"].get("party") == page["stamp"].get("party"):
            for line in later["lines"]:
                if line["template"] in _DROPPED:
                    return True
                if line.get("public") or line["template"] == _DRAWN:
                    return False
    return False
