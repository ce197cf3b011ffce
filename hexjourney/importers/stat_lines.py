"""A creature and its sheet as one line of a spreadsheet."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self, get_origin

from pydantic import ValidationError

from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheet_rules import Bestiary, SheetRules
from hexjourney.characters.sheets import sheet_or_template, sheet_rules_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.manifests import installed
from hexjourney.core.records import Record


def _spreadsheet_rules() -> tuple[SheetRules, Bestiary]:
    """The first rulebook that reads spreadsheets. A file is read before it is known which campaign it is for."""
    for rules in map(sheet_rules_of, installed().values()):
        if rules.bestiary:
            return rules, rules.bestiary
    raise Refusal("No rulebook that reads spreadsheets is installed. Install Hexjourney again.")


_RULES, BESTIARY = _spreadsheet_rules()
_SHEET = _RULES.creature.kind
# A cell cannot hold a list, such as a creature's powers.
_LISTS = [name for name, field in _SHEET.model_fields.items() if get_origin(field.annotation) is tuple]
_SHEET_FIELDS = [name for name in _SHEET.model_fields if name not in ("id", *_LISTS)]
_ALL_FIELDS = _SHEET.model_fields | Creature.model_fields
CREATURE_FIELDS = {
    name: _ALL_FIELDS[name].title or name.replace("_", " ").capitalize()
    for name in ("name", *_SHEET_FIELDS, "unique", "notes")
}


def _divided(fields: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Divide fields into the creature's and the sheet's. Both have the id."""
    own = {name: value for name, value in fields.items() if name not in _SHEET_FIELDS}
    return own, {name: value for name, value in fields.items() if name in ("id", *_SHEET_FIELDS)}


class StatLine(NamedTuple):
    creature: Creature
    sheet: Record

    @property
    def id(self) -> str:
        return self.creature.id

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def notes(self) -> str:
        return self.creature.notes

    def value(self, field: str) -> Any:
        return getattr(self.sheet if field in _SHEET_FIELDS else self.creature, field)

    def cell(self, field: str) -> str:
        value = self.value(field)
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value)

    def but(self, **changes: Any) -> Self:
        own, of_sheet = _divided(changes)
        return self._replace(creature=self.creature.but(**own), sheet=self.sheet.but(**of_sheet))

    def replacing(self, old: "StatLine") -> "StatLine":
        """Copy this line into another's place: with that one's id, and with what no cell can hold."""
        lists = {name: getattr(old.sheet, name) for name in _LISTS}
        return StatLine(self.creature.but(id=old.id, loot=old.creature.loot), self.sheet.but(id=old.id, **lists))

    def put(self, draft: Draft) -> Creature:
        draft.put(self.sheet)
        return draft.put(self.creature)


def stat_lines(campaign: Campaign) -> list[StatLine]:
    # One read loads all the sheets.
    campaign.all(_SHEET)
    return [StatLine(each, sheet_or_template(campaign, _RULES, each)) for each in campaign.all(Creature)]


def read_stat_line(cells: Mapping[str, str]) -> StatLine:
    """The line that a row's cells make, with a blank id. None of them may be faulty."""
    own, of_sheet = _divided({"id": "", **cells})
    return StatLine(Creature.model_validate(own), _SHEET.model_validate(of_sheet))


def faulty_fields(cells: Mapping[str, str]) -> list[str]:
    faulty = []
    kinds: tuple[type[Record], ...] = Creature, _SHEET
    for kind, fields in zip(kinds, _divided({"id": "", "name": "?", **cells}), strict=True):
        try:
            kind.model_validate(fields)
        except ValidationError as error:
            faulty += [str(fault["loc"][0]) for fault in error.errors()]
    return list(dict.fromkeys(faulty))
