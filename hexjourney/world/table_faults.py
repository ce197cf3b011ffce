"""What is wrong with a table, row by row."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from hexjourney.characters.creatures import Creature
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.dice import MAX_TOTALS, has_exact_odds, pool, totals_of
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.table_odds import row_chances, runs_of, span_of, totals_within
from hexjourney.world.tables import MAX_NESTING, Entry, Table, entry_title, span_text


class Fault(NamedTuple):
    """Something wrong with a table.

    `message` names the table and row; `problem` is its last part, for showing beside the row.
    Play goes on past a fault that is not `fatal`: a gap is rolled again, and a broken row is left out.
    """

    table: str
    row: int | None
    problem: str
    message: str
    fatal: bool


_Found = Iterator[tuple[int | None, str, bool]]


def _row_name(campaign: Campaign, table: Table, row: int) -> str:
    title = " ".join(entry_title(campaign, table.entries[row]).split())
    if len(title) > 40:
        title = title[:39] + "…"
    return f"row {row + 1} ({title})" if title else f"row {row + 1}"


@derived
def table_faults(campaign: Campaign, table_id: str) -> tuple[Fault, ...]:
    """A table's own faults, in the order of its rows."""
    table = campaign.get(Table, table_id)
    found = [*_odds_faults(table), *_link_faults(campaign, table), *_nesting_faults(campaign, table)]
    found.sort(key=lambda fault: -1 if fault[0] is None else fault[0])
    faults = []
    for row, problem, fatal in found:
        where = "" if row is None else f", {_row_name(campaign, table, row)}"
        faults.append(Fault(table.id, row, problem, f"Table “{table.name}”{where}: {problem}.", fatal))
    return tuple(faults)


def all_faults(campaign: Campaign) -> list[Fault]:
    return [fault for table in campaign.all(Table) for fault in table_faults(campaign, table.id)]


def odds_are_faulty(table: Table) -> bool:
    return any(_range_faults(table) if table.dice else _weight_faults(table))


def _odds_faults(table: Table) -> _Found:
    if not table.entries:
        yield None, "it is empty", True
        return
    found = list(_range_faults(table) if table.dice else _weight_faults(table))
    yield from found
    if table.dice and not has_exact_odds(pool(table.dice)):
        yield None, f"its dice span more than {MAX_TOTALS:,} totals, so its odds are only estimates", False
    if not any(fatal for _, _, fatal in found) and not any(row_chances(table)):
        yield 0, "neither this row nor any other can come up", True


def _weight_faults(table: Table) -> _Found:
    return ((row, "the weight is blank", True) for row, entry in enumerate(table.entries) if entry.weight is None)


def _range_faults(table: Table) -> _Found:
    dice = pool(table.dice)
    totals = totals_of(dice)
    spans = []
    for row, entry in enumerate(table.entries):
        span = span_of(entry)
        if span is None:
            yield row, "the roll is blank" if entry.low is None else "the roll runs backwards", False
        elif span[0] < dice.minimum or span[1] > dice.maximum:
            reach = span_text(dice.minimum, dice.maximum)
            yield row, f"{span_text(*span)} is outside the {reach} of {dice.text}", False
        elif not totals_within(totals, *span):
            yield row, f"{span_text(*span)} cannot come up on {dice.text}", False
        if span:
            spans.append((span[0], row, span[1]))
    reached: tuple[int, int] | None = None
    for low, row, high in sorted(spans):
        if reached and (shared := totals_within(totals, low, min(high, reached[0]))):
            yield row, f"it overlaps row {reached[1] + 1} on {span_text(*shared)}", False
        if not reached or high > reached[0]:
            reached = high, row
    runs = runs_of(table)
    for index, run in enumerate(runs):
        if run.row is None and len(runs) > 1:
            beside, side = (runs[index - 1], "after") if index else (runs[1], "before")
            yield beside.row, f"there is a gap {side} it, with no row for {span_text(run.low, run.high)}", False


def _broken_link(campaign: Campaign, entry: Entry) -> str:
    """What a row leads to that has been deleted, or blank."""
    if entry.table:
        return "" if campaign.find(Table, entry.table) else "table"
    groups = entry.groups
    if entry.obstacle:
        obstacle = campaign.find(Obstacle, entry.obstacle)
        if obstacle is None:
            return "obstacle"
        groups = obstacle.groups if obstacle.kind == "creature" else ()
    return "" if all(campaign.find(Creature, group.creature) for group in groups) else "creature"


def _link_faults(campaign: Campaign, table: Table) -> _Found:
    for row, entry in enumerate(table.entries):
        if missing := _broken_link(campaign, entry):
            yield row, f"the {missing} that it leads to has been deleted", False


@derived
def _nesting(campaign: Campaign) -> tuple[dict[str, int], dict[str, list[str]]]:
    """How many tables deep each one goes, and who calls it. One that leads to a loop has no depth."""
    tables = campaign.all(Table)
    callers: dict[str, list[str]] = {table.id: [] for table in tables}
    waiting = {table.id: {entry.table for entry in table.entries if entry.table in callers} for table in tables}
    for caller, called in waiting.items():
        for id in called:
            callers[id].append(caller)
    depths = {id: 1 for id, called in waiting.items() if not called}
    # Breadth first, so the last table that a caller waits for is its deepest.
    settled = deque(depths)
    while settled:
        id = settled.popleft()
        for caller in callers[id]:
            waiting[caller].remove(id)
            if not waiting[caller]:
                depths[caller] = depths[id] + 1
                settled.append(caller)
    return depths, callers


def _leading_to(callers: dict[str, list[str]], table_id: str) -> set[str]:
    """A table and every one that leads to it."""
    found = {table_id}
    unseen = [table_id]
    while unseen:
        new = set(callers[unseen.pop()]) - found
        found |= new
        unseen += new
    return found


def _nesting_faults(campaign: Campaign, table: Table) -> _Found:
    nested = [
        (row, inner) for row, e in enumerate(table.entries) if e.table and (inner := campaign.find(Table, e.table))
    ]
    if not nested:
        return
    depths, callers = _nesting(campaign)
    looping = set() if table.id in depths else _leading_to(callers, table.id)
    for row, inner in nested:
        if inner.id == table.id:
            yield row, "the table calls itself", True
        elif inner.id in looping:
            yield row, f"this table and “{inner.name}” call each other", True
        elif depths.get(inner.id, 0) >= MAX_NESTING:
            yield row, f"tables can be nested at most {MAX_NESTING} deep", True


@derived
def fatal_fault(campaign: Campaign, table_id: str) -> Fault | None:
    """The first fault that stops a roll on this table, in it or in any that it leads to."""
    seen = {table_id}
    unseen = deque([(table_id, "")])
    while unseen:
        id, called_by = unseen.popleft()
        table = campaign.get(Table, id)
        for fault in table_faults(campaign, id):
            if fault.fatal:
                return fault._replace(message=fault.message + called_by) if fault.row is None else fault
        for row, entry in enumerate(table.entries):
            if entry.table and entry.table not in seen and campaign.find(Table, entry.table):
                seen.add(entry.table)
                unseen.append((entry.table, f" It is called by “{table.name}”, {_row_name(campaign, table, row)}."))
    return None
