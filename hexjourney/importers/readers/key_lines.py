"""Reading a hex key that is written as prose, each entry on a line that starts with its number."""

import re
from collections.abc import Iterator

from hexjourney.importers.bids import Bid, SourceFile
from hexjourney.importers.found import Report, Source
from hexjourney.importers.sheets import Sheet
from hexjourney.importers.vocabulary import prose_share

# Such as `0101 Old Mill`, `- **0101:** A cairn` or `**Hex 01.01 Old Mill** A mill.`
_ENTRY = re.compile(
    r"(?:[-*+] +)?(?P<bold>\*\*)?(?:hex +)?(?P<hex>\d{4}|\d\d\.\d\d)(?:[.:)]|(?=[ *]))[ –—-]*(?P<rest>\S.*)",
    re.IGNORECASE,
)
_TITLED = re.compile(r"(?P<title>[^:.!?]{1,60})(?:[:.]| [–—-]) +(?P<text>.+)")
_LONGEST_TITLE = 6


class KeyLinesReader:
    def bids(self, file: SourceFile) -> Iterator[Bid]:
        if file.syntax != "text":
            return
        entries: list[tuple[int, re.Match[str], list[str]]] = []
        left = Report()
        inside = False
        others = 0
        taken = 0
        for number, line in enumerate(file.text.split("\n"), 1):
            if entry := _ENTRY.match(line):
                entries.append((number, entry, []))
                inside = True
            elif line.startswith("#"):
                inside = False
            elif inside:
                entries[-1][2].append(line)
            if inside and line.strip():
                taken += 1
            elif line.strip():
                others += 1
                left.add("Lines under no hex number", line)
        # A chronicle's lines start with years.
        padded = any(entry["hex"].startswith("0") for _, entry, _ in entries)
        if not padded and len(entries) < 2:
            return
        fit = prose_share([entry["rest"] for _, entry, _ in entries]) * (0.95 if padded else 0.6)
        yield Bid("a hex key", ["key"], lambda: _source(file.name, entries, left), fit, taken, others)


def _source(name: str, entries: list[tuple[int, re.Match[str], list[str]]], left: Report) -> Source:
    rows = [["Hex", "Title", "Description"]]
    for _, entry, below in entries:
        title, text = _title_and_text(entry)
        rows.append([entry["hex"], title, "\n".join([text, *below]).strip()])
    return Source(name, sheets=[Sheet(name, rows, [0, *(number for number, _, _ in entries)])], left=left)


def _title_and_text(entry: re.Match[str]) -> tuple[str, str]:
    rest = entry["rest"].strip()
    if entry["bold"]:
        title, _, text = rest.partition("**")
        rest = text.lstrip(" :.–—-")
        if title.strip(" :."):
            return title.strip(" :."), rest
    titled = _TITLED.fullmatch(rest)
    if titled and titled["title"].split()[0].lower() in ("landmark", "hidden", "secret"):
        return "", rest
    if titled and len(titled["title"].split()) <= _LONGEST_TITLE:
        return titled["title"].strip("* "), titled["text"].removeprefix("** ")
    if len(rest.split()) <= _LONGEST_TITLE and not rest.endswith("."):
        return rest, ""
    return "", rest
