"""What the rules need to know of one hex."""

from dataclasses import dataclass

from hexjourney.core import layers
from hexjourney.core.campaign import Campaign, derived
from hexjourney.core.hexes import Hex, neighbours
from hexjourney.core.journal import place_id
from hexjourney.core.sums import Sum
from hexjourney.travel.party import Party
from hexjourney.world.disguise import is_gm_only, outward_terrain
from hexjourney.world.features import HexKey
from hexjourney.world.maps import HexMap, LayerName, terrain_at, value_at
from hexjourney.world.terrain import Terrain
from hexjourney.world.ways import kinds_in
from hexjourney.world.zones import Zone

_OFFSETS: tuple[LayerName, ...] = ("danger", "ti", "hi", "wi")


@dataclass(slots=True)
class Locality:
    """One hex as the rules see it. `ti`, `hi` and `wi` are the hex's painted offsets, and `danger` includes its own.

    `sight` goes by a GM-only hex's disguise, or the party's map would show how far it saw from there.
    """

    map: HexMap
    hex: Hex
    terrain: Terrain
    danger: int
    ti: int
    hi: int
    wi: int
    key: HexKey | None
    fresh_water: bool
    sight: int


@derived
def locality_at(campaign: Campaign, map_id: str, at: Hex) -> Locality:
    hex_map = campaign.get(HexMap, map_id)
    terrain = terrain_at(campaign, hex_map, at)
    column, row = hex_map.layout.to_grid(*at)
    danger, ti, hi, wi = [layers.cell(campaign, hex_map.layer(name), column, row) for name in _OFFSETS]
    fresh = terrain.fresh_water or "river" in kinds_in(campaign, map_id, at)
    key = campaign.find(HexKey, place_id(map_id, at))
    outward = outward_terrain(campaign, hex_map, at) if is_gm_only(campaign, hex_map, at) else terrain
    return Locality(hex_map, at, terrain, max(0, terrain.danger + danger), ti, hi, wi, key, fresh, outward.sight)


@derived
def on_a_shore(campaign: Campaign, map_id: str, at: Hex) -> bool:
    """Whether a hex is beside a lake, whose water needs no boat to reach."""
    hex_map = campaign.get(HexMap, map_id)
    around = (outward_terrain(campaign, hex_map, other) for other in neighbours(at) if hex_map.holds(other))
    return any(terrain.water and terrain.fresh_water for terrain in around)


def standing_zone(campaign: Campaign, zone_id: str, at: Hex) -> Zone | None:
    """The zone that a party stands in, or None for open ground if it has been deleted, destroyed or moved."""
    zone = campaign.find(Zone, zone_id) if zone_id else None
    return zone if zone and not zone.destroyed and at in zone.hexes else None


def zone_of(campaign: Campaign, party: Party) -> Zone | None:
    return standing_zone(campaign, party.zone, party.hex)


def in_haven(campaign: Campaign, party: Party) -> bool:
    zone = zone_of(campaign, party)
    return bool(zone and zone.haven)


def danger_at(campaign: Campaign, hex_map: HexMap, at: Hex) -> Sum:
    """Explain a hex's danger, as its terrain's and its own offset."""
    terrain = terrain_at(campaign, hex_map, at)
    return Sum.of((terrain.name, terrain.danger), ("hex", value_at(campaign, hex_map, "danger", at))).at_least(0)
