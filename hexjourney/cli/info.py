"""`hexjourney info`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hexjourney.app.session import Session
from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheets import sheet_rules_of, sheets_of
from hexjourney.cli.options import hex_numbered, map_named
from hexjourney.combat.casualties import standing
from hexjourney.combat.encounters import Encounter
from hexjourney.combat.health import body_of, report_of
from hexjourney.combat.systems import system_for
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.core.manifests import rulebook_named, rulebook_titles
from hexjourney.core.rules_choice import rulebook_name
from hexjourney.travel.climate import climate_at
from hexjourney.travel.locality import locality_at
from hexjourney.travel.party import Party
from hexjourney.world.features import Label, features_by_hex, paths_by_hex
from hexjourney.world.keys import key_at
from hexjourney.world.maps import HexMap, swatch_at
from hexjourney.world.tables import Table, entry_title
from hexjourney.world.zones import zones_by_hex

Facts = dict[str, Any]
_MOST_NAMED = 6


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, help="a .hexj file")
    parser.add_argument("--hex", metavar="COL,ROW", help="describe this hex; write --hex=-1,2 for a negative column")
    parser.add_argument("--map", metavar="NAME", help="the map of that hex (default: the first)")
    parser.add_argument("--json", action="store_true", help="print everything, as JSON")


def run(options: Namespace) -> None:
    with Session(options.campaign, read_only=True) as session:
        campaign = session.campaign
        if options.hex is None:
            facts = _campaign(
                campaign, campaign.all(HexMap) if options.map is None else [map_named(campaign, options.map)]
            )
            facts = {"format": session.database.version} | facts
            lines = _summary(facts)
        else:
            hex_map = map_named(campaign, options.map)
            facts = _hex(campaign, hex_map, hex_numbered(hex_map, options.hex))
            lines = _listing(facts)
    print(json.dumps(facts, indent=1) if options.json else "\n".join(lines))


def _campaign(campaign: Campaign, maps: list[HexMap]) -> Facts:
    return {
        "rules": rulebook_name(campaign),
        "maps": [_map(hex_map) for hex_map in maps],
        "parties": [{"name": party.name} for party in campaign.all(Party)],
        "characters": [_character(campaign, character) for character in campaign.all(Character)],
        "tables": [_table(campaign, table) for table in campaign.all(Table)],
        "creatures": [_creature(campaign, creature) for creature in campaign.all(Creature)],
        "encounters": [{"name": each.name, "system": system_for(campaign, each)} for each in campaign.all(Encounter)],
    }


def _map(hex_map: HexMap) -> Facts:
    layout = hex_map.layout
    numbering = hex_map.numbering
    # Renumbering by an odd amount swaps which of the GM's columns or rows are the shifted ones.
    swapped = (numbering.column_shift if layout.flat else numbering.row_shift) % 2 == 1
    return {
        "name": hex_map.name,
        "orientation": layout.orientation,
        "shifted": "odd" if (layout.shifted == "odd") != swapped else "even",
        "columns": hex_map.bounds.columns,
        "rows": hex_map.bounds.rows,
    }


def _table(campaign: Campaign, table: Table) -> Facts:
    entries = [
        {
            "low": entry.low,
            "high": entry.high,
            "weight": entry.weight,
            "text": entry.text or entry_title(campaign, entry),
        }
        for entry in table.entries
    ]
    return {"name": table.name, "dice": table.dice, "entries": entries}


def _character(campaign: Campaign, character: Character) -> Facts:
    report = report_of(campaign, character)
    return {
        "name": character.name,
        "state": standing(campaign, body_of(campaign, character)),
        "health": {gauge.id: {"value": gauge.value, "most": gauge.high} for gauge in report.gauges},
        "summary": report.summary,
        "conditions": [condition.text for condition in report.conditions],
        "hurt": report.share < 1 or bool(report.conditions),
    }


def _creature(campaign: Campaign, creature: Creature) -> Facts:
    """A creature's name, the rulebook of its foremost sheet, and what that rulebook has to say of it."""
    sheets = sheets_of(campaign, creature)
    system = creature.written_for or next(iter(sheets), rulebook_name(campaign))
    facts: Facts = {"name": creature.name, "system": system}
    if system in sheets and (more := sheet_rules_of(rulebook_named(system)).facts):
        facts |= more(sheets[system])
    return facts


def _hex(campaign: Campaign, hex_map: HexMap, at: Hex) -> Facts:
    locality = locality_at(campaign, hex_map.id, at)
    swatch = swatch_at(campaign, hex_map, at)
    key = key_at(campaign, hex_map.id, at)
    ti, hi, wi = climate_at(campaign, hex_map, at)
    features = features_by_hex(campaign, hex_map.id).get(at, ())
    return {
        "hex": hex_map.number(at),
        "terrain": locality.terrain.name.lower(),
        "source_terrain": (swatch and swatch.source) or None,
        "danger": locality.danger,
        "ti": ti.total,
        "hi": hi.total,
        "wi": wi.total,
        "features": [feature.name or feature.source or feature.icon for feature in features],
        "zones": [zone.name for zone in zones_by_hex(campaign, hex_map.id).get(at, ()) if not zone.destroyed],
        "labels": [label.text for label in campaign.tagged(Label, hex_map.id) if label.hex == at],
        "paths": [path.name or path.kind for path in paths_by_hex(campaign, hex_map.id).get(at, ())],
        "title": key.title,
        "key": "\n\n".join(part for part in (key.title, key.text) if part),
    }


def _summary(facts: Facts) -> Iterator[str]:
    rules = facts["rules"]
    yield f"Rules: {rulebook_titles().get(rules, f'{rules}, which is not installed')}"
    for each in facts["maps"]:
        shifted = "columns lower" if each["orientation"] == "flat" else "rows further right"
        yield "Map “{name}”: {columns} x {rows} {orientation} hexes, {shifted} ".format(**each) + shifted
    for kind in "parties", "characters", "tables", "creatures", "encounters":
        names = [each["name"] for each in facts[kind]]
        listed = ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")
        yield f"{kind.title()}: {len(names):,}" + (f" ({listed})" if names else "")
    for each in facts["characters"]:
        if each["hurt"]:
            yield f"{each['name']}: " + " · ".join((each["summary"], *each["conditions"]))


def _listing(facts: Facts) -> Iterator[str]:
    for name, value in facts.items():
        if value not in (None, "", []) and name != "title":
            heading = name.upper() if len(name) == 2 else name.replace("_", " ").capitalize()
            yield f"{heading}: {', '.join(value) if isinstance(value, list) else value}"
