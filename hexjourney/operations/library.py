"""Copying and deleting a library record, with whatever hangs on its id."""

from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheet import ATTRIBUTES, Character
from hexjourney.core.draft import Draft
from hexjourney.core.records import Record
from hexjourney.operations.systems import SYSTEMS
from hexjourney.travel.party import Party


def _sheets_of(draft: Draft, record: Record) -> list[Record]:
    kinds = [listed.load().SHEET for listed in SYSTEMS.values()] if isinstance(record, Character | Creature) else []
    return [sheet for kind in kinds if kind and (sheet := draft.find(kind, record.id))]


def duplicate_record(draft: Draft, record: Record, name: str) -> Record:
    """A character or creature brings its sheets for the other systems, but not its harm."""
    copy = draft.put(record.but(id=draft.new_id(), name=name))
    for sheet in _sheets_of(draft, record):
        draft.put(sheet.but(id=copy.id))
    return copy


def new_record(draft: Draft, blank: Record, name: str) -> Record:
    """A character begins as an ordinary person, and not with no dice at all."""
    if isinstance(blank, Character):
        blank = blank.but(ranks=dict.fromkeys((*ATTRIBUTES, "movement"), 3) | {"health": 2, "vitality": 2})
    return duplicate_record(draft, blank, name)


def delete_record(draft: Draft, record: Record) -> None:
    """A character also leaves its party. Any other link to the record is left for the GM to mend."""
    draft.delete(type(record), record.id)
    for sheet in _sheets_of(draft, record):
        draft.delete(type(sheet), sheet.id)
    for party in draft.all(Party) if isinstance(record, Character) else ():
        if record.id in party.members:
            draft.put(
                party.but(
                    members=tuple(id for id in party.members if id != record.id),
                    absent=tuple(id for id in party.absent if id != record.id),
                    carried={who: by for who, by in party.carried.items() if record.id not in (who, by)},
                    roles={position: id for position, id in party.roles.items() if id != record.id},
                    sentry="" if party.sentry == record.id else party.sentry,
                )
            )
