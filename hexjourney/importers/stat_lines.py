"""A creature and its sheet in one rulebook, as one line of a spreadsheet."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self, get_origin

from pydantic import ValidationError

from hexjourney.characters.creatures import Creature
from hexjourney.characters.sheets import sheet_or_template, sheet_rules_of
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.manifests import rulebook_named
from hexjourney.core.records import Record


class StatColumns:
    """The columns that one rulebook gives a spreadsheet of creatures. `titles` has them by field."""

    def __init__(self, rulebook: str) -> None:
        self.rulebook = rulebook_named(rulebook)
        self.rules = sheet_rules_of(self.rulebook)
        self.kind = self.rules.creature.kind
        fields = self.kind.model_fields
        # A cell cannot hold a list, such as a creature's powers or weapons.
        self.lists = [name for name, field in fields.items() if get_origin(field.annotation) in (tuple, dict)]
        self.sheet_fields = [name for name in fields if name not in ("id", *self.lists)]
        every = fields | Creature.model_fields
        self.titles = {
            name: every[name].title or name.replace("_", " ").capitalize()
            for name in ("name", *self.sheet_fields, "unique", "notes")
        }

    def divided(self, fields: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """Divide fields into the creature's and the sheet's. Both have the id."""
        own = {name: value for name, value in fields.items() if name not in self.sheet_fields}
        return own, {name: value for name, value in fields.items() if name in ("id", *self.sheet_fields)}

    def lines(self, campaign: Campaign) -> list["StatLine"]:
        """Make every creature's line. One with no sheet has the template that it would be offered first."""
        # One read loads all the sheets.
        campaign.all(self.kind)
        return [StatLine(each, sheet_or_template(campaign, self.rules, each), self) for each in campaign.all(Creature)]

    def has_numbers(self, campaign: Campaign, creature_id: str) -> bool:
        """Whether a creature has a sheet, or there is only one template that it could be given."""
        return len(self.rules.creature.templates) == 1 or campaign.find(self.kind, creature_id) is not None

    def read(self, cells: Mapping[str, str]) -> "StatLine":
        """Make a line of a row's cells, with a blank id. None of them may be faulty."""
        own, of_sheet = self.divided({"id": "", **cells})
        return StatLine(Creature.model_validate(own), self.kind.model_validate(of_sheet), self)

    def faulty_fields(self, cells: Mapping[str, str]) -> list[str]:
        faulty = []
        kinds: tuple[type[Record], ...] = Creature, self.kind
        for kind, fields in zip(kinds, self.divided({"id": "", "name": "?", **cells}), strict=True):
            try:
                kind.model_validate(fields)
            except ValidationError as error:
                faulty += [str(fault["loc"][0]) for fault in error.errors()]
        return list(dict.fromkeys(faulty))


class StatLine(NamedTuple):
    creature: Creature
    sheet: Record
    columns: StatColumns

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
        return getattr(self.sheet if field in self.columns.sheet_fields else self.creature, field)

    def cell(self, field: str) -> str:
        value = self.value(field)
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value)

    def but(self, **changes: Any) -> Self:
        own, of_sheet = self.columns.divided(changes)
        return self._replace(creature=self.creature.but(**own), sheet=self.sheet.but(**of_sheet))

    def replacing(self, old: "StatLine") -> Self:
        """Put this line in another's place: with its id, and with what no cell can hold."""
        lists = {name: getattr(old.sheet, name) for name in self.columns.lists}
        creature = self.creature.but(id=old.id, loot=old.creature.loot, written_for=old.creature.written_for)
        return self._replace(creature=creature, sheet=self.sheet.but(id=old.id, **lists))

    def put(self, draft: Draft) -> Creature:
        draft.put(self.sheet)
        return draft.put(self.creature)
