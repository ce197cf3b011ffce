"""Tables, keys and creatures as CSV that imports again, and in which no cell can run as a formula."""

import csv
import io
from collections.abc import Iterable, Iterator

from hexjourney.characters.creatures import Creature
from hexjourney.core.campaign import Campaign
from hexjourney.core.manifests import default_name, installed
from hexjourney.core.names import distinct_names
from hexjourney.core.rulebook_numbers import travel_numbers
from hexjourney.core.rules_choice import listed, rulebook_name
from hexjourney.importers.columns import LINKS, Row
from hexjourney.importers.row_fields import ROW_FIELDS, foreign_row_fields
from hexjourney.importers.sheets import FORMULA
from hexjourney.importers.stat_lines import StatColumns
from hexjourney.world.features import HexKey
from hexjourney.world.maps import HexMap, swatch_at, terrain_at
from hexjourney.world.obstacles import Obstacle
from hexjourney.world.tables import Entry, Table, groups_text, span_text


def _csv(rows: Iterable[Row]) -> str:
    """Write rows as CSV text. It starts with a byte order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    guarded = ([f"'{cell}" if FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(guarded)
    return f"\ufeff{text.getvalue()}"


def tables_csv(campaign: Campaign) -> str:
    return _csv(_table_rows(campaign))


def keys_csv(campaign: Campaign, map_id: str) -> str:
    return _csv(_key_rows(campaign, map_id))


def creatures_csv(campaign: Campaign) -> str:
    return _csv(_creature_rows(campaign))


def campaign_csv(campaign: Campaign, map_id: str = "") -> str:
    """The creatures, the tables and one map's key, one under another."""
    parts = [_creature_rows(campaign), _table_rows(campaign), *([_key_rows(campaign, map_id)] if map_id else [])]
    return _csv(row for part in map(list, parts) if len(part) > 1 for row in (*part, []))


def _table_rows(campaign: Campaign) -> Iterator[Row]:
    foreign = foreign_row_fields(campaign)
    added = [name for name in ROW_FIELDS if name not in foreign]
    table_name, dice, *links = (title for role, title in LINKS.items() if role not in foreign)
    yield [table_name, dice, "Roll", "Weight", "Result", *links]
    names = distinct_names({table.id: table.name for table in campaign.all(Table)})
    obstacles = distinct_names({obstacle.id: obstacle.name for obstacle in campaign.all(Obstacle)})
    for table in campaign.all(Table):
        for index, entry in enumerate(table.entries or (Entry(),)):
            yield [
                names[table.id],
                table.dice,
                # The en dash keeps a spreadsheet from reading a range as a date.
                span_text(entry.low, entry.high) if table.dice else "",
                "" if table.dice or entry.weight is None else f"{entry.weight:.12g}",
                entry.text,
                groups_text(campaign, entry.groups),
                names.get(entry.table, ""),
                obstacles.get(entry.obstacle, ""),
                *(str(getattr(travel_numbers(campaign, entry), name)) for name in added),
                entry.light,
                ", ".join(entry.weather),
                "" if index else table.notes,
            ]


def _key_rows(campaign: Campaign, map_id: str) -> Iterator[Row]:
    hex_map = campaign.get(HexMap, map_id)
    yield ["Hex", "Column", "Row", "Terrain", "Title", "Description"]
    for key in sorted(campaign.tagged(HexKey, map_id), key=lambda key: hex_map.numbers(key.hex)):
        terrain = terrain_at(campaign, hex_map, key.hex) if swatch_at(campaign, hex_map, key.hex) else None
        place = [hex_map.number(key.hex), *map(str, hex_map.numbers(key.hex))]
        yield [*place, terrain.name if terrain and terrain.id else "", key.title, key.text]


def _creature_rows(campaign: Campaign) -> Iterator[Row]:
    """The campaign's creatures in its rulebook's columns, which are blank for one that has no sheet yet."""
    rulebook = rulebook_name(campaign)
    columns = StatColumns(rulebook if rulebook in installed() else default_name())
    shown = {creature.id for creature in listed(campaign, Creature)}
    yield list(columns.titles.values())
    for line in columns.lines(campaign):
        if line.id in shown:
            blank = [] if columns.has_numbers(campaign, line.id) else columns.sheet_fields
            yield ["" if field in blank else line.cell(field) for field in columns.titles]
