"""Bringing back one deleted record from the history, without undoing anything else."""

from typing import NamedTuple

from hexjourney.app.relinking import emptied, relinked
from hexjourney.app.session import Session
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.kinds import kind_named
from hexjourney.core.manifests import installed
from hexjourney.core.pictures import Picture
from hexjourney.core.records import Record
from hexjourney.core.references import describe
from hexjourney.storage.history import HistoryStep
from hexjourney.world.features import OnMap
from hexjourney.world.maps import HexMap
from hexjourney.world.spare_pictures import pictures_of

_KINDS = ("map", "zone", "key", "feature", "path", "table", "obstacle", "terrain")
_LIBRARY_KINDS = ("creature", "character", "item", "encounter")
_MOST_LISTED = 500


class Deleted(NamedTuple):
    record: Record
    step: HistoryStep

    @property
    def hexes(self) -> tuple[Hex, ...]:
        at = getattr(self.record, "hex", None)
        return getattr(self.record, "hexes", ()) if at is None else (at,)


def deleted_records(session: Session) -> list[Deleted]:
    """List the deleted records that can be restored, newest first.

    What stood on a deleted map comes back with that map.
    """
    campaign = session.campaign
    found = []
    own = tuple(section.kind for rulebook in installed().values() for section in rulebook.forms.sections)
    for rewrite, step in session.history.deletions(_KINDS + _LIBRARY_KINDS + own):
        record = campaign.parse(kind_named(rewrite.kind), rewrite.old or "")
        if not isinstance(record, OnMap) or campaign.find(HexMap, record.map):
            found.append(Deleted(record, step))
        if len(found) == _MOST_LISTED:
            break
    return found


def restore_record(session: Session, gone: Deleted) -> None:
    """Bring back a record, its parts, and the links to it that its deletion removed from other records."""
    record = gone.record
    hex_map = session.campaign.find(HexMap, record.map) if isinstance(record, OnMap) else None
    if hex_map and gone.hexes and not any(hex_map.holds(at) for at in gone.hexes):
        raise Refusal("That lay beyond the map's present edge. Use Map > Grow or Crop first.")
    with session.edit(f"Restore {describe(record)}") as draft:
        for rewrite in session.history.rewrites(gone.step):
            if rewrite.old is None:
                continue
            kind = kind_named(rewrite.kind)
            if rewrite.new is None and _is_part_of(record, kind, rewrite.id):
                if not draft.find(kind, rewrite.id):
                    draft.put(session.campaign.parse(kind, rewrite.old))
            elif record.id in rewrite.old and (rewrite.new or rewrite.kind not in _KINDS + _LIBRARY_KINDS):
                before = session.campaign.parse(kind, rewrite.old)
                after = session.campaign.parse(kind, rewrite.new) if rewrite.new else None
                _relink(draft, record.id, before, after)
        _restore_pictures(session, draft)


def _restore_pictures(session: Session, draft: Draft) -> None:
    """A picture went with the last record that showed it, which may have been another."""
    shown = {id for records in draft.written.values() for record in records.values() for id in pictures_of(record)}
    for rewrite, _ in session.history.deletions([Picture.KIND]):
        if rewrite.id in shown:
            draft.put(session.campaign.parse(Picture, rewrite.old or ""))


def _is_part_of(record: Record, kind: type[Record], id: str) -> bool:
    """Whether the record of this kind and id was deleted as a part of `record`.

    All that went with a map is its part. So is a sheet under the same id, but not a hex's other records.
    """
    if isinstance(record, HexMap):
        return True
    return id == record.id and (kind is type(record) or not issubclass(kind, OnMap))


def _relink(draft: Draft, id: str, before: Record, after: Record | None) -> None:
    now = draft.find(type(before), before.id)
    if after is None:
        # It went because nothing was left in it, as a hex's links do with their last zone.
        after = emptied(before)
        now = now or after
    if now and (mended := relinked(id, before, after, now)) != now:
        draft.put(mended)
