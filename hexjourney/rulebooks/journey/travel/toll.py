"""What a watch takes from each character and gives back: rest, then costs, then the meal, then the maximum."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from hexjourney.characters.harm import Harm
from hexjourney.characters.sheet import Character
from hexjourney.core.calendar import DAY, WATCHES
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.journal import Fact
from hexjourney.core.records import Record, Ref
from hexjourney.core.sums import Sum, Term
from hexjourney.rulebooks.journey.travel.burdens import Burden, burdens, kit_of
from hexjourney.rulebooks.journey.travel.energy import (
    EnergyRules,
    Vigour,
    hurt,
    is_down,
    judged,
    maximum_energy,
    vigour_of,
)
from hexjourney.rulebooks.journey.travel.supplies import SupplyRules, use_up
from hexjourney.travel.climate import Sky
from hexjourney.travel.party import Action, Party, present
from hexjourney.travel.wording import log_each, short_names

RESTFUL = ("camp", "rest")
STRENUOUS = ("travel", "explore")


@dataclass(slots=True)
class Effort:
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
        """A casualty rests whatever the others do, but not in the watch that felled them, if `down` is known."""
        if self.action in RESTFUL:
            return True
        return (self.down is None or character_id in self.down) and is_down(campaign, character_id)


class Reading(Record):
    """Each character's (energy, maximum, exhaustion) as a watch begins, for the chart."""

    KIND: ClassVar[str] = "reading"
    party: Annotated[str, Ref("party")]
    levels: dict[str, tuple[int, int, int]]

    @property
    def tag(self) -> str:
        return self.party


_NO_READING = Reading.model_construct(id="", party="", levels={})


def reading_id(party_id: str, watch: int) -> str:
    return f"{party_id}/{watch:07}"


def levels_of(campaign: Campaign, party: Party) -> dict[str, tuple[int, int, int]]:
    vigours = [(each, vigour_of(campaign, each)) for each in present(campaign, party)]
    return {each.id: (v.energy, maximum_energy(campaign, party, each).total, v.exhaustion) for each, v in vigours}


def take_reading(draft: Draft, party: Party, levels: dict[str, tuple[int, int, int]] | None = None) -> None:
    levels = levels_of(draft, party) if levels is None else levels
    draft.put(_NO_READING.but(id=reading_id(party.id, party.watch), party=party.id, levels=levels))


def comfort(campaign: Campaign, party: Party, character_id: str, camp: bool) -> tuple[tuple[int, int], tuple[int, int]]:
    """The TI and HI bands as they stand, with gear, camp and acclimation."""
    _, (cold, hot), (dry, damp) = kit_of(campaign, character_id)
    both = party.acclimation if party.watch < party.acclimated else 0
    ti = both + (campaign.settings(EnergyRules).camp_band if camp else 0)
    return (cold - ti, hot + ti), (dry - both, damp + both)


def toll(campaign: Campaign, party: Party, character: Character, burden: Burden, effort: Effort) -> Sum:
    """The change in one character's energy, before the meal. A rest's gain is its first term."""
    rules, action = campaign.settings(EnergyRules), effort.action
    terms: list[Term] = []
    resting = effort.rests(campaign, character.id)
    if resting:
        where, gain = ("Rest in camp", rules.rest_in_camp) if effort.camp else ("Rest", rules.rest)
        if effort.haven:
            where, gain = "Rest in a haven", rules.rest_in_haven
        terms.append((f"{where}, halved", gain // 2) if effort.poor_rest else (where, gain))
        if effort.sentry == character.id:
            terms.append(("sentry", -min(gain, rules.sentry)))
    else:
        terms.append(("Awake", -rules.awake))
        if action in STRENUOUS:
            (ground, energy), times = effort.ground, burden.multiplier
            terms.append((f"{ground} ({energy} × load {times})", -energy * times))
        elif action != "delay":
            terms.append((action, -(rules.forage if action == "forage" else rules.scout)))
    if not effort.haven:
        (cold, hot), (dry, damp) = comfort(campaign, party, character.id, effort.camp)
        ti, hi = effort.sky.ti.total, effort.sky.hi.total
        if not cold <= ti <= hot:
            terms.append(("cold" if ti < cold else "heat", -max(cold - ti, ti - hot) // rules.exposure_step))
        if action in STRENUOUS and not resting and not dry <= hi <= damp:
            terms.append(("dry air" if hi < dry else "humidity", -rules.humidity))
    return Sum.of(*terms)


def tolls(campaign: Campaign, party: Party, effort: Effort) -> dict[str, Sum]:
    loads = burdens(campaign, party, afloat=effort.afloat)
    return {each.id: toll(campaign, party, each, loads[each.id], effort) for each in present(campaign, party)}


def water_needed(campaign: Campaign, party: Party, character_id: str, sky: Sky, haven: bool) -> int:
    parched = not haven and sky.hi.total < comfort(campaign, party, character_id, False)[1][0]
    return campaign.settings(SupplyRules).dry_water if parched else 1


def is_mealtime(campaign: Campaign, watch: int) -> bool:
    return WATCHES[watch % DAY] == campaign.settings(SupplyRules).meal


def eat(draft: Draft, party: Party, character: Character, vigour: Vigour, water: int, free: bool) -> Vigour:
    """The day's ration and water. What is missed exhausts, and a second day of thirst wounds."""
    rules = draft.settings(SupplyRules)
    fed = free or use_up(draft, party.id, character.id, "ration", 1) == 1
    watered = free or use_up(draft, party.id, character.id, "water", water) == water
    if not (fed and watered):
        line = "{who} goes without {what}."
        what = "water" if fed else "food" if watered else "food and water"
        draft.log(line, public=line, who=character.name, what=what)
    if vigour.thirsty and not watered and rules.thirst_wounds:
        line = "Thirst wounds {who}."
        draft.log(line, public=line, who=character.name)
        hurt(draft, character, wounds=rules.thirst_wounds)
    return vigour.but(
        energy=vigour.energy + fed * rules.ration_energy + watered * rules.water_energy,
        exhaustion=vigour.exhaustion + (2 - fed - watered) * rules.missed,
        hungry=0 if fed else vigour.hungry + 1,
        thirsty=0 if watered else vigour.thirsty + 1,
    )


def _mend(draft: Draft, character: Character) -> None:
    harm = draft.find(Harm, character.id)
    if harm and (harm.lost or harm.unconscious):
        lost = max(0, min(harm.lost, character.hit_points) - max(1, character.check("health").minimum))
        draft.put(harm.but(lost=lost, unconscious=False))
        line = "{who} wakes, with {left} hit points." if harm.unconscious else "{who} mends to {left} hit points."
        draft.log(line, public=line, who=character.name, left=character.hit_points - lost)


def take_toll(draft: Draft, party: Party, effort: Effort, *, supplied: bool = False) -> bool:
    """Settle everyone's energy for the party's present watch. Returns whether anyone's exhaustion grew."""
    rules, meal = draft.settings(EnergyRules), is_mealtime(draft, party.watch)
    restful = effort.action in RESTFUL
    later = party.but(
        watch=party.watch + 1, haven_watch=party.watch + 1 if restful and effort.haven else party.haven_watch
    )
    loads = burdens(draft, party, afloat=effort.afloat)
    shown: list[tuple[Fact, ...]] = []
    levels, worse = {}, False
    people = present(draft, party)
    for character, name in zip(people, short_names(people), strict=True):
        before, change = vigour_of(draft, character), toll(draft, party, character, loads[character.id], effort)
        tokens, energy = before.exhaustion, before.energy + change.total
        if effort.rests(draft, character.id):
            _mend(draft, character)
            if tokens and not before.wanting:
                tokens = max(0, tokens - (rules.tokens_in_haven if effort.haven else rules.tokens_rested))
        vigour = before.but(energy=max(0, energy), exhaustion=tokens + max(0, -energy))
        terms = [("Had", before.energy), *change.terms]
        if energy < 0:
            terms.append(("paid in exhaustion", -energy))
        if meal:
            free = supplied or (effort.haven and draft.settings(SupplyRules).haven_feeds)
            water = water_needed(draft, party, character.id, effort.sky, effort.haven)
            vigour = eat(draft, party, character, vigour, water, free)
            terms.append(("meal", vigour.energy - max(0, energy)))
        most = maximum_energy(draft, later, character).total
        left = Sum(tuple(terms), vigour.energy).at_most(most)
        vigour = judged(draft, character, vigour.but(energy=most) if vigour.energy > most else vigour)
        worse |= vigour.exhaustion > before.exhaustion
        levels[character.id] = (vigour.energy, most, vigour.exhaustion)
        shown.append((name, left, f" (exhaustion {vigour.exhaustion})" if vigour.exhaustion else ""))
    opening = "Energy after the meal: " if meal else "Energy: "
    log_each(draft, opening, "{#a} {#b}{#c}", shown, public=True)
    take_reading(draft, later, levels)
    return worse
