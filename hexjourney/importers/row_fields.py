"""The columns of a table's spreadsheet that hold what rulebooks add to a row."""

from collections.abc import Mapping
from typing import Literal, get_origin

from hexjourney.core.campaign import Campaign
from hexjourney.core.manifests import installed
from hexjourney.core.rulebook_numbers import Numbers, numbers_class, travel_numbers_class
from hexjourney.world.tables import Entry


def _installed_fields() -> dict[str, type[Numbers]]:
    found: dict[str, type[Numbers]] = {}
    for rulebook in installed():
        if kind := numbers_class(rulebook, Entry):
            found = dict.fromkeys(kind.model_fields, kind) | found
    return found


# The class that has each field. A file is read before it meets a campaign, so those of every rulebook are here.
ROW_FIELDS = _installed_fields()


def row_field_titles() -> dict[str, str]:
    return {name: kind.model_fields[name].title or name.capitalize() for name, kind in ROW_FIELDS.items()}


def foreign_row_fields(campaign: Campaign) -> set[str]:
    """The fields of travel rules that are not the campaign's."""
    own = travel_numbers_class(campaign, Entry)
    return {name for name in ROW_FIELDS if own is None or name not in own.model_fields}


def read_row_numbers(cells: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """Gather a row's `numbers` from its cells, which are given by role. They are still to be validated."""
    numbers: dict[str, dict[str, str]] = {}
    for name, kind in ROW_FIELDS.items():
        if text := cells.get(name):
            is_choice = get_origin(kind.model_fields[name].annotation) is Literal
            numbers.setdefault(kind.RULEBOOK, {})[name] = text.lower() if is_choice else text
    return numbers


def unusual_row_numbers(entry: Entry) -> list[str]:
    """The values of a row's fields that differ from their defaults."""
    values = ((getattr(kind.of(entry), name), kind.model_fields[name].default) for name, kind in ROW_FIELDS.items())
    return [str(value) for value, default in values if value != default]
