"""Bringing what a source holds into a campaign, as one change."""

from collections.abc import Collection
from dataclasses import dataclass, field

from hexjourney.core.campaign import Campaign
from hexjourney.core.differences import Differences, Pick
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.records import Record
from hexjourney.core.words import counted
from hexjourney.importers.columns import IGNORED
from hexjourney.importers.found import ALREADY_HERE, FoundMap, Report, Source
from hexjourney.importers.merging.creatures import HerCreatures
from hexjourney.importers.merging.maps import lay_key_over, merge_map
from hexjourney.importers.merging.tables import HerTables
from hexjourney.importers.placing import describe, place_map
from hexjourney.importers.sheet_creatures import add_creatures
from hexjourney.importers.sheet_keys import read_key
from hexjourney.importers.sheet_tables import add_tables
from hexjourney.importers.sheets import Sheet
from hexjourney.world.features import Feature
from hexjourney.world.maps import HexMap
from hexjourney.world.table_faults import table_faults
from hexjourney.world.terrain import Terrain

_FAULTS_SHOWN = 12
_NAMES_SHOWN = 8


@dataclass
class Choices:
    """What the GM decided. `key_map` takes a hex key; with none, the key makes a map.

    `picks` settle differences, by their ids. `shipped` is the starting library, by which a creature is known to be
    untouched.
    """

    terrain: dict[str, str] = field(default_factory=dict)
    key_map: str = ""
    picks: dict[str, Pick] = field(default_factory=dict)
    overwrite_creatures: bool = False
    shipped: Collection[Record] = ()


@dataclass
class Outcome:
    """Lines for the GM, what differed from hers, and the id of the map that each part of the source went to."""

    took: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    differences: Differences = field(default_factory=Differences)
    maps: dict[FoundMap | Sheet, str] = field(default_factory=dict)
    already_here: int = 0

    @property
    def has_news(self) -> bool:
        return bool(self.took or self.differences.met)

    def text(self) -> str:
        kinds = {"": self.took, "Differs: ": self.differences.lines(), "Note: ": self.remarks, "Left out: ": self.left}
        return "\n".join(start + line for start, lines in kinds.items() for line in lines)

    def check(self) -> None:
        if not (self.has_news or self.already_here):
            raise Refusal(f"Nothing in it could be read. Left out: {'; '.join(self.left[:3])}.")


def key_of(campaign: Campaign, sheet: Sheet, choices: Choices) -> FoundMap:
    return read_key(sheet, campaign.find(HexMap, choices.key_map))


def bring_in(draft: Draft, source: Source, choices: Choices) -> Outcome:
    if source.campaign is not None:
        for record in source.campaign:
            draft.put(record)
        return Outcome([f"A whole campaign, with {counted(len(draft.all(HexMap)), 'map')}"])

    known = {terrain.id for terrain in draft.all(Terrain)}
    run = _Import(draft, choices)
    for found in source.maps:
        run.bring_map(found, found)
    # Creatures come first, so that the tables can lead to them.
    for sheet in sorted(source.sheets, key=lambda sheet: sheet.reading.kind != "bestiary"):
        run.bring_sheet(sheet)
    for place in draft.written.get(Feature.KIND, {}).values() if source.sheets and not source.maps else ():
        if place.visibility == "secret" and draft.base.find(Feature, place.id) is None:
            run.remarks.add("A key's places come in secret, and the players see those that you reveal", place.name)
    for terrain in draft.all(Terrain):
        if terrain.id not in known:
            run.remarks.add("New terrain, whose rules and look are yours to set in the library", terrain.name)
    outcome = run.outcome
    outcome.already_here = run.remarks.count(ALREADY_HERE)
    outcome.remarks += run.remarks.lines()
    outcome.left += run.left.lines() + source.left.lines()
    return outcome


class _Import:
    """One import under way."""

    def __init__(self, draft: Draft, choices: Choices) -> None:
        self.draft = draft
        self.choices = choices
        self.differences = Differences(choices.picks)
        self.outcome = Outcome(differences=self.differences)
        self.left = Report()
        self.remarks = Report()
        self._maps = draft.all(HexMap)
        self._tables = HerTables(draft, self.differences, self.remarks)
        self._creatures = HerCreatures(
            draft, self.differences, self.remarks, choices.shipped, choices.overwrite_creatures
        )

    def bring_map(self, part: FoundMap | Sheet, found: FoundMap) -> None:
        hex_map, pick = merge_map(self.draft, self.differences, found, self._maps, self.choices.terrain)
        if hex_map is None:
            hex_map = place_map(self.draft, found, self.choices.terrain)
            origin = ", from a key" if isinstance(part, Sheet) else ""
            self.outcome.took.append(f"Map “{hex_map.name}”{origin}: {describe(found)}")
        elif pick is None:
            self.remarks.add(ALREADY_HERE, hex_map.name)
        elif pick != "mine":
            self.outcome.took.append(f"Changes to map “{hex_map.name}”")
        self.outcome.maps[part] = hex_map.id
        self.outcome.left += found.left.lines()

    def bring_sheet(self, sheet: Sheet) -> None:
        kind = sheet.reading.kind
        left = self.left
        if kind == "skip":
            left.add("Lists and sheets with no column of rolls, hex numbers, or Name and Health", sheet.name)
            return
        if len(sheet.rows) == sheet.reading.header:
            left.add("Sheets with a header and no rows", sheet.name)
            return
        for index in sheet.reading.columns(IGNORED):
            if any(row[index] for _, row in sheet.body()):
                left.add("Ignored columns", f"{sheet.headings[index] or f'column {index + 1}'} of {sheet.name}")
        if kind == "table":
            self._bring_tables(sheet)
            return
        for title in sheet.above:
            left.add("Title rows", title)
        if kind == "key":
            self._bring_key(sheet)
        elif creatures := add_creatures(self.draft, sheet, self._creatures, left, self.remarks):
            names = [creature.name for creature in creatures[:_NAMES_SHOWN]]
            more = ", …" if len(creatures) > _NAMES_SHOWN else ""
            self.outcome.took.append(f"{counted(len(creatures), 'creature')}: {', '.join(names)}{more}")

    def _bring_tables(self, sheet: Sheet) -> None:
        outcome = self.outcome
        for table in add_tables(self.draft, sheet, self._tables, self.left, self.remarks):
            linked = sum(1 for entry in table.entries if entry.groups)
            rows = counted(len(table.entries), "row") + (f", {linked:,} linked to creatures" if linked else "")
            outcome.took.append(f"Table “{table.name}”: {table.dice or 'by weight'}, {rows}")
            faults = table_faults(self.draft, table.id)
            outcome.remarks += [fault.message for fault in faults[:_FAULTS_SHOWN]]
            if len(faults) > _FAULTS_SHOWN:
                more = counted(len(faults) - _FAULTS_SHOWN, "more fault")
                outcome.remarks.append(f"Table “{table.name}” has {more}.")

    def _bring_key(self, sheet: Sheet) -> None:
        draft = self.draft
        choices = self.choices
        found = key_of(draft, sheet, choices)
        onto = draft.find(HexMap, choices.key_map)
        if not (found.keys or found.terrains):
            self.left.add("Hex keys with nothing for any hex", sheet.name)
            self.outcome.left += found.left.lines()
        elif onto is None:
            self.bring_map(sheet, found)
        else:
            if lay_key_over(draft, self.differences, found, onto, choices.terrain):
                keyed = counted(len(found.keys), "keyed hex", "keyed hexes")
                self.outcome.took.append(f"Key for “{onto.name}”: {keyed}")
            else:
                self.remarks.add(ALREADY_HERE, f"the key for {onto.name}")
            self.outcome.maps[sheet] = onto.id
            self.outcome.left += found.left.lines()
