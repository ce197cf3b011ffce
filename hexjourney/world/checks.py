"""Faults in a map's bulk layers."""

import zlib

from hexjourney.core.campaign import Campaign
from hexjourney.core.layers import Chunk, chunk_area
from hexjourney.world.maps import HexMap


def layer_faults(campaign: Campaign) -> list[str]:
    maps = {hex_map.layer("terrain"): hex_map for hex_map in campaign.all(HexMap)}
    faults = []
    for chunk in campaign.all(Chunk):
        try:
            layer = chunk_area(chunk.id)[0]
            cells = chunk.cells
        except (zlib.error, ValueError):
            faults.append(f"Part of a map layer ({chunk.id}) cannot be read.")
            continue
        if layer in maps and not 0 <= cells.min() <= cells.max() <= len(maps[layer].palette):
            faults.append(f"Map “{maps[layer].name}” is painted with a terrain that is not in its palette.")
    return list(dict.fromkeys(faults))
