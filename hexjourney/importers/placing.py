"""Putting a found map into a campaign, with the GM's choice of terrain for each kind in the source."""

import colorsys
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.journal import place_id
from hexjourney.core.names import unused_name
from hexjourney.core.words import counted
from hexjourney.importers.found import FoundMap, SourceTerrain
from hexjourney.importers.vocabulary import guess_terrain, plain_words
from hexjourney.world.maps import HexMap, Swatch
from hexjourney.world.terrain import Terrain

# A choice is a terrain's id, or one of these.
UNPAINTED = ""
NEW_TERRAIN = "+"
ICY_TI = -3


def guesses(campaign: Campaign, terrains: Iterable[SourceTerrain]) -> dict[str, str]:
    """Our choice for each kind: her terrain of that name, the nearest that she has, or a new one."""
    hers = {plain_words(terrain.name): terrain.id for terrain in campaign.all(Terrain)}

    def guess(source: SourceTerrain) -> str:
        named = hers.get(plain_words(source.words)) or hers.get(plain_words(source.kind))
        nearest = guess_terrain(source.words)
        return named or (nearest if nearest and campaign.find(Terrain, nearest) else NEW_TERRAIN)

    return {source.kind: UNPAINTED if source.blank else guess(source) for source in terrains}


def chosen_terrain(draft: Draft, terrains: list[SourceTerrain], choices: Mapping[str, str]) -> dict[str, str]:
    """Each kind's terrain id, making the new terrain that was asked for."""
    chosen = guesses(draft, terrains) | dict(choices)
    for source in terrains:
        if chosen[source.kind] == NEW_TERRAIN:
            chosen[source.kind] = draft.put(_new_terrain(draft, source)).id
    return chosen


def _new_terrain(draft: Draft, source: SourceTerrain) -> Terrain:
    # From mauve through ochre to green: blue would look like water.
    hue = (zlib.crc32(source.kind.encode()) % 200 - 70) % 360 / 360
    muted = "#" + "".join(f"{round(part * 255):02x}" for part in colorsys.hls_to_rgb(hue, 0.72, 0.25))
    name = source.kind.removeprefix("Classic/")
    like = draft.find(Terrain, guess_terrain(source.words) or "")
    if like:
        return like.but(id=draft.new_id(), name=name, colour=source.colour or like.colour)
    return Terrain(id=draft.new_id(), name=name, colour=source.colour or muted)


def place_map(draft: Draft, found: FoundMap, choices: Mapping[str, str]) -> HexMap:
    chosen = chosen_terrain(draft, found.terrains, choices)
    hex_map = HexMap(
        id=draft.new_id(),
        name=unused_name(found.name.strip() or "Map", {other.name.casefold() for other in draft.all(HexMap)}),
        layout=found.layout,
        bounds=found.bounds,
        numbering=found.numbering,
    )
    palette: list[Swatch] = []
    numbers = np.zeros(len(found.terrains) + 1, np.int16)
    for number, source in enumerate(found.terrains, 1):
        if chosen[source.kind] or source.name:
            palette.append(Swatch(terrain=chosen[source.kind], source=source.name))
            numbers[number] = len(palette)
    hex_map = draft.put(hex_map.but(palette=tuple(palette), wheel=found.wheel or hex_map.wheel))
    layers.write(draft, hex_map.layer("terrain"), found.bounds, numbers[found.cells])
    if found.secret is not None:
        layers.write(draft, hex_map.layer("secret"), found.bounds, 1, found.secret)
    if found.icy is not None:
        layers.write(draft, hex_map.layer("ti"), found.bounds, ICY_TI, found.icy)
    for record in found.records:
        draft.put(record.but(id=draft.new_id(), map=hex_map.id))
    for at, key in found.keys.items():
        draft.put(key.but(id=place_id(hex_map.id, at), map=hex_map.id))
    return hex_map


def describe(found: FoundMap) -> str:
    """Describe a map in a few words, such as `10 x 8 flat-topped hexes, 12 features, 2 paths`."""
    kinds = Counter(record.KIND for record in (*found.records, *found.keys.values()))
    things = [counted(total, {"edge": "cliff", "key": "hex key"}.get(kind, kind)) for kind, total in kinds.items()]
    size = f"{found.bounds.columns} x {found.bounds.rows} {found.layout.orientation}-topped hexes"
    return ", ".join([size, *things])
