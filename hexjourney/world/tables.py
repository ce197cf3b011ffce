"""Random tables."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from hexjourney.characters.creatures import Creature, Group
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import DiceOrBlank
from hexjourney.core.records import Prose, Record, Ref
from hexjourney.core.rulebook_numbers import Extensible
from hexjourney.world.obstacles import Obstacle

MAX_NESTING = 20
Light = Literal["any", "day", "dark"]


class Entry(Extensible):
    """A row of a table. It leads to another table, an obstacle or creatures; with none of them it is free text.

    A table with dice uses `low` and `high`; one without uses `weight`.
    """

    HOST: ClassVar[str] = "row"
    text: str = ""
    low: int | None = None
    high: int | None = None
    weight: float | None = Field(1, ge=0, le=1e6)
    table: Annotated[str, Ref("table")] = ""
    obstacle: Annotated[str, Ref("obstacle")] = ""
    groups: tuple[Group, ...] = Field((), title="Creatures")
    light: Light = "any"
    weather: tuple[str, ...] = Field((), description="Only in these kinds of weather; none means any")


class Table(Record):
    KIND: ClassVar[str] = "table"
    name: str = Field(min_length=1)
    dice: DiceOrBlank = ""
    entries: tuple[Entry, ...] = ()
    notes: Annotated[str, Prose] = ""


def span_text(low: int | None, high: int | None) -> str:
    """Write a row's totals, such as `7`, `2–5` or `-4 to -2`."""
    if low is None:
        return ""
    if high is None or high == low:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}–{high}"


def comes_up(entry: Entry, dark: bool | None, weather: str) -> bool:
    """Whether a row's conditions hold. None and blank stand for any light and any weather."""
    in_light = dark is None or entry.light != ("day" if dark else "dark")
    return in_light and (not weather or not entry.weather or weather.lower() in entry.weather)


def groups_text(campaign: Campaign, groups: Iterable[Group]) -> str:
    """Name groups of creatures with their numbers, such as `2d4 × Wolf, Bandit chief`."""
    texts = []
    for group in groups:
        creature = campaign.find(Creature, group.creature)
        name = creature.name if creature else "a deleted creature"
        texts.append(name if group.count == "1" else f"{group.count} × {name}")
    return ", ".join(texts)


def leads_to(campaign: Campaign, entry: Entry) -> str:
    """The name of a row's table, obstacle or creatures."""
    if entry.table:
        table = campaign.find(Table, entry.table)
        return table.name if table else "a deleted table"
    if entry.obstacle:
        obstacle = campaign.find(Obstacle, entry.obstacle)
        return obstacle.name if obstacle else "a deleted obstacle"
    return groups_text(campaign, entry.groups)


def entry_title(campaign: Campaign, entry: Entry) -> str:
    return entry.text.strip() or leads_to(campaign, entry)
