"""Creatures from a sheet."""

import re
import unicodedata

from hexjourney.characters.creatures import Creature
from hexjourney.core.dice import DICE_IN_PROSE
from hexjourney.core.draft import Draft
from hexjourney.core.rules_choice import rulebook_name
from hexjourney.importers.bestiaries import BESTIARIES
from hexjourney.importers.found import Report
from hexjourney.importers.merging.creatures import HerCreatures
from hexjourney.importers.rolls import is_blank
from hexjourney.importers.sheets import Sheet
from hexjourney.world.table_text import groups_in
from hexjourney.world.tables import Table


def add_creatures(draft: Draft, sheet: Sheet, hers: HerCreatures, left: Report, remarks: Report) -> list[Creature]:
    """Bring in a sheet's creatures, and return those that are new or changed."""
    reading = sheet.reading
    bestiary = BESTIARIES[reading.rulebook]
    columns = bestiary.columns
    for needed in ("name", bestiary.needed):
        if not reading.columns(needed):
            left.add(f"Bestiaries with no {columns.titles[needed]} column", sheet.name)
            return []
    made = []
    for number, row in sheet.body():
        cells = {field: cell for field in columns.titles if not is_blank(cell := reading.cell(row, field))}
        where = f"line {number} ({cells.get('name') or next(filter(None, row))})"
        details = [(sheet.headings[index], row[index]) for index in reading.columns("detail") if row[index]]
        fields = {field: cell if field in ("name", "notes") else _number(cell) for field, cell in cells.items()}
        if "name" in fields:
            fields["name"] = " ".join(fields["name"].split())
        faulty = columns.faulty_fields(fields)
        if "name" not in cells or bestiary.needed not in cells or bestiary.needed in faulty:
            left.add(
                f"Creatures without a name and a {columns.titles[bestiary.needed]} such as {bestiary.example}", where
            )
            continue
        for field in faulty:
            remarks.add(
                "Values that could not be read are in the creature's notes, and a default is used",
                f"{where} {columns.titles[field]} “{cells[field]}”",
            )
            details.append((columns.titles[field], cells[field]))
            del fields[field]
        notes = [fields.get("notes", ""), *(f"{heading}: {value}" if heading else value for heading, value in details)]
        creature = columns.read(fields | {"notes": "\n".join(filter(None, notes))})
        if brought := hers.bring(creature, fields):
            made.append(brought)
    if made and reading.rulebook != rulebook_name(draft):
        title = columns.rulebook.title
        remarks.add(f"Numbers for {title}, which count only in a fight by that rulebook", sheet.name)
    _link_waiting_rows(draft, {creature.id for creature in made if not draft.base.find(Creature, creature.id)}, remarks)
    return made


def _number(cell: str) -> str:
    """Give a cell's number or dice, without the `.0` that a spreadsheet adds, or the average in `7 (2d6)`."""
    plain = unicodedata.normalize("NFKC", cell).lower()
    return re.sub(rf"^(\d+)[.,]0{{1,2}}$|^\d+ ?\( ?({DICE_IN_PROSE.pattern}) ?\)$", r"\1\2", plain)


def _link_waiting_rows(draft: Draft, new: set[str], remarks: Report) -> None:
    """Link the rows of older tables to the new creatures that they name."""
    for table in draft.all(Table) if new else ():
        entries = list(table.entries)
        for index, entry in enumerate(entries):
            groups = () if entry.table or entry.obstacle or entry.groups else groups_in(draft, entry.text)
            if any(group.creature in new for group in groups):
                entries[index] = entry.but(groups=groups)
        if tuple(entries) != table.entries:
            draft.put(table.but(entries=tuple(entries)))
            remarks.add("Tables whose rows now lead to the new creatures that they name", table.name)
