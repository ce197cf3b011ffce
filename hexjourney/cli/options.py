"""Reading the maps and hexes that subcommands are given."""

import re

from hexjourney.core.campaign import Campaign
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex
from hexjourney.world.keys import read_number
from hexjourney.world.maps import HexMap


def map_named(campaign: Campaign, name: str | None) -> HexMap:
    """Find the map of this name, or with no name the first."""
    maps = campaign.all(HexMap)
    if not maps:
        raise Refusal("The campaign has no map.")
    for hex_map in maps:
        if name is None or hex_map.name.casefold() == name.casefold():
            return hex_map
    raise Refusal(f"There is no map called “{name}”. The maps are: {', '.join(each.name for each in maps)}.")


def hex_numbered(hex_map: HexMap, typed: str) -> Hex:
    """Find a hex by `COL,ROW`, in that order on any map, or by its number as the map shows it."""
    pair = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*", typed)
    at = hex_map.numbered(int(pair[1]), int(pair[2])) if pair else read_number(hex_map, typed)
    if at is None or not hex_map.holds(at):
        left, top = hex_map.numbers(hex_map.layout.hex(hex_map.bounds.left, hex_map.bounds.top))
        right, bottom = left + hex_map.bounds.columns - 1, top + hex_map.bounds.rows - 1
        raise Refusal(f"“{typed}” is not a hex of {hex_map.name}, which runs from {left},{top} to {right},{bottom}.")
    return at
