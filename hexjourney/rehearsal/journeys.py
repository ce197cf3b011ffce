"""One trial of a journey."""

from random import Random
from typing import NamedTuple

from hexjourney.characters.harm import harm_of
from hexjourney.characters.inventory import consume, give, supply
from hexjourney.characters.items import Item
from hexjourney.core.draft import Draft
from hexjourney.core.errors import Refusal
from hexjourney.core.hexes import Hex, side_towards
from hexjourney.rehearsal.plans import JourneyPlan, company
from hexjourney.rehearsal.stage import TrialStage, rest
from hexjourney.rehearsal.trek import Ending, Trek
from hexjourney.rulebooks.journey.travel import journeys
from hexjourney.rulebooks.journey.travel.energy import is_down
from hexjourney.rulebooks.journey.travel.hours import WATCHES_A_DAY, watch_at
from hexjourney.rulebooks.journey.travel.readings import Reading, levels_of, reading_id
from hexjourney.rulebooks.journey.travel.steps import is_afloat, step_towards, unfit
from hexjourney.rulebooks.journey.travel.supplies import SUPPLIES, supply_item
from hexjourney.rulebooks.journey.travel.trips import Trip
from hexjourney.travel.party import Party, present
from hexjourney.travel.roster import make_party, put_at
from hexjourney.world.maps import HexMap

LONGEST_DAYS = 365


class Wayfarer(NamedTuple):
    """`energy` is as each watch begins, and at the end. `exhaustion` is the most that they had."""

    energy: tuple[int, ...]
    exhaustion: int
    collapsed: bool
    dead: bool


class JourneyTrial(NamedTuple):
    """`met` holds each obstacle's name, its kind and the result of the fight with it, if any."""

    ending: Ending
    watches: int
    people: tuple[Wayfarer, ...]
    lost: bool
    hungry: bool
    thirsty: bool
    met: tuple[tuple[str, str, str], ...]

    @property
    def badness(self) -> tuple[float, ...]:
        dead = len([each for each in self.people if each.dead])
        tokens = sum(each.exhaustion for each in self.people)
        return dead, self.ending != "arrived", self.watches + tokens


class Itinerary(NamedTuple):
    """The party as it sets out, and the route that it means to take."""

    party: Party
    route: tuple[Hex, ...]
    watches: int


def set_up_journey(draft: Draft, plan: JourneyPlan) -> Itinerary:
    party = draft.find(Party, plan.party)
    hex_map = draft.find(HexMap, plan.map)
    if hex_map is None:
        raise Refusal("There is no map to travel on.")
    if plan.goal is None or (party is None and plan.start is None):
        raise Refusal(f"Give the number of the hex where the journey {'ends' if plan.goal is None else 'starts'}.")
    members = company(draft, party)
    if not members:
        raise Refusal("Nobody is with the party, so there is nobody to make the journey.")
    if party is None:
        party = make_party(draft, "The party", members, plan.map, plan.start or plan.goal)
    elif plan.start and (plan.map, plan.start) != (party.map, party.supposed):
        put_at(draft, party, plan.map, plan.start)
    party = draft.get(Party, party.id)
    # Each trial rolls its own luck, and none of a trip that is under way.
    party = party.but(aim=plan.aim, routine=plan.routine, seed=0)
    draft.delete(Trip, party.id)
    if plan.rested:
        rest(draft, members)
        party = party.but(time_out={}, carried={})
    party = _pack(draft, party, plan)
    first = journeys.plan_route(draft, party, plan.via or plan.goal, plan.aim)
    onward = journeys.plan_route(draft, party.but(hex=plan.via, believed=None), plan.goal, plan.aim) if plan.via else ()
    if not (route := first + onward):
        raise Refusal(f"The party is at {hex_map.number(plan.goal)} already.")
    planned = journeys.watches_for(party, len(route))
    if planned > LONGEST_DAYS * WATCHES_A_DAY:
        days = planned // WATCHES_A_DAY
        raise Refusal(f"That route takes {days:,} days, and a rehearsal covers at most {LONGEST_DAYS}.")
    step = step_towards(draft, party, side_towards(party.supposed, route[0]))
    walkers = party.but(members=tuple(id for id in members if not is_down(draft, id)))
    if reason := unfit(draft, walkers, afloat=is_afloat(party, step.site, step.way)):
        raise Refusal(reason)
    return Itinerary(draft.put(party.but(route=first)), route, planned)


def _pack(draft: Draft, party: Party, plan: JourneyPlan) -> Party:
    for character in present(draft, party):
        for use, wanted in zip(SUPPLIES, (plan.rations, plan.water), strict=True):
            if wanted is not None:
                more = wanted - supply(character, use)
                character = consume(give(character, supply_item(draft, use), more), use, max(0, -more))[0]
        if plan.cargo:
            character = give(character, Item(id="cargo", name="Cargo", weight=plan.cargo), place="loose")
        draft.put(character)
    return party if plan.water is None else party.but(water_days=plan.water)


def play_journey(stage: TrialStage, plan: JourneyPlan, itinerary: Itinerary, tie_breaker: Random) -> JourneyTrial:
    campaign, (party, route, planned) = stage.campaign, itinerary
    levels = [levels_of(campaign, party)]
    trek = Trek(stage, plan, party, route[-1], planned, tie_breaker)
    ending = trek.walk()
    first = watch_at(party.minute)
    last = watch_at(trek.party.minute)
    for watch in range(first + 1, last + 1):
        reading = campaign.find(Reading, reading_id(trek.id, watch))
        levels.append(reading.levels if reading else levels[-1])
    people = []
    for id in levels[0]:
        own = [each.get(id, (0, 0, 0)) for each in levels]
        energy = tuple(level[0] for level in own)
        worst = max(level[2] for level in own)
        people.append(Wayfarer(energy, worst, id in trek.collapsed, harm_of(campaign, id).dead))
    return JourneyTrial(ending, last - first, tuple(people), trek.lost, trek.hungry, trek.thirsty, tuple(trek.met))
