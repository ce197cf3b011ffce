"""Bringing what a source holds into a campaign, as one change."""

from collections.abc import Collection
from dataclasses import dataclass, field

from hexjourney.characters.creatures import Creature
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.records import Record
from hexjourney.core.words import counted
from hexjourney.importers.columns import IGNORED
from hexjourney.importers.found import ALREADY_HERE, FoundMap, Report, Source
from hexjourney.importers.placing import describe, lay_over, place_map
from hexjourney.importers.sheet_creatures import add_creatures
from hexjourney.importers.sheet_keys import read_key
from hexjourney.importers.sheet_tables import add_tables
from hexjourney.importers.sheets import Sheet
from hexjourney.world.maps import HexMap
from hexjourney.world.table_faults import table_faults
from hexjourney.world.tables import Table
from hexjourney.world.terrain import Terrain

_FAULTS_SHOWN = 12


@dataclass
class Choices:
    """What the GM decided. `key_map` takes a hex key; with none, the key makes a map.

    `shipped` is the starting library, by which a creature is known to be untouched.
    """

    terrain: dict[str, str] = field(default_factory=dict)
    key_map: str = ""
    overwrite_creatures: bool = False
    shipped: Collection[Record] = ()


@dataclass
class Outcome:
    """Lines for the GM, and the id of the map that each part of the source went to."""

    took: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    maps: dict[FoundMap | Sheet, str] = field(default_factory=dict)
    already_here: int = 0

    def text(self) -> str:
        remarks, left = (f"Note: {line}" for line in self.remarks), (f"Left out: {line}" for line in self.left)
        return "\n".join([*self.took, *remarks, *left])

    def check(self) -> None:
        if not (self.took or self.already_here):
            raise Refusal(f"Nothing in it could be read. Left out: {'; '.join(self.left[:3])}.")


def key_of(campaign: Campaign, sheet: Sheet, choices: Choices) -> FoundMap:
    return read_key(sheet, campaign.find(HexMap, choices.key_map))


def bring_in(draft: Draft, source: Source, choices: Choices) -> Outcome:
    outcome, left, remarks = Outcome(), Report(), Report()
    if source.campaign is not None:
        for record in source.campaign:
            draft.put(record)
        outcome.took.append(f"A whole campaign, with {counted(len(draft.all(HexMap)), 'map')}")
        return outcome

    known = {terrain.id for terrain in draft.all(Terrain)}
    for found in source.maps:
        hex_map = place_map(draft, found, choices.terrain)
        outcome.took.append(f"Map “{hex_map.name}”: {describe(found)}")
        outcome.maps[found] = hex_map.id
        outcome.left += found.left.lines()
    earlier = {table.id for table in draft.all(Table)}
    # Creatures come first, so that the tables can lead to them.
    for sheet in sorted(source.sheets, key=lambda sheet: sheet.reading.kind != "bestiary"):
        _bring_sheet(draft, sheet, choices, outcome, left, remarks, earlier)
    outcome.already_here = remarks.count(ALREADY_HERE)
    for terrain in draft.all(Terrain):
        if terrain.id not in known:
            remarks.add("New terrain, whose rules and look are yours to set in the library", terrain.name)
    outcome.remarks += remarks.lines()
    outcome.left += left.lines() + source.left.lines()
    return outcome


def _bring_sheet(
    draft: Draft, sheet: Sheet, choices: Choices, outcome: Outcome, left: Report, remarks: Report, earlier: set[str]
) -> None:
    kind = sheet.reading.kind
    if kind == "skip":
        left.add("Lists and sheets with no column of rolls, hex numbers, or Name and Health", sheet.name)
        return
    if len(sheet.rows) == sheet.reading.header:
        left.add("Sheets with a header and no rows", sheet.name)
        return
    for index in sheet.reading.columns(IGNORED):
        if any(row[index] for _, row in sheet.body()):
            left.add("Ignored columns", f"{sheet.headings[index] or f'column {index + 1}'} of {sheet.name}")
    if kind != "table":
        for title in sheet.above:
            left.add("Title rows", title)
    if kind == "bestiary":
        shipped = [record for record in choices.shipped if isinstance(record, Creature)]
        creatures = add_creatures(draft, sheet, left, remarks, shipped=shipped, overwrite=choices.overwrite_creatures)
        if creatures:
            names = ", ".join(creature.name for creature in creatures[:8]) + (", …" if len(creatures) > 8 else "")
            outcome.took.append(f"{counted(len(creatures), 'creature')}: {names}")
    elif kind == "key":
        _bring_key(draft, sheet, choices, outcome)
    else:
        tables = add_tables(draft, sheet, left, remarks, earlier)
        for table in tables:
            linked = sum(bool(entry.groups) for entry in table.entries)
            rows = counted(len(table.entries), "row") + (f", {linked:,} linked to creatures" if linked else "")
            outcome.took.append(f"Table “{table.name}”: {table.dice or 'by weight'}, {rows}")
        for table in tables:
            faults = table_faults(draft, table.id)
            outcome.remarks += [fault.message for fault in faults[:_FAULTS_SHOWN]]
            if len(faults) > _FAULTS_SHOWN:
                outcome.remarks.append(
                    f"Table “{table.name}” has {counted(len(faults) - _FAULTS_SHOWN, 'more fault')}."
                )


def _bring_key(draft: Draft, sheet: Sheet, choices: Choices, outcome: Outcome) -> None:
    found, onto = key_of(draft, sheet, choices), draft.find(HexMap, choices.key_map)
    if not (found.keys or found.terrains):
        found.left.add("Hex keys with nothing for any hex", sheet.name)
    elif onto:
        lay_over(draft, found, onto, choices.terrain)
        outcome.took.append(f"Key for “{onto.name}”: {counted(len(found.keys), 'keyed hex', 'keyed hexes')}")
        outcome.maps[sheet] = onto.id
    else:
        hex_map = place_map(draft, found, choices.terrain)
        outcome.took.append(f"Map “{hex_map.name}”, from a key: {describe(found)}")
        outcome.maps[sheet] = hex_map.id
    outcome.left += found.left.lines()
