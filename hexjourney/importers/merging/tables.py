"""Meeting random tables that she already has."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from hexjourney.core.differences import Difference, Differences, Pick
from hexjourney.core.draft import Draft
from hexjourney.core.manifests import installed
from hexjourney.core.names import distinct_names, is_numbered_copy
from hexjourney.importers.found import ALREADY_HERE, Report
from hexjourney.importers.merging.likeness import alike
from hexjourney.importers.merging.texts import merge_text
from hexjourney.importers.row_fields import ROW_FIELDS, unusual_row_numbers
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Entry, Table, groups_text, span_text

# The field of a row that each of these columns gives.
_STATED = {
    "next": "table",
    "obstacle": "obstacle",
    "creatures": "groups",
    "light": "light",
    "weather": "weather",
    **{name: name for name in ROW_FIELDS},
}


@dataclass(frozen=True)
class IncomingTable:
    """A table from a file, under an id that only its fellows' rows use and the name that it would get beside hers.

    `names` are those that hers may have if it is the same table, the likeliest first.
    """

    table: Table
    names: tuple[str, ...]


def _stem(name: str) -> str:
    return re.sub(r" \(.*", "", name.casefold())


class HerTables:
    """The tables that she had before an import. Each is met by at most one of the file's."""

    def __init__(self, draft: Draft, differences: Differences, remarks: Report) -> None:
        self._draft = draft
        self._differences = differences
        self._remarks = remarks
        self._names = distinct_names({table.id: table.name for table in draft.all(Table)})
        self._obstacles = distinct_names({each.id: each.name for each in draft.all(Obstacle)})
        self._unmet: dict[str, dict[str, Table]] = {}
        for table in draft.all(Table):
            self._unmet.setdefault(_stem(table.name), {})[table.id] = table

    def bring(self, incoming: list[IncomingTable], roles: Collection[str]) -> list[Table]:
        """Bring in one sheet's tables, and return those that are new or replaced. `roles` are the sheet's columns."""
        unstated = [field for role, field in _STATED.items() if role not in roles]
        by_id = {each.table.id: each for each in incoming}
        self._names |= {each.table.id: each.names[-1] for each in incoming}
        # The id that each has in the campaign, and what to store under it, if anything.
        ids: dict[str, str] = {}
        stored: list[Table] = []
        for each in incoming:
            for mine in self._namesakes(each, lengthened=True):
                if self._rows(self._laid_over(mine, each.table, unstated, by_id)) == self._rows(mine):
                    ids[each.table.id] = self._claim(mine)
                    self._merge_notes(mine, each.table)
                    break
        for each in incoming:
            if each.table.id not in ids:
                ids[each.table.id], table = self._merge(each, unstated, by_id)
                stored += [table] if table else []
        return [self._draft.put(_relinked(table, ids)) for table in stored]

    def _namesakes(self, incoming: IncomingTable, *, lengthened: bool = False) -> list[Table]:
        """Find her unmet tables of this name. With `lengthened`, whatever follows it in brackets may differ."""
        unmet = self._unmet.get(_stem(incoming.names[-1]), {}).values()
        exact = [
            each for name in incoming.names for each in unmet if self._names[each.id].casefold() == name.casefold()
        ]
        if lengthened:
            return [*exact, *(each for each in unmet if each.name.casefold().startswith(incoming.names[-1].casefold()))]
        return [*exact, *(each for name in incoming.names for each in unmet if is_numbered_copy(each.name, name))]

    def _claim(self, mine: Table) -> str:
        del self._unmet[_stem(mine.name)][mine.id]
        return mine.id

    def _merge_notes(self, mine: Table, theirs: Table) -> None:
        id = f"notes/table/{mine.id}"
        subject = f"Table “{mine.name}”, notes"
        notes = merge_text(self._differences, id, subject, mine.notes, theirs.notes).text
        if notes != mine.notes:
            self._draft.put(mine.but(notes=notes))
        if id not in self._differences.met:
            self._remarks.add(ALREADY_HERE if notes == mine.notes else "Tables that gained notes", mine.name)

    def _merge(
        self, incoming: IncomingTable, unstated: list[str], by_id: Mapping[str, IncomingTable]
    ) -> tuple[str, Table | None]:
        mine = next(iter(self._namesakes(incoming)), None)
        new = incoming.table
        if mine:
            self._claim(mine)
            laid = self._laid_over(mine, new, unstated, by_id)
            tables: dict[Pick, Table] = {"mine": mine}
            if lacking := _lacking(mine, laid):
                tables["add"] = mine.but(entries=(*mine.entries, *lacking))
            tables["theirs"] = laid
            results = {pick: self._text(table) for pick, table in tables.items()}
            results["both"] = f"Your table stays as it is, and the file's comes in beside it as “{new.name}”."
            subject = f"Table “{mine.name}”"
            difference = Difference(f"table/{mine.id}", subject, results["mine"], results["theirs"], results, "both")
            pick = self._differences.settle(difference)
            if pick != "both":
                return mine.id, None if pick == "mine" else tables[pick]
            new = new.but(entries=self._laid_over(mine, new, [], {}).entries)
        id = self._draft.new_id()
        self._names[id] = new.name
        return id, new.but(id=id)

    def _laid_over(self, mine: Table, theirs: Table, unstated: list[str], by_id: Mapping[str, IncomingTable]) -> Table:
        """Return her table with the file's rows. What the file does not say of a row stays as she has it."""
        by_text = {entry.text.strip(): entry for entry in reversed(mine.entries) if entry.text.strip()}
        entries = []
        for index, entry in enumerate(theirs.entries):
            old = mine.entries[index] if index < len(mine.entries) else None
            if old is None or old.text.strip() != entry.text:
                reworded = old if old and alike(old.text, entry.text) else None
                old = by_text.get(entry.text, reworded)
            entries.append(self._row_laid_over(old, entry, unstated, by_id) if old else entry)
        return mine.but(dice=theirs.dice, entries=tuple(entries), notes=theirs.notes or mine.notes)

    def _row_laid_over(self, mine: Entry, row: Entry, unstated: list[str], by_id: Mapping[str, IncomingTable]) -> Entry:
        kept = {field: getattr(mine, field) for field in unstated if field not in ROW_FIELDS}
        foreign = {rulebook: each for rulebook, each in mine.numbers.items() if rulebook not in installed()}
        row = row.but(numbers=foreign | row.numbers)
        for name, kind in ROW_FIELDS.items():
            if name in unstated:
                row = kind.changed(row, **{name: getattr(kind.of(mine), name)})
        if row.groups and row.text != mine.text.strip():
            # The creatures were read from words that have changed.
            kept.pop("groups", None)
        # A name may stand for several things, and then it means the one that her row leads to.
        obstacle = self._draft.find(Obstacle, mine.obstacle)
        if obstacle and obstacle.name == self._obstacles.get(row.obstacle):
            kept["obstacle"] = mine.obstacle
        if groups_text(self._draft, mine.groups) == groups_text(self._draft, row.groups):
            kept["groups"] = mine.groups
        inner = by_id.get(row.table)
        if inner and any(is_numbered_copy(self._names.get(mine.table, ""), name) for name in inner.names):
            kept["table"] = mine.table
        return row.but(**kept)

    def _rows(self, table: Table) -> list[str]:
        return [table.dice or "By weight", *(self._row(table, entry) for entry in table.entries)]

    def _row(self, table: Table, entry: Entry) -> str:
        weight = "" if entry.weight is None else f"{entry.weight:.12g}"
        chance = span_text(entry.low, entry.high) if table.dice else weight
        links = [
            self._names.get(entry.table),
            self._obstacles.get(entry.obstacle),
            groups_text(self._draft, entry.groups),
        ]
        terms = [term.lower() for term in (*unusual_row_numbers(entry), entry.light, *entry.weather) if term != "any"]
        parts = [chance, *entry.text.split(), *(f"→ {link}" for link in links if link)]
        return " ".join(parts) + (f" ({', '.join(terms)})" if terms else "")

    def _text(self, table: Table) -> str:
        return "\n".join([*self._rows(table), "", table.notes]).strip()


def _lacking(mine: Table, theirs: Table) -> list[Entry]:
    """Find the rows that can be added to her table. One with dice has no room for any."""
    if mine.dice or theirs.dice:
        return []

    def said(entry: Entry) -> object:
        return entry.text.strip() or (entry.table, entry.obstacle, entry.groups)

    hers = set(map(said, mine.entries))
    in_file = set(map(said, theirs.entries))
    changed = [entry.text for entry in mine.entries if said(entry) not in in_file][:200]
    new = [entry for entry in theirs.entries if said(entry) not in hers]
    return [entry for entry in new if not any(alike(entry.text, text) for text in changed)]


def _relinked(table: Table, ids: Mapping[str, str]) -> Table:
    return table.but(entries=tuple(row.but(table=ids[row.table]) if row.table in ids else row for row in table.entries))
