"""The table for one place and time: terrain, region, hex, road and zones together."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hexjourney.characters.creatures import Creature, Group
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import place_id
from hexjourney.core.rulebook_numbers import handed_on
from hexjourney.text.parsing import public_title
from hexjourney.world.features import HexKey, Region
from hexjourney.world.maps import HexMap, terrain_at, value_at
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.table_faults import Fault, fatal_fault
from hexjourney.world.table_odds import row_chances
from hexjourney.world.table_text import mentions
from hexjourney.world.tables import Entry, Table, comes_up, entry_title, groups_text, leads_to
from hexjourney.world.zones import Zone

ROAD_TABLE = "road"
_NAME_LENGTH = 60


class TableSource(NamedTuple):
    """A table that a place draws on. `origin` reads like "Terrain: Forest"."""

    table: str
    origin: str
    share: float = 1


class Setting(NamedTuple):
    """What changes a table's odds. None and blank stand for any light and any weather."""

    dark: bool | None = None
    weather: str = ""
    reweighs: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True, slots=True)
class LiveRow:
    """A row with its chance within its own table, or else the reason that it is `out`."""

    entry: Entry
    chance: float
    out: str
    inner: "LiveTable | None"


@dataclass(frozen=True, slots=True, eq=False)
class LiveTable:
    """A table in one setting. `boost` is how much reweighing has multiplied it: 0 if no row is left.

    While it is `plain`, its own dice give these odds, so long as a row that is out is rolled again.
    """

    table: Table
    rows: tuple[LiveRow, ...]
    boost: float
    plain: bool


class MergedPart(NamedTuple):
    origin: str
    chance: float
    live: LiveTable


class MergedTable(NamedTuple):
    """The tables of one place, each with its chance.

    A row's chance here is its own times its part's. A table with a fatal fault is in `faults`, not `parts`.
    """

    parts: tuple[MergedPart, ...]
    faults: tuple[Fault, ...]

    def check(self) -> None:
        """Refuse if it cannot be drawn from."""
        if self.faults:
            raise Refusal(self.faults[0].message)


def living(campaign: Campaign, groups: Iterable[Group]) -> tuple[Group, ...]:
    """The groups that can still be met."""
    found = ((group, campaign.find(Creature, group.creature)) for group in groups)
    return tuple(group for group, creature in found if creature and not creature.dead)


def _as_it_stands(campaign: Campaign, obstacle: Obstacle | None) -> Obstacle | None:
    """An obstacle less its dead creatures, or None if none is left."""
    if obstacle is None or obstacle.kind != "creature" or not obstacle.groups:
        return obstacle
    groups = living(campaign, obstacle.groups)
    return obstacle.but(groups=groups) if groups or obstacle.encounter else None


def obstacle_of(campaign: Campaign, entry: Entry) -> Obstacle | None:
    """What a row puts in the way, or None if that is dead or deleted. One made on the spot has a blank id."""
    if entry.obstacle:
        linked = _as_it_stands(campaign, campaign.find(Obstacle, entry.obstacle))
        if linked and entry.text.casefold() not in ("", linked.name.casefold()):
            return linked.but(text=f"{entry.text}\n{linked.text}".strip())
        return linked
    title = public_title(entry_title(campaign, entry)) or ("Something" if entry.text.strip() else "Nothing of note")
    short = len(title) <= _NAME_LENGTH
    name = title if short else groups_text(campaign, entry.groups) or title[: _NAME_LENGTH - 1] + "…"
    all_told = short and title.split() == entry.text.split()
    made = handed_on(entry, Obstacle(id="", name=name, text="" if all_told else entry.text))
    return _as_it_stands(campaign, made.but(kind="creature", groups=entry.groups) if entry.groups else made)


def static_obstacles(campaign: Campaign, zone: Zone) -> list[Obstacle]:
    """What always appears in a zone, less the dead and a cleared lair's creatures."""
    found = (_as_it_stands(campaign, campaign.find(Obstacle, id)) for id in zone.obstacles)
    return [obstacle for obstacle in found if obstacle and not (zone.cleared and obstacle.kind == "creature")]


def _factor(campaign: Campaign, entry: Entry, setting: Setting) -> float:
    """How much a setting multiplies a row's odds."""
    factor = 1.0
    if setting.reweighs:
        words = [entry.text, leads_to(campaign, entry)]
        if not entry.table and (obstacle := obstacle_of(campaign, entry)):
            words += [obstacle.kind, groups_text(campaign, obstacle.groups)]
        for match, times in setting.reweighs:
            if mentions(" ; ".join(words), match):
                factor *= times
    return factor


def _why_out(campaign: Campaign, entry: Entry, setting: Setting, inner: LiveTable | None) -> str:
    if not comes_up(entry, setting.dark, ""):
        return "only in the dark" if entry.light == "dark" else "only by day"
    if not comes_up(entry, None, setting.weather):
        return f"only in {' or '.join(entry.weather)}"
    if entry.table:
        if inner is None:
            return "deleted"
        return "" if inner.boost else "none of its rows apply"
    return "dead or deleted" if (entry.obstacle or entry.groups) and not obstacle_of(campaign, entry) else ""


@derived
def live_table(campaign: Campaign, table_id: str, setting: Setting) -> LiveTable:
    """Work out a table's odds in a setting. It must have no fatal fault, which is what bounds the recursion."""
    table = campaign.get(Table, table_id)
    rows = []
    base = []
    weights = []
    for entry, chance in zip(table.entries, row_chances(table), strict=True):
        inner = None
        if entry.table and (nested := campaign.find(Table, entry.table)):
            # A zone that names a whole nested table has reweighed this row, and must not count twice.
            within = tuple(each for each in setting.reweighs if not mentions(f"{entry.text} ; {nested.name}", each[0]))
            inner = live_table(campaign, nested.id, setting._replace(reweighs=within))
        out = _why_out(campaign, entry, setting, inner)
        rows.append((entry, out, inner))
        base.append(0 if out else chance)
        weights.append(base[-1] * _factor(campaign, entry, setting) * (inner.boost if inner else 1))
    total = sum(weights)
    live = tuple(
        LiveRow(entry, weight / (total or 1), out, inner)
        for (entry, out, inner), weight in zip(rows, weights, strict=True)
    )
    # With most of the rows out, rolling again would take longer than a die fitted to the rest.
    plain = weights == base and total >= 0.5
    return LiveTable(table, live, total / sum(base) if total else 0, plain)


@derived
def merge(campaign: Campaign, sources: tuple[TableSource, ...], setting: Setting) -> MergedTable:
    parts = []
    faults = []
    for source in sources:
        if not (source.share and campaign.find(Table, source.table)):
            continue
        if fault := fatal_fault(campaign, source.table):
            faults.append(fault)
        else:
            live = live_table(campaign, source.table, setting)
            parts.append(MergedPart(source.origin, source.share * live.boost, live))
    total = sum(part.chance for part in parts) or 1
    return MergedTable(tuple(part._replace(chance=part.chance / total) for part in parts), tuple(faults))


def _land_sources(campaign: Campaign, hex_map: HexMap, at: Hex, road: bool) -> list[TableSource]:
    terrain = terrain_at(campaign, hex_map, at)
    sources = [TableSource(terrain.table, f"Terrain: {terrain.name}")]
    if number := value_at(campaign, hex_map, "region", at):
        regions = campaign.tagged(Region, hex_map.id)
        sources += [
            TableSource(region.table, f"Region: {region.name}") for region in regions if region.number == number
        ]
    if key := campaign.find(HexKey, place_id(hex_map.id, at)):
        sources.append(TableSource(key.table, "This hex"))
    if road:
        sources.append(TableSource(ROAD_TABLE, "On the road"))
    return sources


def merged_table(
    campaign: Campaign,
    hex_map: HexMap,
    at: Hex,
    zones: Iterable[Zone] = (),
    *,
    dark: bool | None = None,
    weather: str = "",
    road: bool = False,
) -> MergedTable:
    """Merge the tables of a hex. Each has an equal share, times a zone's factor."""
    land = _land_sources(campaign, hex_map, at, road)
    added = []
    reweighs = []
    for zone in zones:
        if zone.cleared or zone.destroyed:
            continue
        for change in zone.table_changes:
            if change.how == "reweigh":
                reweighs.append((change.match, change.factor))
            elif campaign.find(Table, change.table):
                added.append(TableSource(change.table, f"Zone: {zone.name}", change.factor))
                if change.how == "replace":
                    land = []
    return merge(campaign, (*land, *added), Setting(dark, weather, tuple(reweighs)))
