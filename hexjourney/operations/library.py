"""Copying and deleting a library record, with whatever hangs on its id."""

from typing import Any

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheets import sheet_or_template, sheets_of, shown_sheet_rules
from hexjourney.combat.encounters import Encounter
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.records import Record
from hexjourney.travel.roster import forget_character
from hexjourney.world.obstacles import Obstacle


def _sheets_of(draft: Draft, record: Record) -> list[Record]:
    return list(sheets_of(draft, record).values()) if isinstance(record, Character | Creature) else []


def _put_named(draft: Draft, record: Any, name: str) -> Record:
    """Store a copy under a new id and name. Every kind in the library has a name, but they share no class."""
    copy: Record = draft.put(record.but(id=draft.new_id(), name=name))
    return copy


def duplicate_record(draft: Draft, record: Record, name: str) -> Record:
    """Copy a record. A character or creature brings its sheets, but not its harm."""
    copy = _put_named(draft, record, name)
    for sheet in _sheets_of(draft, record):
        draft.put(sheet.but(id=copy.id))
    return copy


def new_record(draft: Draft, blank: Record, name: str) -> Record:
    """Add a record. A character or creature gets each sheet that the campaign shows and that leaves no choice."""
    made = _put_named(draft, blank, name)
    if isinstance(made, Character | Creature):
        for rules in shown_sheet_rules(draft).values():
            if len(rules.kind_for(made).templates) == 1:
                draft.put(sheet_or_template(draft, rules, made))
    return made


def delete_record(draft: Draft, record: Record) -> None:
    """Delete a record and its sheets. A character leaves its party; any other link is left for the GM to mend."""
    draft.delete(type(record), record.id)
    for sheet in _sheets_of(draft, record):
        draft.delete(type(sheet), sheet.id)
    if isinstance(record, Character):
        forget_character(draft, record.id)


def obstacle_for(campaign: Campaign, encounter_id: str) -> Obstacle | None:
    """Find the obstacle that stands for a saved encounter in zones and tables."""
    return next((obstacle for obstacle in campaign.all(Obstacle) if obstacle.encounter == encounter_id), None)


def add_obstacle_for(draft: Draft, encounter_id: str) -> None:
    encounter = draft.get(Encounter, encounter_id)
    draft.put(Obstacle(id=draft.new_id(), name=encounter.name, kind="creature", encounter=encounter.id))
