"""A picture leaves the campaign with the last record that shows it, unless it is one of her icons."""

from hexjourney.core.draft import Draft
from hexjourney.core.kinds import kind_named
from hexjourney.core.pictures import Picture
from hexjourney.core.records import Record
from hexjourney.core.references import can_name, links, referrers
from hexjourney.world.features import Feature


def pictures_of(record: Record | None) -> set[str]:
    return {id for kind, id in links(record) if kind == Picture.KIND}


def drop_spare_pictures(draft: Draft) -> None:
    taken: set[str] = set()
    let_go: set[str] = set()
    for name, records in draft.written.items():
        kind = kind_named(name)
        if kind is Feature or not can_name(kind, Picture):
            continue
        for id, record in records.items():
            before = pictures_of(draft.base.find(kind, id))
            after = pictures_of(record)
            taken |= after - before
            let_go |= before - after
    for id in taken:
        _note_if_icon(draft, id)
    for id in let_go:
        picture = draft.find(Picture, id)
        if picture and not picture.icon and not referrers(draft, Picture, id):
            draft.delete(Picture, id)


def _note_if_icon(draft: Draft, id: str) -> None:
    """A picture that was there with no other use is in her palette, and must outlast this use."""
    picture = draft.base.find(Picture, id)
    if picture and all(isinstance(user, Feature) for user in referrers(draft.base, Picture, id)):
        draft.put(picture.but(icon=True))
