"""What roads, trails and borders do to a watch, and so what each step of a route costs."""

from typing import ClassVar

from pydantic import Field

from hexjourney.core.campaign import Campaign
from hexjourney.core.records import HouseRules
from hexjourney.rulebooks.journey.travel.land import JourneyTerrain
from hexjourney.world.features import PathKind
from hexjourney.world.routes import StepCosts
from hexjourney.world.terrain import Terrain

# How much each aim cares for a watch, a room and a point of energy. The small shares break ties.
_WEIGHTS = {"fastest": (1, 1e-4, 1e-4), "safest": (1e-2, 1, 1e-3), "easiest": (1e-2, 1e-3, 1)}
# A climb or a ford takes no watch, but is worth a detour: as much as this many rooms and base energy.
_BARRIER_ROOMS = 4
_BARRIER_ENERGY = 6


class RoadRules(HouseRules):
    KIND: ClassVar[str] = "road_rules"
    TITLE: ClassVar[str] = "Roads, trails and borders"
    road_energy: int = Field(1, ge=0, le=20, title="Terrain energy on a road, or on a river by boat")
    road_rooms: int = Field(2, ge=0, le=20, title="Rooms fewer on a road")
    trail_energy: int = Field(1, ge=0, le=20, title="Terrain energy less on a trail")
    trail_rooms: int = Field(1, ge=0, le=20, title="Rooms fewer on a trail")
    trail_navigation: int = Field(3, ge=0, le=20, title="A trail lowers the TN to keep the course by")
    border_rooms: int = Field(1, ge=0, le=20, title="Rooms more for crossing a border")


def way_energy(rules: RoadRules, way: PathKind | None, terrain_energy: int, boat: bool) -> int:
    """The energy of a terrain, as a road, a trail or a river by boat eases it."""
    if way == "road" or (way == "river" and boat):
        return min(terrain_energy, rules.road_energy)
    if way == "trail":
        return max(min(terrain_energy, rules.road_energy), terrain_energy - rules.trail_energy)
    return terrain_energy


def step_costs(campaign: Campaign, aim: str, multiplier: int, boat: bool) -> StepCosts:
    """Weigh a step's watch, rooms and energy for an aim, and for a party with this load."""
    rules = campaign.settings(RoadRules)
    watch, room, effort = _WEIGHTS.get(aim, _WEIGHTS["fastest"])

    def ground(terrain: Terrain, way: PathKind | None) -> float:
        energy = way_energy(rules, way, JourneyTerrain.of(terrain).energy, boat)
        return watch + room + effort * (1 + energy * multiplier)

    return StepCosts(
        ground=ground,
        danger=room,
        safer={"road": rules.road_rooms, "trail": rules.trail_rooms},
        barrier=room * _BARRIER_ROOMS + effort * _BARRIER_ENERGY * multiplier,
    )
