"""Routes: planning them, and forecasting their time, energy and supplies."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from hexjourney.characters.sheet import Character
from hexjourney.core.calendar import DAY
from hexjourney.core.campaign import Campaign
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, distance, opposite, side_towards
from hexjourney.rulebooks.journey.travel.burdens import burdens
from hexjourney.rulebooks.journey.travel.composite import checks_needed
from hexjourney.rulebooks.journey.travel.effects import check_pool
from hexjourney.rulebooks.journey.travel.energy import Vigour, able, spend, vigour_of
from hexjourney.rulebooks.journey.travel.rooms import barrier_rooms
from hexjourney.rulebooks.journey.travel.steps import Step, effort_of, step_towards
from hexjourney.rulebooks.journey.travel.supplies import stock
from hexjourney.rulebooks.journey.travel.toll import RESTFUL, is_mealtime, take_toll, tolls, water_needed
from hexjourney.travel.knowledge import knowledge_of
from hexjourney.travel.locality import locality_at, zone_of
from hexjourney.travel.party import Action, Party, present
from hexjourney.world.disguised_ways import land_for_routes
from hexjourney.world.maps import HexMap
from hexjourney.world.routes import Aim, Traveller, find_route

# A forecast plays this many watches through; beyond them it only counts time and supplies.
FORECAST_WATCHES = 30 * DAY


def traveller(campaign: Campaign, party: Party) -> Traveller:
    multipliers = [burden.multiplier for burden in burdens(campaign, party).values()]
    return Traveller(party.has_boat, max(multipliers, default=1), knowledge_of(campaign, party.id, party.map).found)


def plan_route(campaign: Campaign, party: Party, goal: Hex, aim: Aim = "fastest") -> tuple[Hex, ...]:
    """From where the party believes that it is."""
    hex_map = campaign.get(HexMap, party.map)
    start = party.supposed if hex_map.holds(party.supposed) else party.hex
    who = traveller(campaign, party)
    outward = land_for_routes(campaign, party.map, who.boat, who.found)
    if outward:
        # A disguise can bar the only way, as an island does that passes for sea.
        with suppress(Refusal):
            return tuple(find_route(outward, hex_map, start, goal, aim, who))
    return tuple(find_route(campaign, hex_map, start, goal, aim, who))


def route_ahead(campaign: Campaign, party: Party) -> tuple[Hex, ...]:
    """The party's route, less what is behind it, and planned afresh if it has left it."""
    route, at = party.route, party.supposed
    if at in route:
        return route[route.index(at) + 1 :]
    if not route or distance(at, route[0]) == 1:
        return route
    return plan_route(campaign, party, route[-1], party.aim)


def next_action(party: Party) -> Action:
    if "travel" not in party.routine:
        raise Refusal("The daily routine has no watch of travel.")
    return party.routine[party.watch % DAY]


def watches_for(party: Party, hexes: int) -> int:
    """How long this many watches of travel take on the daily routine, from now."""
    next_action(party)
    days, left = divmod(max(0, hexes - 1), party.routine.count("travel"))
    hours = [hour for hour in range(DAY) if party.routine[(party.watch + hour) % DAY] == "travel"]
    return days * DAY + hours[left] + 1 if hexes else 0


def meals_in(campaign: Campaign, party: Party, watches: int) -> int:
    days, rest = divmod(watches, DAY)
    return days + any(is_mealtime(campaign, party.watch + hour) for hour in range(rest))


def arrived(party: Party, step: Step) -> Party:
    zone = step.zone.id if step.zone else ""
    return party.but(hex=step.site.hex, zone=zone, entered=opposite(step.side), camp="none", searching=0)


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


def _crossing_costs(campaign: Campaign, party: Party, step: Step) -> Counter[str]:
    """The energy that each is likely to spend on a step's cliffs and fords, with no rope or hauling."""
    costs: Counter[str] = Counter()
    for room in barrier_rooms(campaign, party.hex, step.barriers):
        if (obstacle := room.obstacle) and obstacle.kind == "composite":
            loads = burdens(campaign, party)
            for each in able(campaign, party):
                checks = checks_needed(check_pool(each, obstacle), obstacle.tn, obstacle.ctn)
                costs[each.id] += checks * obstacle.energy * loads[each.id].multiplier
    return costs


def forecast(campaign: Campaign, party: Party, route: tuple[Hex, ...]) -> Forecast:
    """Plays the energy rules through on a draft that is then dropped."""
    watches, people = watches_for(party, len(route)), present(campaign, party)
    has = {"rations": stock(campaign, party, "ration"), "water": stock(campaign, party, "water")}
    needs = dict.fromkeys(has, len(people) * meals_in(campaign, party, watches))
    spent, worst = dict.fromkeys((each.id for each in people), 0), dict.fromkeys((each.id for each in people), 0)
    lowest = {each.id: vigour_of(campaign, each).energy for each in people}
    barriers: list[str] = []
    draft, ahead = Draft(campaign), list(reversed(route))
    now = draft.put(party.but(hex=party.supposed, believed=None))
    for _ in range(min(watches, FORECAST_WATCHES)):
        action, way = next_action(now), None
        if action == "travel":
            step = step_towards(draft, now, side_towards(now.hex, ahead.pop()))
            barriers += [barrier.name for barrier in step.barriers]
            for id, cost in _crossing_costs(draft, now, step).items():
                spend(draft, draft.get(Character, id), cost)
                spent[id] += cost
            now, way = arrived(now, step), step.way
        effort = effort_of(draft, now, action, locality_at(draft, now.map, now.hex), zone_of(draft, now), way)
        for id, change in tolls(draft, now, effort).items():
            spent[id] -= min(0, change.total)
        if is_mealtime(draft, now.watch):
            needs["water"] += sum(water_needed(draft, now, each.id, effort.sky, effort.haven) - 1 for each in people)
        take_toll(draft, now, effort, supplied=True)
        for each in people:
            vigour = draft.get(Vigour, each.id)
            lowest[each.id], worst[each.id] = (
                min(lowest[each.id], vigour.energy),
                max(worst[each.id], vigour.exhaustion),
            )
        rested = effort.haven and action in RESTFUL
        now = now.but(watch=now.watch + 1, haven_watch=now.watch + 1 if rested else now.haven_watch)
    return Forecast(watches, spent, lowest, worst, needs, has, tuple(barriers), watches <= FORECAST_WATCHES)
