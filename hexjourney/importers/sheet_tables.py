"""Random tables from a sheet."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import ValidationError

from hexjourney.core.draft import Draft
from hexjourney.core.names import distinct_names, unused_name
from hexjourney.core.records import complaint
from hexjourney.importers.columns import Row
from hexjourney.importers.found import Report
from hexjourney.importers.merging.tables import HerTables, IncomingTable
from hexjourney.importers.rolls import RollSpan, dice_in, is_blank, is_only_dice, read_span, settle
from hexjourney.importers.row_fields import read_row_numbers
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


def add_tables(draft: Draft, sheet: Sheet, hers: HerTables, left: Report, remarks: Report) -> list[Table]:
    """Bring in a sheet's tables, and return those that are new or changed.

    There is a table for each result column, or for each roll column of a single result, or for each name in Table.
    """
    reading = sheet.reading
    if not reading.columns("result"):
        left.add("Tables with no Result column", sheet.name)
        return []
    listed = bool(reading.columns("table"))
    plans = _plans(sheet, left)
    # A row may lead to a table further down, so every table has an id before any row is read.
    ids = _ids(draft.all(Table)) if reading.columns("next") else {}
    ids |= {plan.name.casefold(): f"+{number}" for number, plan in enumerate(plans)}
    obstacles = _ids(draft.all(Obstacle)) if reading.columns("obstacle") else {}
    links = {"table": ids, "obstacle": obstacles}
    taken = {table.name.casefold() for table in draft.all(Table)}
    incoming = []
    for number, plan in enumerate(plans):
        names = (plan.name,) if listed else _names(plan.name, sheet)
        name = unused_name(names[0] if plan.name.casefold() in taken else names[-1], taken)
        table = _filled(draft, sheet, plan, Table(id=f"+{number}", name=name), links, left, remarks)
        if table.entries or listed:
            taken.add(name.casefold())
            incoming.append(IncomingTable(table, names))
        else:
            left.add("Tables with no rows", table.name)
    return hers.bring(incoming, reading.roles)


def _ids(records: Sequence[Table | Obstacle]) -> dict[str, str]:
    """Ids by the names that an export gives."""
    return {name.casefold(): id for id, name in distinct_names({each.id: each.name for each in records}).items()}


def _names(name: str, sheet: Sheet) -> tuple[str, ...]:
    """List the names to try for a table: a longer one for when its own is taken, and then its own."""
    longer = f"{name} ({sheet.name})"
    if sheet.renamed and sheet.name not in name:
        return (longer,)
    return (name,) if name.casefold() in sheet.name.casefold() else (longer, name)


def _plans(sheet: Sheet, left: Report) -> list[_Plan]:
    reading = sheet.reading
    headings = sheet.headings
    rolls = reading.columns("roll")
    results = reading.columns("result")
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
    draft: Draft,
    sheet: Sheet,
    plan: _Plan,
    table: Table,
    links: dict[str, dict[str, str]],
    left: Report,
    remarks: Report,
) -> Table:
    reading = sheet.reading
    spans: list[RollSpan | None] = [read_span(line.roll) for line in plan.lines]
    rolled = [span for span in spans if span]
    dice, settled = settle(rolled, plan.dice) if rolled else ("", [])
    ranges = iter(settled)
    if dice and plan.dice not in ("", dice):
        remarks.add("Dice that were changed to fit the rolls", f"{table.name} ({plan.dice} to {dice})")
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
        fields["numbers"] = read_row_numbers(cell)
        fields["light"] = cell.get("light", "").lower() or "any"
        fields["weather"] = tuple(filter(None, re.split(r"\s*[,;]\s*", cell.get("weather", "").lower())))
        fields["groups"] = groups_in(draft, cell.get("creatures", line.text))
        for role, name in (("next", "table"), ("obstacle", "obstacle")):
            fields[name] = links[name].get(cell.get(role, "").casefold(), "")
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
            _append(entries, Entry.model_validate(fields), merge=len(plan.lines) > _SHORT and "table" not in cell)
        except ValidationError as error:
            left.add("Faulty rows", f"{where} ({complaint(error)})")
        details = [(sheet.headings[index], line.row[index]) for index in reading.columns("detail") if line.row[index]]
        if details:
            said = "; ".join(f"{heading}: {value}" if heading else value for heading, value in details)
            notes.append(f"{line.text} – {said}")
    return table.but(dice=dice, entries=tuple(entries), notes="\n".join(filter(None, notes)))


def _append(entries: list[Entry], entry: Entry, *, merge: bool) -> None:
    """Add a row to a table's entries.

    In a long table, a result that is repeated roll by roll becomes one row with a range.
    """
    last = entries[-1] if entries and merge else None
    follows = last and last.high is not None and entry.low == entry.high == last.high + 1
    if last and follows and entry.text and entry == last.but(low=entry.low, high=entry.high):
        entries[-1] = last.but(high=entry.high)
    else:
        entries.append(entry)
