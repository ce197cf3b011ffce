"""The house numbers of watches and of what happens in them."""

from typing import ClassVar, Literal

from pydantic import Field

from hexjourney.core.dice import Dice
from hexjourney.core.records import HouseRules, Value


class WatchRules(HouseRules):
    KIND: ClassVar[str] = "watch_rules"
    TITLE: ClassVar[str] = "Watches and rooms"
    base_tn: int = Field(3, ge=0, le=40, title="Hex TN before danger")
    dark_tn: int = Field(2, ge=0, le=40, title="Hex TN added in the dark")
    world_rank_high: int = Field(4, ge=0, le=60, title="The world's rank against a Position that keeps the highest")
    world_rank_low: int = Field(1, ge=0, le=60, title="The world's rank against a Position that keeps the lowest")
    veer_danger: int = Field(1, ge=0, le=40, title="Least hex danger in which a party can veer")
    course: int = Field(3, ge=-20, le=40, title="Over the hex TN, to keep the course")
    bearings: int = Field(6, ge=-20, le=40, title="Over the hex TN, for a lost party to find itself")
    base_rooms: int = Field(1, ge=0, le=20, title="Rooms before danger")
    relief_step: int = Field(4, ge=1, le=40, title="Points over the hex TN for each room less")
    in_place: float = Field(0.5, ge=0, le=1, title="Share of the rooms in a watch spent in place")
    room_die: int = Field(12, ge=1, le=1000, title="A room holds an obstacle on a 1 on a die of")
    hidden_camp_die: int = Field(20, ge=1, le=1000, title="The same, in a hidden camp")
    camp_tn: int = Field(2, ge=0, le=40, title="TN to hide a camp, before danger")
    zones_a_watch: int = Field(2, ge=1, le=40, title="Zones for each watch more of exploring")
    rumour_help: int = Field(2, ge=0, le=40, title="A rumour lowers the TN to find its subject by")
    rumour_reach: int = Field(6, ge=1, le=30, title="Hexes that a rolled rumour can come from")
    scout_sight: int = Field(1, ge=0, le=10, title="Sight added by scouting")
    shallow_delay: int = Field(1, ge=0, le=60, title="Shallow depth: watches lost for each point of Navigation short")
    shallow_forage: float = Field(0.5, ge=0, le=1, title="Shallow depth: share of supplies that Survival saves")


class MeetingRules(HouseRules):
    KIND: ClassVar[str] = "meeting_rules"
    TITLE: ClassVar[str] = "Creatures and composite obstacles"
    distance: Dice = Field("2d6", title="Dice for a creature's distance")
    feet: int = Field(10, ge=1, le=100, title="Feet for each point")
    feet_open: int = Field(30, ge=1, le=100, title="The same, in the open")
    feet_murk: int = Field(5, ge=1, le=100, title="The same, in the dark or fog")
    ambush_feet: int = Field(30, ge=5, le=1000, title="An ambush that works closes to this many feet")
    reaction: Dice = Field("2d6", title="Dice for a creature's reaction")
    unfriendly: int = Field(5, ge=-99, le=99, title="Unfriendly from")
    wary: int = Field(7, ge=-99, le=99, title="Wary from")
    curious: int = Field(9, ge=-99, le=99, title="Curious from")
    friendly: int = Field(11, ge=-99, le=99, title="Friendly from")
    parley_tn: int = Field(4, ge=0, le=99, title="TN of a parley")
    parley_margin: int = Field(3, ge=1, le=99, title="A parley's margin for two steps up, or one down")
    flight: int = Field(1, ge=0, le=20, title="Base energy of fleeing")
    fall: int = Field(4, ge=1, le=99, title="Missing a composite check by this is a fall")
    kept_in_fall: float = Field(0.5, ge=0, le=1, title="Share of progress kept after a fall")
    aid: int = Field(2, ge=0, le=20, title="An assist or a rope lowers the TN by")
    assist_checks: int = Field(1, ge=0, le=20, title="An assist costs the helper this many checks' energy")
    haul_checks: int = Field(2, ge=0, le=20, title="Hauling packs costs each this many checks' energy")


class Special(Value):
    """Something extra that the party can try in a watch.

    Whoever is best at `skill` checks it against the hex TN, and pays the energy either way.
    """

    name: str = Field(min_length=1)
    skill: str = Field("survival", min_length=1)
    energy: int = Field(1, ge=0, le=20)
    effect: Literal["less terrain energy", "forecast", "wider comfort", "fewer rooms", "first move"] = "fewer rooms"
    amount: int = Field(1, ge=0, le=20)


class SpecialRules(HouseRules):
    KIND: ClassVar[str] = "special_rules"
    TITLE: ClassVar[str] = "Explorer specials"
    explorers_only: bool = Field(True, title="Only explorers can use them")
    specials: tuple[Special, ...] = Field(
        (
            Special(name="Trailblaze", skill="mobility", effect="less terrain energy"),
            Special(name="Read the Weather", skill="survival", energy=0, effect="forecast"),
            Special(name="Acclimate", skill="survival", effect="wider comfort"),
            Special(name="Conceal Trail", skill="cunning", effect="fewer rooms"),
            Special(name="Track", skill="awareness", effect="first move"),
        ),
        title="Specials",
    )
