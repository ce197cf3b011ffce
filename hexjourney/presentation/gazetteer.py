"""The GM's key, tables, obstacles and creatures, as sections of a document."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from hexjourney.characters.creatures import Creature
from hexjourney.characters.items import Item
from hexjourney.characters.sheet_rules import StatBlock
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.manifests import rulebook_titles
from hexjourney.core.rulebook_numbers import travel_numbers
from hexjourney.core.rules_choice import listed
from hexjourney.presentation.documents import Section, SectionEntry
from hexjourney.presentation.players.things import name_of
from hexjourney.presentation.sheets import stat_blocks_of
from hexjourney.text.document import Block, grid, paragraph
from hexjourney.text.parsing import parse
from hexjourney.world import tables
from hexjourney.world.features import Feature, HexKey, MapPath, features_by_hex, paths_by_hex
from hexjourney.world.maps import HexMap, terrain_at, value_at
from hexjourney.world.obstacles import Effect, Obstacle
from hexjourney.world.table_odds import percent, row_chances
from hexjourney.world.tables import Table
from hexjourney.world.zones import Zone, zones_by_hex

Named = TypeVar("Named", Table, Obstacle, Creature, Zone)


def _listed(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def _by_name(records: Iterable[Named]) -> list[Named]:
    return sorted(records, key=lambda record: record.name.casefold())


def _how_found(thing: Feature | MapPath | Zone) -> str:
    return {"open": "", "hidden": f"hidden, TN {thing.tn}"}.get(thing.visibility, thing.visibility)


def _with_note(name: str, note: str) -> str:
    return f"{name} ({note})" if note else name


def key_sections(campaign: Campaign, hex_map: HexMap) -> list[Section]:
    keys = {key.hex: key for key in campaign.tagged(HexKey, hex_map.id)}
    zones = campaign.tagged(Zone, hex_map.id)
    hexes = {*keys, *features_by_hex(campaign, hex_map.id), *(zone.hexes[0] for zone in zones if len(zone.hexes) == 1)}
    ordered = sorted(filter(hex_map.holds, hexes), key=hex_map.numbers_as_written)
    wide = (
        SectionEntry(
            zone.name,
            _listed(*map(hex_map.number, zone.hexes[:24]), len(zone.hexes) > 24 and "…"),
            _zone(campaign, zone, ""),
        )
        for zone in _by_name(zones)
        if len(zone.hexes) > 1
    )
    return [
        Section("Key", tuple(_hex(campaign, hex_map, at, keys.get(at)) for at in ordered)),
        Section("Zones of several hexes", tuple(wide)),
    ]


def _hex(campaign: Campaign, hex_map: HexMap, at: Hex, key: HexKey | None) -> SectionEntry:
    features = features_by_hex(campaign, hex_map.id).get(at, [])
    terrain = terrain_at(campaign, hex_map, at)
    zones = zones_by_hex(campaign, hex_map.id).get(at, [])
    title = (key and key.title) or (*map(name_of, features), *(zone.name for zone in zones), terrain.name)[0]
    table = campaign.find(Table, key.table) if key else None
    aside = _listed(
        terrain.name,
        f"danger {max(0, terrain.danger + value_at(campaign, hex_map, 'danger', at))}",
        value_at(campaign, hex_map, "secret", at) and "GM only",
        *(
            _with_note(it.icon.replace("_", " ") if it.name in ("", title) else it.name, _how_found(it))
            for it in features
        ),
        *(_with_note(it.name or it.kind, _how_found(it)) for it in paths_by_hex(campaign, hex_map.id).get(at, ())),
        *(zone.name for zone in zones if len(zone.hexes) > 1),
        table and f"table: {table.name}",
    )
    blocks: list[Block] = [*parse(key.text if key else "")]
    blocks += [block for zone in zones if len(zone.hexes) == 1 for block in _zone(campaign, zone, f"{zone.name}.")]
    return SectionEntry(f"{hex_map.number(at)} {title}", aside, tuple(blocks))


def _zone(campaign: Campaign, zone: Zone, lead: str) -> tuple[Block, ...]:
    offsets = {"danger": zone.danger, "TI": zone.ti, "HI": zone.hi, "WI": zone.wi}
    about = _listed(
        "Zone",
        _how_found(zone),
        *(word for word in ("haven", "cleared", "destroyed") if getattr(zone, word)),
        *(f"{name} {value:+}" for name, value in offsets.items() if value),
        *(obstacle.name for id in zone.obstacles if (obstacle := campaign.find(Obstacle, id))),
        *(f"table: {table.name}" for it in zone.table_changes if (table := campaign.find(Table, it.table))),
    )
    return paragraph(about, lead), *parse(zone.notes)


def library_sections(campaign: Campaign) -> list[Section]:
    return [
        Section("Tables", tuple(_table(campaign, it) for it in _by_name(campaign.all(Table)))),
        Section("Obstacles", tuple(_obstacle(campaign, it) for it in _by_name(campaign.all(Obstacle)))),
        Section("Creatures", tuple(_creature(campaign, it) for it in _by_name(listed(campaign, Creature)))),
    ]


def _table(campaign: Campaign, table: Table) -> SectionEntry:
    def result(entry: tables.Entry) -> str:
        leads = tables.leads_to(campaign, entry)
        text = entry.text.strip()
        leads = f"roll on {leads}" if entry.table else leads
        only = ", ".join(entry.weather if entry.light == "any" else (entry.light, *entry.weather))
        return _with_note(f"{text}: {leads}" if text and leads not in text else text or leads, only)

    rows = tuple(
        (tables.span_text(entry.low, entry.high) if table.dice else percent(chance), result(entry))
        for entry, chance in zip(table.entries, row_chances(table), strict=True)
    )
    return SectionEntry(table.name, "", (*parse(table.notes), grid((table.dice or "Odds", "Result"), rows, 1)))


def _effects(campaign: Campaign, effect: Effect) -> list[str]:
    amounts = {"hit points": effect.hit_points, "rations": effect.rations, "water": effect.water}
    shared = [f"{amount} {name}" for name, amount in amounts.items() if amount]
    return [*travel_numbers(campaign, effect).phrases(effect), *shared]


def _obstacle(campaign: Campaign, it: Obstacle) -> SectionEntry:
    checked = it.kind in ("hazard", "composite")
    aside = _listed(
        it.kind.capitalize(),
        tables.groups_text(campaign, it.groups),
        it.kind == "creature" and it.reaction != "rolled" and it.reaction,
        checked and f"{it.skill.title()} TN {it.tn}".strip(),
        *travel_numbers(campaign, it).phrases(it),
        (effects := ", ".join(_effects(campaign, it.effect))) and f"{'costs' if checked else 'gives'} {effects}",
    )
    return SectionEntry(it.name, aside, parse(it.text))


def _creature(campaign: Campaign, it: Creature) -> SectionEntry:
    stats = stat_blocks_of(campaign, it)
    about = [word for block in stats.values() for word in block.about]
    about += [word for word in ("unique", "dead") if getattr(it, word)]
    blocks = [block for each in stats.values() for block in _stat_blocks(each)]
    if loot := ", ".join(item.name for id in it.loot if (item := campaign.find(Item, id))):
        blocks.append(paragraph(loot, "Loot"))
    return SectionEntry(it.name, _listed(rulebook_titles().get(it.written_for), *about), (*blocks, *parse(it.notes)))


def _stat_blocks(stats: StatBlock) -> Iterator[Block]:
    if stats.figures:
        names = tuple(figure.name for figure in stats.figures)
        yield grid(names, (tuple(figure.value for figure in stats.figures),))
    for lead, text in stats.lines:
        yield paragraph(text, lead)
