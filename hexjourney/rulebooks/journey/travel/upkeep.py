"""Journey's listener on the clock. As each watch ends: rest, then costs, the meal, hardship, and the maximum last."""

from hexjourney.characters.character import Character
from hexjourney.characters.harm import harm_of
from hexjourney.combat import road_harm
from hexjourney.core.journal import Fact
from hexjourney.core.sums import Sum
from hexjourney.rulebooks.journey.travel.burdens import Burden, burdens
from hexjourney.rulebooks.journey.travel.energy import (
    EnergyRules,
    Vigour,
    full_energy,
    is_down,
    maximum_energy,
    put_vigour,
    vigour_of,
)
from hexjourney.rulebooks.journey.travel.hours import WATCH_MINUTES, watch_at
from hexjourney.rulebooks.journey.travel.readings import Levels, exhaustion_text, put_reading
from hexjourney.rulebooks.journey.travel.supplies import SupplyRules
from hexjourney.rulebooks.journey.travel.toll import Effort, Exposure, exposure_of, is_mealtime, toll, water_needed
from hexjourney.travel.climate import sky_of
from hexjourney.travel.clock import Listener, Stretch
from hexjourney.travel.holders import use_up
from hexjourney.travel.locality import in_haven
from hexjourney.travel.party import present
from hexjourney.travel.wording import log_each, short_names


def _effort_in(stretch: Stretch) -> Effort:
    """The stretch's activity in Journey's terms. Time that is neither an action nor rest costs what a delay does."""
    activity = stretch.activity
    if isinstance(activity, Effort):
        return activity
    party = stretch.party
    return Effort(
        "delay" if activity.rest == "none" else "rest",
        sky_of(stretch.draft, party),
        camp=activity.rest == "camp",
        haven=activity.rest == "haven" or in_haven(stretch.draft, party),
        tiring=activity.tiring,
        fed=activity.fed,
        brief=activity.brief,
    )


class _Upkeep:
    """The end of one watch for one party."""

    def __init__(self, stretch: Stretch) -> None:
        self.stretch = stretch
        self.draft = stretch.draft
        self.party = stretch.party
        self.effort = _effort_in(stretch)
        self.rules = self.draft.settings(EnergyRules)
        self.mealtime = is_mealtime(self.draft, watch_at(stretch.start))
        self.levels: Levels = {}

    def settle(self, character: Character, burden: Burden) -> tuple[Sum, Vigour]:
        """Apply the watch to one character. Returns the working of their energy, and their vigour."""
        draft = self.draft
        effort = self.effort
        before = vigour_of(draft, character)
        resting = effort.rests(draft, character.id)
        exposure = exposure_of(draft, self.party, character.id, effort)
        change = toll(self.rules, character.id, burden, effort, exposure, resting)
        tokens = self._rest(character, before) if resting else before.exhaustion
        energy = max(0, before.energy + change.total)
        unpaid = energy - before.energy - change.total
        terms = [("Had", before.energy), *change.terms]
        if unpaid:
            terms.append(("paid in exhaustion", unpaid))
        vigour = before.but(energy=energy, exhaustion=tokens + unpaid)
        if self.mealtime:
            vigour = self._eat(character, vigour)
            terms.append(("meal", vigour.energy - energy))
        # Tokens from missed meals and from the weather are hardship. Those from work are not.
        hardship = vigour.exhaustion - tokens - unpaid + min(unpaid, exposure.cost)
        if hardship or exposure.points > self.rules.severe_exposure:
            vigour = self._suffer(character, vigour, hardship, exposure)
        elif vigour.strain and resting and not vigour.wanting:
            vigour = vigour.but(strain=0)
        most = maximum_energy(draft, self.party, character).total
        working = Sum(tuple(terms), vigour.energy).at_most(most)
        if vigour.energy > most:
            vigour = vigour.but(energy=most)
        vigour = put_vigour(draft, character, vigour)
        self.stretch.notable |= vigour.exhaustion > before.exhaustion
        self.levels[character.id] = (vigour.energy, most, vigour.exhaustion)
        return working, vigour

    def _rest(self, character: Character, vigour: Vigour) -> int:
        """Have the watch's rest heal what it does. Returns the exhaustion that is left."""
        road_harm.rest_a_watch(self.draft, character, quietly=self.effort.brief)
        if vigour.wanting:
            return vigour.exhaustion
        removed = self.rules.tokens_in_haven if self.effort.haven else self.rules.tokens_rested
        return max(0, vigour.exhaustion - removed)

    def _eat(self, character: Character, vigour: Vigour) -> Vigour:
        """Take the day's ration and water. Each that is missed exhausts, and thirst wounds from its second day."""
        draft = self.draft
        effort = self.effort
        rules = draft.settings(SupplyRules)
        provided = effort.fed or (effort.haven and rules.haven_feeds)
        water = water_needed(draft, self.party, character.id, effort.sky, effort.haven)
        energy = vigour.energy
        hungry = 0
        thirsty = 0
        missed = []
        if provided or use_up(draft, self.party.id, character.id, "ration", 1):
            energy += rules.ration_energy
        else:
            hungry = vigour.hungry + 1
            missed.append("food")
        if provided or use_up(draft, self.party.id, character.id, "water", water) == water:
            energy += rules.water_energy
        else:
            thirsty = vigour.thirsty + 1
            missed.append("water")
        if missed:
            self.stretch.notable = True
            if not effort.brief or 1 in (hungry, thirsty):
                line = "{who} goes without {what}."
                draft.log(
                    "hardship.goes_without", "harm", line, public=True, who=character.name, what=" and ".join(missed)
                )
        # It worsens every second day, so that even the hardiest cannot last much over a week.
        self._wound(character, "Thirst", thirsty // 2 * rules.thirst_wounds)
        exhaustion = vigour.exhaustion + len(missed) * rules.missed
        return vigour.but(energy=energy, exhaustion=exhaustion, hungry=hungry, thirsty=thirsty)

    def _suffer(self, character: Character, vigour: Vigour, hardship: int, exposure: Exposure) -> Vigour:
        """Turn hardship past collapse, and weather far beyond bearing, into wounds."""
        past_collapse = max(0, min(hardship, vigour.exhaustion - full_energy(self.draft, character)))
        severity = max(0, exposure.points - self.rules.severe_exposure)
        wounds, strain = divmod(vigour.strain + past_collapse + severity, self.rules.strain_a_wound)
        if self.mealtime and vigour.wanting and not severity:
            cause = "Hunger" if vigour.hungry else "Thirst"
        else:
            cause = "The cold" if exposure.cold else "The heat"
        self._wound(character, cause, wounds)
        return vigour.but(strain=strain)

    def _wound(self, character: Character, cause: str, wounds: int) -> None:
        if wounds and not harm_of(self.draft, character.id).dead:
            self.stretch.notable = True
            road_harm.waste(self.draft, character, cause, wounds)


def _end_watch(stretch: Stretch) -> None:
    draft = stretch.draft
    upkeep = _Upkeep(stretch)
    people = present(draft, upkeep.party)
    loads = burdens(draft, upkeep.party, afloat=upkeep.effort.afloat)
    shown: list[tuple[Fact, ...]] = []
    for character, name in zip(people, short_names(people), strict=True):
        working, vigour = upkeep.settle(character, loads[character.id])
        shown.append((name, working, exhaustion_text(vigour.exhaustion)))
    if not upkeep.effort.brief:
        if upkeep.mealtime:
            line = "Energy after the meal: "
            log_each(draft, "energy.after_meal", "routine", line, "{#a} {#b}{#c}", shown, public=True)
        else:
            log_each(draft, "energy.levels", "routine", "Energy: ", "{#a} {#b}{#c}", shown, public=True)
    put_reading(draft, stretch.party_id, watch_at(stretch.end), upkeep.levels)
    party = stretch.party
    if party.carried:
        draft.put(party.but(carried={id: bearer for id, bearer in party.carried.items() if is_down(draft, id)}))


UPKEEP = Listener(_end_watch, every=WATCH_MINUTES)
