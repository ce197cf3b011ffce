"""Rulebooks: the manifest of each, and finding those that are installed.

A manifest is plain data. It names its code as "module" or "module:name", and each part is imported when first needed.
"""

import logging
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from typing import Any, NamedTuple

from hexjourney.core.errors import Refusal

ENTRY_POINTS = "hexjourney.rulebooks"
# The part of a rulebook's package that may import Qt.
FORMS_PACKAGE = "forms"


class SheetTab(NamedTuple):
    """A tab of a character or creature. `editor` is a widget made from a workspace, with `show_record(id)`."""

    title: str
    editor: str


class LibrarySection(NamedTuple):
    """A section of the Library, for one kind of record. Its `editor` is like a `SheetTab`'s.

    `columns` are the fields listed beside the name.
    """

    title: str
    icon: str
    kind: str
    editor: str
    columns: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.title.lower().replace(" ", "_")


class Forms(NamedTuple):
    """A rulebook's own widgets. Without any tabs, its sheets are drawn from their fields."""

    character_tabs: tuple[SheetTab, ...] = ()
    creature_tabs: tuple[SheetTab, ...] = ()
    sections: tuple[LibrarySection, ...] = ()


class Travel(NamedTuple):
    """A rulebook's travel rules, and what a campaign shows of that rulebook when another one borrows them."""

    package: str
    """Holds their house rules."""
    rules: str
    """A module with the names of `TravelRules`."""
    sheets: str = ""
    """A `SheetRules` with only what travel reads."""
    character_tabs: tuple[SheetTab, ...] = ()
    creature_tabs: tuple[SheetTab, ...] = ()


_NO_FORMS = Forms()


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    name: str
    """Stored in campaigns, and typed after `--rules`."""
    title: str
    blurb: str = ""
    credit: str = ""
    """Whose rules these are, for the About box."""
    order: int = 100
    """Its place in lists. The first is the default."""
    package: str
    """Every record kind and procedure in it is the rulebook's."""
    sheets: str
    """A `SheetRules`."""
    numbers: Mapping[str, str] = field(default_factory=dict)
    """A `Numbers` class for each shared value that it adds fields to, by that value's `HOST`."""
    combat: str
    """A module with the names of `System`."""
    carried_harm: str = ""
    """The kind of record that `System.carried` tells of. Without one, a party's cards need not load the system."""
    travel: Travel | str
    """Its own, or the name of the rulebook whose travel it borrows."""
    criticals: bool = False
    """Whether matching dice are a critical."""
    library: tuple[str, ...] = ()
    """TOML files in its package, which every new campaign is stocked from."""
    forms: Forms = _NO_FORMS


@cache
def installed() -> dict[str, Rulebook]:
    """The rulebooks by name, in order. One that cannot be loaded is left out, so that campaigns still open."""
    found = []
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            manifest = entry.load()
            if not isinstance(manifest, Rulebook):
                raise TypeError(f"{entry.value} is not a Rulebook")
        except Exception as error:
            logging.warning("The rulebook “%s” could not be loaded: %s", entry.name, error)
        else:
            found.append(manifest)
    found.sort(key=lambda manifest: (manifest.order, manifest.title))
    return {manifest.name: manifest for manifest in found}


def default_name() -> str:
    """The rulebook of a campaign that has chosen none."""
    return next(iter(installed()), "")


def rulebook_titles() -> dict[str, str]:
    return {name: manifest.title for name, manifest in installed().items()}


def why_missing(name: str) -> str:
    """The sentence that says a rulebook is not installed, or blank if it is."""
    if name in installed():
        return ""
    if not installed():
        return "No rulebook is installed. Install Hexjourney again."
    return f"The rulebook “{name}” is not installed. These are: {', '.join(installed())}."


def rulebook_named(name: str) -> Rulebook:
    if reason := why_missing(name):
        raise Refusal(reason)
    return installed()[name]


def is_within(module: str, package: str) -> bool:
    return f"{module}.".startswith(f"{package}.")


@cache
def load_part(address: str) -> Any:
    """Import the module or name that a manifest points to."""
    return pkgutil.resolve_name(address)
