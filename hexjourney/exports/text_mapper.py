"""A map as Text Mapper text, drawn with its Gnomeyland library."""

import html
from collections.abc import Iterator

import numpy as np

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.hexes import Hex
from hexjourney.importers.readers.text_mapper import is_place
from hexjourney.importers.vocabulary import plain_words
from hexjourney.world.features import Edge, Feature, Label, MapPath
from hexjourney.world.maps import HexMap
from hexjourney.world.terrain import Terrain

# The Gnomeyland words for each shipped glyph. A terrain's own name follows where these would be read as another.
_LOOKS = {
    "farmland": "light-soil fields",
    "plains": "light-green grass",
    "scrub": "light-green bushes",
    "coast": "sand coast",
    "hills": "dust hill",
    "forest": "green forest",
    "pine_forest": "green fir-forest",
    "forested_hills": "light-green forest-hill",
    "deep_forest": "dark-green forest",
    "jungle": "dark-green trees jungle",
    "swamp": "blue-green swamp",
    "desert": "sand desert",
    "badlands": "rock",
    "tundra": "light-grey",
    "mountains": "light-grey mountains",
    "glacier": "white",
    "volcanic": "dark-grey mountain volcano",
    "lake": "water",
    "sea": "water sea",
    "ocean": "ocean",
}
_PLACES = {"capital": "city", "fort": "keep", "temple": "shrine", "monastery": "shrine"}
_STYLES = {
    "road": 'stroke="#7a5c3a" stroke-width="8" fill="none"',
    "border": 'stroke="#9c4a3c" stroke-width="6" stroke-dasharray="14 10" fill="none"',
}


def text_mapper_text(campaign: Campaign, map_id: str) -> str:
    """Write the GM's map, secrets included. Keys and zones have no place in the format."""
    return "\n".join(_lines(campaign, campaign.get(HexMap, map_id))) + "\n"


def _point(column: int, row: int) -> str:
    separator = "." if max(abs(column), abs(row)) > 99 else ""
    return separator.join(f"{'-' if number < 0 else ''}{abs(number):02}" for number in (column, row))


def _quoted(text: str) -> str:
    """Quote a label, with entities for SVG: the format has no way to escape a quotation mark."""
    escaped = html.escape(" ".join(text.split()), quote=False)
    for mark in '"“”|':
        escaped = escaped.replace(mark, f"&#{ord(mark)};")
    return f' "{escaped}"' if escaped else ""


def _word(terrain: Terrain) -> str:
    return plain_words(terrain.name).replace(" ", "-") or "terrain"


def _lines(campaign: Campaign, hex_map: HexMap) -> Iterator[str]:
    bounds = hex_map.bounds
    layout = hex_map.layout
    style = hex_map.numbering
    yield f"# {' '.join(hex_map.name.split())}"
    # Only the Obsidian plugin knows these options. The original always draws flat hexes with even columns lower.
    if not layout.flat:
        yield "option horizontal"
    shift = style.column_shift if layout.flat else style.row_shift
    if (layout.shifted == "odd") != (shift % 2 == 1):
        yield "option swap-even-odd"

    extras: dict[tuple[int, int], list[str]] = {}
    names: dict[tuple[int, int], list[str]] = {}
    for feature in campaign.tagged(Feature, hex_map.id):
        at = hex_map.numbers(feature.hex)
        word = _PLACES.get(feature.icon) or plain_words(feature.icon).replace(" ", "-")
        extras.setdefault(at, []).append(word if is_place(word) else "marker")
        names.setdefault(at, []).append(feature.name)
    for edge in campaign.tagged(Edge, hex_map.id):
        extras.setdefault(hex_map.numbers(edge.hex), []).append(f"cliff{(edge.side + 1) % 6}")
    for label in campaign.tagged(Label, hex_map.id):
        extras.setdefault(hex_map.numbers(label.hex), [])
        names.setdefault(hex_map.numbers(label.hex), []).append(label.text)

    terrains = [campaign.find(Terrain, swatch.terrain) for swatch in hex_map.palette]
    words = ["empty", *(_LOOKS.get(each.id) or _word(each) if each else "empty" for each in terrains)]
    cells = layers.read(campaign, hex_map.layer("terrain"), bounds)
    left, top = bounds.left + style.column_shift, bounds.top + style.row_shift
    for column, numbers in enumerate(np.transpose(cells).tolist(), left):
        for row, number in enumerate(numbers, top):
            line = f"{_point(column, row)} {words[number]}"
            if (column, row) in extras:
                name = ", ".join(filter(None, names.get((column, row), ())))
                line = " ".join([line, *extras[column, row]]) + _quoted(name)
            yield line

    paths = campaign.tagged(MapPath, hex_map.id)
    for path in paths:
        yield f"{_route(hex_map, path.hexes)} {path.kind}{_quoted(path.name)}"
    yield "include gnomeyland.txt"
    yield 'empty attributes fill="#efe9da"'
    own = {_word(each): each.colour for each in terrains if each and each.id not in _LOOKS}
    yield from (f'{word} attributes fill="{colour}"' for word, colour in own.items())
    yield from (f"{kind} path attributes {_STYLES[kind]}" for kind in _STYLES if any(p.kind == kind for p in paths))


def _route(hex_map: HexMap, hexes: tuple[Hex, ...]) -> str:
    return "-".join(_point(*hex_map.numbers(at)) for at in hexes)
