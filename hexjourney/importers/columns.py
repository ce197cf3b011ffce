"""What each column of a sheet means, and so what kind of sheet it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hexjourney.core.dice import ANY_DIE
from hexjourney.importers.bestiaries import BESTIARIES, bestiary_for
from hexjourney.importers.rolls import dice_in, is_blank, is_only_dice, read_span
from hexjourney.importers.row_fields import row_field_titles
from hexjourney.importers.vocabulary import guess_terrain, plain_words

Kind = Literal["table", "key", "bestiary", "skip"]
Row = list[str]
IGNORED = "ignored"
# What an exported table adds, so that it imports again whole.
LINKS = {
    "table": "Table",
    "dice": "Dice",
    "creatures": "Creatures",
    "next": "Next table",
    "obstacle": "Obstacle",
    **row_field_titles(),
    "light": "Light",
    "weather": "Weather",
    "notes": "Table notes",
}
# Each kind's roles, with their titles. A bestiary also has its rulebook's.
_ROLES: dict[Kind, dict[str, str]] = {
    "table": {"roll": "Roll", "high": "End of roll", "weight": "Weight", "result": "Result", "count": "How many"}
    | {"detail": "Detail"}
    | LINKS,
    "key": {"hex": "Hex number", "x": "Column", "y": "Row", "terrain": "Terrain", "feature": "Secret place"}
    | {"landmark": "Open place", "title": "Title", "text": "Description", "detail": "Detail"},
    "bestiary": {"detail": "Detail"},
    "skip": {},
}
_HEADINGS: dict[Kind, dict[str, str]] = {
    "table": {
        "roll": "rolls?|die|dice|range|(die|dice) (roll|result)|min|minimum|low|from",
        "high": "max|maximum|high|to",
        "weight": "weights?|chance|frequency|odds|probability",
        "count": "number|no|qty|quantity|count|amount|how many|(number|no) appearing|appearing",
        "detail": "notes?|comments?|remarks?|details?|habitat|source|page|book|xp|(cr|challenge|level|hd|ac|hp)( .*)?",
    },
    "key": {
        "hex": "hex( (no|nr|num|number|id|ref|code|coord\\w*))?|hexes|co ?ord\\w*",
        "x": "x|col|column|hex x",
        "y": "y|row|hex y",
        "terrain": "terrain( type)?|biome|landscape|hex type",
        "feature": "features?|(place|location|site|feature|hex|settlement)( name)?|name|poi|points? of interest",
        "landmark": "landmark",
        "title": "title",
        "text": "desc\\w*|text|key|notes?|gm notes?|details?|contents?|entry",
    },
}
_PATTERNS = {kind: {role: re.compile(text) for role, text in roles.items()} for kind, roles in _HEADINGS.items()}
_NEEDED: tuple[tuple[Kind, str], ...] = (
    ("key", "hex"),
    ("key", "x"),
    ("table", "roll"),
    ("table", "weight"),
)
_NEEDED_WORDS = "|".join(
    [*(each.patterns[each.needed] for each in BESTIARIES.values()), *(_HEADINGS[kind][role] for kind, role in _NEEDED)]
)
# The headings are written for plain words, but a raw cell may have any punctuation between them.
_NEEDED_AS_TYPED = _NEEDED_WORDS.replace(" ?", " ").replace(" ", r"[\W_]*")
# Every row is tried as a header, so most must be ruled out by one search.
_MAY_BE_HEADER = re.compile(rf"\b({_NEEDED_AS_TYPED})\b|{ANY_DIE}")
# After the first result, these say more about it and are not rolled on their own.
_ATTRIBUTE = re.compile(
    "desc.*|effects?|price|cost|value|worth|weight|rarity|danger|difficulty|threat|type|category|size|duration|damage"
    "|examples?|meaning|stats|tags?|modifier"
)
SAMPLE = 300


@dataclass(frozen=True)
class SheetReading:
    """How to read a sheet: our guess, or the GM's correction of it."""

    kind: Kind
    header: bool
    roles: tuple[str, ...]
    rulebook: str = ""
    """The one whose numbers a bestiary holds."""

    @property
    def titles(self) -> dict[str, str]:
        """The roles that a column can have, with their titles."""
        own = BESTIARIES[self.rulebook].columns.titles if self.rulebook else {}
        return own | _ROLES[self.kind]

    def columns(self, *roles: str) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role in roles]

    def cell(self, row: Row, role: str) -> str:
        for index, its_role in enumerate(self.roles):
            if its_role == role and row[index]:
                return row[index]
        return ""


def _words(heading: str) -> str:
    return plain_words(heading) if len(heading) <= 40 else ""


def _names_creatures(headings: Row) -> bool:
    """Whether the headings hold a name and what some rulebook needs of a creature."""
    words = [_words(heading) for heading in headings]
    bestiary = bestiary_for(words)
    return {"name", bestiary.needed} <= set(map(bestiary.field_of, words))


def _named(kind: Kind, heading: str) -> str:
    words = _words(heading)
    return next((role for role, pattern in _PATTERNS[kind].items() if pattern.fullmatch(words)), "")


def heading_kind(row: Row) -> Kind | None:
    """The kind of sheet that this row is plainly the header of."""
    cells = [cell for cell in row if cell]
    short_cells = " ".join(cell for cell in cells if len(cell) <= 40).lower()
    if not _MAY_BE_HEADER.search(short_cells) or any(map(read_span, cells)):
        return None
    if _names_creatures(cells) and not any(map(is_only_dice, cells)):
        return "bestiary"
    roles = {_named("key", cell) for cell in cells}
    if len(cells) > 1 and ("hex" in roles or {"x", "y"} <= roles):
        return "key"
    if len(cells) > 1 and any(_is_roll_heading(cell) or _named("table", cell) == "weight" for cell in cells):
        return "table"
    return "table" if is_only_dice(cells[0]) else None


def _is_roll_heading(cell: str) -> bool:
    return _named("table", cell) == "roll" or (len(cell) <= 30 and bool(dice_in(cell)))


def _share(cells: list[str], pattern: str | None = None) -> float:
    """The fraction of a column's filled cells that fit a pattern, or that are rolls."""
    filled = [cell for cell in cells if not is_blank(cell)]
    fits = re.compile(pattern).fullmatch if pattern else read_span
    return sum(1 for cell in filled if fits(cell)) / (len(filled) or 1)


def _count_filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def first_data_row(rows: list[Row]) -> int | None:
    """In rows with no plain header, the first with a roll or hex number in a column that is mostly such."""
    sample = rows[:SAMPLE]
    numbered = [index for index, cells in enumerate(zip(*sample, strict=True)) if _share(list(cells)) >= 0.5]
    full = (n for n, row in enumerate(sample) if _count_filled(row) > 1)
    return next((n for n in full if any(read_span(sample[n][index]) for index in numbered)), None)


def guess_reading(
    rows: list[Row], kind: Kind | None = None, header: bool | None = None, rulebook: str = ""
) -> SheetReading:
    """The GM may have given the kind, and whether the first row is a header. `rulebook` is her campaign's."""
    plain = heading_kind(rows[0])
    first = first_data_row(rows)
    if plain == "table" and first is None and any(map(dice_in, rows[0])):
        plain = None
    if header is None:
        header = first != 0 and (plain is not None or first is not None or len(rows[0]) > 1)
    names = rows[0] if header else [""] * len(rows[0])
    body = rows[header : SAMPLE + 1]
    columns = [[row[index] for row in body] for index in range(len(names))]
    if kind is None and header and plain:
        kind = plain
    elif kind is None:
        kind = _unheaded_kind(names, columns, numbered=first is not None)
    if kind == "bestiary":
        return _bestiary_reading(names, columns, header, rulebook)
    if kind == "table":
        roles = _table_roles(names, columns)
    elif kind == "skip":
        roles = [IGNORED] * len(names)
    else:
        roles = [_named(kind, name) or ("detail" if any(columns[n]) else IGNORED) for n, name in enumerate(names)]
        if not header:
            roles = [_unnamed_key_role(cells) for cells in columns]
        if not {"hex", "x"} & set(roles):
            roles[_hex_column(columns)] = "hex"
    return SheetReading(kind, header, tuple(roles))


def _bestiary_reading(names: Row, columns: list[list[str]], header: bool, preferred: str) -> SheetReading:
    words = [_words(name) for name in names]
    bestiary = bestiary_for(words, preferred)
    spare = ["detail" if any(cells) else IGNORED for cells in columns]
    roles = tuple(bestiary.field_of(each) or role for each, role in zip(words, spare, strict=True))
    return SheetReading("bestiary", header, roles, bestiary.columns.rulebook.name)


def hex_share(cells: list[str]) -> float:
    """The fraction of a column's filled cells that are written as hex numbers are."""
    return _share(cells, r"\d?\d\.?\d\d")


def _hex_column(columns: list[list[str]]) -> int:
    return max(range(len(columns)), key=lambda index: hex_share(columns[index]) > 0.6)


def _unheaded_kind(names: Row, columns: list[list[str]], *, numbered: bool) -> Kind:
    hexes = columns[_hex_column(columns)]
    if numbered and _share(hexes, r"\d\d\.?\d\d") > 0.6 and _share(hexes, r"0\d\.?\d\d") > 0:
        return "key"
    # A Name column with no rolls beside it is more likely a faulty bestiary than a table.
    words = [_words(name) for name in names]
    if len(set(map(bestiary_for(words).field_of, words)) - {"", "notes", "weight"}) > 2:
        return "bestiary"
    return "table" if numbered else "skip"


def _unnamed_key_role(cells: list[str]) -> str:
    filled = [cell for cell in cells if cell]
    if all(cell.isdigit() for cell in filled):
        return IGNORED
    if any(len(cell.split()) > 4 or cell.endswith(".") for cell in filled):
        return "text"
    terrains = [cell for cell in filled if guess_terrain(cell)]
    return "terrain" if 2 * len(terrains) > len(filled) else "feature"


def _table_roles(names: Row, columns: list[list[str]]) -> list[str]:
    roles = [_named("table", name) for name in names]
    lowered = [name.lower() for name in names]
    if "table" in lowered and "result" in lowered:
        links = {title.lower(): role for role, title in LINKS.items()}
        return [links.get(name) or role or "result" for name, role in zip(lowered, roles, strict=True)]

    numeric = [index for index, cells in enumerate(columns) if _share(cells) >= 0.5]
    stated = [index for index in numeric if _is_roll_heading(names[index])]
    unnamed = [index for index in numeric if not roles[index]]
    ranged = [index for index in unnamed if any(re.search(r"\d ?[-–—] ?\d|^[-–—]$", cell) for cell in columns[index])]
    weighted = any(roles[index] == "weight" for index in numeric)
    rolls = stated or ([] if weighted else ranged or unnamed[:1] or numeric[:1])
    for index, role in enumerate(roles):
        if index in rolls:
            roles[index] = "roll"
        elif not any(columns[index]) or (index in numeric and not names[index]):
            roles[index] = IGNORED
        elif role == "count" or (role == "high" and index - 1 in rolls) or (role == "weight" and not rolls):
            continue
        else:
            roles[index] = "detail" if role == "detail" or index in numeric else "result"
    results = [index for index, role in enumerate(roles) if role == "result"]
    # Results side by side are tables of their own, unless one only adds to the first.
    paired = len(rolls) == 1 or (len(rolls) > 1 and any(rolls[0] < index < rolls[-1] for index in results))
    for index in results[1:]:
        describes = _ATTRIBUTE.fullmatch(lowered[index]) and lowered[index] != lowered[results[0]]
        sparse = len(rolls) == 1 and 2 * _count_filled(columns[index]) <= len(columns[index])
        if describes or sparse or not paired:
            roles[index] = "detail"
    if not results and "detail" in roles:
        worded = [index for index, role in enumerate(roles) if role == "detail" and index not in numeric]
        roles[worded[0] if worded else roles.index("detail")] = "result"
    return roles
