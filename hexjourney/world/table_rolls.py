"""Drawing from tables, with dice that a GM could roll herself."""

from collections.abc import Sequence

from hexjourney.characters.creatures import Creature
from hexjourney.core.dice import Pool, Roll, pool, pool_of
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.procedures import procedure
from hexjourney.core.prompts import WORLD, Roller
from hexjourney.world.merged_tables import LiveTable, MergedTable, Setting, TableSource, merge, obstacle_of
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.table_faults import table_faults
from hexjourney.world.table_odds import RowRange, fitted_die, row_at, runs_of
from hexjourney.world.tables import Table, entry_title


def _pick(
    draft: Draft,
    roller: Roller,
    key: str,
    name: str,
    odds: Sequence[float],
    own: tuple[Pool, list[RowRange]] | None = None,
) -> tuple[int, Roll | None]:
    """Pick a row, and give the roll that chose it unless it was the only one."""
    possible = [row for row, chance in enumerate(odds) if chance]
    if len(possible) == 1:
        return possible[0], None
    if own is None:
        sides, runs = fitted_die(odds)
        own = pool_of((sides,)), runs
    dice, runs = own
    hint = ""
    while True:
        roll = roller.roll(key, name, WORLD, dice, crits=False, hint=hint)
        row = row_at(runs, roll.total)
        if row is not None and odds[row]:
            return row, roll
        hint = f"{roll.total} gives no row here and now: roll again."
        if roll.how == "average":
            raise Refusal(f"The average of {dice.text} gives no row of “{name}”, so it must be rolled.")
        line = "{table}: {roll:sum} gives no row here and now, and is rolled again."
        draft.log("table.rolled_again", "arithmetic", line, table=name, roll=roll)


def _roll_on(draft: Draft, roller: Roller, live: LiveTable) -> Obstacle | None:
    table = live.table
    if faults := table_faults(draft, table.id):
        more = f" It has {len(faults) - 1} more to mend." if len(faults) > 1 else ""
        draft.log("table.fault", "arithmetic", "{fault}{more}", fault=faults[0].message, more=more)
    own = (pool(table.dice), runs_of(table)) if table.dice and live.plain else None
    index, roll = _pick(draft, roller, f"table:{table.id}", table.name, [row.chance for row in live.rows], own)
    row = live.rows[index]
    title = entry_title(draft, row.entry) or "nothing of note"
    if roll:
        draft.log("table.row", "arithmetic", "{table} ({roll:sum}): {row}", table=table.name, roll=roll, row=title)
    else:
        draft.log("table.only_row", "arithmetic", "{table}: {row}", table=table.name, row=title)
    return _roll_on(draft, roller, row.inner) if row.inner else obstacle_of(draft, row.entry)


def draw(draft: Draft, roller: Roller, merged: MergedTable) -> Obstacle | None:
    """Draw one obstacle, or None if no row applies. The rolls are logged as secrets. A fatal fault is refused."""
    merged.check()
    odds = [part.chance for part in merged.parts]
    if not any(odds):
        return None
    index, roll = _pick(draft, roller, "table.which", "Which table", odds)
    part = merged.parts[index]
    if roll:
        draft.log("table.which", "arithmetic", "Which table ({roll:sum}): {origin}", roll=roll, origin=part.origin)
    return _roll_on(draft, roller, part.live)


def draw_from(
    draft: Draft, roller: Roller, table_id: str, *, dark: bool | None = None, weather: str = ""
) -> Obstacle | None:
    """Draw from one table. Conditions count only if the light or the weather is given."""
    table = draft.get(Table, table_id)
    return draw(draft, roller, merge(draft, (TableSource(table.id, table.name),), Setting(dark, weather)))


@procedure("roll_on_table")
def roll_on_table(draft: Draft, roller: Roller, table: str) -> None:
    """Roll for the journal alone: nothing happens to any party."""
    obstacle = draw_from(draft, roller, table)
    if obstacle is None:
        raise Refusal(f"Every row of “{draft.get(Table, table).name}” leads to something dead or deleted.")
    # The row's own words are in the journal already.
    if (stored := draft.find(Obstacle, obstacle.id)) and stored.text:
        draft.log("table.text", "arithmetic", "{name}: {text}", name=stored.name, text=stored.text)
    for group in obstacle.groups if obstacle.kind == "creature" else ():
        name = draft.get(Creature, group.creature).name
        dice = pool(group.count)
        count = roller.roll("how_many", f"How many: {name}", WORLD, dice, crits=False) if dice.sides else dice.bonus
        draft.log("table.how_many", "arithmetic", "{count} × {creature}", count=count, creature=name)
