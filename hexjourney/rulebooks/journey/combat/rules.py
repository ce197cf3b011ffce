"""Journey's house defaults, and the cost of an action."""

from functools import lru_cache
from typing import ClassVar

from pydantic import Field

from hexjourney.core.dice import Pool
from hexjourney.core.records import HouseRules
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.items import ActionType

BASE: dict[ActionType, int] = {"full": 20, "long": 16, "medium": 12, "short": 8, "quick": 4, "instant": 2, "free": 0}
TICKS_A_SECOND = 2
TICKS_A_MINUTE = 60 * TICKS_A_SECOND
UNCONSCIOUS_TICKS = 20


class JourneyRules(HouseRules):
    KIND: ClassVar[str] = "journey_rules"
    TITLE: ClassVar[str] = "Journey combat"
    default_initiative: int = Field(20, ge=-100, le=1000, title="Default initiative")
    rear_penalty: int = Field(2, ge=0, le=20, title="Penalty to Dodge an attack from behind")
    defend_first: bool = Field(False, title="A defence is chosen before the attack is rolled")
    flank_guards: bool = Field(True, title="From the flank, Block on the shield side and Parry on the weapon side")
    item_wear: bool = Field(True, title="A Block or Parry damages the item")
    minors_drop: bool = Field(True, title="A minor creature drops at 0 hit points with no check")
    bleeding_target: int = Field(2, ge=0, le=50, title="Bleeding check: the target number, before wounds")
    waking_margin: int = Field(4, ge=0, le=50, title="Bleeding check: the margin that wakes")
    camp_healing: int = Field(1, ge=0, le=50, title="Wounds removed by a day's rest in camp")
    haven_healing: int = Field(2, ge=0, le=50, title="Wounds removed by a day's rest in a haven")
    trauma: bool = Field(False, title="Trauma and called shots (optional)")
    trauma_days: int = Field(7, ge=0, le=9999, title="Days that a trauma lasts (0 for no end)")


@lru_cache(maxsize=4096)
def cost_of(action: ActionType, speed: int, weight: int, mental: bool = False) -> Sum:
    """Work out an action's cost in ticks.

    For a mental action, give Acumen and the feature's rank. Each type's fraction is its base over 20.
    """
    base = BASE[action]
    faster, slower = ("Acumen", "Rank") if mental else ("Speed", "Weight")
    terms = (action.title(), base), (faster, -(speed * base // 20)), (slower, weight * base // 20)
    return Sum.of(*terms).at_least(base // 2)


def moves_of(movement: Pool) -> dict[ActionType, int]:
    """The hexes that each type of move covers, shortest first."""
    least, mean, most = (max(0, hexes) for hexes in (movement.minimum, movement.average, movement.maximum))
    return {"quick": least, "short": mean, "medium": most, "long": 2 * most}


def finding(slots: int) -> tuple[ActionType, int]:
    """The type of action that finds an item in a container, and how many of them it takes."""
    fitting = [action for action, base in BASE.items() if base >= slots]
    return (fitting[-1], 1) if fitting else ("full", -(-slots // BASE["full"]))
