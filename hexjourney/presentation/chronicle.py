"""The journal and the recap, as sections of a document."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from hexjourney.presentation.documents import Section, SectionEntry
from hexjourney.presentation.nights import Night, WordedLine
from hexjourney.text.document import Block, Blocks, Listing, bullets, paragraph


def journal_sections(nights: Sequence[Night]) -> list[Section]:
    return [Section(f"Journal: {night.title}", tuple(_days(night.lines))) for night in nights]


def _days(lines: Iterable[WordedLine]) -> Iterable[SectionEntry]:
    for day, told in groupby(lines, lambda line: line.day):
        blocks: list[Block] = []
        for heading, alike in groupby(told, lambda line: line.heading):
            if heading:
                blocks += [paragraph("", line.text) for line in alike]
            else:
                blocks.append(Listing(tuple(line.blocks or (paragraph(line.text),) for line in alike)))
        yield SectionEntry(day, "", tuple(blocks))


def recap_sections(nights: Sequence[Night]) -> list[Section]:
    """The last game night in brief: a line for each turn of travel or fight, with no blow by blow."""
    night = next((night for night in reversed(nights) if any(line.brief for line in night.lines)), None)
    if night is None:
        return []
    days = groupby((line for line in night.lines if line.brief), lambda line: line.day)
    entries = (SectionEntry(day, "", _in_brief(told)) for day, told in days)
    return [Section(f"Recap: {night.title}", tuple(entry for entry in entries if entry.blocks))]


def _in_brief(lines: Iterable[WordedLine]) -> Blocks:
    """A bullet for each heading, with the lines under it run together. A lull with none is left out."""
    scenes: list[tuple[WordedLine | None, list[str]]] = []
    for line in lines:
        if line.heading:
            scenes.append((line, []))
        elif scenes:
            scenes[-1][1].append(_with_stop(line.brief))
        else:
            scenes.append((None, [_with_stop(line.brief)]))
    told = []
    for heading, sentences in scenes:
        if heading is None:
            told.append(paragraph(" ".join(sentences)))
        elif sentences or heading.role != "lull":
            told.append(paragraph(" ".join(sentences), heading.brief.rstrip(".") + "."))
    return (bullets(told),) if told else ()


def _with_stop(text: str) -> str:
    """End a sentence that has no stop of its own."""
    return f"{text}." if text[-1:].isalnum() else text
