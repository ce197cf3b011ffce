"""Random tables from a sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError

from hexjourney.core.draft import Draft
from hexjourney.core.records import complaint
from hexjourney.importers.columns import Row
from hexjourney.importers.found import ALREADY_HERE, Report
from hexjourney.importers.placing import unused_name
from hexjourney.importers.rolls import RollSpan, dice_in, is_blank, is_only_dice, read_span, settle
from hexjourney.importers.sheets import Numbered, Sheet
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.table_text import groups_in
from hexjourney.world.tables import Entry, Table

_SHORT = 20
_NAMELESS = re.compile(r"|results?|details?|entry|outcome|text|item", re.IGNORECASE)


class _Line(NamedTuple):
    """One row of the sheet, as one table sees it."""

    number: int
    row: Row
    roll: str
    text: str


class _Plan(NamedTuple):
    name: str
    dice: str
    lines: list[_Line]


def add_tables(draft: Draft, sheet: Sheet, left: Report, remarks: Report, earlier: set[str]) -> list[Table]:
    """A table for each result column, or for each roll column of a single result, or for each name in Table.

    One that only repeats a table among `earlier`, the ids from before this import, is not added again.
    """
    reading = sheet.reading
    if not reading.columns("result"):
        left.add("Tables with no Result column", sheet.name)
        return []
    taken = {table.name.casefold() for table in draft.all(Table)}
    made: list[tuple[_Plan, Table]] = []
    for plan in _plans(sheet, left):
        clash = plan.name.casefold() in taken and plan.name.casefold() not in sheet.name.casefold()
        clash = clash or (sheet.renamed and sheet.name not in plan.name)
        name = unused_name(
            f"{plan.name} ({sheet.name})" if clash and not reading.columns("table") else plan.name, taken
        )
        taken.add(name.casefold())
        made.append((plan, Table(id=draft.new_id(), name=name)))
    # A row may lead to a table further down, so every table has its id before any row is read.
    ids = {table.name.casefold(): table.id for table in draft.all(Table)}
    ids |= {plan.name.casefold(): table.id for plan, table in made}
    tables = [_filled(draft, sheet, plan, table, ids, left, remarks) for plan, table in made]
    twins = _twins([draft.get(Table, id) for id in sorted(earlier)], tables, [plan.name for plan, _ in made])
    added = []
    for table in tables:
        if table.id in twins:
            remarks.add(ALREADY_HERE, draft.get(Table, twins[table.id]).name)
        elif table.entries or reading.columns("table"):
            added.append(draft.put(table.but(entries=_relinked(table, twins))))
        else:
            left.add("Tables with no rows", table.name)
    return added


def _relinked(table: Table, twins: dict[str, str]) -> tuple[Entry, ...]:
    return tuple(entry.but(table=twins[entry.table]) if entry.table in twins else entry for entry in table.entries)


def _twins(hers: list[Table], tables: list[Table], names: list[str]) -> dict[str, str]:
    """For each new table's id, that of her table with the same name and rows. A clash may have lengthened her name."""
    by_name: dict[str, list[Table]] = {}
    for old in hers:
        by_name.setdefault(old.name.casefold().partition(" (")[0], []).append(old)

    def content(table: Table) -> object:
        return table.dice, table.notes, [entry.but(table="") if entry.table else entry for entry in table.entries]

    twins = {
        table.id: old
        for table, name in zip(tables, names, strict=True)
        for old in reversed(by_name.get(name.casefold().partition(" (")[0], ()))
        if old.name.casefold().startswith(name.casefold()) and content(old) == content(table)
    }
    # Rows that lead to other tables are alike only if those tables are.
    while True:
        ids = {id: old.id for id, old in twins.items()}
        unlike = [each.id for each in tables if each.id in ids and _relinked(each, ids) != twins[each.id].entries]
        if not unlike:
            return ids
        twins = {id: old for id, old in twins.items() if id not in unlike}


def _plans(sheet: Sheet, left: Report) -> list[_Plan]:
    reading, headings = sheet.reading, sheet.headings
    rolls, results = reading.columns("roll"), reading.columns("result")
    stated = next(filter(None, map(dice_in, [*(headings[roll] for roll in rolls), *sheet.above, sheet.name])), "")

    def lines(body: list[Numbered], roll: int | None, result: int) -> Iterator[_Line]:
        for number, row in body:
            ends = [] if roll is None else [row[roll], *(row[n] for n in reading.columns("high") if n == roll + 1)]
            count = reading.cell(row, "count") if result == results[0] else ""
            text = f"{'' if is_blank(count) else count} {row[result]}".strip()
            yield _Line(number, row, "-".join(filter(None, ends)), text)

    body = list(sheet.body())
    if reading.columns("table"):
        groups: dict[str, list[Numbered]] = {}
        name = sheet.name
        for number, row in body:
            name = reading.cell(row, "table") or name
            groups.setdefault(name, []).append((number, row))
        return [
            _Plan(name, dice_in(reading.cell(rows[0][1], "dice")) or stated, list(lines(rows, roll, results[0])))
            for name, rows in groups.items()
            for roll in (rolls[0] if rolls else None,)
        ]

    if len(results) == 1 and len(rolls) > 1:
        for number, row in body:
            if all(is_blank(row[roll]) for roll in rolls):
                left.add("Rows with no roll", f"line {number} ({row[results[0]]})")
        plans = []
        for place, roll in enumerate(rolls, 1):
            named = headings[roll] and not is_only_dice(headings[roll])
            rolled = [line for line in lines(body, roll, results[0]) if not is_blank(line.roll)]
            name = headings[roll] if named else f"{sheet.name} {place}"
            plans.append(_Plan(name, dice_in(headings[roll]) or stated, rolled))
        return plans

    by_heading: dict[str, tuple[int | None, _Plan]] = {}
    plans = []
    for result in results:
        own = max((roll for roll in rolls if roll < result), default=rolls[0] if rolls else None)
        alone = len(results) == 1 and sheet.name_is_its_own
        name = sheet.name if alone or _NAMELESS.fullmatch(headings[result]) else headings[result]
        plan = _Plan(name, (own is not None and dice_in(headings[own])) or stated, list(lines(body, own, result)))
        # A long table is often printed in two halves, side by side.
        other, earlier = by_heading.setdefault(headings[result], (own, plan))
        if other != own and {line.roll for line in earlier.lines if line.roll}.isdisjoint(x.roll for x in plan.lines):
            earlier.lines.extend(plan.lines)
        else:
            plans.append(plan)
    return plans


def _filled(
    draft: Draft, sheet: Sheet, plan: _Plan, table: Table, ids: dict[str, str], left: Report, remarks: Report
) -> Table:
    reading = sheet.reading
    spans: list[RollSpan | None] = [read_span(line.roll) for line in plan.lines]
    rolled = [span for span in spans if span]
    dice, settled = settle(rolled, plan.dice) if rolled else ("", [])
    ranges = iter(settled)
    if dice and plan.dice not in ("", dice):
        remarks.add("Dice that were changed to fit the rolls", f"{table.name} ({plan.dice} to {dice})")
    obstacles = {each.name.casefold(): each.id for each in draft.all(Obstacle)} if reading.columns("obstacle") else {}
    entries: list[Entry] = []
    notes = [*sheet.above, *(reading.cell(line.row, "notes") for line in plan.lines)]
    for line, span in zip(plan.lines, spans, strict=True):
        where = f"{table.name}, line {line.number}"
        cell = {role: reading.cell(line.row, role) for role in reading.roles}
        if (rolled and not span) or not (span or line.text or any(map(cell.get, ("next", "obstacle", "creatures")))):
            if line.text or line.roll:
                left.add("Rows with no roll", f"{where} ({line.roll} {line.text})".replace("( ", "("))
            continue
        fields: dict[str, object] = {"text": line.text}
        fields |= {role: cell[role].lower() for role in ("position", "light") if cell.get(role)}
        fields["weather"] = tuple(filter(None, re.split(r"\s*[,;]\s*", cell.get("weather", "").lower())))
        fields["groups"] = groups_in(draft, cell.get("creatures", line.text))
        for role, name, known in (("next", "table", ids), ("obstacle", "obstacle", obstacles)):
            fields[name] = known.get(cell.get(role, "").casefold(), "")
            if cell.get(role) and not fields[name]:
                left.add(f"Links to {name}s that this campaign lacks", cell[role])
                fields["text"] = line.text or cell[role]
        if span:
            fields["low"], fields["high"] = next(ranges)
            if span.was_a_date:
                remarks.add("Rolls that a spreadsheet had turned into dates were turned back", where)
        elif "weight" in cell:
            fields["weight"] = cell["weight"].rstrip("% ").replace(",", ".") or None
        try:
            _append(entries, Entry.model_validate(fields), merge=len(plan.lines) > _SHORT)
        except ValidationError as error:
            left.add("Faulty rows", f"{where} ({complaint(error)})")
        details = [(sheet.headings[index], line.row[index]) for index in reading.columns("detail") if line.row[index]]
        if details:
            said = "; ".join(f"{heading}: {value}" if heading else value for heading, value in details)
            notes.append(f"{line.text} – {said}")
    return table.but(dice=dice, entries=tuple(entries), notes="\n".join(filter(None, notes)))


def _append(entries: list[Entry], entry: Entry, *, merge: bool) -> None:
    """In a long table, a result that is repeated roll by roll becomes one row with a range."""
    last = entries[-1] if entries and merge else None
    follows = last and last.high is not None and entry.low == entry.high == last.high + 1
    if last and follows and entry.text and entry == last.but(low=entry.low, high=entry.high):
        entries[-1] = last.but(high=entry.high)
    else:
        entries.append(entry)
