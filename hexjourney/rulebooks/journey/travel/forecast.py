"""Forecasting a route's time, energy and supplies."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from hexjourney.characters.character import Character
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.hexes import Hex, side_towards
from hexjourney.core.prompts import SeededRoller
from hexjourney.rulebooks.journey.sheet import sheet_of
from hexjourney.rulebooks.journey.travel.burdens import burdens
from hexjourney.rulebooks.journey.travel.composite import checks_needed
from hexjourney.rulebooks.journey.travel.effects import check_pool
from hexjourney.rulebooks.journey.travel.energy import able, spend, vigour_of
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY, finish_watch, wait_for_watch, watch_at
from hexjourney.rulebooks.journey.travel.land import JourneyObstacle
from hexjourney.rulebooks.journey.travel.party import take_step
from hexjourney.rulebooks.journey.travel.rooms import barrier_rooms
from hexjourney.rulebooks.journey.travel.routine import meals_in, next_action, watches_for
from hexjourney.rulebooks.journey.travel.steps import effort_of
from hexjourney.rulebooks.journey.travel.toll import is_mealtime, tolls, water_needed
from hexjourney.rulebooks.journey.travel.upkeep import UPKEEP
from hexjourney.travel.clock import Activity, Clock
from hexjourney.travel.holders import stock
from hexjourney.travel.listeners import CONDITIONS, TIME_OUT
from hexjourney.travel.locality import locality_at, zone_of
from hexjourney.travel.party import Party, present
from hexjourney.travel.steps import HexStep, step_towards

# A forecast plays this many watches through; beyond them it only counts time and supplies.
FORECAST_WATCHES = 30 * WATCHES_A_DAY


@dataclass(frozen=True)
class Forecast:
    """A route in today's weather, with no drawn obstacle, foraging or wrong turn. `whole` is false if cut short."""

    watches: int
    spent: dict[str, int]
    lowest: dict[str, int]
    exhaustion: dict[str, int]
    needs: dict[str, int]
    has: dict[str, int]
    barriers: tuple[str, ...]
    whole: bool


def _crossing_costs(campaign: Campaign, party: Party, step: HexStep) -> Counter[str]:
    """The energy that each is likely to spend on a step's cliffs and fords, with no rope or hauling."""
    costs: Counter[str] = Counter()
    for room in barrier_rooms(campaign, party.hex, step.barriers):
        if (obstacle := room.obstacle) and obstacle.kind == "composite":
            loads = burdens(campaign, party)
            numbers = JourneyObstacle.of(obstacle)
            for each in able(campaign, party):
                checks = checks_needed(check_pool(sheet_of(campaign, each.id), obstacle), obstacle.tn, numbers.ctn)
                costs[each.id] += checks * numbers.energy * loads[each.id].multiplier
    return costs


def forecast(campaign: Campaign, party: Party, route: tuple[Hex, ...]) -> Forecast:
    """Play a route through on a draft that is then dropped, with a clock that has no weather or healing."""
    watches = watches_for(campaign, party, len(route))
    people = present(campaign, party)
    has = {"rations": stock(campaign, party, "ration"), "water": stock(campaign, party, "water")}
    needs = dict.fromkeys(has, len(people) * meals_in(campaign, party, watches))
    spent = {each.id: 0 for each in people}
    worst = {each.id: 0 for each in people}
    lowest = {each.id: vigour_of(campaign, each).energy for each in people}
    barriers: list[str] = []
    ahead = list(reversed(route))
    draft = Draft(campaign)
    clock = Clock(draft, SeededRoller(Random(0)), (TIME_OUT, UPKEEP, CONDITIONS))
    wait_for_watch(clock, draft.put(party.but(hex=party.supposed, believed=None)), Activity(fed=True))
    for _ in range(min(watches, FORECAST_WATCHES)):
        now = draft.get(Party, party.id)
        action = next_action(draft, now)
        way = None
        if action == "travel":
            step = step_towards(draft, now, side_towards(now.hex, ahead.pop()))
            barriers += [barrier.name for barrier in step.barriers]
            for id, cost in _crossing_costs(draft, now, step).items():
                spend(draft, draft.get(Character, id), cost)
                spent[id] += cost
            now = take_step(draft, now, step)
            way = step.way
        effort = effort_of(draft, now, action, locality_at(draft, now.map, now.hex), zone_of(draft, now), way)
        effort.fed = effort.brief = True
        for id, change in tolls(draft, now, effort).items():
            spent[id] -= min(0, change.total)
        if is_mealtime(draft, watch_at(now.minute)):
            needs["water"] += sum(water_needed(draft, now, each.id, effort.sky, effort.haven) - 1 for each in people)
        finish_watch(clock, party.id, effort)
        for each in people:
            vigour = vigour_of(draft, each)
            lowest[each.id] = min(lowest[each.id], vigour.energy)
            worst[each.id] = max(worst[each.id], vigour.exhaustion)
    return Forecast(watches, spent, lowest, worst, needs, has, tuple(barriers), watches <= FORECAST_WATCHES)
