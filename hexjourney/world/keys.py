"""Reading a hex's key: its marked things, its links, and hex numbers as the GM types them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex
from hexjourney.core.journal import place_id
from hexjourney.text.document import Mark, Runs
from hexjourney.text.syntax import retargeted
from hexjourney.text.wording import name_of_line
from hexjourney.world.features import Feature, HexKey, Label
from hexjourney.world.maps import HexMap
from hexjourney.world.zones import Zone


class Thing(NamedTuple):
    """A marked line, as the players may read it. `name` is its first phrase. Only a hidden one uses `tn`."""

    id: str
    visibility: Mark
    tn: int
    name: str
    text: str
    runs: Runs


def things(key: HexKey) -> tuple[Thing, ...]:
    lines = (line for line in key.marked().values() if line.words)
    return tuple(Thing(key.id_of(it), it.mark, it.tn, name_of_line(it.words), it.words, it.runs) for it in lines)


def things_at(campaign: Campaign, map_id: str, at: Hex) -> tuple[Thing, ...]:
    key = campaign.find(HexKey, place_id(map_id, at))
    return things(key) if key else ()


def blank_key(map_id: str, at: Hex) -> HexKey:
    return HexKey(id=place_id(map_id, at), map=map_id, hex=at)


def key_at(campaign: Campaign, map_id: str, at: Hex) -> HexKey:
    """The hex's key, or a blank one that is not yet stored."""
    return campaign.find(HexKey, place_id(map_id, at)) or blank_key(map_id, at)


def put_key(draft: Draft, key: HexKey) -> None:
    """Store a key, or remove it once it is blank."""
    stored = draft.put(key)
    if not stored.text and stored == blank_key(key.map, key.hex):
        draft.delete(HexKey, key.id)


def read_number(hex_map: HexMap, typed: str) -> Hex | None:
    """The hex of this map that `0402`, `04.02`, `4,2` or `-0103` names."""
    typed = typed.strip().replace("−", "-")
    style = hex_map.numbering
    # A minus sign is a separator only on a map that uses it as one.
    between = r"[ .,:;/x]{1,3}" + (f"|{re.escape(style.separator)}" if style.separator else "")
    for pattern in (
        rf"(-?\d{{1,9}})(?:{between})(-?\d{{1,9}})",
        *(rf"(-?\d{{{digits}}})(-?\d{{{digits}}})" for digits in (style.digits, 1, 2, 3, 4)),
        r"(\d)(\d\d)",
    ):
        if match := re.fullmatch(pattern, typed, re.ASCII):
            first = int(match[1])
            second = int(match[2])
            at = hex_map.numbered(*((second, first) if style.row_first else (first, second)))
            return at if hex_map.holds(at) else None
    return None


def resolve(campaign: Campaign, hex_map: HexMap, target: str) -> tuple[str, Hex] | None:
    """Where `[[target]]` leads: a hex number, or a key's, feature's, zone's or label's name, this map first."""
    if (at := read_number(hex_map, target)) is not None:
        return hex_map.id, at
    name = target.strip().casefold()
    for each in sorted(campaign.all(HexMap), key=lambda each: each.id != hex_map.id) if name else ():
        for names in (
            ((key.title, key.hex) for key in campaign.tagged(HexKey, each.id)),
            ((feature.name, feature.hex) for feature in campaign.tagged(Feature, each.id)),
            ((zone.name, zone.hexes[0]) for zone in campaign.tagged(Zone, each.id)),
            ((label.text, label.hex) for label in campaign.tagged(Label, each.id)),
        ):
            for other, at in names:
                if other.casefold() == name:
                    return each.id, at
    return None


def relink(draft: Draft, hex_map: HexMap, number: Callable[[Hex], str]) -> None:
    """Rewrite the numbered links in a map's keys. `number` gives a hex's new number, or nothing to leave it."""

    def new_target(target: str) -> str:
        at = read_number(hex_map, target)
        return "" if at is None else number(at)

    for key in draft.tagged(HexKey, hex_map.id):
        if (text := retargeted(key.text, new_target)) != key.text:
            draft.put(key.respelt(text))
