"""The players' key, as sections of a document."""

from hexjourney.core.hexes import Hex, distance, side_towards
from hexjourney.presentation.documents import Section, SectionEntry
from hexjourney.presentation.players.things import name_of
from hexjourney.presentation.players.view import PlayerView
from hexjourney.text.document import Paragraph, bullets, paragraph


def known_sections(view: PlayerView) -> list[Section]:
    land = view.land
    if land is None:
        return []
    things = land.things
    scene = land.scene
    names: dict[Hex, list[str]] = {}
    notes: dict[Hex, list[Paragraph]] = {}
    for mark in things.marks:
        names.setdefault(mark.hex, []).append(name_of(mark))
    for zone in things.zones:
        names.setdefault(zone.hexes[0], []).append(zone.name)
    for note in things.notes:
        names.setdefault(note.hex, [note.name])
        notes.setdefault(note.hex, []).append(Paragraph(note.runs))

    def entry(at: Hex) -> SectionEntry:
        title, *others = dict.fromkeys(names[at])
        where = ""
        if not scene.number and view.here:
            away = distance(at, view.here.hex)
            if away:
                where = f"to the {scene.layout.side_name(side_towards(view.here.hex, at))}"
            else:
                # A lost party may only believe that it stands there.
                where = "here" if set(names[at]) & set(view.here.names) else "nearby"
        aside = " · ".join(filter(None, (land.terrain_name(at), where, *others)))
        blocks = tuple(notes.get(at, ()))
        return SectionEntry(f"{scene.number(at)} {title}" if scene.number else title, aside, blocks)

    entries = sorted(map(entry, names), key=lambda entry: entry.title.casefold())
    rumours = SectionEntry("", "", (bullets(map(paragraph, things.rumours)),))
    return [Section("Known places", tuple(entries)), Section("Rumours", (rumours,) if things.rumours else ())]
