"""The journal and the recap, as sections of a document."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from hexjourney.presentation.documents import Entry, Section
from hexjourney.presentation.nights import Night, Told
from hexjourney.text.document import Block, Blocks, Listing, bullets, paragraph

_IDLE = (": Camp.", ": Rest.")


def journal_sections(nights: Sequence[Night]) -> list[Section]:
    return [Section(f"Journal: {night.title}", tuple(_days(night.lines))) for night in nights]


def _days(lines: Iterable[Told]) -> Iterable[Entry]:
    for day, told in groupby(lines, lambda line: line.day):
        blocks: list[Block] = []
        for heading, alike in groupby(told, lambda line: line.heading):
            if heading:
                blocks += [paragraph("", line.text) for line in alike]
            else:
                blocks.append(Listing(tuple(line.blocks or (paragraph(line.text),) for line in alike)))
        yield Entry(day, "", tuple(blocks))


def recap_sections(nights: Sequence[Night]) -> list[Section]:
    """The last game night in brief: a line for each watch or fight, with no blow by blow."""
    night = next((night for night in reversed(nights) if any(line.story for line in night.lines)), None)
    if night is None:
        return []
    days = groupby((line for line in night.lines if line.story), lambda line: line.day)
    entries = (Entry(day, "", _in_brief(day, told)) for day, told in days)
    return [Section(f"Recap: {night.title}", tuple(entry for entry in entries if entry.blocks))]


def _in_brief(day: str, lines: Iterable[Told]) -> Blocks:
    beats: list[tuple[str, list[str]]] = []
    for line in lines:
        if line.heading:
            # The day is already the entry's title.
            beats.append((line.text.replace(f", {day.rpartition(',')[0]}:", ":").rstrip(".") + ".", []))
        elif beats:
            beats[-1][1].append(line.text)
        else:
            beats.append(("", [line.text]))
    told = [
        paragraph(" ".join(map(_stopped, texts)), lead) for lead, texts in beats if texts or not lead.endswith(_IDLE)
    ]
    return (bullets(told),) if told else ()


def _stopped(text: str) -> str:
    """Lines that are run together must each end."""
    return text + "." * text[-1:].isalnum()
