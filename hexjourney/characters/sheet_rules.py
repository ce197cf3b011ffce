"""What a rulebook supplies about its sheets: their kinds, how they are laid out, and how they read in words."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from hexjourney.characters.character import Character
from hexjourney.characters.creatures import Creature
from hexjourney.characters.items import Gear
from hexjourney.core.campaign import Campaign
from hexjourney.core.dice import Pool
from hexjourney.core.draft import Draft
from hexjourney.core.procedures import Call
from hexjourney.core.records import Record

# The names of the templates that one rulebook can suggest to another.
FIGHTER = "Fighter"
ARCHER = "Archer"
MINION = "Minion"
BRUTE = "Brute"


class Figure(NamedTuple):
    """A number that follows from a sheet, and its reason."""

    name: str
    value: str
    why: str = ""


class Explained(NamedTuple):
    """A few sentences, and the working behind them."""

    text: str
    working: str = ""


class StatTable(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


class StatBlock(NamedTuple):
    """A sheet in words, for print. Each of `lines` is a lead and its text; a row of `listings` stands side by side."""

    about: Sequence[str] = ()
    figures: Sequence[Figure] = ()
    lines: Sequence[tuple[str, str]] = ()
    listings: Sequence[Sequence[StatTable]] = ()
    brief: str = ""
    """The few numbers that the GM wants on meeting it."""


class GearText(NamedTuple):
    """What a stack does for its owner, and the share of its weight that they feel."""

    summary: str = ""
    share: float = 1
    can_wear: bool = False
    broken: bool = False


class FieldGroup(NamedTuple):
    """One card of a form. `names` has spaces between. A list that stands alone gives its entries the `columns`."""

    names: str
    columns: int = 4
    title: str = ""


class SheetKind(NamedTuple):
    """A kind of record whose id is its character's or creature's."""

    kind: type[Record]
    templates: Mapping[str, Record]
    """Ready sheets for anyone who lacks one. The GM picks, if there are several."""
    layout: tuple[FieldGroup, ...] = ()
    """Without one, the form has every field."""
    columns: tuple[str, ...] = ()
    """The fields that the list of creatures shows."""


class Treatment(NamedTuple):
    """A button beside a character's harm, which plays a procedure."""

    label: str
    detail: str
    icon: str
    call: Callable[[Campaign, str], Call]
    possible: Callable[[Campaign, str], bool]


class HarmForm(NamedTuple):
    """How the Library edits a character's record of `HealthRules.HARM`. Functions take the character's id."""

    fields: str
    states: str = "dead"
    """The fields of `Harm` that do not simply follow from the others."""
    advice: Callable[[Campaign, str], str] | None = None
    save: Callable[[Draft, Any], object] = Draft.put
    """Stores harm that the GM has typed."""
    treatments: tuple[Treatment, ...] = ()
    wounds: Callable[[Campaign, str], int] | None = None
    """Counts wounds for a rehearsal's report, where they are apart from health."""


class Bestiary(NamedTuple):
    """How a spreadsheet of creatures is read: the field that a row must fill, and patterns for unusual headings."""

    needed: str
    example: str
    headings: Mapping[str, str] = {}


class SheetRules(NamedTuple):
    """What a rulebook says about its sheets.

    Only the two kinds of sheet are needed. Where a function takes `Any`, that is a sheet.
    """

    character: SheetKind
    creature: SheetKind
    harm: HarmForm = HarmForm("")
    role: Callable[[Any], str] | None = None
    """The name of the common template that is most like a creature's sheet."""
    figures: Callable[[Campaign, Character], Sequence[Figure]] | None = None
    """For the head of a character's page."""
    follows: Callable[[Campaign, Any], Explained] | None = None
    """What is worked out from a sheet, shown under its fields."""
    stat_block: Callable[[Campaign, Character | Creature, Any], StatBlock] | None = None
    """Without one, a sheet is printed field by field."""
    facts: Callable[[Any], Mapping[str, object]] | None = None
    """What `hexjourney info` adds about a creature."""
    check_names: tuple[str, ...] = ()
    """What a hazard can call for."""
    checks: Callable[[Campaign, Character], Mapping[str, Pool]] | None = None
    """What a character can roll from the dice tray, by name."""
    item_layout: tuple[FieldGroup, ...] = ()
    """The fields of what the rulebook adds to an item."""
    gear_text: Callable[[Campaign, Character, Gear], GearText] | None = None
    load_text: Callable[[Campaign, Character], str] | None = None
    bestiary: Bestiary | None = None

    def kind_for(self, who: Character | Creature) -> SheetKind:
        return self.character if isinstance(who, Character) else self.creature
