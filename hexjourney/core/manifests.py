"""Rulebooks: the manifest of each, and finding those that are installed.

A manifest is plain data. It names its code as "module" or "module:name", and each part is imported when first needed.
"""

import logging
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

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


class StayAction(NamedTuple):
    """Something that a party can do where it stands. It gets a button, a key and a place in the Party menu."""

    id: str
    title: str
    key: str
    icon: str
    detail: str


class TravelCommand(NamedTuple):
    """A command of the travel rules. `TravelRules.offer` says what it does, unless it opens a `page`."""

    id: str
    text: str
    order: int = 25
    icon: str = ""
    kind: Literal["deed", "switch", "menu"] = "deed"
    place: Literal["party", "stay", ""] = "party"
    """In the Party menu, among the actions of Stay in the Hex, or in no menu."""
    button: Literal["", "pad", "dock", "where", "strip", "route"] = ""
    """In the action pad, the dock's corner, beside the party's place, at the strip's end, or on the route's card."""
    page: str = ""
    """A widget made from a workspace. It is a window, or with a `tab` one of the party's window."""
    tab: str = ""


class TravelForms(NamedTuple):
    """Widgets of the travel rules, each made from a workspace. They keep themselves in step with the party in play."""

    dock: str = ""
    """Under the party's cards."""
    turn: str = ""
    """Over the obstacle in the encounter window."""
    obstacle: str = ""
    """On the obstacle's card."""
    plan_editors: Mapping[str, str] = MappingProxyType({})
    """Editors, made from a `Spec`, for fields that it adds to the plan of a rehearsed journey."""


class Travel(NamedTuple):
    """A rulebook's travel rules, and all that the window needs of them before they are loaded."""

    package: str
    """Holds their house rules."""
    rules: str
    """A `TravelRules`."""
    turn: str = "day"
    """What the time of one action is called. A scene whose name begins with it and a colon undoes whole."""
    step: tuple[str, str] = ("hex", "hexes")
    """What the steps of a route are counted in: one, and several."""
    aims: Mapping[str, str] = MappingProxyType({"fastest": "Fastest"})
    """The title of each kind of route, by its id."""
    actions: tuple[StayAction, ...] = ()
    commands: tuple[TravelCommand, ...] = ()
    forms: TravelForms = TravelForms()
    trek: str = ""
    """A subclass of `Trek`, if a rehearsed party should do more than follow its route."""
    sheets: str = ""
    """For a campaign that borrows them: a `SheetRules` with only what travel reads, and its tabs."""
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
    health: str
    """A module or object with the names of `HealthRules`."""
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
