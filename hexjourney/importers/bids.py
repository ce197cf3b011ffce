"""What a reader is, what it bids for a file, and how the bids are weighed."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Protocol
from xml.etree.ElementTree import Element

from hexjourney.importers.found import Holding, Source
from hexjourney.importers.limits import text_of, xml_root

Syntax = Literal["archive", "xml", "json", "text"]
# A reading that fits less well than this is offered only to a GM who asks for its kind.
PLAUSIBLE = 0.3
# A winner fits at least this well, and leads every reading of another kind by one of the margins.
CONVINCING = 0.7
MARGIN = 0.15
FIT_MARGIN = 0.35


@dataclass
class SourceFile:
    """A file or the clipboard, as the readers get it. Each way of parsing it is done once, when first asked for.

    `terrain_layer` is the GM's choice among a map's layers.
    """

    content: bytes
    name: str
    suffix: str = ""
    folder: Path | None = None
    terrain_layer: int | None = None

    @property
    def pasted(self) -> bool:
        return self.folder is None

    @cached_property
    def syntax(self) -> Syntax:
        if self.content.startswith(b"PK\x03\x04"):
            return "archive"
        start = self.content[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
        if start.startswith((b"<?xml", b"<map", b"<tileset", b"<!DOCTYPE map")):
            return "xml"
        if re.match(rb'\{\s*"', start) or self.suffix == ".json":
            return "json"
        return "text"

    @cached_property
    def text(self) -> str:
        return text_of(self.content)

    @cached_property
    def xml(self) -> Element:
        return xml_root(self.content)

    @cached_property
    def json(self) -> Any:
        return json.loads(self.text)


@dataclass(frozen=True)
class Bid:
    """One way to read a file. `title` ends the sentence "It may be…".

    `fit`, from 0 to 1, says how well the part that it takes looks like what it `holds`. It takes `taken` lines and
    would leave `left_over`. A `signed` file states its own format, so no later reader is asked. A `last_resort`
    is offered however poorly it fits, if no reading is plausible.
    """

    title: str
    holds: Sequence[Holding]
    read: Callable[[], Source]
    fit: float = 1
    taken: int = 1
    left_over: int = 0
    signed: bool = False
    last_resort: bool = False

    @property
    def score(self) -> float:
        """How well it explains the whole file. Leaving nearly all of it over halves that."""
        share = self.taken / max(1, self.taken + self.left_over)
        return self.fit * (1 + share) / 2


class Reader(Protocol):
    """A format. A reader that is sure of the format, and sure that it cannot be imported, raises a `Refusal`."""

    def bids(self, file: SourceFile) -> Iterable[Bid]:
        """Offer each way in which this format could explain the file, or none."""


@dataclass(frozen=True)
class Weighing:
    """The likely readings, best first. With no `doubt` there is at most one."""

    likely: list[Bid]
    doubt: bool = False


def collect_bids(readers: Iterable[Reader], file: SourceFile) -> list[Bid]:
    bids: list[Bid] = []
    for reader in readers:
        bids += reader.bids(file)
        if any(bid.signed for bid in bids):
            break
    return bids


def weigh(bids: Iterable[Bid], wanted: Holding | None = None) -> Weighing:
    """Take a clear winner, or name the readings to ask about. `wanted` is the GM's answer, given in advance."""
    ranked = sorted(bids, key=lambda bid: -bid.score)
    if wanted:
        return Weighing([bid for bid in ranked if wanted in bid.holds][:1])
    likely: list[Bid] = []
    for bid in ranked:
        # A weaker reading that finds no other kind of thing is not a choice that she could name.
        is_new = not any(set(bid.holds) <= set(better.holds) for better in likely)
        if bid.holds and bid.fit >= PLAUSIBLE and is_new:
            likely.append(bid)
    if not likely:
        # Cells that mean little to us can still be shown, for her to say what their columns are.
        last = [bid for bid in ranked if bid.last_resort][:1]
        return Weighing(last, doubt=any(bid.holds for bid in last))
    best, *rivals = likely
    if best.fit >= CONVINCING and all(_leads(best, rival) for rival in rivals):
        return Weighing([best])
    return Weighing(likely, doubt=True)


def _leads(best: Bid, rival: Bid) -> bool:
    return best.score - rival.score >= MARGIN or best.fit - rival.fit >= FIT_MARGIN
