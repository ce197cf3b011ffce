"""Journey's numbers leave the shared records for its own, and the choice of combat system becomes the rulebook."""

from collections.abc import Iterator
from typing import Any

from hexjourney.migrations.step import Before, Fields, StoredEntry

KINDS = ("character", "creature", "harm", "item", "party", "fight", "encounter", "combat_choice")

_SHEET = ("ranks", "pools", "skills", "talents", "powers", "age", "explorer", "species", "ti_band", "hi_band")
_ITEM = ("hit_points", "weapon", "armour", "warmth", "shade", "humidity")
# A creature's Journey fields, with their defaults.
_POOLS: dict[str, Any] = {
    "health": "d6+d4", "speed": "4", "acumen": "3", "weight": 0, "movement": "d6", "initiative": "d6",
    "attack": "d6+d4", "attack_skill": "melee", "reach": 5, "damage": "d6", "dodge": "d6", "block": "", "parry": "",
    "reflex": "d6", "awareness": "d6+d4", "mobility": "d6+d4", "armor_rating": 0, "absorbs": 0, "minor": True,
    "powers": [],
}  # fmt: skip
# The creatures and encounters that were shipped for one system. Whatever the GM made stays in every list.
_SHIPPED_FOR = {
    "jorune": (
        "dock_bravo", "crystal_poacher", "hedge_weaver", "caravan_veteran",
        "platehorn", "shadow_skimmer", "claim_jumpers",
    ),
    "indivisible": (
        "soot_imp", "bell_warden", "paper_hornet", "noose_creeper",
        "reed_sniper", "stair_ascetic", "burnt_shrine",
    ),
    "opend20": (
        "levy_spear", "gutter_knife", "hill_slinger", "halberd_sergeant",
        "fencing_master", "quarry_giant", "press_gang",
    ),
}  # fmt: skip


def convert(entry: StoredEntry, before: Before) -> Iterator[StoredEntry]:
    kind, fields = entry
    id = fields["id"]
    if kind == "character":
        _convert_gear(fields.get("inventory", ()))
        yield StoredEntry("journey_sheet", {"id": id} | _taken(fields, _SHEET))
    elif kind == "creature":
        system = fields.pop("system", "journey")
        pools = _taken(fields, tuple(_POOLS))
        fields["written_for"] = _written_for(id)
        if system == "journey" or _POOLS | pools != _POOLS:
            yield StoredEntry("journey_creature", {"id": id} | pools)
    elif kind == "harm":
        yield StoredEntry("journey_harm", {"id": id} | _taken(fields, ("lost", "wounds")))
    elif kind == "item":
        _convert_item(fields)
    elif kind == "party":
        for carrier in fields.get("carriers", ()):
            _convert_gear(carrier.get("inventory", ()))
    elif kind == "fight":
        for dropped in fields.get("ground", ()):
            _convert_gear(dropped["gear"])
    elif kind == "encounter":
        fields["written_for"] = _written_for(id)
        if fields.get("system") == "campaign":
            fields["system"] = ""
    else:
        yield StoredEntry("rules_choice", {"id": id, "rulebook": fields.pop("system", "journey")})
    yield entry


def _taken(fields: Fields, names: tuple[str, ...]) -> Fields:
    return {name: fields.pop(name) for name in names if name in fields}


def _written_for(id: str) -> str:
    return next((name for name, ids in _SHIPPED_FOR.items() if id in ids), "")


def _convert_gear(stacks: list[Fields]) -> None:
    for gear in stacks:
        _convert_item(gear["item"])


def _convert_item(item: Fields) -> None:
    numbers = _taken(item, _ITEM)
    item["hands"] = (numbers.get("weapon") or {}).pop("hands", 1)
    item["numbers"] = {"journey": numbers}
