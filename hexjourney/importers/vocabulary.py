"""What other programs' words for terrain, places and lines mean here. The first rule that fits wins."""

import re
from functools import cache, lru_cache

from hexjourney.world.features import PathKind

# A rule is the start of a word, or several that must all be present, joined by &. A space ends a word.
_WOODS = "forest|wood|trees? |firs? |pines? |evergreen|conifer|deciduous|taiga|grove|jungle"
_HILLS = "hill|foothill|highland|upland|downs |ridge|knoll"
_TERRAIN = (
    ("volcan|lava|magma|ashes|ashland|caldera", "volcanic"),
    ("glacier|ice ?(cap|sheet|field|berg|flo)|snow ?field", "glacier"),
    ("mou?n?tain|mtns? |peaks? |alpine|alps|crags? ", "mountains"),
    ("swamp|marsh|wetland|bogs? |fens? |fenland|mire|mangrove|bayou|morass|mud ", "swamp"),
    ("ocean|abyss|deeps ", "ocean"),
    ("deep & water|seas? ", "ocean"),
    ("kelp", "sea"),
    ("lake|pond|loch|lagoon|fresh ?water|oasis|river ", "lake"),
    ("seas? |reef|shoal|shallows|fin |bay |gulf|coral|boat|ship", "sea"),
    ("water ", "sea"),
    (f"{_HILLS} & {_WOODS}", "forested_hills"),
    ("badland|broken|mesa|canyon|waste|barren|crater|dead (soil|land)", "badlands"),
    (_HILLS, "hills"),
    ("jungle|rain ?forest|tropical|palm", "jungle"),
    ("firs? |pines? |evergreen|conifer|taiga|boreal|spruce", "pine_forest"),
    (f"heavy|deep|dense|dark|thick|old|ancient & {_WOODS}", "deep_forest"),
    (f"snow & {_WOODS}", "pine_forest"),
    (_WOODS, "forest"),
    ("desert|dune|cactus|arid|salt ?flat", "desert"),
    ("beach|coast|shore|island|isles? |strand", "coast"),
    ("sand", "desert"),
    ("ice |icy ", "glacier"),
    ("tundra|snow|arctic|frozen|frost|moss ", "tundra"),
    ("farm|fields? |cultivat|crop|orchard|vineyard|arable", "farmland"),
    ("scrub|shrub|bush|brush|heath|moor|chaparral|thicket", "scrub"),
    ("plain|grass|meadow|prairie|steppe|savann?a|graz|pasture|veld|clear|lowland|valley|dirt", "plains"),
    ("rock|stone|cliff", "badlands"),
)
_ICONS = (
    ("ruin|abandoned|rubble", "ruin"),
    ("bridge", "bridge"),
    ("ford ", "ford"),
    ("ferry", "ferry"),
    ("capital", "capital"),
    ("city|metropol", "city"),
    ("town", "town"),
    ("thorp|hamlet|huts? |igloo", "thorp"),
    ("village|clan ?moot", "village"),
    ("lighthouse", "lighthouse"),
    ("tower|watchtower|spire", "tower"),
    ("castle|palace|citadel|stronghold|fortress", "castle"),
    ("keep ", "keep"),
    ("fort |outpost|garrison|stockade|base ", "fort"),
    ("monaster|abbey|priory", "monastery"),
    ("pyramid|ziggurat", "pyramid"),
    ("temple|cathedral|church|mosque|pagoda", "temple"),
    ("shrine|altar|chapel|law |chaos ", "shrine"),
    ("mines? |mining|quarry", "mine"),
    ("grave|cemeter|tombstone|gallows", "graveyard"),
    ("dungeon|tomb|crypt|barrow", "dungeon"),
    ("caves? |cavern|grotto", "cave"),
    ("lair|den |nest |monster|dragon", "lair"),
    ("camp|tents? |tipi|tee ?pee|yurt", "camp"),
    ("shipwreck|wreck", "shipwreck"),
    ("port |harbou?r|docks? |anchor", "port"),
    ("inn |tavern|waystation", "inn"),
    ("farm |farmstead|homestead|ranch|winery", "farm"),
    ("mill |windmill|watermill|sawmill", "mill"),
    ("house|cottage|manor|cabin|building", "house"),
    ("battle |battlefield", "battlefield"),
    ("monolith|obelisk|monument|totem", "obelisk"),
    ("henge|stonehenge|standing stone|stone circle|menhir", "standing_stones"),
    ("statue", "statue"),
    ("waterfall|falls ", "waterfall"),
    ("geyser|spring |well ", "spring"),
    ("great tree", "great_tree"),
    ("portal|gate |magic source", "portal"),
    ("treasure|gem", "treasure"),
    ("danger|trap |skull|radiation", "danger"),
    ("pass ", "pass"),
    ("settlement", "village"),
)
# As the name of a feature these are places, though as the name of a hex they are its terrain.
_LANDFORMS = (("oasis", "oasis"), ("volcano", "volcano"), ("peak|mount |mt ", "peak"), ("tree |oak ", "great_tree"))
_PATHS: tuple[tuple[str, PathKind], ...] = (
    ("border|boundar|frontier|political|wall", "border"),
    ("trail|track|foot ?path|shipping|trade", "trail"),
    (r"\w*road|highway|street|rail|causeway", "road"),
    ("river|stream|creek|brook|canal|water|tributar", "river"),
    ("canyon|chasm|ravine|gorge|cliff|rift|escarpment", "canyon"),
    ("path|route", "trail"),
)


def plain_words(name: str) -> str:
    """Reduce a name to lower-case words: `Classic/Flat DeepWater_2` as `flat deep water 2`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", re.sub(r"^(Classic|ISO \w+)/", "", name[:200]))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


@cache
def _patterns(rule: str) -> list[re.Pattern[str]]:
    return [re.compile(f" (?:{part})") for part in rule.split(" & ")]


@lru_cache(maxsize=4096)
def _first(rules: tuple[tuple[str, str], ...], name: str) -> int | None:
    words = f" {plain_words(name)} "
    fitting = (n for n, (rule, _) in enumerate(rules) if all(part.search(words) for part in _patterns(rule)))
    return next(fitting, None) if name else None


def guess_terrain(name: str) -> str | None:
    """The id of a shipped terrain."""
    return None if (rule := _first(_TERRAIN, name)) is None else _TERRAIN[rule][1]


def prose_share(lines: list[str]) -> float:
    """How far the words after hex numbers read as a key's sentences and titles, from 0 to 1, and not as terrain."""

    def prose(line: str) -> float:
        bare = re.sub(r'["“][^"“”]*["”]|\([^()]*\)| #.*', "", line[:400])
        if re.search(r"[.:,;!?](\s|$)|\*\*", bare):
            return 1
        return 0.6 if bare != bare.lower() and not guess_terrain(bare) else 0

    sample = lines[:1000]
    return sum(map(prose, sample)) / max(1, len(sample))


def guess_by_colour(hue: float, saturation: float, value: float) -> str:
    """Guess the terrain of a tile with no name from its average colour. The hue is in degrees."""
    if saturation < 0.18:
        return "glacier" if value > 0.8 else "mountains"
    if 170 <= hue < 270:
        if saturation < 0.3 and value > 0.7:
            return "tundra"
        return "ocean" if value < 0.55 else "sea"
    if 70 <= hue < 170:
        if value < 0.35:
            return "deep forest"
        return "forest" if value < 0.55 else "plains"
    if 25 <= hue < 70:
        return "desert" if value > 0.7 else "hills"
    return "volcanic" if saturation > 0.6 else "badlands"


def guess_icon(name: str) -> str | None:
    return None if (rule := _first(_ICONS, name)) is None else _ICONS[rule][1]


def feature_icon(source: str, name: str) -> str:
    landform = _first(_LANDFORMS, f"{source} {name}")
    return guess_icon(source) or guess_icon(name) or ("marker" if landform is None else _LANDFORMS[landform][1])


def guess_path(name: str) -> PathKind | None:
    return None if (rule := _first(_PATHS, name)) is None else _PATHS[rule][1]
