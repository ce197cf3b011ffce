"""What has lately happened to marked lines, so that an edit saved in pieces comes out as if saved once."""

from collections.abc import Container
from typing import ClassVar, NamedTuple

from hexjourney.core.draft import Draft
from hexjourney.core.records import Settings
from hexjourney.text.document import Mark

_MOST_KEPT = 200


class Revised(NamedTuple):
    """A line that has changed. `first` and `last` are its words before that and now, in the text called `origin`.

    `left` is blank while it is there, and then the id that was drawn as it went.
    """

    id: str
    mark: Mark
    first: str
    last: str
    origin: str
    left: str = ""


class Revisions(Settings):
    """The marked lines that have lately changed, oldest first.

    They are dropped when play goes on, since the players may then have read any line as it stands. `fresh` are the
    lines that she is writing and nobody has been told, each with the id that was drawn at its birth.
    """

    KIND: ClassVar[str] = "revisions"
    lines: tuple[Revised, ...] = ()
    fresh: dict[str, str] = {}

    def with_lines(self, latest: dict[str, Revised], dropped: Container[str]) -> "Revisions":
        """Add the latest, however many they are, and keep a few of the rest."""
        earlier = [line for line in self.lines if line.id not in latest and line.id not in dropped]
        return self.but(lines=(*earlier[-_MOST_KEPT:], *latest.values()))

    def store(self, draft: Draft) -> None:
        if self == draft.settings(Revisions):
            return
        if self.lines or self.fresh:
            draft.put(self)
        else:
            draft.delete(Revisions, self.id)

    def after_telling(self, ids: Container[str]) -> "Revisions":
        """Take these lines as they now read, since that is how a party has learnt them."""
        lines = tuple(line for line in self.lines if line.left or line.id not in ids)
        return self.but(lines=lines, fresh={id: born for id, born in self.fresh.items() if id not in ids})
