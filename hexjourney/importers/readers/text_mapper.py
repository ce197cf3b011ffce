"""Reading Text Mapper's text, and the dialect of its Obsidian plugin."""

import html
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Bounds, Hex, Layout, distance, neighbour
from hexjourney.importers.bids import Bid, SourceFile
from hexjourney.importers.found import FoundMap, Report, Source, SourceTerrain
from hexjourney.importers.limits import MAX_TERRAINS, check_bytes, check_count, file_bytes, near, text_of
from hexjourney.importers.sheets import MARKED_UP, SHEET_SUFFIXES
from hexjourney.importers.vocabulary import guess_icon, guess_terrain, prose_share
from hexjourney.world.features import Edge, Label
from hexjourney.world.maps import MAX_SIDE, Numbering, check_size

# The backgrounds of the Gnomeyland library, and what each means on a hex that has no icon of terrain.
COLOURS = {
    "white": "glacier",
    "light-soil": "farmland",
    "soil": "farmland",
    "dark-soil": "plains",
    "rock": "badlands",
    "dust": "desert",
    "sand": "desert",
    "water": "lake",
    "ocean": "ocean",
    "light-grey": "tundra",
    "grey": "badlands",
    "gray": "badlands",
    "dark-grey": "badlands",
    "blue-green": "swamp",
    "poisoned": "swamp",
    "light-green": "plains",
    "green": "plains",
    "dark-green": "forest",
}
_LIBRARIES = ("gnomeyland", "default", "apocalypse", "traveller", "gazetteer", "bright")
_MAX_INCLUDES = 5
# How many characters from the start a bid is judged by.
_JUDGED = 100_000
_SIGNATURE = re.compile(r"^(include \S+\.txt\s*$|\S+ attributes \w)", re.MULTILINE)
_POINT = r"(?:(-?\d{2,6})\.(-?\d{2,6})(?:\.(\d{2,6}))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_BARE_POINT = re.sub(r"\((?!\?)", "(?:", _POINT)
_HEX = re.compile(rf"^{_POINT}[ \t]+(.*)", re.MULTILINE | re.ASCII)
_NOT_HEX = re.compile(rf"^(?!{_BARE_POINT}[ \t]|#).*\S", re.MULTILINE | re.ASCII)
_PATH = re.compile(rf"({_BARE_POINT}(?:-{_BARE_POINT})+)[ \t]+(\S+)(.*)", re.ASCII)
_WAYPOINT = re.compile(rf"{_POINT}-?", re.ASCII)
_TRAVELLER = re.compile(r"(?:(\S.{0,40}?) +)?(\d\d)(\d\d) +([A-EX][0-9A-Z]{6}-\w.*)", re.ASCII)
_QUOTED = re.compile(r'(?:(?<![\w-])([\w-]+)=)?["“]([^"“”]*)["”][ \t]*(\d{0,4})((?:\s*\w{1,12}\([^()]*\))*)')
_ARTWORK = re.compile(r"\S+\s+(attributes|lib|xml|path)\s|\s*<|(text|glow|label|url)\s")
_FILL = re.compile(r'(\S+)\s+attributes\s.*?fill="(#[0-9a-fA-F]{6})"')


@dataclass(frozen=True, slots=True)
class _HexLine:
    words: tuple[str, ...]
    label: str
    size: int
    captions: tuple[str, ...]


class TextMapperReader:
    """Reads Text Mapper's maps.

    Text Mapper has no header, and its `01-05 wolves` is also a row of a d100 table, so the words decide.
    """

    def bids(self, file: SourceFile) -> Iterator[Bid]:
        def read() -> Source:
            return Source(file.name, read_text_mapper(file.text, file.name, file.folder))

        if file.syntax != "text" or file.suffix in SHEET_SUFFIXES:
            return
        start = file.text[:_JUDGED]
        lines = [line for line in _HEX.finditer(start) if not re.match(r"\d\d-|\S+\t.*\t\S", line[0])]
        signed = _is_signed(file.text)
        fit = 1 if signed else _fit(lines[:1000])
        # No key or table has so many lines of bare terrain, and the other readers would be slow to find that out.
        signed = signed or (len(lines) >= 1000 and fit >= 0.85)
        if not (signed or lines) or _is_a_note(file.text):
            return
        others = [line for line in _NOT_HEX.findall(start) if not (_PATH.match(line) or _ARTWORK.match(line))]
        yield Bid("a Text Mapper map", ["map"], read, fit, max(1, len(lines)), len(others), signed)


def _is_signed(text: str) -> bool:
    if ("include " in text or " attributes " in text) and _SIGNATURE.search(text):
        return True
    return any(map(_TRAVELLER.match, text[:10_000].splitlines()))


def _is_a_note(text: str) -> bool:
    return ("|" in text or "text-mapper" in text) and bool(MARKED_UP.search(text))


def _fit(lines: list[re.Match[str]]) -> float:
    words = [word for line in lines for word in _hex_line(line[7]).words]
    known = [word for word in words if word in COLOURS or _is_feature_word(word) or guess_terrain(word)]
    # With a vocabulary of her own, the lines must be many and brief.
    many = len(lines) >= 6 and len(words) <= 3 * len(lines) and any(line[0].startswith("0") for line in lines)
    if not (many or 2 * len(known) >= len(words) > 0):
        return 0.1
    return 0.9 - 0.65 * prose_share([line[7] for line in lines])


def _with_includes(text: str, folder: Path | None, left: Report, seen: set[Path]) -> str:
    """Replace each include with the text of its file.

    The artwork libraries are known by name. Any other file is read only from the map's own folder.
    """

    def content(include: re.Match[str]) -> str:
        target = include[1].removeprefix("file:")
        path = near(folder, target, (".txt",))
        if path and folder and not path.resolve().is_relative_to(folder.resolve()):
            path = None
        if target.rpartition("/")[2].removesuffix(".txt") in _LIBRARIES or path in seen:
            return ""
        if path is None or len(seen) >= _MAX_INCLUDES:
            left.add("Included files that are not beside the map", target)
            return ""
        seen.add(path)
        check_bytes(len(text) + sum(each.stat().st_size for each in seen))
        # Only statements are taken, so that a file which is no map is never quoted in the report.
        lines = _with_includes(text_of(file_bytes(path)), folder, left, seen).split("\n")
        return "\n".join(line for line in lines if any(each.match(line) for each in (_HEX, _PATH, _FILL, _TRAVELLER)))

    return re.sub(r"^include[ \t]+(\S+).*", content, text, flags=re.MULTILINE) if "include" in text else text


def read_text_mapper(text: str, name: str, folder: Path | None = None) -> list[FoundMap]:
    """Read a Text Mapper text, as one map for each level."""
    left = Report()
    text = _with_includes(text, folder, left, set())
    worlds: list[str] = []
    paths: list[re.Match[str]] = []
    options: dict[str, str] = {}
    fills: dict[str, str] = {}
    for line in _NOT_HEX.findall(text):
        word, _, rest = line.replace("\t", " ").partition(" ")
        if path := _PATH.match(line):
            paths.append(path)
        elif fill := _FILL.match(line):
            fills[fill[1]] = fill[2]
        elif word == "option":
            options.update([rest.strip().partition(" ")[::2]])
        elif word in ("other", "license"):
            left.add("Free SVG drawing and text", _plain(rest))
        elif world := _TRAVELLER.match(line):
            worlds.append(f'{world[2]}{world[3]} system "{world[1] or ""}" uwp="{world[4]}"')
        elif not _ARTWORK.match(line) and not line.lstrip().startswith("#"):
            left.add("Lines that Text Mapper would also ignore", line)
    # A million lines say few different things, so each is kept as three numbers: column, row and what it says.
    sayings: dict[str, int] = {}
    levels: defaultdict[int, array[int]] = defaultdict(lambda: array("i"))
    for each in chain(_HEX.finditer(text), _HEX.finditer("\n".join(worlds))):
        x, y, z, short_x, short_y, short_z, rest = each.groups()
        numbers = int(x or short_x), int(y or short_y), sayings.setdefault(rest, len(sayings))
        levels[int(z or short_z or 0)].extend(numbers)
    if not levels:
        raise Refusal("It has no hexes. A Text Mapper line looks like: 0101 forest")

    layout = Layout("pointy" if "horizontal" in options else "flat", "odd" if "swap-even-odd" in options else "even")
    rests = list(sayings)
    check_count(len(levels), 100, "levels")
    maps: dict[int, FoundMap] = {}
    for level, lines in sorted(levels.items()):
        maps[level] = _level(f"{name}, level {level}" if maps else name, layout, lines, rests, fills)
        if style := re.fullmatch(r"\{([XY])\}(.{0,3})\{[XY]\}", options.get("coordinates-format", "").strip()):
            maps[level].numbering = Numbering(separator=style[2], row_first=style[1] == "Y")
        if len(maps) == 1:
            maps[level].left = left
        check_count(sum(each.cells.size for each in maps.values()), 2 * MAX_SIDE**2, "hexes on all levels")
    for path in paths:
        _add_path(maps, path, left)
    return list(maps.values())


def _level(name: str, layout: Layout, lines: "array[int]", rests: list[str], fills: dict[str, str]) -> FoundMap:
    columns, rows, says = np.asarray(lines).reshape(-1, 3).T
    bounds = Bounds.around(columns, rows)
    check_size(bounds.columns, bounds.rows)
    places = (rows - bounds.top) * bounds.columns + columns - bounds.left
    said = np.full(bounds.rows * bounds.columns, -1, np.int32)
    said[places] = says
    # A hex that is listed again is drawn over, so its lines add up.
    again = (np.bincount(places) > 1)[places]
    joined = dict[int, str]()
    for place, saying in zip(places[again].tolist(), says[again].tolist(), strict=True):
        joined[place] = f"{joined.get(place, '')[:10_000]} {rests[saying]}"
    sums = {rest: number for number, rest in enumerate(dict.fromkeys(joined.values()), len(rests))}
    said[list(joined)] = [sums[rest] for rest in joined.values()]
    rests = [*rests, *sums]

    parsed = {saying: _hex_line(rests[saying]) for saying in np.unique(said).tolist() if saying >= 0}
    numbers = {words: number for number, words in enumerate(dict.fromkeys(p.words for p in parsed.values()), 1)}
    check_count(len(numbers), MAX_TERRAINS, "different terrains")
    # The extra last item is for the -1 of an unlisted hex.
    number_of = np.zeros(len(rests) + 1, np.int16)
    number_of[list(parsed)] = [numbers[line.words] for line in parsed.values()]
    terrains = [source_terrain(words, fills) for words in numbers]
    found = FoundMap(name, layout, bounds, number_of[said].reshape(bounds.rows, bounds.columns), terrains)

    busy = [
        saying for saying, line in parsed.items() if line.label or line.captions or any(map(_adds_feature, line.words))
    ]
    for place in np.flatnonzero(np.isin(said, busy)).tolist():
        row, column = divmod(place, bounds.columns)
        _add_contents(found, layout.hex(column + bounds.left, row + bounds.top), parsed[said[place]])
    return found


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", markup)).split())


def _hex_line(rest: str) -> _HexLine:
    # The Obsidian plugin's links are "Page|Shown text".
    strings = [(key, _plain(text.rpartition("|")[2]), size, moved) for key, text, size, moved in _QUOTED.findall(rest)]
    named = [s for s in strings if s[0] == "name"] or [s for s in strings if not s[0] and not s[3]]
    _, label, size, _ = named[0] if named else ("", "", "", "")
    captions = tuple(f"{key}: {text}" if key else text for key, text, _, _ in strings if text not in ("", label))
    words = _QUOTED.sub(" ", rest).partition(" #")[0].split()
    return _HexLine(tuple(dict.fromkeys(words)), label, int(size or 0), captions)


def _cliff(word: str) -> int | None:
    """The side that a word such as `cliff2` names, or None. Text Mapper counts sides from the north-west."""
    return (int(word[5]) + 5) % 6 if re.fullmatch("cliff[0-5]", word) else None


def is_place(word: str) -> bool:
    places = ("marker", "system", "great-tree", "standing-stones", "shipwreck", "farm", "peak", "named_peak", "oasis")
    return word in places or (guess_icon(word) is not None and guess_terrain(word) is None)


def _is_feature_word(word: str) -> bool:
    return is_place(word) or _cliff(word) is not None


def _adds_feature(word: str) -> bool:
    """Whether a word puts a feature in its hex. Gazetteer's `hill_caves` is a terrain and a place at once."""
    return _is_feature_word(word) or word.endswith("_caves")


def source_terrain(words: tuple[str, ...], fills: dict[str, str]) -> SourceTerrain:
    """Find the terrain that a hex's words give.

    Terrain is the icon of cover if there is one, and otherwise the background.
    """
    ground = [word for word in words if not _is_feature_word(word)]
    cover = [word for word in ground if word not in COLOURS]
    known = [word for word in cover if word in fills or guess_terrain(word)]
    meaning = " ".join(known) or next((COLOURS[word] for word in ground if word in COLOURS), "")
    if "dark-green" in ground and cover == ["forest"]:
        meaning = "deep forest"
    colour = next((fills[word] for word in ground if word in fills), "")
    blank = not words or ground == ["empty"]
    kind = " ".join(ground) or "(no terrain)"
    return SourceTerrain(" ".join(words), kind, meaning or " ".join(cover) or "plains", colour, blank=blank)


def _add_contents(found: FoundMap, at: Hex, line: _HexLine) -> None:
    label = line.label
    for word in line.words:
        if (side := _cliff(word)) is not None:
            found.records.append(Edge(id="", map="", hex=at, side=side, kind="cliff"))
        elif _adds_feature(word):
            found.add_feature(at, word, label)
            label = ""
    if label:
        text = Label(id="", map="", hex=at, text=label, dy=0.55)
        if line.size >= 40:
            text = text.but(size="large")
        elif line.size > 24:
            text = text.but(size="medium")
        found.add_label(text)
    if line.label or line.captions:
        found.add_key(at, line.label, "\n\n".join(line.captions))


def _add_path(maps: dict[int, FoundMap], path: re.Match[str], left: Report) -> None:
    points = [(int(p[0] or p[3]), int(p[1] or p[4]), int(p[2] or p[5] or 0)) for p in _WAYPOINT.findall(path[1])]
    found = maps.get(points[0][2])
    if found is None or not all(found.bounds.grown(100).holds(column, row) for column, row, _ in points):
        left.add("Lines that stray far from the map", path[0])
        return
    waypoints = [found.layout.hex(column, row) for column, row, _ in points]
    found.spend_steps(sum(distance(*leg) for leg in pairwise(waypoints)))
    found.add_path(_route(found.layout, waypoints), path[2], _hex_line(path[3]).label)


def _route(layout: Layout, waypoints: list[Hex]) -> Iterator[Hex]:
    """Yield the hexes between waypoints as Text Mapper does: greedy in column and row, so not in a straight line."""
    yield waypoints[0]
    for at, goal in pairwise(waypoints):
        column, row = layout.to_grid(*goal)
        while at != goal:
            steps = [layout.to_grid(*neighbour(at, side)) for side in (5, 0, 1, 2, 3, 4)]
            at = layout.hex(*min(steps, key=lambda step: (step[0] - column) ** 2 + (step[1] - row) ** 2))
            yield at
