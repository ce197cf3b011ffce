"""Changes to a table, from what the GM types."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import get_args

from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.dice import MAX_TOTALS, Pool, has_exact_odds, odds_of, pool, totals_of
from hexjourney.core.errors import Refusal
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.table_odds import row_chances, span_of, totals_within
from hexjourney.world.table_text import groups_in
from hexjourney.world.tables import Entry, Light, Table

_NUMBERED = re.compile(r"\s*([0-9][0-9.+–-]*?)(?:\s*\t|[.:)]\s)\s*(.*)")


def with_span(table: Table, entry: Entry, typed: str) -> Entry:
    """Give a row the totals that she typed: `7`, `2-5`, `96-00`, `-1 to +1` or `10+`."""
    if not typed.strip():
        return entry.but(low=None, high=None)
    typed = typed.strip().replace("−", "-")
    found = re.fullmatch(r"([+-]?[0-9]{1,16})(?:\s*(?:[-–]|to|\s)\s*([+-]?[0-9]{1,16})|(\+))?", typed)
    if not found:
        raise Refusal("Write a roll like 7, 2-5 or 10+.")
    low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
    if found[3]:
        high = max(low, pool(table.dice).maximum)
    if found[1] == "00" and high < low:
        low = 0
    return entry.but(low=min(low, high), high=max(low, high))


def with_weight(entry: Entry, typed: str) -> Entry:
    if not re.fullmatch(r"([0-9]{1,6}(\.[0-9]*)?|\.[0-9]+)?", typed.strip()):
        raise Refusal("A weight is a number from 0 to 999,999, such as 3 or 0.5.")
    return entry.but(weight=float(typed) if typed.strip() else None)


def with_light(entry: Entry, typed: str) -> Entry:
    light = typed.strip().lower() or "any"
    for each in get_args(Light):
        if each == light:
            return entry.but(light=each)
    raise Refusal("The light is any, day or dark.")


def with_weather(entry: Entry, typed: str, kinds: Sequence[str]) -> Entry:
    named = {part.strip() for part in re.split(r",| or ", typed.lower())} - {"any", ""}
    if unknown := sorted(named.difference(kinds)):
        raise Refusal(f"“{unknown[0][:40]}” is not a kind of weather. They are {', '.join(kinds)}.")
    return entry.but(weather=tuple(kind for kind in kinds if kind in named))


def with_text(campaign: Campaign, entry: Entry, typed: str) -> Entry:
    """Reword a row, and link the creatures that it names, unless she has linked the row to something else herself."""
    follows_text = not (entry.table or entry.obstacle) and entry.groups in ((), groups_in(campaign, entry.text))
    return entry.but(text=typed.strip(), groups=groups_in(campaign, typed) if follows_text else entry.groups)


@derived
def targets(campaign: Campaign) -> dict[str, Table | Obstacle]:
    """Every table and obstacle under a name of its own, such as "Rockfall (hazard)"."""
    named: dict[str, Table | Obstacle] = {}
    seen: Counter[str] = Counter()
    records: list[Table | Obstacle] = [*campaign.all(Table), *campaign.all(Obstacle)]
    for record in records:
        name = f"{record.name} ({record.kind if isinstance(record, Obstacle) else 'table'})"
        seen[name] += 1
        named[name if seen[name] == 1 else f"{name} {seen[name]}"] = record
    return named


def with_target(campaign: Campaign, entry: Entry, typed: str) -> Entry:
    """Link a row to the table, obstacle or creatures that she names. Nothing unlinks it."""
    entry = entry.but(table="", obstacle="", groups=())
    wanted = typed.strip().casefold()
    if not wanted:
        return entry
    for name, record in targets(campaign).items():
        if wanted in (name.casefold(), record.name.casefold()):
            return entry.but(table=record.id) if isinstance(record, Table) else entry.but(obstacle=record.id)
    if groups := groups_in(campaign, typed):
        return entry.but(groups=groups)
    raise Refusal(f"No table, obstacle or creature is called “{typed.strip()[:40]}”.")


def next_entry(table: Table) -> Entry:
    """A new row, which takes the total after the highest so far."""
    if not table.dice:
        return Entry()
    totals = totals_of(pool(table.dice))
    last = max((span[1] for span in map(span_of, table.entries) if span), default=totals[0] - 1)
    following = totals[bisect_right(totals, last)] if last < totals[-1] else last + 1
    return Entry(low=following, high=following)


def _shares(table: Table) -> list[float]:
    """Each row's present odds. One that has none counts as much as the rarest."""
    odds = row_chances(table)
    rarest = min(filter(None, odds), default=1)
    return [chance or rarest for chance in odds]


def _totals_wanted(dice: Pool, goals: Sequence[float]) -> list[int]:
    """For each share of the odds, how many of the dice's totals, from the lowest, come nearest to it."""
    totals = totals_of(dice)
    if len(dice.sides) == 1:
        return [round(len(totals) * goal) for goal in goals]
    odds = odds_of(dice, False)
    # A total goes to the row whose share holds the middle of its own.
    middles = (odds.ways.cumsum() - odds.ways / 2) / odds.outcomes
    highest = (int(odds.totals[max(0, bisect_right(middles, goal) - 1)]) for goal in goals)
    return [bisect_right(totals, total) for total in highest]


def _spread(table: Table, dice: Pool) -> Table:
    """Give the rows every total of the dice, in order, as near to their present odds as may be."""
    totals = totals_of(dice)
    shares = _shares(table)
    if len(totals) < len(shares):
        raise Refusal(f"{dice.text} has {len(totals):,} totals, too few for {len(shares):,} rows. Use larger dice.")
    whole = sum(shares)
    wanted = _totals_wanted(dice, [so_far / whole for so_far in accumulate(shares)])
    entries = []
    start = 0
    for row, entry in enumerate(table.entries):
        rows_after = len(shares) - 1 - row
        stop = min(len(totals) - rows_after, max(start + 1, wanted[row])) if rows_after else len(totals)
        entries.append(entry.but(low=totals[start], high=totals[stop - 1]))
        start = stop
    return table.but(dice=dice.text, entries=tuple(entries))


def with_dice(table: Table, typed: str) -> Table:
    """Change the dice, or go to weights if there are none, and keep the odds."""
    if not typed.strip():
        return _weighted(table) if table.dice else table
    dice = pool(typed)
    if not dice.sides:
        raise Refusal("Write dice like d20 or 2d6, or leave the box empty to use weights.")
    if dice.text == table.dice:
        return table
    if not has_exact_odds(dice):
        raise Refusal(f"A table's dice can span at most {MAX_TOTALS:,} totals.")
    if table.dice and _is_numbered_for(table, dice):
        return table.but(dice=dice.text)
    return _spread(table, dice)


def _is_numbered_for(table: Table, dice: Pool) -> bool:
    """Whether the rows already run from the dice's lowest total to their highest, and each can come up."""
    spans = [span for span in map(span_of, table.entries) if span]
    ends = [end for span in spans for end in span]
    if not ends or (min(ends), max(ends)) != (dice.minimum, dice.maximum):
        return False
    totals = totals_of(dice)
    return all(totals_within(totals, low, high) for low, high in spans)


def _weighted(table: Table) -> Table:
    outcomes = min(math.prod(pool(table.dice).sides), 100_000)
    weighed = zip(table.entries, _shares(table), strict=True)
    entries = (entry.but(low=None, high=None, weight=round(share * outcomes, 3)) for entry, share in weighed)
    return table.but(dice="", entries=tuple(entries))


def mended(table: Table) -> Table:
    """Close gaps and overlaps, moving as few rolls as will do, or set blank weights to 1."""
    if not table.dice:
        return table.but(entries=tuple(e.but(weight=1) if e.weight is None else e for e in table.entries))
    dice = pool(table.dice)
    totals = totals_of(dice)
    lows = [entry.low for entry in table.entries if entry.low is not None]
    # Each row's first total, by its place among those of the dice.
    places = [bisect_left(totals, low) for low in lows]
    if not lows or len(set(places)) < len(table.entries) or min(lows) < dice.minimum or max(lows) > dice.maximum:
        return _spread(table, dice)
    first, *later = sorted(places)
    stops = dict(zip([first, *later], [*later, len(totals)], strict=True))
    entries = (
        entry.but(low=totals[0 if place == first else place], high=totals[stops[place] - 1])
        for entry, place in zip(table.entries, places, strict=True)
    )
    return table.but(entries=tuple(entries))


def with_roll(table: Table, entry: Entry, typed: str) -> Entry:
    """Read a row's totals, or its weight in a table that has no dice."""
    return with_span(table, entry, typed) if table.dice else with_weight(entry, typed)


def with_new_row(table: Table, at: int) -> Table:
    return table.but(entries=(*table.entries[:at], next_entry(table), *table.entries[at:]))


def without_rows(table: Table, rows: range) -> Table:
    return table.but(entries=table.entries[: rows.start] + table.entries[rows.stop :])


def with_rows_swapped(table: Table, one: int, other: int) -> Table:
    entries = list(table.entries)
    entries[one], entries[other] = entries[other], entries[one]
    return table.but(entries=tuple(entries))


def with_pasted_rows(campaign: Campaign, table: Table, text: str) -> Table:
    """Add a row for each line, which may begin with its roll or weight."""
    entries = list(table.entries)
    entry = next_entry(table)
    for line in filter(str.strip, text.splitlines()):
        numbered = _NUMBERED.fullmatch(line)
        # The numbers of a list are not weights.
        if numbered and (table.dice or "\t" in line):
            entry = with_roll(table, entry, numbered[1])
        entries.append(with_text(campaign, entry, numbered[2] if numbered else line))
        entry = next_entry(table.but(entries=(entry,)))
    return table.but(entries=tuple(entries))
