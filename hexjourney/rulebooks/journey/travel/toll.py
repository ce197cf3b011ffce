"""What a watch would take from each character, or give back. `upkeep` applies it."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hexjourney.core.campaign import Campaign
from hexjourney.core.sums import Sum, Term
from hexjourney.rulebooks.journey.travel.burdens import Burden, burdens, kit_of
from hexjourney.rulebooks.journey.travel.energy import (
    EnergyRules,
    is_down,
)
from hexjourney.rulebooks.journey.travel.hours import WATCHES, WATCHES_A_DAY
from hexjourney.rulebooks.journey.travel.party import Action
from hexjourney.rulebooks.journey.travel.supplies import SupplyRules
from hexjourney.travel.climate import Sky
from hexjourney.travel.clock import Activity
from hexjourney.travel.party import Party

RESTFUL = ("camp", "rest")
STRENUOUS = ("travel", "explore")
# The key of the timed condition that widens the party's comfort bands.
ACCLIMATED = "acclimated"


@dataclass(slots=True)
class Effort(Activity):
    """How a watch is spent. `ground` is the terrain's energy, and a "delay" is time lost to an obstacle."""

    action: Action | Literal["delay"]
    sky: Sky
    ground: Term = ("", 0)
    afloat: bool = False
    camp: bool = False
    haven: bool = False
    sentry: str = ""
    poor_rest: bool = False
    down: tuple[str, ...] | None = None

    def rests(self, campaign: Campaign, character_id: str) -> bool:
        """Whether a character rests. A casualty does, whatever the others do, unless this watch felled them."""
        if self.action in RESTFUL:
            return True
        return (self.down is None or character_id in self.down) and is_down(campaign, character_id)


def comfort(campaign: Campaign, party: Party, character_id: str, camp: bool) -> tuple[tuple[int, int], tuple[int, int]]:
    """A character's TI and HI bands as they stand, with gear, camp and acclimation."""
    _, (cold, hot), (dry, damp) = kit_of(campaign, character_id)
    both = party.condition(ACCLIMATED)
    ti = both + (campaign.settings(EnergyRules).camp_band if camp else 0)
    return (cold - ti, hot + ti), (dry - both, damp + both)


class Exposure(NamedTuple):
    """How the weather tells on one character: the points of TI outside their band, and what those cost."""

    points: int = 0
    cost: int = 0
    cold: bool = False
    air: Literal["", "dry air", "humidity"] = ""


_SHELTERED = Exposure()


def exposure_of(campaign: Campaign, party: Party, character_id: str, effort: Effort) -> Exposure:
    if effort.haven or not effort.tiring:
        return _SHELTERED
    (cold, hot), (dry, damp) = comfort(campaign, party, character_id, effort.camp)
    ti = effort.sky.ti.total
    hi = effort.sky.hi.total
    exposure = _SHELTERED
    if not cold <= ti <= hot:
        points = max(cold - ti, ti - hot)
        exposure = Exposure(points, math.ceil(points / campaign.settings(EnergyRules).exposure_step), ti < cold)
    if not dry <= hi <= damp:
        exposure = exposure._replace(air="dry air" if hi < dry else "humidity")
    return exposure


def _rest_terms(rules: EnergyRules, character_id: str, effort: Effort) -> list[Term]:
    if effort.haven:
        where = "Rest in a haven"
        gain = rules.rest_in_haven
    elif effort.camp:
        where = "Rest in camp"
        gain = rules.rest_in_camp
    else:
        where = "Rest"
        gain = rules.rest
    terms = [(f"{where}, halved", gain // 2) if effort.poor_rest else (where, gain)]
    if effort.sentry == character_id:
        terms.append(("sentry", -min(gain, rules.sentry)))
    return terms


def _work_terms(rules: EnergyRules, burden: Burden, effort: Effort) -> list[Term]:
    if not effort.tiring:
        return []
    terms = [("Awake", -rules.awake)]
    if effort.action in STRENUOUS:
        ground, energy = effort.ground
        times = burden.multiplier
        terms.append((f"{ground} ({energy} × load {times})", -energy * times))
    elif effort.action == "forage":
        terms.append(("forage", -rules.forage))
    elif effort.action == "scout":
        terms.append(("scout", -rules.scout))
    return terms


def toll(
    rules: EnergyRules, character_id: str, burden: Burden, effort: Effort, exposure: Exposure, resting: bool
) -> Sum:
    """The change in one character's energy over a watch, before the meal."""
    terms = _rest_terms(rules, character_id, effort) if resting else _work_terms(rules, burden, effort)
    if exposure.points:
        terms.append(("cold" if exposure.cold else "heat", -exposure.cost))
    if exposure.air and effort.action in STRENUOUS and not resting:
        terms.append((exposure.air, -rules.humidity))
    return Sum.of(*terms)


def tolls(campaign: Campaign, party: Party, effort: Effort) -> dict[str, Sum]:
    """The change in the energy of everyone present."""
    rules = campaign.settings(EnergyRules)
    return {
        id: toll(rules, id, burden, effort, exposure_of(campaign, party, id, effort), effort.rests(campaign, id))
        for id, burden in burdens(campaign, party, afloat=effort.afloat).items()
    }


def water_needed(campaign: Campaign, party: Party, character_id: str, sky: Sky, haven: bool) -> int:
    _, (dry, _) = comfort(campaign, party, character_id, False)
    return campaign.settings(SupplyRules).dry_water if sky.hi.total < dry and not haven else 1


def is_mealtime(campaign: Campaign, watch: int) -> bool:
    """Whether this watch ends with the day's meal."""
    return WATCHES[watch % WATCHES_A_DAY] == campaign.settings(SupplyRules).meal
